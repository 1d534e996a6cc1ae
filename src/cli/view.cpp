#include "cli/commands.hpp"
#include "cli/load.hpp"
#include "serve/serve.hpp"

namespace crossway::cli {

void view(const Options& options) {
  serve_view([&] { return load_world(options.scenario); },
             {.port = options.port.value_or(0), .open_browser = !options.no_open});
}

}  // namespace crossway::cli
