#include "import/load.hpp"

#include <utility>
#include <vector>

#include "core/text.hpp"
#include "import/assets/assets.hpp"
#include "import/field.hpp"
#include "import/ground/ground_files.hpp"
#include "import/osm/osm.hpp"
#include "import/osm/settings.hpp"
#include "import/reading.hpp"
#include "import/sumo/sumo.hpp"
#include "scenario/toml.hpp"
#include "scenario/toml/physical_sections.hpp"
#include "scenario/toml/reader.hpp"

namespace crossway {
namespace {

using scenario::Node;

bool is_toml(const std::filesystem::path& file) { return in_lower_case(file.extension().string()) == ".toml"; }

Scenario read_foreign(const std::filesystem::path& file) {
  const std::string name = in_lower_case(file.filename().string());
  if (name.ends_with(".sumocfg") || name.ends_with(".sumo.cfg") || name.ends_with(".sumocfg.gz")) {
    return sumo::read_scenario(file);
  }
  if (name.ends_with(".osm.bz2")) {
    throw InputError({.file = file.string()}, "a map that is packed with bzip2 is not read", "unpack it with bunzip2");
  }
  if (name.ends_with(".csv")) {
    throw InputError({.file = file.string()}, "a CSV file is not a scenario",
                     "make one of a Synchro UTDF file with `crossway import`, or give it to --counts or --timing");
  }
  const bool is_xml = name.ends_with(".xml") || name.ends_with(".xml.gz");
  throw InputError(
      {.file = file.string()}, "this is not a kind of scenario that Crossway reads",
      is_xml ? "for SUMO, give the .sumocfg file that names the network and the routes; a map's name ends in .osm"
             : "give a .toml or .sumocfg file, or a map: .osm, .osm.gz or .osm.pbf");
}

/// The document that only imports a map.
Node document_importing(const std::filesystem::path& map) {
  const Source source{.file = map.string()};
  if (std::error_code ignored; !is_regular_file(map, ignored)) {
    throw InputError(source, "the file cannot be read", "check its name, and that you may read it");
  }
  const Node format{
      .type = Node::Type::Integer, .source = source, .key = "format", .text = "1", .number = 1, .integer = 1};
  const Node file{.type = Node::Type::Text, .source = source, .key = "file", .text = map.filename().string()};
  std::filesystem::path stem = map.stem();
  if (osm::is_map(stem)) stem = stem.stem();
  const Node name{.type = Node::Type::Text, .source = source, .key = "name", .text = stem.string()};
  return {.source = source, .children = {format, name, {.source = source, .key = "import", .children = {file}}}};
}

/// A map's lanes and arrows depend on the driving side, so wherever that is given it becomes a key of the import.
/// Returns the overrides to apply.
std::vector<std::string> pass_driving_side_to_map(Node& root, std::span<const std::string> given) {
  std::vector<std::string> overrides(given.begin(), given.end());
  Node* import = root.find("import");
  const Node* file = import != nullptr ? import->find("file") : nullptr;
  if (file == nullptr || !osm::is_map(file->text)) return overrides;
  const auto is_side = [](const Node& node) { return node.key == "driving_side"; };
  if (const Node* side = root.find("driving_side")) {
    std::erase_if(import->children, is_side);
    import->children.push_back(*side);
    std::erase_if(root.children, is_side);
  }
  for (std::string& assignment : overrides) {
    assignment.erase(0, assignment.find_first_not_of(' '));
    if (assignment.substr(0, assignment.find_first_of("= ")) == "driving_side") assignment.insert(0, "import.");
  }
  return overrides;
}

}  // namespace

std::shared_ptr<const Scenario> read_import(const scenario::Value& table, const std::string& file) {
  scenario::Reader reader(table, "the import");
  const auto name = reader.require("file");
  const bool is_map = name && osm::is_map(name->text());
  osm::Options options = is_map ? osm::read_options(reader, file) : osm::Options{};
  reader.finish();
  const std::string path = scenario::read_path(*name, file);
  if (is_toml(path)) reader.refuse("file", "a TOML file cannot be imported", "copy it, and change the copy");
  if (!std::filesystem::is_regular_file(path)) {
    reader.refuse("file", "the imported file \"" + path + "\" cannot be read",
                  "check the path, which starts from this file's folder");
  }
  if (!is_map) return std::make_shared<const Scenario>(read_foreign(path));
  options.file = path;
  return std::make_shared<const Scenario>(osm::make_scenario(osm::read_map(options), options));
}

Scenario load_document(scenario::Node root, const scenario::Reading& reading, const std::filesystem::path& uploads) {
  const std::vector<std::string> overrides = pass_driving_side_to_map(root, reading.overrides);
  const TimesGiven given = times_given(root, overrides);
  Scenario scenario = scenario::read_document(std::move(root), {overrides, reading.importer, reading.may_be_empty});
  read_field_files(scenario, given);
  ground::read_ground_files(scenario);
  assets::read_assets(scenario, uploads);
  return scenario;
}

Scenario load_scenario(const std::filesystem::path& file, std::span<const std::string> overrides) {
  if (is_toml(file) || osm::is_map(file)) {
    return load_document(is_toml(file) ? scenario::parse_file(file) : document_importing(file),
                         {.overrides = overrides, .importer = read_import});
  }
  Scenario scenario = read_foreign(file);
  if (!overrides.empty()) apply_overrides(scenario, overrides);
  read_field_files(scenario, times_given({}, overrides));
  assets::read_assets(scenario);
  return scenario;
}

}  // namespace crossway
