#include "import/utdf/records.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <format>
#include <ranges>

#include "import/utdf/utdf.hpp"
#include "scenario/names.hpp"

namespace crossway::utdf {
namespace {

constexpr auto kSections =
    std::to_array<std::string_view>({"network", "nodes", "links", "lanes", "timeplans", "phases"});

std::string_view first_cell(const table::Row& row) {
  const auto found = std::ranges::find_if(row.cells, [](const std::string& cell) { return !cell.empty(); });
  return found == row.cells.end() ? std::string_view() : std::string_view(*found);
}

/// Nothing unless the row starts a section.
std::optional<std::string> section_of(const table::Row& row) {
  const std::string_view cell = first_cell(row);
  if (!cell.starts_with('[') || !cell.ends_with(']')) return std::nullopt;
  return table::heading_key(cell);
}

bool is_heading(const table::Row& row) {
  return std::ranges::any_of(row.cells, [](const std::string& cell) {
    const std::string key = table::heading_key(cell);
    return key == "recordname" || key == "intid";
  });
}

Heading heading_of(const table::Sheet& sheet, const table::Row& row) {
  Heading heading{.sheet = &sheet, .row = &row};
  heading.keys.reserve(row.cells.size());
  for (const std::string& cell : row.cells) {
    const std::string key = table::heading_key(cell);
    if (!key.empty() && std::ranges::contains(heading.keys, key)) {
      throw InputError(sheet.source(row), "two columns are headed " + in_quotes(cell), "keep one of them");
    }
    heading.keys.push_back(key);
  }
  return heading;
}

}  // namespace

Cell::Cell(const Heading& heading, const table::Row& row, std::string_view column) {
  const auto found = std::ranges::find(heading.keys, column);
  if (found == heading.keys.end()) return;
  heading_ = &heading;
  row_ = &row;
  column_ = static_cast<std::size_t>(found - heading.keys.begin());
}

std::optional<double> Cell::number(double low, double high) const {
  if (empty()) return std::nullopt;
  const std::optional<double> value = table::number_in(text().substr(text().starts_with('*') ? 1 : 0));
  if (!value || *value < low || *value > high) {
    refuse(value ? "is out of range" : "is not a number", std::format("give a number from {} to {}", low, high));
  }
  return value;
}

std::optional<int> Cell::whole(int low, int high) const {
  const std::optional<double> value = number(low, high);
  if (!value) return std::nullopt;
  if (*value != std::round(*value)) refuse("is not a whole number", "write it without a fraction or separators");
  return static_cast<int>(*value);
}

bool Cell::flag(bool usual) const {
  const std::string key = table::heading_key(text());
  if (key == "true" || key == "yes") return true;
  if (key == "false" || key == "no") return false;
  return whole(-1, 1).value_or(usual ? 1 : 0) != 0;
}

Source Cell::source() const { return row_ != nullptr ? heading_->sheet->source(*row_) : Source{}; }

std::string Cell::name() const {
  if (row_ == nullptr) return {};
  return std::format("{} ({})", table::cell_name(*row_, column_), in_quotes((*heading_->row)[column_]));
}

void Cell::refuse(std::string_view cause, std::string_view fix) const {
  throw InputError(source(), std::format("{} in cell {} {}", in_quotes(text()), name(), cause), fix);
}

Cell Block::at(std::string_view record, std::string_view column) const {
  const auto found = records_.find(record);
  return found == records_.end() ? Cell() : Cell(*found->second.first, *found->second.second, column);
}

void Block::add(const std::string& record, const Heading& heading, const table::Row& row) {
  if (records_.empty()) source_ = heading.sheet->source(row);
  auto& [earlier_heading, earlier] = records_[record];
  // A section may come again to override the first, as Synchro's manual advises for offsets.
  if (earlier_heading == &heading && earlier->cells != row.cells) {
    throw InputError(heading.sheet->source(row),
                     std::format("this row repeats that of line {}, with other values", earlier->line),
                     "keep one of them");
  }
  earlier_heading = &heading;
  earlier = &row;
}

Records::Records(std::span<const table::Sheet> sheets) : file_(sheets.empty() ? "" : sheets.front().file) {
  if (!is_utdf(sheets)) {
    throw InputError({file_}, "this is not a Synchro UTDF file: it has no section such as [Lanes]",
                     "in Synchro, write the combined file with Transfer > Write UTDF (version 7 or later)");
  }
  for (const table::Sheet& sheet : sheets) {
    std::string section;
    const Heading* heading = nullptr;
    for (const table::Row& row : sheet.rows) {
      if (const auto name = section_of(row)) {
        section = std::ranges::contains(kSections, *name) ? *name : "";
        heading = nullptr;
      } else if (!section.empty() && is_heading(row)) {
        if (heading == nullptr || heading->row->cells != row.cells)
          heading = &(headings_[&row] = heading_of(sheet, row));
      } else if (heading != nullptr) {
        add_row(section, *heading, row);
      } else if (!section.empty() && row.cells.size() > 2 && table::number_in(row[1])) {
        throw InputError(sheet.source(row), "this row comes before the headings of its section",
                         "put back the row that starts with RECORDNAME or INTID");
      }
    }
  }
}

void Records::add_row(const std::string& section, const Heading& heading, const table::Row& row) {
  const std::string record = table::heading_key(Cell(heading, row, "recordname").text());
  if (section == "network") {
    sections_[section][0].add(record, heading, row);
    return;
  }
  const auto filled = std::ranges::count_if(row.cells, [](const std::string& cell) { return !cell.empty(); });
  if (filled < 2) return;  // A remark.
  const std::optional<int> node = Cell(heading, row, "intid").whole(0, kMostNodeNumber);
  if (!node) throw InputError(heading.sheet->source(row), "this row has no INTID", "give the number of its node");
  sections_[section][*node].add(record, heading, row);
}

const Block& Records::block(std::string_view section, int node) const {
  const auto blocks = sections_.find(section);
  if (blocks == sections_.end()) return none_;
  const auto found = blocks->second.find(node);
  return found == blocks->second.end() ? none_ : found->second;
}

std::vector<int> Records::nodes_in(std::string_view section) const {
  const auto blocks = sections_.find(section);
  return blocks == sections_.end() ? std::vector<int>()
                                   : std::ranges::to<std::vector>(blocks->second | std::views::keys);
}

bool is_utdf(std::span<const table::Sheet> sheets) {
  return std::ranges::any_of(sheets, [](const table::Sheet& sheet) {
    return std::ranges::any_of(sheet.rows, [](const table::Row& row) {
      return std::ranges::contains(kSections, section_of(row).value_or(""));
    });
  });
}

}  // namespace crossway::utdf
