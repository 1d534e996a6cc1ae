#include "import/osm/osm.hpp"

#include <filesystem>
#include <format>
#include <numbers>
#include <utility>

#include "import/osm/import.hpp"

namespace crossway::osm {

void Import::note(ImportNote::Kind kind, std::string subject, std::string_view reason) {
  sheet.notes.push_back({kind, std::move(subject), std::string(reason)});
}

void Import::note(ImportNote::Kind kind, const Way& way, std::string_view reason) {
  const std::string_view name = way.tags["name"];
  note(kind, name.empty() ? std::format("way {}", way.id) : std::format("way {} ({})", way.id, name), reason);
}

Scenario make_scenario(const Map& map, const Options& options) {
  Import import{.map = &map, .options = options};
  Scenario& scenario = import.scenario;
  std::filesystem::path name = std::filesystem::path(map.file).stem();
  if (name.extension() == ".osm") name = name.stem();
  scenario.name = name.string();
  scenario.file = map.file;
  scenario.imported = scenario.from_map = true;
  import.sheet = {.latitude = map.origin.latitude,
                  .longitude = map.origin.longitude,
                  .low = map.low,
                  .high = map.high,
                  .credit = "© OpenStreetMap contributors"};
  import.dressing.latitude = map.origin.latitude * std::numbers::pi / 180;

  choose_driving_side(import);
  add_roads(import);
  separate_layers(import);
  add_surroundings(import);
  add_footways(import);
  add_elevation(import);
  add_traffic(import);
  add_people(import);

  import.dressing.map = std::make_shared<const MapSheet>(std::move(import.sheet));
  scenario.dressing = std::make_shared<const Dressing>(std::move(import.dressing));
  return std::move(scenario);
}

}  // namespace crossway::osm
