#include <algorithm>
#include <array>
#include <format>
#include <nlohmann/json.hpp>

#include "cli/program.hpp"
#include "cli/session.hpp"

namespace crossway {
namespace {

using Json = nlohmann::json;

std::string replaced(std::string text, std::string_view old, std::string_view with) {
  return text.replace(text.find(old), old.size(), with);
}

class Replaying : public Program {
 protected:
  static const std::string& round() {
    static const std::string kText = played_round().text;
    return kText;
  }

  Outcome replay(const std::string& text, const std::string& arguments = "") {
    write("r.jsonl", text);
    return shell(std::format("crossway run '{}' --replay r.jsonl {}", kArena, arguments));
  }

  static ::testing::AssertionResult ended(const Outcome& outcome, int status,
                                          std::initializer_list<std::string> parts) {
    const auto is_said = [&](const std::string& part) { return outcome.err.contains(part); };
    if (outcome.status == status && std::ranges::all_of(parts, is_said)) return ::testing::AssertionSuccess();
    return ::testing::AssertionFailure() << "status " << outcome.status << ": " << outcome.err;
  }
};

TEST_F(Replaying, EndsInTheSameStateWithTheRecordedSettings) {
  const Outcome outcome = replay(round(), "--summary - --threads 2 --save end.snapshot --record again.jsonl");
  ASSERT_TRUE(ended(outcome, 0, {"is the same as in r.jsonl", "human"}));
  const Json summary = Json::parse(outcome.out);
  EXPECT_TRUE(round().contains(summary["state_hash"].get<std::string>()));
  EXPECT_EQ(summary["seed"], 7);
  EXPECT_EQ(summary["game"]["rounds"][0]["players"].size(), 3U);
  EXPECT_EQ(read("again.jsonl"), round());
}

TEST_F(Replaying, FailsOnAnotherStateUnlessAnotherVersionRecordedIt) {
  const std::string edited = replaced(round(), R"("opponents":2)", R"("opponents":1)");
  EXPECT_TRUE(ended(replay(edited), 1, {"error: r.jsonl: the replay has state_hash"}));
  EXPECT_TRUE(ended(replay(round(), "--step 0.1"), 1, {"recorded with step 0.2"}));
  EXPECT_TRUE(ended(replay(replaced(edited, R"("version":")", R"("version":"old )")), 0, {"warning", "Crossway old"}));
}

TEST_F(Replaying, StopsSoonerOrRunsOnWithADuration) {
  EXPECT_TRUE(ended(replay(round(), "--duration 2"), 0, {"stopped at 2 s", "not compared"}));
  const Outcome outcome = replay(round(), "--duration 20");
  EXPECT_TRUE(ended(outcome, 0, {"is the same"}));
  EXPECT_TRUE(outcome.out.contains("simulated 20 s")) << outcome.out;
}

TEST_F(Replaying, PlaysACutOffFileAsFarAsItGoes) {
  const std::size_t line_end = round().find(R"("tick":30})") + 11;
  for (const std::size_t size : {line_end, line_end + 20}) {
    const Outcome outcome = replay(round().substr(0, size));
    EXPECT_TRUE(ended(outcome, 0, {"r.jsonl is cut off"}));
    EXPECT_TRUE(outcome.out.contains("simulated 6.2 s")) << outcome.out;
  }
}

TEST_F(Replaying, ReadsWhatAnEditorOnWindowsSaved) {
  std::string text = "\xEF\xBB\xBF";
  for (const char letter : round()) text += letter == '\n' ? "\r\n" : std::string(1, letter);
  EXPECT_TRUE(ended(replay(text + "\r\n"), 0, {"is the same"}));
}

TEST_F(Replaying, RefusesWhatItCannotPlayWithTheLineAndAFix) {
  const std::vector<std::array<std::string, 3>> faults{
      {R"("format":1)", R"("format":2)", "r.jsonl:1: this recording has format 2"},
      {R"("recording")", R"("snapshot")", "r.jsonl:1: this is not a recording"},
      {R"("step":0.2)", R"("step":0)", R"(r.jsonl:1: this line of the recording is damaged: "step")"},
      {R"("tick":0})", R"("tick":0)", "r.jsonl:2: this line of the recording is damaged: it is not one whole"},
      {R"("tick":0})", R"("tick":-1})", R"(r.jsonl:2: this line of the recording is damaged: "tick")"},
      {R"("driver":5)", R"("driver":5.5)", R"("driver" has a value)"},
      {R"("driver":5)", R"("driver":5,"diver":5)", R"("diver" is not a key)"},
      {R"("driver":5,)", "", "'driver' not found"},
      {R"("order":2)", R"("order":9)", "r.jsonl:3"},
      {R"("take_wheel")", R"("fly")", "r.jsonl:4"},
      {R"("state_hash":")", R"("state_hash":"x)", "hexadecimal"},
      {R"({"end")",
       R"({"end":{"tick":0,"substep":0,"state_hash":"0000000000000000"}})"
       "\n"
       R"({"end")",
       "after the line that ends"}};
  for (const auto& [old, with, message] : faults) {
    EXPECT_TRUE(ended(replay(replaced(round(), old, with)), 2, {message, "fix: "})) << with;
  }
  EXPECT_TRUE(ended(replay(""), 2, {"not a recording"}));
  EXPECT_TRUE(ended(replay(round(), "--set terrain.size=200"), 2, {"r.jsonl:1", "another site, 'Arena'", "terrain"}));
  EXPECT_TRUE(ended(shell("crossway run site.toml --replay absent"), 2, {"absent: the recording cannot be read"}));
}

TEST_F(Replaying, NeverOverwritesTheRecordingAndTakesNoSnapshot) {
  for (const char* output : {"--record", "--summary", "--trajectories", "--save"}) {
    EXPECT_TRUE(ended(replay(round(), std::format("{} ./r.jsonl", output)), 2, {"already used for --replay"}));
  }
  EXPECT_TRUE(ended(shell("ln r.jsonl link; crossway view site.toml --no-open --replay r.jsonl --record link"), 2,
                    {"already used for --replay"}));
  EXPECT_TRUE(ended(shell("crossway run absent.toml --record r.jsonl"), 2, {"absent.toml"}));
  EXPECT_TRUE(ended(shell("crossway run site.toml --record r.jsonl --restore s"), 2, {"cannot go with --record"}));
  EXPECT_EQ(read("r.jsonl"), round());
  EXPECT_TRUE(ended(replay(round(), "--restore s"), 2, {"cannot go with --replay"}));
}

TEST_F(Replaying, GoesBothWaysBetweenRunAndView) {
  const std::string stop =
      "await() { for i in {1..3000}; do grep -q \"$1\" $2 && break; sleep 0.02; done; kill $!; wait $!; }\n";
  ASSERT_EQ(shell("crossway run site.toml --duration 0.5 --seed 4 --record run.jsonl").status, 0);
  EXPECT_TRUE(ended(shell(stop + "crossway view site.toml --no-open --replay run.jsonl & await state_hash ../err"), 0,
                    {"at 0.5 s is the same"}));
  ASSERT_EQ(shell(stop + "crossway view site.toml --no-open --record view.jsonl & await http ../out").status, 0);
  EXPECT_TRUE(ended(shell("crossway run site.toml --replay view.jsonl"), 0, {"is the same"}));
}

TEST_F(Replaying, ARunGoesOnWhenItsRecordingCannotBeWritten) {
  const Outcome outcome = shell("crossway run site.toml --duration 5 --record /dev/full");
  EXPECT_TRUE(ended(outcome, 1, {"/dev/full: writing failed"}));
  EXPECT_TRUE(outcome.out.contains("simulated 5 s")) << outcome.out;
}

// It is opened as a later version would, whatever this version's physics has become since it was written.
TEST_F(Replaying, OpensFormat1) {
  const Outcome outcome =
      replay(replaced(read(kData + "format1.jsonl"), R"("version":")", R"("version":"old )"), "--summary -");
  ASSERT_TRUE(ended(outcome, 0, {"human"}));
  const Json summary = Json::parse(outcome.out);
  const Json& played = summary["game"]["rounds"][0];
  EXPECT_EQ(played["finished"], true);
  EXPECT_EQ(played["players"].size(), 3U);
  for (const Json& car : summary["cars"]) EXPECT_GT(car["distance_m"], 10) << car;
}

TEST_F(Replaying, OpensARecordingOfRelease05) {
  const Outcome outcome = shell(
      std::format("crossway run '{0}../../world/data/format2/rush.toml' --replay '{0}rush.jsonl' --summary -", kData));
  ASSERT_TRUE(ended(outcome, 0, {}));
  // Its commands stop the demand half way. Without them, 56 are asked for.
  EXPECT_EQ(Json::parse(outcome.out)["vehicles"]["requested"], 24);
}

}  // namespace
}  // namespace crossway
