#pragma once

#include <cstdint>
#include <filesystem>
#include <fstream>
#include <map>
#include <optional>
#include <string>

#include "study/variant.hpp"

namespace crossway::study {

/// The runs that are finished, by their keys. In its file each is a line with a checksum, written as soon as the run
/// ends, so a study that is killed loses only the runs under way.
class Journal {
 public:
  /// In memory alone.
  Journal() = default;
  /// Reads the file, or starts it. Throws an InputError if it cannot be written, or is something else.
  explicit Journal(std::filesystem::path file);

  /// For the study that `key` stands for, in a folder of such files, of which it clears out the old ones.
  static Journal in_folder(const std::filesystem::path& folder, std::uint64_t key);

  [[nodiscard]] std::size_t size() const { return records_.size(); }
  [[nodiscard]] bool has(std::uint64_t key) const { return records_.contains(key); }
  [[nodiscard]] std::optional<Record> find(std::uint64_t key) const;
  void add(std::uint64_t key, const Record& record);
  /// False if it has no file, or a write has failed.
  [[nodiscard]] bool is_saved() const { return out_.is_open() && out_.good(); }
  void remove_file();

 private:
  void read_line(std::string_view line);

  std::filesystem::path file_;
  std::ofstream out_;
  std::map<std::uint64_t, std::string> records_;
};

}  // namespace crossway::study
