#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <unistd.h>

#include <cstdlib>
#include <ranges>

#include "edit/bench.hpp"
#include "edit/consequences.hpp"
#include "edit/random_edits.hpp"
#include "import/load.hpp"
#include "layout/layout.hpp"
#include "support/audit.hpp"
#include "support/seeds.hpp"

namespace crossway::edit {
namespace {

namespace fs = std::filesystem;
using test::Bench;
using ::testing::HasSubstr;

constexpr int kEdits = 14;

int seed_count() {
  const char* wanted = std::getenv("CROSSWAY_EDIT_SEEDS");  // NOLINT(concurrency-mt-unsafe)
  return wanted != nullptr ? std::stoi(wanted) : 3;
}

std::uint64_t hash_after_a_while(std::shared_ptr<const Site> site, const RunSettings& settings) {
  World world(std::move(site), settings);
  crossway::testing::Audit audit;
  audit.run(world, 8);
  EXPECT_THAT(audit.faults(), ::testing::IsEmpty());
  return world.state_hash();
}

class AnyEdits : public ::testing::TestWithParam<std::string> {
 protected:
  void SetUp() override { fs::copy(CROSSWAY_SOURCE_DIR "/tests/import/data", folder); }
  void TearDown() override { fs::remove_all(folder); }

  static std::string original() {
    if (GetParam() == "empty") return std::string(kEmptyScenario);
    return GetParam() == "imported" ? text_importing("tee.sumocfg") : test::text_of(test::example_file(GetParam()));
  }

  /// Gives the text at the start, and after each edit that changed it. Only an InputError may stop one.
  static std::vector<std::string> edit_at_random(Bench& bench, std::uint64_t seed) {
    test::RandomEdits edits(seed);
    std::vector texts{bench.text()};
    for (int tries = 0; texts.size() <= kEdits && tries < 4 * kEdits; ++tries) {
      const std::string request = to_json(edits.next(bench));
      SCOPED_TRACE(request);
      EXPECT_NO_THROW(bench.refusal_of(request)) << bench.text();
      if (bench.text() != texts.back()) texts.push_back(bench.text());
    }
    EXPECT_GT(texts.size(), kEdits / 2);
    return texts;
  }

  fs::path folder = fs::temp_directory_path() / ("crossway-edits-" + std::to_string(getpid()));
  fs::path file = folder / "site.toml";
};

TEST_P(AnyEdits, UndoneGiveTheOriginalBytesAndSavedGiveTheSameRun) {
  crossway::testing::for_seeds(seed_count(), [&](std::uint64_t seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    Bench bench(original(), file);
    const std::vector<std::string> texts = edit_at_random(bench, seed);
    SCOPED_TRACE(texts.back());

    std::ofstream(file, std::ios::binary) << bench.text();
    const Scenario& edited = bench.scenario();
    if (!edited.roads.empty() || !edited.footpaths.empty() || edited.physical) {
      const Scenario loaded = load_scenario(file);
      EXPECT_EQ(hash_after_a_while(std::make_shared<const Site>(lay_out(loaded)), loaded.run),
                hash_after_a_while(bench.model().site, edited.run));
    }

    for (const std::string& text : texts | std::views::reverse | std::views::drop(1)) {
      ASSERT_TRUE(bench.undo());
      ASSERT_EQ(bench.text(), text);
    }
    EXPECT_EQ(bench.text(), original());
    EXPECT_FALSE(bench.undo());
    ASSERT_TRUE(bench.redo());
    EXPECT_EQ(bench.text(), texts.at(1));
  });
}

INSTANTIATE_TEST_SUITE_P(From, AnyEdits,
                         ::testing::Values("empty", "imported", "crossroads", "roundabout", "campus", "offroad"),
                         [](const auto& each) { return each.param; });

TEST(History, AnInvalidEditIsExplainedAndChangesNothing) {
  Bench bench = Bench::example("crossroads");
  const auto site = bench.model().site;
  EXPECT_THAT(bench.refusal_of(R"({"op":"set","ref":{"kind":"site"},"key":"driving_side","value":"middle"})"),
              HasSubstr("middle"));
  EXPECT_THAT(bench.refusal_of(R"({"op":"set","ref":{"kind":"site"},"key":"import.file","value":"x"})"),
              HasSubstr("no setting"));
  EXPECT_THROW(bench.replace("format = "), InputError);
  EXPECT_EQ(bench.model().site, site);
  EXPECT_FALSE(bench.can_undo());
}

TEST(History, ABatchIsOneStepAndIsTakenWholeOrNotAtAll) {
  Bench bench;
  const std::string name = R"({"op":"set","ref":{"kind":"site"},"key":"name","value":"Yard"})";
  const auto with_seed = [&](const std::string& seed) {
    return R"({"op":"batch","edits":[)" + name + R"(,{"op":"set","ref":{"kind":"site"},"key":"run.seed","value":)" +
           seed + "}]}";
  };
  EXPECT_THAT(bench.refusal_of(with_seed("-1")), HasSubstr("0 or more"));
  bench.send(with_seed("7"));
  EXPECT_EQ(bench.text(), "format = 1\nname = \"Yard\"\n\n[run]\nseed = 7\n");
  EXPECT_TRUE(bench.undo());
  EXPECT_EQ(bench.text(), kEmptyScenario);
}

TEST(History, WhatAnEditTakesFromOtherThingsIsTold) {
  Bench bench = Bench::example("crossroads");
  const Document before = bench.model().document;
  bench.set({.kind = "road", .id = "north"}, "speed_limit_kmh", 30);
  EXPECT_EQ(consequences(before, bench.model().document, "road"), "");
  bench.send(R"({"op":"add","ref":{"kind":"road"},"points":[[150,150],[0,0]]})");
  EXPECT_THAT(consequences(before, bench.model().document, "road"), HasSubstr("took the phases from 1 signal"));
}

TEST(History, AStopStaysInItsPlaceWhenItsRoadIsLengthened) {
  Bench bench(R"(format = 1
junction = [{ id = "a", position = [0, 0] }, { id = "b", position = [200, 0] }]
road = [{ id = "r", from = "a", to = "b" }]
bus_stop = [{ id = "s", road = "r", position = 60 }]
)");
  bench.send(R"({"op":"move","ref":{"kind":"junction","id":"a"},"to":[-50,0]})");
  EXPECT_EQ(bench.get("bus_stop.0.position").number(), 110);
}

TEST(History, ANewEditForgetsWhatWasUndone) {
  Bench bench;
  bench.set({.kind = "site"}, "name", "A");
  bench.undo();
  bench.set({.kind = "site"}, "name", "B");
  EXPECT_FALSE(bench.redo());
  EXPECT_EQ(bench.scenario().name, "B");
}

}  // namespace
}  // namespace crossway::edit
