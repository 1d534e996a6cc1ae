#include "serve/exhibit.hpp"

#include "serve/assets.hpp"
#include "serve/overlays.hpp"
#include "serve/pages.hpp"
#include "serve/protocol.hpp"
#include "serve/tile_shop.hpp"

namespace crossway::serve {
namespace {

constexpr std::string_view kOverlays = "/overlays/";

std::shared_ptr<const std::string> shared(std::string text) {
  return std::make_shared<const std::string>(std::move(text));
}

Reply reply_with(const std::shared_ptr<const std::string>& body, std::string_view type) {
  return {.type = type, .body = *body, .owner = body};
}

/// The description is a JSON object.
std::string with_tiles(std::string description, const TileShop* shop) {
  if (shop != nullptr) description.insert(1, R"("tiles":)" + shop->describe() + ",");
  return description;
}

}  // namespace

Exhibit::Exhibit(const World& world, Announce announce, std::string_view showing, bool read_only)
    : site_(world.shared_site()),
      shop_(scenery::needs_tiles(*site_) ? std::make_shared<TileShop>(site_) : nullptr),
      scenery_(shop_ ? nullptr : std::make_shared<const scenery::Scenery>(scenery::build_scenery(*site_))),
      description_(shared(with_tiles(Encoder(*site_).describe(world, showing, read_only), shop_.get()))),
      model_(shop_ ? nullptr : shared(scenery::to_glb(*scenery_))),
      lighting_(site_, [this] { return shop_ ? shop_->whole_scenery() : scenery_; }, std::move(announce)) {}

Reply Exhibit::get(std::string_view path) const {
  if (path == "/site.json") return reply_with(description_, "application/json");
  if (const std::optional<Reply> reply = shop_ ? shop_->get(path) : std::nullopt) return *reply;
  if (path == "/scenery.glb") return reply_with(model_, "model/gltf-binary");
  if (const std::optional<Reply> reply = lighting_.get(path)) return *reply;
  if (const std::optional<Reply> reply = find_asset(*site_, path)) return *reply;
  if (path.starts_with(kOverlays)) {
    std::optional<std::string> overlay = draw_overlay(*site_, path.substr(kOverlays.size()));
    if (overlay) return reply_with(shared(std::move(*overlay)), "application/octet-stream");
  }
  return viewer_page(path);
}

}  // namespace crossway::serve
