#pragma once

#include <filesystem>
#include <string_view>

#include "core/descriptor.hpp"

namespace crossway {

/// The new bytes of a file, which are thrown away unless they take its place. So the file is always whole: the old or
/// the new. Where the file system allows it a draft has no name, and not even a kill leaves it behind.
/// A failure throws a std::system_error.
class DraftFile {
 public:
  /// The file keeps its permissions, and a link stays a link.
  explicit DraftFile(const std::filesystem::path& file);
  DraftFile(const DraftFile&) = delete;
  DraftFile(DraftFile&&) = delete;
  DraftFile& operator=(const DraftFile&) = delete;
  DraftFile& operator=(DraftFile&&) = delete;
  ~DraftFile();

  void write(std::string_view bytes) const { write_all(descriptor_, bytes); }
  /// Puts what was written on the disk. The other two do so too, if this was not called.
  void settle();
  void replace();
  /// False if there is such a file.
  [[nodiscard]] bool create();

  static void write_all(const Descriptor& descriptor, std::string_view bytes);

 private:
  void sync_folder() const;

  std::filesystem::path target_;
  std::filesystem::path path_;
  Descriptor descriptor_;
  bool has_name_ = false;
};

/// Absolute, and with every link followed. It need not exist.
std::filesystem::path true_path(std::filesystem::path file);

}  // namespace crossway
