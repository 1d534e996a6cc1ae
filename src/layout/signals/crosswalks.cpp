#include "layout/signals/crosswalks.hpp"

#include <algorithm>
#include <cmath>

#include "layout/signals/conflicts.hpp"
#include "scenario/names.hpp"

namespace crossway::layout {

std::string SignalledCrosswalk::describe() const {
  return names.empty() ? "a crosswalk" : "crosswalk " + in_quotes(names.front());
}

SignalledCrosswalk survey_crosswalk(const Site& site, JunctionId junction, std::size_t index, double walk_speed) {
  const Crosswalk& crosswalk = site.junctions[junction].crosswalks[index];
  const double seconds = distance(crosswalk.from.xy(), crosswalk.to.xy()) / walk_speed;
  SignalledCrosswalk found{.index = index, .flashing = std::max(1.0, std::ceil(seconds - 1e-6))};
  const auto add_name = [&](const std::string& name) {
    if (!name.empty() && !std::ranges::contains(found.names, name)) found.names.push_back(name);
  };
  add_name(crosswalk.name);
  for (const TrackId id : site.junctions[junction].movements) {
    const Track& movement = site.tracks[id];
    const auto at = meeting_point(movement, crosswalk);
    if (!at) continue;
    const bool on_the_way_in = *at < movement.length() / 2;
    (on_the_way_in || movement.turn == Turn::Straight ? found.head_on : found.turning).push_back(id);
    const std::string& road = site.links[site.tracks[on_the_way_in ? movement.from : movement.to].link].name;
    add_name(road.starts_with('-') ? road.substr(1) : road);
    add_name(road);
  }
  return found;
}

}  // namespace crossway::layout
