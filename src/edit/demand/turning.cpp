#include <algorithm>
#include <format>
#include <utility>

#include "edit/demand/demand.hpp"
#include "layout/demand/ways.hpp"
#include "scenario/names.hpp"

namespace crossway::edit::demand {
namespace {

using layout::Way;
using scenario::kTurnNames;

std::vector<Way> ways_on(const Model& model, LinkId link) {
  const auto is_made = [&](LinkId each) {
    const crossway::Link& own = model.site->links[each];
    return own.in_roundabout && std::ranges::none_of(model.scenario->roads, [&](const scenario::Road& road) {
             return road.in_roundabout && (own.name == road.id || own.name == "-" + road.id);
           });
  };
  std::vector<Way> ways = layout::usual_ways(*model.site, link, is_made);
  std::ranges::stable_sort(ways, {}, [](const Way& way) { return std::pair(way.turn != Turn::Left, way.turn); });
  return ways;
}

std::string_view turn_of(const Way& way) { return kTurnNames.at(std::to_underlying(way.turn)); }

/// Ways go by their turns, unless two have the same. Then all go by their roads.
bool goes_by_turns(const std::vector<Way>& ways) {
  return std::ranges::adjacent_find(ways, {}, &Way::turn) == ways.end();
}

std::optional<KeyPath> entry_for(const Document& document, const std::string& road) {
  const Value::List& entries = document.get(KeyPath("turning")).list();
  const auto found = std::ranges::find_if(
      entries, [&](const Value& entry) { return std::ranges::contains(entry["road"].items(), Value(road)); });
  if (found == entries.end()) return std::nullopt;
  return KeyPath("turning") / (found - entries.begin());
}

double share_of(const Model& model, const scenario::TurningShares& given, const std::vector<Way>& ways,
                const Way& way) {
  double total = 0;
  for (const scenario::TurningShares::Share& share : given.shares) {
    if (share.turn == way.turn)
      total += share.share / static_cast<double>(std::ranges::count(ways, way.turn, &Way::turn));
    if (!share.turn && share.to_road == model.site->links[way.links.back()].name) total += share.share;
  }
  return total;
}

Field shares_on(const Model& model, LinkId link) {
  const std::vector<Way> ways = ways_on(model, link);
  const auto& all = model.scenario->turning_shares;
  const auto given = std::ranges::find(all, model.site->links[link].name, &scenario::TurningShares::road);
  Field field{
      .key = "shares", .label = "Shares", .type = "shares", .value = Value::table(), .is_set = given != all.end()};
  for (const Way& way : ways) {
    field.options.push_back(goes_by_turns(ways) ? std::string(turn_of(way)) : onward_name(model, way.links.back()));
    const double share = field.is_set ? share_of(model, *given, ways, way) : way.share;
    if (share > 0) field.value.put(field.options.back(), rounded(share, 4));
  }
  return field;
}

/// A road that has its shares together with others gets an entry of its own.
void give_shares(Document& document, const std::string& road, const Value& shares) {
  const auto path = entry_for(document, road);
  Value::List others = path ? document.get(*path / "road").items() : Value::List{};
  std::erase(others, Value(road));
  if (!others.empty()) document.set(*path / "road", others.size() == 1 ? others.front() : Value(others));
  const bool is_own = path && others.empty();
  if (shares.is_nothing()) {
    if (is_own) document.erase(*path);
    return;
  }
  Value entry =
      Value::table({{"id", is_own ? document.get(*path / "id") : Value(document.fresh_id("turning"))}, {"road", road}});
  for (const auto& [key, share] : shares.members()) entry.put(key, share);
  if (is_own) {
    document.set(*path, entry);
  } else {
    document.add("turning", entry);
  }
}

std::string junction_after(const Model& model, LinkId link) {
  const std::string& name = model.site->links[link].name;
  const std::vector<scenario::Road>& roads = model.scenario->roads;
  if (const auto road = std::ranges::find(roads, name, &scenario::Road::id); road != roads.end()) return road->to;
  const auto road = std::ranges::find(roads, name.substr(1), &scenario::Road::id);
  if (road == roads.end())
    refuse("drivers on a roundabout's ring have chosen their exit", "select a road that leads to it");
  return road->from;
}

/// Each approach takes the shares of the turns that it has.
void spread(const Edit& edit, LinkId link) {
  const Model& model = *edit.before;
  const Value shares = shares_on(model, link).value;
  for (const LinkId other : approaches_to(model, junction_after(model, link))) {
    Value own = Value::table();
    for (const Way& way : ways_on(model, other)) own.put(turn_of(way), shares[turn_of(way)]);
    if (own.members().empty() || shares_on(model, other).value == own) continue;
    give_shares(*edit.document, model.site->links[other].name, own);
  }
}

}  // namespace

Group turning_links(const Model& model, const std::vector<LinkId>& links) {
  Group group{.title = "Turning shares"};
  for (const LinkId link : links) {
    if (ways_on(model, link).size() < 2) continue;
    const std::string& name = model.site->links[link].name;
    group.links.push_back({std::format("{} → {}", name, junction_after(model, link)), {"turning", name}});
  }
  return group;
}

Sheet turning_sheet(const Model& model, const Ref& ref) {
  const LinkId link = link_named(*model.site, ref.id);
  Group group{.fields = {shares_on(model, link),
                         {.key = "note", .type = "note", .value = "For drivers on this road who have no destination."}},
              .links = {{"Junction", {"junction", junction_after(model, link)}}}};
  if (goes_by_turns(ways_on(model, link))) {
    group.buttons.push_back({.label = "Use on every approach", .request = Value::table({{"op", "spread"}})});
  }
  return {.title = "Turning shares", .groups = {group}};
}

std::optional<Ref> change_turning(const Edit& edit) {
  const LinkId link = link_named(*edit.before->site, edit.ref.id);
  if (edit.op == "spread") {
    spread(edit, link);
    return std::nullopt;
  }
  if (edit.op != "set" && edit.op != "delete") edit.refuse_op();
  Value shares = edit.op == "set" ? edit.request["value"] : Value();
  const Field field = shares_on(*edit.before, link);
  for (const auto& [key, share] : shares.members()) {
    if (std::ranges::contains(field.options, key)) continue;
    refuse(std::format(R"(road "{}" has no turn "{}")", edit.ref.id, key),
           scenario::suggest(key, field.options, "pick another road"));
  }
  if (shares == field.value) return std::nullopt;
  if (!shares.is_nothing() && !goes_by_turns(ways_on(*edit.before, link))) shares = Value::table({{"to", shares}});
  give_shares(*edit.document, edit.ref.id, shares);
  return std::nullopt;
}

}  // namespace crossway::edit::demand
