#include "layout/signals/phases.hpp"

#include <algorithm>
#include <string>

#include "layout/signals/approaches.hpp"
#include "layout/signals/conflicts.hpp"
#include "layout/signals/trial.hpp"
#include "scenario/names.hpp"

namespace crossway::layout {
namespace {

std::vector<TrackId> find_all(const Site& site, JunctionId junction, const std::vector<std::string>& names,
                              const Source& source) {
  std::vector<TrackId> movements;
  for (const std::string& name : names) movements.append_range(movements_named(site, junction, name, source));
  return movements;
}

PlacedPhase place(const Site& site, JunctionId junction, const scenario::Phase& phase) {
  PlacedPhase placed{.timing = phase,
                     .green = find_all(site, junction, phase.movements, phase.source),
                     .protected_movements = find_all(site, junction, phase.protected_movements, phase.source),
                     .permitted_movements = find_all(site, junction, phase.permitted_movements, phase.source)};
  // With protected = "north" and permitted = "north:left", the left turn is permitted.
  std::erase_if(placed.protected_movements,
                [&](TrackId id) { return std::ranges::contains(placed.permitted_movements, id); });
  placed.green.append_range(placed.protected_movements);
  placed.green.append_range(placed.permitted_movements);
  std::ranges::sort(placed.green);
  placed.green.erase(std::ranges::unique(placed.green).begin(), placed.green.end());
  return placed;
}

}  // namespace

void check_crossings(Site& site, const PlacedPhase& phase, const std::string& subject) {
  if (const auto pair = unresolved_crossing(site, phase.green)) {
    throw PhaseConflict({pair->first, pair->second}, phase.timing.source,
                        subject + " shows green to " + describe_movements(site, pair->first, pair->second) +
                            ", which cross; neither gives way",
                        "put them in different phases");
  }
  if (const auto pair = straight_crossing(site, phase.green)) {
    site.warnings.push_back(subject + " shows green to " + describe_movements(site, pair->first, pair->second) +
                            ", which cross; one of them has to give way");
  }
}

std::string SignalledJunction::subject() const { return "signal " + in_quotes(signal->id); }

std::size_t count_straight(const Site& site, const PlacedPhase& phase) {
  return static_cast<std::size_t>(
      std::ranges::count(phase.green, Turn::Straight, [&](TrackId id) { return site.tracks[id].turn; }));
}

std::vector<PlacedPhase> place_phases(Site& site, JunctionId junction, const scenario::Signal& signal) {
  const std::string subject = "signal " + in_quotes(signal.id);
  std::vector<PlacedPhase> phases;
  for (const scenario::Phase& phase : signal.phases) {
    check_crossings(site, phases.emplace_back(place(site, junction, phase)), subject);
  }
  for (const TrackId movement : site.junctions[junction].movements) {
    const auto serves = [&](const PlacedPhase& phase) { return std::ranges::contains(phase.green, movement); };
    if (site.tracks[movement].free_turn || std::ranges::any_of(phases, serves)) continue;
    throw InputError(signal.source, subject + " never shows green to " + describe_movement(site, movement),
                     "add it to a phase, or take that turn off the road's lanes");
  }
  return phases;
}

}  // namespace crossway::layout
