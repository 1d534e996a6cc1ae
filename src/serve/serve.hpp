#pragma once

#include <functional>
#include <string>
#include <vector>

#include "core/error.hpp"
#include "world/world.hpp"

namespace crossway {

/// A scenario that a viewer may open.
struct Offer {
  std::string id;
  std::string name;
  std::function<World()> load;  ///< Called on a thread of its own.
};

struct ViewOptions {
  int port = 0;  ///< 0 means the default port or, if that is taken, any free one.
  bool open_browser = true;
  std::string id = "own";  ///< Of the first scenario. It takes the place of an offer with the same id.
  std::vector<Offer> offers;

  // These are for the first world only.

  /// Is given each command that viewers cause, as it was stamped. Called on the engine's thread.
  std::function<void(const Command&)> on_command;
  /// Is given the world, between two ticks, when it stops being shown: at Ctrl-C or SIGTERM, or for another scenario.
  std::function<void(const World&)> on_end;
  /// For a replay: is called before each step, on the engine's thread, to submit the commands that are due. It alone
  /// decides when the run is finished, by giving false.
  std::function<bool(World&)> before_step;
  /// For a replay: viewers may only pause, resume, step, and set the speed and the time of day.
  bool read_only = false;
};

/// Bad input whose message is already on standard error.
class ReportedInputError : public InputError {
 public:
  explicit ReportedInputError(const InputError& error) : InputError(error) {}
};

/// Runs the world that `load` makes and shows it in the browser, until Ctrl-C. Prints its address on standard output.
/// If `load` throws an InputError, that is printed, shown in the browser, and thrown on as a ReportedInputError.
void serve_view(const std::function<World()>& load, const ViewOptions& options);

}  // namespace crossway
