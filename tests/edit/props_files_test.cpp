#include <unistd.h>

#include <array>
#include <bit>

#include "core/dressing.hpp"
#include "props_bench.hpp"

namespace crossway::edit::test {
namespace {

using namespace std::string_literals;

const Ref kPlan{.kind = "plan"};

class OwnFiles : public ::testing::Test {
 protected:
  void SetUp() override {
    std::filesystem::create_directories(folder);
    write("plan.png", "\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x40\0\0\0\x20IEND"s);
    // One triangle that spans 4 m in x, 3 m up and 2 m in z.
    const auto bytes = std::bit_cast<std::array<char, 36>>(std::array<float, 9>{10, 1, 0, 14, 1, 0, 10, 4, 2});
    write("kiosk.bin", {bytes.begin(), bytes.end()});
    write("kiosk.gltf", R"({"asset":{"version":"2.0"},"scenes":[{"nodes":[0]}],"nodes":[{"mesh":0}],
      "meshes":[{"primitives":[{"attributes":{"POSITION":0}}]}],"bufferViews":[{"buffer":0,"byteLength":36}],
      "accessors":[{"bufferView":0,"componentType":5126,"count":3,"type":"VEC3"}],
      "buffers":[{"byteLength":36,"uri":"kiosk.bin"}]})");
  }
  void TearDown() override { std::filesystem::remove_all(folder); }

  void write(const std::string& name, const std::string& bytes) const {
    std::ofstream(folder / name, std::ios::binary) << bytes;
  }
  [[nodiscard]] SitePlan plan() const { return bench.site().dressing->plan.value_or(SitePlan{}); }
  void expect_size(double length, double width, double height) const {
    const Building& made = bench.site().buildings.at(0);
    EXPECT_NEAR(distance(made.outline.at(0).xy(), made.outline.at(1).xy()), length, 0.01);
    EXPECT_NEAR(distance(made.outline.at(1).xy(), made.outline.at(2).xy()), width, 0.01);
    EXPECT_NEAR(made.height, height, 0.01);
  }

  std::filesystem::path folder = std::filesystem::temp_directory_path() / std::format("crossway-own-{}", getpid());
  Bench bench{kEmptyScenario, folder / "site.toml"};
};

TEST_F(OwnFiles, AModelHasItsOwnSizeUntilItIsScaledOrStretched) {
  const Ref kiosk = place(bench, "prop", R"("file":"kiosk.gltf","at":[5,5])");
  expect_size(4, 2, 3);
  order(bench, "turn", kiosk, R"("angle":1)");
  order(bench, "scale", kiosk, R"("factor":2)");
  expect_size(8, 4, 6);
  bench.set(kiosk, "length", 10);
  expect_size(10, 4, 6);
  order(bench, "scale", kiosk, R"("factor":0.5)");
  expect_size(5, 2, 3);
  order(bench, "own_size", kiosk);
  expect_size(4, 2, 3);
  EXPECT_TRUE(complaint_of([&] { place(bench, "car", R"("at":[5,5])"); }).contains("starts inside"));
}

TEST_F(OwnFiles, TwoPointsScaleThePlanAboutTheFirst) {
  place(bench, "plan", R"("file":"plan.png")");
  order(bench, "move", kPlan, R"("to":[30,-10])");
  order(bench, "turn", kPlan, R"("angle":0.5)");
  EXPECT_EQ(plan().shape, 0.5);
  const Vec2 first = plan().at(0.1, 0.2);
  const Vec2 second = plan().at(0.7, 0.9);
  order(bench, "calibrate", kPlan, R"("distance":55,"points":)" + to_json(Value::list_of(std::array{first, second})));
  EXPECT_AT(plan().at(0.1, 0.2), first.x, first.y);
  EXPECT_NEAR(distance(plan().at(0.1, 0.2), plan().at(0.7, 0.9)), 55, 0.02);
  order(bench, "delete", kPlan);
  EXPECT_TRUE(bench.get("view").is_nothing());
}

TEST_F(OwnFiles, APhotographTakenSidewaysHasTheShapeThatItIsShownIn) {
  const std::string frame = "\xff\xc0\0\x11\x08\0\x20\0\x40"s;
  write("wide.jpg", "\xff\xd8" + frame);
  write("tall.jpg",
        "\xff\xd8\xff\xe1\0\x1e"s + "Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0"s + frame);
  place(bench, "plan", R"("file":"wide.jpg")");
  EXPECT_EQ(plan().shape, 0.5);
  place(bench, "plan", R"("file":"tall.jpg")");
  EXPECT_EQ(plan().shape, 2);
}

TEST_F(OwnFiles, MistakesWithAPlanAreExplained) {
  const auto calibrating = [&](std::string_view details) {
    return complaint_of([&] { order(bench, "calibrate", kPlan, details); });
  };
  EXPECT_TRUE(calibrating(R"("distance":5,"points":[[0,0],[1,1]])").contains("no site plan"));
  EXPECT_TRUE(complaint_of([&] { place(bench, "plan", R"("file":"kiosk.gltf")"); }).contains("not a whole PNG"));
  place(bench, "plan", R"("file":"plan.png")");
  EXPECT_TRUE(calibrating(R"("distance":5,"points":[[1,1],[1,1]])").contains("apart"));
  EXPECT_TRUE(calibrating(R"("distance":0,"points":[[0,0],[1,1]])").contains("above 0"));
}

}  // namespace
}  // namespace crossway::edit::test
