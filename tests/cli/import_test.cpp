#include <gmock/gmock.h>

#include "cli/program.hpp"

namespace crossway {
namespace {

using testing::AllOf;
using ::testing::HasSubstr;
using testing::Not;

/// A street 300 m long, and one that is being built.
std::string map_with(const std::string& way, const std::string& east = "11.004") {
  return "<osm><node id='1' lat='48' lon='11'/><node id='2' lat='48' lon='" + east +
         "'/><node id='3' lat='48.001' lon='11'/><way id='" + way +
         "'><nd ref='1'/><nd ref='2'/><tag k='highway' v='primary'/></way>"
         "<way id='99'><nd ref='1'/><nd ref='3'/><tag k='highway' v='construction'/></way></osm>";
}

TEST_F(Program, ImportWritesAFileThatRunsAsTheMapDoes) {
  write("town.osm", map_with("10"));
  const Outcome import = shell("mkdir sites; crossway import town.osm -o sites/town.toml --driving-side left");
  ASSERT_EQ(import.status, 0) << import.err;
  EXPECT_THAT(import.out, HasSubstr("it is not built yet (1)\n    way 99\n"));
  EXPECT_THAT(import.err, HasSubstr("traffic keeps left"));
  EXPECT_THAT(read("sites/town.toml"), AllOf(HasSubstr("file = \"../town.osm\""), HasSubstr("driving_side = \"left\""),
                                             HasSubstr("origin = [48.0005, 11.002]")));
  const auto hash_of = [&](const std::string& scenario) {
    return shell("crossway run " + scenario + " --duration 60 --summary - | grep -e state_hash -e credit").out;
  };
  EXPECT_THAT(hash_of("sites/town.toml"), AllOf(HasSubstr("OpenStreetMap"), hash_of("town.osm --driving-side left")));
  EXPECT_THAT(shell("crossway check town.osm").out, HasSubstr("OpenStreetMap contributors"));
  EXPECT_THAT(shell("crossway import town.osm -o -").out, AllOf(HasSubstr("[import]\n"), Not(HasSubstr("Dropped"))));
}

TEST_F(Program, ImportKeepsChangesAndListsThoseThatNoLongerApply) {
  write("old.osm", map_with("10"));
  write("new.osm", map_with("11", "11.006"));
  ASSERT_EQ(shell("crossway import old.osm -o town.toml --set import.traffic=2").status, 0);
  std::string text = read("town.toml") + "\n# Mine.\n[[change.road]]\nid = 'w10'\nspeed_limit_kmh = 30\n";
  write("town.toml", text);
  const Outcome again = shell("crossway import new.osm -o town.toml");
  EXPECT_EQ(again.status, 0) << again.err;
  EXPECT_THAT(again.out, HasSubstr("no longer applies: new.osm has no road \"w10\""));
  EXPECT_EQ(read("town.toml"), text.replace(text.find("old.osm"), 3, "new"));

  write("new.osm", "<html>Too many requests</html>");
  EXPECT_EQ(shell("crossway import new.osm -o town.toml").status, 2);
  EXPECT_EQ(read("town.toml"), text);
  const std::string own = read("site.toml");
  EXPECT_THAT(shell("crossway import old.osm -o site.toml").err, HasSubstr("imports nothing"));
  EXPECT_EQ(read("site.toml"), own);
}

TEST_F(Program, RefusesTheOptionsOfAMapWhereTheyMeanNothing) {
  write("town.osm", map_with("10"));
  for (const auto& [arguments, cause] : {std::pair{"site.toml --bbox 1,2,3,4", "only a map can be cut"},
                                         {"site.toml --elevation town.osm", "no place on the globe"},
                                         {"town.osm --bbox -1,2,3", "four numbers"},
                                         {"town.osm --bbox 48,11,49,12", "no roads within the bbox"},
                                         {"town.osm --driving-side middle", "left or right"}}) {
    const Outcome outcome = shell(std::string("crossway check ") + arguments);
    EXPECT_EQ(outcome.status, 2) << arguments;
    EXPECT_THAT(outcome.err, HasSubstr(cause));
  }
}

}  // namespace
}  // namespace crossway
