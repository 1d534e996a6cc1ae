#include <gmock/gmock.h>

#include <algorithm>
#include <format>

#include "edit/bench.hpp"
#include "edit/findings.hpp"

namespace crossway::edit::test {
namespace {

using ::testing::IsEmpty;

constexpr std::string_view kRoad = "[[road]]\nid = 'main'\nfrom = [0, 0]\nto = [400, 0]\n";

std::vector<std::string> messages_of(const Model& model) {
  std::vector<std::string> messages;
  std::ranges::transform(findings_of(model), std::back_inserter(messages), &Finding::message);
  return messages;
}

std::vector<std::string> messages_in(const std::string& text) {
  return messages_of(Bench("format = 1\n" + text).model());
}

void expect_finding(const std::string& text, std::string_view words, const std::optional<Ref>& ref, Vec2 place,
                    double within = 1) {
  const Bench bench("format = 1\n" + text);
  const std::vector<Finding> findings = findings_of(bench.model());
  const auto found = std::ranges::find_if(findings, [&](const Finding& each) { return each.message.contains(words); });
  ASSERT_NE(found, findings.end()) << words << " is not in " << ::testing::PrintToString(messages_of(bench.model()));
  EXPECT_FALSE(found->message.contains("test.toml")) << found->message;
  EXPECT_EQ(found->ref, ref) << found->message;
  ASSERT_TRUE(found->place) << found->message;
  EXPECT_LE(distance(found->place->xy(), place), within) << found->message;
}

TEST(Findings, TheExamplesHaveNone) {
  for (const char* name : {"campus", "crossroads", "four-phase", "island", "levelling", "offroad", "roundabout"}) {
    EXPECT_THAT(messages_of(Bench::example(name).model()), IsEmpty()) << name;
  }
}

TEST(Findings, AnExitThatNoArrowLeadsTo) {
  const std::string tee =
      "[[junction]]\nid = 'tee'\narms = ['south', { id = 'west', lanes = [{ turns = ['straight'] }] }, "
      "{ id = 'east', lanes = [{ turns = [TURNS] }] }]\n";
  const auto with = [&](const char* turns) { return std::string(tee).replace(tee.find("TURNS"), 5, turns); };
  expect_finding(with("'straight'"), "exit by road \"-south\" cannot be reached", Ref{"road", "south"}, {0, -10}, 5);
  EXPECT_THAT(messages_in(with("'straight', 'left'")), IsEmpty());
}

TEST(Findings, OneWayRoadsThatMeetHeadOn) {
  expect_finding("defaults.road.one_way = true\n[[junction]]\nid = 'j'\nposition = [50, 0]\narms = ['west', 'south']\n",
                 "road \"west\" has no way on", Ref{"road", "west"}, {50, 0}, 12);
}

TEST(Findings, WhereAMapIsCutOffIsAnEdgeOfTheSite) {
  EXPECT_THAT(messages_in("defaults.road.one_way = true\n[[junction]]\nid = 'cut'\nmovements = []\n"
                          "[[road]]\nid = 'in'\nfrom = [90, 30]\nto = 'cut'\n"
                          "[[road]]\nid = 'out'\nfrom = 'cut'\nto = [90, -30]\n"),
              IsEmpty());
}

TEST(Findings, AHairpinIsTooTightForABusUnlessBusesAreKeptOff) {
  const auto hairpin = [](int across) {
    return std::format(
        "[[road]]\nid = 'pass'\nfrom = [0, 0]\nto = [0, {0}]\none_way = true\n"
        "via = [[40, 0], [50, 0], [{1}, {2}], [50, {0}], [40, {0}]]\n",
        across, 50 + (across / 2), across / 2);
  };
  expect_finding(hairpin(12), "too tight for a bus", Ref{"road", "pass"}, {54, 8}, 8);
  EXPECT_THAT(messages_in(hairpin(12) + "deny = ['bus']\n"), IsEmpty());
  EXPECT_THAT(messages_in(hairpin(30)), IsEmpty());
}

TEST(Findings, ACornerIsTooTightOnlyForABusThatTakesIt) {
  const auto corner = [](int radius, const char* type) {
    return std::format(
        "[[junction]]\nid = 'j'\narms = ['north', 'east', 'south', 'west']\ncorner_radius = {}\n"
        "stop_line_setback = 0\n[[flow]]\nroute = ['south', 'east']\nper_hour = 10\ntype = '{}'\n",
        radius, type);
  };
  expect_finding(corner(1, "bus"), "too tight for a bus", Ref{"junction", "j"}, {3, -3}, 4);
  EXPECT_THAT(messages_in(corner(1, "car")), IsEmpty());
  EXPECT_THAT(messages_in(corner(6, "bus")), IsEmpty());
}

TEST(Findings, ABranchWithNoWayOut) {
  const std::string spur =
      "[[footpath]]\nid = 'a'\npoints = [[0, 0], { position = [30, 0], branches = ['spur.0'] }, [60, 0]]\n"
      "[[footpath]]\nid = 'spur'\npoints = [[30, 20], [30, 50]]\n";
  expect_finding(spur, "no way out", Ref{"footpath", "spur", 1}, {30, 50});
  EXPECT_THAT(messages_in(spur + "[[building]]\nposition = [30, 55]\nsize = 12\n"), IsEmpty());
  EXPECT_THAT(messages_in(spur + "[[walk]]\nfrom = 'a.0'\nto = 'spur.1'\nper_hour = 5\n"), IsEmpty());
  expect_finding(
      "[[course]]\nloop = true\npoints = [[0, 0], { position = [60, 0], branches = ['end.0'] }, [30, 50]]\n"
      "[[course]]\nid = 'end'\npoints = [[90, 0], [130, 0]]\n",
      "no way out", Ref{"course", "#0", 1}, {130, 0});
}

TEST(Findings, ThoseOfFootpathsAreWhereTheFlawIs) {
  const std::string road(kRoad);
  expect_finding(road + "[[footpath]]\npoints = [[50, 60], [50, 30], [50, 0.5]]\n", "no way out", Ref{"footpath", "#0"},
                 {50, 0.5});
  expect_finding(
      road + "[[footpath]]\nid = 'p'\npoints = [[0, 90], [99, 90], [200, 30], [300, 1], [320, 1], [330, 30]]\n",
      "moved aside", Ref{"footpath", "p"}, {305, 1}, 20);
  expect_finding(road + "[[footpath]]\npoints = [[0, 30], [9, 30]]\n[[crosswalk]]\nroad = 'main'\nposition = 70\n",
                 "crosswalks that have no way out", Ref{"crosswalk", "#0"}, {70, 0});
  expect_finding(road + "[[footpath]]\npoints = [[0, 30], [9, 30]]\n[[obstacle]]\nposition = [80, 1]\n",
                 "obstacles that stand in a road", Ref{"obstacle", "#0"}, {80, 1});
  expect_finding(road + "[[building]]\nid = 'main'\nposition = [90, 3]\nsize = 20\n", "stands on road",
                 Ref{"building", "main"}, {90, 3});
}

TEST(Findings, ThoseOfRoadsAndSignalsAreAtTheirJunction) {
  expect_finding(std::string(kRoad) + "[[road]]\nid = 'over'\nfrom = [120, -300]\nto = [120, 200]\n", "given levels",
                 Ref{"road", "main"}, {120, 0}, 3);
  expect_finding(
      "[[junction]]\nid = 'j'\narms = [{ id = 'west', lanes = [{ turns = ['left', 'straight'] }] }, 'east']\n",
      "has an arrow", Ref{"road", "west"}, {0, 0}, 10);
  expect_finding(
      "[[junction]]\nid = 'j'\nposition = [70, 20]\narms = ['north', 'east', 'south', 'west']\n"
      "[[signal]]\njunction = 'j'\nphases = [{ movements = ['north', 'east'] }, { movements = ['south', 'west'] }]\n",
      "which cross", Ref{"signal", "j"}, {70, 20});
}

TEST(Findings, ThoseOfTheGroundHaveTheirPlaces) {
  const std::string slope = "[terrain]\ngenerate = 'slope'\nwater_level = -5\n";
  expect_finding(slope + "[[course]]\npoints = [[50, 9], [-100, 9]]\n", "under water", Ref{"course", "#0"}, {-29, 9},
                 2);
  expect_finding(slope + "[[car]]\nposition = [-90, 20]\n", "in the water", Ref{"car", "#0"}, {-90, 20});
  expect_finding(slope + "[[patch]]\nsurface = 'sand'\nposition = [10.5, 10.5]\nradius = 0.1\n", "no effect",
                 Ref{"terrain", ""}, {10.5, 10.5});
  expect_finding(slope + "[[scatter]]\nkind = 'tree'\ncount = 50\nposition = [60, 0]\nradius = 3\n", "found room",
                 Ref{"scatter", "#0"}, {60, 0});
}

TEST(Findings, ALongListIsCutShort) {
  std::string text = "defaults.road.one_way = true\n";
  for (int i = 0; i < 8; ++i) {
    text += std::format(
        "[[junction]]\nid = 'j{0}'\nposition = [{0}e3, 0]\n"
        "arms = [{{ id = 'a{0}', angle_deg = 0 }}, {{ id = 'b{0}', angle_deg = 90 }}]\n",
        i);
  }
  const std::vector<std::string> messages = messages_in(text);
  ASSERT_EQ(messages.size(), 11U);
  EXPECT_EQ(messages.back(), "there are 6 more roads with no way on");
}

TEST(Findings, ARefusalIsExplainedWithoutItsFileAndLine) {
  Bench bench("format = 1\n[[footpath]]\nid = 'p'\npoints = [[0, 0], [30, 5], [60, 0]]\n");
  try {
    bench.send(R"({"op": "move", "ref": {"kind": "footpath", "id": "p", "part": 2}, "to": [30, 5]})");
    FAIL() << "it was not refused";
  } catch (const InputError& error) {
    const Finding finding = explain(bench.model(), error);
    EXPECT_EQ(finding.message, R"(Waypoints "p.1" and "p.2" are in one place. Remove or move one of them.)");
    EXPECT_EQ(finding.ref, (Ref{"footpath", "p", 1}));
    EXPECT_EQ(finding.place, (Vec3{30, 5, 0}));
  }
  const Finding off = explain(
      bench.model(), InputError({"test.toml", 9}, "car \"new\" is off the terrain at [250.5, -3.0]", "move it"));
  EXPECT_EQ(off.place, (Vec3{250.5, -3, 0}));
  EXPECT_FALSE(off.ref);
  EXPECT_EQ(explain(bench.model(), std::runtime_error("it's odd")).message, "It's odd.");
}

}  // namespace
}  // namespace crossway::edit::test
