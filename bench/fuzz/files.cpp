// The readers of files. They are written to the working folder.

#include "ground/files.hpp"

#include <format>
#include <fstream>
#include <memory>

#include "import/counts/counts.hpp"
#include "import/load.hpp"
#include "import/utdf/conversion.hpp"
#include "layout/layout.hpp"
#include "targets.hpp"
#include "world/world.hpp"

namespace crossway::fuzz {
namespace {

constexpr std::string_view kCrossroads = R"(format = 1
junction = [{ id = "centre", arms = ["north", "east", "south", "west"], arm_length = 40, control = "signal" }]
)";

std::string written(const std::string& name, std::string_view bytes) {
  std::ofstream(name, std::ios::binary) << bytes;
  return name;
}

void run_briefly(const Scenario& scenario) {
  RunSettings settings = scenario.run;
  settings.threads = 1;
  World world(std::make_shared<const Site>(lay_out(scenario)), settings);
  for (int step = 0; step < 5; ++step) world.step();
  Frame frame;
  world.capture(frame);
}

void run_crossroads_with(std::string_view section) {
  run_briefly(load_scenario(written("site.toml", std::string(kCrossroads).append(section))));
}

}  // namespace

void try_scenario(const Parts& parts) { run_briefly(load_scenario(written("site.toml", parts[0]))); }

void try_sumo(const Parts& parts) {
  const std::string configuration =
      std::format(R"(<configuration><net-file value="{}"/><route-files value="{}"/>{}</configuration>)",
                  written("a.net.xml", parts[0]), written("a.rou.xml", parts[1]), parts[2]);
  run_briefly(load_scenario(written("a.sumocfg", configuration)));
}

void try_osm(const Parts& parts) { run_briefly(load_scenario(written("a.osm", parts[0]))); }

void try_counts(const Parts& parts) {
  written("counts.csv", parts[1].empty()
                            ? parts[0]
                            : testing::zip({{"xl/workbook.xml", R"(<workbook><sheet name="a"/></workbook>)"},
                                            {"xl/worksheets/sheet1.xml", parts[0]},
                                            {"xl/sharedStrings.xml", parts[1]},
                                            {"xl/styles.xml", parts[2]}}));
  run_crossroads_with("counts = [{ file = 'counts.csv' }]");
}

void try_utdf(const Parts& parts) {
  written("timing.csv", parts[0]);
  if (parts[1].empty()) {
    run_crossroads_with("timing = [{ file = 'timing.csv', node = 1 }]");
  } else {
    run_briefly(utdf::convert("timing.csv", {}).scenario);
  }
}

void try_event_log(const Parts& parts) {
  written("events.csv", parts[0]);
  written("detectors.csv", parts[1]);
  run_crossroads_with(std::format("signal_log = [{{ file = 'events.csv'{} }}]",
                                  parts[1].empty() ? "" : ", detectors = 'detectors.csv'"));
}

void try_heightmap(const Parts& parts) {
  constexpr std::array kNames{"a.png", "a.tif", "a.raw", "n43e007.hgt", "a.zip", "a.raw.gz", "a.gpx", "a.gltf"};
  if (!std::ranges::contains(kNames, parts[0])) return;
  written(parts[0], parts[2]);
  std::string use = "[terrain]\nheightmap = '" + parts[0] + "'";
  if (parts[0] == "a.gpx") use = "[[course]]\nid = 'a'\ngpx = 'a.gpx'";
  if (parts[0] == "a.gltf") use = "[[building]]\nposition = [0, 0]\nmodel = 'a.gltf'";
  run_briefly(load_scenario(
      written("site.toml",
              std::format("format = 1\nprop = [{{ kind = 'crate', position = [0, 0] }}]\n{}\n{}", use, parts[1]))));
}

}  // namespace crossway::fuzz
