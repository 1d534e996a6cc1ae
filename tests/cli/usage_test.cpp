#include <fcntl.h>
#include <unistd.h>

#include <cstdlib>

#include "cli/program.hpp"

namespace crossway {
namespace {

TEST_F(Program, PrintsItsVersionAndHelp) {
  const Outcome version = shell("crossway --version");
  EXPECT_EQ(version.status, 0);
  EXPECT_TRUE(version.out.starts_with("crossway ")) << version.out;
  const Outcome help = shell("crossway run --help");
  EXPECT_EQ(help.status, 0);
  EXPECT_TRUE(help.out.contains("--trajectories")) << help.out;
}

TEST_F(Program, RefusesBadUsageWithCauseAndFix) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"", "no command"},
      {"chek site.toml", "did you mean check"},
      {"run", "SCENARIO"},
      {"run missing.toml", "missing.toml"},
      {"run site.toml --durration 5", "did you mean --duration"},
      {"run site.toml --step 0.01", "from 0.02 to 1"},
      {"run site.toml --step nan", "--step"},
      {"run site.toml --duration 1h", "--duration"},
      {"run site.toml --seed -1", "--seed"},
      {"run site.toml --threads 0", "--threads"},
      {"run site.toml --demand-scale -2", "--demand-scale"},
      {"run site.toml --set nonsense", "--set"},
      {"run site.toml --summary - --trajectories -", "already used for --summary"},
      {"run site.toml --summary ./site.toml", "already used for the scenario"},
      {"run site.toml --summary s.json --trajectories nowhere/t.csv", "nowhere/t.csv"},
      {"run site.toml --summary .", "cannot be written"},
      {"run site.toml --restore missing.snapshot", "missing.snapshot"},
      {"run site.toml --restore site.toml", "site.toml"},
      {"edit nowhere/new.toml --no-open", "its folder does not exist"},
      {"edit new.txt --no-open", "give a .toml"},
      {"view site.toml --port 70000", "--port"}};
  for (const auto& [arguments, message] : cases) {
    EXPECT_TRUE(fails(shell("crossway " + arguments), 2, message)) << arguments;
  }
  EXPECT_EQ(files(), std::set<std::string>{"site.toml"});
}

TEST_F(Program, NamesTheFileAndLineOfBadInput) {
  write("bad.toml", "format = 1\n\ndriving_sid = \"left\"\n");
  EXPECT_TRUE(fails(shell("crossway check bad.toml"), 2, "bad.toml:3"));
}

TEST_F(Program, ChecksAScenario) {
  const Outcome outcome = shell("crossway check --set defaults.road.lanes=3 site.toml --set run.seed=9");
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  for (const char* fact : {"lanes: 24", "movements: 12", "signal plans: 1", "seed 9"}) {
    EXPECT_TRUE(outcome.out.contains(fact)) << outcome.out;
  }
}

TEST_F(Program, ReportsAClosedPipeAndStillWritesTheSummary) {
  const Outcome outcome = shell("set -o pipefail; crossway run site.toml --trajectories - --summary s.json | true");
  EXPECT_TRUE(fails(outcome, 1, "standard output"));
  EXPECT_TRUE(read("s.json").contains("\"complete\": false"));
}

TEST_F(Program, KeepsTheOldFileWhenThereIsNoRoomForTheNew) {
  write("t.csv", "old");
  EXPECT_TRUE(fails(shell("ulimit -f 8; crossway run site.toml --trajectories t.csv"), 1, "t.csv: writing failed"));
  EXPECT_EQ(read("t.csv"), "old");
  EXPECT_EQ(files(), (std::set<std::string>{"site.toml", "t.csv"}));
}

TEST_F(Program, ShowsProgressOnlyOnATerminal) {
  const std::string command = "crossway run site.toml --duration 10";
  const Outcome plain = shell(command);
  EXPECT_EQ(plain.err, "");
  EXPECT_TRUE(plain.out.contains("simulated 10 s")) << plain.out;

  const int terminal = posix_openpt(O_RDWR | O_NOCTTY);
  ASSERT_EQ(unlockpt(terminal), 0);
  ASSERT_EQ(shell(command + " 2>" + ptsname(terminal)).status, 0);
  std::string shown(200, ' ');
  EXPECT_GT(::read(terminal, shown.data(), shown.size()), 0);
  EXPECT_TRUE(shown.contains("of 10 s")) << shown;
  close(terminal);
}

}  // namespace
}  // namespace crossway
