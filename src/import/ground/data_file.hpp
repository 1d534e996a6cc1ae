#pragma once

#include <string>
#include <string_view>

#include "core/error.hpp"

namespace crossway::ground {

/// The bytes of a heightmap, taken out of its archive if it has one.
struct DataFile {
  std::string path;
  std::string name;  ///< Its own, or that of the archive's entry. In lower case.
  Source named_at;
  std::string bytes;

  [[nodiscard]] bool is_raw() const;
  [[nodiscard]] bool is_srtm() const { return name.ends_with(".hgt"); }
  /// `cause` goes on from "heightmap "PATH" ".
  [[nodiscard]] std::string describe(std::string_view cause) const;
  [[noreturn]] void refuse(std::string_view cause, std::string_view fix) const;
};

DataFile read_data_file(const std::string& path, const Source& named_at);

}  // namespace crossway::ground
