#include <algorithm>
#include <format>

#include "import/osm/roads/network.hpp"

namespace crossway::osm::roads {
namespace {

constexpr std::size_t kMostNames = 3;

std::string_view without_compass(std::string_view name) {
  for (const std::string_view point : {"North ", "East ", "South ", "West "}) {
    if (name.starts_with(point)) return name.substr(point.size());
  }
  return name;
}

}  // namespace

std::string Network::id_of(const Knot& knot) const {
  return std::format("n{}", node(std::ranges::min(knot.nodes, {}, [&](NodeIndex index) { return node(index).id; })).id);
}

std::string Network::name_of(const Knot& knot) const {
  std::vector<std::pair<RoadClass, std::string_view>> streets;
  for (const Arm arm : knot.arms) {
    const Street& street = piece(arm).street;
    if (!street.name.empty()) streets.emplace_back(street.road_class, street.name);
  }
  std::ranges::sort(streets);
  std::vector<std::string_view> names;
  for (const auto& [road_class, name] : streets) {
    // East and West University Drive are one street.
    const auto same = std::ranges::find(names, without_compass(name), without_compass);
    if (same == names.end()) {
      names.push_back(name);
    } else if (*same != name) {
      *same = without_compass(name);
    }
  }
  std::string text;
  for (const std::string_view name : names | std::views::take(kMostNames)) {
    text += std::format("{}{}", text.empty() ? "" : " / ", name);
  }
  return text;
}

}  // namespace crossway::osm::roads
