// Demand has no place on the site. It is reached from the sheets of roads, of junctions and of the site.

#include "edit/subject.hpp"

#include <algorithm>
#include <format>
#include <functional>

#include "edit/demand/demand.hpp"

namespace crossway::edit {
namespace {

using demand::kMostListed;
using Filter = std::function<bool(const Value&)>;

constexpr std::size_t kFewVehicles = 4;
constexpr std::size_t kMostInOverview = 200;

std::string label_of(const Document& document, std::string_view kind, const Value& flow) {
  const std::string name = flow["id"].text_or(demand::starts_of(flow).front());
  if (kind == "vehicle") return std::format("{} · {:g} s", name, flow["depart"].number_or(0));
  const double usual = flow["per_hour"].number_or(document.get(KeyPath("defaults") / "flow" / "per_hour").number_or(0));
  std::vector<double> rates;
  for (const Value& period : flow["periods"].list()) rates.push_back(period["per_hour"].number_or(usual));
  if (rates.empty()) return std::format("{} · {:g}/h", name, rounded(usual, 1));
  return std::format("{} · {:g}–{:g}/h", name, rounded(std::ranges::min(rates), 1),
                     rounded(std::ranges::max(rates), 1));
}

/// Links to the first `most` entries that fit. Says how many fit in all.
std::size_t list(const Document& document, const std::string& kind, const Filter& fits, std::size_t most,
                 Group& group) {
  const Value::List& entries = document.get(KeyPath(kind)).list();
  std::size_t count = 0;
  for (std::size_t i = 0; i < entries.size(); ++i) {
    if (!fits(entries[i]) || ++count > most) continue;
    group.links.push_back(
        {label_of(document, kind, entries[i]), {kind, entries[i]["id"].text_or(std::format("#{}", i))}});
  }
  return count;
}

bool any(const Value& /*flow*/) { return true; }

Group mixes_of(const Document& document) {
  Group group{.title = "Vehicle mixes"};
  for (const auto& [name, shares] : document.get(KeyPath("mix")).members())
    group.links.push_back({name, {"mix", name}});
  return group;
}

Button add_button(const Value& road) {
  return {.label = "Add a flow",
          .request = Value::table({{"op", "add"}, {"ref", as_value(Ref{"flow"})}, {"road", road}}),
          .picks = road.is_nothing() ? "road" : ""};
}

/// Single vehicles may be thousands, so only the first show.
Sheet overview(const Model& model, const Filter& fits) {
  Sheet sheet{.title = "Demand"};
  for (const std::string& kind : {std::string("flow"), std::string("vehicle")}) {
    Group group{.title = kind == "flow" ? "Flows" : "Single vehicles"};
    const std::size_t count =
        list(model.document, kind, fits, kind == "flow" ? kMostInOverview : 2 * kMostListed, group);
    group.fields.push_back({.key = kind, .label = "In all", .type = "note", .value = count});
    if (count > 0) sheet.groups.push_back(std::move(group));
  }
  return sheet;
}

Filter starting_on(const Model& model, const std::string& road) {
  if (road.empty()) return any;
  std::vector<std::string> names;
  for (const LinkId link : demand::directions_of(model, road)) names.push_back(model.site->links[link].name);
  return [names](const Value& flow) {
    return std::ranges::any_of(demand::starts_of(flow),
                               [&](const std::string& start) { return std::ranges::contains(names, start); });
  };
}

/// Of a road, or with none of the whole site.
Group traffic_on(const Model& model, const std::string& road) {
  Group group{.title = "Traffic", .buttons = {add_button(road.empty() ? Value() : Value(road))}};
  const Filter fits = starting_on(model, road);
  const std::size_t flows = list(model.document, "flow", fits, kMostListed, group);
  const std::size_t vehicles = list(model.document, "vehicle", fits, kFewVehicles, group);
  if (flows + vehicles > group.links.size()) group.links.push_back({"More flows and vehicles", {"demand", road}});
  return group;
}

void annotate(const Model& model, const Ref& ref, Sheet& sheet) {
  if (ref.kind == "junction")
    sheet.groups.push_back(demand::turning_links(model, demand::approaches_to(model, ref.id)));
  if (ref.kind == "site" && !model.site->links.empty())
    sheet.groups.append_range(std::vector{traffic_on(model, ""), mixes_of(model.document)});
  const std::vector<LinkId> links = ref.kind == "road" ? demand::directions_of(model, ref.id) : std::vector<LinkId>{};
  if (links.empty()) return;
  // Near the top, as it is what a road is most often selected for.
  sheet.groups.insert_range(sheet.groups.begin() + (sheet.groups.empty() ? 0 : 1),
                            std::vector{traffic_on(model, ref.id), demand::turning_links(model, links)});
}

Sheet inspect(const Model& model, const Ref& ref) {
  if (ref.kind == "demand") return overview(model, starting_on(model, ref.id));
  if (ref.kind == "mix") return demand::mix_sheet(model, ref);
  return ref.kind == "turning" ? demand::turning_sheet(model, ref) : demand::flow_sheet(model, ref);
}

std::optional<Ref> apply(const Edit& edit) {
  if (edit.ref.kind == "demand") edit.refuse_op();
  if (edit.ref.kind == "mix") return demand::change_mix(edit);
  return edit.ref.kind == "turning" ? demand::change_turning(edit) : demand::change_flow(edit);
}

}  // namespace

Subject demand_subject() {
  return {.kinds = {"flow", "vehicle", "turning", "mix", "demand"},
          .inspect = inspect,
          .apply = apply,
          .annotate = annotate};
}

}  // namespace crossway::edit
