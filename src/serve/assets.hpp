#pragma once

// The user's own models and skybox.

#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string_view>

#include "serve/server.hpp"
#include "site/site.hpp"

namespace crossway::serve {

/// Members for `/site.json`.
nlohmann::json describe_assets(const Site& site);
/// For paths under `/assets/user/`.
std::optional<Reply> find_asset(const Site& site, std::string_view path);

}  // namespace crossway::serve
