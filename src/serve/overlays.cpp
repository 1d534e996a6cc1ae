#include "serve/overlays.hpp"

#include <nlohmann/json.hpp>

namespace crossway::serve {

std::optional<std::string> draw_overlay(const Site& /*site*/, std::string_view /*name*/) { return std::nullopt; }
nlohmann::json describe_probes(const World& /*world*/, const nlohmann::json& /*question*/) { return nullptr; }

}  // namespace crossway::serve
