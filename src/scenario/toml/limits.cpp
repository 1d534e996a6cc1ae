#include "scenario/toml/limits.hpp"

#include <algorithm>
#include <format>

namespace crossway::scenario {
namespace {

constexpr std::size_t kMostValues = 2'000'000;
constexpr int kDeepestNesting = 32;

/// Of the comment or the string that `text` starts with.
std::size_t length_of_prose(std::string_view text) {
  if (text.front() == '#') return std::min(text.find('\n'), text.size());
  const bool is_long = text.starts_with(R"(""")") || text.starts_with("'''");
  const std::string_view quotes = text.substr(0, is_long ? 3 : 1);
  std::size_t at = quotes.size();
  while (at < text.size() && !text.substr(at).starts_with(quotes)) at += text[at] == '\\' && text[0] == '"' ? 2 : 1;
  // A long string may end with quotes of its own.
  return std::min(is_long ? text.find_first_not_of(text[0], at) : at + 1, text.size());
}

}  // namespace

void check_extent(std::string_view text, const std::string& file) {
  std::size_t values = 0;
  int depth = 0;
  int dots = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char letter = text[at];
    if (letter == '#' || letter == '"' || letter == '\'') at += length_of_prose(text.substr(at)) - 1;
    if (!std::string_view(".,=[]{}\n").contains(letter)) continue;
    if (letter == '[' || letter == '{') ++depth;
    if (letter == ']' || letter == '}') --depth;
    // One dot may be a number's. Each of a key's makes a table.
    if (letter == ',' || letter == '[' || letter == '=' || (letter == '.' && dots > 0)) ++values;
    dots = letter == '.' ? dots + 1 : 0;
    if (std::max(depth, dots) <= kDeepestNesting && values <= kMostValues) continue;
    const Source source{file, 1 + static_cast<int>(std::ranges::count(text.substr(0, at), '\n'))};
    if (values > kMostValues) {
      throw InputError(source, "the file has more than 2 million values",
                       "give many vehicles as flows, and a large network as a map or a SUMO file");
    }
    throw InputError(source, std::format("lists, tables or keys are nested more than {} deep", kDeepestNesting),
                     "close each bracket that is opened");
  }
}

}  // namespace crossway::scenario
