// A loose end stays a point of its road, and an arm stays an arm, for as long as the file can say them that way.

#include <algorithm>
#include <set>
#include <utility>

#include "edit/roads/mend.hpp"
#include "edit/roads/shapes.hpp"

namespace crossway::edit::roads {
namespace {

constexpr double kCrosswalkWidth = 4;

bool has_settings(const Node& node) {
  return std::ranges::any_of(node.entry.members(), [](const Value::Member& member) {
    return member.first != "id" && member.first != "position" && member.first != "arms";
  });
}

/// A junction that the editor made has crosswalks for as long as it has corners.
void furnish(const Network& network, Node& node) {
  const bool is_mine = !node.is_written || is_numbered(node.id, "junction");
  if (!is_mine || !network.defaults("junction")["crosswalk_width"].is_nothing()) return;
  const Value& width = node.entry["crosswalk_width"];
  if (node.arms.size() > 2 && node.former_arms <= 2 && width.is_nothing() &&
      std::ranges::none_of(node.arms, &Street::has_shapes)) {
    node.entry.put("crosswalk_width", kCrosswalkWidth);
  } else if (node.arms.size() <= 2 && node.former_arms > 2 && width == Value(kCrosswalkWidth)) {
    node.entry.put("crosswalk_width", {});
  }
}

/// Decides whether a node gets an entry of its own.
void settle(Network& network, Node& node) {
  const bool is_renamed = node.was != nullptr && node.id != node.was->id;
  furnish(network, node);
  const bool has_nothing_to_control = node.arms.size() < node.former_arms && node.arms.size() <= 2 &&
                                      (node.is_loose() || node.entry["crosswalk_width"].is_nothing());
  if (has_nothing_to_control) {
    const bool is_plain = network.defaults("junction")["control"].text_or("priority") == "priority";
    node.entry.put("control", is_plain ? Value() : Value("priority"));
    node.loses_signal = true;
  }
  if (node.is_written) {
    const bool is_spent = has_nothing_to_control && node.is_loose() && is_numbered(node.id, "junction");
    node.is_written = !is_spent || has_settings(node);
  } else if (!node.is_loose() || has_settings(node) || is_renamed) {
    node.is_written = true;
    if (!is_renamed) node.id = network.fresh_id("junction");
  }
}

/// Says whether there were any.
bool settle_more(Network& network, std::set<const Node*>& settled) {
  const std::size_t count = settled.size();
  for (Node& node : network.nodes) {
    // An end that has no entry takes its name from one of its roads.
    if (!node.is_written && std::ranges::any_of(node.arms, &Street::changed)) network.change(node);
    if (!node.changed || node.is_gone() || !settled.insert(&node).second) continue;
    const bool was_written = node.is_written;
    settle(network, node);
    if (node.was != nullptr && was_written == node.is_written && node.id == node.was->id) continue;
    for (Street* arm : node.arms) network.change(*arm);
  }
  return settled.size() > count;
}

Value via_value(const Street& street) {
  const Value::List& written = street.entry["via"].list();
  Value::List points;
  points.reserve(street.via.size());
  for (const Vec3& point : street.via) {
    const auto same = std::ranges::find(written, point, point_in);
    points.push_back(same == written.end() ? point_value(point) : *same);
  }
  return points.empty() ? Value() : Value(std::move(points));
}

void put_end(Value& entry, std::string_view key, const Node& node) {
  if (node.is_written) {
    if (entry[key].is_list() || entry[key].text_or("") != node.id) entry.put(key, node.id);
  } else if (!entry[key].is_list() || point_in(entry[key]) != node.at) {
    entry.put(key, point_value(node.at));
  }
}

Value road_value(const Street& street) {
  Value entry = Value::table({{"id", street.id}, {"from", street.entry["from"]}, {"to", street.entry["to"]}});
  put_end(entry, "from", *street.from);
  put_end(entry, "to", *street.to);
  // The ends come before the bends, and those before the rest.
  entry = Value::table({{"id", street.id}, {"from", entry["from"]}, {"to", entry["to"]}, {"via", via_value(street)}});
  for (const auto& [key, value] : street.entry.members()) {
    const bool is_of_arm = key == "angle_deg" || key == "length" || key == "end";
    if (!is_of_arm && key != "via" && key != "start" && entry[key].is_nothing()) entry.put(key, value);
  }
  const auto put_tip = [&](std::string_view key, const Node& node, const std::optional<Vec3>& offset) {
    if (!offset) return;
    const Value& written = street.entry[key];
    const bool stays =
        written.is_list() && norm((point_in(written) - (node.at + *offset)).xy()) < 1e-3 && !node.has_moved();
    entry.put(key, stays ? written : point_value(node.at + *offset));
  };
  put_tip("start", *street.from, street.start_offset);
  put_tip("end", *street.to, street.end_offset);
  return entry;
}

Value arm_value(const Street& street) {
  Value entry = street.entry;
  entry.put("id", street.id).put("via", via_value(street));
  const bool needs_direction = street.id != street.was->id && entry["angle_deg"].is_nothing();
  if (street.from->has_moved() || (entry["end"].is_nothing() && (street.to->has_moved() || needs_direction))) {
    entry.put("angle_deg", {}).put("length", {}).put("end", point_value(street.from->at));
  }
  return entry.members().size() == 1 ? entry["id"] : entry;
}

void write_street(Document& document, const Street& street) {
  std::optional<KeyPath> path;
  if (street.was != nullptr) path = document.path_of("road", street.was->id);
  const bool was_arm = path && path->steps.size() > 2;
  const bool is_arm = was_arm && !street.gone && !street.from->is_written && street.to->is_written &&
                      street.to->was != nullptr && street.to->was->id == street.was->to;
  if (path && (street.gone || was_arm != is_arm)) document.erase(*std::exchange(path, std::nullopt));
  if (street.gone) return;
  if (!street.from->is_written) street.from->id = street.id + (is_arm ? "_end" : "_start");
  if (!street.to->is_written) street.to->id = street.id + "_end";
  if (!path) {
    document.add("road", road_value(street));
  } else if (!is_arm) {
    document.set(*path, road_value(street));
  } else if (const Value arm = arm_value(street); !(street.entry == Value::table({{"id", arm}}))) {
    document.set(*path, arm);
  }
}

void write_node(Document& document, const Node& node) {
  const auto path = node.was != nullptr ? document.find("junction", node.was->id) : std::nullopt;
  if (node.is_gone() || !node.is_written) {
    if (path) document.erase(*path);
    return;
  }
  const Value written = path ? document.get(*path) : Value::table();
  Value entry = Value::table({{"id", node.id}, {"position", written["position"]}});
  if (!path || node.has_moved()) entry.put("position", point_value(node.at));
  for (const auto& [key, value] : node.entry.members()) {
    if (key != "id" && key != "position" && key != "arms") entry.put(key, value);
  }
  if (!written["arms"].items().empty()) {
    entry.put("arms", written["arms"]).put("arm_length", written["arm_length"]);
  } else {
    entry.put("arm_length", {});
  }
  if (path) {
    document.set(*path, entry);
  } else {
    document.add("junction", entry);
  }
}

/// Explicit movements name the roads that they join.
void rename_movements(Value& junction, const Succession& succession) {
  if (junction["movements"].is_nothing()) return;
  Value::List movements = junction["movements"].list();
  for (Value& movement : movements) {
    const std::string to = movement["to"].text();
    movement.put("from", succession.arriving(movement["from"].text()));
    movement.put("to", succession.spelt_onward(succession.leaving(succession.meant_onward(to)), to));
  }
  junction.put("movements", std::move(movements));
}

/// Nothing if one of its roads is gone.
Value renamed_ban(const Value& ban, const Succession& succession) {
  const Names written = names_in(ban);
  Names ways{succession.arriving(written.front())};
  for (std::size_t i = 1; i + 1 < written.size(); ++i) {
    const Names pieces = succession.pieces(written[i]);
    ways.append_range(pieces.empty() ? Names(1) : pieces);
  }
  ways.push_back(succession.leaving(written.back()));
  return std::ranges::contains(ways, std::string()) ? Value() : Value::list_of(ways);
}

/// So do signs, crosswalks and banned turns.
void rename_rules(Node& node, const Succession& succession) {
  const auto rename = [&](std::string_view key, auto renamed) {
    if (node.entry[key].is_nothing()) return;
    Value::List kept;
    for (const Value& item : node.entry[key].items()) {
      if (Value name = renamed(item); !name.is_nothing() && name != Value("")) kept.push_back(std::move(name));
    }
    if (kept != node.entry[key].items()) node.entry.put(key, kept);
  };
  const auto approach = [&](const Value& name) { return Value(succession.arriving(name.text())); };
  rename("stop_signs", approach);
  rename("give_way_signs", approach);
  rename("banned_turns", [&](const Value& ban) { return renamed_ban(ban, succession); });
  rename("crosswalk_roads", [&](const Value& road) -> Value {
    const auto is_its = [&](const Street* arm) {
      return std::ranges::any_of(arm->origins,
                                 [&](const Street::Origin& origin) { return origin.road->id == road.text(); });
    };
    const auto arm = std::ranges::find_if(node.arms, is_its);
    return arm == node.arms.end() ? Value() : Value((*arm)->id);
  });
}

}  // namespace

Succession write(Document& document, Network& network) {
  // Settling a node can change its roads, and so unsettle their other ends.
  std::set<const Node*> settled;
  for (bool again = true; again;) again = settle_more(network, settled);
  for (const Street& street : network.streets) {
    if (street.changed || (street.gone && street.was != nullptr)) write_street(document, street);
  }
  Succession succession(network, document);
  for (Node& node : network.nodes) {
    if (!node.changed) continue;
    if (!node.is_gone()) {
      rename_movements(node.entry, succession);
      rename_rules(node, succession);
    }
    write_node(document, node);
  }
  return succession;
}

}  // namespace crossway::edit::roads
