#include "physics/autopilot/autopilot.hpp"

namespace crossway::physics {

struct DrivingPlan {};
std::shared_ptr<const DrivingPlan> plan_driving(const Physical& /*physical*/, CarId /*car*/) {
  return std::make_shared<DrivingPlan>();
}
CarControls steer(const DrivingPlan& /*plan*/, const CarStep& /*step*/, const CarState& /*state*/, Autopilot& /*pilot*/,
                  CarRecord& /*record*/) {
  return {};
}
Restart restart_of(const DrivingPlan& /*plan*/, const Autopilot& /*pilot*/) { return {}; }
void lose_place(Autopilot& pilot) { pilot = {}; }

}  // namespace crossway::physics
