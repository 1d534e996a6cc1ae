#include "scenario/names.hpp"

#include <algorithm>
#include <cstddef>

#include "core/error.hpp"

namespace crossway::scenario {

std::string describe_source(const Source& source) {
  return source.line > 0 ? source.file + ":" + std::to_string(source.line) : source.file;
}

std::string suggest(std::string_view name, std::span<const std::string> known, std::string_view if_none_known) {
  constexpr std::size_t kMostListed = 24;
  if (known.empty()) return std::string(if_none_known);
  std::string nearest = nearest_name(name, known);
  // A name that lacks only its unit, such as "speed_limit", is nearer than any misspelling.
  const auto longer = std::ranges::find_if(known, [&](const std::string& candidate) {
    return candidate == std::string(name) + "_kmh" || candidate == std::string(name) + "_deg";
  });
  if (longer != known.end()) nearest = *longer;
  if (!nearest.empty()) return "did you mean " + in_quotes(nearest) + "?";
  std::string fix = "use one of ";
  for (std::size_t i = 0; i < std::min(known.size(), kMostListed); ++i) {
    fix.append(i > 0 ? ", " : "").append(in_quotes(known[i]));
  }
  return known.size() > kMostListed ? fix + " and so on" : fix;
}

}  // namespace crossway::scenario
