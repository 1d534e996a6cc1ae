#pragma once

// One signal without traffic. A test plays the detectors, and every step is checked against the rules of clearance.

#include <gtest/gtest.h>

#include <format>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "layout/signals/approaches.hpp"
#include "layout/signals/conflicts.hpp"
#include "scenario/support.hpp"
#include "signals/signals.hpp"

namespace crossway::testing {

/// Four arms, each with a left bay. Their crosswalks are 10.5 m long, which takes 9 s.
constexpr std::string_view kBays = R"(format = 1
[defaults.road]
lanes = [{ turns = ["straight", "right"] }, { turns = ["left"], bay_length = 50 }]
[[junction]]
id = "centre"
arms = ["north", "east", "south", "west"]
crosswalk_width = 4
)";
constexpr std::string_view kPeople = "[[spawner]]\nid = 'people'\ncount = 1\n";
constexpr std::string_view kTwoPhases = "phases = [{movements = ['NB', 'SB']}, {movements = ['EB', 'WB']}]\n";
constexpr std::string_view kFourPhases = R"(phases = [
  {movements = ["NBT", "NBR", "SBT", "SBR"]}, {protected = ["NBL", "SBL"], green = 10},
  {movements = ["EBT", "EBR", "WBT", "WBR"]}, {protected = ["EBL", "WBL"], green = 10}]
)";
constexpr std::string_view kEightPhases = R"(phases = [
  {number = 1, movements = "SBL"}, {number = 2, movements = ["NBT", "NBR"]},
  {number = 3, movements = "WBL"}, {number = 4, movements = ["EBT", "EBR"]},
  {number = 5, movements = "NBL"}, {number = 6, movements = ["SBT", "SBR"]},
  {number = 7, movements = "EBL"}, {number = 8, movements = ["WBT", "WBR"]}]
)";

/// The junction with bays, and a signal with these keys. Other tables may follow them.
template <class... Parts>
Scenario signalled(const Parts&... parts) {
  std::string text = std::string(kBays) + "[[signal]]\njunction = 'centre'\n";
  (text.append(parts), ...);
  return parse_scenario(text, "test.toml", {});
}

/// The site after the passes that signals depend on.
inline Site timed(const Scenario& scenario) {
  layout::Draft draft{.scenario = &scenario};
  draft.site.driving_side = scenario.driving_side;
  layout::build_roads(draft);
  layout::plan_signals(draft);
  layout::set_saturation_flows(draft);
  layout::plan_demand(draft);
  layout::time_signals(draft);
  return draft.site;
}

inline JunctionId centre_of(const Site& site) {
  return JunctionId(
      static_cast<std::size_t>(std::ranges::find(site.junctions, "centre", &Junction::name) - site.junctions.begin()));
}

/// Of a movement such as "NBL", or of a crosswalk such as "centre.east".
inline int group_called(const Site& site, const std::string& name) {
  for (const Crosswalk& crosswalk : site.junctions[centre_of(site)].crosswalks) {
    if (crosswalk.name == name) return crosswalk.signal ? crosswalk.signal_group : -1;
  }
  return site.tracks[layout::movements_named(site, centre_of(site), name, {}).back()].signal_group;
}

inline char letter_of(Aspect aspect) { return std::string_view("ruyGgsoOa").at(std::to_underlying(aspect)); }

/// Aspects in turn with their seconds, as in "G30 y3 r36".
class Timeline {
 public:
  void add(Aspect aspect, double seconds) {
    if (parts_.empty() || parts_.back().first != aspect) parts_.emplace_back(aspect, 0);
    parts_.back().second += seconds;
  }
  [[nodiscard]] std::string text() const {
    std::string text;
    for (const auto& [aspect, seconds] : parts_) text += std::format(" {}{:.5g}", letter_of(aspect), seconds);
    return text.substr(1);
  }

 private:
  std::vector<std::pair<Aspect, double>> parts_;
};

inline std::string cycle_of(const Site& site, const std::string& name) {
  Timeline line;
  for (const Stage& stage : site.signals[SignalId(0)].stages)
    line.add(stage.aspects.at(group_called(site, name)), stage.min_duration);
  return line.text();
}

class Bench {
 public:
  static constexpr SignalId kSignal{0};

  explicit Bench(const Scenario& scenario, double step = 0.5)
      : site(timed(scenario)), signals(site, scenario.run), step_(step), groups_(plan().groups.size()) {
    const Junction& junction = site.junctions[centre_of(site)];
    for (const TrackId a : junction.movements) {
      const Track& track = site.tracks[a];
      for (const TrackId b : junction.movements) {
        if (layout::movements_cross(site, track, site.tracks[b]))
          groups_[track.signal_group].foes.push_back(site.tracks[b].signal_group);
      }
      for (const Crosswalk& crosswalk : junction.crosswalks) {
        if (!crosswalk.signal || !layout::meeting_point(track, crosswalk)) continue;
        groups_[track.signal_group].foes.push_back(crosswalk.signal_group);
        groups_[crosswalk.signal_group].foes.push_back(track.signal_group);
      }
    }
  }

  Site site;
  Signals signals;
  double now = 0;
  std::vector<std::string> busy;  ///< The movements whose detectors see a vehicle in every step.

  [[nodiscard]] const SignalPlan& plan() const { return site.signals[kSignal]; }
  [[nodiscard]] int group(const std::string& name) const { return group_called(site, name); }
  [[nodiscard]] Aspect shown(const std::string& name) const { return signals.aspects(kSignal).at(group(name)); }
  [[nodiscard]] double countdown(const std::string& name) const { return signals.countdown(kSignal, group(name)); }
  /// What it has shown since the start, or since `forget`.
  [[nodiscard]] std::string seen(const std::string& name) const { return groups_.at(group(name)).line.text(); }
  void forget() {
    for (Group& each : groups_) each.line = {};
  }
  void press(const std::string& name) { signals.press_button(kSignal, group(name)); }
  void order(ControlSignal command) {
    command.signal = kSignal;
    signals.control(command);
  }

  void run_to(double time) {
    std::vector<int> detected;
    detected.reserve(busy.size());
    for (const std::string& name : busy) detected.push_back(group(name));
    while (now < time - 1e-6) {
      for (const int each : detected) signals.detect(kSignal, each, true);
      step();
    }
  }

  void step() {
    const std::vector<Aspect> before = signals.aspects(kSignal);
    for (int index = 0; Group& each : groups_) {
      each.line.add(before[index], step_);
      const double left = signals.controllers()[kSignal].time_to_red(plan(), index++);
      if (left > 0) each.not_red_before = std::max(each.not_red_before, now + left);
    }
    signals.advance(step_);
    now += step_;
    const std::vector<Aspect>& after = signals.aspects(kSignal);
    expect(before == after || signals.just_changed(kSignal), 0, "changes unannounced");
    for (std::size_t index = 0; index < groups_.size(); ++index) check_ending(index, before[index], after[index]);
    for (std::size_t index = 0; index < groups_.size(); ++index) check_foes(index, before[index], after);
  }

 private:
  struct Group {
    Timeline line;
    std::vector<int> foes;
    double not_red_before = 0;
    double yellow_since = -kForever;
    double red_since = -kForever;
  };

  void expect(bool holds, std::size_t index, std::string_view fault) {
    if (!holds && ++faults_ <= 3) ADD_FAILURE() << plan().groups[index].name << ' ' << fault << " at " << now << " s";
  }

  void check_ending(std::size_t index, Aspect was, Aspect is) {
    Group& own = groups_[index];
    const bool halts = is == Aspect::Red || is == Aspect::StopThenGo;
    expect(!halts || now >= own.not_red_before - 1e-5, index, "is red before its time");
    expect(!halts || (!is_go(was) && was != Aspect::Advance), index, "has no yellow");
    expect(was != Aspect::Advance || is == was || is == Aspect::Green || is == Aspect::Yellow, index,
           "loses its arrow");
    if (is == Aspect::Yellow && was != is) own.yellow_since = now;
    if (was != Aspect::Yellow || is == was) return;
    own.red_since = now;
    expect(now - own.yellow_since > (plan().groups[index].walkers ? 6 : 3) - step_ - 1e-5, index, "has a short yellow");
  }

  void check_foes(std::size_t index, Aspect was, const std::vector<Aspect>& shown) {
    if (shown[index] != Aspect::Green) return;
    for (const int foe : groups_[index].foes) {
      expect(shown[foe] != Aspect::Green, index, "is green against " + plan().groups[foe].name);
      const bool is_clear = shown[foe] != Aspect::Yellow && now - groups_[foe].red_since > 1 - step_ - 1e-5;
      expect(was == Aspect::Green || is_clear, index, "starts before the end of " + plan().groups[foe].name);
    }
  }

  double step_;
  std::vector<Group> groups_;
  int faults_ = 0;
};

}  // namespace crossway::testing
