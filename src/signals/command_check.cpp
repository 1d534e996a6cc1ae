#include "signals/command_check.hpp"

#include <algorithm>
#include <format>
#include <utility>

#include "signals/interlock.hpp"

namespace crossway {
namespace {

std::string fault_in_plan(const SignalPlan& plan, const std::string& name) {
  if (timing_called(plan, name) >= 0) return {};
  std::string known;
  for (const SignalTiming& timing : plan.timings)
    known += std::format("{}\"{}\"", known.empty() ? "" : ", ", timing.name);
  return std::format(R"(has no plan "{}"; it has {})", name, known);
}

std::string fault_in_phase(const SignalPlan& plan, int phase, std::optional<int> running) {
  std::size_t count = 0;
  for (int index = 0; const SignalTiming& timing : plan.timings) {
    if (running.value_or(index) == index) {
      count = std::max<std::size_t>(count, timing.phases.empty() ? timing.stage_count : timing.phases.size());
    }
    ++index;
  }
  if (phase >= 0 && std::cmp_less(phase, count)) return {};
  return std::format("has no phase {}; it has {}, counted from 0", phase, count);
}

bool can_be_ordered(const SignalGroup& group, Aspect aspect) {
  if (group.walkers) return says_stop(aspect) || aspect == Aspect::Green || aspect == Aspect::Dark;
  return aspect <= Aspect::Dark;
}

std::string fault_in_aspects(const SignalPlan& plan, const std::vector<Aspect>& aspects) {
  if (aspects.size() != plan.groups.size()) {
    return std::format("has {} groups, and the command gives {} aspects", plan.groups.size(), aspects.size());
  }
  for (std::size_t index = 0; index < aspects.size(); ++index) {
    const SignalGroup& group = plan.groups[index];
    if (!can_be_ordered(group, aspects[index])) {
      return std::format("cannot be told to show that aspect to group {} ({})", index, group.name);
    }
    for (const SignalGroup::Conflict& conflict : group.conflicts) {
      if (can_show_together(plan, index, aspects[index], conflict, aspects[conflict.group])) continue;
      return std::format("cannot let group {} ({}) and group {} ({}) go like that, as they conflict", index, group.name,
                         conflict.group, plan.groups[conflict.group].name);
    }
  }
  return {};
}

std::string fault_in_order(const SignalPlan& plan, const ControlSignal& command, std::optional<int> running) {
  if (plan.timings.empty()) return "takes no commands";
  switch (command.order) {
    case ControlSignal::Order::Resume:
    case ControlSignal::Order::Flash:
      return {};
    case ControlSignal::Order::RunPlan:
      return fault_in_plan(plan, command.plan);
    case ControlSignal::Order::HoldPhase:
      return fault_in_phase(plan, command.phase, running);
    case ControlSignal::Order::Show:
    case ControlSignal::Order::Mirror:
      return fault_in_aspects(plan, command.aspects);
  }
  return "knows no such order";
}

}  // namespace

int timing_called(const SignalPlan& plan, const std::string& name) {
  const auto found = std::ranges::find(plan.timings, name, &SignalTiming::name);
  return found == plan.timings.end() ? -1 : static_cast<int>(found - plan.timings.begin());
}

std::string fault_in(const Site& site, const ControlSignal& command, std::optional<int> running) {
  if (command.signal.index >= site.signals.size()) return "the site has no such signal";
  const SignalPlan& plan = site.signals[command.signal];
  const std::string fault = fault_in_order(plan, command, running);
  return fault.empty() ? fault : std::format("signal \"{}\" {}", plan.name, fault);
}

}  // namespace crossway
