#include "edit/files/scenario_file.hpp"

#include <array>
#include <exception>
#include <format>
#include <utility>

#include "edit/files/importing_text.hpp"
#include "edit/files/uploads.hpp"
#include "edit/loader.hpp"
#include "import/osm/settings.hpp"

namespace crossway::edit {
namespace {

namespace fs = std::filesystem;

Content first_content(const Origin& origin) {
  if (origin.file.empty()) return std::string(kEmptyScenario);
  if (osm::is_map(origin.file)) return importing_text(origin, origin.file.parent_path());
  return origin.is_imported() ? text_importing(origin.file.filename().string()) : content_of(origin.file);
}

fs::path folder_of(const fs::path& file) { return file.has_parent_path() ? file.parent_path() : "."; }

[[noreturn]] void refuse_changed(const fs::path& file) {
  refuse(std::format("\"{}\" has changed on disk, and saving would lose that change", file.filename().string()),
         "choose which to keep, or save under a new name");
}

[[noreturn]] void refuse_taken(const fs::path& file) {
  refuse(std::format("there is already a file \"{}\"", file.string()), "choose another name");
}

}  // namespace

Value as_value(const FileState& state) {
  return Value::table({{"name", state.name},
                       {"folder", state.folder},
                       {"needsName", state.needs_name},
                       {"isDirty", state.is_dirty},
                       {"isRecovered", state.is_recovered},
                       {"hasConflict", state.has_conflict},
                       {"trouble", state.trouble.empty() ? Value() : Value(state.trouble)}});
}

ScenarioFile::ScenarioFile(Origin origin, Folders folders, Editor::Trial trial)
    : origin_(std::move(origin)),
      folders_(std::move(folders)),
      trial_(std::move(trial)),
      journal_(folders_.state, origin_.file),
      disk_(first_content(origin_)),
      base_(disk_.value_or(std::string(kEmptyScenario))) {
  // A map's options are in the text now, and are saved with it.
  if (osm::is_map(origin_.file)) std::erase_if(origin_.overrides, is_about_import);
  renew_loader();
}

fs::path ScenarioFile::place() const {
  if (origin_.file.empty()) return folders_.start / "untitled.toml";
  return origin_.is_imported() ? toml_beside(origin_.file) : origin_.file;
}

fs::path ScenarioFile::home() const { return origin_.is_example ? folders_.start : folder_of(place()); }

void ScenarioFile::renew_loader() { load_ = loader_for(place(), origin_.overrides, journal_.uploads_folder()); }

Editor& ScenarioFile::made_editor() {
  if (!editor_) take(base_);
  return *editor_;
}

void ScenarioFile::take(const std::string& text) {
  if (editor_) {
    editor_->replace(text);
    return;
  }
  Editor first(text, [this](std::string_view each) { return load_(each); }, trial_);
  // The base is running already, and has passed.
  if (trial_ && text != base_) trial_(first.model());
  editor_ = std::move(first);
}

std::string ScenarioFile::name() const { return origin_.file.empty() ? "untitled" : origin_.file.filename().string(); }

FileState ScenarioFile::state() const {
  const bool has_both = !disk_trouble_.empty() && !journal_trouble_.empty();
  return {.name = name(),
          .folder = true_path(home()).string(),
          .needs_name = origin_.needs_name(),
          .is_dirty = is_dirty(),
          .is_recovered = is_recovered_,
          // An undo back to the base does not settle it: a reload would then lose what can be redone.
          .has_conflict = disk_has_moved_on() && disk_ != text() && (is_dirty() || disk_trouble_.empty()),
          .trouble = disk_trouble_ + (has_both ? "\n" : "") + journal_trouble_};
}

void ScenarioFile::note_change() {
  journal_trouble_.clear();
  if (!is_dirty()) {
    is_recovered_ = false;
    journal_.clear();
    return;
  }
  try {
    journal_.keep(text(), base_);
  } catch (const std::exception& error) {
    journal_trouble_ = std::format("Save soon: these edits would not outlast the engine, as {}", error.what());
  }
}

void ScenarioFile::recover() {
  if (has_looked_for_work_) return;
  made_editor();
  has_looked_for_work_ = true;
  if (is_dirty()) return;
  try {
    const std::optional<UnsavedWork> work = journal_.adopt();
    if (!work) return;
    renew_loader();
    take(work->text);
    // The engine may have ended between a save and the journal's hearing of it.
    if (disk_ && *disk_ != work->text) base_ = work->base;
    is_recovered_ = true;
    note_change();
  } catch (const std::exception& error) {
    journal_trouble_ = std::format("The unsaved edits in \"{}\" could not be recovered, and stay there: {}",
                                   journal_.draft_file().string(), error.what());
    journal_.let_go();
    renew_loader();
  }
}

std::optional<Ref> ScenarioFile::apply(const Value& request) {
  std::optional<Ref> selected = made_editor().apply(request);
  note_change();
  return selected;
}

void ScenarioFile::undo() {
  if (made_editor().undo()) note_change();
}

void ScenarioFile::redo() {
  if (made_editor().redo()) note_change();
}

std::string ScenarioFile::upload(std::string_view name, std::string_view bytes) {
  const fs::path wanted = upload_name(name, bytes);
  journal_.make_folder();
  return store_upload(wanted, bytes, journal_.uploads_folder(), std::array{home(), folder_of(place())});
}

/// The draft is what the disk holds.
void ScenarioFile::match_disk() {
  base_ = text();
  disk_ = base_;
  disk_trouble_.clear();
  note_change();
}

/// The uploads go first, so that a saved file never names one that is not there.
bool ScenarioFile::write_with_uploads(const fs::path& file, const Content& expected) const {
  const std::vector<fs::path> delivered = deliver_uploads(text(), journal_.uploads_folder(), home());
  if (expected != text() && !write_if_unchanged(file, text(), expected)) return false;
  std::error_code ignored;
  for (const fs::path& upload : delivered) fs::remove(upload, ignored);
  return true;
}

void ScenarioFile::save() {
  if (origin_.needs_name()) {
    refuse("an example, an imported file or a new scenario is saved only under a new name", "give it one");
  }
  Content now = content_of(origin_.file);
  if (now && *now != base_ && *now != text()) {
    if (now != disk_) hear_of(std::move(now));
    refuse_changed(origin_.file);
  }
  if (!write_with_uploads(origin_.file, now)) refuse_changed(origin_.file);
  match_disk();
}

void ScenarioFile::save_as(const std::string& name) {
  const fs::path file = (home() / scenario_file_name(name)).lexically_normal();
  if (!origin_.needs_name() && file.filename() == origin_.file.filename()) {
    save();
    return;
  }
  if (std::error_code ignored; fs::exists(fs::symlink_status(file, ignored))) refuse_taken(file);
  // The files that an example names may not be found from its new folder.
  if (origin_.is_example) loader_for(file, origin_.overrides, journal_.uploads_folder())(text());
  if (osm::is_map(origin_.file)) take(with_origin_pinned(text(), *made_editor().model().scenario));
  if (!write_with_uploads(file, std::nullopt)) refuse_taken(file);
  origin_.file = file;
  origin_.is_example = false;
  match_disk();
  journal_.move_to(file);
  renew_loader();
}

void ScenarioFile::revert() {
  const Content now = is_watched() ? content_of(origin_.file) : disk_;
  take(now.value_or(base_));
  if (now) {
    match_disk();
  } else {
    note_change();
  }
}

void ScenarioFile::keep() {
  if (!disk_has_moved_on()) return;
  made_editor();
  base_ = *disk_;
  disk_trouble_.clear();
  note_change();
}

bool ScenarioFile::watch() {
  if (!is_watched() || !watch_.has_settled_anew(origin_.file)) return false;
  try {
    Content now = content_of(origin_.file);
    if (now != disk_ || !disk_trouble_.empty()) hear_of(std::move(now));
  } catch (const std::exception& error) {
    disk_trouble_ = error.what();
  }
  return true;
}

void ScenarioFile::hear_of(Content disk) {
  disk_ = std::move(disk);
  disk_trouble_.clear();
  if (!disk_) {
    disk_trouble_ =
        std::format("{}: the file is gone\n  fix: put it back, or save the scenario", origin_.file.string());
    return;
  }
  if (*disk_ != text() && is_dirty()) return;
  try {
    if (*disk_ != text()) take(*disk_);
    match_disk();
  } catch (const std::exception& error) {
    disk_trouble_ = error.what();
  }
}

}  // namespace crossway::edit
