#include "import/utdf/volumes.hpp"

#include <algorithm>
#include <cmath>
#include <format>
#include <utility>

namespace crossway::utdf {
namespace {

using scenario::CountSheet;

constexpr double kHour = 3600;

void add_count(CountSheet& sheet, const scenario::Counted& what, int count, const Cell& cell) {
  if (count == 0) return;
  auto series = std::ranges::find(sheet.series, what, &CountSheet::Series::what);
  if (series == sheet.series.end()) {
    series = sheet.series.insert(
        series, {.what = what, .bins = {{.end = kHour}}, .source = cell.source(), .cell = cell.name()});
  }
  series->bins.front().count += static_cast<std::uint32_t>(count);
}

}  // namespace

CountSheet volumes_of(const Records& records, const Node& node, Warnings& warnings) {
  const auto time = table::timestamp_in(records.block("network", 0).at("scenariotime").text());
  CountSheet sheet{.start = time ? time->seconds : 0, .duration = kHour};
  for (const Approach& approach : node.approaches) {
    for (const LaneGroup& group : approach.groups) {
      const Turn turn = group.movement.turn;
      const int trucks = static_cast<int>(std::lround(group.volume * group.heavy));
      add_count(sheet, {.bound = approach.bound, .turn = turn, .kind = Kind::Car}, group.volume - trucks,
                group.volume_cell);
      add_count(sheet, {.bound = approach.bound, .turn = turn, .kind = Kind::Truck}, trucks, group.volume_cell);
      if (group.volume > 0 && group.movement.name.ends_with('2')) {
        warnings.push_back(std::format("{}: the volume of {} is added to that of the gentler turn on its side",
                                       node.label(), group.movement.name));
      }
      // They cross the arm that it turns into, whose own traffic is bound a quarter turn to the left of this.
      const auto crossed = static_cast<scenario::Bound>((std::to_underlying(approach.bound) + 2) % 8);
      if (turn == Turn::Right) add_count(sheet, {.bound = crossed, .walkers = true}, group.walkers, group.walkers_cell);
    }
  }
  return sheet;
}

}  // namespace crossway::utdf
