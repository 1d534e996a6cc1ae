#include <algorithm>
#include <ranges>
#include <utility>

#include "edit/roads/mend.hpp"
#include "layout/memory.hpp"

namespace crossway::edit::roads {
namespace {

/// Waypoints and buildings come before anything that a road edit changes.
bool is_off_the_roads(const Scenario& scenario, const std::string& name) {
  const auto has_it = [&](const scenario::Footpath& path) {
    return std::ranges::contains(path.waypoints, name, &scenario::Waypoint::id);
  };
  return std::ranges::any_of(scenario.footpaths, has_it) ||
         std::ranges::contains(scenario.buildings, name, &scenario::Building::id);
}

/// A road stands for its end at the edge of the site.
std::string edge_place(const Mending& mending, const scenario::Road& road) {
  const auto is_edge = [&](const Node& node) { return node.former_arms == 1 && node.was->id == road.from; };
  const bool at_start = std::ranges::any_of(mending.network->nodes, is_edge);
  const Node* end = mending.succession->junction(at_start ? road.from : road.to);
  if (end == nullptr) return "";
  const Street& street = *end->arms.front();
  const bool stands_for_it = end->is_loose() && (street.from == end || !street.from->is_loose());
  return stands_for_it ? street.id : end->id;
}

/// Empty for a place that is gone.
std::string place_named(const Mending& mending, const std::string& name) {
  const Scenario& before = *mending.edit->before->scenario;
  if (is_off_the_roads(before, name)) return name;
  if (std::ranges::contains(before.bus_stops, name, &scenario::BusStop::id)) {
    return mending.document().find("bus_stop", name) ? name : "";
  }
  if (std::ranges::contains(before.junctions, name, &scenario::Junction::id)) {
    const Node* node = mending.succession->junction(name);
    return node == nullptr ? "" : node->id;
  }
  const auto road = std::ranges::find(before.roads, name, &scenario::Road::id);
  return road == before.roads.end() ? name : edge_place(mending, *road);
}

Value beside_road(const Mending& mending, Value place) {
  const std::string road = place["road"].text();
  if (!mending.open_pieces(road).empty()) return relocated(mending, std::move(place));
  // A footway has no link.
  const Names pieces = mending.succession->pieces(road);
  const auto is_there = [&](const layout::Draft::PavementOrigin& origin) {
    return origin.is_lane && origin.way == pieces.front();
  };
  if (pieces.empty() || std::ranges::none_of(mending.draft->pavement_origins, is_there)) return {};
  return place.put("road", pieces.front());
}

bool are_numbers(const Value& value) {
  if (value.is_list()) return std::ranges::all_of(value.list(), &Value::is_number);
  return value.is_table() && std::ranges::all_of(value.members() | std::views::values, &Value::is_number);
}

template <class Rename, class Move>
Value mended_place(Value place, const Rename& rename, const Move& move) {
  if (!place["road"].is_nothing()) return move(std::move(place));
  const Value named = place.is_table() ? place["place"] : place;
  if (!named.is_text()) return place;
  const std::string name = rename(named.text());
  if (name.empty()) return {};
  return place.is_table() ? place.put("place", name) : Value(name);
}

/// One place, a list of them, or a table of shares.
template <class Rename, class Move>
Value mended_places(const Value& places, const Rename& rename, const Move& move) {
  if (places.is_nothing() || (places.is_list() && are_numbers(places))) return places;
  Value kept;
  if (are_numbers(places)) {
    for (const auto& [former, share] : places.members()) {
      if (const std::string name = rename(former); !name.empty()) kept.put(name, share);
    }
  } else if (places.is_list()) {
    for (const Value& place : places.list()) {
      if (Value mended = mended_place(place, rename, move); !mended.is_nothing())
        kept.list().push_back(std::move(mended));
    }
  } else {
    kept = mended_place(places, rename, move);
  }
  return kept;
}

template <class Rename, class Move>
void mend_walks(Document& document, const Rename& rename, const Move& move) {
  for (const char* section : {"walk", "surge"}) {
    mend_each(document, section, [&](Value walk) {
      for (const char* key : {"from", "via", "to"}) walk.put(key, mended_places(walk[key], rename, move));
      return walk["from"].is_nothing() || walk["to"].is_nothing() ? Value() : walk;
    });
  }
}

Value mended_spawner(const Mending& mending, Value spawner) {
  if (spawner["on"].items().empty()) return spawner;
  Names names;
  for (const std::string& name : names_in(spawner["on"])) {
    if (mending.succession->way(name) == nullptr) names.push_back(name);
    for (const Street& street : mending.network->streets) {
      const auto is_from = [&](const Street::Origin& origin) { return origin.road->id == name; };
      if (street.gone || std::ranges::none_of(street.origins, is_from)) continue;
      if (!std::ranges::contains(names, street.id)) names.push_back(street.id);
    }
  }
  return names.empty() ? Value() : spawner.put("on", as_written(names, spawner["on"]));
}

}  // namespace

void mend_walkers(const Mending& mending) {
  mend_walks(
      mending.document(), [&](const std::string& name) { return place_named(mending, name); },
      [&](Value place) { return beside_road(mending, std::move(place)); });
  mend_each(mending.document(), "spawner", [&](Value spawner) { return mended_spawner(mending, std::move(spawner)); });
}

void rename_bus_stop(const Edit& edit, const std::string& former, const std::string& id) {
  const auto rename = [&](const std::string& name) { return name == former ? id : name; };
  if (!is_off_the_roads(*edit.before->scenario, former)) mend_walks(*edit.document, rename, std::identity{});
  for (const char* section : {"flow", "vehicle"}) {
    mend_each(*edit.document, section, [&](Value flow) {
      if (flow["stops"].items().empty()) return flow;
      Value kept;
      for (Value stop : flow["stops"].items()) {
        const bool is_it = stop["bus_stop"].text_or("") == former;
        if (!is_it || !id.empty()) kept.list().push_back(is_it ? stop.put("bus_stop", id) : stop);
      }
      return flow.put("stops", kept);
    });
  }
}

void drop_stranded_walkers(const Edit& edit) {
  const Scenario all = edit.read();
  const auto is_free = [](const scenario::Spawner& spawner) { return spawner.on.empty(); };
  const auto has_pavement = [](const scenario::Road& road) { return road.pavement_width >= 1; };
  const bool can_wander = std::ranges::all_of(all.spawners, is_free) && std::ranges::any_of(all.roads, has_pavement);
  if (all.walks.empty() && can_wander) return;
  LayoutMemory memory;
  const auto can_lay_out = [&](const Scenario& scenario) { return succeeds([&] { lay_out(scenario, memory); }); };
  Scenario some = all;
  some.physical = nullptr;
  if (all.imported || !all.has_walkers() || can_lay_out(some)) return;
  some.spawners.clear();
  some.walks.clear();
  if (!can_lay_out(some)) return;
  Document& document = *edit.document;
  const std::size_t walks = document.get(KeyPath("walk")).list().size();
  for (std::size_t i = all.walks.size(); i-- > 0;) {
    some.walks = {all.walks[i]};
    if (!can_lay_out(some)) document.erase(i < walks ? KeyPath("walk") / i : KeyPath("surge") / (i - walks));
  }
  some.walks.clear();
  for (std::size_t i = all.spawners.size(); i-- > 0;) {
    some.spawners = {all.spawners[i]};
    if (!can_lay_out(some)) document.erase(KeyPath("spawner") / i);
  }
}

}  // namespace crossway::edit::roads
