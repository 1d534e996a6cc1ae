#pragma once

// Pieces of scenario text.

#include <format>
#include <string>
#include <string_view>

#include "support/drive.hpp"

namespace crossway::testing {

constexpr double kTownSpeed = 50 / 3.6;
/// A car's, with room for rounding.
constexpr double kBrakingLimit = 4.5 + 1e-6;

/// Every driver wants exactly the limit.
inline std::string alike() { return "[vehicle_type]\ncar.speed_deviation = 0\nbus.speed_deviation = 0\n"; }

/// Four arms of 200 m round the origin. West to east is the major road.
inline std::string crossing(std::string_view control) {
  return std::format(R"([[junction]]
id = "centre"
control = "{}"
arms = ["north", {{ id = "east", priority = 1 }}, "south", {{ id = "west", priority = 1 }}]
)",
                     control);
}

/// East and west have green first. North and south follow 4.5 s after it ends.
inline std::string lights(double green) {
  return crossing("signal") + std::format(R"([[signal]]
junction = "centre"
green = {}
phases = [{{ movements = ["east", "west"] }}, {{ movements = ["north", "south"] }}]
)",
                                          green);
}

/// The one-way road "main", eastwards from the origin.
inline std::string straight(double length, std::string_view lanes = "1") {
  return std::format("[[road]]\nid = 'main'\nfrom = [0, 0]\nto = [{}, 0]\none_way = true\nlanes = {}\n", length, lanes);
}

/// Without `to`, turning shares decide.
inline std::string journey(std::string_view id, std::string_view from, std::string_view to) {
  return std::format("id = '{}'\nfrom = '{}'\n", id, from) + (to.empty() ? "" : std::format("to = '{}'\n", to));
}

inline std::string vehicle(std::string_view id, std::string_view from, std::string_view to = "", double depart = 0) {
  return std::format("[[vehicle]]\n{}depart = {}\n", journey(id, from, to), depart);
}

inline std::string flow(std::string_view id, std::string_view from, std::string_view to, double per_hour, double end) {
  return std::format("[[flow]]\n{}per_hour = {}\nend = {}\n", journey(id, from, to), per_hour, end);
}

/// `count` vehicles, `apart` seconds after each other.
inline std::string platoon(std::string_view id, std::string_view from, std::string_view to, int count, double apart) {
  return flow(id, from, to, 3600 / apart, (count - 0.5) * apart) + "spacing = 'even'\n";
}

inline std::string with_heavies() { return "type = { car = 7, van = 1, bus = 1, truck = 1 }\n"; }

inline std::string step_of(double seconds) { return std::format("run.step={}", seconds); }

/// Runs a scenario to its end, which must be sound.
inline Traces traces_of(const Scenario& scenario, double limit = 600) {
  Drive drive(scenario);
  Traces traces = drive.record_to(limit);
  EXPECT_TRUE(drive.ended_well()) << "with a step of " << scenario.run.step;
  return traces;
}

inline ::testing::AssertionResult everyone_finishes(const Scenario& scenario, double limit) {
  Drive drive(scenario);
  drive.run_to(limit);
  return drive.ended_well();
}

}  // namespace crossway::testing
