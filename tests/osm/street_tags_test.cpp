#include <gmock/gmock.h>

#include <cmath>
#include <numbers>

#include "import/load.hpp"
#include "import/osm/driving_side_regions.hpp"
#include "import/osm/import.hpp"
#include "layout/layout.hpp"
#include "osm/maps.hpp"
#include "scenario/toml.hpp"
#include "world/world.hpp"

namespace crossway::osm::test {
namespace {

using enum VehicleClass;

/// "key=value,key=value".
Tags tags_of(std::string_view text) {
  Tags tags;
  for (const auto pair : std::views::split(text, ',')) {
    const std::string_view tag(pair);
    tags.pairs.emplace_back(tag.substr(0, tag.find('=')), tag.substr(tag.find('=') + 1));
  }
  return tags;
}

Way way_of(std::string_view tags) { return {.id = 1, .tags = tags_of(tags), .nodes = {0, 1}, .runs = {{0, 1}}}; }

Street street_of(const std::string& tags, DrivingSide side = DrivingSide::Right) {
  Import import;
  import.scenario.driving_side = side;
  return read_street(way_of(tags.contains("highway=") ? tags : "highway=secondary," + tags), import).value();
}

/// A word for each lane from the kerb, forward and then backward: who uses it, and its arrows.
std::string lanes_of(const std::string& tags, DrivingSide side = DrivingSide::Right) {
  const Street street = street_of(tags, side);
  std::string text;
  for (const auto* lanes : {&street.forward, &street.backward}) {
    for (const scenario::Lane& lane : *lanes) {
      const std::string_view others = lane.allowed.allows(Bus) ? "bus" : "bike";
      text += lane.allowed.allows(Private) ? "car" : others;
      for (const Turn turn : lane.turns) text += std::string_view("SLRU").at(std::to_underlying(turn));
      text += ' ';
    }
    if (lanes == &street.forward) text += "/ ";
  }
  return text.substr(0, text.size() - 1);
}

TEST(MapStreet, CountsLanesInEachDirection) {
  for (const auto& [tags, lanes] :
       TagList{{"name=x", "car / car"},
               {"lanes=1", "car / car"},
               {"lanes=many", "car / car"},
               {"lanes=3", "car car / car"},
               {"lanes=3,lanes:backward=2", "car / car car"},
               {"lanes=5,lanes:both_ways=1", "car car / car car"},
               {"lanes=2;3,oneway=yes", "car car /"},
               {"lanes=2,oneway=-1", "/ car car"},
               {"highway=motorway", "car car /"},
               {"highway=motorway_link,oneway=no", "car / car"},
               {"junction=roundabout", "car /"},
               {"oneway=reversible", "car /"},
               {"oneway=yes,oneway:bicycle=no", "car / bike"},
               {"oneway=yes,oneway:bus=no,lanes=3", "car car / bus"},
               {"lanes=4,busway:right=lane", "bus car / car car"},
               {"lanes=4,lanes:psv=2", "bus car / bus car"},
               {"oneway=yes,lanes=3,bus:lanes=designated||", "car car bus /"},
               {"cycleway=lane", "bike car / bike car"},
               {"cycleway:left=lane,cycleway:right=shared_lane", "car / bike car"},
               {"oneway=yes,lanes=2,turn:lanes=through||right,bicycle:lanes=no|designated|yes", "carR bike carS /"},
               {"oneway=yes,lanes=2,hov:lanes=designated|,motor_vehicle:lanes=no|", "car bus /"},
               {"highway=busway", "bus / bus"}}) {
    EXPECT_EQ(lanes_of(tags), lanes) << tags;
  }
}

TEST(MapStreet, ArrowsAndCycleLanesStartFromTheKerb) {
  const std::string arrows = "oneway=yes,turn:lanes=reverse;sharp_left|none|merge_to_left|through;slight_right";
  EXPECT_EQ(lanes_of(arrows), "carSR car car carUL /");
  EXPECT_EQ(lanes_of(arrows, DrivingSide::Left), "carUL car car carSR /");
  EXPECT_EQ(lanes_of("lanes=3,turn:lanes:backward=left|"), "car / car carL");
  EXPECT_EQ(lanes_of("oneway=yes,lanes=3,turn:lanes=left|right"), "car car car /");
  EXPECT_EQ(lanes_of("cycleway:left=lane", DrivingSide::Left), "bike car / car");
}

TEST(MapStreet, ReadsSpeedsAndWidthsInTheirUnits) {
  for (const auto& [text, kmh] : std::vector<std::pair<std::string, double>>{{"70", 70},
                                                                             {"25 mph", 40.23},
                                                                             {"10 knots", 18.52},
                                                                             {"DE:rural", 100},
                                                                             {"IT:urban", 50},
                                                                             {"DE:zone:30", 30},
                                                                             {"GB:nsl_single", 96.56},
                                                                             {"walk", 7},
                                                                             {"none", 130},
                                                                             {"60;40", 60},
                                                                             {"signals", 50},
                                                                             {"0", 50}}) {
    EXPECT_NEAR(street_of("maxspeed=" + text).speed_limit * 3.6, kmh, 0.01) << text;
  }
  const Street uneven = street_of("maxspeed=72,maxspeed:backward=36");
  EXPECT_FALSE(uneven.forward[0].speed_limit);
  EXPECT_NEAR(uneven.backward[0].speed_limit.value_or(0), 10, 1e-9);
  for (const auto& [text, width] : std::vector<std::pair<std::string, double>>{{"7", 3.5},
                                                                               {"6.4 m", 3.2},
                                                                               {"20 ft", 3.048},
                                                                               {"20'6\"", 3.1242},
                                                                               {"2", 2.75},
                                                                               {"30", 4},
                                                                               {"narrow", 3.25}}) {
    EXPECT_NEAR(street_of("width=" + text).forward[0].width, width, 1e-6) << text;
  }
}

TEST(MapStreet, HasPavementsByItsTagsOrItsClass) {
  for (const auto& [tags, sides] : TagList{{"name=x", "LR"},
                                           {"sidewalk=left", "L"},
                                           {"sidewalk=separate", ""},
                                           {"sidewalk:both=yes,sidewalk:left=separate", "R"},
                                           {"oneway=yes", "R"},
                                           {"highway=service", ""},
                                           {"highway=motorway", ""}}) {
    const Street street = street_of(tags);
    EXPECT_EQ(std::string(street.pavement_left > 0 ? "L" : "") + (street.pavement_right > 0 ? "R" : ""), sides) << tags;
  }
}

TEST(MapStreet, TheMostParticularAccessTagWins) {
  const Street drive = street_of("highway=service,access=private");
  EXPECT_TRUE(drive.is_private);
  EXPECT_TRUE(drive.forward[0].allowed.allows(Private));
  EXPECT_FALSE(drive.forward[0].allowed.allows(Car));
  EXPECT_FALSE(street_of("access=private,motor_vehicle=yes").is_private);
  EXPECT_EQ(lanes_of("access=no,psv=yes"), "bus / bus");
  EXPECT_FALSE(street_of("hgv=no").forward[0].allowed.allows(Truck));
  EXPECT_FALSE(street_of("highway=motorway,access=yes").forward[0].allowed.allows(Bike));

  const auto at = [](std::string_view tags) { return passing({.tags = tags_of(tags)}); };
  EXPECT_EQ(at("barrier=gate"), Permissions{});
  EXPECT_TRUE(at("barrier=lift_gate,access=private").allows(Private));
  EXPECT_FALSE(at("barrier=gate,access=no").any());
  EXPECT_EQ(at("barrier=bollard,access=permissive"), Permissions{Permissions::bit(Bike)});
  EXPECT_TRUE(at("barrier=bollard,bus=yes").allows(Bus));
}

TEST(MapStreet, SaysWhyAWayIsDroppedUnlessItIsForPeople) {
  for (const auto& [tags, reason] : TagList{{"highway=construction", "it is not built yet"},
                                            {"highway=service,area=yes", "it is an area, and not a line"},
                                            {"highway=service,access=no", "it is closed to motor vehicles"},
                                            {"highway=raceway", "highway=raceway is not a road for traffic"},
                                            {"highway=track", ""},
                                            {"highway=footway", ""}}) {
    Import import;
    EXPECT_FALSE(read_street(way_of(tags), import)) << tags;
    EXPECT_EQ(import.sheet.notes.empty() ? "" : import.sheet.notes[0].reason, reason);
  }
  EXPECT_EQ(lanes_of("highway=track,motor_vehicle=private"), "car / car");
}

}  // namespace
}  // namespace crossway::osm::test
