#include "import/event_log/columns.hpp"

#include <algorithm>
#include <array>
#include <ranges>
#include <set>
#include <span>
#include <vector>

#include "import/event_log/events.hpp"

namespace crossway::event_log {
namespace {

constexpr std::size_t kMostTitleRows = 50;
constexpr std::size_t kSampleRows = 2000;
/// Common codes that are seldom the number of a phase or a detector.
constexpr auto kTellingCodes = std::to_array({0, 9, 10, 11, 43, 44, kDetectorOff, kDetectorOn});

std::optional<Columns> by_headings(const table::Sheet& sheet, const table::Row& row) {
  Columns columns{.time = column_headed(row, {"timestamp", "datetime", "dateandtime", "eventtime", "eventtimestamp",
                                              "localtime", "timestamplocal", "time", "ts"}),
                  .date = column_headed(row, {"date", "eventdate", "day"}),
                  .code = column_headed(row, {"eventcode", "eventtypeid", "eventtype", "code", "eventid", "event"}),
                  .parameter = column_headed(row, {"eventparameter", "eventparam", "parameter", "param", "eventdata",
                                                   "channel", "phase", "value"}),
                  .device = device_column(row)};
  if (columns.time == kNoColumn) std::swap(columns.time, columns.date);
  if (columns.time == kNoColumn || (columns.code == kNoColumn && columns.parameter == kNoColumn)) return std::nullopt;
  if (columns.code != kNoColumn && columns.parameter != kNoColumn) return columns;
  // Going by content would take another column for the missing one.
  const std::string missing = columns.code == kNoColumn ? "EventCode" : "Parameter";
  throw InputError(sheet.source(row), "no column has the heading " + missing, "add that column, or rename it");
}

std::size_t time_column(const table::Row& row) {
  const auto found = std::ranges::find_if(
      row.cells, [](const std::string& cell) { return cell.contains(':') && table::timestamp_in(cell).has_value(); });
  return found == row.cells.end() ? kNoColumn : static_cast<std::size_t>(found - row.cells.begin());
}

bool is_date(std::string_view cell) {
  const auto stamp = table::number_in(cell) ? std::nullopt : table::timestamp_in(cell);
  return stamp && !stamp->has_time;
}

std::size_t likeness_to_codes(std::span<const table::Row> rows, std::size_t column) {
  std::set<int> values;
  std::size_t telling = 0;
  for (const table::Row& row : rows | std::views::take(kSampleRows)) {
    const int value = whole_number_in(row[column]);
    if (value >= 0) values.insert(value);
    if (std::ranges::contains(kTellingCodes, value)) ++telling;
  }
  // A column that never changes is the controller's number, unless the log is of arrivals alone.
  return values.size() > 1 || values.contains(kDetectorOn) ? telling : 0;
}

/// `rows` starts with an event. Its parameter follows its code, as in every controller's own files.
std::optional<Columns> by_content(std::span<const table::Row> rows) {
  const table::Row& first = rows.front();
  Columns columns{.time = time_column(first)};
  if (columns.time == kNoColumn) return std::nullopt;
  std::vector<std::size_t> others;
  for (std::size_t column = 0; column < first.cells.size(); ++column) {
    if (is_date(first[column])) {
      columns.date = column;
    } else if (column != columns.time) {
      others.push_back(column);
    }
  }
  std::vector<std::size_t> numbers = others;
  std::erase_if(numbers, [&](std::size_t column) { return whole_number_in(first[column]) < 0; });
  if (numbers.size() < 2 || others.size() > 4) return std::nullopt;
  const auto code =
      std::ranges::max_element(numbers, {}, [&](std::size_t column) { return likeness_to_codes(rows, column); });
  if (likeness_to_codes(rows, *code) == 0) return std::nullopt;
  columns.code = *code;
  columns.parameter = code + 1 == numbers.end() ? *(code - 1) : *(code + 1);
  std::erase_if(others, [&](std::size_t column) {
    const bool is_description = column > columns.code && !std::ranges::contains(numbers, column);
    return column == columns.code || column == columns.parameter || is_description;
  });
  if (!others.empty()) columns.device = others.back();
  return columns;
}

}  // namespace

std::size_t column_headed(const table::Row& row, std::initializer_list<std::string_view> keys) {
  for (const std::string_view key : keys) {
    const auto found = std::ranges::find(row.cells, key, table::heading_key);
    if (found != row.cells.end()) return static_cast<std::size_t>(found - row.cells.begin());
  }
  return kNoColumn;
}

std::size_t device_column(const table::Row& row) {
  return column_headed(
      row, {"deviceid", "signalid", "locationid", "locationidentifier", "controllerid", "intersectionid", "intid",
            "siteid", "device", "signal", "controller", "location", "intersection", "node", "site"});
}

std::optional<Columns> find_columns(const table::Sheet& sheet) {
  const std::size_t rows = std::min(sheet.rows.size(), kMostTitleRows);
  for (const bool has_headings : {true, false}) {
    for (std::size_t row = 0; row < rows; ++row) {
      auto columns =
          has_headings ? by_headings(sheet, sheet.rows[row]) : by_content(std::span(sheet.rows).subspan(row));
      if (!columns) continue;
      columns->first_row = has_headings ? row + 1 : row;
      return columns;
    }
  }
  return std::nullopt;
}

}  // namespace crossway::event_log
