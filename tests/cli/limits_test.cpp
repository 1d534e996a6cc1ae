// Past each limit of docs/robustness.md, the refusal is clear, and needs less than 2 GiB.

#include <format>

#include "cli/program.hpp"
#include "ground/files.hpp"

namespace crossway {
namespace {

class Limits : public Program {
 protected:
  ::testing::AssertionResult is_refused(const std::string& arguments, const std::string& message) {
    // A sanitizer reserves terabytes of address space.
    const std::string cap = __has_feature(address_sanitizer) ? "" : "ulimit -v 2097152; ";
    return fails(shell(cap + "crossway run --duration 1 " + arguments), 2, message);
  }
  ::testing::AssertionResult is_refused(const std::string& name, const std::string& text, const std::string& message) {
    write(name, text);
    return is_refused(name, message);
  }
};

std::string times(std::size_t count, std::string_view text) {
  std::string all;
  for (std::size_t i = 0; i < count; ++i) all += text;
  return all;
}

/// 4 GB of something, in a few MB.
std::string bomb(const std::string& start, const std::string& filler) {
  return testing::gzip(start) + times(4096, testing::gzip(times((1U << 20U) / filler.size(), filler)));
}

TEST_F(Limits, OfAScenario) {
  const std::string start = "format = 1\n";
  EXPECT_TRUE(
      is_refused("a.toml", start + "a = " + times(1'000'000, "["), "a.toml:2: lists, tables or keys are nested"));
  EXPECT_TRUE(is_refused("a.toml", start + "[" + times(1'000'000, "a.") + "a]", "nested more than 32 deep"));
  EXPECT_TRUE(is_refused("a.toml", start + "a = [" + times(2'100'000, "1,") + "]", "2 million values"));
  EXPECT_TRUE(is_refused("site.toml --set run.step=nan", "from 0.02 to 1"));
  EXPECT_TRUE(is_refused("site.toml --set junction.centre.position=[inf,0]", "must be a number"));
  shell("truncate -s 5G huge.toml; ln -s /dev/zero endless.toml");
  EXPECT_TRUE(is_refused("huge.toml", "limit of 64 MB"));
  EXPECT_TRUE(is_refused("endless.toml", "limit of 64 MB"));
}

TEST_F(Limits, AreNotSetOffByCommentsAndText) {
  const std::string marks = times(100, "[{.");
  write(
      "a.toml",
      std::format(
          "# {0}\nname = \"\"\"\\\"{0}\"\"\"\"\nformat = 1\nroad = [{{ id = '{0}', from = [0.5, 0.5], to = [99, 0] }}]",
          marks));
  const Outcome outcome = shell("crossway check a.toml");
  EXPECT_EQ(outcome.status, 0) << outcome.err;
}

TEST_F(Limits, OfASite) {
  EXPECT_TRUE(is_refused("a.toml", "format = 1\n[[road]]\nid = 'a'\nfrom = [0, 0]\nto = [9e7, 0]",
                         "a.toml:2: road \"a\" runs for 90000 km"));
  std::string arms;
  for (int i = 0; i < 5000; ++i) arms += std::format("{{ id = 'a{}', angle_deg = {} }},", i, i * 0.07);
  EXPECT_TRUE(
      is_refused("a.toml", "format = 1\n[[junction]]\nid = 'hub'\narms = [" + arms + "]", "more than 64 roads"));
}

TEST_F(Limits, OfXml) {
  std::string entities = "<!ENTITY e0 'ha'>";
  for (int i = 1; i < 12; ++i) entities += std::format("<!ENTITY e{} '{}'>", i, times(10, std::format("&e{};", i - 1)));
  EXPECT_TRUE(is_refused("a.osm", "<!DOCTYPE osm [" + entities + "]><osm a='&e11;'/>", "entities expand"));
  EXPECT_TRUE(is_refused("a.osm", "<osm>" + times(1'000'000, "<a>"), "nested more than 256 deep"));
  EXPECT_TRUE(is_refused("a.sumocfg", "<configuration>" + times(1'000'000, "<a>"), "nested more than 256 deep"));
  EXPECT_TRUE(is_refused("a.osm", "<osm><node id='1' lat='NaN' lon='0'/></osm>", "cannot have lat"));
}

TEST_F(Limits, OfSumoTypes) {
  shell("cp '" CROSSWAY_SOURCE_DIR "'/tests/import/data/tee.* .");
  write("tee.rou.xml", "<routes><vType id='t' length='1e9'/></routes>");
  EXPECT_TRUE(is_refused("tee.sumocfg", "at most 100"));
  std::string doubling = "<routes><vType id='t0'/>";
  for (int i = 0; i < 60; ++i) doubling += std::format("<vTypeDistribution id='t{0}' vTypes='t{1} t{1}'/>", i + 1, i);
  write("tee.rou.xml", doubling + "</routes>");
  EXPECT_TRUE(is_refused("tee.sumocfg", "more than 100,000 members"));
}

TEST_F(Limits, OfWhatIsCompressed) {
  EXPECT_TRUE(is_refused("a.osm.gz", bomb("<osm a='", " "), "unpacks to more than 200 times"));
  write("a.csv.gz", bomb("time,NBL\n", "0,"));
  EXPECT_TRUE(is_refused("site.toml --counts a.csv.gz", "unpacks to more than 200 times"));
  write("a.raw.gz", bomb("", "ab"));
  EXPECT_TRUE(is_refused("a.toml", "format = 1\nterrain = { heightmap = 'a.raw.gz', size = 99, height = [0, 9] }",
                         "unpacks to more than 200 times"));
}

TEST_F(Limits, OfAPictureThatClaimsToBeVast) {
  std::string picture = testing::png(2, 2, 8, testing::Colour::Grey, "abcd");
  picture.replace(16, 8, testing::samples({900'000, 900'000}, testing::big, 4));
  picture.replace(29, 4, testing::big(testing::checksum(picture.substr(12, 17)), 4));
  write("a.png", picture);
  EXPECT_TRUE(
      is_refused("a.toml", "format = 1\nterrain = { heightmap = 'a.png', size = 99, height = [0, 9] }", "4097"));
}

TEST_F(Limits, OfSnapshotsAndRecordings) {
  write("deep", R"({"crossway":"snapshot","a":)" + times(1'000'000, "[") + times(1'000'000, "]") + "}");
  EXPECT_TRUE(is_refused("site.toml --restore deep", "not a snapshot"));
  EXPECT_TRUE(is_refused("site.toml --replay deep", "not a recording"));
  shell("truncate -s 9G huge");
  EXPECT_TRUE(is_refused("site.toml --restore huge", "limit of 8192 MB"));
  EXPECT_TRUE(is_refused("site.toml --replay huge", "limit of 1024 MB"));
}

TEST_F(Limits, AScenarioCannotMakeItWaitOnAPipe) {
  shell("mkfifo p.osm p.net.xml p.csv p.png p.toml");
  const std::string site = read("site.toml");
  for (const char* section : {"[[counts]]\nfile = 'p.csv'", "[terrain]\nheightmap = 'p.png'",
                              "[car_model.mine]\nfile = 'p.toml'", "[view.models]\ncar = 'p.png'"}) {
    EXPECT_TRUE(is_refused("a.toml", site + section, "a pipe or a device")) << section;
  }
  EXPECT_TRUE(is_refused("a.sumocfg", "<configuration><net-file value='p.net.xml'/></configuration>", "a pipe"));
}

TEST_F(Limits, RunningOutOfMemoryIsSaidPlainly) {
  if (__has_feature(address_sanitizer)) GTEST_SKIP() << "a sanitizer cannot run under a cap";
  shell("truncate -s 3G large");
  EXPECT_TRUE(fails(shell("ulimit -v 2097152; crossway run site.toml --restore large"), 1, "not enough memory"));
}

}  // namespace
}  // namespace crossway
