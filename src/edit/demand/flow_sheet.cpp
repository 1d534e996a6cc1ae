#include <algorithm>
#include <format>

#include "edit/demand/demand.hpp"

namespace crossway::edit::demand {
namespace {

constexpr double kMostPerHour = 1e5;

Button button(std::string label, std::string_view op, std::string picks = {}) {
  return {.label = std::move(label), .request = Value::table({{"op", op}}), .picks = std::move(picks)};
}

Field rate(std::string key, const Value& usual) {
  return {.key = std::move(key), .label = "Vehicles an hour", .value = usual, .least = 0, .most = kMostPerHour};
}

Field moment(std::string key, std::string label, const Value& usual) {
  return {.key = std::move(key), .label = std::move(label), .value = usual, .unit = "s", .least = 0};
}

void add_schedule(const Document& document, const Ref& ref, Sheet& sheet) {
  const KeyPath entry = document.path_of(ref.kind, ref.id);
  const auto field = [&](Field usual) { return written(document, entry, std::move(usual)); };
  const auto usual = [&](std::string_view key) { return value_in(document, ref, key); };
  std::vector<Field>& main = sheet.groups.front().fields;
  if (ref.kind == "vehicle") {
    main.push_back(field(moment("depart", "Departs at", 0)));
    return;
  }
  const std::size_t periods = document.get(entry / "periods").list().size();
  if (periods == 0) main.push_back(field(rate("per_hour", usual("per_hour"))));
  Group when{.title = "When",
             .fields = {field({.key = "spacing",
                               .label = "Spacing",
                               .type = "choice",
                               .value = usual("spacing").text_or("random"),
                               .options = {"random", "even", "counted"}}),
                        field(moment("begin", "Begins at", usual("begin").number_or(0))),
                        field(moment("end", "Finishes at", usual("end")))},
             .buttons = {button("Add a period", "add_period")}};
  sheet.groups.push_back(std::move(when));
  for (std::size_t i = 0; i < periods; ++i) {
    const auto key = [&](std::string_view name) { return std::format("periods.{}.{}", i, name); };
    Group period{.title = "Period", .fields = {field(rate(key("per_hour"), usual("per_hour")))}};
    if (!document.get(entry.along(key("begin"))).is_nothing())
      period.fields.push_back(field(moment(key("begin"), "Begins at", {})));
    period.fields.push_back(field(moment(key("end"), "Finishes at", {})));
    period.buttons.push_back(
        {.label = "Remove this period", .request = Value::table({{"op", "remove_period"}, {"period", i}})});
    sheet.groups.push_back(std::move(period));
  }
}

/// The ways in or out of the site, if there are few enough to list.
std::vector<std::string> edges_of(const Model& model, bool exits) {
  std::vector<LinkId> links;
  for (const LinkId link : model.site->links.ids()) {
    if (exits ? is_exit(*model.site, link) : is_entry(*model.site, link)) links.push_back(link);
  }
  if (links.size() > kMostListed) return {};
  std::vector<std::string> names(links.size());
  std::ranges::transform(links, names.begin(),
                         [&](LinkId link) { return exits ? onward_name(model, link) : model.site->links[link].name; });
  return names;
}

std::string roads_in(const Value& route) {
  const Value::List roads = route.items();
  if (roads.size() > kMostListed) return std::format("{} → … → {}", roads.front().text(), roads.back().text());
  std::string text;
  for (const Value& road : roads) text += (text.empty() ? "" : " → ") + road.text();
  return text;
}

Group origin_of(const Model& model, const Ref& ref, const Value& flow) {
  const std::vector<std::string> starts = starts_of(flow);
  Field from{.key = "from",
             .label = "Starts on",
             .type = "choices",
             .value = Value::list_of(starts),
             .options = edges_of(model, false)};
  for (const std::string& start : starts) {
    if (!std::ranges::contains(from.options, start)) from.options.push_back(start);
  }
  Group group{.title = "From", .fields = {from}, .buttons = {button("Start on another road", "start_on", "road")}};
  if (starts.size() > 1 && ref.kind == "flow") group.buttons.push_back(button("One flow for each road", "split"));
  if (starts.size() == 1 && flow["route"].is_nothing()) {
    const LinkId back = model.site->links[link_named(*model.site, starts.front())].opposite;
    if (back && !is_exit(*model.site, back)) group.buttons.push_back(button("Start the other way", "reverse"));
  }
  return group;
}

Group destination_of(const Model& model, const Value& flow) {
  Group group{.title = "To", .buttons = {button("Pick where it ends", "link", "road")}};
  const auto note = [&](std::string label, std::string text) {
    group.fields.push_back({.key = std::format("note{}", group.fields.size()),
                            .label = std::move(label),
                            .type = "note",
                            .value = std::move(text)});
  };
  if (!flow["route"].is_nothing()) note("Route", roads_in(flow["route"]));
  if (!flow["routes"].is_nothing()) note("Routes", std::to_string(flow["routes"].list().size()));
  if (!flow["via"].is_nothing()) note("By way of", roads_in(flow["via"]));
  const bool wanders = !flow["from"].is_nothing() && flow["to"].is_nothing();
  if (wanders) note("", "Drivers follow the turning shares, unless you give them a destination.");
  if (!wanders) group.buttons.push_back(button("Follow the turning shares", "wander"));
  if (flow["from"].is_nothing()) return group;
  group.fields.push_back({.key = "to",
                          .label = "Destinations",
                          .type = "shares",
                          .value = flow["to"],
                          .is_set = !wanders,
                          .options = edges_of(model, true)});
  return group;
}

}  // namespace

std::vector<std::string> starts_of(const Value& flow) {
  Value::List roads = flow["from"].items();
  if (!flow["route"].is_nothing())
    roads.push_back(flow["route"].is_list() ? flow["route"].list().front() : flow["route"]);
  for (const Value& route : flow["routes"].list()) roads.push_back(route["roads"].items().front());
  std::vector<std::string> starts;
  for (const Value& road : roads) {
    if (!std::ranges::contains(starts, road.text())) starts.push_back(road.text());
  }
  return starts;
}

const Value& value_in(const Document& document, const Ref& ref, std::string_view key) {
  const Value& own = document.get(document.path_of(ref.kind, ref.id) / key);
  return own.is_nothing() ? document.get(KeyPath("defaults") / ref.kind / key) : own;
}

Sheet flow_sheet(const Model& model, const Ref& ref) {
  const KeyPath entry = model.document.path_of(ref.kind, ref.id);
  const Value& flow = model.document.get(entry);
  Sheet sheet{.title = ref.kind == "flow" ? "Flow" : "Single vehicle"};
  sheet.groups.push_back(
      {.fields = {written(model.document, entry, {.key = "id", .label = "Name", .type = "text", .value = ""})}});
  sheet.groups.push_back(origin_of(model, ref, flow));
  sheet.groups.push_back(destination_of(model, flow));
  if (flow["to"].is_nothing()) {
    const Value::List starts = flow["from"].items();
    std::vector<LinkId> links(starts.size());
    std::ranges::transform(starts, links.begin(),
                           [&](const Value& start) { return link_named(*model.site, start.text()); });
    sheet.groups.push_back(turning_links(model, links));
  }
  sheet.groups.push_back(vehicles_of(model, ref));
  add_schedule(model.document, ref, sheet);
  sheet.groups.push_back({.buttons = {button("Delete", "delete")}});
  return sheet;
}

}  // namespace crossway::edit::demand
