#include <algorithm>
#include <cmath>
#include <utility>

#include "edit/signals/plan.hpp"
#include "scenario/names.hpp"

namespace crossway::edit::signals {
namespace {

/// A movement with no length is drawn over this much of its lane.
constexpr double kTail = 8;

Value picture_of(const Streams& streams, const Stream& stream) {
  const Site& site = streams.site();
  Value picture = Value::table({{"name", stream.name}, {"road", stream.road}});
  if (stream.is_walk()) {
    const Crosswalk& crosswalk = site.junctions[streams.in_full().id].crosswalks[stream.crosswalk->index];
    return picture.put("turn", "crosswalk").put("lines", Value::List{line_of(crosswalk)});
  }
  Value::List lines(stream.tracks.size());
  std::ranges::transform(stream.tracks, lines.begin(), [&](TrackId id) { return line_of(site.tracks[id]); });
  const Turn turn = site.tracks[stream.tracks.front()].turn;
  return picture.put("turn", scenario::kTurnNames.at(std::to_underlying(turn))).put("lines", lines);
}

Value light_of(const Plan& plan, std::size_t index, std::size_t stream) {
  const Phase& phase = plan.phases[index];
  Value light = Value::table({{"way", kWayNames.at(std::to_underlying(phase.ways[stream]))}});
  if (phase.has(stream)) return light.put("state", phase.aspects[stream] == Aspect::Green ? "protected" : "permitted");
  const auto conflict = try_stream(plan, index, stream, Way::Auto).conflict;
  return conflict ? light.put("state", "conflict").put("with", *conflict) : light.put("state", "free");
}

Value picture_of(const Plan& plan, std::size_t index) {
  const Phase& phase = plan.phases[index];
  Value::List lights(plan.streams->size());
  for (std::size_t i = 0; i < lights.size(); ++i) lights[i] = light_of(plan, index, i);
  const bool extends = phase.is_actuated && !plan.has_splits;
  return Value::table(
      {{"number", plan.described().nema && !phase.is_added ? phase.number : static_cast<int>(index) + 1},
       {"ring", phase.ring},
       {"side", phase.side},
       {"lead", lead_of(plan, phase)},
       {"green", rounded(phase.green)},
       {"least", rounded(least_green(plan, phase))},
       {"max_green", extends ? Value(rounded(phase.times.max_green)) : Value()},
       {"yellow", phase.times.yellow},
       {"all_red", phase.times.all_red},
       {"lights", lights}});
}

Value picture_of(const Plan& plan) {
  Value::List phases(plan.phases.size());
  for (std::size_t i = 0; i < phases.size(); ++i) phases[i] = picture_of(plan, i);
  const Signal& signal = plan.streams->signal();
  return Value::table({{"id", signal.laid_out().timings[plan.index].name},
                       {"isWritten", !signal.written(plan.index)["phases"].list().empty()},
                       {"isActuated", plan.is_actuated()},
                       {"flashes", plan.described().flash},
                       {"cycle", rounded(cycle_of(plan))},
                       {"longestCycle", rounded(cycle_of(plan, true))},
                       {"phases", phases}});
}

}  // namespace

Value line_of(const Track& movement) {
  const Path& path = movement.path;
  if (path.length() < 1) return Value::List{path.at(-kTail), path.at(path.length())};
  const auto steps = static_cast<std::size_t>(std::ceil(path.length() / 1.5));
  Value::List points(steps + 1);
  for (std::size_t i = 0; i <= steps; ++i) points[i] = path.at(path.length() * static_cast<double>(i) / steps);
  return points;
}

Value line_of(const Crosswalk& crosswalk) { return Value::List{crosswalk.from, crosswalk.to}; }

Value picture_of_phases(const Signal& signal) {
  const Streams streams(signal);
  Value::List pictures(streams.size());
  for (std::size_t i = 0; i < pictures.size(); ++i) pictures[i] = picture_of(streams, streams[i]);
  Value::List plans(signal.plan_count());
  for (std::size_t i = 0; i < plans.size(); ++i) plans[i] = picture_of(read_plan(streams, i));
  return Value::table({{"streams", pictures}, {"plans", plans}});
}

Value picture_of(const Signal& signal) {
  Value picture = signal.has_stages() ? picture_of_stages(signal) : picture_of_phases(signal);
  return picture.put("signal", signal.described.id).put("hasStages", signal.has_stages());
}

}  // namespace crossway::edit::signals
