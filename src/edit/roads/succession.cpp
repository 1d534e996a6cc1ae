#include "edit/roads/succession.hpp"

#include <algorithm>
#include <ranges>

namespace crossway::edit::roads {
namespace {

/// Those whose outer end no road has joined.
std::set<std::string> open_arms(const Document& document) {
  std::set<std::string> arms;
  for (const Value& junction : document.get(KeyPath("junction")).list()) {
    for (const Value& arm : junction["arms"].items()) arms.insert(arm.is_table() ? arm["id"].text() : arm.text());
  }
  for (const Value& road : document.get(KeyPath("road")).list()) {
    for (const char* key : {"from", "to"}) {
      const std::string end = road[key].is_text() ? road[key].text() : "";
      if (end.ends_with("_end")) arms.erase(end.substr(0, end.size() - 4));
    }
  }
  return arms;
}

std::string back_name(const std::string& id, const std::set<std::string>& ids) {
  return ids.contains("-" + id) ? id + ".back" : "-" + id;
}

}  // namespace

Names names_in(const Value& value) {
  return value.items() | std::views::transform(&Value::text) | std::ranges::to<Names>();
}

Value as_written(const Names& names, const Value& written) {
  if (names.empty()) return {};
  if (names == names_in(written)) return written;
  return names.size() == 1 && !written.is_list() ? Value(names.front()) : Value::list_of(names);
}

Succession::Succession(const Network& network, const Document& after)
    : former_arms_(open_arms(network.model().document)), arms_(open_arms(after)) {
  for (const Node& node : network.nodes) {
    if (node.was != nullptr) junctions_[node.was->id] = node.survivor();
  }
  std::set<std::string> former_ids;
  std::set<std::string> ids;
  for (const Street& street : network.streets) {
    if (street.was != nullptr) former_ids.insert(street.was->id);
    if (!street.gone) ids.insert(street.id);
  }
  for (const scenario::Road& road : network.model().scenario->roads) {
    const std::string back = back_name(road.id, former_ids);
    ways_[road.id] = {.opposite = back, .start = junction(road.from), .end = junction(road.to)};
    ways_[back] = {.opposite = road.id, .start = junction(road.to), .end = junction(road.from)};
  }
  for (const Street& street : network.streets) {
    if (street.gone) continue;
    const Piece along{.name = street.id, .start = street.from, .end = street.to};
    const Piece against{.name = back_name(street.id, ids), .start = street.to, .end = street.from};
    all_.push_back(along);
    all_.push_back(against);
    for (const Street::Origin& origin : street.origins) {
      Way& forward = ways_.at(origin.road->id);
      Way& back = ways_.at(forward.opposite);
      forward.pieces.push_back(origin.reversed ? against : along);
      back.pieces.insert(back.pieces.begin(), origin.reversed ? along : against);
      forward.is_rebuilt = back.is_rebuilt = origin.reversed || street.origins.size() > 1 || back.pieces.size() > 1;
    }
  }
}

const Succession::Way* Succession::way(const std::string& name) const {
  const auto found = ways_.find(name);
  return found == ways_.end() ? nullptr : &found->second;
}

Names Succession::pieces(const std::string& name) const {
  const Way* found = way(name);
  if (found == nullptr) return {name};
  return found->pieces | std::views::transform(&Piece::name) | std::ranges::to<Names>();
}

std::string Succession::arriving(const std::string& name) const {
  const Way* found = way(name);
  if (found == nullptr) return name;
  return !found->pieces.empty() && found->pieces.back().end == found->end ? found->pieces.back().name : "";
}

std::string Succession::leaving(const std::string& name) const {
  const Way* found = way(name);
  if (found == nullptr) return name;
  return !found->pieces.empty() && found->pieces.front().start == found->start ? found->pieces.front().name : "";
}

const Node* Succession::junction(const std::string& former_id) const {
  const auto found = junctions_.find(former_id);
  return found == junctions_.end() ? nullptr : found->second;
}

std::string Succession::meant_onward(const std::string& written) const {
  return former_arms_.contains(written) ? "-" + written : written;
}

std::string Succession::spelt_onward(const std::string& name, const std::string& written) const {
  return arms_.contains(written) && name == "-" + written ? written : name;
}

}  // namespace crossway::edit::roads
