#pragma once

#include <cstdint>
#include <vector>

#include "core/vec.hpp"
#include "site/ids.hpp"

namespace crossway::game {

/// What a computer driver remembers from one step to the next.
struct Mind {
  enum class Aim : std::uint8_t {
    Chase,  ///< The tail of `quarry`.
    Guard,  ///< Its own tail, from `quarry`.
    Roam    ///< To `goal`.
  };

  Aim aim = Aim::Chase;
  CarId quarry;
  double aim_for = 0;  ///< Seconds until it may think again of what to do.
  Vec2 goal;
  std::vector<Vec2> route;  ///< Round what is in the way, the next corner last.
  double route_for = 0;

  Vec2 heading{1, 0};  ///< The way that it last chose to go, and how fast.
  double speed = 0;
  double look_in = 0;  ///< Seconds until it chooses again.
  std::uint32_t looks = 0;

  double blocked_for = 0;  ///< It has tried to move, and has not.
  double backing_for = 0;
  double backing_steer = 0;
  Vec2 anchor;  ///< A place that it has stayed near for `lingered` seconds.
  double lingered = 0;

  template <class Self, class Visit>
  void fields(this Self& self, Visit& visit) {
    visit("aim", self.aim);
    visit("quarry", self.quarry);
    visit("aim_for", self.aim_for);
    visit("goal", self.goal);
    visit("route", self.route);
    visit("route_for", self.route_for);
    visit("heading", self.heading);
    visit("speed", self.speed);
    visit("look_in", self.look_in);
    visit("looks", self.looks);
    visit("blocked_for", self.blocked_for);
    visit("backing_for", self.backing_for);
    visit("backing_steer", self.backing_steer);
    visit("anchor", self.anchor);
    visit("lingered", self.lingered);
  }
};

}  // namespace crossway::game
