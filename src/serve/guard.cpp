#include "serve/guard.hpp"

#include <string>

namespace crossway::serve {

bool is_trusted(std::string_view host, std::optional<std::string_view> origin) {
  // Any port will do, so that the viewer works through a forwarded one.
  const std::size_t colon = host.find(':');
  const std::string_view name = host.substr(0, colon);
  const bool plain_port = colon == std::string_view::npos || host.find_last_not_of("0123456789") == colon;
  return (name == "127.0.0.1" || name == "localhost") && plain_port &&
         (!origin || *origin == std::string("http://").append(host));
}

}  // namespace crossway::serve
