#include "serve/tile_shop.hpp"

#include <algorithm>
#include <charconv>
#include <format>

#include "scenery/bytes.hpp"
#include "serve/overlays.hpp"
#include "serve/overlays/drawings.hpp"
#include "serve/pages.hpp"

namespace crossway::serve {
namespace {

constexpr std::string_view kTileFolder = "/scenery/tiles/";
constexpr std::string_view kOverlayFolder = "/overlays/";
constexpr std::string_view kModelType = "model/gltf-binary";
constexpr std::string_view kBytesType = "application/octet-stream";
constexpr std::size_t kRecentTiles = 48;

Reply reply_of(std::string bytes, std::string_view type) {
  const auto body = std::make_shared<const std::string>(std::move(bytes));
  return {.type = type, .body = *body, .owner = body};
}

std::optional<int> integer_in(std::string_view text) {
  int number = 0;
  const char* const end = std::to_address(text.end());
  const auto [stop, error] = std::from_chars(std::to_address(text.begin()), end, number);
  return error == std::errc() && stop == end ? std::optional(number) : std::nullopt;
}

bool shows_nothing(const scenery::Scenery& streets) {
  for (std::size_t i = 0; i < scenery::kLooks.size(); ++i) {
    if (!streets.meshes[static_cast<scenery::Material>(i)].indices().empty()) return false;
  }
  return streets.copies.empty();
}

/// What an overlay's numbered inks stand for, in the whole site.
std::vector<std::uint32_t> key_to(std::string_view overlay, const scenery::Excerpt& excerpt) {
  std::vector<std::uint32_t> key;
  if (overlay == "stopZones") {
    for (const SignalId signal : excerpt.signals) key.push_back(signal.index);
  } else if (overlay == "detectors") {
    for (const Detector& each : detectors_of(excerpt.site)) key.push_back(excerpt.tracks[each.lane.index].index);
  }
  return key;
}

}  // namespace

TileShop::TileShop(std::shared_ptr<const Site> site) : site_(std::move(site)), tiles_(*site_) {}

std::string TileShop::describe() const {
  return std::format(R"({{"size":{},"first":[{},{}],"last":[{},{}]}})", scenery::Tiles::kUsualSize,
                     tiles_.first().column, tiles_.first().row, tiles_.last().column, tiles_.last().row);
}

std::optional<Reply> TileShop::get(std::string_view path) {
  const auto self = shared_from_this();
  if (path == "/scenery/ground.glb") return reply_of(scenery::to_glb(tiles_.ground()), kModelType);
  if (path == "/scenery/roads")
    return Reply{.make = [self] { return reply_of(scenery::road_overview(*self->site_), kBytesType); }};
  if (path == "/scenery.glb")
    return Reply{.make = [self] { return reply_of(scenery::to_glb(*self->whole_scenery()), kModelType); }};
  if (path.starts_with(kTileFolder)) {
    const std::optional<scenery::TileId> id = tile_named(path.substr(kTileFolder.size()));
    return id ? std::optional(Reply{.make = [self, at = *id] { return self->tile(at); }}) : std::nullopt;
  }
  if (!path.starts_with(kOverlayFolder)) return std::nullopt;
  const std::string_view rest = path.substr(kOverlayFolder.size());
  const std::string name(rest.substr(0, rest.find('/')));
  if (name == rest) {
    return Reply{.make = [self, name] {
      std::optional<std::string> whole = draw_overlay(*self->site_, name);
      return whole ? reply_of(std::move(*whole), kBytesType) : viewer_page(kOverlayFolder);
    }};
  }
  const std::optional<scenery::TileId> id = tile_named(rest.substr(name.size() + 1));
  return id ? std::optional(Reply{.make = [self, name, at = *id] { return self->overlay(name, at); }}) : std::nullopt;
}

std::shared_ptr<const scenery::Scenery> TileShop::whole_scenery() {
  std::call_once(whole_made_, [&] { whole_ = std::make_shared<scenery::Scenery>(scenery::build_scenery(*site_)); });
  return whole_;
}

std::optional<scenery::TileId> TileShop::tile_named(std::string_view name) const {
  const std::size_t slash = name.find('/');
  if (slash == std::string_view::npos) return std::nullopt;
  const std::optional<int> column = integer_in(name.substr(0, slash));
  const std::optional<int> row = integer_in(name.substr(slash + 1));
  if (!column || *column < tiles_.first().column || *column > tiles_.last().column) return std::nullopt;
  if (!row || *row < tiles_.first().row || *row > tiles_.last().row) return std::nullopt;
  return scenery::TileId{.column = *column, .row = *row};
}

Reply TileShop::tile(scenery::TileId id) {
  const std::scoped_lock lock(recent_mutex_);
  const auto known = std::ranges::find(recent_, id, [](const auto& each) { return each.first; });
  if (known != recent_.end()) return known->second;
  const scenery::Scenery streets = tiles_.streets_in(id);
  if (recent_.size() == kRecentTiles) recent_.pop_front();
  recent_.emplace_back(id,
                       shows_nothing(streets) ? Reply{.status = 204} : reply_of(to_welded_glb(streets), kModelType));
  return recent_.back().second;
}

Reply TileShop::overlay(std::string_view name, scenery::TileId id) const {
  const scenery::Excerpt excerpt = tiles_.surroundings_of(id);
  std::optional<std::string> bytes = draw_overlay(excerpt.site, name);
  if (!bytes) return viewer_page(kOverlayFolder);
  for (const std::uint32_t index : key_to(name, excerpt)) append_bytes(*bytes, index);
  return reply_of(std::move(*bytes), kBytesType);
}

}  // namespace crossway::serve
