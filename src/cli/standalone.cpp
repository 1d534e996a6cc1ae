#include "cli/standalone.hpp"

#include <algorithm>
#include <array>
#include <format>
#include <set>

#include "cli/load.hpp"
#include "cli/site_text.hpp"
#include "core/input_file.hpp"
#include "edit/files/importing_text.hpp"
#include "edit/loader.hpp"
#include "edit/text/spelling.hpp"
#include "layout/field/timing.hpp"
#include "scenario/field.hpp"
#include "scenario/timing_sheet.hpp"
#include "scenario/toml/limits.hpp"
#include "scenario/toml/overrides.hpp"
#include "scenario/toml/writer.hpp"

namespace crossway::cli {
namespace {

namespace fs = std::filesystem;
using edit::Document;
using edit::KeyPath;
using edit::Value;

/// All that is under one of these keys is a path, if it leads anywhere.
constexpr auto kPathKeys = std::to_array<std::string_view>(
    {"file", "model", "models", "skybox", "heightmap", "gpx", "elevation", "detectors"});

/// Does to the document what --set does to the file as it is read.
void write_override(Document& document, std::string assignment) {
  assignment.erase(0, assignment.find_first_not_of(' '));
  // An override finds arms and signals through the junctions, and starts new keys from the defaults.
  const std::set<std::string> sections{assignment.substr(0, assignment.find_first_of(".= ")), "junction", "defaults"};
  std::string text;
  for (const std::string& section : sections) {
    const Value& value = document.get(KeyPath(section));
    if (!value.is_nothing()) text += std::format("{} = {}\n", edit::spell_key(section), edit::spell(value));
  }
  scenario::Node root = scenario::parse_document(text, "--set");
  scenario::apply_override(root, assignment);
  for (const scenario::Node& section : root.children) {
    const Value value = edit::value_of(section);
    if (value != document.get(KeyPath(section.key))) document.set(KeyPath(section.key), value);
  }
}

/// With the options of the import alone, which decide what the other overrides can reach.
std::string starting_text(const ScenarioOptions& options, const Scenario& loaded) {
  const edit::Origin origin{.file = options.file, .overrides = options.overrides};
  if (origin.is_imported()) {
    return edit::with_origin_pinned(edit::importing_text(origin, origin.file.parent_path()), loaded);
  }
  Document document(read_given_file(options.file, "scenario", scenario::kLargestDocument));
  for (const std::string& assignment : options.overrides) {
    if (edit::is_about_import(assignment)) write_override(document, assignment);
  }
  return document.text();
}

void write_settings(Document& document, const RunSettings& written, const RunSettings& wanted) {
  const KeyPath run("run");
  if (written.duration != wanted.duration)
    document.set(run / "duration", wanted.duration ? Value(*wanted.duration) : Value());
  for (const auto& [key, member] : {std::pair{"step", &RunSettings::step},
                                    {"clock_start", &RunSettings::clock_start},
                                    {"demand_scale", &RunSettings::demand_scale},
                                    {"warm_up", &RunSettings::warm_up},
                                    {"interval", &RunSettings::interval}}) {
    if (written.*member != wanted.*member) document.set(run / key, wanted.*member);
  }
}

void erase_signal(Document& document, const std::string& id) {
  const Value::List& entries = document.get(KeyPath("signal")).list();
  const auto name_of = [](const Value& entry) { return entry["id"].text_or(entry["junction"].text_or("")); };
  const auto found = std::ranges::find(entries, id, name_of);
  if (found != entries.end()) document.erase(KeyPath("signal") / (found - entries.begin()));
}

/// A junction that a timing sheet takes over loses its signs, and the lights of any other signal.
void write_control(Document& document, const Scenario& before, const Scenario& after, const std::string& id) {
  const auto entry_in = [&](const Scenario& scenario) {
    return edit::value_of(scenario::write_entry(*std::ranges::find(scenario.junctions, id, &scenario::Junction::id)));
  };
  const Value old = entry_in(before);
  const Value changed = entry_in(after);
  for (const auto& [key, value] : changed.members()) {
    if (value != old[key]) document.set(document.path_of("junction", id) / key, value);
  }
}

void write_timing_sheets(Document& document, const Scenario& scenario) {
  if (!layout::has_timings(scenario)) return;
  const Scenario timed = layout::with_timings(scenario);
  for (const scenario::Signal& signal : scenario.signals) {
    if (!std::ranges::contains(timed.signals, signal.id, &scenario::Signal::id)) erase_signal(document, signal.id);
  }
  for (std::size_t i = 0; i < timed.field->timings.size(); ++i) {
    const std::string& junction = timed.field->timings[i].junction;
    const auto signal = std::ranges::find(timed.signals, junction, &scenario::Signal::junction);
    if (!scenario.field->timings[i].content->plan || signal == timed.signals.end()) continue;
    erase_signal(document, signal->id);
    write_control(document, scenario, timed, junction);
    document.add("signal", signal_table(*signal).put("id", signal->id == junction ? Value() : Value(signal->id)));
    document.set(KeyPath("timing") / i / "junction", junction);
    document.set(KeyPath("timing") / i / "plan", false);
  }
}

struct Removal {
  fs::path from;
  fs::path to;
  std::string original;  ///< An absolute path that is written here stays so. Those of flags do not.
};

void move_paths(Document& document, const KeyPath& path, const Value& value, bool is_path, const Removal& removal) {
  if (value.is_table()) {
    for (const auto& [key, member] : value.members()) {
      move_paths(document, path / key, member, (is_path && key != "front") || std::ranges::contains(kPathKeys, key),
                 removal);
    }
  } else if (value.is_list()) {
    for (std::size_t i = 0; i < value.list().size(); ++i)
      move_paths(document, path / i, value.list()[i], is_path, removal);
  } else if (is_path && value.is_text()) {
    std::string text = value.text();
    std::ranges::replace(text, '\\', '/');
    const bool stays = fs::path(text).is_absolute() ? removal.original.contains(text) : removal.from == removal.to;
    if (std::error_code ignored; !stays && !text.empty() && exists(removal.from / text, ignored)) {
      document.set(path, edit::path_from(removal.to, removal.from / text));
    }
  }
}

}  // namespace

std::string standalone_text(const ScenarioOptions& options, const Scenario& loaded, const fs::path& file) {
  const bool is_imported = edit::Origin{.file = options.file}.is_imported();
  const edit::Loader load = edit::loader_for(is_imported ? edit::toml_beside(options.file) : fs::path(options.file));
  const std::string start = starting_text(options, loaded);
  Document document(start, load(start).imported);
  for (const std::string& assignment : options.overrides) {
    if (!edit::is_about_import(assignment)) write_override(document, assignment);
  }
  const Scenario written = load(document.text()).scenario;
  write_settings(document, written.run, loaded.run);
  write_timing_sheets(document, written);

  const auto folder_of = [](const fs::path& name) { return weakly_canonical(fs::absolute(name).parent_path()); };
  Document moved(document.text());
  const Value root = moved.get({});
  move_paths(moved, {}, root, false,
             {folder_of(options.file), folder_of(file),
              is_imported ? "" : read_given_file(options.file, "scenario", scenario::kLargestDocument)});
  return moved.text();
}

}  // namespace crossway::cli
