#include "layout/field/timing.hpp"

#include <algorithm>
#include <memory>
#include <set>
#include <utility>

#include "layout/field/legs.hpp"
#include "layout/field/timing_plan.hpp"
#include "layout/walks/walks.hpp"
#include "scenario/field.hpp"
#include "scenario/names.hpp"

namespace crossway::layout {
namespace {

using TimingFile = scenario::FieldFile<scenario::TimingSheet>;

bool has_plan(const TimingFile& file) { return file.content && file.content->plan; }

Draft roads_of(const Scenario& scenario) {
  Draft draft{.scenario = &scenario};
  draft.site.dressing = scenario.dressing;
  build_roads(draft);
  place_furniture(draft);
  return draft;
}

std::string junction_for(const Draft& draft, const TimingFile& file) {
  JunctionWanted wanted{.name = file.junction, .source = file.named_at, .file = file.path};
  for (const scenario::TimingSheet::Movement& movement : file.content->movements) {
    const bool has_phase = !movement.protected_in.empty() || !movement.permitted_in.empty();
    if (has_phase && !std::ranges::contains(wanted.bounds, movement.bound)) wanted.bounds.push_back(movement.bound);
  }
  const Legs legs = choose_junction(draft, wanted);
  const std::string& id = draft.site.junctions[legs.junction].name;
  if (legs.parts.size() > 1) {
    throw InputError(file.named_at, "junction " + in_quotes(id) + " is a roundabout, and cannot run a timing sheet",
                     "choose another with --junction, or give the file to --counts for its volumes alone");
  }
  return id;
}

/// Takes the junction off any signal that it has. One with stages stays if it has other junctions.
void clear_control(Scenario& scenario, const std::string& id) {
  std::set<std::string> released;
  std::set<std::string> used;
  for (scenario::Junction& junction : scenario.junctions) {
    const bool is_cleared = junction.id == id;
    const auto release = [&](std::string& signal) {
      if (!signal.empty()) (is_cleared ? released : used).insert(signal);
      if (is_cleared) signal.clear();
    };
    if (is_cleared) junction.control = scenario::Control::Signal;
    for (scenario::Crosswalk& crosswalk : junction.crosswalks) release(crosswalk.signal);
    if (!junction.movements) continue;
    for (scenario::Movement& movement : *junction.movements) {
      release(movement.signal);
      movement.must_stop = movement.must_stop && !is_cleared;
    }
  }
  std::erase_if(scenario.signals, [&](const scenario::Signal& signal) {
    return signal.junction == id || (released.contains(signal.id) && !used.contains(signal.id));
  });
}

}  // namespace

bool has_timings(const Scenario& scenario) {
  return scenario.field && std::ranges::any_of(scenario.field->timings, has_plan);
}

Scenario with_timings(Scenario scenario) {
  if (!has_timings(scenario)) return scenario;
  scenario::Field field = *scenario.field;
  const Draft as_given = roads_of(scenario);
  std::set<std::string> timed;
  for (TimingFile& file : field.timings) {
    if (!has_plan(file)) continue;
    file.junction = junction_for(as_given, file);
    if (timed.insert(file.junction).second) continue;
    throw InputError(file.named_at, "junction " + in_quotes(file.junction) + " has two timing sheets",
                     "keep one of them");
  }
  for (const std::string& id : timed) clear_control(scenario, id);

  // Right of way depends on the control, so the roads are laid again.
  Draft trial = roads_of(scenario);
  for (TimingFile& file : field.timings) {
    if (!has_plan(file)) continue;
    FittedPlan fitted = fit_plan(trial, trial.junctions_by_name.at(file.junction), *file.content);
    for (const ImportNote& note : fitted.notes) scenario.warnings.push_back(note.subject + ": " + note.reason);
    if (std::ranges::contains(scenario.signals, fitted.signal.id, &scenario::Signal::id)) fitted.signal.id += ".timing";
    scenario.signals.push_back(std::move(fitted.signal));
    scenario::TimingSheet rest = *file.content;
    rest.plan.reset();
    file.content = std::make_shared<const scenario::TimingSheet>(std::move(rest));
  }
  scenario.field = std::make_shared<const scenario::Field>(std::move(field));
  return scenario;
}

}  // namespace crossway::layout
