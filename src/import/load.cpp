#include "import/load.hpp"

#include "import/assets/assets.hpp"
#include "import/assets/user_file.hpp"
#include "import/ground/ground_files.hpp"
#include "import/sumo/sumo.hpp"
#include "scenario/toml.hpp"

namespace crossway {

Scenario load_scenario(const std::filesystem::path& file, std::span<const std::string> overrides) {
  const std::string name = assets::in_lower_case(file.filename().string());

  if (name.ends_with(".toml")) {
    Scenario scenario = read_scenario(file, overrides);
    ground::read_ground_files(scenario);
    assets::read_assets(scenario);
    return scenario;
  }
  if (name.ends_with(".sumocfg") || name.ends_with(".sumo.cfg") || name.ends_with(".sumocfg.gz")) {
    Scenario scenario = sumo::read_scenario(file);
    if (!overrides.empty()) apply_overrides(scenario, overrides);
    assets::read_assets(scenario);
    return scenario;
  }
  const bool is_xml = name.ends_with(".xml") || name.ends_with(".xml.gz");
  throw InputError({.file = file.string()}, "this is not a kind of scenario that Crossway reads",
                   is_xml ? "for SUMO, give the .sumocfg file that names the network and the routes"
                          : "give a .toml or .sumocfg file");
}

}  // namespace crossway
