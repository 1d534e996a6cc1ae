#pragma once

// The steps from sheets to bins: first every cell that holds a count, and then when each was counted.

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "import/table/table.hpp"
#include "scenario/count_sheet.hpp"

namespace crossway::counts {

struct Cell {
  const table::Sheet* sheet = nullptr;
  const table::Row* row = nullptr;
  std::size_t column = 0;

  [[nodiscard]] std::string_view text() const { return (*row)[column]; }
  [[nodiscard]] Source source() const { return sheet->source(*row); }
  /// "D5", or in a workbook "Cars!D5".
  [[nodiscard]] std::string name() const {
    return (sheet->name.empty() ? "" : sheet->name + "!") + table::cell_name(*row, column);
  }
};

/// A time as the sheet has it. Any part may be empty.
struct Slot {
  Cell cell;
  std::string date;
  std::string start;
  std::string end;
  std::string minutes;
  double begin = 0;  ///< These two are seconds after the first midnight, once `settle_times` has run.
  double finish = 0;
};

struct Entry {
  Cell cell;
  std::string title;
  scenario::Counted what;
  std::string variety;
  bool is_total = false;
  bool is_hourly = false;
  bool may_repeat = false;  ///< It is under a note such as "Peak hour".
  std::size_t slot = 0;
  std::optional<std::uint32_t> count;  ///< None if it was not counted.

  /// As in `D5 ("NBL")`.
  [[nodiscard]] std::string name() const { return cell.name() + " (\"" + title + "\")"; }
};

struct Harvest {
  std::vector<Slot> slots;
  std::vector<Entry> entries;
  std::optional<double> bin_length;  ///< If a title says it.
};

/// It points into the sheets.
Harvest gather_entries(std::span<const table::Sheet> sheets, const std::string& node, bool shares_node,
                       Warnings& warnings);

/// Whether it is a time, or a range of times.
bool is_time(std::string_view cell);
void settle_times(Harvest& harvest, Warnings& warnings);
/// "17:15".
std::string clock_text(double seconds);

}  // namespace crossway::counts
