#include <gtest/gtest.h>

#include "cars/trials.hpp"

namespace crossway::testing {
namespace {

/// Returns the figure at the usual step.
double steady_figure(Trial (*trial)(const CarModel&, double), const CarModel& model) {
  const double figure = trial(model, 0.02).figure;
  EXPECT_NEAR(trial(model, 0.01).figure, figure, 0.03 * figure) << "with half the step";
  return figure;
}

TEST(RoadTest, TheSaloonReachesAHundredInEightToTwelveSeconds) {
  EXPECT_NEAR(car_model("saloon").engine.peak_power(), 90'000, 1);
  EXPECT_NEAR(steady_figure(acceleration_trial, car_model("saloon")), 10, 2);
}

TEST(RoadTest, TheSaloonStopsFromAHundredInThirtySixToFiftyMetres) {
  EXPECT_NEAR(steady_figure(braking_trial, car_model("saloon")), 43, 7);
}

TEST(RoadTest, TheSaloonCornersAtAboutNineTenthsOfG) {
  EXPECT_NEAR(steady_figure(skid_pad_trial, car_model("saloon")), 0.9, 0.15);
}

TEST(RoadTest, TheSaloonAndAShortFormCarReachTheirTopSpeeds) {
  EXPECT_NEAR(steady_figure(top_speed_trial, car_model("saloon")), 182.9, 0.05 * 182.9);
  const CarModel brief = car_model("brief", "mass = 1200\ntop_speed_kmh = 160\ngears = 5");
  EXPECT_NEAR(steady_figure(top_speed_trial, brief), 160, 0.05 * 160);
}

TEST(RoadTest, OtherCarsReachTheirTopSpeeds) {
  for (const char* keys : {"preset = 'hatchback'", "preset = 'van'", "preset = 'offroader'", "preset = 'rover'",
                           "preset = 'saloon'\ntop_speed_kmh = 60", "preset = 'saloon'\ntop_speed_kmh = 220",
                           "preset = 'saloon'\nengine.power_kw = 45", "mass = 20\ntop_speed_kmh = 5\ngears = 2",
                           "mass = 150\ntop_speed_kmh = 40\ngears = 1", "mass = 900\ntop_speed_kmh = 320\ngears = 7",
                           "mass = 40000\ntop_speed_kmh = 90\ngears = 12"}) {
    const CarModel model = car_model("other", keys);
    EXPECT_NEAR(top_speed_trial(model, 0.02).figure * kKmh, model.top_speed, 0.05 * model.top_speed) << keys;
  }
}

}  // namespace
}  // namespace crossway::testing
