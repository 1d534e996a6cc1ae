#include <algorithm>
#include <cmath>
#include <utility>

#include "scenario/names.hpp"
#include "scenario/toml/sections.hpp"
#include "scenario/toml/time_of_day.hpp"

namespace crossway::scenario {
namespace {

constexpr Range kCounts{0, 1e6};
constexpr double kSecondsADay = 86400;

/// The usual spread is scaled to the mean, so that a slow group has no sprinters.
Gait read_gait(Reader& reader) {
  const Spread usual = Gait{}.speed;
  double mean = usual.mean;
  reader.read("speed", mean, {0.2, 4});
  const double scale = mean / usual.mean;
  Spread speed{
      .mean = mean, .deviation = usual.deviation * scale, .low = usual.low * scale, .high = usual.high * scale};
  reader.read("speed_deviation", speed.deviation, {0, 2});
  return {.speed = speed};
}

bool is_number(const Node& node) { return node.type == Node::Type::Integer || node.type == Node::Type::Real; }

/// A point if it is a list, and shares if it is a table.
bool holds_numbers(const Value& value, Node::Type type) {
  const std::vector<Node>& parts = value.node().children;
  return value.is(type) && !parts.empty() && std::ranges::all_of(parts, is_number);
}

Place read_name_or_point(const Value& value) {
  if (value.is(Node::Type::List)) return {.source = value.node().source, .point = value.point()};
  return {.source = value.node().source, .name = value.text()};
}

/// A place on the way may have a `stay`, and any other a `share`.
Place read_place(const Value& value, bool on_the_way) {
  if (!value.is(Node::Type::Table)) return read_name_or_point(value);
  Reader reader(value, "a place");
  const auto named = reader.has("road") ? reader.find("place") : reader.require("place");
  Place place = named ? read_name_or_point(*named) : Place{.source = reader.source()};
  reader.read("road", place.road);
  reader.read("position", place.position, kPositions);
  if (on_the_way) {
    reader.read("stay", place.stay, kTimes);
  } else {
    reader.read("share", place.share, kShares);
  }
  reader.finish();
  for (const char* key : {"road", "position"}) reader.forbid_both("place", key);
  return place;
}

std::vector<Place> read_places(const Value& value, bool on_the_way) {
  if (holds_numbers(value, Node::Type::List)) return {read_name_or_point(value)};
  std::vector<Place> places;
  if (holds_numbers(value, Node::Type::Table) && !on_the_way) {
    for (const Value& entry : value.entries()) {
      places.push_back({.source = entry.node().source, .name = entry.node().key, .share = entry.number(kShares)});
    }
  } else {
    for (const Value& entry : value.one_or_more()) places.push_back(read_place(entry, on_the_way));
  }
  return places;
}

std::vector<Place> read_ends(Reader& reader, std::string_view key) {
  const auto value = reader.require(key);
  if (!value) return {};
  std::vector<Place> places = read_places(*value, false);
  std::erase_if(places, [](const Place& place) { return place.share <= 0; });
  if (places.empty()) reader.refuse(key, in_quotes(key) + " has no place", "name one, with a share above zero");
  return places;
}

/// Reads what walks and surges share.
void add_walk(Reader& reader, Walk walk, UniqueIds& ids, Scenario& scenario) {
  walk.source = reader.source();
  reader.read("id", walk.id);
  walk.from = read_ends(reader, "from");
  walk.to = read_ends(reader, "to");
  if (const auto via = reader.find("via")) walk.via = read_places(*via, true);
  walk.gait = read_gait(reader);
  reader.finish();
  if (reader.has("id")) ids.claim(walk.id, walk.source);
  scenario.walks.push_back(std::move(walk));
}

void read_walk(const Value& table, UniqueIds& ids, Scenario& scenario) {
  Reader reader(table, "a walk");
  Walk walk{.id = "walk"};
  if (const auto depart = reader.find("depart")) {
    for (const char* key : {"per_hour", "spacing", "begin", "end", "periods"}) reader.forbid_both("depart", key);
    walk.periods = {{.spacing = Period::Spacing::Single, .begin = depart->number(kTimes)}};
  } else {
    walk.periods = read_schedule(reader);
  }
  add_walk(reader, std::move(walk), ids, scenario);
}

/// A time of day that has passed when the run starts stands for the next repeat, or else for the next day.
double time_in_run(const Value& at, double every, const RunSettings& run) {
  const std::optional<double> time = time_of_day(at);
  if (!time) return at.number(kTimes);
  const double ahead = *time - std::fmod(run.clock_start, kSecondsADay);
  const double period = std::isfinite(every) ? every : kSecondsADay;
  return ahead >= 0 ? ahead : ahead + (std::ceil(-ahead / period) * period);
}

void read_surge(const Value& table, UniqueIds& ids, Scenario& scenario) {
  Reader reader(table, "a surge");
  Surge surge;
  reader.read("duration", surge.duration, kTimes);
  reader.read("every", surge.every, {1, kTimes.high});
  if (const auto at = reader.require("at")) surge.at = time_in_run(*at, surge.every, scenario.run);
  if (const auto count = reader.require("count")) surge.count = static_cast<std::uint32_t>(count->count(kCounts));
  add_walk(reader, {.id = "surge", .surges = {surge}}, ids, scenario);
  if (surge.every < surge.duration) {
    reader.refuse("every", "a surge repeats before it is over", R"(make "every" at least as long as "duration")");
  }
}

void read_spawner(const Value& table, UniqueIds& ids, Scenario& scenario) {
  Reader reader(table, "a spawner");
  Spawner spawner{.id = "walker", .source = reader.source()};
  reader.read("id", spawner.id);
  if (const auto count = reader.require("count")) spawner.count = count->count(kCounts);
  if (const auto on = reader.find("on")) spawner.on = on->texts();
  spawner.gait = read_gait(reader);
  reader.finish();
  if (reader.has("id")) ids.claim(spawner.id, spawner.source);
  scenario.spawners.push_back(std::move(spawner));
}

}  // namespace

void read_walkers(Reader& file, Scenario& scenario) {
  UniqueIds ids("spawners, walks or surges called");
  for (const Value& table : file.list("spawner")) read_spawner(table, ids, scenario);
  for (const Value& table : file.list("walk")) read_walk(table, ids, scenario);
  for (const Value& table : file.list("surge")) read_surge(table, ids, scenario);
}

}  // namespace crossway::scenario
