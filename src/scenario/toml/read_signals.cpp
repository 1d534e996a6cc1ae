#include <algorithm>
#include <array>
#include <utility>

#include "scenario/names.hpp"
#include "scenario/toml/sections.hpp"

namespace crossway::scenario {
namespace {

// In the order of `Aspect`.
constexpr std::array<std::string_view, 8> kAspectNames{"red",       "red_yellow",   "yellow",   "green",
                                                       "permitted", "stop_then_go", "flashing", "dark"};
constexpr std::array<std::string_view, 4> kTimingKeys{"green", "max_green", "yellow", "all_red"};
constexpr Range kGreens{1, 86400};
constexpr Range kStageTimes{0, 1e9};

void read_timing(Reader& reader, Phase& phase) {
  reader.read("green", phase.green, kGreens);
  reader.read("max_green", phase.max_green, kGreens);
  reader.read("yellow", phase.yellow, {0, 60});
  reader.read("all_red", phase.all_red, {0, 600});
}

void check_timing(const Reader& reader, const Phase& phase) {
  if (phase.max_green.value_or(kForever) >= phase.green) return;
  reader.refuse("max_green", R"("max_green" is shorter than "green", which is the minimum of an actuated phase)",
                "raise max_green, or lower green");
}

Phase read_phase(const Value& table, Phase phase) {
  Reader reader(table, "a phase");
  phase.source = reader.source();
  if (const auto movements = reader.require("movements")) phase.movements = movements->texts();
  read_timing(reader, phase);
  reader.finish();
  check_timing(reader, phase);
  return phase;
}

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

Signal read_signal(const Value& table, const Node* defaults) {
  Reader reader(table, "a signal", defaults);
  Signal signal{.source = reader.source()};
  for (const Value& stage : reader.list("stages")) signal.stages.push_back(read_stage(stage));
  reader.require(signal.stages.empty() ? "junction" : "id");
  reader.read("junction", signal.junction);
  signal.id = signal.junction;
  reader.read("id", signal.id);
  read_signal_style(reader, signal);
  for (const Value& phase : reader.list("phases")) {
    signal.phases.push_back(read_phase(phase, signal.timing.value_or(Phase{})));
  }
  reader.finish();
  reader.forbid_both("phases", "stages");
  for (const std::string_view key : kTimingKeys) reader.forbid_both("stages", key);
  if (signal.phases.empty() && signal.timing) check_timing(reader, *signal.timing);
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
    if (signal.timing) check_timing(reader, *signal.timing);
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
  read_signal_rules(reader, signal);
  Phase timing;
  read_timing(reader, timing);
  if (std::ranges::any_of(kTimingKeys, [&](auto key) { return reader.find(key).has_value(); })) signal.timing = timing;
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
