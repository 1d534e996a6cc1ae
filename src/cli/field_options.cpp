#include "cli/field_options.hpp"

#include <filesystem>
#include <format>

#include "cli/flags.hpp"
#include "core/error.hpp"
#include "edit/text/spelling.hpp"

namespace crossway::cli {
namespace {

using Texts = std::vector<std::string>;

/// A scenario's paths start from its own folder.
std::string path_of(const std::string& file, const std::string& flag) {
  if (file.empty() || file.starts_with("--")) throw InputError({flag}, "it has no file name", "give one after it");
  if (std::error_code ignored; !std::filesystem::exists(file, ignored)) {
    throw InputError({flag}, '"' + file + "\" cannot be read: there is no such file", "check its name");
  }
  return std::filesystem::absolute(file).string();
}

/// The one that goes with a file. Empty if none was given.
std::string paired(const Texts& values, const std::string& flag, const Texts& files, std::size_t index) {
  if (values.size() == files.size()) return values[index];
  if (values.size() < 2) return values.empty() ? "" : values.front();
  throw InputError(
      {flag}, std::format("there are {} of these, but {} to go with \"{}\"", values.size(), files.size(), files[index]),
      "give one for all the files, or one for each file of a kind, in order");
}

std::string section_of(const FieldOptions& options, const std::string& section, const std::string& flag,
                       const Texts& files) {
  std::string entries;
  for (std::size_t i = 0; i < files.size(); ++i) {
    edit::Value entry = edit::Value::table({{"file", path_of(files[i], flag)}});
    const auto put = [&](std::string_view key, const std::string& text) {
      if (!text.empty()) entry.put(key, text);
    };
    put("junction", paired(options.junctions, "--junction", files, i));
    put("node", paired(options.nodes, "--node", files, i));
    if (&files == &options.logs && !options.detectors.empty()) {
      put("detectors", path_of(paired(options.detectors, "--detectors", files, i), "--detectors"));
    }
    entries += (i > 0 ? ", " : "") + edit::spell(entry);
  }
  return std::format("{}=[{}]", section, entries);
}

}  // namespace

void add_field_options(Flags flags, FieldOptions& options) {
  flags.list("--counts", options.counts, "Take a junction's demand from turning counts: CSV, XLSX or UTDF", "FILE");
  flags.list("--timing", options.timings, "Take a junction's signal plan and volumes from a Synchro UTDF file", "FILE");
  flags.list("--signal-log", options.logs, "Drive a junction's lights from a controller's event log", "FILE");
  flags.list("--detectors", options.detectors, "Which phase each detector of the event log serves", "FILE");
  flags.list("--junction", options.junctions, "The junction that those files are for, if several fit", "ID|NAME");
  flags.list("--node", options.nodes, "Which of a file's own junctions to take, if it has several", "ID");
}

std::vector<std::string> as_overrides(const FieldOptions& options, bool is_import) {
  if (!options.detectors.empty() && options.logs.empty()) {
    throw InputError({"--detectors"}, "there is no event log that they belong to", "give --signal-log too");
  }
  Texts overrides;
  if (!options.counts.empty()) overrides.push_back(section_of(options, "counts", "--counts", options.counts));
  if (!options.timings.empty()) overrides.push_back(section_of(options, "timing", "--timing", options.timings));
  if (!options.logs.empty()) overrides.push_back(section_of(options, "signal_log", "--signal-log", options.logs));
  if (overrides.empty() && !is_import && (!options.junctions.empty() || !options.nodes.empty())) {
    throw InputError({options.junctions.empty() ? "--node" : "--junction"}, "there is no file that it is about",
                     "give --counts, --timing or --signal-log too; for a file that the scenario names, use "
                     "--set, as in counts.0.junction=ID");
  }
  return overrides;
}

}  // namespace crossway::cli
