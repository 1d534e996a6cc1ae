// An edit of the roads may be refused for its geometry, but never for a name or a position that it outdates.

#include <array>
#include <random>

#include "roads_support.hpp"

namespace crossway::edit::test {
namespace {

class RoadEdits {
 public:
  RoadEdits(const Bench& bench, unsigned seed) : bench_(&bench), random_(seed) {}

  std::string next() {
    const Scenario& scenario = bench_->scenario();
    if (scenario.roads.empty()) return request("add", road(""), R"("points": [[-150, 0], [150, 20]])");
    const scenario::Road& one = pick(scenario.roads);
    const scenario::Junction& node = pick(scenario.junctions);
    const std::vector<Line> lines = bench_->outline().lines;
    const Path line(std::ranges::find(lines, road(one.id), &Line::ref)->points);
    const Vec2 middle = line.at(line.length() / 2).xy();
    const Vec2 across = left_of(line.direction_at(line.length() / 2)) * 60;
    const Vec2 nudge{between(-20, 20), between(-20, 20)};
    const auto with = [](const char* key, const Value& value) {
      return std::format(R"("{}": {})", key, to_json(value));
    };
    const auto set = [&](const Ref& ref, const char* key, const Value& value) {
      return request("set", ref, with("key", key) + ", " + with("value", value));
    };
    const std::string name = std::format("n{}", random_());
    const std::array<std::string, 4> controls{"signal", "stop", "roundabout", "signal"};
    return pick(std::array{
        request("add", road(""), with("points", Value::List{middle - across + nudge, middle + across})),
        request("add", road(""), with("points", Value::List{middle - across + nudge, middle})),
        request("move", junction(node.id), with("by", nudge)),
        request("insert", road(one.id), with("at", middle)),
        request("split", road(one.id), with("at", middle)),
        request("delete", road(one.id)),
        request("delete", junction(node.id)),
        request("reverse", road(one.id)),
        request("bay", road(one.id), with("turn", "left")),
        request("add", {"crosswalk"}, with("at", middle)),
        request("add", {"bus_stop"}, with("at", middle)),
        set(road(one.id), "one_way", !one.back_lanes.empty()),
        set(road(one.id), "lanes", 1 + (random_() % 2)),
        set(road(one.id), "id", name),
        set(junction(node.id), "id", name),
        set(junction(node.id), "control", pick(controls)),
    });
  }

 private:
  template <class Things>
  Things::value_type const& pick(const Things& things) {
    return things[random_() % things.size()];
  }
  double between(double low, double high) { return low + ((high - low) * (random_() % 1000) / 1000); }

  const Bench* bench_;
  std::mt19937 random_;
};

bool is_about_geometry(const std::string& refusal) {
  constexpr std::array kCauses{
      "has no room for its lanes", "bends too tightly", "lies inside roundabout", "too close together",
      "too near to the road",      "already",           "no road there",          "no setting called \"control\"",
      "no lanes that way",         "has no way on foot"};
  return std::ranges::any_of(kCauses, [&](const char* cause) { return refusal.contains(cause); });
}

void edit_at_random(Bench& bench, unsigned seed, int count) {
  RoadEdits edits(bench, seed);
  int refused = 0;
  for (int i = 0; i < count; ++i) {
    const std::string edit = edits.next();
    const std::string refusal = bench.refusal_of(edit);
    refused += refusal.empty() ? 0 : 1;
    EXPECT_TRUE(refusal.empty() || is_about_geometry(refusal)) << "seed " << seed << ": " << edit << "\n" << refusal;
  }
  EXPECT_LE(refused, count / 2) << seed;
  expect_clean_run(bench, 60);
}

TEST(RandomRoadEdits, LeaveTheExamplesValid) {
  for (const char* name : {"crossroads", "four-phase", "roundabout", "campus"}) {
    SCOPED_TRACE(name);
    for (unsigned seed = 1; seed <= 2; ++seed) {
      Bench bench = Bench::example(name);
      edit_at_random(bench, seed, 15);
    }
  }
}

TEST(RandomRoadEdits, LeaveAnImportedNetworkValid) {
  for (unsigned seed = 1; seed <= 6; ++seed) {
    Bench bench(text_importing("tee.sumocfg"), CROSSWAY_SOURCE_DIR "/tests/import/data/site.toml");
    edit_at_random(bench, seed, 12);
  }
}

}  // namespace
}  // namespace crossway::edit::test
