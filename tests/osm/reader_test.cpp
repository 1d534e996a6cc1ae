#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <zlib.h>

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

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using Ids = std::vector<Id>;

Map map_of(std::string_view bytes, Options options = {}) {
  const Folder folder;
  options.file = folder.write("map.osm", bytes);
  return read_map(options);
}

std::string fault_of(const auto& act) {
  try {
    act();
  } catch (const InputError& error) {
    return error.what();
  }
  return "accepted";
}

std::string fault_in(std::string_view bytes) {
  return fault_of([&] { map_of(bytes); });
}

std::vector<Ids> runs_of(const Map& map, Id way) {
  std::vector<Ids> runs;
  for (const auto& run : map.way(way)->runs) {
    runs.emplace_back();
    for (const NodeIndex node : run) runs.back().push_back(map.nodes[node].id);
  }
  return runs;
}

Sketch crossroads() {
  Sketch sketch;
  sketch.node(1, 0, 0);
  sketch.node(2, -200, 0);
  sketch.node(3, 200, 0);
  sketch.node(4, 0, -200);
  sketch.node(5, 0, 200);
  sketch.way(10, {2, 1, 3}, {{"highway", "primary"}});
  sketch.way(11, {4, 1, 5}, {{"highway", "residential"}});
  return sketch;
}

std::string gzipped(const std::string& text) {
  const Folder folder;
  const std::string name = folder.write("packed", "");
  gzFile stream = gzopen(name.c_str(), "wb");
  gzwrite(stream, text.data(), static_cast<unsigned>(text.size()));
  gzclose(stream);
  std::ifstream file(name, std::ios::binary);
  return {std::istreambuf_iterator<char>(file), {}};
}

// Enough of a writer of PBF.

std::string varint(std::uint64_t value) {
  std::string bytes;
  for (; value >= 128; value /= 128) bytes += static_cast<char>((value % 128) + 128);
  return bytes + static_cast<char>(value);
}
std::uint64_t zigzag(std::int64_t value) { return value < 0 ? (-2 * value) - 1 : 2 * value; }
std::string number(std::uint64_t key, std::uint64_t value) { return varint(key * 8) + varint(value); }
std::string field(std::uint64_t key, const std::string& bytes) {
  return varint((key * 8) + 2) + varint(bytes.size()) + bytes;
}
std::string steps(std::uint64_t key, const Ids& values) {
  std::string bytes;
  Id last = 0;
  for (const Id value : values) bytes += varint(zigzag(value - std::exchange(last, value)));
  return field(key, bytes);
}
std::string block(const std::string& kind, const std::string& blob) {
  const std::string header = field(1, kind) + number(3, blob.size());
  return std::string(3, '\0') + static_cast<char>(header.size()) + header + blob;
}
std::string deflated(const std::string& bytes) {
  std::vector<Bytef> packed(compressBound(bytes.size()));
  uLongf size = packed.size();
  compress(packed.data(), &size, std::vector<Bytef>(bytes.begin(), bytes.end()).data(), bytes.size());
  packed.resize(size);
  return number(2, bytes.size()) + field(3, {packed.begin(), packed.end()});
}

/// The map of `kTwinXml`, in millionths of a degree from 48 N, 11 W.
std::string twin_pbf() {
  const std::string box = number(1, zigzag(-11'001'000'000)) + number(2, zigzag(-10'998'500'000)) +
                          number(3, zigzag(48'001'000'000)) + number(4, zigzag(47'999'000'000));
  std::string texts;
  for (const char* text : {"", "highway", "primary", "stop", "type", "restriction", "from"}) texts += field(1, text);
  const std::string dense = steps(1, {1, 2, 4}) + field(5, field(6, {1, 1, 0})) + steps(8, {0, 123, 5}) +
                            steps(9, {0, 1000, 5}) + field(10, {0, 1, 3, 0, 0});
  const std::string plain = number(1, zigzag(3)) + number(8, zigzag(-77)) + number(9, zigzag(2000));
  const std::string way = field(2, {1}) + field(3, {2}) + steps(8, {4, 1, 2, 3});
  const std::string relation =
      number(1, 20) + field(2, {4}) + field(3, {5}) + field(8, {6}) + steps(9, {10}) + field(10, {1});
  const std::string data =
      field(1, texts) + field(2, field(2, dense)) + field(2, field(1, plain)) +
      field(2, field(3, number(1, 10) + way) + field(3, number(1, 11) + way + field(4, number(6, 0)))) +
      field(2, field(4, relation)) + number(17, 1000) + number(19, 48'000'000'000) +
      number(20, static_cast<std::uint64_t>(-11'000'000'000));
  return block("OSMHeader", field(1, field(1, box) + field(4, "DenseNodes"))) + block("OSMData", deflated(data));
}

constexpr std::string_view kTwinXml =
    R"(<osm><bounds minlat="47.999" minlon="-11.001" maxlat="48.001" maxlon="-10.9985"/>
<node id="1" lat="48" lon="-11"/><node id="2" lat="48.000123" lon="-10.999"><tag k="highway" v="stop"/></node>
<node id="3" lat="47.999923" lon="-10.998"/><node id="4" visible="false"/>
<way id="10"><nd ref="4"/><nd ref="1"/><nd ref="2"/><nd ref="3"/><tag k="highway" v="primary"/></way>
<relation id="20"><member type="way" ref="10" role="from"/><tag k="type" v="restriction"/></relation></osm>)";

TEST(MapFile, IsTheSameFromXmlGzipAndPbf) {
  const Map xml = map_of(kTwinXml);
  ASSERT_EQ(xml.nodes.size(), 4U);
  for (const Map& other : {map_of(twin_pbf()), map_of(gzipped(std::string(kTwinXml)))}) {
    ASSERT_EQ(other.nodes.size(), xml.nodes.size());
    for (std::size_t i = 0; i < xml.nodes.size(); ++i) {
      EXPECT_EQ(other.nodes[i].at, xml.nodes[i].at);
      EXPECT_EQ(other.nodes[i].tags.pairs, xml.nodes[i].tags.pairs);
    }
    EXPECT_EQ(other.high, xml.high);
    EXPECT_EQ(other.ways.size(), 1U);
    EXPECT_THAT(runs_of(other, 10), ElementsAre(Ids{1, 2, 3}));
    ASSERT_EQ(other.relations.size(), 1U);
    EXPECT_EQ(other.relations[0].members.at(0).role, "from");
    EXPECT_EQ(other.relations[0].members.at(0).type, Member::Type::Way);
  }
}

TEST(MapFile, TheCampusRunsAlikeFromXmlAndPbf) {
  const std::string stem = CROSSWAY_SOURCE_DIR "/../shared/data/osm/asu_campus.osm";
  if (!std::filesystem::exists(stem + ".pbf")) GTEST_SKIP() << "../shared is not there";
  const auto hash_of = [](const std::string& file) {
    const Scenario scenario = load_scenario(file);
    World world(std::make_shared<const Site>(lay_out(scenario)), scenario.run);
    for (int i = 0; i < 100; ++i) world.step();
    return world.state_hash();
  };
  EXPECT_EQ(hash_of(stem + ".gz"), hash_of(stem + ".pbf"));
}

TEST(MapFile, WaysAreCutAtTheBoundsAndAtMissingNodes) {
  Sketch sketch = crossroads();
  sketch.bounds({-50, -50}, {0, 0});
  sketch.bounds({0, 0}, {50, 50});
  for (const Id id : {6, 7, 8, 9}) sketch.node(id, static_cast<double>(id), 20);
  sketch.way(12, {6, 7, 7, 99, 8, 9}, {{"highway", "service"}});
  sketch.way(13, {3, 5}, {{"highway", "service"}});
  sketch.way(14, {2, 3}, {{"highway", "service"}});
  const Map map = sketch.map();
  EXPECT_THAT(runs_of(map, 10), ElementsAre(Ids{2, 1, 3}));
  const Node& end = map.nodes[map.way(10)->runs[0].back()];
  EXPECT_TRUE(end.is_made && end.is_edge);
  EXPECT_NEAR(end.at.x, 50, 0.02);
  EXPECT_NEAR(map.node(3)->at.x, 200, 0.02);
  EXPECT_THAT(runs_of(map, 12), ElementsAre(Ids{6, 7}, Ids{8, 9}));
  EXPECT_FALSE(map.way(12)->is_whole);
  EXPECT_TRUE(map.node(7)->is_edge && map.node(8)->is_edge && !map.node(6)->is_edge);
  EXPECT_THAT(runs_of(map, 13), IsEmpty());
  EXPECT_THAT(runs_of(map, 14), ElementsAre(Ids{2, 3}));
}

TEST(MapFile, TakesTheNewestOfWhatAnEditorWrites) {
  const Map map = map_of(R"(<osm generator="JOSM">
    <node id="-1" lat="48" lon="11"/><node id="5" version="3" lat="48.001" lon="11"/>
    <node id="5" version="2" lat="48.5" lon="11"><tag k="barrier" v="gate"/></node>
    <way id="-7" action="modify"><nd ref="-1"/><nd ref="5"/><tag k="highway" v="service"/><tag k="source" v="x"/></way>
    <way id="8" action="delete"><nd ref="-1"/><nd ref="5"/><tag k="highway" v="service"/></way>
    <way id="9" version="1"><nd ref="-1"/><nd ref="5"/><tag k="highway" v="service"/></way>
    <way id="9" version="2" visible="false"/>
    <way id="10"><nd ref="-1"/><nd ref="5"/><tag k="power" v="line"/></way></osm>)");
  ASSERT_EQ(map.ways.size(), 1U);
  EXPECT_THAT(runs_of(map, -7), ElementsAre(Ids{-1, 5}));
  EXPECT_EQ(map.ways[0].tags.pairs.size(), 1U);
  EXPECT_NEAR(map.high.y - map.low.y, 111.2, 0.1);
  EXPECT_FALSE(map.node(5)->tags.has("barrier"));
}

TEST(MapFile, ReadsWhatOverpassWrites) {
  const std::string text = R"(<osm><note>The data is from openstreetmap.org</note><meta osm_base="x"/>
    <node id="2" lat="48.001" lon="11"><tag k="highway" v="stop"/></node>
    <way id="10"><nd ref="1"/><nd ref="2"/><center lat="48" lon="11"/><tag k="highway" v="service"/></way>
    <way id="11"><bounds minlat="1" minlon="1" maxlat="2" maxlon="2"/>
      <nd ref="2" lat="48.001" lon="11"/><nd ref="3" lat="48.001" lon="11.001"/><tag k="highway" v="service"/></way>
    <relation id="20"><member type="way" ref="12" role="outer"><nd lat="48.001" lon="11.001"/><nd lat="48" lon="11.001"/>
      </member><tag k="type" v="multipolygon"/><tag k="natural" v="water"/></relation>
    <way id="10"><nd ref="1"/><nd ref="2"/></way><node id="1" lat="48" lon="11"/><node id="2" lat="48.001" lon="11"/></osm>)";
  for (const Options& options : {Options{}, Options{.bbox = Bounds{{47.99, 10.99}, {48.01, 11.01}}}}) {
    const Map map = map_of(text, options);
    EXPECT_THAT(runs_of(map, 10), ElementsAre(Ids{1, 2}));
    EXPECT_THAT(runs_of(map, 11), ElementsAre(Ids{2, 3}));
    EXPECT_EQ(map.way(10)->tags["highway"], "service");
    EXPECT_EQ(map.node(2)->tags["highway"], "stop");
    ASSERT_EQ(map.way(12)->nodes.size(), 2U);
    EXPECT_EQ(map.nodes[map.way(12)->nodes[0]].id, 3);
  }
}

TEST(MapFile, ABboxKeepsOnlyItsPartAndWholeOutlines) {
  Sketch sketch = crossroads();
  sketch.node(6, 5000, 0);
  sketch.node(7, 5000, 5000);
  sketch.node(8, 6000, 5000, {{"natural", "tree"}});
  sketch.way(12, {7, 8}, {{"highway", "primary"}});
  sketch.way(13, {6, 1, 7});
  sketch.way(14, {7, 6});
  sketch.relation(20, {{"way", 13, "outer"}, {"way", 14, "outer"}}, {{"type", "multipolygon"}, {"natural", "wood"}});
  const auto at = [&](double x, double y) { return ground::place_at(sketch.origin, {x, y}); };
  const Map map = sketch.map({.bbox = Bounds{at(-80, -60), at(80, 60)}});
  EXPECT_NEAR(map.nodes[map.way(11)->runs.at(0).back()].at.y, 60, 0.02);
  EXPECT_EQ(map.way(12), nullptr);
  EXPECT_EQ(map.node(8), nullptr);
  ASSERT_NE(map.way(14), nullptr);
  EXPECT_TRUE(map.way(14)->is_whole);
  EXPECT_THAT(fault_of([&] { (void)sketch.map({.bbox = Bounds{at(-900, 500), at(-800, 600)}}); }),
              HasSubstr("no roads within the bbox"));
}

TEST(MapFile, SaysWhatIsWrongWithADownload) {
  const std::string xml = crossroads().xml();
  const std::string packed = gzipped(xml);
  EXPECT_THAT(fault_in(""), HasSubstr("map.osm: the file is empty"));
  EXPECT_THAT(fault_in(xml.substr(0, xml.size() / 2)), HasSubstr("ends too soon"));
  EXPECT_THAT(fault_in(packed.substr(0, packed.size() / 2)), HasSubstr("cut short"));
  EXPECT_THAT(fault_in("<!doctype html>\n<html><body>504 Gateway Timeout<br></body></html>"), HasSubstr("HTML page"));
  EXPECT_THAT(fault_in("You requested too many nodes (limit is 50000)."), HasSubstr("too many nodes"));
  EXPECT_THAT(fault_in("<gpx/>"), HasSubstr("not a map"));
  EXPECT_THAT(fault_in("<osm><node id='1' lat='1' lon='1'/></osm>"), HasSubstr("no roads"));
  EXPECT_THAT(fault_in("<osm><way id='1'><nd ref='1'/><tag k='highway' v='road'/></way></osm>"), HasSubstr("out geom"));
  EXPECT_THAT(fault_in("<osm>\n<remark> runtime error: Query timed out </remark></osm>"),
              HasSubstr(":2: the download is incomplete: the server says \"runtime error: Query timed out\""));
  EXPECT_THAT(fault_in("<osm><node id='1' lat='91' lon='1'/></osm>"), HasSubstr("-90 to 90"));
}

TEST(MapFile, SaysWhatIsWrongWithAPbfFile) {
  const std::string pbf = twin_pbf();
  for (std::size_t size = 1; size < pbf.size(); ++size) {
    EXPECT_THAT(fault_in(pbf.substr(0, size)), ::testing::AnyOf(HasSubstr("cut short"), HasSubstr("no roads"))) << size;
  }
  EXPECT_THAT(fault_in(pbf + block("OSMData", field(7, "x"))), HasSubstr("Zstandard"));
  EXPECT_THAT(fault_in(pbf + block("OSMData", field(3, "x"))), HasSubstr("damaged"));
  EXPECT_THAT(fault_in(pbf + block("OSMData", field(1, field(2, field(3, field(2, {9}) + field(3, {9})))))),
              HasSubstr("missing from its table"));
  EXPECT_THAT(fault_in(block("OSMHeader", field(1, field(4, "Sorcery")))), HasSubstr("Sorcery"));
}

TEST(MapPlace, LatitudeAndLongitudeComeBackWithinACentimetre) {
  // The second is (500000, 4400000) in UTM zone 33.
  for (const ground::Place origin : {ground::Place{0, 0}, {39.7499, 15}, {-77.8, 166.7}}) {
    for (const Vec2 at : {Vec2{0, 0}, {123.4, -56.7}, {-30000, 45000}}) {
      EXPECT_LT(distance(ground::offset_from(origin, ground::place_at(origin, at)), at), 1e-6);
      Sketch sketch;
      sketch.origin = origin;
      sketch.node(1, 10, 10);
      sketch.node(2, at.x, at.y);
      sketch.way(10, {1, 2}, {{"highway", "road"}});
      EXPECT_LT(distance(sketch.map().node(2)->at, at), 0.01);
    }
  }
  EXPECT_NEAR(ground::place_at({0, 0}, {1113.1949, 0}).longitude, 0.01, 1e-7);
}

TEST(MapPlace, AJunctionFarFromTheOriginHasTheSamePaths) {
  const auto site_at = [](Vec2 at) {
    return lay_out(parse_scenario(std::format("format = 1\n[[junction]]\nid = 'j'\nposition = [{}, {}]\n"
                                              "arms = ['north', 'east', 'south', 'southwest']\n",
                                              at.x, at.y),
                                  "site.toml"));
  };
  const Vec2 far{500000, 4400000};
  const Site here = site_at({});
  const Site there = site_at(far);
  ASSERT_EQ(here.tracks.size(), there.tracks.size());
  for (const TrackId id : here.tracks.ids()) {
    const Path& path = here.tracks[id].path;
    EXPECT_NEAR(there.tracks[id].path.length(), path.length(), 1e-3);
    for (const double s : path.stations())
      EXPECT_LT(distance(there.tracks[id].path.at(s).xy() - far, path.at(s).xy()), 1e-3);
  }
}

std::string side_of(const Sketch& sketch) {
  const Map map = sketch.map();
  Import import{.map = &map};
  choose_driving_side(import);
  return import.sheet.driving_side_reason;
}

TEST(MapDrivingSide, FollowsRoundaboutsAndDividedRoads) {
  for (const int left : {1, -1}) {
    const std::string side = left > 0 ? "keeps left, " : "keeps right, ";
    Sketch ring;
    for (int i = 0; i < 8; ++i) {
      ring.node(i + 1, 20 * std::cos(i * std::numbers::pi / 4), -20 * left * std::sin(i * std::numbers::pi / 4));
    }
    ring.way(10, {1, 2, 3, 4, 5}, {{"highway", "primary"}, {"junction", "roundabout"}});
    ring.way(11, {5, 6, 7, 8, 1}, {{"highway", "primary"}, {"junction", "roundabout"}});
    EXPECT_THAT(side_of(ring), HasSubstr(side + "since roundabouts"));

    Sketch divided;
    for (const int i : {0, 1, 2, 3}) divided.node(i + 1, i % 2 * 200, (i < 2 ? 8 : -8) * left);
    divided.way(10, {1, 2}, {{"highway", "primary"}, {"oneway", "yes"}, {"name", "High Road"}});
    divided.way(11, {3, 4}, {{"highway", "primary"}, {"oneway", "-1"}, {"name", "High Road"}});
    EXPECT_THAT(side_of(divided), HasSubstr(side + "as it does on the map's divided roads"));
  }
}

TEST(MapDrivingSide, FollowsTagsButNotOneOddStreet) {
  Sketch sketch = crossroads();
  sketch.way(12, {3, 5}, {{"highway", "residential"}, {"driving_side", "left"}});
  EXPECT_THAT(side_of(sketch), HasSubstr("keeps left, as the map's driving_side tags say"));
  for (const Id id : {13, 14, 15}) sketch.way(id, {2, 4}, {{"highway", "residential"}});
  EXPECT_THAT(side_of(sketch), HasSubstr("keeps right"));
}

TEST(MapDrivingSide, IsOtherwiseThatOfTheRegion) {
  // London, Frederiksted, Tokyo, Sydney, Delhi, Nairobi, Bangkok, Singapore, Dover and Cape Town.
  for (const ground::Place place : {ground::Place{51.5, -0.09},
                                    {17.71, -64.88},
                                    {35.7, 139.7},
                                    {-33.9, 151.2},
                                    {28.6, 77.2},
                                    {-1.3, 36.8},
                                    {13.75, 100.5},
                                    {1.3, 103.8},
                                    {51.13, 1.31},
                                    {-33.9, 18.4}}) {
    EXPECT_NE(left_driving_region(place), "") << place.latitude << ", " << place.longitude;
  }
  // Calais, Taipei, San Juan, Busan, Shenzhen, Phnom Penh, Kigali, Kabul, Manila and Lhasa.
  for (const ground::Place place : {ground::Place{50.95, 1.86},
                                    {25.05, 121.5},
                                    {18.4, -66.1},
                                    {35.2, 129.1},
                                    {22.55, 114.06},
                                    {11.55, 104.9},
                                    {-1.95, 30.06},
                                    {34.5, 69.2},
                                    {14.6, 121},
                                    {29.65, 91.1}}) {
    EXPECT_EQ(left_driving_region(place), "") << place.latitude << ", " << place.longitude;
  }
}

TEST(MapLoading, TakesOptionsFromTheImportTheFileOrAnOverride) {
  const Folder folder;
  const std::string map = folder.write("Town.OSM.GZ", gzipped(crossroads().xml()));
  const auto load = [&](const std::string& top, const std::string& keys) {
    return load_scenario(folder.write("site.toml", "format = 1\n" + top + "\n[import]\nfile = 'Town.OSM.GZ'\n" + keys));
  };
  EXPECT_EQ(load_scenario(map).name, "Town");
  const std::vector<std::string> overrides{"driving_side=left", "run.seed=7"};
  EXPECT_EQ(load_scenario(map, overrides).run.seed, 7U);
  for (const Scenario& scenario :
       {load_scenario(map, overrides), load("driving_side = 'left'", ""), load("", "driving_side = 'left'")}) {
    EXPECT_EQ(scenario.driving_side, DrivingSide::Left);
    EXPECT_EQ(scenario.dressing->map->driving_side_reason, "traffic keeps left, as was asked");
  }
  EXPECT_NEAR(load("", "origin = [48, 11]\nbbox = [10.999, 47.999, 11.001, 48.001]").dressing->map->high.y, 111.2, 0.1);
  EXPECT_THAT(fault_of([&] { load("", "bbox = '11,48,10,49'"); }), HasSubstr("site.toml:5: the bbox is empty"));
  EXPECT_THAT(fault_of([&] { load("", "origin = [11, 48]"); }), HasSubstr("latitude first"));
  EXPECT_THAT(fault_of([&] { load("", "trafic = 2"); }), HasSubstr("traffic"));
}

}  // namespace
}  // namespace crossway::osm::test
