// Walks down a sheet, and tells counts from titles, notes and totals.

#include "import/counts/entries.hpp"

#include <algorithm>
#include <format>
#include <map>
#include <ranges>
#include <set>
#include <utility>

#include "import/counts/cells.hpp"
#include "import/counts/heading.hpp"
#include "scenario/names.hpp"

namespace crossway::counts {
namespace {

using table::Row;
using table::Sheet;

/// The junctions that the rows name.
struct Nodes {
  std::string wanted;
  std::map<std::string, std::set<std::string>> by_heading;
  bool is_found = false;
};

/// "15 Minute Counts", "5-min", "15分钟".
std::optional<double> length_in_title(std::string_view title) {
  const std::string key = table::heading_key(title);
  const std::size_t unit = std::min(key.find("min"), key.find("分钟"));
  if (unit == std::string::npos || unit == 0) return std::nullopt;
  const std::size_t digits = key.find_last_not_of("0123456789", unit - 1) + 1;
  const std::optional<double> minutes = table::number_in(key.substr(digits, unit - digits));
  return minutes && *minutes >= 1 && *minutes <= 60 ? std::optional(60 * *minutes) : std::nullopt;
}

/// Some firms put the numbers of lanes within the heading, below its approaches and above its turns.
bool gives_lanes(std::span<const Row> rows, std::size_t at) {
  constexpr double kMostLanes = 8;
  const auto is_lanes = [](const std::string& cell) {
    return cell.empty() || table::number_in(cell).value_or(kForever) <= kMostLanes;
  };
  if (at == 0 || at + 1 == rows.size() || holds_data(rows[at - 1]) || holds_data(rows[at + 1])) return false;
  const auto names = [](const Row& row, auto part) {
    return std::ranges::any_of(row.cells, [&](const std::string& cell) {
      const Meaning meaning = meaning_of(cell);
      return !meaning.is_unknown && (meaning.*part).has_value();
    });
  };
  return std::ranges::all_of(rows[at].cells, is_lanes) && names(rows[at - 1], &Meaning::bound) &&
         !names(rows[at - 1], &Meaning::turn) && names(rows[at + 1], &Meaning::turn);
}

class SheetReader {
 public:
  SheetReader(const Sheet& sheet, Nodes& nodes, Harvest& harvest, Warnings& warnings)
      : sheet_(&sheet), nodes_(&nodes), harvest_(&harvest), warnings_(&warnings) {}

  void read() {
    take_section(sheet_->name);
    const std::span<const Row> rows = sheet_->rows;
    for (std::size_t i = 0, words_from = 0; i < rows.size(); ++i) {
      const Row& row = rows[i];
      if (!holds_data(row) || gives_lanes(rows, i)) continue;
      take_words(rows.subspan(words_from, i - words_from), row);
      words_from = i + 1;
      if (!heading_.columns.empty()) take_row(row);
    }
  }

  /// The time of the first row that was passed over as a summary, such as "AM Peak".
  [[nodiscard]] const std::optional<Cell>& first_summary() const { return first_summary_; }

 private:
  /// A line such as "Trucks" or "Northbound" holds for the rows below it.
  void take_section(std::string_view words) {
    Meaning meaning = meaning_of(words);
    if (meaning.is_unknown || !(meaning.has_class() || meaning.bound || meaning.is_total)) return;
    if (meaning.bound && !meaning.has_class()) meaning.add(section_);
    section_ = std::move(meaning);
    may_repeat_ = false;
  }

  void take_words(std::span<const Row> rows, const Row& first) {
    for (const Row& row : rows) {
      const auto words = std::ranges::find_if_not(row.cells, &std::string::empty);
      const bool is_alone =
          std::ranges::all_of(words, row.cells.end(), [&](const std::string& cell) { return cell == *words; });
      if (!harvest_->bin_length && heading_.columns.empty()) harvest_->bin_length = length_in_title(*words);
      if (is_alone) take_section(*words);
      if (!heading_.columns.empty() && is_summary(*words)) may_repeat_ = true;
    }
    if (std::optional<Heading> heading = read_heading(rows, first)) {
      heading_ = std::move(*heading);
      carried_.assign(heading_.columns.size(), {});
      sums_.assign(heading_.columns.size(), {});
      is_after_summary_ = false;
    }
  }

  /// A label that is left empty is that of the row above.
  [[nodiscard]] std::string text_of(Role role) const {
    const auto column = heading_.find(role);
    return std::string(column ? carried_[*column] : "");
  }

  [[nodiscard]] std::size_t numbers_in(const Row& row) const {
    return static_cast<std::size_t>(std::ranges::count_if(
        std::views::iota(0UZ, heading_.columns.size()),
        [&](std::size_t i) { return heading_.columns[i].role == Role::Count && table::number_in(row[i]); }));
  }

  void take_row(const Row& row) {
    const std::optional<std::size_t> clock =
        heading_.find(Role::Start).or_else([&] { return heading_.find(Role::End); }).or_else([&] {
          return heading_.find(Role::Date);
        });
    const bool is_timed = clock && is_time(row[*clock]);
    const auto first = std::ranges::find_if_not(row.cells, &std::string::empty);
    const bool sums_up = is_summary(*first) || (clock && is_summary(row[*clock]));
    if (sums_up && !is_timed) {
      if (clock && !first_summary_ && !row[*clock].empty()) first_summary_ = Cell{sheet_, &row, *clock};
      take_summary(row, *first);
      return;
    }
    if (!clock && has_times_ && std::ranges::all_of(heading_.columns, &std::string::empty, &Column::time)) {
      check_table_without_times(row);
      return;
    }
    has_times_ = has_times_ || is_timed;
    const bool goes_on =
        clock && row[*clock].empty() && heading_.has_labels() && !carried_[*clock].empty() && !is_after_summary_;
    if (clock && !is_timed && !goes_on) {
      check_untimed({sheet_, &row, *clock});
      return;
    }
    is_after_summary_ = false;
    for (std::size_t i = 0; i < carried_.size(); ++i) {
      if (!row[i].empty() || (heading_.columns[i].role == Role::End && !goes_on)) carried_[i] = row[i];
    }
    if (is_wanted()) take_counts(row, clock.value_or(0));
  }

  /// Those of the rows since the last total, or of all the rows. Returns the first column that is neither.
  [[nodiscard]] std::optional<std::size_t> column_that_is_no_sum(const Row& row) const {
    for (std::size_t i = 0; i < sums_.size(); ++i) {
      const std::optional<double> number = table::number_in(row[i]);
      const bool is_sum = !number || row[i].contains(',') || *number == sums_[i].lately || *number == sums_[i].all;
      if (!is_sum && sums_[i].all > 0) return i;
    }
    return std::nullopt;
  }

  void take_summary(const Row& row, std::string_view label) {
    const Meaning meaning = meaning_of(label);
    const bool is_plain_total =
        meaning.is_total && !meaning.is_unknown && nodes_->wanted.empty() && !heading_.has_labels();
    if (const auto column = column_that_is_no_sum(row);
        column && is_plain_total && !may_repeat_ && !is_after_summary_) {
      const Cell cell{sheet_, &row, *column};
      warnings_->push_back(
          std::format("{}: the total in cell {} is {}, but the counts above it come to {}; the counts are used",
                      scenario::describe_source(cell.source()), cell.name(), cell.text(), sums_[*column].lately));
    }
    for (Sums& sums : sums_) sums.lately = 0;
    is_after_summary_ = true;
  }

  /// A row with no time is a note, or a total with no label, or else a mistake.
  void check_untimed(const Cell& time) {
    const std::string_view text = time.text();
    const std::size_t numbers = numbers_in(*time.row);
    const bool has_digit = text.find_first_of("0123456789") < 2;
    if (numbers == 0 || (is_after_summary_ && !has_digit)) return;
    if (text.empty() && has_counts_ && !column_that_is_no_sum(*time.row)) {
      take_summary(*time.row, "");
      return;
    }
    const auto columns = static_cast<std::size_t>(std::ranges::count(heading_.columns, Role::Count, &Column::role));
    if (!text.empty() && !has_digit && numbers == 1 && columns > 2) return;
    throw InputError(time.source(),
                     text.empty() ? std::format("cell {} has no time, but its row has counts", time.name())
                                  : std::format("cell {} has {}, which is not a time", time.name(), in_quotes(text)),
                     "write one such as 17:15 or 17:15-17:30; if the row sums up others, call it Total");
  }

  /// Below counts with times, it sums them up, or else there is no telling when it was counted.
  void check_table_without_times(const Row& row) const {
    if (may_repeat_ || is_after_summary_ || section_.is_total || numbers_in(row) == 0) return;
    throw InputError(
        sheet_->source(row),
        std::format("the row of cell {} has counts but no time, unlike the table above it", table::cell_name(row, 0)),
        "give its table a column of times; if it sums up others, put a line such as Summary above it");
  }

  bool is_wanted() {
    bool has_node = false;
    bool matches = false;
    for (std::size_t i = 0; i < carried_.size(); ++i) {
      const Column& column = heading_.columns[i];
      if ((column.role != Role::Node && column.role != Role::Alias) || carried_[i].empty()) continue;
      if (column.role == Role::Node) nodes_->by_heading[column.title].emplace(carried_[i]);
      has_node = has_node || column.role == Role::Node;
      const std::optional<double> number = table::number_in(carried_[i]);
      matches = matches || (number ? number == table::number_in(nodes_->wanted)
                                   : table::heading_key(carried_[i]) == table::heading_key(nodes_->wanted));
    }
    nodes_->is_found = nodes_->is_found || matches;
    return nodes_->wanted.empty() || matches || (!has_node && !heading_.find(Role::Alias));
  }

  /// What the row's labels say, and their words.
  [[nodiscard]] std::pair<Meaning, std::string> labels_of(const Row& row) const {
    Meaning meaning;
    std::string title;
    for (std::size_t i = 0; i < carried_.size(); ++i) {
      const Role role = heading_.columns[i].role;
      if (!is_label(role)) continue;
      const Meaning label = meaning_of(carried_[i], role);
      if (row[i].empty() && (!label.has_place() || meaning.is_total)) continue;
      meaning.add(label);
      title.append(title.empty() ? "" : " ").append(carried_[i]);
    }
    return {meaning, title};
  }

  /// People or riders of the whole junction cannot be put anywhere, which is no reason to refuse its vehicles.
  bool is_left_out(const Column& column, const Meaning& labels) {
    const Meaning& own = column.meaning;
    if (!own.walkers && !is_rider(own.kind.value_or(Kind::Car))) return false;
    if (own.has_place() || own.is_total || own.is_unknown || labels.says_anything() || section_.bound) return false;
    const std::string warning = std::format("{}: the column of cell {} ({}) is left out, as it names no approach",
                                            sheet_->file, column.cell, in_quotes(column.title));
    if (!std::ranges::contains(*warnings_, warning)) warnings_->push_back(warning);
    return true;
  }

  void take_counts(const Row& row, std::size_t clock) {
    const auto [labels, label_title] = labels_of(row);
    const Slot slot{
        {sheet_, &row, clock}, text_of(Role::Date), text_of(Role::Start), text_of(Role::End), text_of(Role::Length)};
    const std::size_t row_slot = harvest_->slots.size();
    for (std::size_t i = 0; i < std::max(row.cells.size(), heading_.columns.size()); ++i) {
      const Cell cell{sheet_, &row, i};
      const Column column = i < heading_.columns.size() ? heading_.columns[i] : Column{.cell = cell.name()};
      if (column.role != Role::Count || is_left_out(column, labels)) continue;
      std::optional<Entry> entry = entry_at(cell, column, labels, label_title, section_);
      if (!entry) continue;
      if (harvest_->slots.size() == row_slot || !column.time.empty()) harvest_->slots.push_back(slot);
      if (!column.time.empty()) harvest_->slots.back().start = column.time;
      entry->slot = harvest_->slots.size() - 1;
      entry->may_repeat = may_repeat_;
      sums_[i].lately += entry->count.value_or(0);
      sums_[i].all += entry->count.value_or(0);
      harvest_->entries.push_back(std::move(*entry));
      has_counts_ = true;
    }
  }

  struct Sums {
    double lately = 0;
    double all = 0;
  };

  const Sheet* sheet_;
  Nodes* nodes_;
  Harvest* harvest_;
  Warnings* warnings_;
  Heading heading_;
  Meaning section_;
  std::vector<std::string_view> carried_;  ///< The last text of each column.
  std::vector<Sums> sums_;
  std::optional<Cell> first_summary_;
  bool has_counts_ = false;
  bool has_times_ = false;
  bool is_after_summary_ = false;
  bool may_repeat_ = false;
};

std::string listed(const std::set<std::string>& names) {
  constexpr std::size_t kMostListed = 12;
  std::string list;
  for (const std::string& name : names | std::views::take(kMostListed))
    list += (list.empty() ? "" : ", ") + in_quotes(name);
  return names.size() > kMostListed ? list + " and so on" : list;
}

/// Returns the first cell that says what a row without a time sums up. `tab` names the only one to read.
std::optional<Cell> read_sheets(std::span<const Sheet> sheets, const std::string* tab, Nodes& nodes, Harvest& harvest,
                                Warnings& warnings) {
  std::optional<Cell> summary;
  // A tab that sums up the others is read only if there is nothing else.
  for (const bool takes_summaries : {false, true}) {
    for (const Sheet& sheet : sheets) {
      const bool is_apart = is_summary(sheet.name) && meaning_of(sheet.name).is_unknown;
      const bool is_read = tab != nullptr ? sheet.name == *tab : is_apart == takes_summaries;
      if (!is_read) continue;
      SheetReader reader(sheet, nodes, harvest, warnings);
      reader.read();
      if (!summary) summary = reader.first_summary();
    }
    if (!harvest.entries.empty() || !nodes.by_heading.empty()) break;
  }
  return summary;
}

}  // namespace

Harvest gather_entries(std::span<const Sheet> sheets, const std::string& node, bool shares_node, Warnings& warnings) {
  const bool names_tab = !node.empty() && std::ranges::contains(sheets, node, &Sheet::name);
  Nodes nodes{.wanted = names_tab ? "" : node};
  Harvest harvest;
  const std::optional<Cell> summary = read_sheets(sheets, names_tab ? &node : nullptr, nodes, harvest, warnings);
  if (summary && harvest.entries.empty() && nodes.by_heading.empty()) {
    throw InputError(summary->source(),
                     std::format("cell {} has {}, which is not a time, and no other row has counts", summary->name(),
                                 in_quotes(summary->text())),
                     "write when it was counted, as in 07:30-08:30");
  }
  if (nodes.by_heading.empty() || (!nodes.wanted.empty() && nodes.is_found)) return harvest;
  const Source file{sheets.front().file};
  const auto& [heading, names] =
      *std::ranges::max_element(nodes.by_heading, {}, [](const auto& each) { return each.second.size(); });
  if (nodes.wanted.empty() && names.size() == 1) return harvest;
  if (shares_node && names.size() == 1) return gather_entries(sheets, "", false, warnings);
  throw InputError(file,
                   nodes.wanted.empty()
                       ? std::format("column {} names {} junctions", in_quotes(heading), names.size())
                       : std::format("column {} has no junction {}", in_quotes(heading), in_quotes(node)),
                   "give --node, or the key node, one of " + listed(names));
}

}  // namespace crossway::counts
