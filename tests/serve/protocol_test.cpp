#include "serve/protocol.hpp"

#include <gtest/gtest.h>

#include <bit>

namespace crossway::serve {
namespace {

constexpr std::size_t kWithoutTail = 36 + 20 + 2;

template <class Number>
Number number_at(const std::string& bytes, std::size_t offset) {
  std::array<char, sizeof(Number)> raw{};
  bytes.copy(raw.data(), raw.size(), offset);
  return std::bit_cast<Number>(raw);
}

/// One lane along y = 0, one vehicle, and a signal of two groups.
class Frames : public testing::Test {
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

}  // namespace
}  // namespace crossway::serve
