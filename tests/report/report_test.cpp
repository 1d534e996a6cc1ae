// The page and the CSV, as the program writes them.

#include <gmock/gmock.h>

#include <format>
#include <nlohmann/json.hpp>

#include "cli/program.hpp"
#include "measure/csv.hpp"
#include "report/page.hpp"
#include "report/plot.hpp"

namespace crossway {
namespace {

using Report = Program;
using ::testing::HasSubstr;
using ::testing::Not;

std::size_t count_of(std::string_view text, std::string_view part) {
  std::size_t count = 0;
  for (std::size_t at = text.find(part); at != std::string_view::npos; at = text.find(part, at + 1)) ++count;
  return count;
}

/// A street of signals 200 m apart. The side road of the last is the busiest.
std::string street(int signals) {
  std::string text = "format = 1\n[run]\nstep = 0.5\n";
  for (int i = 0; i < signals; ++i) {
    const std::string_view end = i == 0 ? R"(, { id = "in", angle_deg = 180 })" : "";
    text += std::format(R"([[junction]]
id = "j{0}"
position = [{1}, 0]
arms = [{{ id = "n{0}", angle_deg = 90 }}{2}]
[[road]]
id = "r{0}"
from = "j{0}"
to = {3}
[[signal]]
junction = "j{0}"
green = 25.5
phases = [{{ movements = ["EBT", "EBL", "WBT", "WBR"] }}, {{ movements = ["n{0}"] }}]
)",
                        i, 200 * i, end,
                        i + 1 < signals ? std::format("'j{}'", i + 1) : std::format("[{}, 0]", 200 * signals));
  }
  return text + std::format(
                    "[[flow]]\nid = 'main'\nfrom = 'in'\nto = 'r{0}'\nper_hour = 500\n"
                    "[[flow]]\nid = 'side'\nfrom = 'n{0}'\nto = 'r{0}'\nper_hour = 200\n",
                    signals - 1);
}

TEST(Csv, KeepsTextFromBeingAFormula) {
  EXPECT_EQ(csv_text("Mill Avenue 南"), "Mill Avenue 南");
  EXPECT_EQ(csv_text("a,\"b\""), R"("a,""b""")");
  for (const std::string text : {"=1+1", "+1", "-123#0", "@SUM(A1)", "\tx", "\rx", "  =1"}) {
    EXPECT_EQ(csv_text(text), "\"'" + text + '"');
  }
  EXPECT_EQ(csv_text("a;=1"), "\"a;'=1\"");
}

TEST(Plot, DrawsOnlyTheCornersOfALine) {
  const std::vector<Vec2> line{{0, 0}, {1, 0}, {2, 0}, {2, 5}, {2, 9}, {2, 1}};
  EXPECT_EQ(report::path_data(line), "M0.0 0.0 2.0 0.0 2.0 9.0 2.0 1.0");
}

TEST(Plot, ShortensALabelBetweenLetters) {
  EXPECT_EQ(report::shortened("中山路与人民路", 7), "中山路…");
  EXPECT_EQ(report::shortened("short", 7), "short");
}

TEST_F(Report, HoldsEveryPartAndNeedsNoNetwork) {
  write("one.toml", street(1));
  const Outcome run = shell(
      "crossway run one.toml --duration 700 --warm-up 100 --interval 300 --report r.html --tables t.csv --summary "
      "s.json");
  ASSERT_EQ(run.status, 0) << run.err;
  EXPECT_THAT(run.out, HasSubstr("GEH"));
  const std::string page = read("r.html");
  for (const char* part : {"Plan of the junction", "Timing diagram", "Time-space diagram", "Queue of approach EB",
                           "Measured cycle: 60.0 s, over", "<td>25.5</td>", "00:01:40–00:06:40", "one.toml"}) {
    EXPECT_THAT(page, HasSubstr(part));
  }
  for (const char* part : {"http:", "https:", "<script", "src=", "nan", "inf "}) {
    EXPECT_FALSE(page.substr(page.find("</a></p>")).contains(part)) << part;
  }

  const std::string csv = read("t.csv");
  EXPECT_EQ(shell("grep -o 'base64,[^\"]*' r.html | cut -d, -f2 | base64 -d").out, csv);
  EXPECT_TRUE(csv.starts_with(kCsvStart));
  EXPECT_EQ(count_of(csv, ","), 18 * count_of(csv, "\r\n"));
  const auto results = nlohmann::json::parse(read("s.json"))["results"];
  const auto& through = results["movements"].back();
  EXPECT_EQ(through["intervals"].size(), 2U);
  EXPECT_THAT(csv, HasSubstr(std::format("movement,j0,EBT,{},r0,whole,00:01:40,00:11:40,600,{},{},",
                                         through["from"].get<std::string>(), through["requested"].get<int>(),
                                         through["served"].get<int>())));
}

TEST_F(Report, MarksAPoorFitAndWarnsOfIt) {
  write("one.toml", street(1));
  ASSERT_EQ(shell("crossway run one.toml --duration 600 --demand-scale 4 --report r.html").status, 0);
  EXPECT_THAT(read("r.html"), HasSubstr("<td class=\"bad\">▲"));
  EXPECT_THAT(read("r.html"), HasSubstr("demand is more than the roads can take"));
}

TEST_F(Report, KeepsNamesAsText) {
  write("names.toml", R"(format = 1
name = "<script>alert('中山路')</script>"
[[junction]]
id = "=<b>人民&路"
arms = [{ id = "-<i>", angle_deg = 90 }, "east", "south", "west"]
[[flow]]
id = "f"
from = "east"
per_hour = 900
)");
  const Outcome run = shell("crossway run names.toml --duration 120 --report r.html --tables t.csv");
  ASSERT_EQ(run.status, 0) << run.err;
  const std::string page = read("r.html");
  for (const char* part : {"<script", "<b>人", "-<i>"}) EXPECT_FALSE(page.contains(part)) << part;
  EXPECT_THAT(page, HasSubstr(report::escaped("=<b>人民&路")));
  EXPECT_THAT(page, HasSubstr("中山路"));
  EXPECT_THAT(read("t.csv"), HasSubstr("junction,\"'=<b>人民&路\","));
  EXPECT_THAT(read("t.csv"), Not(HasSubstr(",-")));
}

TEST_F(Report, ShowsACorridorAndTheBusiestJunctionsOfALargeSite) {
  write("street.toml", street(12));
  const Outcome run = shell("crossway run street.toml --duration 600 --report r.html");
  ASSERT_EQ(run.status, 0) << run.err;
  const std::string page = read("r.html");
  EXPECT_THAT(page, HasSubstr("The site has 12 junctions, of which this report shows 8"));
  EXPECT_EQ(count_of(page, "Plan of the junction"), 8U);
  EXPECT_THAT(page, HasSubstr("Eastbound from j7 to j11."));
  EXPECT_LT(page.find("Junction “j11”"), page.find("Junction “j0”"));
  EXPECT_LT(page.size(), 1'000'000U);
}

TEST_F(Report, CopesWithNothingToShow) {
  for (const std::string flags : {"--duration 30 --warm-up 60", "--duration 30 --warm-up 30", "--duration 0.1",
                                  "--duration 60 --demand-scale 0"}) {
    ASSERT_EQ(shell("crossway run site.toml --report r.html --tables t.csv " + flags).status, 0) << flags;
    EXPECT_TRUE(read("r.html").ends_with("</html>\n"));
    EXPECT_THAT(read("t.csv"), Not(HasSubstr("nan")));
  }
}

TEST_F(Report, OverwritesNoInputAndLeavesNothingHalfWritten) {
  write("counts.csv", "Time,NBT\n07:00,10\n07:15,12\n");
  const std::set<std::string> before = files();
  for (const std::string flags :
       {"--report site.toml", "--report a --tables a", "--counts counts.csv --tables counts.csv"}) {
    const Outcome run = shell("crossway run site.toml --duration 10 " + flags);
    EXPECT_EQ(run.status, 2) << flags;
    EXPECT_THAT(run.err, HasSubstr("is already used for"));
  }
  EXPECT_EQ(shell("crossway run site.toml --duration 10 --report r.html --tables missing/t.csv").status, 2);
  EXPECT_EQ(files(), before);
}

}  // namespace
}  // namespace crossway
