#pragma once

// Which of a controller's detectors count its vehicles, so that each vehicle is counted once.

#include <map>
#include <string>
#include <vector>

#include "core/error.hpp"
#include "scenario/event_log.hpp"

namespace crossway::event_log {

/// What one detector did.
struct Trace {
  std::vector<double> hits;
  std::vector<double> releases;  ///< When it went off after a vehicle had stood on it.
};
using Traces = std::map<int, Trace>;

/// Those of the best kind that each phase has, by a table of detectors.
std::vector<scenario::EventLog::Detector> mapped_detectors(const std::string& path, const Source& named_at,
                                                           const scenario::EventLog& log, const Traces& traces,
                                                           Warnings& warnings);

/// At most one for each phase, by how they behave and by their numbers.
std::vector<scenario::EventLog::Detector> guessed_detectors(const scenario::EventLog& log, const Traces& traces);

}  // namespace crossway::event_log
