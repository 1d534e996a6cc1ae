#include "edit/roads/network.hpp"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "scenario/names.hpp"

namespace crossway::edit::roads {
namespace {

constexpr double kRingMargin = 4;

const scenario::Lane* shaped_lane(const std::vector<scenario::Lane>& lanes) {
  if (!lanes.empty() && !lanes[lanes.size() / 2].shape.empty()) return &lanes[lanes.size() / 2];
  const auto found = std::ranges::find_if(lanes, [](const scenario::Lane& lane) { return !lane.shape.empty(); });
  return found == lanes.end() ? nullptr : &*found;
}

/// That of a lane near the middle, in the road's direction. Empty if no lane has one.
Points shape_of(const scenario::Road& road) {
  if (const auto* lane = shaped_lane(road.lanes)) return lane->shape;
  const auto* back = shaped_lane(road.back_lanes);
  return back == nullptr ? Points{} : Points(back->shape.rbegin(), back->shape.rend());
}

Path line_of(Vec3 from, Points via, Vec3 to, bool is_mapped) {
  if (!is_mapped) return line_through(from, via, to);
  via.insert(via.begin(), from);
  via.push_back(to);
  return Path(via);
}

template <class Things>
auto& named(Things& things, const std::string& id, const std::string& what) {
  const auto found = std::ranges::find(things, id, &Things::value_type::id);
  if (found == things.end()) refuse("there is no " + what + " " + in_quotes(id), "select another");
  return *found;
}

}  // namespace

void Street::redraw() {
  line = line_of(from->at + start_offset.value_or(Vec3{}), via, to->at + end_offset.value_or(Vec3{}), is_mapped);
}

void Street::follow(const Path& wanted) {
  via = is_mapped ? Points(wanted.points().begin() + 1, wanted.points().end() - 1) : via_along(wanted, via);
}

Path centre_line(const Scenario& scenario, const scenario::Road& road, Vec3 from, Vec3 to) {
  Points shape = shape_of(road);
  if (shape.empty()) return line_of(road.start.value_or(from), road.via, road.end.value_or(to), scenario.from_map);
  shape.insert(shape.begin(), from);
  shape.push_back(to);
  return Path(shape);
}

bool is_numbered(std::string_view id, std::string_view stem) {
  return id.starts_with(stem) && id.size() > stem.size() &&
         id.find_first_not_of("0123456789", stem.size()) == std::string_view::npos;
}

const Node* Node::survivor() const {
  const Node* node = this;
  while (node->merged != nullptr) node = node->merged;
  return node->is_gone() ? nullptr : node;
}

Network::Network(const Model& model) : model_(&model) {
  const std::vector<std::string> ids = model.document.ids("junction");
  const std::unordered_set<std::string_view> written(ids.begin(), ids.end());
  std::unordered_map<std::string_view, Node*> by_id;
  for (const scenario::Junction& junction : model.scenario->junctions) {
    const bool is_ring = junction.control == scenario::Control::Roundabout;
    nodes.push_back({.id = junction.id,
                     .was = &junction,
                     .at = junction.position,
                     .radius = is_ring ? junction.roundabout_radius + kRingMargin : 0,
                     .is_written = written.contains(junction.id)});
    by_id[junction.id] = &nodes.back();
  }
  for (const scenario::Road& road : model.scenario->roads) {
    Node* from = by_id.at(road.from);
    Node* to = by_id.at(road.to);
    const Points shape = shape_of(road);
    streets.push_back({.id = road.id,
                       .was = &road,
                       .origins = {{.road = &road}},
                       .from = from,
                       .to = to,
                       .via = road.via,
                       .line = centre_line(*model.scenario, road, from->at, to->at),
                       .half_width = half_width_of(road),
                       .is_one_way = road.back_lanes.empty(),
                       .has_shapes = !shape.empty(),
                       .is_mapped = model.scenario->from_map,
                       .start_offset = road.start.transform([&](Vec3 point) { return point - from->at; }),
                       .end_offset = road.end.transform([&](Vec3 point) { return point - to->at; })});
    from->arms.push_back(&streets.back());
    to->arms.push_back(&streets.back());
    if (shape.empty()) continue;
    from->radius = std::max(from->radius, distance(from->at.xy(), shape.front().xy()));
    to->radius = std::max(to->radius, distance(to->at.xy(), shape.back().xy()));
  }
  for (Node& each : nodes) each.former_arms = each.arms.size();
}

const Value& Network::defaults(std::string_view section) const {
  return model_->document.get(KeyPath("defaults") / section);
}

Node& Network::node(const std::string& id) { return named(nodes, id, "junction"); }

Street& Network::street(const std::string& id) { return named(streets, id, "road"); }

Value& Network::change(Node& node) {
  if (std::exchange(node.changed, true)) return node.entry;
  const Document& document = model_->document;
  node.entry = node.is_written ? document.get(document.path_of("junction", node.was->id)) : Value::table();
  return node.entry;
}

Value& Network::change(Street& street) {
  if (std::exchange(street.changed, true)) return street.entry;
  const Value& written = model_->document.get(model_->document.path_of("road", street.was->id));
  street.entry = written.is_table() ? written : Value::table({{"id", written}});
  return street.entry;
}

Node& Network::add_node(Vec3 at) {
  nodes.push_back({.at = at, .entry = Value::table(), .changed = true, .touched = true});
  return nodes.back();
}

Street& Network::add_street(const Street& like, Node& from, Node& to) {
  auto place = std::ranges::find_if(streets, [&](const Street& each) { return &each == &like; });
  if (place != streets.end()) ++place;
  std::string id = like.id.empty() || is_numbered(like.id, "road") ? fresh_id("road") : fresh_id(like.id + "-", 2);
  Street& added = *streets.insert(place, like);
  added.id = std::move(id);
  added.was = nullptr;
  added.from = added.to = nullptr;
  added.changed = true;
  added.is_mapped = model_->scenario->from_map;
  attach(added, added.from, from);
  attach(added, added.to, to);
  return added;
}

void Network::attach(Street& street, Node*& end, Node& node) {
  change(street);
  if (end != nullptr) end->arms.erase(std::ranges::find(end->arms, &street));
  node.arms.push_back(&street);
  end = &node;
  (&end == &street.from ? street.start_offset : street.end_offset).reset();
}

void Network::remove(Street& street) {
  street.gone = true;
  for (Node* end : {street.from, street.to}) {
    change(*end);
    std::erase(end->arms, &street);
  }
}

std::string Network::fresh_id(const std::string& stem, int first) const {
  for (int number = first;; ++number) {
    std::string id = stem + std::to_string(number);
    const auto is_like = [&](const Node& each) {
      return each.id == id || each.id == id + "_start" || each.id == id + "_end";
    };
    if (!std::ranges::contains(streets, id, &Street::id) && std::ranges::none_of(nodes, is_like)) return id;
  }
}

}  // namespace crossway::edit::roads
