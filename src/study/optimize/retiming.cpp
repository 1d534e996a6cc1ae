#include "study/optimize/retiming.hpp"

#include <algorithm>
#include <format>
#include <map>
#include <utility>

#include "edit/loader.hpp"
#include "scenario/field.hpp"
#include "scenario/names.hpp"
#include "signals/schedule.hpp"

namespace crossway::study {
namespace {

using edit::Value;
using SignalsByName = std::map<std::string, SignalId>;

constexpr double kUsualMinGreen = 5;
constexpr Span kUsualCycles{30, 150};
/// Where the minimums alone come near the usual longest cycle, the search still needs room.
constexpr double kLeastRoom = 30;

/// The one that runs when measuring starts.
std::size_t plan_in_force(const SignalPlan& signal, const RunSettings& settings) {
  return static_cast<std::size_t>(scheduled_at(signal, settings.clock_start + settings.warm_up).timing);
}

bool changes_plan(const SignalPlan& signal, const RunSettings& settings) {
  const double start = settings.clock_start + settings.warm_up;
  const ScheduleEntry first = scheduled_at(signal, start);
  return first.seconds_left < settings.duration.value_or(0) - settings.warm_up &&
         scheduled_at(signal, start + first.seconds_left).timing != first.timing;
}

SignalsByName signals_by_name(const Site& site) {
  SignalsByName names;
  for (const SignalId id : site.signals.ids()) names.emplace(site.signals[id].name, id);
  for (const Junction& junction : site.junctions) {
    for (const TrackId movement : junction.movements) {
      if (site.tracks[movement].signal) names.emplace(junction.name, site.tracks[movement].signal);
    }
  }
  return names;
}

/// A map's traffic is a guess, but for the junctions that counts or a timing sheet are for.
std::vector<std::string> measured_junctions(const Scenario& scenario, const SignalsByName& signals) {
  std::vector<std::string> names;
  if (!scenario.from_map || !scenario.field) return names;
  for (const auto& file : scenario.field->counts) names.push_back(file.junction);
  for (const auto& file : scenario.field->timings) names.push_back(file.junction);
  std::erase_if(names, [&](const std::string& name) { return !signals.contains(name); });
  return names;
}

/// From west to east, or from south to north, whichever way they are spread further.
void sort_along_road(const Site& site, std::vector<SignalId>& signals) {
  Table<SignalId, Vec3> places(site.signals.size());
  for (const Track& track : site.tracks) {
    if (track.signal) places[track.signal] = track.path.at(0);
  }
  const auto spread = [&](double Vec3::* axis) {
    const auto [low, high] = std::ranges::minmax(signals, {}, [&](SignalId id) { return places[id].*axis; });
    return (places[high].*axis) - (places[low].*axis);
  };
  const auto axis = spread(&Vec3::x) >= spread(&Vec3::y) ? &Vec3::x : &Vec3::y;
  std::ranges::stable_sort(signals, {}, [&](SignalId id) { return places[id].*axis; });
}

}  // namespace

Retiming::Retiming(const std::string& text, const std::filesystem::path& file, const RunSettings& settings,
                   const Brief& brief)
    : load_(edit::loader_for(file)), model_(model_of(text)), given_site_(model_.site) {
  const Site& site = *given_site_;
  const std::vector<SignalId> chosen = choose_signals(brief, settings);
  std::vector<std::string> names(chosen.size());
  std::ranges::transform(chosen, names.begin(), [&](SignalId id) { return site.signals[id].name; });
  spell_out_implied(names);
  for (const std::string& name : names) {
    const edit::signals::Signal signal = edit::signals::signal_named(model_, name);
    const SignalTimes& times = signals_.emplace_back(signal, plan_in_force(signal.laid_out(), settings),
                                                     brief.min_green.value_or(kUsualMinGreen), names.size() > 1);
    space_.signals.push_back(times.phasing());
    given_.push_back(times.given());
  }
  // Only differences between offsets matter, so one holds still, unless a signal that is left alone does so.
  const auto holds_still = [&](SignalId id) {
    return !std::ranges::contains(chosen, id) &&
           !runs_free(site.signals[id], plan_in_force(site.signals[id], settings));
  };
  const auto first = std::ranges::find_if(space_.signals, &Phasing::has_offset);
  if (first != space_.signals.end() && std::ranges::none_of(site.signals.ids(), holds_still)) first->has_offset = false;
  bound_cycles(brief);
  work_out_webster(settings.demand_scale);
}

edit::Model Retiming::model_of(const std::string& text) {
  edit::Loaded loaded = load_(text);
  auto scenario = std::make_shared<const Scenario>(std::move(loaded.scenario));
  auto site = std::make_shared<const Site>(lay_out(*scenario, memory_));
  return {edit::Document(text, loaded.imported), std::move(scenario), std::move(site)};
}

std::vector<SignalId> Retiming::choose_signals(const Brief& brief, const RunSettings& settings) {
  const Site& site = *model_.site;
  const SignalsByName known = signals_by_name(site);
  std::vector<SignalId> chosen;
  for (const std::string& name : brief.signals.empty() ? measured_junctions(*model_.scenario, known) : brief.signals) {
    const SignalId id = scenario::look_up(known, name, "signal", {"--signal"});
    if (!std::ranges::contains(chosen, id)) chosen.push_back(id);
  }
  if (chosen.empty()) chosen.append_range(site.signals.ids());
  std::erase_if(chosen, [&](SignalId id) {
    const SignalPlan& signal = site.signals[id];
    const std::size_t plan = plan_in_force(signal, settings);
    const bool has_nothing = greens_of(signal, static_cast<int>(plan)).size() < 2;
    if (has_nothing) {
      warnings_.push_back(std::format("signal {} is left alone: it flashes, or has no two greens to share a cycle",
                                      in_quotes(signal.name)));
    } else if (changes_plan(signal, settings)) {
      warnings_.push_back(std::format("signal {} changes plan during the run, and only its plan {} is optimized",
                                      in_quotes(signal.name), in_quotes(signal.timings[plan].name)));
    }
    return has_nothing;
  });
  if (chosen.empty()) {
    throw InputError({}, "the scenario has no signal whose times could be optimized",
                     "give a junction control = \"signal\", and choose a time of day at which it does not flash");
  }
  sort_along_road(site, chosen);
  return chosen;
}

/// Layout equips a map's signals only for as long as the file has no entry for them.
void Retiming::spell_out_implied(const std::vector<std::string>& names) {
  if (!model_.scenario->from_map) return;
  edit::Document document = model_.document;
  for (const SignalPlan& signal : model_.site->signals) {
    if (!std::ranges::contains(names, signal.name)) continue;
    if (std::ranges::contains(model_.scenario->signals, signal.name, &scenario::Signal::id)) continue;
    document.add("signal", Value::table({{"junction", signal.name},
                                         {"max_green", "auto"},
                                         {"recall", "min"},
                                         {"max_gap", signal.max_gap},
                                         {"detector_setback", signal.detector_setback.value_or(0)},
                                         {"detector_length", signal.detector_length}}));
  }
  if (document.text() != model_.document.text()) model_ = model_of(document.text());
}

void Retiming::bound_cycles(const Brief& brief) {
  const Phasing& slowest = *std::ranges::max_element(space_.signals, {}, least_cycle);
  const double least = least_cycle(slowest);
  const double most =
      brief.max_cycle.value_or(std::max({kUsualCycles.to, std::ceil(least) + kLeastRoom, brief.min_cycle.value_or(0)}));
  space_.cycles = {brief.min_cycle.value_or(std::min(kUsualCycles.from, most)), most};
  if (space_.cycles.from > most) throw InputError({"--min-cycle"}, "it is above --max-cycle", "lower it");
  if (least > most + 1e-6) {
    throw InputError({"--max-cycle"},
                     std::format("the minimum greens, walks, yellows and all-reds of signal {} take {:.1f} s",
                                 in_quotes(slowest.name), least),
                     "allow a longer cycle");
  }
}

/// Signals that share a cycle take the longest that any of them asks for.
void Retiming::work_out_webster(double demand_scale) {
  Site scaled = *model_.site;
  for (Flow& flow : scaled.flows) {
    for (Period& period : flow.periods) period.per_second *= demand_scale;
  }
  const layout::Volumes volumes(scaled);
  double common = 0;
  for (const SignalTimes& signal : signals_) {
    webster_.push_back(signal.webster(volumes));
    if (!signal.phasing().runs_free) common = std::max(common, cycle_of(signal.phasing(), webster_.back()));
  }
  for (std::size_t i = 0; i < signals_.size(); ++i) {
    const bool is_short = !space_.signals[i].runs_free && cycle_of(space_.signals[i], webster_[i]) < common - 0.5;
    if (is_short) webster_[i] = signals_[i].webster(volumes, common);
  }
  webster_ = space_.fitted(webster_);
}

std::string Retiming::text_of(const Plan& plan) const {
  edit::Document document = model_.document;
  for (std::size_t i = 0; i < signals_.size(); ++i) signals_[i].write(plan[i], document);
  return document.text();
}

}  // namespace crossway::study
