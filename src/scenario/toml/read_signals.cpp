#include <algorithm>
#include <array>
#include <utility>

#include "scenario/names.hpp"
#include "scenario/toml/choices.hpp"
#include "scenario/toml/read_signal_phases.hpp"
#include "scenario/toml/sections.hpp"

namespace crossway::scenario {
namespace {

constexpr std::array<std::string_view, 4> kFarTurnNames{"auto", "permitted", "protected", "protected_permitted"};
constexpr std::array<std::string_view, 2> kMinorRoadNames{"stop", "give_way"};
constexpr auto kKeysForPhases = std::to_array<std::string_view>(
    {"phases", "green", "max_green", "yellow", "all_red", "walk", "leading_walk", "recall", "cycle", "nema", "rings",
     "coordinated", "push_button", "left_turns", "waiting_area", "right_on_red", "right_arrow", "flashing_arrow"});
constexpr Range kStageTimes{0, 1e9};

Stage read_stage(const Value& table) {
  Reader reader(table, "a stage");
  Stage stage;
  if (const auto aspects = reader.require("aspects")) {
    for (const Value& aspect : aspects->one_or_more()) stage.aspects.push_back(aspect.choice<Aspect>(kAspectNames));
  }
  reader.require("duration");
  read_stage_times(reader, stage);
  reader.finish();
  return stage;
}

void read_flag(Reader& reader, std::string_view key, std::optional<bool>& flag) {
  if (const auto value = reader.find(key)) flag = value->flag();
}

/// True for all approaches, or a list of them.
std::vector<ApproachSetting> read_approaches(Reader& reader, std::string_view key) {
  std::vector<ApproachSetting> settings;
  const auto value = reader.find(key);
  if (!value) return settings;
  if (!value->is(Node::Type::Flag)) {
    for (const std::string& name : value->texts()) settings.push_back({value->node().source, name, 1});
  } else if (value->flag()) {
    settings.push_back({value->node().source, "", 1});
  }
  return settings;
}

std::vector<ApproachSetting> read_waiting_areas(Reader& reader) {
  constexpr Range kCars{0, 10};
  const auto value = reader.find("waiting_area");
  if (!value) return {};
  if (!value->is(Node::Type::Table)) return {{value->node().source, "", value->count(kCars)}};
  std::vector<ApproachSetting> settings;
  for (const Value& each : value->entries())
    settings.push_back({each.node().source, each.node().key, each.count(kCars)});
  return settings;
}

/// What a signal has, whichever plan it runs.
void read_equipment(Reader& reader, Signal& signal) {
  signal.waiting_areas = read_waiting_areas(reader);
  signal.turns_on_red = read_approaches(reader, "right_on_red");
  signal.free_arrows = read_approaches(reader, "right_arrow");
  reader.read("flashing_arrow", signal.flashing_arrow);
  if (const auto minor = reader.find("flash_minor")) signal.minor_road_stops = minor->choice<int>(kMinorRoadNames) == 0;
  read_flag(reader, "countdown", signal.countdown);
  reader.read("walk_speed", signal.walk_speed, {0.5, 3});
  reader.read("detector_setback", signal.detector_setback, {0, 300});
  reader.read("detector_length", signal.detector_length, {0, 100});
}

/// A plain list of phases has fixed times for those that it leaves out. Any other plan has them worked out.
void read_plan_style(Reader& reader, Signal& plan, bool has_phases) {
  read_signal_rules(reader, plan);
  reader.read("cycle", plan.cycle, {10, 3600});
  reader.read("nema", plan.nema);
  reader.read("flash", plan.flash);
  read_flag(reader, "push_button", plan.push_button);
  reader.choose("left_turns", plan.far_turns, kFarTurnNames);
  const bool is_auto = !has_phases || plan.nema;
  Phase timing{.source = plan.source, .auto_max_green = plan.nema, .auto_yellow = is_auto, .auto_all_red = is_auto};
  read_phase_timing(reader, timing);
  if (!reader.find("green")) {
    timing.auto_green = plan.nema || plan.cycle || timing.auto_max_green || (is_auto && !timing.max_green);
  }
  plan.timing = timing;
}

void read_plan(Reader& reader, Signal& plan) {
  for (const Value& stage : reader.list("stages")) plan.stages.push_back(read_stage(stage));
  const std::vector<Value> phases = reader.list("phases");
  plan.nema = std::ranges::any_of(phases, [](const Value& phase) { return phase.node().find("number") != nullptr; });
  read_plan_style(reader, plan, !phases.empty());
  read_phases(reader, plan);
}

void check_plan(const Reader& reader, const Signal& plan) {
  reader.finish();
  for (const std::string_view key : kKeysForPhases) reader.forbid_both(key, "stages");
  if (plan.phases.empty()) check_phase_timing(reader, *plan.timing);
}

/// The keys that one of a signal's other plans takes over from it.
Node inherited_by(const Node& plan, const Node& signal, const Node* defaults) {
  Node inherited = signal;
  if (defaults != nullptr) inherited.children.append_range(defaults->children);
  const auto has = [&](std::string_view key) { return plan.find(key) != nullptr; };
  const bool has_times = std::ranges::any_of(std::array{"phases", "cycle", "green", "greens", "splits"}, has);
  std::erase_if(inherited.children, [&](const Node& child) {
    const std::string& key = child.key;
    return key == "id" || key == "flash" || (has_times && (key == "greens" || key == "splits")) ||
           (key == "cycle" && (has("greens") || has("splits")));
  });
  return inherited;
}

Signal read_other_plan(const Value& table, const Signal& signal, const Node& inherited) {
  Reader reader(table, "a plan", &inherited);
  Signal plan{.source = reader.source(), .junction = signal.junction};
  reader.read_required("id", plan.id);
  read_plan(reader, plan);
  plan.hours = read_hours(reader);
  check_plan(reader, plan);
  if (plan.stages.empty() != signal.stages.empty() || (!plan.stages.empty() && !plan.phases.empty())) {
    reader.refuse("id", "the plans of one signal cannot mix phases and stages", "write them all the same way");
  }
  return plan;
}

Signal read_signal(const Value& table, const Node* defaults) {
  Reader reader(table, "a signal", defaults);
  Signal signal{.source = reader.source(), .refuses_conflicts = true};
  read_plan(reader, signal);
  reader.require(signal.stages.empty() ? "junction" : "id");
  reader.read("junction", signal.junction);
  signal.id = signal.junction;
  reader.read("id", signal.id);
  read_equipment(reader, signal);
  const std::vector<Value> plans = reader.list("plans");
  check_plan(reader, signal);
  UniqueIds ids("plans called");
  ids.claim("main", signal.source);
  for (const Value& each : plans) {
    signal.plans.push_back(read_other_plan(each, signal, inherited_by(each.node(), table.node(), defaults)));
    ids.claim(signal.plans.back().id, signal.plans.back().source);
  }
  return signal;
}

bool needs_signal(const Junction& junction, const std::vector<Signal>& signals) {
  const auto names_one = [](const Movement& movement) { return !movement.signal.empty(); };
  return junction.control == Control::Signal && !std::ranges::contains(signals, junction.id, &Signal::junction) &&
         (!junction.movements || std::ranges::none_of(*junction.movements, names_one));
}

/// The defaults also hold for a signalised junction that has no [[signal]] of its own.
void add_default_signals(const Node& defaults, Scenario& scenario) {
  Reader reader(Value(defaults, "signal"), "the defaults for a signal");
  Signal signal{.source = reader.source()};
  read_signal_style(reader, signal);
  for (const Junction& junction : scenario.junctions) {
    if (!needs_signal(junction, scenario.signals)) continue;
    check_phase_timing(reader, *signal.timing);
    signal.id = signal.junction = junction.id;
    scenario.signals.push_back(signal);
  }
}

}  // namespace

void read_signal_rules(Reader& reader, Signal& signal) {
  reader.read("offset", signal.offset, {-86400, 86400});
  reader.read("max_gap", signal.max_gap, {0.1, 60});
}

void read_signal_style(Reader& reader, Signal& signal) {
  read_plan_style(reader, signal, false);
  read_equipment(reader, signal);
}

void read_stage_times(Reader& reader, Stage& stage) {
  const bool is_fixed = stage.max_duration <= stage.min_duration;
  reader.read("duration", stage.min_duration, kStageTimes);
  stage.max_duration = is_fixed ? stage.min_duration : std::max(stage.min_duration, stage.max_duration);
  reader.read("max_duration", stage.max_duration, {stage.min_duration, kStageTimes.high});
}

void read_signals(const std::vector<Value>& tables, Document& document) {
  std::map<std::string, Junction*> junctions;
  for (Junction& junction : document.scenario.junctions) junctions[junction.id] = &junction;
  UniqueIds ids("signals called");
  for (const Value& table : tables) {
    Signal signal = read_signal(table, document.defaults["signal"]);
    ids.claim(signal.id, signal.source);
    if (!signal.junction.empty()) {
      Junction& junction = *look_up(junctions, signal.junction, "junction", table.node().find("junction")->source);
      if (junction.control != Control::Priority && junction.control != Control::Signal) {
        throw InputError(signal.source,
                         "junction " + in_quotes(junction.id) + " has a signal, but its \"control\" is of another kind",
                         "remove the signal, or give the junction control = \"signal\"");
      }
      junction.control = Control::Signal;
    }
    document.scenario.signals.push_back(std::move(signal));
  }
  if (const Node* defaults = document.defaults["signal"]) add_default_signals(*defaults, document.scenario);
}

}  // namespace crossway::scenario
