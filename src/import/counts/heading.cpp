#include "import/counts/heading.hpp"

#include <algorithm>
#include <array>
#include <ranges>

namespace crossway::counts {
namespace {

using table::Row;

constexpr std::size_t kMostRows = 4;

bool starts_with_digit(std::string_view cell) { return !cell.empty() && cell.front() >= '0' && cell.front() <= '9'; }
bool is_clock_time(std::string_view cell) { return starts_with_digit(cell) && cell.contains(':'); }

bool has_times_across(const Row& row) {
  const auto is_number = [](const std::string& cell) { return table::number_in(cell).has_value(); };
  return is_label(role_of(row[0])) && std::ranges::any_of(row.cells, is_clock_time) &&
         std::ranges::none_of(row.cells, is_number);
}

bool is_understood(const Meaning& meaning) { return meaning.says_anything() && !meaning.is_unknown; }

/// "15-min Total", "Rolling One Hour".
bool heads_sums(std::string_view cell) { return is_summary(cell) && meaning_of(cell).is_unknown; }

Column column_at(const Row& row, std::size_t index) {
  const bool is_blank = table::heading_key(row[index]).empty() && row[index] != "%";
  const std::string text(is_blank ? "" : row[index]);
  Column column{.role = role_of(text), .title = text, .cell = table::cell_name(row, index)};
  if (column.role != Role::Count) return column;
  if (is_clock_time(text)) {
    column.time = text;
  } else {
    column.meaning = meaning_of(text);
  }
  return column;
}

/// A label heads its own column and the empty ones after it, or stands in the middle of those that it heads.
void add_upper_row(const Row& row, std::vector<Column>& columns) {
  const auto is_counted = [](const Column& column) {
    return column.role == Role::Count && is_understood(column.meaning);
  };
  const auto first = static_cast<std::size_t>(std::ranges::find_if(columns, is_counted) - columns.begin());
  std::size_t label = first;
  while (label < row.cells.size() && row[label].empty()) ++label;
  const bool is_centred = label < row.cells.size() && first < columns.size() && !columns[first].meaning.has_place() &&
                          label <= first + 2 && meaning_of(row[label]).has_place();
  const std::size_t shift = is_centred ? label - first : 0;
  const Role under = role_of(row[0]);
  std::string_view text;
  for (std::size_t i = 0; i < columns.size(); ++i) {
    Column& column = columns[i];
    if (column.title.empty() && i < first && role_of(row[i]) != Role::Count) column = column_at(row, i);
    if (i < first || column.role != Role::Count) continue;
    const bool is_own = !row[i + shift].empty();
    if (is_own) text = row[i + shift];
    if (column.title.empty() && (role_of(row[i]) != Role::Count || heads_sums(row[i]))) {
      column = column_at(row, i);
      continue;
    }
    const Meaning wider = meaning_of(text, under);
    if (!is_understood(wider) || (column.title.empty() && !is_own) || column.title == text) continue;
    column.meaning.add(wider);
    column.title = std::string(text) + (column.title.empty() ? "" : " ") + column.title;
  }
}

/// Not a title, which is one cell, or one text over merged cells, from the first column.
bool heads_columns(const Row& row) {
  const auto differs = [&](const std::string& cell) { return !cell.empty() && cell != row[0]; };
  return std::ranges::any_of(row.cells, differs);
}

/// Under a heading that is missing or unusual, times still show by their form. So do labels.
void find_unnamed(std::vector<Column>& columns, const Row& first) {
  const auto has_time = [&] {
    return std::ranges::any_of(columns, [](const Column& c) { return c.role == Role::Start || c.role == Role::End; });
  };
  for (std::size_t i = 0; i < columns.size(); ++i) {
    Column& column = columns[i];
    const bool is_time = is_clock_time(first[i]);
    if (column.role == Role::From && is_time) column.role = Role::Start;
    if (column.role == Role::To && is_time) column.role = Role::End;
    if (column.role != Role::Count) continue;
    if (is_understood(column.meaning) || !column.time.empty()) return;
    if (is_time) {
      column.role = has_time() ? Role::End : Role::Start;
    } else if (column.title.empty()) {
      column.role = is_understood(meaning_of(first[i])) ? Role::Label : Role::Other;
    }
  }
}

/// "Interval" may be a number or a length beside the time, and "Day" a weekday beside the date.
void keep_best(std::vector<Column>& columns, Role role, const Row& first) {
  const auto merit = [&](std::size_t i) {
    if (columns[i].role != role) return 0;
    return table::number_in(first[i]) || !starts_with_digit(first[i]) ? 1 : 2;
  };
  const std::size_t best = std::ranges::max(std::views::iota(0UZ, columns.size()), {}, merit);
  for (std::size_t i = 0; i < columns.size(); ++i) {
    if (i != best && columns[i].role == role) columns[i].role = Role::Other;
  }
}

std::optional<Heading> heading_ending(std::span<const Row> rows, const Row& first) {
  const Row& last = rows.back();
  const std::span<const Row> upper = rows.first(rows.size() - 1).last(std::min(rows.size() - 1, kMostRows - 1));
  std::size_t width = std::max(last.cells.size(), first.cells.size());
  for (const Row& row : upper) width = std::max(width, row.cells.size());
  Heading heading{.line = last.line};
  heading.columns.reserve(width);
  for (std::size_t i = 0; i < width; ++i) heading.columns.push_back(column_at(last, i));
  const bool has_own = std::ranges::any_of(
      heading.columns, [](const Column& column) { return is_label(column.role) || is_understood(column.meaning); });
  if (!has_own || (!heads_columns(last) && last.cells.size() != first.cells.size())) return std::nullopt;
  for (const Row& row : upper | std::views::reverse | std::views::filter(heads_columns))
    add_upper_row(row, heading.columns);
  find_unnamed(heading.columns, first);
  for (const Role role : {Role::Start, Role::End, Role::Date}) keep_best(heading.columns, role, first);
  const auto is_placed = [](const Column& column) {
    return is_understood(column.meaning) && (column.meaning.has_place() || column.meaning.turn);
  };
  const auto is_labelled = [&](std::size_t i) {
    const Role role = heading.columns[i].role;
    return is_label(role) && is_understood(meaning_of(first[i], role));
  };
  const bool is_long = std::ranges::any_of(std::views::iota(0UZ, width), is_labelled);
  if (!is_long && std::ranges::none_of(heading.columns, is_placed)) return std::nullopt;
  return heading;
}

}  // namespace

std::optional<std::size_t> Heading::find(Role role) const {
  const auto found = std::ranges::find(columns, role, &Column::role);
  return found != columns.end() ? std::optional(static_cast<std::size_t>(found - columns.begin())) : std::nullopt;
}

bool Heading::has_labels() const { return std::ranges::any_of(columns, is_label, &Column::role); }

bool holds_data(const Row& row) {
  const auto is_data = [](const std::string& cell) {
    return cell == "*" || is_clock_time(cell) || table::number_in(cell);
  };
  return std::ranges::any_of(row.cells, is_data) && !has_times_across(row);
}

bool is_uncounted(std::string_view cell) {
  constexpr auto kMarks = std::to_array<std::string_view>({"", "na", "nan", "null", "none", "x", "—", "无"});
  return !cell.starts_with('#') && std::ranges::contains(kMarks, table::heading_key(cell));
}

std::optional<Heading> read_heading(std::span<const Row> above, const Row& first) {
  // Units or a note may stand between the heading and the data.
  for (std::size_t below = 0; below < std::min(above.size(), kMostRows); ++below) {
    if (auto heading = heading_ending(above.first(above.size() - below), first)) return heading;
  }
  return std::nullopt;
}

}  // namespace crossway::counts
