#include "ground/files.hpp"

#include <gmock/gmock.h>

#include <cmath>
#include <format>
#include <iterator>

#include "ground/support.hpp"

namespace crossway::testing {
namespace {

using ::testing::FloatNear;
using ::testing::Pointwise;

const std::string kScale = "size = [20, 10]\nheight = [10, 20]\n";
/// In fifths of white, from the top left.
const std::vector<int> kShades{0, 1, 2, 3, 4, 5};
const std::vector<float> kHeights{16, 18, 20, 10, 12, 14};

std::string heightmap(const std::string& name, const std::string& more = kScale) {
  return std::format("[terrain]\nheightmap = '{}'\n{}\n", name, more);
}

/// Each shade is written once for each of `greys` channels, and then any alpha.
std::string pixels(int bytes, int greys, bool alpha) {
  std::string text;
  for (const int shade : kShades) {
    text += samples(std::vector<int>(greys, shade * (bytes == 1 ? 51 : 13107)), big, bytes);
    if (alpha) text += big(200, bytes);
  }
  return text;
}

std::string track(const std::vector<Vec2>& degrees, const std::string& point = "trkpt") {
  std::string text;
  for (const Vec2 place : degrees) text += std::format(R"(<{} lat="{:.8f}" lon="{:.8f}"/>)", point, place.y, place.x);
  return text;
}

std::string gpx(const std::vector<Vec2>& degrees) {
  return "<gpx><trk><trkseg>" + track(degrees) + "</trkseg></trk></gpx>";
}

class Files : public ::testing::Test {
 protected:
  [[nodiscard]] Terrain read(const std::string& name, const std::string& bytes,
                             const std::string& more = kScale) const {
    folder.write(name, bytes);
    return folder.load(heightmap(name, more)).physical->terrain;
  }
  [[nodiscard]] Path course(const std::string& bytes, const std::string& more = "") const {
    folder.write("my drive.GPX", bytes);
    return folder.load("[[course]]\ngpx = 'my drive.GPX'\n" + more).physical->courses[CourseId(0)].path;
  }

  Folder folder;
};

TEST_F(Files, EveryKindOfPictureGivesTheSameGroundWithNorthAtTheTop) {
  const std::string grey = png(3, 2, 16, Colour::Grey, pixels(2, 1, false));
  const std::string raw = samples({39321, 52428, 65535, 0, 13107, 26214}, little);
  const std::map<std::string, std::string> files{
      {"山 grey.PNG", grey},
      {"8.png", png(3, 2, 8, Colour::Grey, pixels(1, 1, false))},
      {"4.png", png(3, 2, 4, Colour::Grey, big(0x03609cf0, 4))},
      {"alpha.png", png(3, 2, 8, Colour::GreyAndAlpha, pixels(1, 1, true))},
      {"rgb.png", png(3, 2, 16, Colour::Rgb, pixels(2, 3, false))},
      {"rgba.png", png(3, 2, 8, Colour::Rgba, pixels(1, 3, true))},
      {"palette.png", png(3, 2, 8, Colour::Palette, samples({1, 2, 3, 4, 5, 6}, big, 1), "rgb" + pixels(1, 3, false))},
      {"a.ZIP", zip({{"maps/山.png", grey}, {"__MACOSX/maps/._山.png", "x"}, {"readme.txt", "x"}})},
      {"a.png.gz", gzip(grey)},
      {"unity.RAW", raw},
      {"raw.zip", zip({{"unity.raw", raw}})}};
  for (const auto& [name, bytes] : files) {
    const Terrain terrain = read(name, bytes, kScale + "resolution = [3, 2]");
    EXPECT_THAT(terrain.heights, Pointwise(FloatNear(1e-5), kHeights)) << name;
    EXPECT_EQ(terrain.far_corner(), (Vec2{10, 5}));
  }
  // Nothing is written beside them.
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), files.size() + 1);
}

TEST_F(Files, ARawFileIsSquareAndCanBeFlippedSwappedCroppedAndSmoothed) {
  const std::string scale = "size = 2\nheight = [0, 6553.5]\n";
  const std::vector<int> values{0, 10, 40, 100, 110, 140, 200, 210, 240};
  EXPECT_NEAR(read("a.raw", samples(values, little), scale).height_at({1, 1}), 24, 1e-4);
  EXPECT_NEAR(read("a.raw", samples(values, big), scale + "byte_order = 'big'\nflip = true").height_at({1, 1}), 4,
              1e-4);
  EXPECT_TRUE(warns(folder.load(heightmap("a.raw")), "byte_order = \"big\""));
  EXPECT_THAT(read("a.raw", samples(values, little), scale + "crop = [1, 0, 2, 2]").heights,
              Pointwise(FloatNear(1e-4), std::vector<float>{11, 14, 21, 24}));
  const Terrain fine = read("a.raw", samples(values, little), scale + "spacing = 0.5");
  EXPECT_NEAR(fine.height_at({0, 0.5}), 16, 1e-4);
  EXPECT_NEAR(fine.height_at({0.5, 0}), 12.375, 1e-4);
}

TEST_F(Files, AGeoTiffGivesItsOwnSizeAndHeightsAndItsVoidsAreFilled) {
  std::vector<float> heights;
  for (int row = 0; row < 41; ++row) {
    for (int column = 0; column < 61; ++column) {
      const bool is_void = row > 5 && row < 35 && column > 10 && column < 50;
      heights.push_back(is_void ? -9999.0F : static_cast<float>(500 + column - (2 * row)));
    }
  }
  const Terrain utm = read("utm.TIF", geotiff(61, heights, {32633, 400000, 5000000, 10}), "");
  EXPECT_EQ(utm.far_corner(), (Vec2{300, 200}));
  for (int x = -300; x <= 300; x += 30) EXPECT_NEAR(utm.height_at({1.0 * x, 50}), 500 + (x / 10.0), 0.3);
  // At 60 degrees north, a degree is 55,800 m wide and 111,412 m high, and Mercator's metres are half size.
  const Terrain degrees = read("degrees.tiff", geotiff(61, heights, {4326, 10, 60.0205, 0.001}), "height = [0, 1]");
  EXPECT_LT(distance(degrees.spacing, {55.8, 111.412}), 0.01);
  EXPECT_EQ(std::ranges::max(degrees.heights), 1);
  EXPECT_NEAR(read("web.tif", geotiff(61, heights, {3857, 0, 8399738, 10}), "").spacing.x, 5, 0.02);
}

TEST_F(Files, ATileIsCutByLatitudeAndLongitudeAndATrackLiesOnIt) {
  std::vector<int> heights;
  for (int row = 0; row <= 100; ++row) {
    for (int column = 0; column <= 100; ++column) heights.push_back((row * 10) - column);
  }
  heights[(30 * 101) + 20] = -32768;
  folder.write("tile.zip", zip({{"S01W073.hgt", samples(heights, big)}}));
  const std::string terrain = heightmap("tile.zip", "latitude = [-0.32, -0.28]\nlongitude = [-72.81, -72.77]");
  const Path path = course(gpx({{-72.8, -0.3}, {-72.78, -0.29}}), terrain);
  EXPECT_LT(length_of(path.points().front() - Vec3{-1113.2, 0, 280}), 0.2);
  EXPECT_LT(length_of(path.points().back() - Vec3{1113.2, 1105.7, 268}), 0.2);
  EXPECT_TRUE(folder.refuses(heightmap("tile.zip", "latitude = [5, 6]\nlongitude = [5, 6]"), {"no ground within"}));
  folder.write("far.gpx", gpx({{8, 45}, {8.001, 45}}));
  EXPECT_TRUE(warns(folder.load(terrain + "[[course]]\ngpx = 'far.gpx'"), "does not cover"));
}

TEST_F(Files, ATrackLiesOnAProjectedMap) {
  // Zone 33 has its middle, 500 km east, at 15 degrees, where 45 degrees north is 4,982,950.4 m from the equator.
  folder.write("utm.tif", geotiff(3, std::vector<float>(9, 70), {32633, 499800, 4983100, 100}));
  const Path path = course(gpx({{15, 45}, {15, 45.0005}}), heightmap("utm.tif", ""));
  EXPECT_LT(length_of(path.points().front() - Vec3{50, 0.4, 70}), 0.1);
}

TEST_F(Files, BadHeightmapsAreRefusedByName) {
  const std::string good = png(3, 2, 8, Colour::Grey, pixels(1, 1, false));
  folder.write("good.png", good);
  folder.write("cut.png", good.substr(0, good.size() - 25));
  folder.write("odd.raw", std::string(1000, 'x'));
  folder.write("odd.hgt", std::string(1000, 'x'));
  folder.write("void.hgt", samples(std::vector<int>(4, -32768), big));
  folder.write("two.zip", zip({{"a.png", good}, {"b.png", good}}));
  folder.write("bad.zip", good);
  // A format that GDAL knows, and that could name any other file.
  folder.write("virtual.tif",
               R"(<VRTDataset rasterXSize="3" rasterYSize="2"><VRTRasterBand dataType="Byte" band="1"/></VRTDataset>)");
  EXPECT_TRUE(folder.refuses(heightmap("none.png"), {"site.toml:3", "none.png", "cannot be read"}));
  EXPECT_TRUE(folder.refuses(heightmap("/vsizip/" + (folder.path() / "two.zip/a.png").string()), {"cannot be read"}));
  EXPECT_TRUE(folder.refuses(heightmap("virtual.tif"), {"virtual.tif", "not a kind"}));
  EXPECT_TRUE(folder.refuses(heightmap("cut.png"), {"cut.png", "damaged"}));
  EXPECT_TRUE(folder.refuses(heightmap("odd.raw"), {"odd.raw", "wrong size", "1000 bytes", "resolution"}));
  EXPECT_TRUE(folder.refuses(heightmap("odd.raw", "resolution = 33"), {"odd.raw", "2178"}));
  EXPECT_TRUE(folder.refuses(heightmap("odd.hgt"), {"odd.hgt", "wrong size"}));
  EXPECT_TRUE(folder.refuses(heightmap("void.hgt"), {"nothing but voids"}));
  EXPECT_TRUE(folder.refuses(heightmap("two.zip"), {"a.png", "b.png"}));
  EXPECT_TRUE(folder.refuses(heightmap("bad.zip"), {"damaged"}));
  EXPECT_TRUE(folder.refuses(heightmap("good.png", "height = [0, 1]"), {"size = "}));
  EXPECT_TRUE(folder.refuses(heightmap("good.png", "size = 9"), {"height = "}));
  EXPECT_TRUE(folder.refuses(heightmap("good.png", kScale + "crop = [2, 0, 2, 2]"), {"3 by 2"}));
}

TEST_F(Files, EveryFormOfGpxGivesTheSameCourseAboutItsMiddle) {
  const std::vector<Vec2> line{{10, 60}, {10.001, 60.001}, {10.002, 60.002}};
  const std::vector<std::string> forms{
      gpx(line),
      gzip(gpx(line)),
      gpx({{0, 0}, line[0], line[2]}),
      gpx({{179.999, 60}, {-179.999, 60.002}}),
      "<gpx version='1.0'><rte>" + track(line, "rtept") + "</rte></gpx>",
      "<gpx>" + track(line, "wpt") + "</gpx>",
      "<g:gpx xmlns:g='urn:g'><g:trk><g:trkseg>" + track(line, "g:trkpt") + "</g:trkseg></g:trk></g:gpx>",
      "<gpx><wpt lat='1' lon='1'/><trk/><trk><trkseg>" + track({line[0]}) + "</trkseg><trkseg>" +
          track({line[1], line[2]}) + "</trkseg></trk></gpx>"};
  for (std::size_t i = 0; i < forms.size(); ++i) {
    const Path path = course(forms[i]);
    EXPECT_LT(distance(path.points().front().xy(), {-55.8, -111.41}), 0.02) << i;
    EXPECT_LT(distance(path.points().back().xy(), {55.8, 111.41}), 0.02) << i;
  }
  const std::string two =
      "<gpx><rte>" + track(line, "rtept") + "</rte><rte>" + track({line[0], line[1]}, "rtept") + "</rte></gpx>";
  EXPECT_NEAR(course(two, "track = 2").length(), 124.6, 0.1);
  for (const auto& [bad, cause] :
       {std::pair{"<kml/>", "GPX"}, {"<gpx/>", "no track"}, {"<gpx><wpt lat='95' lon='0'/></gpx>", "lat=\"95\""}}) {
    folder.write("bad.gpx", bad);
    EXPECT_TRUE(folder.refuses("[[course]]\ngpx = 'bad.gpx'", {"bad.gpx", cause}));
  }
}

TEST_F(Files, AStandingReceiverLeavesNoKinkAndAnOutAndBackIsKept) {
  const auto fix = [](double east, double north) { return Vec2{20 + (east / 111319.5), north / 110574.3}; };
  std::vector<Vec2> stop;
  std::vector<Vec2> back;
  for (int x = 0; x <= 200; x += 8) {
    stop.push_back(fix(x, 0));
    for (int i = 0; x == 96 && i < 300; ++i) stop.push_back(fix(x + (4 * std::sin(i * 1.7)), 4 * std::cos(i * 2.3)));
  }
  for (int x = -200; x <= 200; x += 4) back.push_back(fix(200 - std::abs(x), 0));
  EXPECT_NEAR(course(gpx(stop)).length(), 200, 3);
  EXPECT_NEAR(course(gpx(back)).length(), 400, 30);
}

TEST_F(Files, ARealTileHasItsVoidsFilled) {
  if (!std::filesystem::exists(shared_terrain("N43E007.hgt.zip"))) GTEST_SKIP() << "needs ../shared";
  const Terrain terrain = folder.load(heightmap(shared_terrain("N43E007.hgt.zip").string(), "")).physical->terrain;
  EXPECT_EQ(terrain.columns, 1201);
  EXPECT_LT(distance(terrain.spacing, {67.4, 92.6}), 0.1);
  EXPECT_TRUE(std::ranges::all_of(terrain.heights, [](float height) { return height > -50 && height < 2200; }));
}

TEST_F(Files, ARealDriveHasNoBendTooTightForACar) {
  const std::filesystem::path file = shared_terrain("around-visnjan-with-car.gpx");
  if (!std::filesystem::exists(file)) GTEST_SKIP() << "needs ../shared";
  const Path path =
      folder.load(std::format("[[course]]\ngpx = '{}'", file.string())).physical->courses[CourseId(0)].path;
  // From fix to fix it is 2,736 m, with its shunts and its jitter.
  EXPECT_NEAR(path.length(), 2680, 56);
  for (int s = 0; s + 5 < path.length(); ++s) {
    EXPECT_GT(dot(path.direction_at(s), path.direction_at(s + 5)), std::cos(1.0)) << s << " m along";
  }
}

}  // namespace
}  // namespace crossway::testing
