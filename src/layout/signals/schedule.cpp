// A signal's plans, and which of them runs at each time of day.

#include <algorithm>
#include <optional>
#include <set>

#include "layout/signals/groups.hpp"
#include "scenario/names.hpp"

namespace crossway::layout {
namespace {

constexpr double kDay = 86400;

struct Slot {
  int timing = 0;
  scenario::DailyHours hours;
};

double since(double start, double time) { return time >= start ? time - start : time - start + kDay; }

/// Of the plans with an end that cover a time, the last to start. Failing that, the last of those without one.
int timing_at(const std::vector<Slot>& slots, double time) {
  std::optional<std::pair<bool, double>> best;
  int timing = 0;
  for (const auto& [index, hours] : slots) {
    const double age = since(hours.from, time);
    if (hours.until && *hours.until != hours.from && age >= since(hours.from, *hours.until)) continue;
    const std::pair rank(!hours.until, age);
    if (best && rank >= *best) continue;
    best = rank;
    timing = index;
  }
  return timing;
}

std::vector<Slot> slots_of(const scenario::Signal& signal) {
  std::vector<Slot> slots;
  std::set<double> starts;
  for (int timing = 0; const scenario::Signal& plan : signal.plans) {
    ++timing;
    for (const scenario::DailyHours& hours : plan.hours) {
      slots.push_back({timing, hours});
      if (starts.insert(hours.from).second) continue;
      throw InputError(plan.source, "two plans of signal " + in_quotes(signal.id) + " start at the same time",
                       "change or remove the \"from\" of one");
    }
  }
  // A lone plan without an end would shut the main plan out for good.
  if (std::ranges::count_if(slots, [](const Slot& slot) { return !slot.hours.until; }) == 1) slots.push_back({});
  return slots;
}

std::vector<SignalPlan::Change> schedule_of(const scenario::Signal& signal) {
  const std::vector<Slot> slots = slots_of(signal);
  std::set<double> times;
  for (const Slot& slot : slots) times.insert({slot.hours.from, slot.hours.until.value_or(slot.hours.from)});
  std::vector<SignalPlan::Change> schedule;
  schedule.reserve(times.size());
  for (const double time : times) schedule.push_back({.time_of_day = time, .timing = timing_at(slots, time)});
  return schedule;
}

}  // namespace

SignalPlan empty_plan(const scenario::Signal& signal) {
  SignalPlan plan{.name = signal.id,
                  .offset = signal.offset,
                  .max_gap = signal.max_gap,
                  .schedule = schedule_of(signal),
                  .detector_setback = signal.detector_setback,
                  .detector_length = signal.detector_length};
  if (signal.countdown)
    plan.countdowns = *signal.countdown ? SignalPlan::Countdowns::All : SignalPlan::Countdowns::None;
  return plan;
}

std::vector<const scenario::Signal*> plans_of(const scenario::Signal& signal) {
  std::vector plans{&signal};
  for (const scenario::Signal& plan : signal.plans) plans.push_back(&plan);
  return plans;
}

void add_timing(SignalPlan& plan, SignalTiming timing, const scenario::Signal& described) {
  timing.name = plan.timings.empty() ? "main" : described.id;
  timing.first_stage = static_cast<std::uint32_t>(plan.stages.size());
  if (described.flash) timing.mode = SignalTiming::Mode::Flash;
  plan.timings.push_back(std::move(timing));
}

}  // namespace crossway::layout
