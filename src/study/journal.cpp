#include "study/journal.hpp"

#include <charconv>
#include <chrono>
#include <format>
#include <ranges>
#include <utility>

#include "core/disk.hpp"

namespace crossway::study {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kTitle = "crossway study journal ";
constexpr std::string_view kHeading = "crossway study journal 1\n";
constexpr std::string_view kExtension = ".journal";
constexpr std::size_t kKeyDigits = 16;
constexpr std::chrono::days kKeptFor{30};

std::string line_of(std::uint64_t key, std::string_view record) {
  return std::format("{:016x} {} {:016x}", key, record, hash_bytes(record, key));
}

}  // namespace

Journal::Journal(fs::path file) : file_(std::move(file)) {
  const Source source{file_.string()};
  const std::string text = content_of(file_).value_or("");
  const bool is_begun = !kHeading.starts_with(text) || text == kHeading;
  if (is_begun && !text.starts_with(kHeading)) {
    throw InputError(source,
                     text.starts_with(kTitle) ? "this journal is from another version of Crossway"
                                              : "this file is not the journal of a study",
                     "name a new file after --journal");
  }
  for (const auto line : text | std::views::split('\n')) read_line(std::string_view(line));
  out_.open(file_, std::ios::binary | (is_begun ? std::ios::app : std::ios::trunc));
  if (!is_begun) {
    out_ << kHeading;
  } else if (!text.ends_with('\n')) {
    out_ << '\n';  // Ends a line that was torn.
  }
  if (!out_.flush()) {
    throw InputError(source, "the journal cannot be written", "name a file that you may write to after --journal");
  }
}

Journal Journal::in_folder(const fs::path& folder, std::uint64_t key) {
  std::error_code ignored;  // Opening reports what matters.
  fs::create_directories(folder, ignored);
  const auto long_ago = fs::file_time_type::clock::now() - kKeptFor;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, ignored)) {
    if (entry.path().extension() == kExtension && entry.last_write_time(ignored) < long_ago) fs::remove(entry, ignored);
  }
  return Journal(folder / std::format("{:016x}{}", key, kExtension));
}

void Journal::read_line(std::string_view line) {
  constexpr std::size_t kFrame = 2 * (kKeyDigits + 1);
  if (line.size() <= kFrame) return;
  std::uint64_t key = 0;
  const char* const first = line.data();
  std::from_chars(first, first + kKeyDigits, key, 16);
  const std::string_view record = line.substr(kKeyDigits + 1, line.size() - kFrame);
  if (line == line_of(key, record)) records_.emplace(key, record);
}

std::optional<Record> Journal::find(std::uint64_t key) const {
  const auto found = records_.find(key);
  return found == records_.end() ? std::nullopt : decode(found->second);
}

void Journal::add(std::uint64_t key, const Record& record) {
  const std::string& text = records_[key] = encode(record);
  if (is_saved()) out_ << line_of(key, text) + '\n' << std::flush;
}

void Journal::remove_file() {
  out_.close();
  std::error_code ignored;  // One that is left behind does no harm.
  if (!file_.empty()) fs::remove(file_, ignored);
}

}  // namespace crossway::study
