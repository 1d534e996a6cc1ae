#include "core/error.hpp"

#include <algorithm>
#include <cctype>
#include <ranges>
#include <utility>

namespace crossway {
namespace {

std::string describe(const Source& source, std::string_view cause, std::string_view fix) {
  std::string text = source.file;
  if (source.line > 0) text += ":" + std::to_string(source.line);
  if (!text.empty()) text += ": ";
  return text.append(cause).append("\n  fix: ").append(fix);
}

bool same_letter(char a, char b) {
  return std::tolower(static_cast<unsigned char>(a)) == std::tolower(static_cast<unsigned char>(b));
}

std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(std::from_range, std::views::iota(std::size_t{0}, b.size() + 1));
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 0; j < b.size(); ++j) {
      const std::size_t replace = diagonal + (same_letter(letter, b[j]) ? 0 : 1);
      diagonal = std::exchange(row[j + 1], std::min({replace, row[j] + 1, row[j + 1] + 1}));
    }
  }
  return row.back();
}

}  // namespace

InputError::InputError(const Source& source, std::string_view cause, std::string_view fix)
    : std::runtime_error(describe(source, cause, fix)) {}

std::string nearest_name(std::string_view name, std::span<const std::string> candidates) {
  std::string nearest;
  std::size_t fewest = std::max<std::size_t>(2, name.size() / 2) + 1;
  for (const std::string& candidate : candidates) {
    const std::size_t edits = edit_distance(name, candidate);
    if (edits < fewest) {
      fewest = edits;
      nearest = candidate;
    }
  }
  return nearest;
}

}  // namespace crossway
