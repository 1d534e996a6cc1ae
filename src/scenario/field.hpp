#pragma once

// What was counted, timed and logged at a real junction. The scenario names the files, `import` reads them, and
// layout joins them to the junction.

#include <memory>
#include <string>
#include <vector>

#include "core/error.hpp"

namespace crossway::scenario {

struct CountSheet;
struct EventLog;
struct TimingSheet;

template <class Content>
struct FieldFile {
  Source named_at;
  std::string path;
  std::string junction;   ///< Empty for the only one that fits.
  std::string node;       ///< Which of the file's junctions or controllers. Empty for its only one.
  std::string detectors;  ///< Of an event log: the path of the file that says which detector serves which phase.
  std::shared_ptr<const Content> content;  ///< None until it is read.
  bool gives_plan = true;                  ///< Of a timing sheet. Otherwise only its volumes are taken.
};

struct Field {
  std::vector<FieldFile<CountSheet>> counts;
  std::vector<FieldFile<TimingSheet>> timings;
  std::vector<FieldFile<EventLog>> logs;
};

}  // namespace crossway::scenario
