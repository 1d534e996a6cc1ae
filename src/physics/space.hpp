#pragma once

// Rigid bodies, contacts and queries: all that the rest of physics sees of Jolt.

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "site/physical.hpp"
#include "site/site.hpp"

namespace crossway::physics {

constexpr double kGravity = 9.81;

using BodyId = Id<struct BodyTag>;

/// Of a body's centre of mass, in the site's axes.
struct Motion {
  Vec3 position;
  Rotation rotation;
  Vec3 velocity;
  Vec3 spin;

  [[nodiscard]] Vec3 point(Vec3 own) const { return position + rotation.turn(own); }
  [[nodiscard]] Vec3 velocity_at(Vec3 point) const { return velocity + cross(spin, point - position); }

  template <class Self, class Visit>
  void fields(this Self& self, Visit& visit) {
    visit("position", self.position);
    visit("rotation", self.rotation);
    visit("velocity", self.velocity);
    visit("spin", self.spin);
  }
};

/// Whose a body is. With neither car nor prop it is the ground, or a building or obstacle of the site.
struct Owner {
  CarId car;
  PropId prop;
  bool ground = false;
  bool paving = false;  ///< The part of the ground that is a street.
};

struct BodyPlan {
  Owner owner;
  std::vector<Hull> hulls;  ///< About the centre of mass. A car's first is its front, and its second its rear.
  double mass = 0;
  Vec3 inertia;  ///< About its own axes.
  double friction = 0.4;
  double restitution = 0.1;
};

struct Hit {
  double distance = 0;
  Vec3 point;
  Vec3 normal;  ///< Out of what was hit.
  Owner owner;
  BodyId body;    ///< None if what was hit is fixed.
  Vec3 velocity;  ///< Of what was hit, there.
  Surface surface = Surface::Tarmac;
};

/// A car's body, and what it touched in the last step.
struct Touch {
  Owner first;
  Owner second;
  std::uint32_t first_hull = 0;
  std::uint32_t second_hull = 0;
  Vec3 point;
  double closing_speed = 0;
};

/// What a query can hit.
enum class Sight : std::uint8_t {
  Everything,
  Footing,    ///< All but cars.
  Obstacles,  ///< All but the ground.
};

struct Wheel {
  Vec3 centre;
  Vec3 axle;  ///< A unit vector.
  double radius = 0;
  double width = 0;
};

/// Queries may be made from several threads at once, while nothing else is called.
class Space {
 public:
  /// Holds the ground, the fixed props, and the site's streets, buildings and obstacles.
  Space(const Site& site, const Physical& physical, std::size_t most_guests, int threads);
  /// For a site that has a physical part.
  Space(const Site& site, int threads) : Space(site, *site.physical, 64, threads) {}
  Space(const Space&) = delete;
  Space(Space&&) = delete;
  Space& operator=(const Space&) = delete;
  Space& operator=(Space&&) = delete;
  ~Space();

  BodyId add(const BodyPlan& plan, const Motion& motion);
  /// After all of those. The solver knows a body by its place and number, so a restored one must have the same.
  BodyId add_guest(std::size_t place, std::uint32_t number, const BodyPlan& plan, const Motion& motion);
  void remove_guest(BodyId body);
  /// A damped spring between two points, each of a body's own axes or, with no body, of the site's.
  void join(BodyId a, Vec3 on_a, BodyId b, Vec3 on_b, const Spring& spring);

  [[nodiscard]] Motion motion(BodyId body) const;
  void place(BodyId body, const Motion& motion);
  /// Acts throughout the next step, which adds (force / mass + gravity) × its length to the velocity, and then moves
  /// the body at the new velocity. Nothing else slows a body.
  void push(BodyId body, Vec3 force, Vec3 torque);
  void step(double seconds);
  /// By car and by what it touched, the hardest first.
  [[nodiscard]] std::span<const Touch> touches() const;

  [[nodiscard]] bool has_paving() const;
  /// `direction` is a unit vector.
  [[nodiscard]] std::optional<Hit> cast_ray(Vec3 from, Vec3 direction, double length, Sight sight,
                                            BodyId ignored = {}) const;
  /// Sweeps a cylinder. One that starts inside something hits it at a distance of zero or less.
  [[nodiscard]] std::optional<Hit> cast_wheel(const Wheel& wheel, Vec3 direction, double length, Sight sight,
                                              BodyId ignored = {}) const;
  /// Whether a box touches nothing in sight.
  [[nodiscard]] bool is_free(Vec3 centre, const Rotation& rotation, Vec3 half_size, Sight sight,
                             BodyId ignored = {}) const;

  /// Everything that the solver remembers, as text. Only the same version of Jolt can restore it.
  [[nodiscard]] std::string save() const;
  bool restore(const std::string& saved);

 private:
  struct Engine;
  std::unique_ptr<Engine> engine_;
};

}  // namespace crossway::physics
