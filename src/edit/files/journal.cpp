#include "edit/files/journal.hpp"

#include <fcntl.h>
#include <sys/file.h>

#include <algorithm>
#include <cerrno>
#include <format>
#include <functional>
#include <random>
#include <utility>
#include <vector>

#include "core/disk.hpp"
#include "core/random.hpp"
#include "edit/value.hpp"

namespace crossway::edit {
namespace {

namespace fs = std::filesystem;

constexpr const char* kBase = "base.toml";
constexpr const char* kDraft = "draft.toml";

std::string key_of(const fs::path& file) {
  if (file.empty()) return "untitled.";
  std::uint64_t hash = 0;
  for (const char letter : true_path(file).string()) hash = scramble(hash ^ static_cast<unsigned char>(letter));
  return std::format("{:016x}.", hash);
}

/// Not open if another holds the lock.
Descriptor lock_on(const fs::path& folder) {
  Descriptor lock(open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  const bool is_held = lock.is_open() && flock(lock.number(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
  return is_held ? Descriptor() : std::move(lock);
}

void remove_unless_needed(const fs::path& folder) {
  std::error_code error;
  if (!fs::exists(folder / kDraft, error) && !error) fs::remove_all(folder, error);
}

/// Those with the newest work come first.
std::vector<std::pair<fs::file_time_type, fs::path>> folders_of(const fs::path& root, const std::string& key) {
  std::vector<std::pair<fs::file_time_type, fs::path>> folders;
  std::error_code ignored;
  for (const fs::path& folder : fs::directory_iterator(root, ignored)) {
    if (folder.filename().string().starts_with(key)) {
      folders.emplace_back(fs::last_write_time(folder / kDraft, ignored), folder);
    }
  }
  std::ranges::sort(folders, std::greater());
  return folders;
}

}  // namespace

Journal::Journal(const fs::path& state_folder, const fs::path& file)
    : root_(state_folder.empty() ? fs::path() : state_folder / "unsaved"),
      key_(key_of(file)),
      folder_(fresh_folder()) {}

Journal::~Journal() {
  if (lock_.is_open()) remove_unless_needed(folder_);
}

fs::path Journal::draft_file() const { return folder_ / kDraft; }

fs::path Journal::fresh_folder() const {
  std::random_device random;
  return root_ / std::format("{}{:08x}{:08x}", key_, random(), random());
}

std::optional<UnsavedWork> Journal::adopt() {
  for (const auto& [time, folder] : folders_of(root_, key_)) {
    Descriptor lock = lock_on(folder);
    if (!lock.is_open() || folder == folder_) continue;
    const Content text = content_of(folder / kDraft);
    if (!text) {
      remove_unless_needed(folder);
      continue;
    }
    let_go();
    folder_ = folder;
    lock_ = std::move(lock);
    base_ = content_of(folder / kBase);
    return UnsavedWork{.text = *text, .base = base_.value_or("")};
  }
  return std::nullopt;
}

void Journal::let_go() {
  if (lock_.is_open()) remove_unless_needed(folder_);
  lock_ = Descriptor();
  base_.reset();
  folder_ = fresh_folder();
}

void Journal::make_folder() {
  if (root_.empty()) refuse("there is no folder for unsaved work", "set XDG_STATE_HOME or HOME, and start again");
  std::error_code error;
  if (lock_.is_open() && fs::exists(uploads_folder(), error)) return;
  // It is locked before it has the name by which others look for it.
  const bool is_new = !fs::exists(folder_, error);
  const fs::path made = is_new ? root_ / ("." + folder_.filename().string()) : folder_;
  fs::create_directories(made / uploads_folder().filename(), error);
  if (!error && is_new) {
    std::error_code ignored;
    fs::permissions(made, fs::perms::owner_all, ignored);
    lock_ = lock_on(made);
    base_.reset();
    fs::rename(made, folder_, error);
  }
  if (error) {
    refuse(std::format("\"{}\" cannot be written to: {}", root_.string(), error.message()),
           "make room there, or set XDG_STATE_HOME to a folder that you may write to");
  }
}

void Journal::keep(const std::string& text, const std::string& base) {
  make_folder();
  if (base_ != base) {
    write_whole(folder_ / kBase, base);
    base_ = base;
  }
  write_whole(draft_file(), text);
}

void Journal::clear() {
  std::error_code ignored;
  if (lock_.is_open()) fs::remove(draft_file(), ignored);
}

void Journal::move_to(const fs::path& file) {
  key_ = key_of(file);
  const fs::path moved = fresh_folder();
  std::error_code ignored;
  if (lock_.is_open()) fs::rename(folder_, moved, ignored);
  folder_ = moved;
}

}  // namespace crossway::edit
