#include "import/sumo/schedule.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <format>
#include <utility>

namespace crossway::sumo {
namespace {

constexpr double kDay = 86400;
constexpr std::size_t kMostListed = 100'000;
/// An even flow ends this much early, so that rounding cannot add a vehicle at its very end.
constexpr double kMargin = 1e-4;

/// Nothing if it waits for something.
std::optional<double> read_start(const xml::Element& vehicle, std::string_view attribute, double now) {
  const std::string_view word = vehicle.required(attribute);
  if (word == "triggered" || word == "containerTriggered" || word == "split") return std::nullopt;
  if (word == "begin" || word == "now") return now;
  const auto time = read_time(vehicle, attribute);
  if (time.value_or(0) < 0) vehicle.reject(attribute, "a time of zero or more");
  return time;
}

std::string_view hourly_name(const xml::Element& flow) {
  return flow.name() == "flow" || flow.has("vehsPerHour") ? "vehsPerHour" : "personsPerHour";
}

/// Returns whether the flow gives a rate.
bool read_rate(const xml::Element& flow, Period& period) {
  const std::string_view hourly = flow.has("perHour") ? "perHour" : hourly_name(flow);
  const auto given =
      std::ranges::count(std::array{flow.has(hourly), flow.has("period"), flow.has("probability")}, true);
  if (given > 1) {
    flow.fail("has more than one rate", std::format("keep one of {}, period and probability", hourly_name(flow)));
  }
  if (const auto per_hour = flow.non_negative(hourly)) period.per_second = *per_hour / 3600;
  if (const auto probability = flow.non_negative("probability")) {
    if (*probability > 1) flow.reject("probability", "a number from 0 to 1");
    period.spacing = Period::Spacing::Random;
    period.per_second = *probability;
  }
  if (const auto text = flow.text("period")) {
    const bool is_random = text->starts_with("exp");
    const auto rates = arguments_of("exp", *text);
    if (is_random) period.spacing = Period::Spacing::Random;
    if (rates.size() == 1) period.per_second = rates.front();
    if (!is_random) period.per_second = 1 / read_time(flow, "period").value_or(0);
    if (period.per_second <= 0 || std::isinf(period.per_second))
      flow.reject("period", "a time above zero, or exp(RATE)");
  }
  return given == 1;
}

Schedule read_flow(const xml::Element& flow, double begin, const Interval& interval, const RunSettings& run) {
  Period period{.spacing = Period::Spacing::Even, .begin = begin};
  const bool has_rate = read_rate(flow, period);
  const auto number = flow.integer("number");
  if (number.value_or(0) < 0) flow.reject("number", "zero or more");
  if (!has_rate && !number) {
    flow.fail("says neither how many nor how often", std::format("add number, {} or period", hourly_name(flow)));
  }

  const auto end = flow.has("end") ? read_time(flow, "end") : interval.end;
  if (end && *end < begin) flow.fail("ends before it begins", "make end later than begin");
  const double default_end = run.duration ? run.clock_start + *run.duration : begin + kDay;
  period.end = end.value_or(has_rate && number ? kForever : default_end);

  if (number && !has_rate) {
    // Where begin and end are the same, all the vehicles ask at once.
    if (period.end == begin) period.end += 2 * kMargin * (*number + 1);
    period.per_second = *number / (period.end - begin);
  }
  if (period.spacing == Period::Spacing::Random) return {.period = period, .number = number};
  if (number && period.per_second > 0) period.end = std::min(period.end, begin + (*number / period.per_second));
  period.end -= kMargin;
  return {.period = period};
}

}  // namespace

std::optional<Schedule> read_schedule(const xml::Element& vehicle, const Interval& interval, const RunSettings& run) {
  if (vehicle.name() != "flow" && vehicle.name() != "personFlow") {
    return read_start(vehicle, "depart", run.clock_start).transform([](double time) {
      return Schedule{.period = {.spacing = Period::Spacing::Single, .begin = time}};
    });
  }
  const auto begin =
      vehicle.has("begin") ? read_start(vehicle, "begin", run.clock_start) : interval.begin.value_or(run.clock_start);
  return begin.transform([&](double time) { return read_flow(vehicle, time, interval, run); });
}

std::optional<Period> part_from(Period period, double begin) {
  period.begin -= begin;
  period.end -= begin;
  if (period.spacing == Period::Spacing::Single) return period.begin < 0 ? std::nullopt : std::optional(period);
  if (period.per_second <= 0) return std::nullopt;
  if (period.begin < 0 && period.spacing == Period::Spacing::Even) {
    period.begin += std::ceil((-period.begin - kMargin) * period.per_second) / period.per_second;
  }
  period.begin = std::max(period.begin, 0.0);
  return period.begin < period.end ? std::optional(period) : std::nullopt;
}

std::optional<std::vector<double>> departure_times(const Schedule& schedule, Random random) {
  const Period& period = schedule.period;
  std::vector<double> times;
  double elapsed = 0;  // In mean gaps.
  while (period.per_second > 0 && (!schedule.number || std::cmp_less(times.size(), *schedule.number))) {
    elapsed =
        period.spacing == Period::Spacing::Even ? static_cast<double>(times.size()) : elapsed + random.exponential();
    const double time = period.begin + (elapsed / period.per_second);
    if (time >= period.end) break;
    if (times.size() == kMostListed) return std::nullopt;
    times.push_back(time);
  }
  return times;
}

}  // namespace crossway::sumo
