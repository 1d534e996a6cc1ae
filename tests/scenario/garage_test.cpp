#include "scenario/garage.hpp"

#include "scenario/support.hpp"

namespace crossway::testing {
namespace {

using Flows = std::map<std::string, std::string>;

const std::string kCourier = "[car_model.courier]\npreset = 'van'\nmass = 1700\n";

const VehicleType& type_of(const Site& site, std::size_t flow) {
  return site.types[site.flows[FlowId(flow)].journeys.front().type];
}

TEST(Garage, HoldsThePresetsAndTheFilesModelsWithoutAnyCar) {
  EXPECT_TRUE(four_arms("").garage->find("saloon"));
  const Scenario scenario = four_arms(kCourier + "[car_model.saloon]\nmass = 1200\n");
  const Garage& garage = *scenario.garage;
  EXPECT_FALSE(scenario.physical);
  EXPECT_EQ(garage.models.size(), scenario::garage_of_presets()->models.size() + 1);
  EXPECT_EQ(garage.models.at(garage.find("courier").value()).mass, 1700);
  EXPECT_EQ(garage.models.at(garage.find("saloon").value()).mass, 1200);
}

TEST(Garage, ListsRigidBodyFlowsByTheNamesThatTheSiteGivesThem) {
  const Site site = plan(four_arms(kCourier + R"(
[[flow]]
from = "north"
per_hour = 100
[[flow]]
from = "north"
per_hour = 10
rigid_body = "saloon"
[[flow]]
id = "post"
from = ["east", "west"]
per_hour = 10
rigid_body = "courier"
[[vehicle]]
id = "a,b"
from = "south"
rigid_body = "saloon"
)"));
  EXPECT_EQ(site.garage->flows,
            (Flows{{"north_2", "saloon"}, {"post-east", "courier"}, {"post-west", "courier"}, {"a_b", "saloon"}}));
  EXPECT_EQ(site.types.size(), 3U);
}

TEST(Garage, GivesEachModelATypeThatCoversItWhateverTheDefaultType) {
  for (const CarModel& model : scenario::garage_of_presets()->models) {
    const Site site = plan(four_arms("[defaults.flow]\ntype = 'bus'\n[[flow]]\nfrom = 'north'\nper_hour = 10\n",
                                     {"flow.north.rigid_body=" + model.name}));
    const VehicleType& type = type_of(site, 0);
    EXPECT_EQ(site.garage->flows, (Flows{{"north", model.name}}));
    EXPECT_EQ(type.vehicle_class, VehicleClass::Car);
    EXPECT_EQ(type.length, model.length);
    EXPECT_EQ(type.height, model.height);
    EXPECT_GE(type.width, model.width + 0.2);
    EXPECT_LE(type.acceleration, 1.8);
    EXPECT_LE(type.max_speed, model.top_speed);
  }
}

TEST(Garage, TakesARigidBodyInAnImportedScenario) {
  Scenario scenario = four_arms("[[flow]]\nfrom = 'north'\nper_hour = 10\n");
  scenario.garage.reset();
  apply_overrides(scenario, Overrides{"flow.north.rigid_body=van", "vehicle_type.car.mass=900"});
  const Site site = plan(scenario);
  EXPECT_EQ(site.garage->flows, (Flows{{"north", "van"}}));
  EXPECT_EQ(type_of(site, 0).name, "rigid-body van");
}

TEST(Garage, RefusesARigidBodyThatCannotBe) {
  const std::string vehicle = "[[vehicle]]\nfrom = 'north'\n";
  EXPECT_TRUE(refused(vehicle + "rigid_body = 'salon'\n", {"test.toml:7", R"(no car model "salon")", "saloon"}));
  EXPECT_TRUE(refused(vehicle + "rigid_body = 'van'\ntype = 'bus'\n", {"test.toml:7", R"(cannot go with "type")"}));
  EXPECT_TRUE(refused(vehicle + "rigid_body = true\n", {"test.toml:7", "rigid_body"}));
  EXPECT_TRUE(refused(vehicle + "rigid_body = 'van'\n[car_model.van]\nwidth = 6\n", {"test.toml:7", "4.8 m wide"}));
}

TEST(VehicleTypes, TakeAMass) {
  const std::string bus = "[[vehicle]]\nfrom = 'north'\ntype = 'bus'\n";
  EXPECT_EQ(type_of(plan(four_arms(bus)), 0).mass, 0);
  EXPECT_EQ(type_of(plan(four_arms(bus, {"vehicle_type.bus.mass=14000"})), 0).mass, 14000);
  EXPECT_TRUE(refused("[vehicle_type.car]\nmass = 1.5\n", {"test.toml:6", "mass"}));
}

}  // namespace
}  // namespace crossway::testing
