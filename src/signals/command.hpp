#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/vocabulary.hpp"
#include "site/ids.hpp"

namespace crossway {

/// Controls one signal from outside. Unless it is mirrored, a green ends through yellow and all-red.
struct ControlSignal {
  enum class Order : std::uint8_t {
    Resume,     ///< Go back to the signal's own plans.
    RunPlan,    ///< Run the plan called `plan` until told otherwise.
    HoldPhase,  ///< Show `phase` of the running plan, counted from 0, until told otherwise.
    Show,       ///< Show `aspects`, one for each group, until told otherwise.
    Flash,
    Mirror  ///< Show `aspects` at once, as a real controller does that keeps its own clearances.
  };

  SignalId signal;
  Order order = Order::Resume;
  std::string plan;
  int phase = 0;
  std::vector<Aspect> aspects;

  template <class Self, class Visit>
  void fields(this Self& self, Visit& visit) {
    visit("signal", self.signal);
    visit("order", self.order);
    visit("plan", self.plan);
    visit("phase", self.phase);
    visit("aspects", self.aspects);
  }
};

/// A real detector or push button: it calls a group's phase, and holds its green, as the site's own would.
struct TripDetector {
  SignalId signal;
  int group = 0;

  template <class Self, class Visit>
  void fields(this Self& self, Visit& visit) {
    visit("signal", self.signal);
    visit("group", self.group);
  }
};

}  // namespace crossway
