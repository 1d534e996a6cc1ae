#pragma once

#include <gmock/gmock.h>

#include <algorithm>
#include <format>
#include <string>
#include <vector>

#include "edit/bench.hpp"

namespace crossway::edit::test {

constexpr std::string_view kBays = R"(format = 1
[defaults.road]
pavement_width = 2
lanes = [{ turns = ["straight", "right"] }, { turns = ["left"], bay_length = 50 }]

[[junction]]
id = "centre"
arms = ["north", "east", "south", "west"]
control = "signal"
crosswalk_width = 4

[[flow]]
from = ["north", "east", "south", "west"]
per_hour = 500
)";

constexpr std::string_view kWalkers = "\n[[spawner]]\ncount = 10\n";

/// Works a signal as its panel does.
class SignalBench : public Bench {
 public:
  explicit SignalBench(std::string_view text, std::string signal = "centre",
                       const std::filesystem::path& file = "test.toml")
      : Bench(text, file), ref{"signal", std::move(signal)} {}

  /// `details` are the members of a JSON object.
  [[nodiscard]] std::string request(std::string_view op, std::string_view details = "") const {
    return std::format(R"({{"op":"{}","ref":{}{}{}}})", op, to_json(as_value(ref)), details.empty() ? "" : ",",
                       details);
  }
  void act(std::string_view op, std::string_view details = "") { send(request(op, details)); }
  void pick(int phase, std::string_view stream, std::string_view way = "auto") {
    act("pick", std::format(R"("phase":{},"stream":"{}","way":"{}")", phase, stream, way));
  }
  void time(int phase, std::string_view key, double seconds, int plan = 0) {
    act("time", std::format(R"("plan":{},"phase":{},"key":"{}","value":{})", plan, phase, key, seconds));
  }

  [[nodiscard]] Value plan(std::size_t index = 0) const { return inspect(ref).extra["plans"].list().at(index); }
  [[nodiscard]] std::size_t phases() const { return plan()["phases"].list().size(); }
  [[nodiscard]] Value phase(std::size_t index, std::size_t of_plan = 0) const {
    return plan(of_plan)["phases"].list().at(index);
  }

  /// The streams that are in that state in a phase.
  [[nodiscard]] std::vector<std::string> in_state(std::size_t index, std::string_view state) const {
    const Value picture = inspect(ref).extra;
    const Value::List& lights = picture["plans"].list().front()["phases"].list().at(index)["lights"].list();
    std::vector<std::string> names;
    for (std::size_t i = 0; i < lights.size(); ++i) {
      if (lights[i]["state"] == Value(state)) names.push_back(picture["streams"].list()[i]["name"].text());
    }
    return names;
  }

  /// How long the stages of a plan last, as the engine runs them.
  [[nodiscard]] double cycle(std::size_t of_plan = 0) const {
    const SignalPlan& signal = *site().signals.begin();
    const SignalTiming& timing = signal.timings.at(of_plan);
    double seconds = 0;
    for (std::size_t i = 0; i < timing.stage_count; ++i) seconds += signal.stages[timing.first_stage + i].min_duration;
    return rounded(seconds);
  }

  Ref ref;
};

}  // namespace crossway::edit::test
