#include "edit/signals/signal.hpp"

#include <algorithm>
#include <format>

namespace crossway::edit::signals {
namespace {

Signal signal_of(const Model& model, SignalId id) {
  const std::string& name = model.site->signals[id].name;
  const auto found = std::ranges::find(model.scenario->signals, name, &scenario::Signal::id);
  if (found != model.scenario->signals.end()) return {&model, id, *found};
  return {&model, id, {.id = name, .junction = name}};
}

std::string name_in(const Value& entry) { return entry["id"].text_or(entry["junction"].text_or("")); }

}  // namespace

std::optional<KeyPath> Signal::find_in(const Document& document) const {
  const Value::List& entries = document.get(KeyPath("signal")).list();
  const auto found = std::ranges::find(entries, described.id, name_in);
  if (found == entries.end()) return std::nullopt;
  return KeyPath("signal") / (found - entries.begin());
}

const Value& Signal::written(std::size_t plan_index) const {
  static const Value kNothing;
  const auto path = find_in(model->document);
  if (!path) return kNothing;
  return model->document.get(plan_index == 0 ? *path : *path / "plans" / (plan_index - 1));
}

KeyPath Signal::path_in(Document& document, std::size_t plan_index) const {
  auto path = find_in(document);
  if (!path) path = document.add("signal", Value::table({{"junction", described.junction}}));
  return plan_index == 0 ? *path : *path / "plans" / (plan_index - 1);
}

void Signal::tidy(Document& document) const {
  const auto path = find_in(document);
  const auto junction = document.find("junction", described.junction);
  if (!path || !junction || document.get(*path).members().size() > 1) return;
  if (document.get(*junction / "control") == Value("signal")) document.erase(*path);
}

Signal signal_named(const Model& model, const std::string& id) {
  const auto entry = model.document.find("signal", id);
  const std::string name = entry ? name_in(model.document.get(*entry)) : id;
  for (const SignalId each : model.site->signals.ids()) {
    if (model.site->signals[each].name == name) return signal_of(model, each);
  }
  refuse(std::format("there is no signal \"{}\"", id), "select a junction whose control is a signal");
}

std::optional<Signal> signal_at(const Model& model, const std::string& junction) {
  const Site& site = *model.site;
  const auto found = std::ranges::find(site.junctions, junction, &Junction::name);
  if (found == site.junctions.end()) return std::nullopt;
  for (const TrackId movement : found->movements) {
    if (site.tracks[movement].signal) return signal_of(model, site.tracks[movement].signal);
  }
  return std::nullopt;
}

std::size_t plan_in(const Signal& signal, const Value& request) {
  return request["plan"].is_nothing() ? 0 : request["plan"].index(signal.plan_count());
}

}  // namespace crossway::edit::signals
