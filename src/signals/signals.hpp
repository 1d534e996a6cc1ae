#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "signals/command.hpp"
#include "signals/controller.hpp"
#include "signals/light.hpp"
#include "site/site.hpp"

namespace crossway {

/// A green that a command has set, in one of a signal's timings.
struct ChangedGreen {
  SignalId signal;
  int timing = 0;
  int phase = 0;
  double seconds = 0;

  template <class Self, class Visit>
  void fields(this Self& self, Visit& visit) {
    visit("signal", self.signal);
    visit("timing", self.timing);
    visit("phase", self.phase);
    visit("seconds", self.seconds);
  }
};

/// All the signals of a site.
class Signals {
 public:
  explicit Signals(const Site& site);
  Signals(const Site& site, const RunSettings& settings);

  void advance(double seconds);
  /// Brings the lights in line with the controllers, after those were set from outside.
  void show_all();
  /// Shows one of a signal's stages at once, and goes on from there.
  void resume_at(SignalId signal, std::uint32_t stage, double elapsed);
  /// A vehicle is on its way to whichever light is green.
  void detect(SignalId signal);
  /// A vehicle is at a group's light. One that `extends` is on the detector, or in a queue.
  void detect(SignalId signal, int group, bool extends);
  /// Someone waits to cross.
  void press_button(SignalId signal, int group);
  /// One hit calls until it is served. A command that does not fit is ignored, and counted.
  void trip(const TripDetector& command);
  /// Shows what an event log says, at once. `yellows` has the seconds that each group's yellow will last.
  void mirror(SignalId signal, const std::vector<Aspect>& aspects, std::span<const double> yellows);
  /// The log is over, so the signal goes back to its own plans.
  void end_mirror(SignalId signal);
  /// A command that does not fit is ignored, and counted.
  void control(const ControlSignal& command);
  /// Sets one of `greens_of` the timing that is running. One that is out of its bounds is ignored, and counted.
  void set_green(SignalId signal, int phase, double seconds);
  /// Brings the plans in line with the changed greens, after those were set from outside. False if one does not fit.
  bool retime_all();
  /// Why a command would be ignored; empty if it would not.
  [[nodiscard]] std::string fault_in(const ControlSignal& command) const;
  [[nodiscard]] std::string fault_in(const TripDetector& command) const;
  [[nodiscard]] std::uint64_t ignored_commands() const;

  /// The site's, with the greens that commands have set.
  [[nodiscard]] const SignalPlan& plan(SignalId signal) const { return *plans_[signal]; }
  /// Dark for a movement without a signal.
  [[nodiscard]] Aspect aspect(const Track& movement) const { return shown_[light_of(movement)]; }
  [[nodiscard]] Aspect aspect(Light light) const { return shown_[light]; }
  [[nodiscard]] Aspect aspect(const Crossing& crossing) const {
    return shown_[crossing.signal ? first_light_[crossing.signal] + crossing.signal_group : kNoLight];
  }
  /// The seconds that a group's countdown shows; zero if it shows none.
  [[nodiscard]] double countdown(SignalId signal, int group) const;
  [[nodiscard]] Light light_of(const Track& movement) const {
    return movement.signal ? first_light_[movement.signal] + movement.signal_group : kNoLight;
  }
  [[nodiscard]] const std::vector<Aspect>& aspects(SignalId signal) const {
    return controllers_[signal].aspects(plan(signal));
  }
  [[nodiscard]] double time_to_red(const Track& movement) const {
    return controllers_[movement.signal].time_to_red(plan(movement.signal), movement.signal_group);
  }
  /// Whether it is listening to its detectors.
  [[nodiscard]] bool is_actuated(SignalId signal) const {
    const Controller& controller = controllers_[signal];
    return controller.is_actuated(plan(signal)) || !controller.supervision().rings.empty();
  }
  /// Whether the last advance changed its stage or any of its aspects.
  [[nodiscard]] bool just_changed(SignalId signal) const { return changed_[signal.index]; }
  [[nodiscard]] bool shows_yellow(SignalId signal) const { return yellow_[signal.index]; }
  [[nodiscard]] const std::vector<TrackId>& movements(SignalId signal) const { return movements_[signal]; }

  template <class Self>
  auto& controllers(this Self& self) {
    return self.controllers_;
  }
  template <class Self>
  auto& changed_greens(this Self& self) {
    return self.changed_greens_;
  }

 private:
  void show(SignalId signal);
  void count_ignored(SignalId signal);
  bool retime(const ChangedGreen& green);

  const Site* site_;
  Table<SignalId, const SignalPlan*> plans_;
  std::map<SignalId, std::shared_ptr<const SignalPlan>> retimed_;  ///< Holds those that are not the site's own.
  std::vector<ChangedGreen> changed_greens_;
  Table<SignalId, Light> first_light_;
  std::vector<Aspect> shown_{Aspect::Dark};
  Table<SignalId, Controller> controllers_;
  Table<SignalId, std::vector<TrackId>> movements_;
  std::vector<bool> changed_;
  std::vector<bool> yellow_;
  std::vector<bool> plain_;  ///< Left to itself, it only ever shows one cycle of stages.
  double clock_start_ = 0;
};

}  // namespace crossway
