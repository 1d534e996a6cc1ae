// When each row was counted. One cell seldom says it all, so the rows are weighed together.

#include <algorithm>
#include <array>
#include <cmath>
#include <format>
#include <limits>
#include <numeric>
#include <ranges>
#include <set>
#include <utility>

#include "import/counts/entries.hpp"
#include "scenario/names.hpp"

namespace crossway::counts {
namespace {

using table::DateOrder;
using table::Timestamp;

constexpr double kMinute = 60;
constexpr double kHour = 3600;
constexpr double kHalfDay = 12 * kHour;
constexpr double kDay = 24 * kHour;
constexpr double kUsualLength = 15 * kMinute;

struct Range {
  Timestamp from;
  std::optional<Timestamp> to;
};

std::string_view without_spaces(std::string_view text) {
  text.remove_prefix(std::min(text.size(), text.find_first_not_of(' ')));
  return text.substr(0, text.find_last_not_of(' ') + 1);
}

std::optional<Range> range_in(std::string_view cell, DateOrder order) {
  constexpr auto kDashes = std::to_array<std::string_view>({"-", "–", "—", "~", "～", "to", "TO", "To", "至", "/"});
  const std::optional<Timestamp> whole = table::timestamp_in(cell, order);
  if (whole && !whole->has_time) return Range{*whole};
  for (const std::string_view dash : kDashes) {
    for (std::size_t at = 0; (at = cell.find(dash, at + 1)) != std::string_view::npos;) {
      const auto from = table::timestamp_in(without_spaces(cell.substr(0, at)), order);
      const auto to = table::timestamp_in(without_spaces(cell.substr(at + dash.size())), order);
      if (!from || !to || !from->has_time || !to->has_time) continue;
      // "2026-03-18T17:00:00-05:00" has a zone, not an end.
      const bool is_zone =
          whole && (cell.contains('T') || std::ranges::count(cell, ':') > 2 || to->seconds <= from->seconds);
      if (!is_zone) return Range{*from, to};
    }
  }
  return whole.transform([](const Timestamp& stamp) { return Range{stamp}; });
}

[[noreturn]] void refuse(const Slot& slot, std::string_view cause, std::string_view fix) {
  throw InputError(slot.cell.source(), std::format("at cell {}, {}", slot.cell.name(), cause), fix);
}

/// Numbers that are times only in the light of their column: "7" for 07:00, and "0.15" beside "1.15".
void spell_out_numbers(std::vector<Slot>& slots) {
  bool are_hours = true;
  bool is_dotted = false;
  std::set<double> values;
  for (const Slot& slot : slots) {
    const std::string& time = slot.start.empty() ? slot.end : slot.start;
    const double number = table::number_in(time).value_or(-1);
    are_hours = are_hours && time.size() <= 2 && number >= 0 && number <= 24;
    is_dotted = is_dotted || (number >= 1 && number < 24 && time.find_first_of(".,") + 3 == time.size());
    values.insert(number);
  }
  are_hours =
      are_hours && (values.size() == 1 || std::ranges::any_of(values, [](double v) { return std::fmod(v, 5) != 0; }));
  for (Slot& slot : slots) {
    for (std::string* text : {&slot.start, &slot.end}) {
      if (are_hours && !text->empty() && text->size() <= 2) *text += ":00";
      if (is_dotted && text->size() <= 5 && text->size() >= 4) (*text)[text->size() - 3] = ':';
    }
  }
}

/// A spreadsheet's fractions of a day, and ends such as 17:14:59, are a few seconds out.
double tidy(double seconds) { return 10 * std::round(seconds / 10); }

struct Reading {
  std::optional<int> day;
  double time = 0;
  std::optional<double> length;
  bool is_end = false;  ///< The time is when the bin ended.
};

double length_between(double& from, double to) {
  constexpr double kLongestGuessed = 3 * kHour;
  // In "4:45-5:00 PM" the afternoon is said once, and in "12:45-1:00" never.
  if (to - from > kHalfDay && to - from <= kHalfDay + kLongestGuessed && from >= kHour) from += kHalfDay;
  double length = to - from;
  if (length < 0) length += length + kHalfDay > 0 && length + kHalfDay <= kLongestGuessed ? kHalfDay : kDay;
  return length > 4 * kMinute && std::fmod(length, 5 * kMinute) == 4 * kMinute ? length + kMinute
                                                                               : length;  // 17:00-17:14.
}

Reading reading_of(const Slot& slot, DateOrder order) {
  const auto read = [&](const std::string& text) -> std::optional<Range> {
    if (text.empty()) return std::nullopt;
    const std::optional<Range> range = range_in(text, order);
    if (!range) refuse(slot, in_quotes(text) + " is not a time", "write one such as 17:15");
    return range;
  };
  const std::optional<Range> date = range_in(slot.date, order);
  if (!date && slot.date.find_first_of("0123456789") != std::string::npos) {
    refuse(slot, in_quotes(slot.date) + " is not a date", "write one such as 2026-03-18");
  }
  const std::optional<Range> end = read(slot.end);
  Range range = read(slot.start).or_else([&] { return end; }).or_else([&] { return date; }).value_or(Range());
  if (!slot.start.empty() && end) range.to = end->from;
  Reading reading{
      .day = range.from.day, .time = tidy(range.from.seconds), .is_end = slot.start.empty() && end && !range.to};
  // A spreadsheet gives a time alone a date in 1899 or 1900.
  if (date && date->from.day && reading.day.value_or(-1) < 0) reading.day = date->from.day;
  if (range.to) reading.length = length_between(reading.time, tidy(range.to->seconds));
  if (reading.length == 0 && range.to && range.to->day > range.from.day) reading.length = kDay;
  if (const auto minutes = table::number_in(slot.minutes); minutes && !range.to) reading.length = *minutes * kMinute;
  if (reading.length && (*reading.length <= 0 || *reading.length > kDay)) {
    refuse(slot, "a bin has no length, or one of over a day", "correct its end");
  }
  return reading;
}

std::vector<Reading> readings_of(const std::vector<Slot>& slots, DateOrder order) {
  return slots | std::views::transform([&](const Slot& slot) { return reading_of(slot, order); }) |
         std::ranges::to<std::vector>();
}

int days_spanned(const std::vector<Reading>& readings) {
  std::set<int> days;
  for (const Reading& reading : readings) {
    if (reading.day) days.insert(*reading.day);
  }
  return days.empty() ? 0 : *days.rbegin() - *days.begin();
}

/// A twelve-hour clock that does not say so goes from 12:45 to 1:00.
void pass_noon(std::vector<Reading>& readings) {
  if (std::ranges::any_of(readings, [](const Reading& each) { return each.time >= 13 * kHour || each.time < kHour; }))
    return;
  const auto turn = std::ranges::adjacent_find(
      readings, [](const Reading& a, const Reading& b) { return a.time >= kHalfDay && b.time == kHour; });
  if (turn == readings.end()) return;
  const double first = readings.front().time;
  for (Reading& reading : readings) reading.time += reading.time < first ? kHalfDay : 0;
}

/// Without dates to say so, bins on both sides of midnight are one stretch, which starts after their longest gap.
void pass_midnight(std::vector<Reading>& readings) {
  const auto times = readings | std::views::transform(&Reading::time) | std::ranges::to<std::set>();
  double longest = *times.begin() + kDay - *times.rbegin();
  if (longest > 2 * kHour) return;
  // A whole day has no gap, and starts with its first row if the rows run on from there to midnight.
  const auto turn = std::ranges::is_sorted_until(readings, {}, &Reading::time);
  const bool is_in_order =
      std::prev(turn)->time == *times.rbegin() && std::ranges::is_sorted(turn, readings.end(), {}, &Reading::time);
  double start = is_in_order ? readings.front().time : 0;
  for (const auto [before, after] : times | std::views::pairwise) {
    if (after - before > longest) start = after;
    longest = std::max(longest, after - before);
  }
  for (Reading& reading : readings) reading.time += reading.time < start ? kDay : 0;
}

void pass_days(std::vector<Reading>& readings) {
  const auto day_of = [](const Reading& reading) { return reading.day.value_or(std::numeric_limits<int>::max()); };
  const int first = day_of(std::ranges::min(readings, {}, day_of));
  for (Reading& reading : readings) reading.time += (reading.day.value_or(first) - first) * kDay;
}

/// Of bins that give only one time: the step that their times are on.
double usual_length(const Harvest& harvest, Warnings& warnings) {
  const Slot& first = harvest.slots.front();
  const auto times = harvest.slots | std::views::transform(&Slot::begin) | std::ranges::to<std::set>();
  long step = 0;
  double least = kForever;
  for (const auto [before, after] : times | std::views::pairwise) {
    if (after - before > kHour && least <= kHour) continue;
    step = std::gcd(least > kHour ? 0 : step, std::lround(after - before));
    least = std::min(least, after - before);
    if (static_cast<double>(step) == least || step % 300 == 0) continue;
    refuse(*std::ranges::find(harvest.slots, after, &Slot::begin),
           std::format("{} is out of step with the other bins", clock_text(after)),
           "correct it, or give each bin its end");
  }
  if (harvest.bin_length && step % std::lround(*harvest.bin_length) == 0) return *harvest.bin_length;
  if (least <= kHour) return static_cast<double>(step);
  const bool is_untimed = first.start.empty() && first.end.empty();
  const double length = is_untimed || times.size() > 1 ? kHour : kUsualLength;
  warnings.push_back(std::format(
      "{}: nothing says how long a bin is, so it is taken to be {} minutes. To say, write its time as in 17:00-17:30",
      first.cell.sheet->file, length / kMinute));
  return length;
}

}  // namespace

bool is_time(std::string_view cell) { return range_in(cell, DateOrder::MonthFirst).has_value(); }

std::string clock_text(double seconds) {
  const long minutes = std::lround(std::floor(seconds / kMinute));
  return std::format("{:02}:{:02}", minutes / 60 % 24, minutes % 60);
}

void settle_times(Harvest& harvest, Warnings& warnings) {
  std::vector<Slot>& slots = harvest.slots;
  spell_out_numbers(slots);
  // Of 3/4 and 4/4, whichever reading keeps the count together.
  std::vector<Reading> readings = readings_of(slots, DateOrder::MonthFirst);
  if (days_spanned(readings) > 1)
    readings = std::ranges::min(readings, readings_of(slots, DateOrder::DayFirst), {}, days_spanned);
  if (days_spanned(readings) == 0) {
    pass_noon(readings);
    pass_midnight(readings);
  } else {
    pass_days(readings);
  }
  for (std::size_t i = 0; i < slots.size(); ++i) slots[i].begin = readings[i].time;
  const bool lacks_ends = std::ranges::any_of(readings, [](const Reading& reading) { return !reading.length; });
  const double usual = lacks_ends ? usual_length(harvest, warnings) : 0;
  for (std::size_t i = 0; i < slots.size(); ++i) {
    Slot& slot = slots[i];
    const double length = readings[i].length.value_or(usual);
    if (readings[i].is_end) slot.begin -= length;
    slot.finish = slot.begin + length;
  }
}

}  // namespace crossway::counts
