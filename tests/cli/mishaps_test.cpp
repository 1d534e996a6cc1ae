// Files as people save them, strangers' scenarios, and what befalls a program while it writes.

#include <nlohmann/json.hpp>

#include "cli/program.hpp"

namespace crossway {
namespace {

class Mishaps : public Program {
 protected:
  /// What a run came to, without its timings.
  std::string result_of(const std::string& command) {
    const Outcome outcome = shell(command + " --duration 60 --summary -");
    EXPECT_EQ(outcome.status, 0) << command << '\n' << outcome.err;
    const auto summary = nlohmann::json::parse(outcome.out, nullptr, false);
    return summary.is_object() ? summary["state_hash"].dump() + summary["results"].dump() : command;
  }
};

constexpr std::string_view kAsWindowsSavesIt = R"(
resave() { { printf '\xef\xbb\xbf'; sed 's/$/\r/' "$1"; } >"$2"; }
mkdir -p '路口 一'
)";

TEST_F(Mishaps, AMarkCrlfCapitalsChinesePathsAndALocaleChangeNothing) {
  const std::string elsewhere = "LC_ALL=de_DE.UTF-8 LANG=zh_CN.GB18030 TZ=Asia/Shanghai crossway run ";
  shell(std::string(kAsWindowsSavesIt) + "source='" CROSSWAY_SOURCE_DIR R"('
cp "$source"/examples/twin/* "$source"/tests/import/data/tee.* .
cp "$source/examples/four-phase.toml" four.toml
crossway run four.toml --duration 20 --save state --record tape
for name in four.toml map.osm counts.csv timing.csv tee.sumocfg state tape; do resave $name "路口 一/东 ${name^^}"; done
for name in tee.net.xml tee.rou.xml; do resave $name "路口 一/$name"; done)");
  const std::vector<std::pair<std::string, std::string>> twins{
      {"four.toml", "'路口 一/东 FOUR.TOML'"},
      {"tee.sumocfg", "'路口 一/东 TEE.SUMOCFG'"},
      {"map.osm --counts counts.csv --timing timing.csv --node 1",
       "'路口 一/东 MAP.OSM' --counts '路口 一/东 COUNTS.CSV' --timing '路口 一/东 TIMING.CSV' --node 1"},
      {"four.toml --restore state", "four.toml --restore '路口 一/东 STATE'"},
      {"four.toml --replay tape", "four.toml --replay '路口 一/东 TAPE'"}};
  for (const auto& [clean, saved] : twins) EXPECT_EQ(result_of(elsewhere + saved), result_of("crossway run " + clean));
}

TEST_F(Mishaps, AStrangersScenarioWritesNothingAndFetchesNothing) {
  shell("cp '" CROSSWAY_SOURCE_DIR "'/tests/import/data/tee.* .; echo private >secret.txt");
  write("a.sumocfg", R"(<!DOCTYPE configuration [<!ENTITY leak SYSTEM "secret.txt">]><configuration>&leak;
<net-file value="tee.net.xml"/><route-files value="tee.rou.xml"/>
<tripinfo-output value="secret.txt"/><summary-output value="../planted.xml"/></configuration>)");
  const auto before = files();
  const Outcome outcome = shell("crossway run a.sumocfg --duration 5; ls ..");
  EXPECT_TRUE(outcome.out.contains("simulated 5 s")) << outcome.err;
  EXPECT_FALSE(outcome.out.contains("planted") || (outcome.out + outcome.err).contains("private"));
  EXPECT_EQ(read("secret.txt"), "private\n");
  EXPECT_EQ(files(), before);
  // GDAL would take this for an address, if it were ever given a user's path.
  write("b.toml", "format = 1\nterrain = { heightmap = '/vsicurl/a.tif' }");
  EXPECT_TRUE(fails(shell("crossway run b.toml"), 2, "No such file"));
}

TEST_F(Mishaps, AKillWhileWritingLeavesTheOldFiles) {
  write("t.csv", "old");
  write("state", "older");
  shell(R"(crossway run site.toml --duration 1e9 --trajectories t.csv --save state &
while kill -0 $! && (($(awk '/wchar/ { print $2 }' /proc/$!/io) < 100000)); do sleep 0.01; done
kill -KILL $!; wait $!)");
  EXPECT_EQ(read("t.csv"), "old");
  EXPECT_EQ(read("state"), "older");
  EXPECT_EQ(shell("crossway run site.toml --duration 1 --trajectories t.csv").status, 0);
}

TEST_F(Mishaps, AnInterruptWhileLoadingIsExplained) {
  // The pipe opens for writing only once the program is reading it.
  const Outcome outcome =
      shell("mkfifo slow.toml; crossway run slow.toml --save state & exec 3>slow.toml; kill -TERM $!; wait $!");
  EXPECT_EQ(outcome.status, 143);
  EXPECT_TRUE(outcome.err.contains("error: interrupted")) << outcome.err;
  EXPECT_FALSE(files().contains("state"));
}

TEST_F(Mishaps, AFullDiskSparesEveryKindOfOutput) {
  for (const char* option : {"run site.toml --duration 60 --save", "run site.toml --duration 60 --summary",
                             "run site.toml --duration 60 --report", "export site.toml --gltf"}) {
    write("a.glb", "old");
    EXPECT_TRUE(fails(shell(std::string("ulimit -f 2; crossway ") + option + " a.glb"), 1, "a.glb: writing failed"))
        << option;
    EXPECT_EQ(read("a.glb"), "old");
    EXPECT_EQ(files(), (std::set<std::string>{"a.glb", "site.toml"}));
  }
  EXPECT_TRUE(fails(shell("crossway run site.toml --duration 1 --save /dev/full"), 1, "No space left"));
}

TEST_F(Mishaps, APortInUseIsNamed) {
  const Outcome outcome = shell(R"(crossway view site.toml --no-open >address &
until port=$(grep -oP ':\K[0-9]+' address); do sleep 0.01; done
crossway view site.toml --no-open --port "$port"; status=$?
kill $!; wait $!; exit $status)");
  EXPECT_NE(outcome.status, 0);
  EXPECT_TRUE(outcome.err.contains("in use") && outcome.err.contains("fix: ")) << outcome.err;
}

}  // namespace
}  // namespace crossway
