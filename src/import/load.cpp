#include "import/load.hpp"

#include "import/assets/assets.hpp"
#include "import/assets/user_file.hpp"
#include "import/ground/ground_files.hpp"
#include "import/reading.hpp"
#include "import/sumo/sumo.hpp"
#include "scenario/toml.hpp"
#include "scenario/toml/physical_sections.hpp"
#include "scenario/toml/reader.hpp"

namespace crossway {
namespace {

bool is_toml(const std::filesystem::path& file) { return assets::in_lower_case(file.extension().string()) == ".toml"; }

Scenario read_foreign(const std::filesystem::path& file) {
  const std::string name = assets::in_lower_case(file.filename().string());
  if (name.ends_with(".sumocfg") || name.ends_with(".sumo.cfg") || name.ends_with(".sumocfg.gz")) {
    return sumo::read_scenario(file);
  }
  const bool is_xml = name.ends_with(".xml") || name.ends_with(".xml.gz");
  throw InputError({.file = file.string()}, "this is not a kind of scenario that Crossway reads",
                   is_xml ? "for SUMO, give the .sumocfg file that names the network and the routes"
                          : "give a .toml or .sumocfg file");
}

}  // namespace

std::shared_ptr<const Scenario> read_import(const scenario::Value& table, const std::string& file) {
  scenario::Reader reader(table, "the import");
  const auto name = reader.require("file");
  reader.finish();
  const std::string path = scenario::read_path(*name, file);
  if (is_toml(path)) reader.refuse("file", "a TOML file cannot be imported", "copy it, and change the copy");
  if (!std::filesystem::is_regular_file(path)) {
    reader.refuse("file", "the imported file \"" + path + "\" cannot be read",
                  "check the path, which starts from this file's folder");
  }
  return std::make_shared<const Scenario>(read_foreign(path));
}

Scenario load_document(scenario::Node root, const scenario::Reading& reading) {
  Scenario scenario = scenario::read_document(std::move(root), reading);
  ground::read_ground_files(scenario);
  assets::read_assets(scenario);
  return scenario;
}

Scenario load_scenario(const std::filesystem::path& file, std::span<const std::string> overrides) {
  if (is_toml(file))
    return load_document(scenario::parse_file(file), {.overrides = overrides, .importer = read_import});
  Scenario scenario = read_foreign(file);
  if (!overrides.empty()) apply_overrides(scenario, overrides);
  assets::read_assets(scenario);
  return scenario;
}

}  // namespace crossway
