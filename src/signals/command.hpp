#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/vocabulary.hpp"
#include "site/ids.hpp"

namespace crossway {

/// Controls one signal from outside. Whatever is asked, a green ends through yellow and all-red.
struct ControlSignal {
  enum class Order : std::uint8_t {
    Resume,     ///< Go back to the signal's own plans.
    RunPlan,    ///< Run the plan called `plan` until told otherwise.
    HoldPhase,  ///< Show `phase` of the running plan, counted from 0, until told otherwise.
    Show,       ///< Show `aspects`, one for each group, until told otherwise.
    Flash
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

}  // namespace crossway
