#include "serve/place_names.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "core/dressing.hpp"

namespace crossway::serve {
namespace {

/// Of a road, either of its directions, or a pavement (ROAD.left) or crosswalk (JUNCTION.ROAD) that is named after it.
const std::string* road_name(const Site& site, std::string_view id) {
  if (!site.dressing) return nullptr;
  const std::map<std::string, std::string>& names = site.dressing->road_names;
  for (const std::string_view each :
       {id, id.substr(id.starts_with('-') ? 1 : 0), id.substr(0, id.rfind('.')), id.substr(id.find('.') + 1)}) {
    const auto found = names.find(std::string(each));
    if (found != names.end() && !found->second.empty()) return &found->second;
  }
  return nullptr;
}

std::string arrow_along(const Site& site, std::string_view id) {
  constexpr std::array kArrows{" ←", " ↙", " ↓", " ↘", " →", " ↗", " ↑", " ↖", " ←"};
  const auto link = std::ranges::find(site.links, id, &Link::name);
  if (link == site.links.end() || link->lanes.empty()) return {};
  const Path& lane = site.tracks[link->lanes.front()].path;
  const Vec2 way = lane.direction_at(lane.length());
  return kArrows.at(static_cast<std::size_t>(std::lround(4 + (4 * std::atan2(way.y, way.x) / std::numbers::pi))));
}

}  // namespace

std::string junction_label(const Site& site, const std::string& id) {
  if (!site.dressing) return id;
  const auto found = site.dressing->junction_names.find(id);
  return found == site.dressing->junction_names.end() || found->second.empty() ? id : found->second;
}

std::vector<std::string> route_labels(const Site& site, std::span<const std::string> ids) {
  std::vector<std::string> labels;
  for (const std::string& id : ids) {
    const std::string* name = road_name(site, id);
    if (name == nullptr || labels.empty() || labels.back() != *name) labels.push_back(name == nullptr ? id : *name);
  }
  return labels;
}

std::string group_label(const Site& site, std::string_view name) {
  std::string label;
  bool is_turn = false;
  while (!name.empty()) {
    const std::string_view word = name.substr(0, name.find_first_of(" ,:"));
    const std::string_view mark = name.substr(word.size(), 1);
    const std::string* road = is_turn ? nullptr : road_name(site, word);
    label += road == nullptr ? std::string(word) : *road + arrow_along(site, word);
    label += mark;
    is_turn = mark == ":";
    name.remove_prefix(word.size() + mark.size());
  }
  return label;
}

}  // namespace crossway::serve
