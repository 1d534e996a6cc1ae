#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "core/error.hpp"
#include "edit/files/origin.hpp"
#include "live/settings.hpp"
#include "serve/access.hpp"
#include "world/world.hpp"

namespace crossway {

/// A scenario that a viewer may open.
struct Offer {
  using Adjust = std::function<void(RunSettings&)>;

  std::string id;
  std::string name;
  std::function<World()> load;  ///< Called on a thread of its own.
  /// With one, it can be edited, and follows its file. Its worlds are then made of its text, and `load` may be left
  /// out.
  std::optional<edit::Origin> origin;
  Adjust adjust;  ///< Is given the settings of each of those worlds.
};

struct Editing {
  edit::Folders folders = edit::Folders::usual();
  /// If not, the first scenario follows its file only once the editor has been opened.
  bool always_reloads = true;
};

struct ViewOptions {
  int port = 0;  ///< 0 means the default port or, if that is taken, any free one.
  bool open_browser = true;
  std::string id = "own";  ///< Of the first scenario. It takes the place of an offer with the same id.
  std::vector<Offer> offers;
  std::optional<edit::Origin> origin;  ///< Of the first scenario, as in an Offer.
  Offer::Adjust adjust;                ///< Likewise.
  Editing editing;
  bool opens_editor = false;
  serve::Access access;  ///< With tokens no browser is opened, as others could read the link on its command line.
  live::FeedSettings feeds;

  // These are for the first world only.

  /// Is given each command that viewers cause, as it was stamped. Called on the engine's thread.
  std::function<void(const Command&)> on_command;
  /// Is given the world, between two ticks, when it stops being shown: at Ctrl-C or SIGTERM, or for an edit or another
  /// scenario.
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
