#pragma once

// Three texts matter: the draft, which is the editor's; the base, which it began as or was last saved as; and what is
// on disk. Work is unsaved while the draft is not the base, and is then always in the journal. The disk is only
// overwritten while it holds the base.

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "core/disk.hpp"
#include "edit/editor.hpp"
#include "edit/files/journal.hpp"
#include "edit/files/origin.hpp"
#include "edit/files/watch.hpp"

namespace crossway::edit {

struct FileState {
  std::string name;
  std::string folder;  ///< Where it is saved.
  bool needs_name = false;
  bool is_dirty = false;
  bool is_recovered = false;
  bool has_conflict = false;
  std::string trouble;

  bool operator==(const FileState&) const = default;
};

Value as_value(const FileState& state);

/// A scenario's editor, and its file. Whatever throws has lost nothing. Not safe to use from two threads at once.
class ScenarioFile {
 public:
  /// Only reads the file's text: the editor is made when it is first needed.
  ScenarioFile(Origin origin, Folders folders, Editor::Trial trial = {});
  ScenarioFile(const ScenarioFile&) = delete;
  ScenarioFile(ScenarioFile&&) = delete;
  ScenarioFile& operator=(const ScenarioFile&) = delete;
  ScenarioFile& operator=(ScenarioFile&&) = delete;
  ~ScenarioFile() = default;

  [[nodiscard]] const Origin& origin() const { return origin_; }
  [[nodiscard]] const std::string& text() const { return editor_ ? editor_->text() : base_; }
  [[nodiscard]] std::string name() const;
  [[nodiscard]] FileState state() const;
  /// There is unsaved work, and the journal has it.
  [[nodiscard]] bool is_kept() const { return is_dirty() && journal_trouble_.empty(); }
  /// There is something that reading the file again would lose.
  [[nodiscard]] bool has_history() const {
    return editor_ && (editor_->can_undo() || editor_->can_redo() || is_dirty());
  }
  [[nodiscard]] bool has_editor() const { return editor_.has_value(); }
  const Editor& editor() { return made_editor(); }
  /// As it is read under its present name.
  [[nodiscard]] Scenario read() const { return load_(text()).scenario; }

  /// Takes up the work that an engine has left unsaved, as one step. Only the first call does anything.
  void recover();
  std::optional<Ref> apply(const Value& request);
  void undo();
  void redo();
  /// Gives the name by which the scenario can refer to the file.
  std::string upload(std::string_view name, std::string_view bytes);

  void save();
  /// Never over another file.
  void save_as(const std::string& name);
  /// Takes the disk's text, as one step.
  void revert();
  /// Settles a conflict for the draft: the next save overwrites what is on disk now.
  void keep();
  /// Call it a few times a second. A file that has changed is taken as one step, unless there is unsaved work.
  /// Says whether anything may have changed.
  bool watch();

 private:
  Editor& made_editor();
  [[nodiscard]] bool is_watched() const { return !origin_.file.empty() && !origin_.is_imported(); }
  [[nodiscard]] bool is_dirty() const { return text() != base_; }
  [[nodiscard]] bool disk_has_moved_on() const { return disk_ && *disk_ != base_; }
  /// The TOML file that its text is read as.
  [[nodiscard]] std::filesystem::path place() const;
  [[nodiscard]] std::filesystem::path home() const;
  void renew_loader();
  void take(const std::string& text);
  void hear_of(Content disk);
  void match_disk();
  [[nodiscard]] bool write_with_uploads(const std::filesystem::path& file, const Content& expected) const;
  void note_change();

  Origin origin_;
  Folders folders_;
  Editor::Trial trial_;
  Journal journal_;
  Watch watch_;
  Loader load_;
  std::optional<Editor> editor_;
  Content disk_;  ///< As it was last seen. What is not watched has its first text here.
  std::string base_;
  bool has_looked_for_work_ = false;
  bool is_recovered_ = false;
  std::string disk_trouble_;
  std::string journal_trouble_;
};

}  // namespace crossway::edit
