#include "scenario/toml/importing.hpp"

#include <algorithm>
#include <format>
#include <ranges>
#include <utility>

#include "scenario/names.hpp"
#include "scenario/toml/pieces.hpp"
#include "scenario/toml/writer.hpp"

namespace crossway::scenario {
namespace {

struct Change {
  const Node* table = nullptr;
  bool removes = false;
  std::vector<std::string> unset;
};

std::map<std::string, Change> read_changes(const Node& root, const std::string& section) {
  std::map<std::string, Change> changes;
  const Node* all = root.find("change");
  const Node* list = all != nullptr ? all->find(section) : nullptr;
  if (list == nullptr) return changes;
  UniqueIds ids("changes to the " + section);
  for (const Value& table : Value(*list, "change." + section).list()) {
    Reader reader(table, "a change");
    Change change{.table = &table.node()};
    const auto id = reader.find("id");
    if (!id) reader.refuse("id", "a change does not say what it changes", "add the id of an imported " + section);
    reader.read("remove", change.removes);
    if (const auto keys = reader.find("unset")) change.unset = keys->texts();
    ids.claim(id->text(), reader.source());
    changes.emplace(id->text(), std::move(change));
  }
  return changes;
}

void blame(Node& node, const Source& source) {
  node.source = source;
  for (Node& child : node.children) blame(child, source);
}

void make_change(Node& entry, const Change& change) {
  std::erase_if(entry.children, [&](const Node& child) {
    return (child.key != "id" && change.table->find(child.key) != nullptr) ||
           std::ranges::contains(change.unset, child.key);
  });
  for (const Node& child : change.table->children) {
    if (child.key != "id" && child.key != "remove" && child.key != "unset") entry.children.push_back(child);
  }
}

/// A change to a road that a newer file has in pieces, `ID.1` and so on, holds for each, unless it says where the road
/// is.
std::map<std::string, Change> changes_to_pieces(const std::vector<Road>& roads,
                                                std::map<std::string, Change>& changes) {
  std::set<std::string> whole;
  for (const Road& road : roads) whole.insert(road.id);
  std::map<std::string, Change> shared;
  for (const Road& road : roads) {
    const auto change = changes.find(std::string(whole_road_of(road.id)));
    if (change == changes.end() || whole.contains(change->first)) continue;
    const auto is_given = [&](std::string_view key) { return change->second.table->find(key) != nullptr; };
    if (std::ranges::none_of(kPlacingKeys, is_given)) shared.emplace(road.id, change->second);
  }
  for (const auto& [id, change] : shared) changes.erase(std::string(whole_road_of(id)));
  return shared;
}
std::map<std::string, Change> changes_to_pieces(const auto& /*things*/, std::map<std::string, Change>& /*changes*/) {
  return {};
}

/// Footpaths are read together, as they name each other's waypoints.
bool touches_all(const Node& root, const std::string& section, bool has_changes) {
  if (section == "footpath") return has_changes || root.find(section) != nullptr;
  const Node* defaults = root.find("defaults");
  return defaults != nullptr && defaults->find(section) != nullptr;
}

bool is_overridden(std::span<const std::string> overrides, const std::string& section, const std::string& id) {
  return std::ranges::any_of(overrides, [&](std::string_view key) {
    key.remove_prefix(std::min(key.size(), key.find_first_not_of(' ')));
    if (!key.starts_with(section) || !key.substr(section.size()).starts_with('.')) return false;
    key.remove_prefix(section.size() + 1);
    return key.starts_with("*.") || (key.starts_with(id) && key.substr(id.size()).starts_with('.'));
  });
}

/// An override may give a junction a signal that has no entry.
bool is_reached(std::span<const std::string> overrides, const std::string& section, const std::string& id) {
  return is_overridden(overrides, section, id) || (section == "junction" && is_overridden(overrides, "signal", id));
}

std::set<std::string> ids_in(const Node& root, const std::string& section) {
  std::set<std::string> ids;
  const Node* list = root.find(section);
  if (list == nullptr) return ids;
  for (const Value& entry : Value(*list, section).list()) {
    if (const Node* id = entry.node().find("id")) ids.insert(id->text);
  }
  return ids;
}

// What no key can say.
void keep_unwritten(const Road& imported, Road& road) {
  if (!imported.saturation_flow && road.saturation_flow == 1900.0 / 3600) road.saturation_flow.reset();
}
void keep_unwritten(const Signal& imported, Signal& signal) { signal.refuses_conflicts = imported.refuses_conflicts; }
void keep_unwritten(const auto& /*imported*/, auto& /*thing*/) {}

template <class Thing>
void put_in_order(const std::vector<Thing>& imported, std::vector<Thing>& things) {
  std::map<std::string_view, std::size_t> places;
  for (std::size_t i = 0; i < imported.size(); ++i) places.emplace(imported[i].id, i);
  std::vector<std::pair<std::size_t, std::size_t>> order;
  order.reserve(things.size());
  for (Thing& thing : things) {
    const auto found = places.find(thing.id);
    if (found != places.end()) keep_unwritten(imported[found->second], thing);
    order.emplace_back(found != places.end() ? found->second : imported.size(), order.size());
  }
  std::ranges::sort(order);
  std::vector<Thing> sorted;
  sorted.reserve(things.size());
  for (const auto& [place, index] : order) sorted.push_back(std::move(things[index]));
  things = std::move(sorted);
}

Node list_called(const std::string& key) {
  Node list;
  list.type = Node::Type::List;
  list.key = key;
  return list;
}

bool is_network(std::string_view section) { return section == "junction" || section == "road"; }

}  // namespace

Node write_sections(const Scenario& scenario) {
  Node root;
  for_each_section([&](const std::string& section, auto member) {
    Node list = list_called(section);
    for (const auto& thing : scenario.*member) {
      if (belongs_in(section, thing)) list.children.push_back(write_entry(thing));
    }
    if (!list.children.empty()) root.children.push_back(std::move(list));
  });
  return root;
}

Importing::Importing(std::shared_ptr<const Scenario> imported, Node& root, std::span<const std::string> overrides)
    : imported_(std::move(imported)) {
  if (const Node* changes = root.find("change")) {
    Reader reader(Value(*changes, "change"), "the changes");
    for_each_section([&](std::string_view section, auto /*member*/) { reader.find(section); });
    reader.finish();
  }
  for_each_section(
      [&](const std::string& section, auto member) { spell_out(section, (*imported_).*member, root, overrides); });
}

template <class Thing>
void Importing::spell_out(const std::string& section, const std::vector<Thing>& things, Node& root,
                          std::span<const std::string> overrides) {
  std::map<std::string, Change> changes = read_changes(root, section);
  const bool takes_all = touches_all(root, section, !changes.empty());
  const std::map<std::string, Change> shared = changes_to_pieces(things, changes);
  const std::set<std::string> own = ids_in(root, section);
  std::vector<Node> entries;
  for (const Thing& thing : things) {
    if (!belongs_in(section, thing)) continue;
    std::vector<Change> made;
    if (const auto change = shared.find(thing.id); change != shared.end()) made.push_back(change->second);
    if (auto change = changes.extract(thing.id)) made.push_back(std::move(change.mapped()));
    // An entry of the file's own with the same id is then refused as any other pair would be.
    if (made.empty() && !takes_all && !own.contains(thing.id) && !is_reached(overrides, section, thing.id)) continue;
    spelt_out_[section].insert(thing.id);
    if (std::ranges::any_of(made, &Change::removes)) continue;
    Node& entry = entries.emplace_back(write_entry(thing));
    blame(entry, made.empty() ? thing.source : made.back().table->source);
    for (const Change& change : made) make_change(entry, change);
  }
  for (const auto& [id, change] : changes) {
    stale_.push_back(std::format("{}: this change no longer applies: {} has no {} {}",
                                 describe_source(change.table->source), imported_->file, section, in_quotes(id)));
  }
  if (entries.empty()) return;
  Node* list = root.find(section);
  if (list == nullptr) list = &root.children.emplace_back(list_called(section));
  list->children.insert_range(list->children.begin(), entries | std::views::as_rvalue);
}

bool Importing::is_taken_over(const std::string& section, const std::string& id) const {
  const auto ids = spelt_out_.find(section);
  return ids == spelt_out_.end() || !ids->second.contains(id);
}

void Importing::begin(Document& document) const {
  Scenario& scenario = document.scenario;
  const std::string file = scenario.file;
  const std::string name = scenario.name;
  scenario = *imported_;
  scenario.file = file;
  scenario.name = name;
  scenario.warnings.append_range(stale_);
  scenario.walks.clear();
  scenario.obstacles.clear();
  scenario.turning_shares.clear();
  for_each_section([&](const std::string& section, auto member) {
    std::erase_if(scenario.*member,
                  [&](const auto& thing) { return !is_network(section) || !is_taken_over(section, thing.id); });
  });
  for (const Junction& junction : scenario.junctions) document.junction_ids.claim(junction.id, {});
  for (const Road& road : scenario.roads) document.road_ids.claim(road.id, {});
}

void Importing::finish(Scenario& scenario) const {
  for_each_section([&](const std::string& section, auto member) {
    for (const auto& thing : (*imported_).*member) {
      if (!is_network(section) && belongs_in(section, thing) && is_taken_over(section, thing.id)) {
        (scenario.*member).push_back(thing);
      }
    }
    if (section != "flow") put_in_order((*imported_).*member, scenario.*member);
  });
  scenario.walks.insert_range(scenario.walks.begin(), imported_->walks);
  scenario.obstacles.insert_range(scenario.obstacles.begin(), imported_->obstacles);
  for (const TurningShares& shares : imported_->turning_shares) {
    if (!std::ranges::contains(scenario.turning_shares, shares.road, &TurningShares::road))
      scenario.turning_shares.push_back(shares);
  }
}

}  // namespace crossway::scenario
