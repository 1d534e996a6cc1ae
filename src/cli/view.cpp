#include "cli/commands.hpp"
#include "cli/examples.hpp"
#include "cli/load.hpp"
#include "serve/serve.hpp"

namespace crossway::cli {

void view(const Options& options) {
  ViewOptions view{.port = options.port.value_or(0), .open_browser = !options.no_open};
  for (const Example& example : find_examples()) {
    const ScenarioOptions plain{.file = example.file, .threads = options.scenario.threads};
    view.offers.push_back({example.file.stem(), example.title, [plain] { return load_world(plain); }});
    std::error_code ignored;
    if (equivalent(example.file, options.scenario.file, ignored)) view.id = view.offers.back().id;
  }
  serve_view([&] { return load_world(options.scenario); }, view);
}

}  // namespace crossway::cli
