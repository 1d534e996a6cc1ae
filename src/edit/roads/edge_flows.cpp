// The traffic that a road gets by being drawn, and who may start where.

#include <algorithm>
#include <set>
#include <utility>

#include "edit/roads/mend.hpp"
#include "site/routing.hpp"

namespace crossway::edit::roads {
namespace {

constexpr double kModestFlow = 150;

Value flow_from(const Mending& mending, const std::string& id, const std::string& way) {
  const bool has_rate = !mending.network->defaults("flow")["per_hour"].is_nothing();
  Value flow = Value::table({{"id", id}, {"from", way}, {"per_hour", has_rate ? Value() : Value(kModestFlow)}});
  // At random, a new road could stay empty for minutes.
  return mending.network->defaults("flow")["spacing"].is_nothing() ? flow.put("spacing", "even") : flow;
}

/// The ways that already led in from an edge, whether or not they had traffic.
std::set<std::string> former_ways_in(const Mending& mending) {
  const Site& site = *mending.edit->before->site;
  std::set<std::string> edges;
  for (const Node& node : mending.network->nodes) {
    if (node.former_arms == 1) edges.insert(node.was->id);
  }
  std::set<std::string> ways;
  for (const crossway::Link& link : site.links) {
    if (edges.contains(site.junctions[link.from].name)) ways.insert(mending.succession->leaving(link.name));
  }
  return ways;
}

}  // namespace

std::vector<VehicleClass> classes_of(const Mending& mending, const Value& flow) {
  if (!flow["rigid_body"].is_nothing()) return {VehicleClass::Car};
  // Single vehicles have no rate, and take no defaults.
  const Value& defaults = mending.network->defaults("flow");
  const bool is_flow = !flow["per_hour"].is_nothing() || !flow["periods"].is_nothing() ||
                       (flow["depart"].is_nothing() && !defaults["per_hour"].is_nothing());
  std::vector<Value> open{flow["type"].is_nothing() && is_flow ? defaults["type"] : flow["type"]};
  std::set<VehicleClass> classes;
  while (!open.empty()) {
    const Value type = std::move(open.back());
    open.pop_back();
    if (type.is_table()) {
      for (const auto& [name, share] : type.members()) {
        if (share.number() > 0) open.emplace_back(name);
      }
      continue;
    }
    const std::vector<VehicleType>& types = mending.draft->scenario->vehicle_types;
    const auto known = std::ranges::find(types, type.text_or("car"), &VehicleType::name);
    const Value& mix = mending.document().get(KeyPath("mix") / type.text_or("car"));
    if (known != types.end()) {
      classes.insert(known->vehicle_class);
    } else if (mix.is_table()) {
      open.push_back(mix);
    }
  }
  if (classes.empty()) classes.insert(VehicleClass::Car);
  return {classes.begin(), classes.end()};
}

bool admits(const Mending& mending, const std::string& way, const std::vector<VehicleClass>& classes) {
  const Site& site = mending.draft->site;
  const LinkId link = mending.link(way);
  return link && std::ranges::all_of(classes, [&](VehicleClass each) {
           return std::ranges::any_of(site.links[link].lanes, [&](TrackId lane) { return permits(site, lane, each); });
         });
}

void drop_inner_flows(const Mending& mending) {
  mend_each(mending.document(), "flow", [&](const Value& flow) -> Value {
    const std::string id = flow["id"].text_or("");
    if (!is_numbered(id, "flow") || !flow["from"].is_text() || !(flow == flow_from(mending, id, flow["from"].text()))) {
      return flow;
    }
    const Succession::Way* way = mending.succession->way(flow["from"].text());
    if (way == nullptr || way->pieces.empty()) return flow;
    const Node& start = *way->pieces.front().start;
    const auto former =
        std::ranges::find(mending.edit->before->site->links, flow["from"].text(), &crossway::Link::name);
    const bool was_at_edge = mending.edit->before->site->junctions[former->from].outgoing.size() == 1;
    return was_at_edge && start.touched && !start.is_loose() ? Value() : flow;
  });
}

void add_edge_flows(const Mending& mending) {
  Document& document = mending.document();
  std::set<std::string> served = former_ways_in(mending);
  for (const char* section : {"flow", "vehicle"}) {
    for (const Value& flow : document.get(KeyPath(section)).list()) {
      served.insert_range(names_in(flow["from"]));
      if (!flow["route"].is_nothing()) served.insert(names_in(flow["route"]).front());
    }
  }
  const std::vector<VehicleClass> classes = classes_of(mending, Value::table({{"per_hour", kModestFlow}}));
  for (const Succession::Piece& way : mending.succession->all()) {
    if (!way.start->is_loose() || served.contains(way.name) || !admits(mending, way.name, classes)) continue;
    // An import has its own demand, and gets more only on a road that the user drew.
    const auto road = document.find("road", way.name.starts_with('-') ? way.name.substr(1) : way.name);
    if (road && document.is_imported(*road)) continue;
    document.add("flow", flow_from(mending, document.fresh_id("flow"), way.name));
  }
}

}  // namespace crossway::edit::roads
