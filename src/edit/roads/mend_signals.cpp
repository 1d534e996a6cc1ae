#include <algorithm>
#include <set>
#include <utility>

#include "edit/roads/mend.hpp"
#include "layout/walks/walks.hpp"

namespace crossway::edit::roads {
namespace {

/// Each gives the new name, or none for what is gone.
class Renamer {
 public:
  Renamer(const Succession& succession, std::string former_junction)
      : succession_(&succession), former_(std::move(former_junction)), node_(succession.junction(former_)) {}

  /// "ROAD", "ROAD:TURN", "ROAD:NEXT", or a name by the compass. An id may have colons of its own.
  [[nodiscard]] std::string movement(const std::string& name) const {
    if (succession_->way(name) != nullptr) return succession_->arriving(name);
    for (std::size_t colon = name.find(':'); colon != std::string::npos; colon = name.find(':', colon + 1)) {
      if (succession_->way(name.substr(0, colon)) == nullptr) continue;
      std::string from = succession_->arriving(name.substr(0, colon));
      const std::string to = succession_->leaving(name.substr(colon + 1));
      return from.empty() || to.empty() ? "" : from.append(":").append(to);
    }
    return name;
  }

  /// "ROAD" in either direction, or "JUNCTION.ROAD".
  [[nodiscard]] std::string crosswalk(const std::string& name) const {
    const bool is_full = name.starts_with(former_ + ".") && succession_->way(name) == nullptr;
    const std::string road = is_full ? name.substr(former_.size() + 1) : name;
    const Succession::Way* way = succession_->way(road);
    if (way == nullptr) return name;
    const std::string piece = way->end == node_ ? succession_->arriving(road) : succession_->leaving(road);
    return is_full && !piece.empty() ? node_->id + "." + piece : piece;
  }

 private:
  const Succession* succession_;
  std::string former_;
  const Node* node_;
};

void make_automatic(Value& plan) {
  for (const char* key : {"phases", "greens", "splits", "rings", "coordinated"}) plan.put(key, {});
}

/// The signal's own keys are a plan too.
template <class Alter>
void alter_plans(Value& signal, Alter alter) {
  alter(signal);
  Value::List plans = signal["plans"].list();
  for (Value& plan : plans) alter(plan);
  if (!plans.empty()) signal.put("plans", std::move(plans));
}

/// Says whether any name is left, if there was one.
template <class Rename>
bool rename_list(Value& table, std::string_view key, Rename rename) {
  if (table[key].is_flag() || table[key].items().empty()) return true;
  Names names;
  for (const std::string& name : names_in(table[key])) {
    if (std::string renamed = rename(name); !renamed.empty()) names.push_back(std::move(renamed));
  }
  table.put(key, as_written(names, table[key]));
  return !names.empty();
}

void rename_in(Value& signal, const Renamer& renamer) {
  const auto movement = [&](const std::string& name) { return renamer.movement(name); };
  bool fits = true;
  alter_plans(signal, [&](Value& plan) {
    Value::List phases = plan["phases"].list();
    for (Value& phase : phases) {
      for (const char* key : {"movements", "protected", "permitted"}) fits = rename_list(phase, key, movement) && fits;
      fits = rename_list(phase, "crosswalks", [&](const std::string& name) { return renamer.crosswalk(name); }) && fits;
    }
    if (!phases.empty()) plan.put("phases", std::move(phases));
  });
  if (!fits) alter_plans(signal, make_automatic);
  rename_list(signal, "right_on_red", movement);
  rename_list(signal, "right_arrow", movement);
  if (!signal["waiting_area"].is_table()) return;
  Value areas;
  for (const auto& [name, cars] : signal["waiting_area"].members()) {
    if (const std::string renamed = movement(name); !renamed.empty()) areas.put(renamed, cars);
  }
  signal.put("waiting_area", areas);
}

std::set<std::string> signals_with_lights(const Document& document) {
  std::set<std::string> ids;
  for (const Value& junction : document.get(KeyPath("junction")).list()) {
    for (const char* key : {"movements", "crosswalks"}) {
      for (const Value& item : junction[key].list()) ids.insert(item["signal"].text_or(""));
    }
  }
  return ids;
}

/// Whether the plan of the signal at one junction can be laid out.
bool fits(const Mending& mending, const std::string& junction) {
  return succeeds([&] {
    Scenario scenario = mending.edit->read();
    std::erase_if(scenario.signals,
                  [&](const scenario::Signal& signal) { return signal.stages.empty() && signal.junction != junction; });
    scenario.road_crosswalks.clear();
    layout::Draft draft{.scenario = &scenario};
    layout::build_roads(draft);
    layout::place_furniture(draft);
    layout::plan_signals(draft);
  });
}

}  // namespace

void rename_in_signals(const Mending& mending) {
  const std::set<std::string> had_lights = signals_with_lights(mending.edit->before->document);
  const std::set<std::string> has_lights = signals_with_lights(mending.document());
  std::set<const Node*> taken;
  mend_each(mending.document(), "signal", [&](Value signal) -> Value {
    const std::string id = signal["id"].text_or("");
    if (!signal["stages"].is_nothing() && had_lights.contains(id) && !has_lights.contains(id)) return {};
    if (signal["junction"].is_nothing()) return signal;
    const std::string former = signal["junction"].text();
    const Node* node = mending.succession->junction(former);
    if (node == nullptr || node->loses_signal || !taken.insert(node).second) return {};
    const std::string control = node->entry["control"].text_or("signal");
    if (control != "signal" && control != "priority") return {};
    if (node->id != former) signal.put("junction", node->id);
    if (node->id != former && id == former) signal.put("id", node->id);
    rename_in(signal, Renamer(*mending.succession, former));
    return signal;
  });
}

void refit_signals(const Mending& mending) {
  Document& document = mending.document();
  for (std::size_t i = 0; i < document.get(KeyPath("signal")).list().size(); ++i) {
    const KeyPath path = KeyPath("signal") / i;
    Value signal = document.get(path);
    const std::string junction = signal["junction"].text_or("");
    const auto is_here = [&](const Node& node) { return node.touched && node.id == junction; };
    const Value bare = Value::table({{"id", signal["id"]}, {"junction", junction}});
    if (signal == bare || std::ranges::none_of(mending.network->nodes, is_here) || fits(mending, junction)) continue;
    alter_plans(signal, make_automatic);
    document.set(path, signal);
    if (fits(mending, junction)) continue;
    for (const char* key : {"waiting_area", "right_on_red", "right_arrow", "nema", "cycle"}) signal.put(key, {});
    document.set(path, signal);
    if (!fits(mending, junction)) document.set(path, bare);
  }
}

}  // namespace crossway::edit::roads
