#include "edit/props/entries.hpp"

#include <algorithm>
#include <format>
#include <set>

#include "edit/props/mentions.hpp"
#include "scenario/names.hpp"
#include "scenario/physical.hpp"

namespace crossway::edit::props {
namespace {

/// What an entry has by default from its place in the list.
struct Identity {
  std::string id;
  std::optional<std::uint64_t> seed;  ///< Where it has any effect.
};

std::vector<Identity> identities_in(const Scenario& scenario, std::string_view section) {
  std::vector<Identity> all;
  const auto list = [&](std::string_view name, const auto& things, const auto& identify) {
    if (section == name) std::ranges::transform(things, std::back_inserter(all), identify);
  };
  const auto by_id = [](const auto& thing) { return Identity{.id = thing.id}; };
  list("building", scenario.buildings, by_id);
  list("obstacle", scenario.obstacles, by_id);
  if (!scenario.physical) return all;
  list("car", scenario.physical->cars, by_id);
  list("prop", scenario.physical->props, [](const scenario::Prop& prop) {
    return Identity{.id = prop.id, .seed = prop.kind == PropKind::Rock ? std::optional(prop.seed) : std::nullopt};
  });
  list("scatter", scenario.physical->scatters, [](const scenario::Scatter& scatter) {
    const bool erases = scatter.makes == scenario::Scatter::Makes::Clearing;
    return Identity{.id = scatter.prop.id, .seed = erases ? std::nullopt : std::optional(scatter.prop.seed)};
  });
  return all;
}

/// The document knows only the ids that are written.
std::string unused_id(const Edit& edit, std::string stem) {
  std::set<std::string> taken;
  for (const char* section : {"prop", "scatter", "building", "obstacle", "car"}) {
    for (Identity& each : identities_in(*edit.before->scenario, section)) taken.insert(std::move(each.id));
  }
  while (taken.contains(edit.document->fresh_id(stem))) stem += '_';
  return edit.document->fresh_id(stem);
}

}  // namespace

Entry entry_of(const Model& model, const Ref& ref) {
  const KeyPath path = model.document.path_of(ref.kind, ref.id);
  return {.ref = ref, .index = std::get<std::size_t>(path.steps.at(1)), .keys = model.document.get(path)};
}

std::string id_of(const Model& model, const Entry& entry) {
  return identities_in(*model.scenario, entry.ref.kind).at(entry.index).id;
}

Ref add_entry(const Edit& edit, std::string_view section, std::string_view stem, const Value& keys) {
  const std::string id = unused_id(edit, std::string(stem));
  Value entry = Value::table({{"id", id}});
  for (const auto& [key, value] : keys.members()) {
    if (key != "id") entry.put(key, value);
  }
  edit.document->add(section, entry);
  return {.kind = std::string(section), .id = id};
}

void pin_entries(const Edit& edit, std::string_view section, std::size_t first) {
  const std::vector<Identity> all = identities_in(*edit.before->scenario, section);
  Value entries = edit.document->get(KeyPath(section));
  for (std::size_t i = first; i < all.size(); ++i) {
    Value& later = entries.list().at(i);
    if (later["id"].is_nothing()) later.put("id", all[i].id);
    if (const auto seed = all[i].seed; seed && later["seed"].is_nothing()) later.put("seed", *seed);
  }
  edit.document->set(KeyPath(section), entries);
}

void delete_entry(const Edit& edit, const Entry& entry) {
  pin_entries(edit, entry.ref.kind, entry.index + 1);
  edit.document->erase(entry.path());
  mend_mentions(*edit.document, entry.ref.kind, id_of(*edit.before, entry), "");
}

Ref rename_entry(const Edit& edit, const Entry& entry) {
  const std::string id = edit.request["value"].text_or("");
  if (id.empty() || id.starts_with('#')) {
    refuse(std::format("a {} cannot be called {}", entry.ref.kind, in_quotes(id)),
           "give it a name that does not start with #");
  }
  edit.document->set(entry.path() / "id", id);
  mend_mentions(*edit.document, entry.ref.kind, id_of(*edit.before, entry), id);
  return {.kind = entry.ref.kind, .id = id};
}

Value fresh_scatter_seed(const Model& model) {
  const std::vector<Identity> all = identities_in(*model.scenario, "scatter");
  std::uint64_t seed = all.size();
  while (std::ranges::contains(all, std::optional(seed), &Identity::seed)) ++seed;
  return seed == all.size() ? Value() : Value(seed);
}

}  // namespace crossway::edit::props
