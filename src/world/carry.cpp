#include "world/carry.hpp"

#include "world/state.hpp"

namespace crossway {

void carry_over(const World& from, World& to) {
  to.submit({.action = SetDemandScale{from.demand_scale()}});
  to.submit({.action = SetWalkerScale{from.state().walker_scale}});
}

}  // namespace crossway
