#pragma once

// What a feed from a real road tells the traffic.

#include <cstdint>

#include "site/ids.hpp"

namespace crossway {

/// Asks for exactly `count` vehicles on a link, at random times within the next `within` seconds.
struct RequestVehicles {
  LinkId from;
  LinkId to;     ///< The link that they take next. Without one, they turn as the link's other traffic does.
  TrackId lane;  ///< The one of `from` that they start in. Their best by default.
  TypeId type;   ///< The link's usual mix by default.
  std::uint32_t count = 1;
  double within = 0;

  template <class Self, class Visit>
  void fields(this Self& self, Visit& visit) {
    visit("from", self.from);
    visit("to", self.to);
    visit("lane", self.lane);
    visit("type", self.type);
    visit("count", self.count);
    visit("within", self.within);
  }
};

/// Multiplies one flow's demand, on top of the demand scale.
struct SetFlowScale {
  FlowId flow;
  double scale = 1;

  template <class Self, class Visit>
  void fields(this Self& self, Visit& visit) {
    visit("flow", self.flow);
    visit("scale", self.scale);
  }
};

/// Closes a lane, or opens it again. Those who are on it, or can no longer stop before it, drive on.
struct CloseLane {
  TrackId lane;
  bool closed = true;

  template <class Self, class Visit>
  void fields(this Self& self, Visit& visit) {
    visit("lane", self.lane);
    visit("closed", self.closed);
  }
};

}  // namespace crossway
