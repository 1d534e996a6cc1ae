#include <gtest/gtest.h>
#include <unistd.h>

#include <array>
#include <bit>
#include <filesystem>
#include <format>
#include <fstream>

#include "../scenario/support.hpp"
#include "core/dressing.hpp"
#include "import/load.hpp"
#include "layout/layout.hpp"

namespace crossway {
namespace {

using namespace std::string_literals;
using testing::refused;

/// One triangle that spans 4 m in x, 3 m up and 2 m in z, away from the file's origin.
std::string triangle_bytes() {
  const auto bytes = std::bit_cast<std::array<char, 36>>(std::array<float, 9>{10, 1, 0, 14, 1, 0, 10, 4, 2});
  return {bytes.begin(), bytes.end()};
}

std::string gltf(const std::string& uri = "my%20shape.bin", const std::string& nodes = R"({"mesh":0})",
                 const std::string& more = "") {
  return R"({"asset":{"version":"2.0"},"scenes":[{"nodes":[0]}],"nodes":[)" + nodes + "]," + more +
         R"("meshes":[{"primitives":[{"attributes":{"POSITION":0}}]}],)"
         R"("accessors":[{"bufferView":0,"componentType":5126,"count":3,"type":"VEC3"}],)"
         R"("bufferViews":[{"buffer":0,"byteLength":36}],"buffers":[{"byteLength":36,"uri":")" +
         uri + "\"}]}";
}

std::string png(char width, char height) {
  return "\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0"s + width + "\0\0\0"s + height + "IEND";
}

class Assets : public ::testing::Test {
 protected:
  void SetUp() override {
    std::filesystem::create_directories(folder / "sky");
    write("my shape.bin", triangle_bytes());
    write("shape.gltf", gltf());
  }
  void TearDown() override { std::filesystem::remove_all(folder); }

  void write(const std::string& name, const std::string& bytes) const {
    std::ofstream(folder / name, std::ios::binary) << bytes;
  }
  [[nodiscard]] Scenario load(const std::string& more) const {
    write("site.toml", std::string(testing::kFourArms) + more);
    return load_scenario(folder / "site.toml");
  }
  [[nodiscard]] Vec3 building_size(const std::string& keys = "", const std::string& file = "shape.gltf") const {
    const auto building = load("[[building]]\nmodel = '" + file + "'\nposition = [50, 60]\n" + keys).buildings.at(0);
    const std::vector<Vec3>& corners = building.outline;
    EXPECT_NEAR(distance(mix(corners[0], corners[2], 0.5).xy(), {50, 60}), 0, 1e-9);
    const auto rounded = [](double metres) { return std::round(metres * 1000) / 1000; };
    return {rounded(distance(corners[0].xy(), corners[1].xy())), rounded(distance(corners[1].xy(), corners[2].xy())),
            rounded(building.height)};
  }
  ::testing::AssertionResult is_refused(const std::string& file, std::initializer_list<std::string_view> parts) {
    write("shape.gltf", file);
    return refused([&] { std::ignore = building_size(); }, parts);
  }

  std::filesystem::path folder = std::filesystem::temp_directory_path() / std::format("crossway-assets-{}", getpid());
};

TEST_F(Assets, ABuildingTakesItsModelsSizeUnlessItIsGivenOne) {
  EXPECT_EQ(building_size(), (Vec3{4, 2, 3}));
  EXPECT_EQ(building_size("angle_deg = 30\nscale = 2"), (Vec3{8, 4, 6}));
  EXPECT_EQ(building_size("height = 9"), (Vec3{12, 6, 9}));
  EXPECT_EQ(building_size("size = [16, 2]"), (Vec3{16, 2, 6}));
  EXPECT_EQ(building_size("size = [16, 2]\nheight = 5"), (Vec3{16, 2, 5}));
  EXPECT_TRUE(
      refused([&] { std::ignore = building_size("scale = 1000"); }, {"site.toml:5", "4000 by 2000 m", "scale"}));
}

TEST_F(Assets, ABuildingOnTheRoadIsWarnedOf) {
  const auto warnings = [&](const std::string& keys) {
    return lay_out(load("[[building]]\nid = 'hall'\nmodel = 'shape.gltf'\n" + keys)).warnings;
  };
  EXPECT_TRUE(warnings("position = [50, 60]").empty());
  EXPECT_TRUE(warnings("position = [50, 60]\nscale = 100").at(0).contains("building \"hall\" stands on road"));
  EXPECT_TRUE(warnings("position = [0, 0]").at(0).contains("stands on junction"));
}

TEST_F(Assets, APathWithALoneBackslashIsExplained) {
  EXPECT_TRUE(refused(
      [&] {
        std::ignore = load(R"([view]
models.car = "models\taxi.gltf")");
      },
      {"backslash", "write /"}));
}

TEST_F(Assets, WhatLiesOutsideTheScenariosFolderIsNotShownUnlessThatIsAllowed) {
  write("photo.png", png(2, 2));
  write("sky/borrower.gltf", gltf("../my%20shape.bin"));
  std::filesystem::create_symlink(folder / "photo.png", folder / "sky/link.png");
  write("sky/site.toml", std::string(testing::kFourArms) + R"(
[[building]]
model = "../shape.gltf"
position = [50, 60]
[view]
models.car = "borrower.gltf"
skybox = ["link.png", "link.png", "link.png", "link.png", "link.png", "link.png"]
)");
  const Scenario fenced = load_scenario(folder / "sky/site.toml");
  EXPECT_TRUE(fenced.dressing->skybox.empty());
  EXPECT_TRUE(fenced.dressing->kind_models.empty());
  EXPECT_TRUE(fenced.dressing->building_models.empty());
  for (const UserModel& model : fenced.dressing->models) EXPECT_EQ(model.file.bytes, "");
  EXPECT_NEAR(fenced.buildings.at(0).height, 3, 1e-6);
  EXPECT_TRUE(fenced.warnings.at(0).contains("CROSSWAY_ALLOW_FOLDERS")) << fenced.warnings.at(0);

  setenv("CROSSWAY_ALLOW_FOLDERS", ("/nowhere:" + folder.string()).c_str(), 1);
  const Scenario allowed = load_scenario(folder / "sky/site.toml");
  unsetenv("CROSSWAY_ALLOW_FOLDERS");
  EXPECT_EQ(allowed.dressing->skybox.size(), 6U);
  EXPECT_EQ(allowed.dressing->kind_models.size(), 1U);
  EXPECT_EQ(allowed.dressing->building_models.size(), 1U);
}

TEST_F(Assets, AModelCannotCarryAnotherFileAsItsBuffer) {
  write("diary.txt", triangle_bytes() + "a secret");
  write("shape.gltf", gltf("diary.txt"));
  const Scenario scenario = load("[view.models]\ncar = 'shape.gltf'");
  EXPECT_EQ(scenario.dressing->models.at(0).file.bytes, "");
  EXPECT_TRUE(scenario.warnings.at(0).contains("no .bin file")) << scenario.warnings.at(0);
}

TEST_F(Assets, AbsurdIndicesAndNestingAreRefused) {
  EXPECT_TRUE(is_refused(gltf("my shape.bin", R"({"mesh":1e308})"), {"an index leads nowhere"}));
  const std::string deep = std::string(100'000, '[') + std::string(100'000, ']');
  EXPECT_TRUE(is_refused(gltf("my shape.bin", R"({"mesh":0})", R"("extras":)" + deep + ","), {"nested too deeply"}));
  std::string chain;
  for (int i = 1; i < 100'000; ++i) chain += std::format(R"({{"children":[{}]}},)", i);
  EXPECT_TRUE(is_refused(gltf("my shape.bin", chain + R"({"mesh":0})"), {"nested too deeply"}));
}

TEST_F(Assets, NodesPlaceTheirMeshes) {
  write("shape.gltf", gltf("my shape.bin", R"({"children":[1],"rotation":[0,0.70710678,0,0.70710678]},)"
                                           R"({"mesh":0,"matrix":[2,0,0,0, 0,1,0,0, 0,0,1,0, 5,5,5,1]})"));
  EXPECT_EQ(building_size(), (Vec3{2, 8, 3}));
}

TEST_F(Assets, AModelBecomesOneFileThatReadsTheSame) {
  write("wall.png", png(1, 1));
  write("shape.gltf", "\xef\xbb\xbf" + gltf("my%20shape.bin", R"({"mesh":0})", R"("images":[{"uri":"wall.png"}],)"));
  const UserModel model = load("[view.models]\ncar = 'shape.gltf'").dressing->models.at(0);
  EXPECT_TRUE(model.file.bytes.contains(png(1, 1)));
  EXPECT_FALSE(model.file.bytes.contains("uri"));
  EXPECT_EQ(model.triangles, (std::vector<Vec3>{{-0.5, 0.5, 0}, {0.5, 0.5, 0}, {-0.5, -0.5, 1}}));
  std::filesystem::remove(folder / "my shape.bin");
  write("packed.GLB", model.file.bytes);
  EXPECT_EQ(building_size("", "packed.GLB"), (Vec3{4, 2, 3}));
  for (std::size_t size = 0; size < model.file.bytes.size(); size += 7) {
    EXPECT_TRUE(is_refused(model.file.bytes.substr(0, size), {"site.toml:6", "shape.gltf", "fix:"})) << size;
  }
}

TEST_F(Assets, DataMayBeInTheText) {
  write("shape.gltf", gltf("data:application/octet-stream;base64,AAAgQQAAgD8AAAAAAABgQQAAgD8AAAAAAAAgQQAAgEAAAABA"));
  EXPECT_EQ(building_size(), (Vec3{4, 2, 3}));
}

TEST_F(Assets, ABadModelIsRefusedWithItsCause) {
  EXPECT_TRUE(is_refused("v 0 0 0\nf 1 1 1\n", {"site.toml:6", "is not a glTF 2 file"}));
  EXPECT_TRUE(is_refused(gltf("gone.bin"), {"shape.gltf", "gone.bin", "cannot be read"}));
  EXPECT_TRUE(is_refused(gltf("file://shape.bin"), {"needs file://shape.bin", ".glb"}));
  EXPECT_TRUE(is_refused(gltf("my shape.bin", "{}"), {"has no triangles"}));
  EXPECT_TRUE(is_refused(gltf("my shape.bin", R"({"children":[0]})"), {"damaged", "twice"}));
  EXPECT_TRUE(is_refused(gltf("my shape.bin", R"({"mesh":4})"), {"damaged"}));
  EXPECT_TRUE(
      is_refused(gltf("my shape.bin", R"({"mesh":0})", R"("extensionsRequired":["KHR_draco_mesh_compression"],)"),
                 {"KHR_draco_mesh_compression", "without compression"}));
}

TEST_F(Assets, AVehicleThatLiesAlongXIsTurnedWithAWarning) {
  const Scenario guessed = load("[view.models]\nbus = 'shape.gltf'\npedestrian = 'shape.gltf'");
  EXPECT_EQ(guessed.dressing->models.size(), 1U);
  EXPECT_EQ(guessed.dressing->kind_models.at("bus").front, Front::PlusX);
  EXPECT_EQ(guessed.dressing->kind_models.at("pedestrian").front, Front::PlusZ);
  EXPECT_EQ(guessed.warnings.size(), 1U);
  const Scenario told = load("[view.models]\nbus = { file = 'shape.gltf', front = '-x' }");
  EXPECT_EQ(told.dressing->kind_models.at("bus").front, Front::MinusX);
  EXPECT_TRUE(told.warnings.empty());
  EXPECT_TRUE(refused([&] { std::ignore = load("[view.models]\nbuss = 'shape.gltf'"); }, {"site.toml:6", "\"bus\""}));
}

TEST_F(Assets, ASkyboxsFacesAreFoundByTheirNames) {
  const auto names = {
      std::array{"px.png", "nx.png", "py.png", "ny.png", "pz.png", "nz.png"},
      std::array{"Day_Right.PNG", "Day_Left.PNG", "Day_Top.PNG", "Day_Bottom.PNG", "Day_Front.PNG", "Day_Back.PNG"},
      std::array{"pos_x.png", "neg_x.png", "pos_y.png", "neg_y.png", "pos_z.png", "neg_z.png"}};
  for (const auto& files : names) {
    std::filesystem::remove_all(folder / "sky");
    std::filesystem::create_directory(folder / "sky");
    for (const std::string file : files) write("sky/" + file, png(4, 4));
    write("sky/._px.png", "kept by macOS");
    const std::vector<UserFile> faces = load("[view]\nskybox = 'sky'").dressing->skybox;
    ASSERT_EQ(faces.size(), files.size());
    for (std::size_t i = 0; i < faces.size(); ++i) EXPECT_TRUE(faces[i].path.ends_with(files.at(i))) << files.at(i);
  }
}

TEST_F(Assets, ABadSkyboxIsRefused) {
  const auto with = [&](const std::string& skybox) {
    return [=, this] { std::ignore = load("[view]\nskybox = " + skybox); };
  };
  const std::string six = "['a', 'a', 'a', 'a', 'a', 'b']";
  write("a", png(4, 4));
  write("b", "\xff\xd8\xff\xe0\0\2\xff\xc0\0\x11\x08\0\3\0\4"s);
  EXPECT_TRUE(refused(with(six), {"site.toml:6", "is 4 by 3 pixels"}));
  write("b", png(4, 4).substr(0, 24));
  EXPECT_TRUE(refused(with(six), {"is not a whole PNG"}));
  EXPECT_TRUE(refused(with("['a', 'a']"), {"six pictures"}));
  EXPECT_TRUE(refused(with("'sky'"), {"0 PNG, JPEG or WebP pictures for the east face"}));
  EXPECT_TRUE(refused(with("{ east = 'a' }"), {"\"west\""}));
}

TEST_F(Assets, AnImportedScenarioTakesItsLookFromOverrides) {
  const std::array<std::string, 2> overrides{"view.backdrop=true", "view.latitude_deg=-45"};
  const Scenario scenario = load_scenario(CROSSWAY_SOURCE_DIR "/tests/import/data/tee.sumocfg", overrides);
  EXPECT_TRUE(scenario.dressing->backdrop);
  EXPECT_NEAR(scenario.dressing->latitude, -0.7854, 1e-4);
}

}  // namespace
}  // namespace crossway
