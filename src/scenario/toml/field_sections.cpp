#include "scenario/toml/field_sections.hpp"

#include <algorithm>
#include <format>
#include <memory>
#include <utility>

#include "scenario/field.hpp"
#include "scenario/toml/physical_sections.hpp"

namespace crossway::scenario {
namespace {

template <class Content>
void read_files(Reader& file, std::string_view section, const std::string& flag, const Scenario& scenario,
                std::vector<FieldFile<Content>>& files) {
  for (const Value& table : file.list(section)) {
    Reader reader(table, std::format("an entry of [[{}]]", section));
    FieldFile<Content> named{.named_at = reader.source()};
    // This is how the flag gets here.
    if (named.named_at.file.starts_with(std::format("--set {}=[", section))) named.named_at = {.file = flag};
    if (const auto path = reader.require("file")) named.path = read_path(*path, scenario.file);
    reader.read("junction", named.junction);
    reader.read("node", named.node);
    if (section == "timing") reader.read("plan", named.gives_plan);
    if (section == "signal_log") {
      if (const auto path = reader.find("detectors")) named.detectors = read_path(*path, scenario.file);
    }
    reader.finish();
    files.push_back(std::move(named));
  }
}

}  // namespace

bool is_about_field(std::string_view assignment) {
  assignment.remove_prefix(std::min(assignment.find_first_not_of(' '), assignment.size()));
  return std::ranges::contains(kFieldSections, assignment.substr(0, assignment.find_first_of(".= ")));
}

void read_field(Reader& file, Scenario& scenario) {
  Field field = scenario.field ? *scenario.field : Field();
  read_files(file, "counts", "--counts", scenario, field.counts);
  read_files(file, "timing", "--timing", scenario, field.timings);
  read_files(file, "signal_log", "--signal-log", scenario, field.logs);
  if (field.counts.empty() && field.timings.empty() && field.logs.empty()) return;
  scenario.field = std::make_shared<const Field>(std::move(field));
}

}  // namespace crossway::scenario
