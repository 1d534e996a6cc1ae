#include <gmock/gmock.h>

#include <array>
#include <cmath>
#include <limits>
#include <set>

#include "study/optimize/search.hpp"
#include "study/statistics.hpp"
#include "study/sweep.hpp"
#include "study/team.hpp"

namespace crossway::study {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;
using Texts = std::vector<std::string>;

constexpr double kNone = std::numeric_limits<double>::quiet_NaN();

Texts labels(const Texts& sets, const Texts& sweeps = {}) {
  Texts all;
  for (const Setting& setting : sweep(sets, sweeps)) all.push_back(setting.label);
  return all;
}

TEST(Estimates, FollowStudentsT) {
  // The deviation is the root of 2.5, and t is 2.7764 for four degrees of freedom.
  const report::Estimate five = *estimate(std::array{1.0, 2.0, kNone, 3.0, 4.0, 5.0});
  EXPECT_EQ(five.seeds, 5U);
  EXPECT_DOUBLE_EQ(five.mean, 3);
  EXPECT_NEAR(*five.margin, 2.7764 * std::sqrt(2.5 / 5), 1e-4);
  EXPECT_EQ(verdict_on(five), "higher");
  EXPECT_NEAR(*estimate(std::array{-1.0, -3.0})->margin, 12.7062, 1e-4);
  EXPECT_EQ(verdict_on(*estimate(std::array{-1.0, -3.0})), "not significant");
  EXPECT_EQ(verdict_on(*estimate(std::array{0.0, 0.0})), "the same");
  EXPECT_FALSE(estimate(std::array{7.0})->margin);
  EXPECT_FALSE(estimate(std::array{kNone}));
}

TEST(Sweeps, TakeListsRangesArraysAndRepeats) {
  EXPECT_THAT(labels({"a=1, 2"}), ElementsAre("a=1", "a=2"));
  EXPECT_THAT(labels({"a=1", "b=5", "a=2"}), ElementsAre("a=1", "a=2"));
  EXPECT_THAT(labels({}, {"a=20..31:5"}), ElementsAre("a=20", "a=25", "a=30"));
  EXPECT_THAT(labels({}, {"a=0.8:1:0.1,3..2"}), ElementsAre("a=0.8", "a=0.9", "a=1", "a=3", "a=2"));
  EXPECT_THAT(labels({}, {"a=[1,2],{ b = 1, c = 2 },\"x,y\""}),
              ElementsAre("a=[1,2]", "a={ b = 1, c = 2 }", "a=\"x,y\""));
  EXPECT_THAT(labels({"run.clock_start=07:30:00,17:00:00"}),
              ElementsAre("run.clock_start=07:30:00", "run.clock_start=17:00:00"));
  EXPECT_THAT(labels({"counts.0.file=../a.csv,king's.csv,b.csv"}), testing::SizeIs(3));
  EXPECT_THAT(labels({"a=1,2"}, {"b=x,y"}), ElementsAre("a=1 b=x", "a=1 b=y", "a=2 b=x", "a=2 b=y"));
  EXPECT_THAT(sweep(Texts{"a=[1,2]", "b=1,2"}).back().overrides, ElementsAre("a=[1,2]", "b=2"));
}

TEST(Sweeps, RefuseWhatCannotBeMeant) {
  for (const char* bad : {"a", "a=", "a=1,,2", "a=1..5:0", "a=1..1e9", "a=20:5:40", "run.seed=1,2"}) {
    EXPECT_THAT([&] { labels({}, {bad}); }, ThrowsMessage<InputError>(HasSubstr(std::string("--sweep ") + bad)));
  }
  EXPECT_THROW(labels({"a=1..30", "b=1..30"}), InputError);
}

TEST(Records, ComeBackToTheBit) {
  Record record(2);
  record[0] = {0.1 + 0.2, 1e-300, 1.0 / 3, kNone};
  const Record back = decode(encode(record)).value();
  EXPECT_EQ(back[0][0], record[0][0]);
  EXPECT_EQ(encode(back), encode(record));
  EXPECT_TRUE(std::isnan(back[0][3]));
  EXPECT_FALSE(decode(encode(record).substr(0, 40)));
}

/// Rank 0 of two, the other of which says one thing and then nothing.
class OneLiner : public Ranks {
 public:
  OneLiner(std::string line, bool& was_aborted) : line_(std::move(line)), was_aborted_(&was_aborted) {}
  [[nodiscard]] int rank() const override { return 0; }
  [[nodiscard]] int size() const override { return 2; }
  void send(int /*to*/, std::string /*text*/) override {}
  std::optional<Message> receive() override {
    return line_.empty() ? std::nullopt : std::optional(Message{1, std::exchange(line_, {})});
  }
  void abort() override { *was_aborted_ = true; }

 private:
  std::string line_;
  bool* was_aborted_;
};

TEST(Teams, GiveUpARankThatFallsSilent) {
  bool was_aborted = false;
  {
    Team team(std::make_unique<OneLiner>("H1 " + std::to_string(engine_key()) + " 0", was_aborted),
              std::chrono::milliseconds(20));
    team.gather({}, [] { return false; });
    Crew crew({}, 0);
    const auto wait = [&] {
      while (team.exchange(crew).empty()) crew.collect(Team::kPoll);
    };
    EXPECT_THAT(wait, ThrowsMessage<std::runtime_error>(HasSubstr("rank 1 has stopped answering")));
  }
  EXPECT_TRUE(was_aborted);
}

/// Two rings of unlike shapes, and a signal of two phases.
PlanSpace two_signals() {
  return {.signals = {{.slots = {{.lost = 4, .least = 5},
                                 {.lost = 5.5, .least = 18.3},
                                 {.side = 1, .lost = 5, .least = 12},
                                 {.ring = 1, .lost = 5.5, .least = 15},
                                 {.ring = 1, .side = 1, .lost = 4, .least = 5},
                                 {.ring = 1, .side = 1, .lost = 5, .least = 9}}},
                      {.slots = {{.lost = 5, .least = 10}, {.side = 1, .lost = 5, .least = 10}}, .has_offset = true}},
          .cycles = {30, 120}};
}

void expect_allowed(const PlanSpace& space, const Plan& plan) {
  const double cycle = cycle_of(space.signals[1], plan[1]);
  EXPECT_LE(cycle, space.cycles.to + 1e-6);
  for (std::size_t signal = 0; signal < plan.size(); ++signal) {
    for (std::size_t i = 0; i < plan[signal].greens.size(); ++i) {
      EXPECT_GE(plan[signal].greens[i], space.signals[signal].slots[i].least - 1e-6);
    }
  }
  const std::vector<double>& greens = plan[0].greens;
  EXPECT_NEAR(greens[0] + greens[1] + greens[2] + 14.5, cycle, 1e-6);
  EXPECT_NEAR(greens[0] + greens[1] + 4, greens[3], 1e-6) << "the rings reach the barrier together";
  EXPECT_NEAR(greens[2], greens[4] + greens[5] + 4, 1e-6);
}

TEST(Searches, KeepToTheirBoundsAndBudgetAndFindTheLowestPoint) {
  const PlanSpace space = two_signals();
  std::set<Trial> asked;
  const Judge bowl = [&](std::span<const Trial> trials) {
    std::vector<double> costs;
    for (const auto& [plan, seed] : trials) {
      expect_allowed(space, plan);
      EXPECT_TRUE(asked.insert({plan, seed}).second);
      const double cycle = cycle_of(space.signals[1], plan[1]);
      costs.push_back(std::pow(cycle - 80, 2) + std::pow(plan[1].greens[1] - 20, 2) + std::pow(plan[1].offset - 45, 2) +
                      plan[0].greens[0] + static_cast<double>(seed));
    }
    return costs;
  };
  const std::array starts{space.fitted({{.greens = {40, 3, 90, 20, 20, 20}}, {.greens = {4, 60}}})};
  const Found found = search(space, starts, {.runs = 1500, .seeds = 3}, bowl);
  EXPECT_NEAR(cycle_of(space.signals[1], found.plan[1]), 80, 2);
  EXPECT_NEAR(found.plan[1].greens[1], 20, 1);
  EXPECT_NEAR(found.plan[1].offset, 45, 1);
  EXPECT_DOUBLE_EQ(found.plan[0].greens[0], 5);

  asked.clear();
  const Found short_of_time = search(space, starts, {.runs = 25, .seeds = 3}, bowl);
  EXPECT_EQ(short_of_time.runs, asked.size());
  EXPECT_LE(asked.size(), 25U);
}

}  // namespace
}  // namespace crossway::study
