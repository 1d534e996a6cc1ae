#include "import/event_log/events.hpp"

#include <algorithm>
#include <cmath>
#include <format>
#include <map>
#include <ranges>
#include <span>

#include "import/event_log/columns.hpp"
#include "scenario/names.hpp"

namespace crossway::event_log {
namespace {

using File = scenario::FieldFile<scenario::EventLog>;
using table::DateOrder;

constexpr std::int64_t kSecond = 1000;
constexpr std::int64_t kDay = 86'400 * kSecond;
constexpr double kLargestNumber = 65'535;
constexpr std::size_t kMostListed = 8;

/// All the rows of a file, with dates read one way round. Times count from 1970, or from midnight without a date.
struct Rows {
  std::map<std::string, std::vector<Event>> by_device;
  std::size_t readable = 0;
  std::size_t dated = 0;
  std::size_t without_seconds = 0;
  std::size_t unreadable = 0;
  Source first_unreadable;
  Source first_readable;
  std::string first_time;
};

std::optional<table::Timestamp> time_of(const table::Row& row, const Columns& columns, DateOrder order) {
  auto stamp = table::timestamp_in(row[columns.time], order);
  if (!stamp || stamp->day || row[columns.date].empty()) return stamp;
  const auto date = table::timestamp_in(row[columns.date], order);
  if (!date) return std::nullopt;
  stamp->day = date->day;
  return stamp;
}

void add_rows(const table::Sheet& sheet, const Columns& columns, DateOrder order, Rows& rows) {
  for (const table::Row& row : std::span(sheet.rows).subspan(columns.first_row)) {
    const auto stamp = time_of(row, columns, order);
    const int code = whole_number_in(row[columns.code]);
    const int parameter = whole_number_in(row[columns.parameter]);
    if (!stamp || code < 0 || parameter < 0) {
      // Files that were joined repeat their headings.
      const bool is_heading = columns.first_row > 0 && row.cells == sheet.rows[columns.first_row - 1].cells;
      if (!is_heading && rows.unreadable++ == 0) rows.first_unreadable = sheet.source(row);
      continue;
    }
    if (rows.readable++ == 0) {
      rows.first_readable = sheet.source(row);
      rows.first_time = row[columns.time];
    }
    if (stamp->day) ++rows.dated;
    if (std::ranges::count(row[columns.time], ':') == 1) ++rows.without_seconds;
    const std::int64_t time = (stamp->day.value_or(0) * kDay) + std::llround(stamp->seconds * kSecond);
    rows.by_device[device_called(row[columns.device])].push_back({time, code, parameter});
  }
}

Rows rows_of(const File& file, std::span<const table::Sheet> sheets, DateOrder order) {
  Rows rows;
  for (const table::Sheet& sheet : sheets) {
    if (const auto columns = find_columns(sheet)) add_rows(sheet, *columns, order, rows);
  }
  if (rows.readable == 0) {
    throw InputError(rows.unreadable > 0 ? rows.first_unreadable : Source{file.path},
                     "there is no event here with a time, a code and a parameter",
                     "give a log with the columns Timestamp, EventCode and Parameter, as in 2026-03-18 17:00:00.1,1,2");
  }
  if (2 * rows.without_seconds > rows.readable) {
    throw InputError(rows.first_readable,
                     std::format("the time {} lacks its hours or its seconds", in_quotes(rows.first_time)),
                     "export the log again, or give the column the format yyyy-mm-dd hh:mm:ss.0 before saving it");
  }
  return rows;
}

std::string choose_device(const File& file, const Rows& rows) {
  std::string wanted = device_called(file.node);
  if (rows.by_device.contains(wanted) && !wanted.empty()) return wanted;
  const std::string& first = rows.by_device.begin()->first;
  if (rows.by_device.size() == 1 && (wanted.empty() || first.empty())) return first;
  std::string known;
  for (const std::string& device : rows.by_device | std::views::keys | std::views::take(kMostListed)) {
    known += (known.empty() ? "" : ", ") + in_quotes(device);
  }
  if (rows.by_device.size() > kMostListed) known += std::format(" and {} more", rows.by_device.size() - kMostListed);
  throw InputError({file.path},
                   wanted.empty() ? std::format("this log has {} controllers", rows.by_device.size())
                                  : "this log has no controller " + in_quotes(file.node),
                   "give --node, or the key node, one of " + known);
}

std::vector<Event> in_order(std::vector<Event> events) {
  std::ranges::sort(events);
  return events;
}

std::int64_t span_of(const std::vector<Event>& events) {
  return events.back().milliseconds - events.front().milliseconds;
}

/// Without dates, a log that runs past midnight has a long gap in the middle of the day.
void pass_midnight(std::vector<Event>& events) {
  const auto gap_before = [&](std::size_t i) { return events[i].milliseconds - events[i - 1].milliseconds; };
  if (events.size() < 2) return;
  const std::size_t first = std::ranges::max(std::views::iota(std::size_t{1}, events.size()), {}, gap_before);
  if (gap_before(first) <= std::max(kDay / 4, kDay - span_of(events))) return;
  for (Event& event : std::span(events).first(first)) event.milliseconds += kDay;
  std::ranges::sort(events);
}

/// Keeps the longest stretch that has no gap of a day, since a controller's clock may have been reset.
std::size_t drop_strays(std::vector<Event>& events) {
  const auto is_near = [](const Event& a, const Event& b) { return b.milliseconds - a.milliseconds < kDay; };
  const auto longest = std::ranges::max(events | std::views::chunk_by(is_near), {}, std::ranges::size);
  const std::size_t dropped = events.size() - longest.size();
  if (dropped > 0) events = std::vector(longest.begin(), longest.end());
  return dropped;
}

}  // namespace

std::string device_called(std::string_view cell) {
  const std::optional<double> number = table::number_in(cell);
  return number && *number == std::floor(*number) ? std::format("{:.0f}", *number) : std::string(cell);
}

int whole_number_in(std::string_view cell) {
  const double number = table::number_in(cell).value_or(-1);
  return number >= 0 && number <= kLargestNumber && number == std::floor(number) ? static_cast<int>(number) : -1;
}

std::vector<Event> read_events(const File& file, scenario::EventLog& log, Warnings& warnings) {
  const std::vector<table::Sheet> sheets = table::read_sheets(file.path, file.named_at);
  Rows rows = rows_of(file, sheets, DateOrder::MonthFirst);
  log.device = choose_device(file, rows);
  std::vector<Event> events = in_order(std::move(rows.by_device.at(log.device)));
  if (rows.dated == 0) pass_midnight(events);
  if (span_of(events) > kDay) {
    // 3/4 and 4/4 are a month apart, or a day.
    std::vector<Event> other = in_order(rows_of(file, sheets, DateOrder::DayFirst).by_device.at(log.device));
    if (span_of(other) < span_of(events)) events = std::move(other);
  }
  if (rows.unreadable > 0) {
    warnings.push_back(std::format("{}: this row is no event, and is left out ({} such in all)",
                                   scenario::describe_source(rows.first_unreadable), rows.unreadable));
  }
  const std::size_t strays = drop_strays(events);
  if (strays > 0) {
    warnings.push_back(
        std::format("{}: events that are a day or more apart from the rest are left out ({})", file.path, strays));
  }
  log.tally.unreadable = rows.unreadable + strays;
  log.tally.events = events.size();
  events.erase(std::ranges::unique(events).begin(), events.end());
  log.tally.repeated = log.tally.events - events.size();

  const std::int64_t first = events.front().milliseconds;
  const std::int64_t start = first - (((first % kSecond) + kSecond) % kSecond);
  for (Event& event : events) event.milliseconds -= start;
  log.start = static_cast<double>(((start % kDay) + kDay) % kDay) / kSecond;
  log.duration = std::floor(events.back().time()) + 1;
  return events;
}

}  // namespace crossway::event_log
