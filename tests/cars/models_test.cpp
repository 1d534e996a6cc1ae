#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>
#include <iterator>

#include "cars/test_drive.hpp"
#include "scenario/presets.hpp"

namespace crossway::testing {
namespace {

std::string preset_path(std::string_view name) { return CROSSWAY_SOURCE_DIR "/presets/" + std::string(name) + ".toml"; }

std::string refusal(const std::string& name, const std::string& keys) {
  try {
    car_model(name, keys);
  } catch (const InputError& error) {
    return error.what();
  }
  return "accepted";
}

TEST(CarModels, ThePresetsAreTheFilesThatUsersCopy) {
  for (const std::string_view name : kCarShapeNames) {
    std::ifstream file(preset_path(name), std::ios::binary);
    EXPECT_EQ(scenario::car_presets().at(std::string(name)), std::string(std::istreambuf_iterator<char>(file), {}));
    const CarModel copy = car_model("copy", "file = '" + preset_path(name) + "'");
    const CarModel preset = car_model(std::string(name));
    EXPECT_EQ(copy.name, "copy");
    EXPECT_EQ(copy.drag, preset.drag);
    EXPECT_EQ(copy.rest_loads(), preset.rest_loads());
  }
}

TEST(CarModels, ATableChangesOnlyTheKeysThatItHas) {
  const CarModel model = car_model("saloon", "mass = 1300\nfront_axle.spring = 30000\ndrive = 'all'");
  EXPECT_EQ(model.mass, 1300);
  EXPECT_NEAR(model.yaw_inertia, 1791.0 * 1300 / 1093, 1e-9);
  EXPECT_EQ(model.axles[0].spring, 30000);
  EXPECT_EQ(model.axles[0].damper, 1786);
  EXPECT_EQ(model.axles[0].drive_share, 0.5);
  EXPECT_EQ(car_model("van", "middle_axle.ahead = -0.5").wheel_count(), 6);
  EXPECT_EQ(car_model("van", "[van.strut]\nmax = 1").strut->most, 1);
}

TEST(CarModels, ImpossibleValuesAreRefusedByName) {
  const std::vector<std::pair<std::string, std::string>> faults{
      {"mass = 0", R"("mass" must be)"},
      {"mass = nan", R"("mass" must be)"},
      {"strut = {min = 1.5, max = 1}", R"("min" is above its "max")"},
      {"strut.target = 3", R"("target" is not between)"},
      {"rear_axle.ahead = 0.2", "outside the wheelbase"},
      {"rear_axle.drive_share = 0", "no axle is driven"},
      {"front_axle.spring = 500", R"("front_axle" is too soft)"},
      {"front_axle.spring = 5e6", "too stiff for the step"},
      {"front_axle.steer_share = 0", R"("steer_share" must fall)"},
      {"length = 2", R"("front_axle" is beyond)"},
      {"mass_height = 3", R"("mass_height" is above)"},
      {"top_speed_kmh = 350", R"(below "top_speed_kmh")"},
      {"drag_area = 3", "too weak"},
      {"engine.idle_rpm = 7000", R"("idle_rpm" is above)"},
      {"engine.torque_curve = [[3000, 100], [2000, 100]]", "rising rpm"},
      {"gearbox.ratios = [1, 2]", "less for each gear"},
      {"tyre.radus = 0.3", "radius"},
      {"preset = 'salon'", "saloon"},
      {"file = 'absent.toml'", "cannot be read"}};
  for (const auto& [keys, words] : faults) {
    const std::string message = refusal("saloon", keys);
    EXPECT_TRUE(message.starts_with("test.toml:2") && message.contains(words)) << keys << ": " << message;
  }
  EXPECT_TRUE(refusal("mine", "top_speed_kmh = 90\ngears = 3").contains(R"(needs the key "mass")"));
  EXPECT_TRUE(refusal("salon", "mass = 1300").contains(R"(did you mean "saloon")"));
  EXPECT_TRUE(refusal("van", "gears = 3\nengine.power_kw = 50").contains(R"(its own "engine")"));
}

}  // namespace
}  // namespace crossway::testing
