#include <algorithm>
#include <array>

#include "physics/car/car.hpp"

namespace crossway::physics {
namespace {

/// One end of a body, seen from the side.
struct EndProfile {
  double roof = 0;   ///< Where the roof ends, as a share of the way from the middle to this end.
  double waist = 0;  ///< The top of the bonnet or boot, as a share of the way from the underside to the roof.
  double ramp = 0;   ///< The tangent of the steepest ramp that this end clears.
};

struct Profile {
  EndProfile front;
  EndProfile rear;
  double roof_width = 0;
};

// In the order of `CarShape`.
constexpr std::array<Profile, kCarShapeNames.size()> kProfiles{{{{0.15, 0.48, 0.36}, {0.75, 0.6, 0.5}, 0.78},
                                                                {{0.15, 0.48, 0.36}, {0.45, 0.58, 0.38}, 0.78},
                                                                {{0.55, 0.45, 0.45}, {0.98, 0.6, 0.42}, 0.9},
                                                                {{0.25, 0.52, 0.85}, {0.95, 0.55, 0.75}, 0.86},
                                                                {{0.6, 0.5, 1.2}, {0.8, 0.6, 1.2}, 0.7}}};

/// `way` is 1 for the front and -1 for the rear.
Hull end_of(const CarModel& model, const EndProfile& end, double roof_width, const Axle& axle, double way) {
  // From the middle of the body, and from the ground.
  const double half = model.length / 2;
  const double wheel = std::clamp(way * (axle.ahead + model.mass_ahead), 0.0, half);
  const double waist = model.clearance + (end.waist * (model.height - model.clearance));
  const double chin = std::clamp((half - wheel) * end.ramp, model.clearance, (model.clearance + (3 * waist)) / 4);
  const double sill_end = std::min(half, wheel + (model.clearance / end.ramp));
  Hull hull;
  for (const Vec3 corner :
       {Vec3{0, 1, model.clearance}, Vec3{sill_end, 1, model.clearance}, Vec3{half, 1, chin}, Vec3{half, 1, waist},
        Vec3{0, 1, waist}, Vec3{half * end.roof, roof_width, model.height}, Vec3{0, roof_width, model.height}}) {
    for (const double side : {0.5, -0.5}) {
      hull.push_back(
          {(way * corner.x) - model.mass_ahead, side * corner.y * model.width, corner.z - model.mass_height});
    }
  }
  return hull;
}

}  // namespace

BodyPlan body_of(const CarModel& model) {
  const Profile& profile = kProfiles[static_cast<std::size_t>(model.shape)];
  return {.hulls = {end_of(model, profile.front, profile.roof_width, model.axles.front(), 1),
                    end_of(model, profile.rear, profile.roof_width, model.axles.back(), -1)},
          .mass = model.mass,
          .inertia = model.inertia()};
}

}  // namespace crossway::physics
