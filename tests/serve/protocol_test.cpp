#include "serve/protocol.hpp"

#include <gtest/gtest.h>

#include <numbers>

#include "core/garage.hpp"
#include "serve/bytes.hpp"

namespace crossway::serve {
namespace {

constexpr std::size_t kWithoutTail = 36 + 20 + 2;

/// One lane along y = 0, one vehicle, and a signal of two groups.
class Frames : public ::testing::Test {
 protected:
  Frames() {
    site.tracks.add({.path = Path(std::array{Vec3{0, 0}, Vec3{100, 0}})});
    frame.bodies.push_back({.type = TypeId(0)});
    frame.aspects.add({Aspect::Green, Aspect::Red});
    frame.countdowns.add({0, 0});
  }

  [[nodiscard]] std::string encoded() const { return Encoder(site).encode(frame, {}, {}, false); }

  Site site;
  Frame frame;
};

TEST_F(Frames, HaveATailOnlyWhenThereIsSomethingToPutInIt) {
  const std::string plain = encoded();
  EXPECT_EQ(plain.size(), kWithoutTail);
  frame.aspects[SignalId(0)][1] = Aspect::Advance;
  const std::string advancing = encoded();
  EXPECT_TRUE(advancing.starts_with(plain)) << "a client that stops before the tail sees red";
  EXPECT_EQ(number_at<std::uint16_t>(advancing, kWithoutTail + 2), 0x8000);
}

TEST_F(Frames, PutTheIndicatorAboveTheBrakeLight) {
  frame.bodies.front() = {.serial = 0x7000005, .type = TypeId(0), .indicator = Indicator::Right};
  EXPECT_EQ(number_at<std::uint32_t>(encoded(), 36), 5U | (2U << 25U));
}

TEST_F(Frames, CountDownInWholeSecondsToOne) {
  for (const auto& [seconds, shown] : {std::pair{12.0001F, 12}, {11.1F, 12}, {0.0001F, 1}, {5000.0F, 999}}) {
    frame.countdowns[SignalId(0)][0] = seconds;
    EXPECT_EQ(number_at<std::uint16_t>(encoded(), kWithoutTail), shown);
    EXPECT_EQ(number_at<std::uint16_t>(encoded(), kWithoutTail + 2), 0);
  }
}

TEST_F(Frames, CarryWalkersAndWhatTheyStandOn) {
  frame.walkers = {{.serial = 5, .centre = {10, 3}, .facing = {0, -1}, .waiting = true},
                   {.serial = 6, .centre = {20, 1}, .facing = {1, 0}, .speed = 1.3}};
  const std::string bytes = encoded();
  constexpr std::size_t kFirst = kWithoutTail + 4 + 4;
  ASSERT_EQ(bytes.size(), kFirst + 32);
  EXPECT_EQ(number_at<std::uint32_t>(bytes, kFirst - 4), 2);
  EXPECT_EQ(number_at<std::uint32_t>(bytes, kFirst), 0x300'0005);
  EXPECT_EQ(number_at<float>(bytes, kFirst + 8), 3);
  EXPECT_EQ(number_at<std::int8_t>(bytes, kFirst + 14), -64);
  EXPECT_EQ(number_at<std::uint32_t>(bytes, kFirst + 16), 6);
  EXPECT_EQ(number_at<float>(bytes, kFirst + 20), 20);
  EXPECT_EQ(number_at<std::uint8_t>(bytes, kFirst + 31), 65);
}

TEST_F(Frames, CarryCarsAndLoosePropsAfterTheWalkers) {
  const std::string plain = encoded();
  frame.cars = {{.position = {1, 2, 3},
                 .rotation = {0, 0, -1, 0},
                 .speed = -1.5,
                 .rpm = 2400,
                 .gear = -1,
                 .braking = true,
                 .autopilot = true,
                 .wheels = std::vector<WheelPose>(6)}};
  frame.cars[0].wheels[5] = {.centre = {-1.25, 0, -0.5},
                             .angle = std::numbers::pi,
                             .spin = -4,
                             .steer = std::numbers::pi / 8,
                             .travel = -0.1,
                             .strut = 1.5};
  frame.props = {{.position = {7, 8, 9}}};
  const std::string bytes = Encoder(site).encode(frame, {}, {}, false, std::array{CarRecord{.laps = 3, .resets = 257}});
  EXPECT_TRUE(bytes.starts_with(plain));
  constexpr std::size_t kCar = kWithoutTail + 4 + 4 + 4;
  constexpr std::size_t kLastWheel = kCar + 36 + 80;
  ASSERT_EQ(bytes.size(), kLastWheel + 16 + 4 + 20);
  const std::vector<double> found{
      number_at<float>(bytes, kCar + 8) * 1.0, number_at<std::int16_t>(bytes, kCar + 16) * 1.0,
      number_at<std::int16_t>(bytes, kCar + 26) * 1.0, number_at<std::uint16_t>(bytes, kCar + 28) * 1.0,
      number_at<float>(bytes, kLastWheel + 20) * 1.0};
  EXPECT_EQ(found, (std::vector<double>{3, -32767, -150, 2400, 7}));
  EXPECT_EQ(bytes.substr(kCar + 30, 6), std::string({-1, 5, 3, 0, 1, 6})) << "gear, flags, laps, resets and wheels";
  using Wheel = std::array<std::int16_t, 8>;
  EXPECT_EQ(number_at<Wheel>(bytes, kLastWheel), (Wheel{-1250, 0, -500, -32768, -200, 4096, -100, 1500}));
}

TEST_F(Frames, CarryGuestsAfterThePropsAndThenSeats) {
  site.garage = std::make_shared<Garage>(Garage{.models = {{.name = "a"}, {.name = "b", .mass_height = 0.5}}});
  const CarModel fitted{.name = "a", .mass_height = 1.25};
  frame.guests = {{.pose = {.car = CarId(2), .controls = {.steer = -1, .throttle = 0.5}, .driver = 9},
                   .number = 70,
                   .model = &site.garage->models[1]},
                  {.pose = {.car = CarId(4), .wheels = std::vector<WheelPose>(4)},
                   .number = 71,
                   .model = &fitted,
                   .type = TypeId(3),
                   .serial = 0x7000005,
                   .hazard_lights = true}};
  const std::string bytes = Encoder(site).encode(frame, {}, {}, false, std::array{CarRecord{}, CarRecord{.resets = 6}});
  constexpr std::size_t kFirst = kWithoutTail + 4 + 4 + 12;
  constexpr std::size_t kSecond = kFirst + 20 + 36;
  constexpr std::size_t kSeats = kSecond + 20 + 36 + 64;
  ASSERT_EQ(bytes.size(), kSeats + 4 + 8);
  using Counts = std::array<std::uint32_t, 3>;
  using Head = std::array<std::uint16_t, 10>;
  EXPECT_EQ(number_at<Counts>(bytes, kFirst - 12), (Counts{0, 0, 2})) << "cars, props and guests";
  EXPECT_EQ(number_at<Head>(bytes, kFirst), (Head{2, 1, 0xffff, 500, 70, 0, 0, 0, 0, 0}));
  EXPECT_EQ(number_at<Head>(bytes, kSecond), (Head{4, 0xffff, 3, 1250, 71, 0, 5, 0, 1, 0}));
  EXPECT_EQ(bytes.substr(kSecond + 20 + 34, 2), std::string({6, 4})) << "resets and wheels";
  EXPECT_EQ(bytes.substr(kSeats), std::string({1, 0, 0, 0, 9, 0, 0, 0, 2, 0, -127, 64}));
}

TEST_F(Frames, GrowByASeatWhenACarOfTheSiteIsDriven) {
  frame.cars = {{.car = CarId(0)}};
  const std::string plain = encoded();
  frame.cars[0].driver = 3;
  EXPECT_EQ(encoded(), plain + std::string({0, 0, 0, 0, 1, 0, 0, 0, 3, 0, 0, 0, 0, 0, 0, 0}));
}

TEST(Serials, AreTheLatestThatEndInWhatAViewerWasTold) {
  EXPECT_EQ(whole_serial(5, 9), 5U);
  EXPECT_EQ(whole_serial(10, 9), 0U);
  EXPECT_EQ(whole_serial(5, 0x200'0009), 0x200'0005U);
  EXPECT_EQ(whole_serial(10, 0x200'0009), 0x100'000aU);
}

TEST(Orders, SwitchACarsLevellingOrResetIt) {
  const auto control = [](std::string_view text) { return parse_order(text).value_or(Order{}).control; };
  EXPECT_EQ(control(R"({"command": "reset", "car": 2})").car, CarId(2));
  EXPECT_EQ(control(R"({"command": "reset", "car": 2})").order, ControlCar::Order::Reset);
  EXPECT_EQ(control(R"({"command": "levelling", "car": 0, "value": true})").order, ControlCar::Order::LevellingOn);
  EXPECT_EQ(control(R"({"command": "levelling", "car": 0, "value": false})").order, ControlCar::Order::LevellingOff);
}

TEST(Orders, ForACarNeedItsNumberAndAValueThatFits) {
  for (const char* text :
       {R"({"command": "reset"})", R"({"command": "reset", "car": -1})", R"({"command": "reset", "car": 0.5})",
        R"({"command": "reset", "car": "a"})", R"({"command": "reset", "car": 4294967296})",
        R"({"command": "levelling", "car": 0})", R"({"command": "levelling", "car": 0, "value": 1})"}) {
    EXPECT_FALSE(parse_order(text)) << text;
  }
}

}  // namespace
}  // namespace crossway::serve
