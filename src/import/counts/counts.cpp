// Gathers a sheet's entries into series, without counting anything twice.

#include "import/counts/counts.hpp"

#include <algorithm>
#include <cmath>
#include <format>
#include <map>
#include <ranges>
#include <tuple>
#include <utility>

#include "import/counts/entries.hpp"
#include "import/utdf/utdf.hpp"
#include "scenario/names.hpp"

namespace crossway::counts {
namespace {

using scenario::Counted;
using scenario::CountSheet;

constexpr double kHour = 3600;
constexpr double kDay = 24 * kHour;
constexpr std::size_t kMostListed = 6;

[[noreturn]] void refuse_part(const Entry& part, const Entry& whole) {
  throw InputError(part.cell.source(),
                   std::format("cell {} may or may not be part of cell {}", part.name(), whole.name()),
                   R"(add "Cars" to the second one's heading, or "Total" if both count the same turn)");
}

/// One class of one movement, in time order.
using Entries = std::vector<Entry>;
using Key = std::tuple<Counted, std::string, bool>;  // With its variety, and whether it is a total.

class Gatherer {
 public:
  Gatherer(Harvest harvest, std::string file, Warnings& warnings)
      : slots_(std::move(harvest.slots)), file_(std::move(file)), warnings_(&warnings) {
    for (Entry& entry : harvest.entries)
      columns_[{entry.what, entry.variety, entry.is_total}].push_back(std::move(entry));
  }

  CountSheet gather() {
    for (auto& [key, entries] : columns_) put_in_order(entries);
    take_out_totals();
    check_units();
    const std::map<double, const Slot*> bins = all_bins();
    const double start = bins.begin()->first;
    CountSheet sheet{.start = std::fmod(start + kDay, kDay), .duration = check_gaps(bins) - start};
    warn_of_uncounted(bins.size());
    for (const auto& [key, entries] : columns_) {
      const Counted& what = entries.front().what;
      if (sheet.series.empty() || sheet.series.back().what != what) sheet.series.push_back({.what = what});
      for (const Entry& entry : entries) add(entry, start, sheet.series.back());
    }
    return sheet;
  }

 private:
  [[nodiscard]] double begin_of(const Entry& entry) const { return slots_[entry.slot].begin; }
  [[nodiscard]] double end_of(const Entry& entry) const { return slots_[entry.slot].finish; }

  [[noreturn]] void refuse_pair(const Entry& first, const Entry& second) const {
    const bool is_one_tab = first.cell.sheet == second.cell.sheet;
    throw InputError(second.cell.source(),
                     std::format("cell {} counts the same traffic as cell {}, at {}", second.name(), first.name(),
                                 clock_text(std::max(begin_of(first), begin_of(second)))),
                     is_one_tab ? "remove one, or tell them apart by time, date, class or INTID"
                                : "remove one, name each tab for its class, or choose a tab with --node");
  }

  /// Takes out a peak hour that is listed again, and an hour's row that sums up its quarters.
  void put_in_order(Entries& entries) const {
    std::ranges::stable_sort(entries, {},
                             [&](const Entry& entry) { return std::pair(begin_of(entry), -end_of(entry)); });
    Entries kept;
    for (auto entry = entries.begin(); entry != entries.end(); ++entry) {
      const auto within = std::ranges::subrange(entry + 1, entries.end()) |
                          std::views::take_while([&](const Entry& other) { return end_of(other) <= end_of(*entry); });
      std::uint32_t sum = 0;
      bool is_divided = false;
      for (const Entry& part : within) {
        sum += part.count.value_or(0);
        is_divided = is_divided || begin_of(part) > begin_of(*entry);
      }
      if (is_divided && sum == entry->count.value_or(0)) continue;
      if (!kept.empty() && begin_of(*entry) < end_of(kept.back())) {
        // The junction's total may stand under the last approach, after that one's own.
        if (entry->is_total && entry->cell.row == kept.back().cell.row) continue;
        if (entry->may_repeat && entry->count == kept.back().count && end_of(*entry) == end_of(kept.back())) continue;
        refuse_pair(kept.back(), *entry);
      }
      kept.push_back(*entry);
    }
    entries = std::move(kept);
  }

  /// Whether the first sums up the second, among others.
  static bool covers(const Key& whole, const Key& part) {
    const auto& [big, variety, is_total] = whole;
    const auto& [small, small_variety, is_small_total] = part;
    if (whole == part || big.bound != small.bound || big.walkers != small.walkers) return false;
    if (big == small) return is_total && !is_small_total;
    const bool has_class = big.kind ? big.kind == small.kind : !small.kind || !is_rider(*small.kind);
    return has_class && (!big.turn || big.turn == small.turn);
  }

  void take_out_totals() {
    std::vector<Key> totals;
    for (auto& [key, entries] : columns_) {
      std::vector<Key> parts;
      for (const Key& part : columns_ | std::views::keys) {
        if (covers(key, part)) parts.push_back(part);
      }
      if (!parts.empty() && !keep_the_rest(key, entries, parts)) totals.push_back(key);
    }
    for (const Key& key : totals) columns_.erase(key);
    // An approach's trucks, beside turns that were counted without classes.
    for (const Entries& whole : columns_ | std::views::values) {
      for (const Entries& part : columns_ | std::views::values) {
        const Counted& big = whole.front().what;
        const Counted& small = part.front().what;
        const bool is_motor_class = small.kind && !is_rider(*small.kind);
        if (big.bound == small.bound && big.turn && !big.kind && !small.turn && is_motor_class)
          refuse_part(part.front(), whole.front());
      }
    }
  }

  /// A total beside only its trucks and buses leaves the cars. Returns whether that is so.
  bool keep_the_rest(const Key& key, Entries& entries, const std::vector<Key>& parts) const {
    const Counted& what = std::get<0>(key);
    const auto is_heavy_part = [&](const Key& part) {
      const Counted& small = std::get<0>(part);
      return small.turn == what.turn && small.kind && small.kind != Kind::Car;
    };
    if (what.kind || !std::ranges::all_of(parts, is_heavy_part)) return false;
    if (!std::get<2>(key)) refuse_part(columns_.at(parts.front()).front(), entries.front());
    for (const Key& part : parts) {
      for (const Entry& heavy : columns_.at(part)) {
        const auto whole =
            std::ranges::lower_bound(entries, begin_of(heavy), {}, [&](const Entry& e) { return begin_of(e); });
        if (whole == entries.end() || !whole->count) continue;
        if (heavy.count > whole->count) {
          throw InputError(heavy.cell.source(),
                           std::format("cell {} is more than its total in cell {}", heavy.name(), whole->name()),
                           "correct one of them");
        }
        whole->count = whole->count.value_or(0) - heavy.count.value_or(0);
      }
    }
    for (Entry& entry : entries) entry.what.kind = Kind::Car;
    return true;
  }

  void check_units() const {
    for (const Entries& entries : columns_ | std::views::values) {
      const auto rate = std::ranges::find_if(
          entries, [&](const Entry& entry) { return entry.is_hourly && end_of(entry) - begin_of(entry) != kHour; });
      if (rate != entries.end()) {
        throw InputError(rate->cell.source(),
                         std::format("cell {} is an hourly rate, but its bin is not an hour long", rate->name()),
                         "give the vehicles that were counted in the bin, and take the unit out of the heading");
      }
      const Entry& first = entries.front();
      const auto has_class = [&](const char* name) { return columns_.contains({first.what, name, first.is_total}); };
      if (first.variety == "pc" && (has_class("car") || has_class("cars"))) {
        throw InputError(first.cell.source(),
                         std::format("cell {} could count passenger cars or pedal cycles", first.name()),
                         R"(write "Bikes" for pedal cycles, or add it to the cars)");
      }
    }
  }

  /// By when they begin.
  [[nodiscard]] std::map<double, const Slot*> all_bins() const {
    std::map<double, const Slot*> bins;
    for (const Entry& entry : columns_ | std::views::values | std::views::join)
      bins.emplace(begin_of(entry), &slots_[entry.slot]);
    return bins;
  }

  void warn(std::string_view what, const std::vector<std::string>& places) const {
    if (places.empty()) return;
    std::string list;
    for (const std::string& place : places | std::views::take(kMostListed)) list += (list.empty() ? "" : ", ") + place;
    if (places.size() > kMostListed) list += std::format(" and {} more", places.size() - kMostListed);
    warnings_->push_back(std::format("{}: {}: {}", file_, what, list));
  }

  /// Returns the end of the last.
  [[nodiscard]] double check_gaps(const std::map<double, const Slot*>& bins) const {
    std::vector<std::string> gaps;
    double end = bins.begin()->first;
    for (const auto& [begin, slot] : bins) {
      if (begin - end >= kDay) {
        throw InputError(slot->cell.source(),
                         std::format("the bin in cell {} is {:.0f} days after the one before it", slot->cell.name(),
                                     (begin - end) / kDay),
                         "keep the rows of one count, or correct the date");
      }
      if (begin > end) gaps.push_back(clock_text(end) + " to " + clock_text(begin));
      end = std::max(end, slot->finish);
    }
    warn("bins are missing, and have no traffic", gaps);
    return end;
  }

  /// A movement that is never counted is one that the junction does not have, and needs no warning.
  void warn_of_uncounted(std::size_t bins) const {
    std::vector<const Entry*> cells;
    std::vector<std::string> short_columns;
    for (const Entries& entries : columns_ | std::views::values) {
      if (std::ranges::none_of(entries, [](const Entry& entry) { return entry.count.has_value(); })) continue;
      for (const Entry& entry : entries) {
        if (!entry.count) cells.push_back(&entry);
      }
      if (entries.size() < bins) short_columns.push_back(in_quotes(entries.front().title));
    }
    std::ranges::sort(cells, {},
                      [](const Entry* entry) { return std::pair(entry->cell.row->line, entry->cell.column); });
    warn("cells that were not counted are taken as zero",
         cells | std::views::transform(&Entry::name) | std::ranges::to<std::vector>());
    warn("some bins have no row for these, and are taken as zero", short_columns);
  }

  /// Several varieties of a kind add up.
  void add(const Entry& entry, double start, CountSheet::Series& series) const {
    const CountSheet::Bin bin{begin_of(entry) - start, end_of(entry) - start, entry.count.value_or(0)};
    const bool has_traffic =
        std::ranges::any_of(series.bins, [](const CountSheet::Bin& each) { return each.count > 0; });
    if (series.cell.empty() || (bin.count > 0 && !has_traffic)) {
      series.source = entry.cell.source();
      series.cell = entry.name();
    }
    const auto next = std::ranges::upper_bound(series.bins, bin.begin, {}, &CountSheet::Bin::end);
    if (next == series.bins.end() || next->begin >= bin.end) {
      series.bins.insert(next, bin);
    } else if (next->begin == bin.begin && next->end == bin.end) {
      next->count += bin.count;
    } else {
      throw InputError(entry.cell.source(),
                       std::format("the bin of cell {} overlaps one of another length", entry.name()),
                       "give all classes of a movement the same bins");
    }
  }

  std::vector<Slot> slots_;
  std::map<Key, Entries> columns_;
  std::string file_;
  Warnings* warnings_;
};

}  // namespace

CountSheet read(std::span<const table::Sheet> sheets, const std::string& node, Warnings& warnings, bool shares_node) {
  if (utdf::is_utdf(sheets)) return utdf::read_volumes(sheets, node, warnings);
  const std::string& file = sheets.front().file;
  Harvest harvest = gather_entries(sheets, node, shares_node, warnings);
  if (std::ranges::none_of(harvest.entries, [](const Entry& entry) { return entry.count.has_value(); })) {
    throw InputError(
        {file}, "the file has no counts under a heading that names movements",
        R"(head its columns as in "time,NBL,NBT,NBR" or "time,approach,movement,count"; see docs/counts.md)");
  }
  settle_times(harvest, warnings);
  return Gatherer(std::move(harvest), file, warnings).gather();
}

CountSheet read(const scenario::FieldFile<CountSheet>& file, Warnings& warnings, bool shares_node) {
  return read(table::read_sheets(file.path, file.named_at), file.node, warnings, shares_node);
}

}  // namespace crossway::counts
