#include "cli/map_options.hpp"

#include <filesystem>
#include <format>

#include "edit/files/origin.hpp"
#include "edit/text/spelling.hpp"
#include "import/osm/settings.hpp"
#include "scenario/toml/reading.hpp"

namespace crossway::cli {
namespace {

namespace fs = std::filesystem;

struct Nature {
  bool is_map = false;  ///< Itself, or by its import.
  bool is_sumo = false;
  bool has_terrain = false;
  bool says_drape = false;
};

Nature nature_of(const std::string& file) {
  if (osm::is_map(file)) return {.is_map = true};
  if (edit::Origin{.file = file}.is_imported()) return {.is_sumo = true};
  if (std::error_code ignored; !fs::is_regular_file(file, ignored)) return {};
  const scenario::Node root = scenario::parse_file(file);
  const scenario::Node* import = root.find("import");
  const scenario::Node* name = import != nullptr ? import->find("file") : nullptr;
  const scenario::Node* terrain = root.find("terrain");
  const bool is_map = name != nullptr && osm::is_map(name->text);
  return {is_map, name != nullptr && !is_map, terrain != nullptr,
          terrain != nullptr && terrain->find("drape") != nullptr};
}

std::string bbox_override(const std::string& text, const Nature& nature) {
  const auto [low, high] = osm::read_bounds(text, {"--bbox"});
  if (!nature.is_map) {
    throw InputError({"--bbox"}, "only a map can be cut, and this scenario neither is one nor imports one",
                     "leave it out, or give an .osm, .osm.gz or .osm.pbf file");
  }
  return std::format("import.bbox=[{}, {}, {}, {}]", low.longitude, low.latitude, high.longitude, high.latitude);
}

std::string side_override(const std::string& side, const Nature& nature) {
  if (side != "left" && side != "right") {
    throw InputError({"--driving-side"}, '"' + side + "\" is not a value that it can take", "give left or right");
  }
  if (nature.is_sumo) {
    throw InputError({"--driving-side"}, "a SUMO network's lanes are drawn for one side already",
                     "build the network again, with or without netconvert's --lefthand");
  }
  return "driving_side=" + side;
}

std::vector<std::string> elevation_overrides(const std::string& file, const Nature& nature) {
  if (std::error_code ignored; !fs::is_regular_file(file, ignored)) {
    throw InputError({"--elevation"}, '"' + file + "\" cannot be read", "name a GeoTIFF or an SRTM tile");
  }
  // A scenario's paths start from its own folder.
  const std::string path = edit::spell(fs::absolute(file).string());
  if (nature.is_map) return {"import.elevation=" + path};
  if (!nature.has_terrain) {
    throw InputError(
        {"--elevation"}, "this scenario has no place on the globe, so nothing says where on the heights it lies",
        "give a map; or add [terrain] with heightmap, drape = true and the part to use, as docs/terrain.md says");
  }
  std::vector<std::string> overrides{"terrain.heightmap=" + path};
  if (!nature.says_drape) overrides.emplace_back("terrain.drape=true");
  return overrides;
}

}  // namespace

std::vector<std::string> as_overrides(const MapOptions& options, const std::string& scenario) {
  std::vector<std::string> overrides;
  if (!options.bbox && !options.driving_side && !options.elevation) return overrides;
  const Nature nature = nature_of(scenario);
  if (options.bbox) overrides.push_back(bbox_override(*options.bbox, nature));
  if (options.driving_side) overrides.push_back(side_override(*options.driving_side, nature));
  if (options.elevation) overrides.append_range(elevation_overrides(*options.elevation, nature));
  return overrides;
}

}  // namespace crossway::cli
