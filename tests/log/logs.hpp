#pragma once

#include <filesystem>
#include <format>
#include <fstream>
#include <memory>
#include <string>
#include <string_view>

#include "import/event_log/event_log.hpp"
#include "support/cache_home.hpp"

namespace crossway::testing {

using LogFile = scenario::FieldFile<scenario::EventLog>;

constexpr std::string_view kLogHeading = "Timestamp,SignalId,EventCode,EventParam\n";

/// A row of controller 7, so many seconds after 07:00.
inline std::string event(double seconds, int code, int parameter) {
  const int minutes = static_cast<int>(seconds / 60);
  return std::format("2026-03-18 07:{:02}:{:04.1f},7,{},{}\n", minutes, seconds - (60 * minutes), code, parameter);
}

/// A green, and its yellow of 3.5 s.
inline std::string served(int phase, double from, double until) {
  return event(from, 1, phase) + event(until, 8, phase) + event(until + 3.5, 9, phase);
}

inline std::string hit(int detector, double at, double seconds = 0.5) {
  return event(at, 82, detector) + event(at + seconds, 81, detector);
}

/// Files that last as long as it does.
class LogFolder {
 public:
  [[nodiscard]] LogFile write(const std::string& events, const std::string& detectors = "") const {
    LogFile file{.path = (home_.path() / "events.csv").string()};
    std::ofstream(file.path) << events;
    if (detectors.empty()) return file;
    file.detectors = (home_.path() / "detectors.csv").string();
    std::ofstream(file.detectors) << detectors;
    return file;
  }

 private:
  CacheHome home_;
};

inline std::string all_of(const Warnings& warnings) {
  std::string text;
  for (const std::string& warning : warnings) text += warning + '\n';
  return text;
}

}  // namespace crossway::testing
