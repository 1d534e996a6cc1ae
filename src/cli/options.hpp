#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "cli/field_options.hpp"
#include "cli/live_options.hpp"
#include "study/optimize/brief.hpp"

namespace crossway::cli {

/// Which scenario to load, and what to change in it.
struct ScenarioOptions {
  std::string file;
  std::vector<std::string> overrides;
  std::optional<double> duration;
  std::optional<double> step;
  std::optional<std::uint64_t> seed;
  std::optional<int> threads;
  std::optional<double> demand_scale;
  std::optional<double> warm_up;
  std::optional<double> interval;
  std::optional<std::string> restore;
  bool may_be_empty = false;  ///< It may have nothing in it, and its file need not exist or be named.
};

/// Where a run writes. "-" is standard output.
struct OutputOptions {
  std::optional<std::string> summary;
  std::optional<std::string> trajectories;
  std::optional<std::string> save;
  std::optional<std::string> telemetry;
  std::optional<std::string> report;
  std::optional<std::string> tables;
  std::optional<std::string> lights;
};

/// One of the things that `compare` runs.
struct VariantOptions {
  std::string name;
  ScenarioOptions scenario;
  std::vector<std::string> typed;  ///< Those of its overrides that came from --set and --sweep.
};

struct StudyOptions {
  std::vector<std::string> files;
  std::vector<std::string> sweeps;
  std::vector<VariantOptions> variants;  ///< What those two come to.
  std::optional<std::string> journal;
  study::Brief brief;
  bool overwrite = false;
};

struct Options {
  enum class Action : std::uint8_t { Print, Run, Check, View, Edit, Import, Compare, Optimize, Export };

  Action action = Action::Print;
  std::string text;  ///< To print: the help or the version.
  ScenarioOptions scenario;
  FieldOptions field;  ///< They are among the scenario's overrides too.
  OutputOptions outputs;
  StudyOptions study;
  std::optional<std::string> record;
  std::optional<std::string> replay;
  std::optional<std::string> site;   ///< What `import` or `optimize` writes.
  std::optional<std::string> nodes;  ///< Those of a UTDF file that `import` takes.
  std::optional<int> port;
  bool no_open = false;
  LiveOptions live;
  std::optional<std::string> gltf;
  std::optional<std::string> web;
};

/// Throws InputError for a command line that makes no sense.
Options parse_options(int argc, const char* const* argv);

}  // namespace crossway::cli
