#pragma once

// Each engine keeps a scenario's unsaved work in a folder of its own, which it holds a lock on. The system lets go of
// the lock however the engine ends, and only then may another take the folder over.

#include <filesystem>
#include <optional>
#include <string>

#include "core/descriptor.hpp"

namespace crossway::edit {

struct UnsavedWork {
  std::string text;
  std::string base;  ///< The file's text when the work began.
};

class Journal {
 public:
  /// Touches nothing yet. `file` is empty for a scenario that has no name.
  Journal(const std::filesystem::path& state_folder, const std::filesystem::path& file);
  Journal(const Journal&) = delete;
  Journal(Journal&&) = delete;
  Journal& operator=(const Journal&) = delete;
  Journal& operator=(Journal&&) = delete;
  /// Leaves nothing behind but unsaved work.
  ~Journal();

  /// Takes over the newest work on this file that an engine has left, if there is any. Only while it holds none itself.
  std::optional<UnsavedWork> adopt();
  /// Leaves its work to whoever comes next, and starts afresh.
  void let_go();

  void keep(const std::string& text, const std::string& base);
  /// There is no unsaved work any more. The uploads stay, for an undo may need them.
  void clear();
  /// The scenario has been saved under another name.
  void move_to(const std::filesystem::path& file);

  [[nodiscard]] std::filesystem::path draft_file() const;
  /// It changes with `adopt`, `let_go` and `move_to`, and exists after `make_folder`.
  [[nodiscard]] std::filesystem::path uploads_folder() const { return folder_ / "uploads"; }
  void make_folder();

 private:
  [[nodiscard]] std::filesystem::path fresh_folder() const;

  std::filesystem::path root_;
  std::string key_;
  std::filesystem::path folder_;
  Descriptor lock_;
  std::optional<std::string> base_;  ///< As it is written in the folder.
};

}  // namespace crossway::edit
