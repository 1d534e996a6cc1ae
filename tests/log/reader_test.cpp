#include <gmock/gmock.h>

#include "log/logs.hpp"
#include "scenario/support.hpp"

namespace crossway::testing {
namespace {

using scenario::EventLog;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

class Reader : public ::testing::Test {
 protected:
  EventLog read(const std::string& text, const std::string& detectors = "", const std::string& node = "") {
    LogFile file = folder_.write(text, detectors);
    file.node = node;
    warnings_.clear();
    return event_log::read(file, warnings_);
  }
  EventLog read_rows(const std::string& rows, const std::string& detectors = "") {
    return read(std::string(kLogHeading) + rows, detectors);
  }
  [[nodiscard]] std::string told() const { return all_of(warnings_); }

 private:
  LogFolder folder_;
  Warnings warnings_;
};

/// As in "2: r0 G1.5 y10".
std::string spelled(const std::vector<EventLog::Output>& outputs) {
  std::string text;
  for (const EventLog::Output& output : outputs) {
    text += std::format("{}{}:", text.empty() ? "" : " ", output.number);
    for (const auto& [time, aspect] : output.changes) {
      text += std::format(" {}{:g}", std::string_view("ruyG").at(std::to_underlying(aspect)), time);
    }
  }
  return text;
}

std::vector<std::pair<int, int>> phases_of_detectors(const EventLog& log) {
  std::vector<std::pair<int, int>> pairs;
  pairs.reserve(log.detectors.size());
  for (const EventLog::Detector& detector : log.detectors) pairs.emplace_back(detector.number, detector.phase);
  return pairs;
}

TEST_F(Reader, ReadsEveryLayoutAlike) {
  for (const char* text : {
           "TimeStamp,DeviceId,EventId,Parameter\n2026-03-18 07:00:00.200,7,1,2\n2026-03-18 07:00:09.300,7,8,2\n"
           "2026-03-18 07:00:13.000,7,9,2\n",
           "Location Id,Timestamp,Event Code,Event Parameter\n7,3/18/2026 7:00:0.2,1,2\n7,3/18/2026 7:00:9.3,8,2\n"
           "7,3/18/2026 7:00:13,9,2\n",
           "Main Street\r\n\r\nparam;CODE;Time;Date\r\n2;9;07:00:13,0;18.03.2026\r\n2;1;07:00:00,2;18.03.2026\r\n"
           "2;8;07:00:09,3;18.03.2026\r\n",
           "7,2026-03-18T07:00:00.2,1,2\n7,2026-03-18T07:00:09.3,8,2\n7,2026-03-18T07:00:13.0,9,2\n",
           "07:00:00.2\t1\t2\n07:00:09.3\t8\t2\n07:00:13.0\t9\t2\n",
       }) {
    const EventLog log = read(text);
    EXPECT_EQ(spelled(log.phases), "2: r0 G0.2 y9.3 r13") << text;
    EXPECT_EQ(log.start, 7 * 3600) << text;
    EXPECT_EQ(log.duration, 14) << text;
    EXPECT_EQ(told(), "") << text;
  }
}

TEST_F(Reader, RunsPastMidnightHoweverTheDateIsWritten) {
  for (const auto& [evening, morning] : {std::pair("2026-12-31 ", "2027-01-01 "),
                                         {"3/4/2026 ", "3/5/2026 "},
                                         {"03/04/2026 ", "04/04/2026 "},
                                         {"", ""}}) {
    const EventLog log = read(std::format("Time,Code,Param\n{}00:00:05.5,8,4\n{}23:59:50.0,1,4\n", morning, evening));
    EXPECT_EQ(spelled(log.phases), "4: G0 y15.5") << evening;
    EXPECT_EQ(log.start, 86'390) << evening;
  }
}

TEST_F(Reader, KnowsWhatShowedBeforeTheFirstEvent) {
  const EventLog log = read_rows(event(0, 82, 30) + event(20, 8, 2) + event(2, 9, 4) + event(30, 1, 4));
  EXPECT_EQ(spelled(log.phases), "2: G0 y20 4: y0 r2 G30");
}

TEST_F(Reader, EndsACycleBeforeTheNextBeginsInTheSameTenth) {
  const EventLog log = read_rows(served(2, 0, 10) + event(15, 1, 2) + event(15, 11, 2) + event(15, 12, 2));
  EXPECT_EQ(spelled(log.phases), "2: G0 y10 r13.5 G15");
  EXPECT_EQ(log.tally.unpaired, 0U);
}

TEST_F(Reader, ReadsWalksOverlapsAndButtons) {
  const EventLog log = read_rows(served(2, 0, 30) + event(1, 21, 2) + event(8, 22, 2) + event(20, 23, 2) +
                                 event(2, 61, 1) + event(30, 62, 1) + event(33, 63, 1) + event(36, 64, 1) +
                                 event(38, 65, 1) + event(40, 90, 2) + event(40.4, 89, 2));
  EXPECT_EQ(spelled(log.walks), "2: r0 G1 y8 r20");
  EXPECT_EQ(spelled(log.overlaps), "1: r0 G2 y33 r36");
  ASSERT_EQ(log.buttons.size(), 1U);
  EXPECT_THAT(log.buttons.front().presses, ElementsAre(40));
  EXPECT_EQ(told(), "");
}

TEST_F(Reader, SurvivesAndCountsWhatIsWrong) {
  const EventLog log =
      read_rows(event(0, 1, 2) + event(0, 1, 2) + event(10, 9, 2) + "soon,7,1,2\n" + event(11, 999, 3) +
                event(12, 82, 2) + event(13, 82, 2) + event(14, 81, 2) + std::string(kLogHeading) +
                "2001-01-01 00:00:00.0,7,1,2\n" + event(20, 1, 2) + event(30, 1, 2));
  EXPECT_EQ(spelled(log.phases), "2: G0 r10 G20");
  EXPECT_THAT(log.detectors.at(0).hits, ElementsAre(12, 13));
  EXPECT_EQ(log.tally.unreadable, 2U);
  EXPECT_THAT(told(), HasSubstr("has 9 events: 3 unpaired, 1 repeated, and 1 with unknown"));
  EXPECT_THAT(told(), HasSubstr("events.csv:5: this row is no event"));
}

TEST_F(Reader, TakesOneOfSeveralControllers) {
  const std::string text = std::string(kLogHeading) + served(2, 0, 10) + "2026-03-18 08:00:00.0,0012,1,4\n";
  EXPECT_EQ(spelled(read(text, "", "12").phases), "4: G0");
  EXPECT_EQ(spelled(read(text, "", "7").phases), "2: G0 y10 r13.5");
  EXPECT_TRUE(refused([&] { read(text); }, {"2 controllers", "--node", "\"12\", \"7\""}));
  EXPECT_TRUE(refused([&] { read(text, "", "8"); }, {"no controller \"8\""}));
}

TEST_F(Reader, RefusesWhatIsNoLog) {
  EXPECT_TRUE(refused([&] { read("NBL,NBT\n1,2\n"); }, {"events.csv", "no event", "Timestamp"}));
  EXPECT_TRUE(refused([&] { read_rows(event(0, 43, 2)); }, {"no phase turns green"}));
  EXPECT_TRUE(refused([&] { read("Time,Device,Code\n07:00:00,7,82\n"); }, {"events.csv:1", "Parameter"}));
  // A spreadsheet saves a time with tenths like this.
  EXPECT_TRUE(refused([&] { read_rows("00:01.5,7,1,2\n00:09.5,7,8,2\n"); }, {"events.csv:2", "00:01.5", "format"}));
  EXPECT_TRUE(refused([&] { read_rows(hit(1, 0), "Detector,Phase\n1,two\n"); }, {"detectors.csv:2", "B2", "two"}));
  EXPECT_TRUE(refused([&] { read_rows(hit(1, 0), "Detector,Phase,Setback\n1,2,300 ft\n"); }, {"C2", "Setback ft"}));
  EXPECT_TRUE(refused([&] { read_rows(hit(1, 0), "Device,Detector,Phase\n8,1,2\n"); }, {"controller \"7\""}));
}

TEST_F(Reader, CountsEachLaneOnce) {
  std::string rows = served(2, 0, 10);
  for (int detector = 1; detector <= 9; ++detector) rows += hit(detector, detector);
  const EventLog by_role =
      read_rows(rows,
                "Phase,Parameter,Function\n2,1,Presence\n2,2,Advance\n2,3,Advance\n"
                "2,4,stop bar count\n4,5,Presence\n4,6,Stop bar count\n4,20,Advance\n6,2,Advance\n");
  EXPECT_THAT(phases_of_detectors(by_role), ElementsAre(std::pair(2, 2), std::pair(3, 2), std::pair(6, 4)));
  const EventLog by_lane = read_rows(rows, "Detector,Phase,Lane,Type\n1,2,1,presence\n2,2,1,advance\n3,2,2,presence\n");
  EXPECT_THAT(phases_of_detectors(by_lane), ElementsAre(std::pair(2, 2), std::pair(3, 2)));
  const EventLog in_line = read_rows(rows, "Detector,Phase,Function,Setback ft\n1,2,Advance,200\n2,2,Advance,400\n");
  ASSERT_THAT(phases_of_detectors(in_line), ElementsAre(std::pair(2, 2)));
  EXPECT_NEAR(in_line.detectors.front().setback.value_or(0), 121.92, 1e-6);
  EXPECT_EQ(read_rows(rows, "Detector,Phase\n1,2\n2,2\n").detectors.size(), 1U);
  EXPECT_THAT(told(), HasSubstr("only one counts"));
}

TEST_F(Reader, DoesNotGuessBetweenPhasesThatStartTogether) {
  std::string rows;
  for (int start = 0; start < 360; start += 60) {
    rows += served(2, start + 10, start + 30) + served(6, start + 10, start + 30) + hit(11, start + 1, 11);
  }
  EXPECT_TRUE(read_rows(rows).detectors.empty());
  EXPECT_THAT(told(), HasSubstr("none brings in vehicles"));
}

TEST_F(Reader, GuessesDetectorsAndSaysSo) {
  std::string rows;
  for (int start = 0; start < 360; start += 60) {
    // Detector 4 is not phase 4's, and 17 is.
    rows += served(2, start + 10, start + 30) + served(4, start + 40, start + 50) + hit(2, start + 15) +
            hit(4, start + 1, 11) + hit(17, start + 20, 22) + hit(18, start + 44);
  }
  EXPECT_THAT(phases_of_detectors(read_rows(rows)), ElementsAre(std::pair(2, 2), std::pair(17, 4)));
  EXPECT_THAT(told(), HasSubstr("detector 2 for phase 2, detector 17 for phase 4; give --detectors"));
}

}  // namespace
}  // namespace crossway::testing
