#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <format>
#include <utility>

#include "import/counts/counts.hpp"

namespace crossway::counts {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// As in "17:00+30 NBL 0-15:1 15-30:2", in minutes and without the empty bins.
std::string describe(const scenario::CountSheet& sheet) {
  constexpr std::array<std::string_view, 8> kBounds{"EB", "NEB", "NB", "NWB", "WB", "SWB", "SB", "SEB"};
  const auto start = static_cast<int>(sheet.start / 60);
  std::string text = std::format("{:02}:{:02}+{}", start / 60, start % 60, sheet.duration / 60);
  for (const auto& [what, bins, source, cell] : sheet.series) {
    std::string counts;
    for (const auto& bin : bins)
      counts += bin.count > 0 ? std::format(" {}-{}:{}", bin.begin / 60, bin.end / 60, bin.count) : "";
    if (counts.empty()) continue;
    text.append(" ").append(kBounds.at(std::to_underlying(what.bound)));
    if (what.turn) text += std::string_view("TLRU").at(std::to_underlying(*what.turn));
    if (what.kind) text.append("/").append(name_of(*what.kind));
    text.append(what.walkers ? "/walk" : "").append(counts);
  }
  return text;
}

class Sheets : public testing::Test {
 protected:
  /// Or the error.
  std::string read_tabs(const std::vector<table::Sheet>& sheets, const std::string& node = "") {
    warnings.clear();
    try {
      return describe(counts::read(sheets, node, warnings));
    } catch (const InputError& error) {
      return error.what();
    }
  }
  std::string read(std::string_view text, const std::string& node = "") {
    return read_tabs(table::parse_sheets(text, "c.csv"), node);
  }

  Warnings warnings;
};

// NOLINTBEGIN(bugprone-suspicious-missing-comma): long sheets take two lines.
TEST_F(Sheets, ReadAlikeInEveryLayout) {
  for (const char* text :
       {"time,NBL,NBT,SBL,SBT\n17:00,1,2,0,5\n17:15,3,4,0,6\n",
        "Main St count\nDate:,3/18/2026\n\nStart Time,NB Left,Northbound Thru,NB Total,From North T,Total,Notes\n"
        "5:15 PM,3,4,7,6,13,rain\n5:00 PM,1,2,3,5,8\nTotal,4,6,10,11,21\nPHF,0.3,0.4,0.4,0.5\nPage,1\n",
        ",Main St,,North Ave\n,Northbound,,Southbound\nTime,Left,Thru,Left,Thru\n"
        "1700,1,2,*,5\n1715,3,4,*,6\n,4,6,,11\n",
        ",,Northbound,,,Southbound,\n,L,T,R,L,T,R\n17:00,1,2,0,0,5,0\n17:15,3,4,0,0,6,0\n",
        ",Northbound,,Southbound\ntime,L,T,T,App Total,Int Total\n17:00,1,2,5,5,8\n17:15,3,4,6,6,13\n",
        "#,Time (hh:mm),NBL (veh/15 min),ＮＢＴ,SBT\n1,17：00,１,2,5\n2,17:15,3,4,6\n",
        "Leg,South,,North\nStart,Left,Thru,Thru\n17:00,1,2,5\n17:15,3,4,6\n",
        "时段,南进口左转,南进口直行,由北向南\n17:00-17:15,1,2,5\n17:15-17:30,3,4,6\n合计,4,6,11\n",
        "time,approach,movement,count\n17:00,South,L,1\n,,T,2\n,SB,Thru,5\n17:15,NB,Left,3\n17:15,NB,T,4\n"
        "17:15,North,T,6\nTotal,,,21\n",
        "start,end,direction,Left,Through\n17:00,17:15,N,1,2\n17:00,17:15,S,,5\n17:15,17:30,N,3,4\n17:15,17:30,S,,6\n",
        "time,from,to,volume\n17:00,S,W,1\n17:00,S,N,2\n17:00,N,S,5\n17:15,S,W,3\n17:15,S,N,4\n17:15,N,S,6\n",
        "movement,17:00,17:15,Total\nNBL,1,3,4\nNBT,2,4,6\nSBT,5,6,11\nTotal,8,13,21\n",
        "Interval ending,NBL,NBT,SBT\n17:15,1,2,5\n17:30,3,4,6\n", "time,NBL,NBT,SBT\n0.708333,1,2,5\n0.71875,3,4,6\n",
        "time,NBL,NBT,SBT\n5:00-5:15 PM,1,2,5\n17:15 - 17:29,3,4,6\n17:00-17:30,4,6,11\n",
        "time,NBL,NBT,SBT\n17:00,1,2,5\n17:15,3,4,6\nPeak hour\ntime,NBL,NBT,SBT\n17:15,3,4,6\n",
        "time,NBL,NBT,SBT\n2026-03-18T17:00:00-05:00,1,2,5\n2026-03-18T17:15:00-05:00,3,4,6\n"}) {
    EXPECT_EQ(read(text), "17:00+30 NBT 0-15:2 15-30:4 NBL 0-15:1 15-30:3 SBT 0-15:5 15-30:6") << text;
    EXPECT_THAT(warnings, IsEmpty()) << text;
  }
}
// NOLINTEND(bugprone-suspicious-missing-comma)

TEST_F(Sheets, PassOverWhatCountingFirmsPutAroundTheirCounts) {
  for (const char* text :
       {"AM,NORTHBOUND,,SOUTHBOUND\n,1,2,0,1.5\n,NL,NT,SL,ST,TOTAL\n5:00 PM,1,2,0,5,8\n5:15 PM,3,4,0,6,13\n"
        ",NL,NT,SL,ST,TOTAL\nTOTAL VOLUMES :,4,6,0,11,21\nPEAK HR FACTOR :,0.333,0.375,0.000,0.458\n,,0.357,,0.458\n",
        "Interval Start,Main St,,Main St,15-min Total,Rolling One Hour\n,Northbound,,Southbound\n,LT,TH,TH\n"
        "5:00 PM,1,2,5,8,0\n5:15 PM,3,4,6,13,21\n",
        "Period Beginning At,Main St (Northbound),,Main St (Southbound),Total,Hourly Totals\n,Left,Thru,Thru\n"
        "5:00 PM,1,2,5,8\n5:15 PM,3,4,6,13,21\nPeak 15-Min Flowrates,Northbound,,Southbound\n,Left,Thru,Thru\n"
        "All Vehicles,12,16,24\nHeavy Trucks,0,4,0\n"}) {
    EXPECT_EQ(read(text), "17:00+30 NBT 0-15:2 15-30:4 NBL 0-15:1 15-30:3 SBT 0-15:5 15-30:6") << text;
    EXPECT_THAT(warnings, IsEmpty()) << text;
  }
  EXPECT_EQ(read("NBL,NBT\n1,2\nSBL,SBT\n3,4\n"), "00:00+60 NBT 0-60:2 NBL 0-60:1 SBT 0-60:4 SBL 0-60:3");
}

TEST_F(Sheets, KeepClassesPeopleAndUnusualTurnsApart) {
  EXPECT_EQ(read("time,s_appr_cars_l,NBL single-unit trucks,NBL articulated trucks,s_appr_bike,Peds South,NBU,NEL\n"
                 "8:00-9:00,1,2,3,4,6,7,8\n"),
            "08:00+60 NEBL 0-60:8 NB/walk 0-60:6 NB/bike 0-60:4 NBL/car 0-60:1 NBL/truck 0-60:5 NBU 0-60:7");
  const std::string classes = "08:00+60 NBL/car 0-60:7 NBL/truck 0-60:2";
  EXPECT_EQ(read(",Northbound\n,Left\ntime,Cars,Trucks,Total\n8:00-9:00,7,2,9\n"), classes);
  EXPECT_EQ(read("time,NBL total,NBL heavy\n8:00-9:00,9,2\n"), classes);
  EXPECT_EQ(read("Cars\ntime,NBL\n8:00-9:00,7\nTrucks\ntime,NBL\n8:00-9:00,2\n"), classes);
  EXPECT_EQ(read("time,movement,class,count\n8:00-9:00,NBL,Lights,7\n8:00-9:00,NBL,HGV,2\n"), classes);
  std::vector<table::Sheet> tabs;
  for (const auto& [name, count] : {std::pair{"Summary", 1}, {"Cars", 7}, {"Trucks", 2}, {"Totals", 9}}) {
    tabs.push_back(table::parse_sheets(std::format("time,NBL\n8:00-9:00,{}\n", count), "c.xlsx").front());
    tabs.back().name = name;
  }
  EXPECT_EQ(read_tabs(tabs), classes);
}

TEST_F(Sheets, TakeAClassOfSeveralKindsForItsCars) {
  for (const auto& [name, kind] : {std::pair{"Lights and Motorcycles", "car"},
                                   {"Cars & Light Goods", "car"},
                                   {"Motorcycles and Cars", "car"},
                                   {"Light Trucks", "van"},
                                   {"Passenger Buses", "bus"},
                                   {"Buses and Single-Unit Trucks", "truck"},
                                   {"Pedal Cycle", "bike"},
                                   {"P/C", "bike"},
                                   {"PC", "car"}}) {
    EXPECT_EQ(read(std::format("time,movement,class,count\n8:00-9:00,NBL,{},7\n", name)),
              std::format("08:00+60 NBL/{} 0-60:7", kind));
  }
}

TEST_F(Sheets, PassOverCarUnits) {
  EXPECT_EQ(read("time,from,to,Car,HGV,Total,PCU\n8:00-9:00,S,N,7,2,9,11\n"),
            "08:00+60 NBT/car 0-60:7 NBT/truck 0-60:2");
}

TEST_F(Sheets, AddRightTurnsOnRedToTheOthers) {
  for (const char* text :
       {"time,SBR,SB RTOR\n8:00-9:00,7,2\n", ",Southbound\ntime,Right,Right on Red\n8:00-9:00,7,2\n"})
    EXPECT_EQ(read(text), "08:00+60 SBR 0-60:9") << text;
}

TEST_F(Sheets, CountPeopleOnceBesideTheirCombinedColumn) {
  EXPECT_EQ(read(",Southbound\ntime,Peds CCW,Peds CW,Peds Combined\n8:00-9:00,1,2,3\n"), "08:00+60 SB/walk 0-60:3");
}

TEST_F(Sheets, TakeAnHoursRateForItsCount) {
  for (const char* text : {"time,NBL (veh/h)\n8:00-9:00,7\n", "time,movement,Volume (vph)\n8:00-9:00,NBL,7\n"})
    EXPECT_EQ(read(text), "08:00+60 NBL 0-60:7") << text;
}

TEST_F(Sheets, KnowATimeThatEndsItsBin) {
  for (const char* heading : {"Time (ending)", "15 min period ending", "End of interval", "截止时间"})
    EXPECT_EQ(read(std::format("{},NBL\n7:15,1\n7:30,2\n", heading)), "07:00+30 NBL 0-15:1 15-30:2") << heading;
  EXPECT_EQ(read("Hour Ending,NBL\n8,1\n9,2\n"), "07:00+120 NBL 0-60:1 60-120:2");
}

TEST_F(Sheets, FollowTheClockPastNoonAndMidnight) {
  EXPECT_EQ(read("time,NBL\n=\"0015\",3\n=\"2345\",1\n=\"0000\",2\n"), "23:45+45 NBL 0-15:1 15-30:2 30-45:3");
  EXPECT_EQ(read("time,NBL\n12:45,1\n1:00,2\n"), "12:45+30 NBL 0-15:1 15-30:2");
  EXPECT_EQ(read("date,time,NBL\n3/4/2026,23:45,1\n4/4/2026,0:00,2\n"), "23:45+30 NBL 0-15:1 15-30:2");
  EXPECT_EQ(read("hour,NBL\n7,1\n8,2\n"), "07:00+120 NBL 0-60:1 60-120:2");
  EXPECT_EQ(read("15 Minute Counts\ntime,NBL\n7:00,1\n7:30,2\n"), "07:00+45 NBL 0-15:1 30-45:2");
}

TEST_F(Sheets, WarnOfWhatWasNotCounted) {
  EXPECT_EQ(read("time,NBL,NBT,NBR\n7:00,1,*,*\n7:15,,2,*\n8:00,3,4,*\nTotal,5,6\n"),
            "07:00+75 NBT 15-30:2 60-75:4 NBL 0-15:1 60-75:3");
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("total in cell B5 is 5"), HasSubstr("07:30 to 08:00"),
                                    testing::EndsWith(R"(zero: C2 ("NBT"), B3 ("NBL"))")));
}

TEST_F(Sheets, LeaveOutPeopleWhoAreOnNoArm) {
  EXPECT_EQ(read("time,NBL,Peds\n7:00,1,5\n7:15,2,6\n"), "07:00+30 NBL 0-15:1 15-30:2");
  EXPECT_THAT(warnings, ElementsAre(HasSubstr(R"(C1 ("Peds") is left out)")));
}

TEST_F(Sheets, HaveOneOfTheirJunctionsChosen) {
  const std::string text = "TIME,INTID,NBL\n0700-0800,1,5\n0700-0800,2,6\n";
  EXPECT_EQ(read(text, "2"), "07:00+60 NBL 0-60:6");
  EXPECT_THAT(read(text), HasSubstr(R"(--node, or the key node, one of "1", "2")"));
  EXPECT_THAT(read(text, "3"), HasSubstr(R"(no junction "3")"));
}

TEST_F(Sheets, AreRefusedByTheCellThatIsAmbiguous) {
  for (const auto& [text, message] : std::vector<std::pair<std::string, std::string>>{
           {"time,NBL\n7:00,1\n7:00,2\n", R"(c.csv:3: cell B3 ("NBL") counts the same traffic as cell B2)"},
           {"time,NBL,NB Left\n7:00,1,1\n", R"(cell C2 ("NB Left") counts the same traffic)"},
           {"time,NBL\n7:00-7:30,1\n7:15-7:45,2\n", "cell B3"},
           {"time,NBL\n7:00,1.5\n", R"(cell B2 ("NBL") has "1.5")"},
           {"time,NBL\n7:00,-1\n", "cannot be negative"},
           {"time,NBL\n7:00,1.000\n", "thousands or a decimal"},
           {"time,NBL\n7:00,many\n", "not a number"},
           {"time,NBL,NXL\n7:00,1,2\n", "its heading in C1"},
           {"time,NBL\n7:00,1,2\n", "cell C2 has a number, but its column has no heading"},
           {"time,North Left\n7:00,1\n", "comes from that side or goes towards it"},
           {"time,NBL,NBL trucks\n7:00,5,1\n", "may or may not be part of cell B2"},
           {"time,NBL,NB trucks\n7:00,5,1\n", "may or may not be part of cell B2"},
           {"time,NBL\n7:00,1\n7:75,2\n", R"(cell A3 has "7:75")"},
           {"time,NBL\n7:00,1\n,2\n", "cell A3 has no time"},
           {"time,NBL\n7:00,1\n7:15,1\n7:31,1\n", "cell A4, 07:31 is out of step"},
           {"date,time,NBL\n2026-03-18,7:00,1\n2026-05-20,7:00,1\n", "63 days after"},
           {"time,movement,count\n7:00,NBL,1\n7:00,Sideways,2\n", R"(cell C3 ("Sideways count"))"},
           {"time,movement,Cars,SU\n7:00,NBL,5,1\n", R"(cell D2 ("NBL SU"))"},
           {"time,NBT,NBL PCU\n7:00,1,5\n", "its heading in C1"},
           {"time,movement,Car,PC\n7:00,NBL,5,1\n", "passenger cars or pedal cycles"},
           {"time,NBL (vph)\n7:00,40\n7:15,44\n", "cell B2 (\"NBL (vph)\") is an hourly rate"},
           {"Period,NBL\nAM Peak,5\nPM Peak,6\n", R"(cell A2 has "AM Peak", which is not a time)"},
           {"time,NBL,NBT\n7:00,1,2\nSBL,SBT\n3,4\n", "cell A4 has counts but no time"},
           {"Start (s),NBL\n0,1\n900,2\n", "its heading in A1"},
           {"a,b\n1,2\n", "no counts under a heading"},
           {"", "no counts under a heading"}}) {
    EXPECT_THAT(read(text), HasSubstr(message)) << text;
  }
}

}  // namespace
}  // namespace crossway::counts
