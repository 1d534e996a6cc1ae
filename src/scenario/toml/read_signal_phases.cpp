#include "scenario/toml/read_signal_phases.hpp"

#include <array>
#include <format>
#include <optional>
#include <string_view>

#include "scenario/toml/time_of_day.hpp"

namespace crossway::scenario {
namespace {

constexpr std::array<std::string_view, 3> kRecallNames{"none", "min", "max"};
constexpr Range kGreens{1, 86400};
constexpr Range kPhaseNumbers{1, 64};
constexpr double kDay = 86400;

/// A number of seconds, or "auto".
template <class Seconds>
void read_time(Reader& reader, std::string_view key, Seconds& seconds, bool& is_auto, Range range) {
  const auto value = reader.find(key);
  if (!value) return;
  is_auto = value->is(Node::Type::Text) && value->node().text == "auto";
  if (!is_auto) seconds = value->number(range);
}

std::vector<std::string> names_in(Reader& reader, std::string_view key) {
  const auto value = reader.find(key);
  return value ? value->texts() : std::vector<std::string>{};
}

Phase read_phase(const Value& table, Phase phase) {
  Reader reader(table, "a phase");
  phase.source = reader.source();
  phase.movements = names_in(reader, "movements");
  phase.protected_movements = names_in(reader, "protected");
  phase.permitted_movements = names_in(reader, "permitted");
  phase.crosswalks = names_in(reader, "crosswalks");
  if (!reader.has("protected") && !reader.has("permitted") && !reader.has("crosswalks")) reader.require("movements");
  if (!phase.crosswalks.empty() && phase.movements.empty() && phase.protected_movements.empty() &&
      phase.permitted_movements.empty()) {
    // The plan's times are for vehicles.
    phase = {.source = phase.source, .crosswalks = phase.crosswalks, .walk = phase.walk};
    phase.auto_green = phase.auto_yellow = phase.auto_all_red = true;
  }
  read_phase_timing(reader, phase);
  reader.read("max_gap", phase.max_gap, {0.1, 60});
  reader.read("number", phase.number, kPhaseNumbers);
  reader.read("split", phase.split, kGreens);
  reader.finish();
  check_phase_timing(reader, phase);
  return phase;
}

/// One number for each phase, or nothing.
std::vector<double> read_each(Reader& reader, std::string_view key, std::size_t phases) {
  std::vector<double> numbers;
  for (const Value& value : reader.list(key)) numbers.push_back(value.number(kGreens));
  if (reader.find(key) && numbers.size() != phases) {
    reader.refuse(key, std::format("\"{}\" has {} numbers, for {} phases", key, numbers.size(), phases),
                  "list the phases, and give one number for each, in the same order");
  }
  return numbers;
}

std::vector<int> phase_numbers(const Value& list) {
  std::vector<int> numbers;
  for (const Value& number : list.one_or_more()) numbers.push_back(number.count(kPhaseNumbers));
  return numbers;
}

std::vector<double> times_of_day(Reader& reader, std::string_view key) {
  std::vector<double> times;
  const auto given = reader.find(key);
  for (const Value& value : given ? given->one_or_more() : std::vector<Value>{}) {
    const std::optional<double> written = time_of_day(value);
    const double time = written ? *written : value.number({0, kDay});
    times.push_back(time < kDay ? time : 0);
  }
  return times;
}

}  // namespace

void read_phase_timing(Reader& reader, Phase& phase) {
  if (reader.has("min_green"))
    reader.refuse("min_green", R"(there is no key "min_green")",
                  R"(use "green", which is the minimum if there is a "max_green")");
  read_time(reader, "green", phase.green, phase.auto_green, kGreens);
  read_time(reader, "max_green", phase.max_green, phase.auto_max_green, kGreens);
  read_time(reader, "yellow", phase.yellow, phase.auto_yellow, {0, 60});
  read_time(reader, "all_red", phase.all_red, phase.auto_all_red, {0, 600});
  if (phase.auto_max_green) phase.max_green.reset();
  reader.read("walk", phase.walk, {1, 600});
  reader.read("leading_walk", phase.leading_walk, {0, 60});
  reader.choose("recall", phase.recall, kRecallNames);
}

void check_phase_timing(const Reader& reader, const Phase& phase) {
  if (phase.auto_green || phase.max_green.value_or(kForever) >= phase.green) return;
  reader.refuse("max_green", R"("max_green" is shorter than "green", which is the minimum of an actuated phase)",
                "raise max_green, or lower green");
}

void read_phases(Reader& reader, Signal& plan) {
  for (const Value& phase : reader.list("phases")) plan.phases.push_back(read_phase(phase, *plan.timing));
  for (std::size_t i = 0; const double green : read_each(reader, "greens", plan.phases.size())) {
    Phase& phase = plan.phases[i++];
    phase.green = green;
    phase.auto_green = false;
    check_phase_timing(reader, phase);
  }
  for (std::size_t i = 0; const double split : read_each(reader, "splits", plan.phases.size())) {
    plan.phases[i++].split = split;
  }
  for (const Value& ring : reader.list("rings")) {
    RingOrder& order = plan.rings.emplace_back();
    for (const Value& side : ring.list()) {
      if (!side.is(Node::Type::List)) {
        side.refuse("a list of rings, each with a list of phases for each side of the barrier",
                    "write it as in [[[1, 2], [3, 4]], [[5, 6], [7, 8]]]");
      }
      order.push_back(phase_numbers(side));
    }
  }
  if (const auto numbers = reader.find("coordinated")) plan.coordinated = phase_numbers(*numbers);
}

std::vector<DailyHours> read_hours(Reader& reader) {
  const std::vector<double> starts = times_of_day(reader, "from");
  const std::vector<double> ends = times_of_day(reader, "until");
  if (!ends.empty() && ends.size() != starts.size()) {
    reader.refuse("until", R"(a plan needs as many times in "from" as in "until")", "give each end its start");
  }
  std::vector<DailyHours> hours;
  hours.reserve(starts.size());
  for (std::size_t i = 0; i < starts.size(); ++i) {
    hours.push_back({.from = starts[i], .until = ends.empty() ? std::nullopt : std::optional(ends[i])});
  }
  return hours;
}

}  // namespace crossway::scenario
