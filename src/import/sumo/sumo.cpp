#include "import/sumo/sumo.hpp"

#include "import/sumo/config.hpp"
#include "import/sumo/demand.hpp"
#include "import/sumo/network.hpp"
#include "import/sumo/programs.hpp"
#include "import/sumo/roads.hpp"
#include "import/sumo/signals.hpp"
#include "import/sumo/skipped.hpp"

namespace crossway::sumo {

Scenario read_scenario(const std::filesystem::path& file) {
  Skipped skipped;
  const Config config = read_config(file, skipped);
  Scenario scenario{.name = file.stem().string(), .file = file.string(), .run = config.run};
  scenario.imported = true;

  Programs programs(config.run.clock_start, skipped);
  const Network network = read_network(config.network, programs, skipped);
  add_roads(network, scenario);
  add_demand({.config = &config, .network = &network, .skipped = &skipped}, programs, scenario);
  add_signals(network, programs, config.signals_off, scenario, skipped);

  scenario.warnings = skipped.warnings();
  return scenario;
}

}  // namespace crossway::sumo
