// What footpaths and courses have in common. Each test is run on both.

#include <gmock/gmock.h>

#include <algorithm>
#include <array>
#include <format>

#include "core/random.hpp"
#include "edit/bench.hpp"

namespace crossway::edit::test {
namespace {

using ::testing::HasSubstr;

class Ways : public ::testing::TestWithParam<std::string> {
 protected:
  /// "a" runs east, and branches from its second point to "b", which leads back to its last.
  Bench bench{with_kind(R"(format = 1

[[KIND]]
id = "a" # the main one
points = [[0, 0], { position = [40, 0], branches = ["b.0"] }, [70, 0], [120, 0]]

[[KIND]]
id = "b"
points = [[60, 30], { position = [100, 30], branches = ["a.3"] }]
)")};

  static std::string with_kind(std::string text) {
    for (std::size_t at = text.find("KIND"); at != std::string::npos; at = text.find("KIND")) {
      text.replace(at, 4, GetParam());
    }
    return text;
  }
  static Ref ref(const std::string& id, std::optional<std::size_t> part = {}) { return {GetParam(), id, part}; }
  static std::string request(const char* op, const Ref& target, const std::string& details) {
    return to_json(from_json(with_kind(details)).put("op", op).put("ref", as_value(target)));
  }
  Ref send(const char* op, const Ref& target, const std::string& details = "{}") {
    return bench.send(request(op, target, details));
  }
  void expect(const std::string& key, const char* json) {
    EXPECT_EQ(to_json(bench.get(GetParam() + "." + key)), to_json(from_json(json))) << key << " in\n" << bench.text();
  }
};

INSTANTIATE_TEST_SUITE_P(Paths, Ways, ::testing::Values("footpath", "course"),
                         [](const auto& each) { return each.param; });

TEST_P(Ways, OneIsDrawnAndEndsOnItsStartAsALoop) {
  const Ref added =
      send("add", ref(""), R"({"points": [[0, -30], [50, -30], [50, -30], [50, -80], [0.5, -30]], "width": 5})");
  EXPECT_EQ(added, ref(GetParam() + "1"));
  expect("2.points", "[[0, -30], [50, -30], [50, -80]]");
  expect("2.loop", "true");
  expect("2.width", "5");
}

TEST_P(Ways, InsertingShiftsTheNamesThatBranchesUse) {
  EXPECT_EQ(send("insert", ref("a", 1), R"({"side": "before"})"), ref("a", 1));
  expect("0.points.1", "[20, 0]");
  expect("1.points.1.branches", R"(["a.4"])");
  EXPECT_EQ(send("insert", ref("a", 4), R"({"side": "after"})"), ref("a", 5));
  expect("0.points.5", "[130, 0]");
  EXPECT_EQ(send("insert", ref("a"), R"({"at": [90, 1]})"), ref("a", 4));
  expect("0.points.4", "[90, 1]");
  expect("1.points.1.branches", R"(["a.5"])");
  EXPECT_THAT(bench.text(), HasSubstr("# the main one"));
}

TEST_P(Ways, APointAfterTheEndOfABranchTakesOverItsJoin) {
  send("insert", ref("b", 1), R"({"side": "after"})");
  expect("1.points.1", "[100, 30]");
  expect("1.points.2.position", "[110, 15]");
  expect("1.points.2.branches", R"(["a.3"])");
}

TEST_P(Ways, ABranchThatIsGivenAPointBecomesAWay) {
  send("insert", ref("a", 1), R"({"at": [48, 16]})");
  expect("0.points.1.branches", R"(["branch1.0"])");
  expect("2.points.1.position", "[48, 16]");
  expect("2.points.1.branches", R"(["b.0"])");
}

TEST_P(Ways, PointsAndWholeWaysMove) {
  send("move", ref("a", 1), R"({"to": [35, -5]})");
  expect("0.points.1.position", "[35, -5]");
  bench.set(ref("a", 2), "y", -7);
  expect("0.points.2", "[70, -7]");
  send("move", ref("b"), R"({"by": [1, 2]})");
  expect("1.points.0", "[61, 32]");
  expect("1.points.1.branches", R"(["a.3"])");
  send("duplicate", ref("b"), R"({"by": [0, 20]})");
  expect("2.points", "[[61, 52], [101, 52]]");
}

TEST_P(Ways, ADeletedPointLeavesItsBranchesToItsNeighbour) {
  EXPECT_EQ(send("delete", ref("a", 1)), ref("a", 1));
  expect("0.points.1.position", "[70, 0]");
  expect("0.points.1.branches", R"(["b.0"])");
  expect("1.points.1.branches", R"(["a.2"])");
  send("delete", ref("a", 2));
  expect("1.points.1.branches", R"(["a.1"])");
}

TEST_P(Ways, ABranchThatLosesItsPointsStillJoinsItsEnds) {
  send("delete", ref("b", 0));
  expect("1", "null");
  expect("0.points.1.branches", R"(["a.3"])");
}

TEST_P(Ways, ADeletedWayTakesItsBranches) {
  send("delete", ref("b"));
  expect("0.points", "[[0, 0], [40, 0], [70, 0], [120, 0]]");
}

TEST_P(Ways, ThoseWithNoIdKeepTheirNames) {
  bench.replace(
      with_kind("format = 1\n[[KIND]]\npoints = [[0, 0], [9, 0]]\n[[KIND]]\npoints = [[0, 30], [30, 30]]\n"
                "[[KIND]]\npoints = [[0, 60], { position = [9, 60], branches = 'KIND1.1' }]\n"));
  send("delete", ref("#0"));
  EXPECT_EQ(bench.get(GetParam() + ".0.id"), Value(GetParam() + "1"));
  EXPECT_EQ(bench.get(GetParam() + ".1.points.1.branches"), Value(GetParam() + "1.1"));
}

TEST_P(Ways, LinkingTheEndsClosesALoopAndAnyOtherLinkIsABranch) {
  send("move", ref("a", 2), R"({"to": [70, -40]})");
  send("link", ref("a", 3), R"({"to": {"kind": "KIND", "id": "a", "part": 0}})");
  expect("0.loop", "true");
  send("link", ref("a", 2), R"({"to": {"kind": "KIND", "id": "b"}})");
  expect("0.points.2.branches", R"(["b.0"])");
  bench.set(ref("a", 2), "branches", Value::List());
  expect("0.points.2", "[70, -40]");
  bench.set(ref("a", 2), "loop", false);
  expect("0.loop", "null");
}

TEST_P(Ways, ALooseEndJoinsWhatItIsDroppedOn) {
  send("add", ref(""), R"({"points": [[0, -30], [40, -30]]})");
  send("move", ref(GetParam() + "1", 1), R"({"to": [69, 1]})");
  expect("2.points.1.branches", R"(["a.2"])");
  send("add", ref(""), R"({"points": [[0, -60], [40, -60], [40, -90], [0, -90]]})");
  send("move", ref(GetParam() + "2", 3), R"({"to": [1, -60]})");
  expect("3.points", "[[0, -60], [40, -60], [40, -90]]");
  expect("3.loop", "true");
}

TEST_P(Ways, ABranchIsDrawnFromOnePointToAnother) {
  const Ref added = send("add", ref(""), R"({"points": [[0, 0], [20, -30], [50, -30], [70, 0]],
      "from": {"kind": "KIND", "id": "a", "part": 0}, "to": {"kind": "KIND", "id": "a", "part": 2}})");
  EXPECT_EQ(added, ref("branch1"));
  expect("0.points.0.branches", R"(["branch1.0"])");
  expect("2.points.0", "[20, -30]");
  expect("2.points.1.branches", R"(["a.2"])");
}

TEST_P(Ways, ABranchDrawnFromALineGetsPointsThere) {
  send("add", ref(""), R"({"points": [[110, -1], [95, -30], [80, -1]]})");
  expect("0.points.3", "[80, 0]");
  expect("0.points.4.position", "[110, 0]");
  expect("0.points.4.branches", R"(["branch1.0"])");
  expect("2.points.1.branches", R"(["a.3"])");
  expect("1.points.1.branches", R"(["a.5"])");
}

TEST_P(Ways, DrawingFromALooseEndGoesOnWithIt) {
  EXPECT_EQ(send("add", ref(""), R"({"points": [[121, 0], [120, -50], [0, -50], [0, -1]]})"), ref("a", 5));
  expect("0.points.5", "[0, -50]");
  expect("0.loop", "true");
  expect("2", "null");
}

TEST_P(Ways, WidthsAndRatiosAreSetAndAreKeptByANewPoint) {
  bench.set(ref("a"), "width", 4);
  bench.set(ref("a", 1), "width", 8);
  bench.set(ref("a", 1), "branch_ratio", 0.2);
  send("insert", ref("a", 0), R"({"side": "after"})");
  expect("0.points.1.width", "6");
  expect("0.points.2.branch_ratio", "0.2");
  bench.set(ref("a", 1), "width", {});
  expect("0.points.1", "[20, 0]");
}

TEST_P(Ways, RenamingAndReversingKeepTheBranches) {
  EXPECT_EQ(bench.set(ref("a"), "id", "main"), ref("main"));
  expect("1.points.1.branches", R"(["main.3"])");
  send("reverse", ref("main"));
  expect("1.points.1.branches", R"(["main.0"])");
  bench.set(ref("main", 0), "id", "gate");
  expect("1.points.1.branches", R"(["gate"])");
}

TEST_P(Ways, NoRunOfEditsLeavesANameThatNothingHas) {
  Random random(7);
  const auto point = [&] { return std::format("[{:.1f}, {:.1f}]", random.between(-80, 80), random.between(-80, 80)); };
  int done = 0;
  for (int step = 0; step < 150; ++step) {
    std::vector<Handle> handles = bench.outline().handles;
    std::erase_if(handles, [](const Handle& handle) { return handle.ref.kind != GetParam(); });
    const auto any = [&] { return handles.empty() ? ref("a", 0) : handles[random.bits() % handles.size()].ref; };
    const Ref one = any();
    const std::string other = to_json(as_value(any()));
    const std::array requests{
        request("add", ref(""), std::format(R"({{"points": [{}, {}], "reach": 10}})", point(), point())),
        request("add", ref(""), std::format(R"({{"points": [{}], "from": {}}})", point(), other)),
        request("add", {"spawner", ""}, std::format(R"({{"on": {}, "count": 1}})", other)),
        request("link", one, std::format(R"({{"to": {}}})", other)),
        request("move", one, std::format(R"({{"to": {}, "reach": 15}})", point())),
        request("insert", one, std::format(R"({{"at": {}}})", point())),
        request("insert", one, R"({"side": "before"})"),
        request("reverse", ref(one.id), "{}"),
        request("delete", one, "{}"),
        request("delete", step % 2 == 0 ? one : ref(one.id), "{}")};
    const std::string& asked = requests.at(random.bits() % requests.size());
    const std::string refusal = bench.refusal_of(asked);
    if (refusal.empty()) ++done;
    if (!handles.empty()) {
      EXPECT_THAT(refusal, ::testing::Not(HasSubstr("there is no"))) << asked << " on\n" << bench.text();
    }
  }
  EXPECT_GT(done, 130);
}

TEST_P(Ways, WhatMakesNoSenseIsRefused) {
  const auto refusal = [&](const char* op, const Ref& target, const std::string& details) {
    return bench.refusal_of(request(op, target, details));
  };
  EXPECT_THAT(refusal("add", ref(""), R"({"points": [[0, -50]]})"), HasSubstr("too few points"));
  EXPECT_THAT(refusal("move", ref("a", 9), R"({"to": [0, 0]})"), HasSubstr("not one of"));
  EXPECT_THAT(refusal("link", ref("a", 1), R"({"to": {"kind": "KIND", "id": "a", "part": 1}})"), HasSubstr("itself"));
  EXPECT_THAT(refusal("link", ref("a", 1), R"({"to": {"kind": "KIND", "id": "a", "part": 2}})"), HasSubstr("already"));
  EXPECT_THAT(refusal("link", ref("a", 1), R"({"to": {"kind": "road", "id": "a"}})"), HasSubstr("only to another"));
  EXPECT_THAT(refusal("set", ref("b"), R"({"key": "loop", "value": true})"), HasSubstr("three points"));
}

TEST_P(Ways, TheOutlineHasPointsWidthsDirectionsAndBranchesOnTheGround) {
  bench.replace(bench.text() + "\n[terrain]\ngenerate = 'hills'\n");
  bench.set(ref("a"), "width", 6);
  const Outline outline = bench.outline();
  EXPECT_EQ(std::ranges::count(outline.handles, GetParam() == "course" ? "coursePoint" : "waypoint", &Handle::role), 6);
  EXPECT_EQ(std::ranges::count(outline.lines, GetParam(), &Line::role), 2);
  EXPECT_EQ(std::ranges::count(outline.lines, "branch", &Line::role), 2);
  int edges = 0;
  for (const Line& line : outline.lines) {
    EXPECT_EQ(line.arrows, line.role != "width");
    if (line.role == "width" && line.ref == ref("a") && std::abs(std::abs(line.points[5].y) - 3) < 1e-6) ++edges;
    for (std::size_t i = 1; i < line.points.size(); ++i) {
      const Vec3 middle = mix(line.points[i - 1], line.points[i], 0.5);
      EXPECT_NEAR(middle.z, bench.model().on_ground(middle.xy()).z, 0.05);
    }
  }
  EXPECT_EQ(edges, 2);
}

}  // namespace
}  // namespace crossway::edit::test
