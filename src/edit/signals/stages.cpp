// Signals that list what every light shows. The panel takes each stage for a phase, and each group for a stream.

#include <algorithm>
#include <array>
#include <format>
#include <span>
#include <utility>

#include "edit/signals/signal.hpp"
#include "scenario/toml/choices.hpp"
#include "signals/controller.hpp"
#include "site/crosswalks.hpp"

namespace crossway::edit::signals {
namespace {

using scenario::kAspectNames;

constexpr auto kOps =
    std::to_array<std::string_view>({"pick", "add_phase", "remove_phase", "shift_phase", "time", "actuate"});
constexpr double kHeadroom = 1.5;

std::string_view name_of(Aspect aspect) { return kAspectNames.at(std::to_underlying(aspect)); }

std::span<const Stage> stages_of(const Signal& signal, std::size_t plan) {
  const SignalTiming& timing = signal.laid_out().timings[plan];
  if (timing.stage_count == 0) return signal.plan(plan).stages;
  return std::span(signal.laid_out().stages).subspan(timing.first_stage, timing.stage_count);
}

/// A group that has green, and that `group` meets and cannot give way to. With `is_protected` it gives way to none.
std::optional<int> conflict_in(const SignalPlan& plan, const Stage& stage, std::size_t group, bool is_protected) {
  for (const SignalGroup::Conflict& conflict : plan.groups[group].conflicts) {
    const bool yields = conflict.gives_way && !is_protected && !plan.groups[group].walkers;
    if (stage.aspects[conflict.group] == Aspect::Green && !yields) return conflict.group;
  }
  return std::nullopt;
}

Value picture_of_groups(const Signal& signal) {
  const Site& site = *signal.model->site;
  const std::vector<SignalGroup>& groups = signal.laid_out().groups;
  std::vector<Value::List> lines(groups.size());
  for (const Track& track : site.tracks) {
    if (track.role == Track::Role::Movement && track.signal == signal.id)
      lines[track.signal_group].push_back(line_of(track));
  }
  for (const Crosswalk* crosswalk : crosswalks_of(site)) {
    if (crosswalk->signal == signal.id) lines[crosswalk->signal_group].push_back(line_of(*crosswalk));
  }
  Value::List pictures(groups.size());
  for (std::size_t i = 0; i < groups.size(); ++i) {
    pictures[i] = Value::table({{"name", std::to_string(i)},
                                {"road", groups[i].name},
                                {"turn", groups[i].walkers ? Value("crosswalk") : Value()},
                                {"lines", lines[i]}});
  }
  return pictures;
}

Value light_of(const SignalPlan& plan, const Stage& stage, std::size_t group) {
  const Aspect aspect = stage.aspects[group];
  Value light = Value::table({{"way", name_of(aspect)}});
  if (aspect == Aspect::Green) return light.put("state", "protected");
  if (aspect == Aspect::Yellow) return light.put("state", "yellow");
  if (!says_stop(aspect)) return light.put("state", "permitted");
  const auto conflict = conflict_in(plan, stage, group, false);
  return conflict ? light.put("state", "conflict").put("with", *conflict) : light.put("state", "free");
}

Value picture_of_plan(const Signal& signal, std::size_t index) {
  Value::List phases;
  double cycle = 0;
  double longest = 0;
  for (const Stage& stage : stages_of(signal, index)) {
    Value::List lights(stage.aspects.size());
    for (std::size_t i = 0; i < lights.size(); ++i) lights[i] = light_of(signal.laid_out(), stage, i);
    cycle += stage.min_duration;
    longest += stage.max_duration;
    phases.push_back(
        Value::table({{"number", phases.size() + 1},
                      {"ring", 0},
                      {"side", phases.size()},
                      {"lead", 0},
                      {"green", stage.min_duration},
                      {"least", 0},
                      {"max_green", stage.max_duration > stage.min_duration ? Value(stage.max_duration) : Value()},
                      {"lights", lights}}));
  }
  return Value::table({{"id", signal.laid_out().timings[index].name},
                       {"isWritten", true},
                       {"isActuated", longest > cycle},
                       {"flashes", signal.plan(index).flash},
                       {"cycle", rounded(cycle)},
                       {"longestCycle", rounded(longest)},
                       {"phases", phases}});
}

void show(Value& stage, std::size_t group, Aspect aspect) {
  Value::List aspects = stage["aspects"].items();
  aspects.at(group) = name_of(aspect);
  stage.put("aspects", aspects);
}

Aspect aspect_in(const Value& way, const SignalPlan& plan, const Stage& stage, std::size_t group) {
  const std::string name = way.text_or("auto");
  if (name == "out") return Aspect::Red;
  if (name == "auto") return conflict_in(plan, stage, group, true) ? Aspect::Permitted : Aspect::Green;
  const auto* found = std::ranges::find(kAspectNames, name);
  if (found == kAspectNames.end())
    refuse(std::format("a light cannot show \"{}\"", name), "use red, yellow, green or permitted");
  return static_cast<Aspect>(found - kAspectNames.begin());
}

/// Where the next stage is one of yellows, the light's own yellow comes and goes with its green.
void pick(const Signal& signal, std::span<const Stage> old, std::size_t index, const Value& request,
          Value::List& stages) {
  const SignalPlan& plan = signal.laid_out();
  const std::string name = request["stream"].text();
  std::size_t group = 0;
  while (group < plan.groups.size() && std::to_string(group) != name) ++group;
  if (group == plan.groups.size()) refuse(std::format("this signal has no group \"{}\"", name), "count groups from 0");
  const Aspect aspect = aspect_in(request["way"], plan, old[index], group);
  if (const auto other = conflict_in(plan, old[index], group, aspect == Aspect::Green); other && is_go(aspect)) {
    refuse(std::format(R"("{}" conflicts with "{}")", plan.groups[group].name, plan.groups[*other].name),
           "show them green in different stages");
  }
  show(stages[index], group, aspect);
  const std::size_t next = (index + 1) % old.size();
  const Aspect then = old[next].aspects[group];
  if (next == index || !std::ranges::contains(old[next].aspects, Aspect::Yellow)) return;
  if (is_go(aspect) && then == Aspect::Red) show(stages[next], group, Aspect::Yellow);
  if (aspect == Aspect::Red && then == Aspect::Yellow) show(stages[next], group, Aspect::Red);
}

void set_time(Value& stage, const std::string& key, double seconds) {
  if (key != "green" && key != "max_green")
    refuse("a stage has only one time, and a maximum", "use green or max_green");
  stage.put(key == "green" ? "duration" : "max_duration", seconds);
  if (stage["max_duration"].number_or(0) <= stage["duration"].number()) stage.put("max_duration", {});
}

void actuate(std::span<const Stage> old, bool actuated, Value::List& stages) {
  for (std::size_t i = 0; i < old.size(); ++i) {
    const bool is_green =
        std::ranges::contains(old[i].aspects, Aspect::Green) && !std::ranges::contains(old[i].aspects, Aspect::Yellow);
    const double longest = std::max(old[i].max_duration, rounded(kHeadroom * old[i].min_duration, 0));
    set_time(stages[i], "max_green", actuated && is_green ? longest : 0);
  }
}

}  // namespace

Value picture_of_stages(const Signal& signal) {
  Value::List plans(signal.plan_count());
  for (std::size_t i = 0; i < plans.size(); ++i) plans[i] = picture_of_plan(signal, i);
  return Value::table({{"streams", picture_of_groups(signal)}, {"plans", plans}});
}

bool change_stages(const Signal& signal, const Edit& edit) {
  if (!std::ranges::contains(kOps, edit.op)) return false;
  const Value& request = edit.request;
  const std::size_t plan = plan_in(signal, request);
  const std::span<const Stage> old = stages_of(signal, plan);
  Value::List stages = signal.written(signal.written(plan)["stages"].is_nothing() ? 0 : plan)["stages"].list();
  if (stages.size() != old.size()) refuse("the file does not list this signal's stages", "change the file that does");
  const std::size_t index = edit.op == "actuate" ? 0 : request["phase"].index(stages.size());
  const auto place = stages.begin() + static_cast<std::ptrdiff_t>(index);
  if (edit.op == "actuate") actuate(old, request["value"].flag(), stages);
  if (edit.op == "pick") pick(signal, old, index, request, stages);
  if (edit.op == "time") set_time(*place, request["key"].text(), rounded(request["value"].number(), 1));
  if (edit.op == "add_phase") stages.insert(place, Value(*place));
  if (edit.op == "remove_phase") stages.erase(place);
  if (edit.op == "shift_phase") {
    const std::size_t other = request["later"].flag() ? index + 1 : index - 1;
    if (other < stages.size()) std::swap(stages[index], stages[other]);
  }
  if (stages.empty()) refuse("a signal needs a stage", "give the junction another kind of control instead");
  edit.document->set(signal.path_in(*edit.document, plan) / "stages", stages);
  return true;
}

}  // namespace crossway::edit::signals
