// The times of a plan's phases: those that were given, and those that follow from geometry and demand.

#include <algorithm>
#include <cmath>
#include <format>

#include "layout/signals/approaches.hpp"
#include "layout/signals/conflicts.hpp"
#include "layout/signals/coordination.hpp"
#include "layout/signals/formulas.hpp"
#include "layout/signals/splits.hpp"

namespace crossway::layout {
namespace {

using Recall = TimedPhase::Recall;

constexpr double kBaseSaturationFlow = 1900.0 / 3600;
constexpr double kLeastThroughGreen = 10;
constexpr double kLeastTurnGreen = 6;
constexpr double kRedAfterWalk = 2;
constexpr double kCriticalGap = 4.5;
constexpr double kFollowUp = 2.5;
constexpr double kMostCarsPerTurn = 6;
// An actuated green may run to this many times what a fixed plan would give it.
constexpr double kHeadroom = 1.5;
constexpr double kLeastHeadroom = 10;
// A green that is long already gets no more, or those who wait for it to end would wait for minutes.
constexpr double kLongestHeadroom = 60;

bool is_actuated(const PlacedPhase& phase) {
  const scenario::Phase& given = phase.timing;
  return given.auto_max_green || given.max_green.value_or(0) > (given.auto_green ? 0 : given.green);
}

double lead_of(const PlacedPhase& phase) { return phase.walks.empty() ? 0 : phase.timed.leading_walk; }

/// The green that its walks need.
double walk_green(const PlacedPhase& phase) {
  double longest = 0;
  for (const SignalledCrosswalk* walk : phase.walks) longest = std::max(longest, phase.timed.walk + walk->flashing);
  return longest - lead_of(phase);
}

double usual_least_green(const Site& site, const PlacedPhase& phase) {
  if (phase.green.empty()) return std::max(1.0, walk_green(phase));
  return count_straight(site, phase) > 0 ? kLeastThroughGreen : kLeastTurnGreen;
}

void take_given_times(const Site& site, const scenario::Signal& plan, PlacedPhase& phase) {
  const scenario::Phase& given = phase.timing;
  const ChangeTimes change =
      phase.green.empty() ? ChangeTimes{.all_red = kRedAfterWalk} : change_times(site, phase.green);
  TimedPhase& timed = phase.timed;
  timed.yellow = given.auto_yellow ? change.yellow : given.yellow;
  timed.all_red = given.auto_all_red ? change.all_red : given.all_red;
  timed.max_gap = given.max_gap.value_or(plan.max_gap);
  timed.walk = given.walk;
  timed.leading_walk = phase.green.empty() ? 0 : given.leading_walk;
  timed.min_green =
      given.auto_green ? std::min(usual_least_green(site, phase), given.max_green.value_or(kForever)) : given.green;
}

/// How many through cars one that turns is worth, by the gaps that it must find.
double cars_per_turn(const Site& site, const Phases& phases, const PlacedPhase& phase, TrackId id,
                     const std::map<TrackId, double>& volumes) {
  const auto serves_unprotected = [&](const PlacedPhase& each) { return each.aspect(id) == Aspect::Permitted; };
  if (!turns_across(site, id)) return 1;
  // With an arrow as well as a permitted green, each takes its share.
  if (phase.aspect(id) == Aspect::Green) return std::ranges::any_of(phases, serves_unprotected) ? 0.5 : 1;
  double oncoming = 0;
  for (const auto& [other, cars] : volumes)
    oncoming += gives_way(site, id, other) && are_opposite(site, id, other) ? cars : 0;
  if (oncoming < 1e-6) return 1;
  const double capacity = oncoming * std::exp(-oncoming * kCriticalGap) / (1 - std::exp(-oncoming * kFollowUp));
  return std::min(kMostCarsPerTurn, kBaseSaturationFlow / capacity);
}

double flow_ratio(const Site& site, const Phases& phases, const PlacedPhase& phase,
                  const std::map<TrackId, double>& volumes) {
  std::map<TrackId, double> lanes;
  double highest = 0;
  for (const TrackId id : phase.own) {
    const TrackId lane = site.tracks[id].from;
    const double flow = site.tracks[lane].saturation_flow > 0 ? site.tracks[lane].saturation_flow : kBaseSaturationFlow;
    lanes[lane] += volumes.at(id) * cars_per_turn(site, phases, phase, id, volumes) / flow;
    highest = std::max(highest, lanes[lane]);
  }
  return highest;
}

/// The time lost in starting up is taken to be won back from the yellow, so a phase loses its yellow and all-red.
std::vector<Claim> claims_of(const SignalledJunction& junction, const Phases& phases, bool has_cycle) {
  const std::map<TrackId, double> volumes = junction.volumes->at(*junction.site, junction.id);
  std::vector<Claim> claims;
  for (const PlacedPhase& phase : phases) {
    const double lost = lead_of(phase) + change_time(phases, phase);
    const double least = lost + std::max(phase.timed.min_green, walk_green(phase));
    const std::optional<double> split = phase.timing.split;
    if (split && *split < least - 1e-6) {
      throw InputError(phase.timing.source,
                       std::format("a split of {} s is too short for this phase of {}", *split, junction.subject()),
                       std::format("its least green, walks, yellow and all-red take {:.1f} s", least));
    }
    const bool is_open = phase.timing.auto_green || (is_actuated(phase) && (has_cycle || phase.timing.auto_max_green));
    claims.push_back({.ring = phase.timed.ring,
                      .side = phase.timed.side,
                      .lost = phase.green.empty() ? least : lost,
                      .least = split.value_or(least),
                      .flow_ratio = flow_ratio(*junction.site, phases, phase, volumes),
                      .stretches = !split && !phase.green.empty() && is_open});
  }
  return claims;
}

/// Where all greens are given and so is a cycle, the greens keep their proportions.
void scale_given_greens(const Site& site, const Phases& phases, std::vector<Claim>& claims) {
  if (std::ranges::any_of(claims, &Claim::stretches)) return;
  for (std::size_t i = 0; i < phases.size(); ++i) {
    const PlacedPhase& phase = phases[i];
    if (phase.green.empty() || phase.timing.split) continue;
    const double least = std::min(phase.timed.min_green, usual_least_green(site, phase));
    claims[i].least = claims[i].lost + std::max(least, walk_green(phase));
    claims[i].flow_ratio = phase.timed.min_green;
    claims[i].stretches = true;
  }
}

[[noreturn]] void refuse_cycle(const SignalledJunction& junction, const scenario::Signal& plan, double cycle,
                               double least) {
  if (least > cycle + 1e-6) {
    throw InputError(
        plan.source,
        std::format("the phases of {} take {:.1f} s, and do not fit a cycle of {} s", junction.subject(), least, cycle),
        "lengthen the cycle, or shorten its greens, splits or walks; at a barrier, one ring waits for the other");
  }
  throw InputError(plan.source,
                   std::format("the splits of {} do not fill its cycle of {} s", junction.subject(), cycle),
                   "make each ring's splits add up to the cycle, and reach each barrier together");
}

void take_split(const SignalledJunction& junction, PlacedPhase& phase, double green, const SignalTiming& timing) {
  const scenario::Phase& given = phase.timing;
  TimedPhase& timed = phase.timed;
  if (is_actuated(phase)) {
    const double usual = std::max(std::min(std::round(kHeadroom * green), std::max(green, kLongestHeadroom)),
                                  timed.min_green + kLeastHeadroom);
    timed.max_green = given.max_green.value_or(timing.cycle > 0 ? timing.cycle : usual);
    return;
  }
  const bool walks_on_call = timing.push_button && timing.cycle <= 0;
  if (!given.auto_green && !walks_on_call && walk_green(phase) > given.green + 1e-6) {
    junction.site->warnings.push_back(std::format("{} lengthens a green of {} s to {} s, so that people can cross",
                                                  junction.subject(), given.green, walk_green(phase)));
  }
  if (given.auto_green || !walks_on_call) timed.min_green = green;
  timed.max_green = timed.min_green;
}

void set_recalls(Phases& phases, bool push_button) {
  const auto has_traffic = [](const PlacedPhase& phase) { return !phase.green.empty(); };
  for (PlacedPhase& phase : phases) {
    const bool is_on_call = phase.walks.empty() ? is_actuated(phase) && has_traffic(phase)
                                                : push_button && (is_actuated(phase) || !has_traffic(phase));
    phase.timed.recall = std::max(static_cast<Recall>(phase.timing.recall), is_on_call ? Recall::None : Recall::Min);
  }
  // A signal should not rest with all traffic stopped.
  const auto is_recalled = [&](const PlacedPhase& phase) {
    return has_traffic(phase) && phase.timed.recall != Recall::None;
  };
  const auto first = std::ranges::find_if(phases, has_traffic);
  if (first != phases.end() && !std::ranges::all_of(phases, has_traffic) && std::ranges::none_of(phases, is_recalled)) {
    first->timed.recall = Recall::Min;
  }
}

}  // namespace

SignalTiming time_phases(const SignalledJunction& junction, const scenario::Signal& plan, Phases& phases) {
  const Site& site = *junction.site;
  for (PlacedPhase& phase : phases) take_given_times(site, plan, phase);
  const bool has_buttons = plan.push_button.value_or(false) && !junction.crosswalks.empty();
  const bool is_on_call = plan.nema || has_buttons || std::ranges::any_of(phases, is_actuated);
  SignalTiming timing{.mode = is_on_call ? SignalTiming::Mode::Rings : SignalTiming::Mode::Stages,
                      .offset = plan.offset,
                      .push_button = plan.push_button.value_or(is_on_call)};

  const bool has_cycle = plan.cycle || std::ranges::any_of(phases, [](const PlacedPhase& phase) {
                           return phase.timing.split.has_value();
                         });
  std::vector<Claim> claims = claims_of(junction, phases, has_cycle);
  if (plan.cycle) scale_given_greens(site, phases, claims);
  const double cycle = plan.cycle.value_or(best_cycle(claims));
  const auto splits = share_cycle(claims, cycle);
  if (!splits && has_cycle) refuse_cycle(junction, plan, cycle, least_cycle(claims));
  if (is_on_call && has_cycle) {
    timing.cycle = cycle;
    timing.offset -= coordinate(junction, plan, phases, *splits, cycle);
  }
  for (std::size_t i = 0; i < phases.size(); ++i) {
    const double split = splits ? (*splits)[i] : claims[i].least;
    take_split(junction, phases[i], split - lead_of(phases[i]) - change_time(phases, phases[i]), timing);
  }
  set_recalls(phases, timing.push_button);
  return timing;
}

}  // namespace crossway::layout
