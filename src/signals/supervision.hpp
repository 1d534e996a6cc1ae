#pragma once

// What a controller remembers while it does more than show its stages in turn.

#include <cstdint>
#include <vector>

#include "signals/command.hpp"

namespace crossway {

/// The timers of one signal group.
struct Lamp {
  double age = 0;  ///< Of its green.
  double yellow_left = 0;
  double clear_left = 0;  ///< Until its yellow and all-red are both over.
  double walk_left = 0;
  bool called = false;
  bool locked = false;  ///< A real detector has called, and the call stands until it is served.

  template <class Self, class Visit>
  void fields(this Self& self, Visit& visit) {
    visit("age", self.age);
    visit("yellow_left", self.yellow_left);
    visit("clear_left", self.clear_left);
    visit("walk_left", self.walk_left);
    visit("called", self.called);
    visit("locked", self.locked);
  }
};

struct Ring {
  enum class Interval : std::uint8_t { Green, Yellow, Red };
  static constexpr int kNoPhase = -1;

  int phase = kNoPhase;
  int next = kNoPhase;  ///< Chosen when the green ends.
  Interval interval = Interval::Red;
  double elapsed = 0;  ///< In the interval. The next three are readings of it.
  double lead = 0;     ///< Until which only its walks show.
  double max_at = 0;
  double force_off_at = 0;
  double gap_left = 0;

  template <class Self, class Visit>
  void fields(this Self& self, Visit& visit) {
    visit("phase", self.phase);
    visit("next", self.next);
    visit("interval", self.interval);
    visit("elapsed", self.elapsed);
    visit("lead", self.lead);
    visit("max_at", self.max_at);
    visit("force_off_at", self.force_off_at);
    visit("gap_left", self.gap_left);
  }
};

struct Supervision {
  bool active = false;  ///< The lights are `shown`, and not those of the stage.
  int timing = 0;       ///< The plan that runs, or that ran last.
  ControlSignal::Order order = ControlSignal::Order::Resume;
  int ordered_timing = 0;
  std::vector<Aspect> held;
  std::uint32_t ignored_commands = 0;

  std::vector<Aspect> shown;
  std::vector<Lamp> lamps;
  bool flashing = false;
  bool stopping_all = false;  ///< On the way into flashing, or out of it.

  std::vector<Ring> rings;  ///< Empty unless they are running.
  int side = 0;
  bool crossing = false;  ///< The rings are on their way over a barrier, to `side`.

  template <class Self, class Visit>
  void fields(this Self& self, Visit& visit) {
    visit("active", self.active);
    visit("timing", self.timing);
    visit("order", self.order);
    visit("ordered_timing", self.ordered_timing);
    visit("held", self.held);
    visit("ignored_commands", self.ignored_commands);
    visit("shown", self.shown);
    visit("lamps", self.lamps);
    visit("flashing", self.flashing);
    visit("stopping_all", self.stopping_all);
    visit("rings", self.rings);
    visit("side", self.side);
    visit("crossing", self.crossing);
  }
};

}  // namespace crossway
