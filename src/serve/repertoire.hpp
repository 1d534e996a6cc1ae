#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "edit/files/scenario_file.hpp"
#include "serve/settings.hpp"

namespace crossway::serve {

/// A world that is ready to be put on show.
struct Production {
  World world;
  Billing billing;
};

/// The scenarios on offer, and the one that is open. One that has been edited is kept, with its history, while another
/// is open. Not safe to use from two threads at once.
class Repertoire {
 public:
  using Show = std::function<void(Production)>;

  /// The world of `first` is on show already. `show` is given each that is to take its place.
  Repertoire(Billing first, edit::Folders folders, Show show);
  Repertoire(const Repertoire&) = delete;
  Repertoire(Repertoire&&) = delete;
  Repertoire& operator=(const Repertoire&) = delete;
  Repertoire& operator=(Repertoire&&) = delete;
  /// Tells the terminal of unsaved work.
  ~Repertoire();

  [[nodiscard]] bool is_editable() const { return files_.contains(billing_.scenario); }
  /// Of the scenario that is open. Refuses one that cannot be edited.
  edit::ScenarioFile& file();
  [[nodiscard]] const std::string& lineage() const { return billing_.lineage; }

  // If one of these throws, the same scenario is open as before.

  void open(const std::string& id);
  /// An empty scenario, which joins the offers.
  void open_new();
  /// The new file joins the offers.
  void save_as(const std::string& name);
  /// Shows the draft, if it is not what is on show.
  void show_changes();

 private:
  std::unique_ptr<edit::ScenarioFile> file_of(const Offer& offer);
  World world_of(const edit::Model& model, const Offer& offer);
  void open(const Offer& offer);
  void show(World world);
  std::string fresh_id();

  Billing billing_;
  edit::Folders folders_;
  Show show_;
  std::map<std::string, std::unique_ptr<edit::ScenarioFile>> files_;  ///< By the offer's id.
  std::string shown_text_;
  std::optional<World> tried_;  ///< What an editor's last trial made.
  int last_number_ = 0;
};

}  // namespace crossway::serve
