#include "serve/assets.hpp"

#include <nlohmann/json.hpp>

namespace crossway::serve {

nlohmann::json describe_assets(const Site& /*site*/) { return nlohmann::json::object(); }
std::optional<Reply> find_asset(const Site& /*site*/, std::string_view /*path*/) { return std::nullopt; }

}  // namespace crossway::serve
