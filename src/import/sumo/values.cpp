#include "import/sumo/values.hpp"

#include <algorithm>
#include <charconv>
#include <format>
#include <system_error>

namespace crossway::sumo {
namespace {

/// Empty unless every part is a number.
std::vector<double> numbers_in(std::string_view text, std::string_view separator) {
  std::vector<double> numbers;
  for (const std::string_view part : xml::split(text, separator)) {
    const auto number = xml::to_number(part);
    if (!number) return {};
    numbers.push_back(*number);
  }
  return numbers;
}

std::optional<Vec3> to_point(std::string_view text) {
  const std::size_t first = text.find(',');
  if (first == std::string_view::npos) return std::nullopt;
  const std::size_t second = text.find(',', first + 1);
  const auto x = xml::to_number(text.substr(0, first));
  const auto y = xml::to_number(text.substr(first + 1, second - first - 1));
  const auto z = second == std::string_view::npos ? 0.0 : xml::to_number(text.substr(second + 1));
  if (!x || !y || !z) return std::nullopt;
  return Vec3{*x, *y, *z};
}

/// SUMO saves a space in a path as %20, and on Windows a separator as a backslash.
std::string decoded(std::string_view written) {
  std::string path;
  while (!written.empty()) {
    unsigned char code = 0;
    const std::string_view digits = written.substr(1, 2);
    const char* const end = std::to_address(digits.end());
    const bool is_escape = written.front() == '%' && digits.size() == 2 &&
                           std::from_chars(std::to_address(digits.begin()), end, code, 16).ptr == end;
    path += is_escape ? static_cast<char>(code) : written.front();
    written.remove_prefix(is_escape ? 3 : 1);
  }
  std::ranges::replace(path, '\\', '/');
  return path;
}

}  // namespace

std::optional<double> read_time(const xml::Element& element, std::string_view attribute) {
  const auto text = element.text(attribute);
  if (!text) return std::nullopt;
  if (const auto seconds = xml::to_number(*text)) return seconds;

  const bool is_negative = text->starts_with('-');
  std::vector<double> parts = numbers_in(text->substr(is_negative ? 1 : 0), ":");
  if (parts.size() == 3) parts.insert(parts.begin(), 0);
  if (parts.size() != 4) element.reject(attribute, "seconds, or a time such as 15:30:00");
  const double seconds = (((((parts[0] * 24) + parts[1]) * 60) + parts[2]) * 60) + parts[3];
  return is_negative ? -seconds : seconds;
}

std::vector<Vec3> read_shape(const xml::Element& element, std::string_view attribute) {
  const auto words = xml::split(element.text(attribute).value_or(""), " ");
  std::vector<Vec3> shape;
  shape.reserve(words.size());
  for (const std::string_view word : words) {
    const auto point = to_point(word);
    if (!point) element.reject(attribute, "points as x,y or x,y,z with spaces between them");
    shape.push_back(*point);
  }
  return shape;
}

std::vector<double> arguments_of(std::string_view name, std::string_view text) {
  if (!text.starts_with(name) || !text.substr(name.size()).starts_with('(') || !text.ends_with(')')) return {};
  return numbers_in(text.substr(name.size() + 1, text.size() - name.size() - 2), ",");
}

std::vector<double> read_probabilities(const xml::Element& distribution, std::size_t count) {
  std::vector<double> shares;
  for (const std::string_view word : xml::split(distribution.text("probabilities").value_or(""))) {
    shares.push_back(xml::to_number(word).value_or(-1));
    if (shares.back() < 0) distribution.reject("probabilities", "numbers of zero or more");
  }
  if (!shares.empty() && shares.size() != count) distribution.reject("probabilities", "one number for each member");
  return shares;
}

std::filesystem::path resolve_path(std::string_view written, const std::filesystem::path& within) {
  const std::filesystem::path literal = within.parent_path() / written;
  std::error_code ignored;
  return std::filesystem::exists(literal, ignored) ? literal : within.parent_path() / decoded(written);
}

void fail_for_unknown(const xml::Element& element, std::string_view kind, std::string_view name,
                      std::vector<std::string> known) {
  std::ranges::sort(known);
  const std::string nearest = nearest_name(name, known);
  const std::string advice = std::format("define that {} earlier, or correct the name", kind);
  element.fail(std::format("names the {} '{}', which is not defined", kind, name),
               nearest.empty() ? advice : std::format("{}: did you mean '{}'?", advice, nearest));
}

void fail_for_duplicate(const xml::Element& element) { element.fail("is defined twice", "give each its own id"); }

}  // namespace crossway::sumo
