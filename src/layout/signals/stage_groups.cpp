// The groups of a signal that is given as stages, as far as the stages and the junction tell.

#include <algorithm>
#include <utility>

#include "layout/signals/approaches.hpp"
#include "layout/signals/conflicts.hpp"
#include "layout/signals/formulas.hpp"
#include "layout/signals/groups.hpp"
#include "layout/signals/stages.hpp"
#include "scenario/names.hpp"
#include "signals/controller.hpp"

namespace crossway::layout {
namespace {

constexpr double kLeastGreen = 4;
constexpr double kRedAfterFlashing = 2;

class Checker {
 public:
  Checker(Site& site, SignalId id, const scenario::Signal& signal) : site_(&site), id_(id), signal_(&signal) {}

  void check_movements(JunctionId junction) {
    const std::vector<TrackId>& movements = site_->junctions[junction].movements;
    for (const TrackId a : movements) {
      for (const TrackId b : movements) {
        if (a >= b || !is_controlled(a) || !is_controlled(b) || !are_green_together(group_of(a), group_of(b)) ||
            !movements_cross(*site_, site_->tracks[a], site_->tracks[b])) {
          continue;
        }
        const bool a_is_second = gives_way(*site_, a, b) || (!gives_way(*site_, b, a) && turns_across(*site_, a));
        demote(a_is_second ? a : b, group_of(a_is_second ? b : a),
               "a protected green to " + describe_movements(*site_, a, b) + ", which cross");
      }
    }
  }

  void check_walk(const SignalledCrosswalk& crosswalk, int group) {
    for (const TrackId id : crosswalk.head_on) {
      if (!is_controlled(id) || site_->tracks[id].turn != Turn::Straight || !are_green_together(group_of(id), group))
        continue;
      demote(id, group,
             "walk to " + crosswalk.describe() + " and green to " + describe_movement(*site_, id) +
                 ", which drives over it");
    }
  }

 private:
  [[nodiscard]] bool is_controlled(TrackId id) const { return site_->tracks[id].signal == id_; }
  [[nodiscard]] int group_of(TrackId id) const { return site_->tracks[id].signal_group; }
  [[nodiscard]] bool are_green_together(int a, int b) const {
    return std::ranges::any_of(site_->signals[id_].stages, [&](const Stage& stage) {
      return stage.aspects[a] == Aspect::Green && stage.aspects[b] == Aspect::Green;
    });
  }

  void demote(TrackId movement, int other_group, const std::string& conflict) {
    const std::string what = "signal " + in_quotes(signal_->id) + " shows " + conflict;
    if (signal_->refuses_conflicts) {
      throw InputError(signal_->source, what, "show them in different stages, or make one \"permitted\"");
    }
    if (!std::exchange(has_warned_, true)) site_->warnings.push_back(what + "; in such pairs, one is made to give way");
    for (Stage& stage : site_->signals[id_].stages) {
      Aspect& aspect = stage.aspects[group_of(movement)];
      if (aspect == Aspect::Green && stage.aspects[other_group] == Aspect::Green) aspect = Aspect::Permitted;
    }
  }

  Site* site_;
  SignalId id_;
  const scenario::Signal* signal_;
  bool has_warned_ = false;
};

/// A command ends a green with at least the yellow that the stages give it.
void read_times(std::span<const Stage> cycle, std::size_t index, SignalGroup& group) {
  for (std::size_t i = 0; i < cycle.size(); ++i) {
    if (!is_go(cycle[i].aspects[index])) continue;
    const auto ahead = [&](std::size_t count) -> const Stage& { return cycle[(i + count) % cycle.size()]; };
    if (is_go(ahead(1).aspects[index])) continue;
    double yellow = 0;
    for (std::size_t count = 1; ahead(count).aspects[index] == Aspect::Yellow; ++count)
      yellow += ahead(count).min_duration;
    group.yellow = std::max(group.yellow, yellow);
    group.least_yellow = std::min(group.least_yellow, yellow);
  }
}

void time_groups(const Site& site, SignalPlan& plan, const std::vector<std::vector<TrackId>>& members) {
  for (std::size_t index = 0; index < plan.groups.size(); ++index) {
    SignalGroup& group = plan.groups[index];
    const ChangeTimes change = change_times(site, members[index]);
    group.yellow = std::max(group.yellow, change.yellow);
    group.all_red = group.walkers ? kRedAfterFlashing : change.all_red;
    group.least_green = kLeastGreen;
    group.least_yellow = group.yellow;
    for (const SignalTiming& timing : plan.timings) {
      read_times(std::span(plan.stages).subspan(timing.first_stage, timing.stage_count), index, group);
    }
  }
}

/// People know only one kind of green.
void add_walkers(SignalPlan& plan, int index, double flashing, bool is_used) {
  plan.groups[index].walkers = true;
  plan.groups[index].yellow = std::max(plan.groups[index].yellow, flashing);
  for (Stage& stage : plan.stages) {
    if (is_used && stage.aspects[index] == Aspect::Permitted) stage.aspects[index] = Aspect::Green;
  }
}

}  // namespace

void group_stages(Draft& draft, SignalId id, const scenario::Signal& signal,
                  const std::vector<StagedJunction>& junctions) {
  Site& site = draft.site;
  SignalPlan& plan = site.signals[id];
  plan.groups.resize(plan.stages.front().aspects.size());
  std::vector<std::vector<TrackId>> members(plan.groups.size());
  for (const StagedJunction& junction : junctions) {
    for (const TrackId movement : site.junctions[junction.id].movements) {
      if (site.tracks[movement].signal == id) members[site.tracks[movement].signal_group].push_back(movement);
    }
  }
  Checker checker(site, id, signal);
  const bool has_walkers = draft.scenario->has_walkers();
  for (const StagedJunction& junction : junctions) {
    checker.check_movements(junction.id);
    std::vector<SignalledCrosswalk> crosswalks;
    for (const std::size_t index : junction.crosswalks) {
      const auto& crosswalk = crosswalks.emplace_back(survey_crosswalk(site, junction.id, index, signal.walk_speed));
      const int group = site.junctions[junction.id].crosswalks[index].signal_group;
      if (members[group].empty()) add_walkers(plan, group, crosswalk.flashing, has_walkers);
      if (has_walkers || signal.refuses_conflicts) checker.check_walk(crosswalk, group);
    }
    describe_groups(site, junction.id, id, signal, crosswalks);
  }
  time_groups(site, plan, members);
  for (const Stage& stage : plan.stages) allow_together(plan, stage.aspects, stage.aspects);
}

}  // namespace crossway::layout
