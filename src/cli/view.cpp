#include <utility>

#include "cli/commands.hpp"
#include "cli/examples.hpp"
#include "cli/load.hpp"
#include "cli/tape.hpp"
#include "serve/serve.hpp"

namespace crossway::cli {
namespace {

Offer::Adjust adjusting(const ScenarioOptions& options) {
  return [options](RunSettings& settings) { cli::apply(options, settings); };
}

}  // namespace

bool view(const Options& options) {
  if (options.record && is_standard_output(*options.record)) {
    throw InputError({"--record"}, "`view` prints its address on standard output", "give the name of a file");
  }
  if (options.replay && options.live.mqtt) {
    throw InputError({"--mqtt"}, "a replay takes no messages", "leave out --mqtt or --replay");
  }
  ViewOptions view{.port = options.port.value_or(0),
                   .open_browser = !options.no_open,
                   .origin = edit::Origin{.file = options.scenario.file, .overrides = options.scenario.overrides},
                   .adjust = adjusting(options.scenario),
                   // A new world would end the recording.
                   .editing = {.always_reloads = !options.record},
                   .opens_editor = options.action == Options::Action::Edit,
                   .access = access_of(options.live),
                   .feeds = feeds_of(options.live)};
  for (const Example& example : find_examples()) {
    const ScenarioOptions plain{.file = example.file, .threads = options.scenario.threads};
    view.offers.push_back({example.file.stem(), example.title, [plain] { return load_world(plain); },
                           edit::Origin{.file = example.file, .is_example = true}, adjusting(plain)});
    std::error_code ignored;
    if (equivalent(example.file, options.scenario.file, ignored)) {
      view.id = view.offers.back().id;
      view.origin->is_example = true;
    }
  }
  // A pipe can be read only once.
  if (std::error_code ignored; std::filesystem::is_other(options.scenario.file, ignored)) view.origin.reset();

  Tape tape(options);
  bool is_sound = true;
  view.on_command = [&](const Command& command) { tape.note(command); };
  view.on_end = [&](const World& world) { is_sound = tape.finish(world); };
  if (options.replay) {
    view.read_only = true;
    view.before_step = [&](World& world) {
      tape.feed(world);
      return !tape.is_over();
    };
  }
  // A viewer may open the scenario again, which must leave the recording alone.
  bool is_first = true;
  serve_view([&] { return std::exchange(is_first, false) ? tape.load() : load_world(options.scenario); }, view);
  return is_sound;
}

}  // namespace crossway::cli
