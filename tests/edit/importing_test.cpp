#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "edit/bench.hpp"
#include "import/load.hpp"
#include "layout/layout.hpp"
#include "world/world.hpp"

namespace crossway::edit {
namespace {

namespace fs = std::filesystem;
using test::Bench;
using ::testing::Contains;
using ::testing::HasSubstr;

const fs::path kFolder = CROSSWAY_SOURCE_DIR "/tests/import/data";
const std::string kImport = text_importing("tee.sumocfg");

World after_a_while(const Scenario& scenario) {
  World world(std::make_shared<const Site>(lay_out(scenario)), scenario.run);
  while (world.time() < 120) world.step();
  return world;
}

TEST(Importing, AFileThatOnlyImportsRunsAsTheImportedOneDoes) {
  EXPECT_EQ(after_a_while(Bench(kImport, kFolder / "site.toml").scenario()).state_hash(),
            after_a_while(load_scenario(kFolder / "tee.sumocfg")).state_hash());
}

/// Defaults, though empty, have every entry written out and read again.
TEST(Importing, EveryEntryOfARealNetworkCanBeWrittenOut) {
  const fs::path real = CROSSWAY_SOURCE_DIR "/../shared/data/sumo";
  for (const fs::path& file :
       {kFolder / "tee.sumocfg", real / "ingolstadt7/ingolstadt7.sumocfg", real / "wildau/flow1_Spaet.sumocfg"}) {
    if (!exists(file)) continue;
    const std::string text =
        text_importing(file.string()) + "[defaults]\nroad = {}\njunction = {}\nsignal = {}\nflow = {}\n";
    const World written = after_a_while(loader_for("site.toml")(text).scenario);
    const World plain = after_a_while(load_scenario(file));
    EXPECT_EQ(written.site().tracks.size(), plain.site().tracks.size()) << file;
    EXPECT_EQ(written.totals().requested, plain.totals().requested) << file;
  }
}

TEST(Importing, AChangeIsKeptByItsIdAndGoesWhenItIsTakenBack) {
  const Bench bench(kImport, kFolder / "site.toml");
  Document document = bench.model().document;
  const std::string id = bench.scenario().roads.front().id;
  const KeyPath key = document.path_of("road", id) / "pavement_width";
  document.set(key, 2);
  EXPECT_EQ(document.text(), kImport + "\n[[change.road]]\nid = \"" + id + "\"\npavement_width = 2\n");
  const Bench changed(document.text(), kFolder / "site.toml");
  EXPECT_EQ(changed.scenario().roads.front().id, id);
  EXPECT_EQ(changed.scenario().roads.front().pavement_width, 2);
  EXPECT_EQ(changed.scenario().roads.size(), bench.scenario().roads.size());
  document.erase(key);
  EXPECT_EQ(document.text(), kImport);
}

TEST(Importing, AnImportedEntryCanBeRemovedAndAnotherAdded) {
  const Bench bench(kImport, kFolder / "site.toml");
  Document document = bench.model().document;
  const std::string section = document.ids("flow").empty() ? "vehicle" : "flow";
  const std::string gone = document.ids(section).front();
  const Value copy = Value(document.get(KeyPath(section) / 0)).put("id", "mine");
  document.erase(KeyPath(section) / 0);
  EXPECT_FALSE(document.is_imported(document.add(section, copy)));
  const Scenario scenario = Bench(document.text(), kFolder / "site.toml").scenario();
  EXPECT_FALSE(std::ranges::contains(scenario.flows, gone, &scenario::Flow::id));
  EXPECT_EQ(scenario.flows.back().id, "mine");
  EXPECT_EQ(scenario.flows.size(), bench.scenario().flows.size());
}

TEST(Importing, AChangeThatNoLongerAppliesIsListedAndKept) {
  Bench bench(kImport + "[[change.road]]\nid = \"gone\"\nlanes = 3\n", kFolder / "site.toml");
  EXPECT_THAT(bench.site().warnings, Contains(HasSubstr("site.toml:5: this change no longer applies")));
  bench.set({.kind = "site"}, "name", "Tee");
  EXPECT_THAT(bench.text(), HasSubstr("id = \"gone\"\nlanes = 3"));
}

TEST(Importing, DeletingARoadInventsNoTraffic) {
  for (const std::string& id : Bench(kImport, kFolder / "site.toml").model().document.ids("road")) {
    Bench bench(kImport, kFolder / "site.toml");
    bench.apply(Value::table({{"op", "delete"}, {"ref", as_value(Ref{.kind = "road", .id = id})}}));
    EXPECT_FALSE(bench.text().contains("[[flow]]")) << bench.text();
  }
}

TEST(Importing, AnOverrideReachesAnImportedEntry) {
  const std::string id = load_scenario(kFolder / "tee.sumocfg").roads.back().id;
  const Loader load = loader_for(kFolder / "site.toml", {"road." + id + ".pavement_width=3"});
  EXPECT_EQ(load(kImport).scenario.roads.back().pavement_width, 3);
}

TEST(Importing, FaultsAreNamed) {
  const auto fault = [](const std::string& text) -> std::string {
    try {
      return Bench(text, kFolder / "site.toml").text();
    } catch (const InputError& error) {
      return error.what();
    }
  };
  EXPECT_THAT(fault(text_importing("none.sumocfg")), HasSubstr("site.toml:4: the imported file"));
  EXPECT_THAT(fault("format = 1\n[[change.road]]\nid = \"a\"\n"), HasSubstr("no file that they are made to"));
  EXPECT_THAT(fault(kImport + "[[change.raod]]\nid = \"a\"\n"), HasSubstr("\"road\""));
  EXPECT_THAT(fault(kImport + "[[change.road]]\nlanes = 2\n"), HasSubstr("does not say what it changes"));
}

}  // namespace
}  // namespace crossway::edit
