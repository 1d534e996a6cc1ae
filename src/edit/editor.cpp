#include "edit/editor.hpp"

#include <algorithm>
#include <cmath>
#include <format>
#include <ranges>
#include <tuple>
#include <utility>

#include "edit/ground/ground.hpp"
#include "edit/subject.hpp"
#include "layout/memory.hpp"

namespace crossway::edit {
namespace {

constexpr std::size_t kMostEdits = 2000;
/// The oldest steps are forgotten once the history holds this many bytes.
constexpr std::size_t kMostHistory = std::size_t{256} << 20U;

const std::vector<Subject>& subjects() {
  static const std::vector<Subject> kAll{site_subject(), road_subject(),   signal_subject(), demand_subject(),
                                         path_subject(), ground_subject(), prop_subject()};
  return kAll;
}

const Subject& subject_of(const Ref& ref) {
  const auto found = std::ranges::find_if(
      subjects(), [&](const Subject& each) { return std::ranges::contains(each.kinds, ref.kind); });
  if (found == subjects().end())
    refuse(std::format("there is nothing of the kind \"{}\"", ref.kind), "name another kind");
  return *found;
}

void check_field(const Sheet& sheet, const Value& request) {
  const std::string key = request["key"].text();
  for (const Group& group : sheet.groups) {
    const auto field = std::ranges::find(group.fields, key, &Field::key);
    if (field == group.fields.end() || field->type == "note") continue;
    if (!request["value"].is_number()) return;
    const double value = request["value"].number();
    if (field->type == "whole" && value != std::floor(value)) {
      refuse(std::format("\"{}\" cannot be {:g}", field->label, value), "give a whole number");
    }
    if (value < field->least.value_or(value)) {
      refuse(std::format("\"{}\" cannot be {:g}", field->label, value),
             std::format("give {:g} or more", *field->least));
    }
    if (value > field->most.value_or(value)) {
      refuse(std::format("\"{}\" cannot be {:g}", field->label, value), std::format("give {:g} or less", *field->most));
    }
    return;
  }
  refuse(std::format("this has no setting called \"{}\"", key), "select it again, and use one of its fields");
}

bool deletes(const Value& edit) { return edit["op"] == Value("delete"); }

/// Deletions go from the last point and the last entry, so that the indices in the others' refs still hold.
Value::List edits_in(const Value& request) {
  if (request["op"] != Value("batch")) return {request};
  Value::List edits = request["edits"].list();
  if (edits.size() > kMostEdits) refuse("too many things are changed at once", "select fewer");
  if (std::ranges::all_of(edits, deletes)) {
    std::ranges::stable_sort(edits, std::greater(), [](const Value& edit) {
      const Ref ref = ref_in(edit["ref"]);
      return std::tuple(ref.part, ref.id.size(), ref.id);
    });
  }
  return edits;
}

}  // namespace

struct Editor::State {
  Loader load;
  Trial trial;
  Model model;
  std::vector<std::string> past;
  std::vector<std::string> future;
  mutable LayoutMemory memory;

  [[nodiscard]] Model compile(std::string text) const {
    Loaded loaded = load(text);
    auto scenario = std::make_shared<const Scenario>(std::move(loaded.scenario));
    auto site = std::make_shared<const Site>(lay_out(*scenario, memory));
    return {Document(std::move(text), std::move(loaded.imported)), std::move(scenario), std::move(site)};
  }

  void take(Model next, std::vector<std::string>& history) {
    if (trial) trial(next);
    history.push_back(model.document.text());
    model = std::move(next);
  }

  void step_to(Model next) {
    if (next.document.text() == model.document.text()) return;
    take(std::move(next), past);
    future.clear();
    std::size_t bytes = 0;
    const auto oldest = std::ranges::find_if(
        past | std::views::reverse, [&](const std::string& text) { return (bytes += text.size()) > kMostHistory; });
    past.erase(past.begin(), oldest.base());
  }

  bool travel(std::vector<std::string>& from, std::vector<std::string>& to) {
    if (from.empty()) return false;
    take(compile(from.back()), to);
    from.pop_back();
    return true;
  }
};

namespace {

Sheet sheet_of(const Model& model, const Ref& ref) {
  Sheet sheet = subject_of(ref).inspect(model, ref);
  for (const Subject& subject : subjects()) {
    if (subject.annotate != nullptr) subject.annotate(model, ref, sheet);
  }
  return sheet;
}

/// An earlier deletion may have taken it along, as a road takes its crosswalks.
bool is_gone(const Model& before, const Model& now, const Ref& ref) {
  const auto has = [&](const Model& model) {
    return model.document.find(ref.kind, ref.id) ||
           (ref.kind == "junction" &&
            std::ranges::contains(model.scenario->junctions, ref.id, &scenario::Junction::id));
  };
  return has(before) && !has(now);
}

}  // namespace

Editor::Editor(std::string text, Loader load, Trial trial)
    : state_(std::make_unique<State>(std::move(load), std::move(trial))) {
  state_->model = state_->compile(std::move(text));
}

Editor::Editor(Editor&& other) noexcept = default;
Editor& Editor::operator=(Editor&& other) noexcept = default;
Editor::~Editor() = default;

std::optional<Ref> Editor::apply(const Value& request) {
  std::optional<Model> changed;
  std::optional<Ref> selected;
  for (const Value& each : edits_in(request)) {
    const Model& now = changed ? *changed : model();
    Document document = now.document;
    const Edit edit{.before = &now,
                    .document = &document,
                    .op = each["op"].text(),
                    .ref = ref_in(each["ref"]),
                    .request = each,
                    .read = [&] { return state_->load(document.text()).scenario; }};
    if (changed && is_gone(model(), now, edit.ref)) continue;
    const Subject& subject = subject_of(edit.ref);
    if (edit.op == "set") check_field(subject.inspect(now, edit.ref), each);
    selected = subject.apply(edit);
    keep_grounded(edit);
    if (document.text() != now.document.text()) changed = state_->compile(document.text());
  }
  if (changed) state_->step_to(std::move(*changed));
  return selected;
}

void Editor::replace(std::string text) {
  if (text != this->text()) state_->step_to(state_->compile(std::move(text)));
}

bool Editor::undo() { return state_->travel(state_->past, state_->future); }
bool Editor::redo() { return state_->travel(state_->future, state_->past); }
bool Editor::can_undo() const { return !state_->past.empty(); }
bool Editor::can_redo() const { return !state_->future.empty(); }
const Model& Editor::model() const { return state_->model; }

Outline Editor::outline() const {
  Outline outline;
  for (const Subject& subject : subjects()) {
    if (subject.outline != nullptr) subject.outline(model(), outline);
  }
  return outline;
}

Sheet Editor::inspect(const Ref& ref) const { return sheet_of(model(), ref); }

}  // namespace crossway::edit
