#include <algorithm>
#include <tuple>
#include <utility>

#include "edit/demand/demand.hpp"
#include "site/routing.hpp"

namespace crossway::edit::demand {
namespace {

constexpr double kUsualPerHour = 150;
constexpr double kUsualPeriod = 900;

/// The road that a request picked, or names.
std::vector<LinkId> picked(const Edit& edit) {
  const std::string road =
      edit.request["to"].is_nothing() ? edit.request["road"].text() : ref_in(edit.request["to"]).id;
  const std::vector<LinkId> links = directions_of(*edit.before, road);
  return links.empty() ? std::vector{link_named(*edit.before->site, road)} : links;
}

/// One that leads on into the site, and then one on which no flow starts yet.
LinkId start_among(const Model& model, const std::vector<LinkId>& links) {
  const Site& site = *model.site;
  return std::ranges::min(links, {}, [&](LinkId link) {
    const auto starts_here = [&](const Value& flow) {
      return std::ranges::contains(starts_of(flow), site.links[link].name);
    };
    return std::pair(is_exit(site, link), std::ranges::any_of(model.document.get(KeyPath("flow")).list(), starts_here));
  });
}

/// In roads. Zero if there is no way.
std::size_t length_between(const Site& site, LinkId from, LinkId to) {
  const auto is_open = [&](TrackId track) { return permits(site, track, VehicleClass::Unrestricted); };
  return quickest_route(site, from, to, is_open).size();
}

/// One that leaves the site, and then the nearer.
LinkId end_among(const Site& site, const std::vector<LinkId>& links, LinkId start) {
  return std::ranges::min(links, {}, [&](LinkId link) {
    const std::size_t length = length_between(site, start, link);
    return std::tuple(length == 0, !is_exit(site, link), length);
  });
}

/// Nothing where cars may drive.
Value type_for(const Model& model, LinkId link) {
  for (const VehicleType& type : model.scenario->vehicle_types) {
    const auto fits = [&](TrackId lane) { return permits(*model.site, lane, type.vehicle_class); };
    if (std::ranges::any_of(model.site->links[link].lanes, fits))
      return type.name == "car" ? Value() : Value(type.name);
  }
  return {};
}

Ref add_flow(const Edit& edit) {
  const LinkId link = start_among(*edit.before, picked(edit));
  const std::string id = edit.document->fresh_id("flow");
  edit.document->add("flow", Value::table({{"id", id},
                                           {"from", edit.before->site->links[link].name},
                                           {"per_hour", kUsualPerHour},
                                           {"type", type_for(*edit.before, link)}}));
  return {"flow", id};
}

/// A route of every road becomes a trip between its ends.
void make_trip(Value& flow) {
  if (!flow["from"].is_nothing()) return;
  const Value::List roads =
      (flow["route"].is_nothing() ? flow["routes"].list().front()["roads"] : flow["route"]).items();
  flow.put("route", {})
      .put("routes", {})
      .put("from", roads.front())
      .put("to", roads.size() > 1 ? roads.back() : Value());
}

/// Lanes and positions that were given belong to the road that they were given for.
void start_on(Value& flow, const Value& roads) {
  if (roads.items().empty()) refuse("a flow has to start on some road", "choose one, or delete the flow");
  make_trip(flow);
  for (const char* key : {"depart_lane", "depart_position"}) {
    if (flow[key].is_number()) flow.put(key, {});
  }
  flow.put("from", roads.items().size() == 1 ? roads.items().front() : roads);
}

void end_on(Value& flow, Value to) {
  make_trip(flow);
  if (to.is_table() && to.members().size() < 2) to = to.members().empty() ? Value() : Value(to.members().front().first);
  if (to.is_nothing()) flow.put("stops", {}).put("via", {});
  flow.put("arrival_position", {}).put("to", std::move(to));
}

/// Whether there is a way to each of the roads that `to` names.
bool reaches(const Model& model, LinkId start, const Value& to) {
  const Value shares = to.is_table() ? to : Value::table({{to.text(), 1}});
  return std::ranges::all_of(shares.members(), [&](const Value::Member& end) {
    const std::vector<LinkId> links = directions_of(model, end.first);
    const bool means_way_out = links.size() == 2 && onward_name(model, links.back()) == end.first;
    return length_between(*model.site, start, means_way_out ? links.back() : link_named(*model.site, end.first)) > 0;
  });
}

/// Of a flow from several roads, those with no way to its new destination go on as before, in a flow of their own.
void leave_behind(const Edit& edit, Value& flow) {
  if (flow["to"].is_nothing()) return;
  Value::List going;
  Value::List staying;
  for (const Value& start : flow["from"].items()) {
    const bool goes = reaches(*edit.before, link_named(*edit.before->site, start.text()), flow["to"]);
    (goes ? going : staying).push_back(start);
  }
  if (going.empty() || staying.empty()) return;
  Value rest = edit.document->get(edit.path());
  start_on(rest, staying);
  start_on(flow, going);
  edit.document->add(edit.ref.kind, rest.put("id", edit.document->fresh_id(edit.ref.kind)));
}

void add_period(const Edit& edit, Value& flow) {
  Value::List periods = flow["periods"].list();
  if (periods.empty()) periods.push_back(Value::table({{"per_hour", flow["per_hour"]}}));
  double begin = value_in(*edit.document, edit.ref, "begin").number_or(0);
  if (periods.size() > 1) begin = periods[periods.size() - 2]["end"].number_or(begin);
  begin = periods.back()["begin"].number_or(begin);
  // The last period is cut in two.
  const Value next = Value::table({{"per_hour", periods.back()["per_hour"]}, {"end", periods.back()["end"]}});
  const double end =
      next["end"].number_or(value_in(*edit.document, edit.ref, "end").number_or(begin + (2 * kUsualPeriod)));
  periods.back().put("end", rounded((begin + end) / 2));
  periods.push_back(next);
  const auto has_rate = [](const Value& period) { return !period["per_hour"].is_nothing(); };
  if (std::ranges::all_of(periods, has_rate)) flow.put("per_hour", {});
  flow.put("periods", periods);
}

/// The next period takes its time, or else the one before.
void remove_period(const Edit& edit, Value& flow) {
  Value::List periods = flow["periods"].list();
  const std::size_t index = edit.request["period"].index(periods.size());
  if (periods.size() > 1) {
    if (index + 1 == periods.size()) periods[index - 1].put("end", periods[index]["end"]);
    if (index + 1 < periods.size()) periods[index + 1].put("begin", periods[index]["begin"]);
    periods.erase(periods.begin() + static_cast<std::ptrdiff_t>(index));
  }
  flow.put("periods", periods.size() > 1 ? Value(periods) : Value());
  if (periods.size() > 1) return;
  for (const auto& [key, value] : periods.front().members()) flow.put(key, value);
}

/// The flows keep the names and the order that the list gave them, so that the run stays the same.
Ref split(const Edit& edit) {
  KeyPath path = edit.path();
  const Value flow = edit.document->get(path);
  const Value::List starts = flow["from"].items();
  if (starts.size() < 2) refuse("this flow starts on only one road", "add another flow instead");
  const auto id_for = [&](const Value& start) {
    return flow["id"].is_nothing() ? Value() : Value(flow["id"].text() + "-" + start.text());
  };
  const std::size_t first = std::get<std::size_t>(path.steps.back());
  edit.document->set(path, Value(flow).put("id", id_for(starts.front())).put("from", starts.front()));
  for (std::size_t i = 1; i < starts.size(); ++i) {
    path.steps.back() = first + i;
    edit.document->insert(path, Value(flow).put("id", id_for(starts[i])).put("from", starts[i]));
  }
  return {edit.ref.kind, id_for(starts.front()).text_or(edit.ref.id)};
}

bool change_way(const Edit& edit, const std::string& key, Value& flow) {
  const Model& model = *edit.before;
  const Site& site = *model.site;
  const auto start = [&] { return link_named(site, starts_of(flow).front()); };
  if (key == "from") {
    start_on(flow, edit.request["value"]);
  } else if (key == "to" || edit.op == "wander") {
    end_on(flow, edit.request["value"]);
    leave_behind(edit, flow);
  } else if (edit.op == "start_on") {
    start_on(flow, site.links[start_among(model, picked(edit))].name);
  } else if (edit.op == "reverse") {
    const LinkId back = site.links[start()].opposite;
    if (!back) refuse("this road goes only one way", "start on another road");
    start_on(flow, site.links[back].name);
  } else if (edit.op == "link") {
    end_on(flow, onward_name(model, end_among(site, picked(edit), start())));
    leave_behind(edit, flow);
  } else {
    return false;
  }
  return true;
}

}  // namespace

std::optional<Ref> change_flow(const Edit& edit) {
  if (edit.op == "add" && edit.ref.kind == "flow") return add_flow(edit);
  const std::string key = edit.op == "set" ? edit.request["key"].text() : "";
  if (key == "type" || key == "shares" || edit.op == "name_mix") return change_vehicles(edit);
  if (edit.op == "split") return split(edit);
  const KeyPath path = edit.path();
  if (edit.op == "delete") {
    edit.document->erase(path);
    return Ref{"site"};
  }
  Value flow = edit.document->get(path);
  if (edit.op == "add_period" && edit.ref.kind == "flow") {
    add_period(edit, flow);
  } else if (edit.op == "remove_period") {
    remove_period(edit, flow);
  } else if (!change_way(edit, key, flow)) {
    if (edit.op != "set") edit.refuse_op();
    if (key == "id" && edit.request["value"].text_or("").empty())
      refuse("a flow cannot lose its name", "give it another");
    set_field(edit, path);
    return key == "id" ? std::optional(Ref{edit.ref.kind, edit.request["value"].text()}) : std::nullopt;
  }
  edit.document->set(path, flow);
  return std::nullopt;
}

}  // namespace crossway::edit::demand
