#include "web/folder.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "core/garage.hpp"
#include "scenery/bake/baker.hpp"
#include "scenery/deflate.hpp"
#include "scenery/user_buildings.hpp"
#include "serve/assets.hpp"
#include "serve/daylight.hpp"
#include "serve/overlays.hpp"
#include "serve/pages.hpp"
#include "serve/protocol.hpp"
#include "site/physical.hpp"
#include "web/parcel.hpp"

namespace crossway::web {
namespace {

using Files = std::map<std::string, std::string>;

/// Loose props stay where they stand, and a flow of rigid-body cars becomes ordinary traffic.
Site without_rigid_bodies(Site site) {
  site.garage = nullptr;
  site.warnings.clear();
  if (!site.physical) return site;
  Physical still = *site.physical;
  still.cars = {};
  still.springs.clear();
  for (Prop& prop : still.props) prop.mass = 0;
  // A game's courses only shape the ground.
  if (std::exchange(site.game, nullptr)) still.courses = {};
  site.physical = std::make_shared<const Physical>(std::move(still));
  return site;
}

/// The page unpacks these itself, since not every host compresses what it does not know. The extension is not one
/// that a host would take for an encoding.
void add_data(Files& files, std::string_view path, std::string_view bytes) {
  files["data" + std::string(path) + ".bin"] = deflated(bytes);
}

void add_viewer(Files& files) {
  for (const serve::ViewerFile& file : serve::viewer_files()) files[std::string(file.path.substr(1))] = file.content;
  std::string& page = files.at("index.html");
  page.insert(page.find("<title>"), "<meta name=\"crossway-engine\" content=\"own\" />\n    ");
  // A browser runs no module from a file, so this is all that it would show there.
  constexpr std::string_view kFromAFile = R"(<script>
    if (location.protocol === "file:") document.getElementById("banner").textContent =
      "This page needs a web server. To try it, run this in its folder: python3 -m http.server";
  </script>
  )";
  page.insert(page.find("</body>"), kFromAFile);
}

/// Says whether there are shadows: there are none at night.
bool add_light(Files& files, const Site& site, const RunSettings& settings, const scenery::Scenery& scenery) {
  scenery::Baker baker(scenery, scenery::user_building_triangles(site),
                       scenery::LightCache(scenery::LightCache::usual_folder()));
  const auto goes_on = [](double /*done*/) { return true; };
  add_data(files, kAmbientPath, baker.ambient(goes_on)->bytes);
  const Vec3 sun = serve::sun_at(site, serve::sun_start_of(settings)).towards;
  if (sun.z < scenery::kLowestBakedSun) return false;
  add_data(files, kShadowsPath, baker.sun(sun, goes_on)->bytes);
  return true;
}

/// Those that the description names.
void add_assets(Files& files, const Site& site) {
  for (const nlohmann::json& value : serve::describe_assets(site).flatten()) {
    if (!value.is_string()) continue;
    const auto path = value.get<std::string>();
    // A site plan shows only in the editor, and may be private.
    if (path.starts_with("/assets/user/plan")) continue;
    if (const auto asset = serve::find_asset(site, path)) add_data(files, path, asset->body);
  }
}

}  // namespace

bool has_rigid_bodies(const Site& site) {
  if (site.game || (site.garage && !site.garage->flows.empty())) return true;
  return site.physical && (!site.physical->cars.empty() || std::ranges::any_of(site.physical->props, &Prop::is_loose));
}

Files page_files(const Site& site, const RunSettings& settings) {
  const auto shown = std::make_shared<const Site>(without_rigid_bodies(site));
  Parcel parcel{.site = *shown, .settings = settings, .bounds = scenery::bounds_of(*shown)};
  parcel.settings.threads = 1;
  const scenery::Scenery scenery = scenery::build_scenery(*shown);

  Files files;
  add_viewer(files);
  std::string description = serve::Encoder(*shown).describe(World(shown, parcel.settings));
  description.insert(1, has_rigid_bodies(site) ? R"("rigidBodies":"leftOut",)" : R"("rigidBodies":"none",)");
  add_data(files, "/site.json", description);
  add_data(files, "/scenery.glb", to_glb(scenery));
  for (const std::string_view name : serve::overlay_names())
    add_data(files, "/overlays/" + std::string(name), *serve::draw_overlay(*shown, name));
  add_assets(files, *shown);
  parcel.has_shadows = add_light(files, *shown, settings, scenery);
  add_data(files, "/parcel", pack(parcel));
  return files;
}

}  // namespace crossway::web
