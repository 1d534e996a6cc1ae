// Crosswalks and bus stops along a road.

#include <algorithm>
#include <cmath>
#include <utility>

#include "edit/roads/mend.hpp"
#include "edit/roads/parts.hpp"
#include "scenario/names.hpp"

namespace crossway::edit::roads {
namespace {

constexpr double kFarthestRoad = 25;
constexpr double kCrosswalkWidth = 4;
constexpr double kStopLength = 15;

std::size_t index_of(const Document& document, const Ref& ref) {
  return std::get<std::size_t>(document.path_of(ref.kind, ref.id).steps.back());
}

Vec3 middle_of(const Crosswalk& crosswalk) { return mix(crosswalk.from, crosswalk.to, 0.5); }

Vec3 middle_of(const Site& site, const BusStop& stop) {
  return site.tracks[stop.lane].path.at((stop.from + stop.to) / 2);
}

Vec2 place_of(const Model& model, const Ref& ref) {
  const std::size_t index = index_of(model.document, ref);
  const Site& site = *model.site;
  return (ref.kind == "crosswalk" ? middle_of(site.road_crosswalks.at(index))
                                  : middle_of(site, site.bus_stops.at(index)))
      .xy();
}

/// Puts the middle of an entry on the nearest road, and a bus stop on the nearer side of that.
Value placed(const Edit& edit, Value entry, Vec2 at) {
  const Site& site = *edit.before->site;
  const bool is_stop = edit.ref.kind == "bus_stop";
  const double length = is_stop ? entry["length"].number_or(kStopLength) : entry["width"].number_or(kCrosswalkWidth);
  const auto kerb_lane = [&](const crossway::Link& link) -> const Path& {
    return site.tracks[link.lanes.front()].path;
  };
  const auto gap = [&](const crossway::Link& link) {
    const bool has_room = kerb_lane(link).length() - link.lead_in >= length;
    return link.in_roundabout || !has_room ? kForever : distance_to(kerb_lane(link), at);
  };
  const auto nearest = std::ranges::min_element(site.links, {}, gap);
  if (nearest == site.links.end() || gap(*nearest) > kFarthestRoad) {
    refuse("there is no road there with room for it", "put it on a road");
  }
  const crossway::Link* link = &*nearest;
  if (!is_stop && link->opposite && link->name == "-" + site.links[link->opposite].name)
    link = &site.links[link->opposite];
  const double room = kerb_lane(*link).length() - link->lead_in;
  const double middle =
      std::max(length / 2, std::min(kerb_lane(*link).project(at) - link->lead_in, room - (length / 2)));
  double position = middle;
  if (is_stop) {
    const auto road = std::ranges::find(edit.before->scenario->roads, link->name, &scenario::Road::id);
    const double nominal = road == edit.before->scenario->roads.end() ? room : road->nominal_length.value_or(room);
    position = (middle + (length / 2)) * nominal / room;
  }
  if (entry["road"].text_or("") != link->name) entry.put("road", link->name).put("lane", {});
  return entry.put("position", rounded(position, 1));
}

Ref add(const Edit& edit, Value entry, Vec2 at) {
  if (edit.ref.kind == "crosswalk") pin_crosswalks(*edit.document);
  const std::string id = edit.document->fresh_id(edit.ref.kind == "crosswalk" ? "crosswalk" : "stop");
  edit.document->add(edit.ref.kind, placed(edit, std::move(entry.put("id", id)), at));
  return {.kind = edit.ref.kind, .id = id};
}

/// A stop that has moved may no longer be on the way of those who called at it.
void check_calls(const Edit& edit) {
  const Scenario scenario = edit.read();
  layout::Draft draft{.scenario = &scenario};
  layout::build_roads(draft);
  const Network network(*edit.before);
  const Succession succession(network, *edit.document);
  mend_flows({.edit = &edit, .network = &network, .succession = &succession, .draft = &draft});
}

Ref set(const Edit& edit) {
  if (edit.request["key"] != Value("id")) {
    set_field(edit, edit.path());
    if (edit.ref.kind == "bus_stop") check_calls(edit);
    return edit.ref;
  }
  const std::string id = new_id(edit);
  if (id != edit.ref.id && edit.document->find(edit.ref.kind, id)) {
    refuse("another is called " + in_quotes(id), "choose another name");
  }
  edit.document->set(edit.path() / "id", id);
  if (edit.ref.kind == "bus_stop") rename_bus_stop(edit, edit.ref.id, id);
  return {.kind = edit.ref.kind, .id = id};
}

}  // namespace

std::optional<Ref> edit_roadside(const Edit& edit) {
  const Value& request = edit.request;
  if (edit.op == "add") return add(edit, Value::table(), request["at"].point());
  if (edit.op == "set") return set(edit);
  Document& document = *edit.document;
  const KeyPath path = edit.path();
  const Vec2 place = place_of(*edit.before, edit.ref);
  if (edit.op == "duplicate") return add(edit, document.get(path), place + request["by"].point());
  if (edit.op == "move") {
    const Vec2 to = request["to"].is_nothing() ? place + request["by"].point() : request["to"].point();
    document.set(path, placed(edit, document.get(path), to));
    if (edit.ref.kind == "bus_stop") check_calls(edit);
    return edit.ref;
  }
  if (edit.op != "delete") edit.refuse_op();
  if (edit.ref.kind == "crosswalk") pin_crosswalks(document);
  document.erase(path);
  if (edit.ref.kind == "crosswalk") {
    drop_stranded_walkers(edit);
  } else {
    rename_bus_stop(edit, edit.ref.id, "");
  }
  return std::nullopt;
}

void outline_roadside(const Model& model, Outline& outline) {
  const Site& site = *model.site;
  for (std::size_t i = 0; const std::string& id : model.document.ids("crosswalk")) {
    const Vec3 at = middle_of(site.road_crosswalks.at(i++));
    outline.handles.push_back({.ref = Ref{.kind = "crosswalk", .id = id}, .role = "crosswalk", .at = at});
  }
  for (const BusStop& stop : site.bus_stops) {
    outline.handles.push_back(
        {.ref = Ref{.kind = "bus_stop", .id = stop.name}, .role = "stop", .at = middle_of(site, stop)});
  }
}

Sheet roadside_sheet(const Model& model, const Ref& ref) {
  const Document& document = model.document;
  const KeyPath path = document.path_of(ref.kind, ref.id);
  const Value& entry = document.get(path);
  const bool is_stop = ref.kind == "bus_stop";
  const std::size_t index = index_of(document, ref);
  Group group{.fields = {name_field(is_stop ? ref.id : model.scenario->road_crosswalks.at(index).id),
                         metres("position", "Along the road", entry["position"].number(), -1e5, 1e5)}};
  const auto add_field = [&](Field field) { group.fields.push_back(written(document, path, std::move(field))); };
  if (is_stop) {
    add_field(metres("length", "Length", kStopLength, 1, 500));
    add_field({.key = "lane", .label = "Lane, from the kerb", .type = "whole", .value = 0, .least = 0, .most = 15});
  } else {
    add_field(metres("width", "Width", kCrosswalkWidth, 1, 30));
    add_field({.key = "priority", .label = "Drivers stop for walkers", .type = "flag", .value = true});
  }
  const std::string way = entry["road"].text();
  const std::string road = document.find("road", way) ? way : way.substr(1);
  if (document.find("road", road)) group.links.push_back({.label = "Road", .ref = Ref{.kind = "road", .id = road}});
  return {.title = is_stop ? "Bus stop" : "Crosswalk", .groups = {std::move(group)}};
}

}  // namespace crossway::edit::roads
