#pragma once

#include <string>
#include <vector>

namespace crossway::cli {

class Flags;

/// The flags that name count sheets, timing sheets and event logs. Each may be repeated.
struct FieldOptions {
  std::vector<std::string> counts;
  std::vector<std::string> timings;
  std::vector<std::string> logs;
  // One of each of these holds for all files. Several go with the files of each kind in order.
  std::vector<std::string> detectors;
  std::vector<std::string> junctions;
  std::vector<std::string> nodes;
};

void add_field_options(Flags flags, FieldOptions& options);

/// What they come to, as values of `--set`. Refuses one that has no file to go with, but for the nodes and junctions
/// that `import` is to take.
std::vector<std::string> as_overrides(const FieldOptions& options, bool is_import);

}  // namespace crossway::cli
