#include "edit/text/spelling.hpp"

#include <algorithm>
#include <cctype>
#include <cmath>
#include <format>

namespace crossway::edit {
namespace {

constexpr std::size_t kLongestLine = 100;

std::string spell_text(std::string_view text) {
  std::string spelt = "\"";
  for (const char letter : text) {
    if (letter == '"' || letter == '\\') spelt += '\\';
    const auto code = static_cast<unsigned char>(letter);
    spelt += code < ' ' || code == 0x7f ? std::format("\\u{:04X}", code) : std::string(1, letter);
  }
  return spelt + "\"";
}

std::string spell_number(double number) {
  if (std::isnan(number)) refuse("a number could not be worked out", "try the edit at a slightly different place");
  const bool is_whole = number == std::floor(number) && std::abs(number) < 9.2e18;
  return is_whole ? std::format("{:.0f}", number + 0.0) : std::format("{}", number);
}

std::string on_one_line(const Value& value) {
  if (value.is_nothing()) refuse("a list has a gap in it", "give a value for each item");
  if (value.is_flag()) return value.flag() ? "true" : "false";
  if (value.is_number()) return spell_number(value.number());
  if (value.is_text()) return spell_text(value.text());
  std::string inside;
  const auto add = [&](const std::string& item) { inside += (inside.empty() ? "" : ", ") + item; };
  if (value.is_list()) {
    for (const Value& item : value.list()) add(on_one_line(item));
    return "[" + inside + "]";
  }
  for (const auto& [key, member] : value.members()) {
    if (!member.is_nothing()) add(spell_key(key) + " = " + on_one_line(member));
  }
  return inside.empty() ? "{}" : "{ " + inside + " }";
}

}  // namespace

std::string spell_key(std::string_view key) {
  const auto is_bare = [](unsigned char letter) { return std::isalnum(letter) != 0 || letter == '_' || letter == '-'; };
  return !key.empty() && std::ranges::all_of(key, is_bare) ? std::string(key) : spell_text(key);
}

std::string spell(const Value& value) {
  std::string spelt = on_one_line(value);
  if (!value.is_list() || spelt.size() <= kLongestLine) return spelt;
  const bool has_tables = std::ranges::any_of(value.list(), &Value::is_table);
  spelt = "[";
  std::size_t column = kLongestLine;
  for (const Value& each : value.list()) {
    const std::string item = " " + on_one_line(each) + ",";
    if (has_tables || column + item.size() > kLongestLine) {
      spelt += "\n ";
      column = 0;
    }
    spelt += item;
    column += item.size();
  }
  return spelt + "\n]";
}

std::string spell_time(const Value& value) {
  const double time = value.is_number() ? value.number() : -1;
  if (time < 0 || time >= 86400 || time != std::floor(time)) return spell(value);
  const auto seconds = static_cast<int>(time);
  return std::format("{:02}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
}

std::string spell_section(std::string_view heading, const Value& table) {
  std::string spelt = std::string(heading) + "\n";
  for (const auto& [key, member] : table.members()) {
    if (!member.is_nothing()) spelt += spell_key(key) + " = " + spell(member) + "\n";
  }
  return spelt;
}

}  // namespace crossway::edit
