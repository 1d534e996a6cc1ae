#include <algorithm>
#include <cmath>
#include <format>

#include "study/support.hpp"

namespace crossway {
namespace {

using edit::Value;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

const std::string kSweep = "crossway compare poor.toml --sweep signal.centre.phases.0.green=15,60 ";

/// Starts a study, and sends it a signal once its journal has two runs.
std::string stopped(const std::string& command, const std::string& signal) {
  return "set -m\n" + command + R"( &
until [[ $(cat "$XDG_STATE_HOME"/crossway/studies/* 2>/dev/null | wc -l) -ge 3 ]]; do kill -0 $! || exit 9; sleep 0.002; done
kill -)" +
         signal + " $!; wait $!";
}

std::size_t count_of(const std::string& text, const std::string& part) {
  std::size_t count = 0;
  for (std::size_t at = text.find(part); at != std::string::npos; at = text.find(part, at + 1)) ++count;
  return count;
}

TEST_F(Study, GivesPairedDifferencesWithIntervals) {
  const Outcome outcome = succeed(kSweep + "--seeds 4 --seed 7 --summary s.json --tables t.csv --report r.html");
  const Value::List before = variant("s.json", 0)["runs"].list();
  const Value::List after = variant("s.json", 1)["runs"].list();
  ASSERT_EQ(after.size(), 4U);
  EXPECT_EQ(after.back()["seed"].number(), 10);
  double sum = 0;
  double squares = 0;
  for (std::size_t i = 0; i < after.size(); ++i) {
    EXPECT_EQ(after[i]["requested"], before[i]["requested"]) << "a seed brings the same vehicles to every variant";
    const double difference = after[i]["delay_s"].number() - before[i]["delay_s"].number();
    sum += difference;
    squares += difference * difference;
  }
  const Value difference = measures("s.json", 1)["delay_s"]["difference"];
  EXPECT_NEAR(difference["mean"].number(), sum / 4, 1e-9);
  EXPECT_NEAR(difference["high"].number(), (sum / 4) + (3.182446 * std::sqrt((squares - (sum * sum / 4)) / 3 / 4)),
              1e-3);
  EXPECT_LT(difference["high"].number(), 0);

  EXPECT_THAT(outcome.out, AllOf(HasSubstr("4 paired seeds (7 to 10)"), HasSubstr("lower"), HasSubstr("the same")));
  EXPECT_THAT(outcome.err, HasSubstr("variant 1 (signal.centre.phases.0.green=15) leaves demand unserved"));
  EXPECT_THAT(read("t.csv"), AllOf(HasSubstr("junction,centre,,delay_s,"), HasSubstr("approach,centre,SB,delay_s,"),
                                   HasSubstr("movement,centre,SBT,delay_s,signal.centre.phases.0.green=60,4,")));
  EXPECT_THAT(read("r.html"), AllOf(HasSubstr("<svg"), HasSubstr("SBT"), Not(HasSubstr("nan"))));
}

TEST_F(Study, HasTheFiguresOfARunAndNoIntervalFromOneSeed) {
  const Outcome outcome = succeed(
      "crossway compare poor.toml poor.toml --seeds 1 --seed 3 --summary s.json && "
      "crossway run poor.toml --seed 3 --summary run.json");
  const Value vehicles = edit::from_json(read("run.json"))["vehicles"];
  EXPECT_EQ(measures("s.json", 0)["requested"]["mean"], vehicles["requested"]);
  EXPECT_EQ(measures("s.json", 0)["waiting_to_enter"]["mean"], vehicles["waiting_to_enter"]);
  EXPECT_TRUE(measures("s.json", 1)["delay_s"]["difference"]["low"].is_nothing());
  EXPECT_THAT(outcome.out, AllOf(HasSubstr("One seed gives no confidence interval"), Not(HasSubstr("±"))));
  EXPECT_THAT(outcome.err, HasSubstr("has the same roads, signals and demand as variant 1"));
}

TEST_F(Study, SaysWhereADifferenceIsNotSignificant) {
  // The plan is the same and starts half a cycle on, so the seeds differ from each other by more than the variants do.
  const Outcome outcome = succeed(
      "crossway compare poor.toml --seeds 5 --warm-up 200 --duration 2600 --set signal.centre.phases.0.green=60 "
      "--set signal.centre.offset=0 --set signal.centre.offset=60");
  EXPECT_THAT(outcome.out, testing::ContainsRegex("Control delay[^\n]*\n[^\n]*not significant"));
}

TEST_F(Study, ComparesUnlikeSitesAndKeepsNamesAsText) {
  succeed(
      "cp site.toml '=<b>.toml'; crossway compare poor.toml '=<b>.toml' --duration 120 --seeds 2 "
      "--tables t.csv --report r.html");
  EXPECT_THAT(read("t.csv"), AllOf(HasSubstr("\"'=<b>.toml\""), Not(HasSubstr(",=<b>")), Not(HasSubstr("nan"))));
  EXPECT_THAT(read("r.html"), AllOf(HasSubstr("=&#60;b&#62;.toml"), Not(HasSubstr("=<b>"))));
}

TEST_F(Study, IsTheSameOnAnyNumberOfThreads) {
  const Outcome one = succeed(kSweep + "--seeds 3 --threads 1 --summary 1.json --report 1.html");
  const Outcome three = succeed(kSweep + "--seeds 3 --threads 3 --summary 3.json --report 3.html");
  EXPECT_EQ(one.out, three.out);
  EXPECT_EQ(read("1.json"), read("3.json"));
  EXPECT_EQ(read("1.html"), read("3.html"));
}

TEST_F(Study, ResumesAfterAnInterruptionOrAKill) {
  const std::string command = kSweep + "--seeds 40 --threads 1 --tables t.csv";
  const Outcome whole = succeed(command + " && mv t.csv whole.csv");
  EXPECT_THAT(whole.err, Not(HasSubstr("resuming")));
  for (const std::string signal : {"INT", "KILL"}) {
    const Outcome cut = shell(stopped(command, signal));
    EXPECT_EQ(cut.status, signal == "INT" ? 1 : 137);
    if (signal == "INT") {
      EXPECT_THAT(cut.err, HasSubstr("run the same command again to resume"));
    }
    EXPECT_EQ(files(), (std::set<std::string>{"poor.toml", "site.toml", "whole.csv"}));
    const Outcome resumed =
        succeed(command + " && cmp t.csv whole.csv && rm t.csv && rmdir $XDG_STATE_HOME/crossway/studies");
    EXPECT_THAT(resumed.err, HasSubstr("resuming: "));
    EXPECT_EQ(resumed.out, whole.out);
  }
}

TEST_F(Study, TakesFromAJournalOnlyWhatIsWholeAndStillTrue) {
  const std::string command = kSweep + "--seeds 2 --journal j ";
  const Outcome whole = succeed(command);
  const Outcome torn = succeed("truncate -s -30 j; sed -i '2s/,/1,/' j; " + command);
  EXPECT_THAT(torn.err, HasSubstr("2 of 4 runs are done"));
  EXPECT_EQ(torn.out, whole.out);
  EXPECT_THAT(succeed(command + "--seeds 3").err, HasSubstr("4 of 6 runs are done"));
  for (const char* change : {"--duration 300", "--demand-scale 0.5", "--warm-up 60", "--set flow.side.per_hour=201"}) {
    EXPECT_THAT(succeed(command + change).err, Not(HasSubstr("resuming"))) << change;
  }
  EXPECT_THAT(succeed("sed -i s/700/710/ poor.toml; " + command).err, Not(HasSubstr("resuming")));
}

TEST_F(Study, RefusesBadInputBeforeItRuns) {
  expect_refusal("crossway compare", "SCENARIO");
  expect_refusal("crossway compare poor.toml missing.toml", "missing.toml");
  expect_refusal("crossway compare poor.toml --seeds 0", "--seeds");
  expect_refusal("crossway compare poor.toml --sweep signal.centre.gren=20,30", "gren");
  expect_refusal("crossway compare poor.toml --warm-up 600", "leaves nothing");
  expect_refusal("crossway compare poor.toml --report poor.toml", "already used");
  expect_refusal("crossway compare poor.toml --tables no/t.csv", "cannot be written");
  expect_refusal("crossway compare poor.toml --journal site.toml", "not the journal of a study");
  EXPECT_EQ(read("poor.toml"), kPoorCrossroads);
}

TEST_F(Study, NeedsNoMpiLibrary) {
  EXPECT_THAT(succeed("ldd $(type -P crossway) | awk '{print $1}'").out,
              AllOf(HasSubstr("libc.so"), Not(HasSubstr("mpi"))));
}

/// Two ranks on this machine.
class StudyOnRanks : public Study {
 protected:
  void SetUp() override {
    Study::SetUp();
    if (std::string_view(CROSSWAY_MPIRUN).empty()) GTEST_SKIP() << "there is no MPI";
  }

  static std::string mpirun(const std::string& rest) {
    return std::format("timeout 120 '{}' {}", CROSSWAY_MPIRUN, rest);
  }
};

TEST_F(StudyOnRanks, GivesTheSameBytes) {
  const Outcome alone = succeed(kSweep + "--seeds 10 --tables 1.csv --summary 1.json --report 1.html");
  const Outcome shared =
      succeed(mpirun("-n 2 " + kSweep + "--seeds 10 --threads 1 --tables 2.csv --summary 2.json --report 2.html"));
  EXPECT_EQ(shared.out, alone.out);
  for (const char* kind : {"csv", "json", "html"}) {
    EXPECT_EQ(read(std::format("2.{}", kind)), read(std::format("1.{}", kind))) << kind;
  }
  EXPECT_THAT(shared.err, testing::ContainsRegex("runs by rank: [0-9]+, [1-9]"));
  EXPECT_EQ(count_of(shared.err, "warning"), count_of(alone.err, "warning"));
}

TEST_F(StudyOnRanks, EndWithOneErrorIfOneHasOtherInput) {
  const auto expect_error = [&](const std::string& first, const std::string& second, const std::string& words) {
    const Outcome outcome =
        shell(mpirun(std::format("-n 1 crossway compare {} : -n 1 crossway compare {}", first, second)));
    EXPECT_EQ(outcome.status, 2) << second;
    EXPECT_EQ(outcome.out, "");
    EXPECT_EQ(count_of(outcome.err, "error:"), 1U) << outcome.err;
    EXPECT_THAT(outcome.err, HasSubstr(words));
  };
  expect_error("poor.toml", "poor.toml --duration 60", "rank 1: its scenarios, options or seeds differ");
  expect_error("poor.toml", "missing.toml", "rank 1: missing.toml");
  expect_error("poor.toml --sweeep", "poor.toml --sweeep", "did you mean --sweep");
}

}  // namespace
}  // namespace crossway
