#pragma once

// Rows of cells, from a CSV or XLSX file as people save them.

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/error.hpp"

namespace crossway::table {

struct Row {
  int line = 0;  ///< In the file, or the row's number in a spreadsheet.
  /// UTF-8, trimmed, with `="0015"` as `0015`, and without the empty ones at the end. A spreadsheet's dates and times
  /// are as in `2026-03-18 17:15:00`.
  std::vector<std::string> cells;

  /// Empty beyond the last.
  [[nodiscard]] std::string_view operator[](std::size_t column) const {
    return column < cells.size() ? std::string_view(cells[column]) : std::string_view();
  }
};

struct Sheet {
  std::string file;
  std::string name;       ///< Of a spreadsheet's tab.
  std::vector<Row> rows;  ///< Without the empty ones.

  [[nodiscard]] Source source(const Row& row) const { return {file, row.line}; }
};

/// One sheet for a text file, whose encoding and separator are worked out. Throws an InputError, which starts from
/// `named_at` if the file cannot be opened.
std::vector<Sheet> read_sheets(const std::filesystem::path& file, const Source& named_at = {});
std::vector<Sheet> parse_sheets(std::string_view bytes, const std::string& file);

/// As a spreadsheet names it: "D5".
std::string cell_name(const Row& row, std::size_t column);
/// Takes a decimal comma too. Nothing for text that is not wholly a finite number.
std::optional<double> number_in(std::string_view cell);
/// In lower case, without spaces and punctuation, so that headings can be compared.
std::string heading_key(std::string_view cell);

struct Timestamp {
  std::optional<int> day;  ///< Since 1970.
  double seconds = 0;      ///< After midnight.
  bool has_time = true;    ///< False for a date alone.
};
enum class DateOrder : std::uint8_t { MonthFirst, DayFirst };
/// Any common spelling of a time of day, of a date, or of both. `order` settles only a date that could be either.
std::optional<Timestamp> timestamp_in(std::string_view cell, DateOrder order = DateOrder::MonthFirst);

}  // namespace crossway::table
