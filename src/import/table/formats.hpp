#pragma once

// The kinds of file that `parse_sheets` tells apart.

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "import/table/table.hpp"

namespace crossway::table {

/// Of a file, and of all that a spreadsheet unpacks to.
constexpr std::size_t kMostBytes = std::size_t{256} << 20U;
constexpr std::size_t kMostCells = 20'000'000;

[[noreturn]] void refuse_size(const std::string& file);

/// Without the spaces round it, of any kind, and without what a spreadsheet adds to keep digits as text.
std::string_view bare(std::string_view cell);

/// With the wide digits and letters of a Chinese keyboard as plain ones.
std::string narrowed(std::string_view cell);

Sheet parse_text(std::string_view bytes, const std::string& file);
std::vector<Sheet> parse_xlsx(std::string_view bytes, const std::string& file);

/// The files in a zip archive, whose bytes must outlast it.
class Archive {
 public:
  Archive(std::string_view bytes, std::string file);

  /// Nothing if there is no such file.
  std::optional<std::string> unpack(const std::string& name);

 private:
  [[nodiscard]] std::string_view slice(std::size_t at, std::size_t size) const;
  [[nodiscard]] std::size_t number(std::size_t at, std::size_t size) const;
  [[noreturn]] void refuse() const;

  std::string_view bytes_;
  std::string file_;
  std::map<std::string, std::size_t> records_;  ///< Where each is described, by its name in lower case.
  std::size_t unpacked_ = 0;
};

}  // namespace crossway::table
