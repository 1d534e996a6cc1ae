#include "layout/signals/phases.hpp"

#include <algorithm>
#include <cstddef>
#include <map>
#include <string>
#include <utility>

#include "layout/signals/approaches.hpp"
#include "layout/signals/conflicts.hpp"
#include "scenario/names.hpp"

namespace crossway::layout {
namespace {

std::string describe_pair(const Site& site, MovementPair pair) {
  return describe_movement(site, pair.first) + " and " + describe_movement(site, pair.second);
}

void check_crossings(Site& site, const PlacedPhase& phase, const std::string& subject) {
  if (const auto pair = unresolved_crossing(site, phase.green)) {
    throw InputError(phase.timing.source,
                     subject + " shows green to " + describe_pair(site, *pair) + ", which cross; neither gives way",
                     "put them in different phases");
  }
  if (const auto pair = straight_crossing(site, phase.green)) {
    site.warnings.push_back(subject + " shows green to " + describe_pair(site, *pair) +
                            ", which cross; one of them has to give way");
  }
}

Aspect aspect_in(const Site& site, const PlacedPhase& phase, TrackId movement) {
  const auto is_green = [&](TrackId other) { return std::ranges::contains(phase.green, other); };
  if (!is_green(movement)) return Aspect::Red;
  return std::ranges::any_of(site.tracks[movement].yields_to, is_green) ? Aspect::Permitted : Aspect::Green;
}

/// What a group shows in each phase.
using Column = std::vector<Aspect>;

std::vector<Column> assign_groups(Site& site, JunctionId junction, SignalId signal,
                                  const std::vector<PlacedPhase>& phases) {
  std::vector<Column> columns;
  std::map<std::pair<LinkId, Column>, int> groups;
  for (const TrackId id : site.junctions[junction].movements) {
    Column column;
    for (const PlacedPhase& phase : phases) column.push_back(aspect_in(site, phase, id));
    Track& movement = site.tracks[id];
    const auto [group, is_new] =
        groups.try_emplace({site.tracks[movement.from].link, column}, static_cast<int>(columns.size()));
    if (is_new) columns.push_back(column);
    movement.signal = signal;
    movement.signal_group = group->second;
  }
  return columns;
}

/// The stage after a phase's green in which the groups that stop show `ending`.
Stage change_stage(const std::vector<Column>& columns, std::size_t phase, Aspect ending, double duration) {
  Stage stage{.min_duration = duration, .max_duration = duration};
  for (const Column& column : columns) {
    const bool ends = column[phase] != Aspect::Red && column[(phase + 1) % column.size()] == Aspect::Red;
    stage.aspects.push_back(ends ? ending : column[phase]);
  }
  return stage;
}

}  // namespace

std::vector<PlacedPhase> place_phases(Site& site, JunctionId junction, const scenario::Signal& signal) {
  const std::string subject = "signal " + scenario::in_quotes(signal.id);
  std::vector<PlacedPhase> phases;
  for (const scenario::Phase& phase : signal.phases) {
    PlacedPhase& placed = phases.emplace_back(phase);
    for (const std::string& name : phase.movements) {
      placed.green.append_range(movements_named(site, junction, name, phase.source));
    }
    check_crossings(site, placed, subject);
  }
  for (const TrackId movement : site.junctions[junction].movements) {
    const auto serves = [&](const PlacedPhase& phase) { return std::ranges::contains(phase.green, movement); };
    if (std::ranges::any_of(phases, serves)) continue;
    throw InputError(signal.source, subject + " never shows green to " + describe_movement(site, movement),
                     "add it to a phase, or take that turn off the road's lanes");
  }
  return phases;
}

void stage_phases(Site& site, JunctionId junction, SignalId signal, const std::vector<PlacedPhase>& phases) {
  const std::vector<Column> columns = assign_groups(site, junction, signal, phases);
  std::vector<Stage>& stages = site.signals[signal].stages;
  for (std::size_t i = 0; i < phases.size(); ++i) {
    const scenario::Phase& timing = phases[i].timing;
    Stage green{.min_duration = timing.green, .max_duration = std::max(timing.green, timing.max_green.value_or(0))};
    for (const Column& column : columns) green.aspects.push_back(column[i]);
    stages.push_back(std::move(green));
    if (timing.yellow > 0) stages.push_back(change_stage(columns, i, Aspect::Yellow, timing.yellow));
    if (timing.all_red > 0) stages.push_back(change_stage(columns, i, Aspect::Red, timing.all_red));
  }
}

}  // namespace crossway::layout
