#pragma once

#include <optional>
#include <string_view>

namespace crossway::serve {

/// Whether a request names this machine, and comes from our own page or from no page at all. Any web page can make a
/// browser call a loopback port: directly, which shows in Origin, or by rebinding its own name, which shows in Host.
bool is_trusted(std::string_view host, std::optional<std::string_view> origin);

}  // namespace crossway::serve
