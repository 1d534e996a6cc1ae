#include "edit/files/importing_text.hpp"

#include <algorithm>

#include "core/dressing.hpp"
#include "core/map_sheet.hpp"
#include "edit/loader.hpp"
#include "edit/text/toml_text.hpp"
#include "import/osm/settings.hpp"
#include "scenario/toml/field_sections.hpp"
#include "scenario/toml/overrides.hpp"

namespace crossway::edit {
namespace {

namespace fs = std::filesystem;
using scenario::Node;

constexpr std::string_view kHeadForMap =
    R"(# A site made from a map. Map data © OpenStreetMap contributors, under the ODbL.
#
# Changes go below, by OpenStreetMap id, and still hold when the map is downloaded again:
#   [[change.road]]
#   id = "w4711"
#   speed_limit_kmh = 30
#
# [import] takes bbox, driving_side, elevation, keep_apart, traffic and people. Its origin, a latitude and a
# longitude, is where x and y are 0: leave it as it is. See docs/osm.md.

)";

constexpr std::string_view kHeadForSumo = R"(# A site made from a SUMO scenario.
#
# Changes go below, by SUMO's ids:
#   [[change.road]]
#   id = "edge"
#   speed_limit_kmh = 30

)";

Value plain_value(const Node& node) {
  if (node.type == Node::Type::Integer || node.type == Node::Type::Real) return node.number;
  if (node.type != Node::Type::List) return node.text;
  Value::List list;
  list.reserve(node.children.size());
  for (const Node& item : node.children) list.push_back(plain_value(item));
  return list;
}

Node document_of_overrides(const Origin& source) {
  Node root;
  for (const std::string& assignment : source.overrides) {
    if (is_about_import(assignment)) scenario::apply_override(root, assignment);
  }
  return root;
}

Value field_entries(const Node& section, const Origin& source, const fs::path& folder) {
  Value::List entries;
  for (const Node& given : section.children) {
    Value& entry = entries.emplace_back(Value::table());
    for (const std::string_view key : {"file", "junction", "node", "detectors"}) {
      const Node* value = given.find(key);
      if (value == nullptr) continue;
      const bool is_path = key == "file" || key == "detectors";
      entry.put(key, is_path ? path_from(folder, source.file.parent_path() / value->text) : value->text);
    }
  }
  return entries;
}

Value import_table(const Origin& source, const fs::path& folder) {
  const Node root = document_of_overrides(source);
  Value table = Value::table({{"file", path_from(folder, source.file)}});
  if (const Node* import = root.find("import")) {
    for (const Node& option : import->children) {
      const bool is_path = option.key == "elevation" || option.key == "file";
      table.put(option.key, is_path ? path_from(folder, source.file.parent_path() / option.text) : plain_value(option));
    }
  }
  if (const Node* side = root.find("driving_side")) table.put("driving_side", plain_value(*side));
  return table;
}

}  // namespace

std::string path_from(const fs::path& folder, const fs::path& file) {
  const fs::path way = fs::proximate(fs::absolute(file).parent_path(), fs::absolute(folder / "."));
  return (way / file.filename()).lexically_normal().generic_string();
}

fs::path toml_beside(fs::path file) {
  if (osm::is_map(file.stem())) file.replace_extension();
  return file.replace_extension(".toml");
}

bool is_about_import(std::string_view assignment) {
  assignment.remove_prefix(std::min(assignment.find_first_not_of(' '), assignment.size()));
  return assignment.starts_with("import.") || assignment.substr(0, assignment.find_first_of("= ")) == "driving_side" ||
         scenario::is_about_field(assignment);
}

std::string importing_text(const Origin& source, const fs::path& folder, const Content& earlier) {
  const Value table = import_table(source, folder);
  TomlText text(earlier.value_or(std::string(osm::is_map(source.file) ? kHeadForMap : kHeadForSumo) +
                                 text_importing(table["file"].text())));
  for (const auto& [key, value] : table.members()) {
    const bool is_at_top = key == "driving_side" && !text.root()[key].is_nothing();
    text.set(is_at_top ? KeyPath(key) : KeyPath("import") / key, value);
  }
  const Node given = document_of_overrides(source);
  for (const Node& section : given.children) {
    if (!std::ranges::contains(scenario::kFieldSections, section.key)) continue;
    text.set(KeyPath(section.key), field_entries(section, source, folder));
  }
  return text.text();
}

std::string with_origin_pinned(const std::string& text, const Scenario& scenario) {
  if (!scenario.dressing || !scenario.dressing->map) return text;
  TomlText pinned(text);
  const KeyPath path = KeyPath("import") / "origin";
  const MapSheet& sheet = *scenario.dressing->map;
  if (path.in(pinned.root()).is_nothing()) pinned.set(path, Value::List{sheet.latitude, sheet.longitude});
  return pinned.text();
}

}  // namespace crossway::edit
