#pragma once

// The rows of a log, before anything is made of their codes.

#include <compare>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "scenario/event_log.hpp"
#include "scenario/field.hpp"

namespace crossway::event_log {

constexpr int kDetectorOff = 81;
constexpr int kDetectorOn = 82;

struct Event {
  std::int64_t milliseconds = 0;
  int code = 0;
  int parameter = 0;

  [[nodiscard]] double time() const { return static_cast<double>(milliseconds) / 1000; }
  auto operator<=>(const Event&) const = default;
};

/// One controller's events in time order, from the start of the log and without repeats. Fills in the log's start,
/// duration and device, and counts the rows.
std::vector<Event> read_events(const scenario::FieldFile<scenario::EventLog>& file, scenario::EventLog& log,
                               Warnings& warnings);

/// "01136" and "1136.0" are both "1136".
std::string device_called(std::string_view cell);
/// -1 for a cell that is not a small whole number.
int whole_number_in(std::string_view cell);

}  // namespace crossway::event_log
