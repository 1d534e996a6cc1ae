// What a user is told about a street that cannot be as written.

#include <gmock/gmock.h>

#include "support/scenes.hpp"

namespace crossway::testing {
namespace {

using ::testing::Contains;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

TEST(Advice, SaysHowManyCarsFitAWaitingArea) {
  const auto site = site_of(example("four-phase", {"signal.centre.waiting_area=9"}));
  EXPECT_THAT(site->warnings, Contains(HasSubstr("of its 9 cars")).Times(4));
}

TEST(Advice, PointsToWhatWasMeant) {
  const auto refuses = [](const char* name, const char* mistake, const char* advice) {
    EXPECT_THAT([&] { example(name, {mistake}); }, ThrowsMessage<InputError>(HasSubstr(advice)));
  };
  refuses("roundabout", "crosswalk.north-zebra.push_button=true", "junction of two arms");
  refuses("crossroads", "signal.centre.min_green=5", R"(use "green")");
  refuses("campus", "run.clock_start=noon", "07:30:00");
  EXPECT_THAT([] { written("run.clock_start = 7:00:00\n"); }, ThrowsMessage<InputError>(HasSubstr("07:30:00")));
}

TEST(TimeOfDay, MayBeWrittenAsText) {
  const Scenario scenario = example("campus", {"run.clock_start=8:30", "surge.class-change.at=08:31"});
  EXPECT_EQ(scenario.run.clock_start, 8.5 * 3600);
  EXPECT_EQ(scenario.walks.back().surges.at(0).at, 60);
}

}  // namespace
}  // namespace crossway::testing
