#include <algorithm>

#include "world/driving/driving.hpp"

namespace crossway::driving {

void obey(WorldState& state, const PlaceBody& command) {
  std::vector<PlaceBody>& hosted = state.driving.hosted;
  std::erase_if(hosted, [&](const PlaceBody& each) { return each.id == command.id; });
  if (command.present) hosted.insert(std::ranges::upper_bound(hosted, command.id, {}, &PlaceBody::id), command);
}

void list_hosted(WorldState& state) {
  for (PlaceBody& body : state.driving.hosted) {
    // Counted down from the last id, so that it is no rigid-body car's.
    state.traffic.intruders.push_back({.car = CarId(CarId::kNone - 1 - body.id),
                                       .box = {body.centre.xy(), unit(body.facing), body.length / 2, body.width / 2},
                                       .ground = body.centre.z,
                                       .velocity = body.velocity,
                                       .turn_rate = body.turn_rate});
    body.centre = body.centre + at_height(body.velocity * state.traffic.step, 0);
  }
}

}  // namespace crossway::driving
