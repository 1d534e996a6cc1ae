#pragma once

// The greens of a timing that a command may change. Yellows, all-reds and the time to cross on foot are never touched.

#include <vector>

#include "signals/controller.hpp"

namespace crossway {

/// As the site gives it.
struct Green {
  static constexpr int kNone = -1;

  int timing = 0;
  int phase = kNone;   ///< None in a timing that was given as stages.
  int stage = kNone;   ///< The one of the signal's stages that takes up a change. None where rings run.
  double seconds = 0;  ///< The longest, if it is actuated.
  double least = 0;
  double most = 0;
  bool actuated = false;
  double stage_seconds = 0;

  [[nodiscard]] bool allows(double wanted) const { return wanted >= least - 1e-6 && wanted <= most + 1e-6; }
};

/// One for each phase or, of a timing that was given as stages, for each stage that is a green.
std::vector<Green> greens_of(const SignalPlan& plan, int timing);

void change_green(SignalPlan& plan, const Green& green, double seconds);

/// Lets the green that is showing follow a change. One that is now overdue ends at once, and takes nothing from the
/// stages after it.
void carry_over(Controller& controller, const SignalPlan& before, const SignalPlan& after);

/// The seconds by which a phase's walks start before its green.
double lead_of(const SignalPlan& plan, const TimedPhase& phase);

}  // namespace crossway
