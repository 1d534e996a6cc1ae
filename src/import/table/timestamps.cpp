// Dates and times of day, as people and programs spell them.

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>
#include <chrono>
#include <cmath>
#include <utility>

#include "core/text.hpp"
#include "import/table/table.hpp"

namespace crossway::table {
namespace {

constexpr double kHour = 3600;
constexpr double kDay = 24 * kHour;
constexpr double kSerialOf1970 = 25'569;
constexpr double kLastSerial = 73'050;  // The end of 2099.
constexpr std::array<std::string_view, 12> kMonths{"jan", "feb", "mar", "apr", "may", "jun",
                                                   "jul", "aug", "sep", "oct", "nov", "dec"};
constexpr std::array<std::string_view, 7> kWeekdays{"mon", "tue", "wed", "thu", "fri", "sat", "sun"};
constexpr auto kPlainForms = std::to_array<std::pair<std::string_view, std::string_view>>({{"年", "-"},
                                                                                           {"月", "-"},
                                                                                           {"日", " "},
                                                                                           {"：", ":"},
                                                                                           {"时", "h"},
                                                                                           {"点", "h"},
                                                                                           {"分", ""},
                                                                                           {"上午", " am "},
                                                                                           {"下午", " pm "},
                                                                                           {"晚上", " pm "},
                                                                                           {"\u00A0", " "},
                                                                                           {"\u202F", " "},
                                                                                           {"a.m.", "am"},
                                                                                           {"p.m.", "pm"},
                                                                                           {"noon", "pm"},
                                                                                           {"hrs", ""}});

bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }
bool is_letter(char letter) { return letter >= 'a' && letter <= 'z'; }

std::string plain(std::string_view cell) {
  std::string text = in_lower_case(cell);
  if (text.find_first_not_of("0123456789-/:. t") == std::string::npos) return text;
  for (const auto& [from, to] : kPlainForms) {
    if (const std::size_t at = text.find(from); at != std::string::npos) text.replace(at, from.size(), to);
  }
  return text;
}

struct Cursor {
  std::string_view rest;

  void skip(std::string_view letters) { rest.remove_prefix(std::min(rest.size(), rest.find_first_not_of(letters))); }
  bool take(std::string_view start) {
    const bool is_there = rest.starts_with(start);
    if (is_there) rest.remove_prefix(start.size());
    return is_there;
  }
  bool take_one(std::string_view letters) {
    return !rest.empty() && letters.contains(rest.front()) && take(rest.substr(0, 1));
  }
  std::string_view run(bool (*test)(char)) {
    const std::string_view found(rest.begin(), std::ranges::find_if_not(rest, test));
    rest.remove_prefix(found.size());
    return found;
  }
};

int value_of(std::string_view digits) {
  int value = -1;
  std::from_chars(digits.begin(), digits.end(), value);
  return value;
}

/// From 1. Zero for a word that is none of them.
template <class Names>
int place_among(const Names& names, std::string_view word) {
  const auto found = std::ranges::find(names, word.substr(0, 3));
  return found == names.end() ? 0 : static_cast<int>(found - names.begin()) + 1;
}

std::optional<int> day_of(int year, int month, int day) {
  if (year >= 0 && year < 100) year += 2000;
  if (year < 1899 || year > 2200 || month < 1 || month > 12 || day < 1 || day > 31) return std::nullopt;
  const auto date = std::chrono::year(year) / month / day;
  if (!date.ok()) return std::nullopt;
  return static_cast<int>(std::chrono::sys_days(date).time_since_epoch().count());
}

/// Moves the cursor only if there is a date.
std::optional<int> take_date(Cursor& given, DateOrder order) {
  Cursor cursor = given;
  if (Cursor after = cursor; place_among(kWeekdays, after.run(is_letter)) > 0) cursor = after;
  std::array<std::string_view, 3> parts;
  for (std::string_view& part : parts) {
    cursor.skip(" ,./-");
    part = cursor.run(is_digit);
    if (part.size() == 8 && &part == parts.data()) {
      parts = {part.substr(0, 4), part.substr(4, 2), part.substr(6)};
      break;
    }
    if (part.empty()) part = cursor.run(is_letter);
  }
  const auto [a, b, c] = std::array{value_of(parts[0]), value_of(parts[1]), value_of(parts[2])};
  const bool is_dotted = given.rest.find('.') < 3;
  const bool may_be_time = is_dotted && cursor.rest.empty();  // As in 17.10.00.
  std::optional<int> day;
  if (const int first = place_among(kMonths, parts[0]); first > 0) {
    day = day_of(c, first, b);
  } else if (const int second = place_among(kMonths, parts[1]); second > 0) {
    day = parts[0].size() == 4 ? day_of(a, second, c) : day_of(c, second, a);
  } else if (parts[0].size() == 4) {
    day = day_of(a, b, c);
  } else if (parts[2].size() == 4 || (parts[2].size() == 2 && !may_be_time)) {
    const bool is_day_first = a > 12 || (b <= 12 && (order == DateOrder::DayFirst || is_dotted));
    day = is_day_first ? day_of(c, b, a) : day_of(c, a, b);
  }
  if (day) given = cursor;
  return day;
}

/// The hours that it adds.
std::optional<int> take_half_of_day(Cursor& cursor) {
  cursor.skip(" ");
  if (cursor.take("am") || cursor.take("a")) return 0;
  if (cursor.take("pm") || cursor.take("p")) return 12;
  return std::nullopt;
}

/// The time is local as it stands.
void skip_zone(Cursor& cursor) {
  cursor.skip(" ");
  if (cursor.take("z") || cursor.take("utc") || cursor.take("gmt")) return;
  Cursor after = cursor;
  if (!after.take_one("+-")) return;
  const std::string_view hours = after.run(is_digit).substr(0, 2);
  if (after.take(":")) after.run(is_digit);
  if (hours.size() == 2 && value_of(hours) <= 14) cursor = after;
}

std::optional<double> take_time(Cursor& cursor, bool is_after_date) {
  std::optional<int> half = take_half_of_day(cursor);
  cursor.skip(" ");
  std::string_view hours = cursor.run(is_digit);
  std::string_view minutes = "00";
  std::string_view seconds = "00";
  if (hours.size() == 6) seconds = hours.substr(4);
  if (hours.size() == 3 || hours.size() == 4 || hours.size() == 6) {
    const std::size_t digits = hours.size() == 3 ? 1 : 2;
    minutes = hours.substr(digits, 2);
    hours = hours.substr(0, digits);
  } else if (const bool is_mark = cursor.rest.starts_with('h'); cursor.take_one(":.h")) {
    minutes = is_mark && cursor.rest.empty() ? minutes : cursor.run(is_digit);
    if (cursor.take_one(":.")) seconds = cursor.run(is_digit);
  }
  double fraction = 0;
  if (cursor.take_one(".,:")) fraction = number_in("0." + std::string(cursor.run(is_digit))).value_or(0);
  if (!half) half = take_half_of_day(cursor);
  if (is_after_date) skip_zone(cursor);
  const auto [hour, minute, second] = std::array{value_of(hours), value_of(minutes), value_of(seconds)};
  if (hour < 0 || hour > 47 || minute < 0 || minute > 59 || second < 0 || second > 59) return std::nullopt;
  if (half && hour > 12 && (*half == 0 || hour > 23)) return std::nullopt;
  return ((half ? (hour % 12) + *half : hour) * kHour) + (minute * 60) + second + fraction;
}

/// "1715", "17.15", or what a spreadsheet holds: a part of a day, or days since 1900.
std::optional<Timestamp> from_number(double number, std::string_view cell) {
  const auto in_seconds = [](double days) { return std::round(days * kDay * 1000) / 1000; };
  const std::size_t mark = cell.find_first_of(".,");
  const double whole = std::floor(number);
  if (number < 0) return std::nullopt;
  if (number < 1) return Timestamp{.seconds = in_seconds(number)};
  if (number > kSerialOf1970 && number < kLastSerial && cell.front() != '0') {
    return Timestamp{static_cast<int>(whole - kSerialOf1970), in_seconds(number - whole),
                     mark != std::string_view::npos};
  }
  const bool is_dotted = mark <= 2 && cell.size() == mark + 3;
  const double digits = is_dotted ? std::round(100 * number) : number;
  if (digits != std::floor(digits) || digits > 2400 || std::fmod(digits, 100) >= 60) return std::nullopt;
  return Timestamp{.seconds = (std::floor(digits / 100) * kHour) + (std::fmod(digits, 100) * 60)};
}

}  // namespace

std::optional<Timestamp> timestamp_in(std::string_view cell, DateOrder order) {
  const bool is_packed = (cell.size() == 6 || cell.size() == 8) && std::ranges::all_of(cell, is_digit);
  if (const std::optional<double> number = number_in(cell); number && !is_packed) return from_number(*number, cell);
  const std::string text = plain(cell);
  Cursor cursor{text};
  Timestamp stamp{.day = take_date(cursor, order)};
  if (stamp.day) cursor.skip(" ,t_-");
  stamp.has_time = !stamp.day || !cursor.rest.empty();
  if (!stamp.has_time) return stamp;
  const std::optional<double> seconds = take_time(cursor, stamp.day.has_value());
  cursor.skip(" ");
  if (!seconds || !cursor.rest.empty()) return std::nullopt;
  stamp.seconds = *seconds;
  return stamp;
}

}  // namespace crossway::table
