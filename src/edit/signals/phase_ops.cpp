#include <algorithm>
#include <format>

#include "edit/signals/plan.hpp"

namespace crossway::edit::signals {
namespace {

constexpr auto kOps = std::to_array<std::string_view>(
    {"pick", "move_here", "add_phase", "remove_phase", "shift_phase", "time", "actuate"});

Way way_in(const Value& value) {
  const std::string name = value.text_or("auto");
  const auto* found = std::ranges::find(kWayNames, name);
  if (found == kWayNames.end()) {
    refuse(std::format("a movement cannot go as \"{}\"", name), "use auto, protected, permitted or out");
  }
  return static_cast<Way>(found - kWayNames.begin());
}

void change(Plan& plan, const Edit& edit) {
  const Value& request = edit.request;
  if (edit.op == "actuate") {
    set_actuated(plan, request["value"].flag());
    return;
  }
  const std::size_t phase = request["phase"].index(plan.phases.size());
  const auto stream = [&] { return plan.streams->named(request["stream"].text()); };
  if (edit.op == "pick") pick(plan, phase, stream(), way_in(request["way"]));
  if (edit.op == "move_here") move_stream(plan, phase, stream());
  if (edit.op == "add_phase")
    add_phase(plan, phase, request["stream"].is_nothing() ? std::nullopt : std::optional(stream()));
  if (edit.op == "remove_phase") remove_phase(plan, phase);
  if (edit.op == "shift_phase") shift_phase(plan, phase, request["later"].flag());
  if (edit.op == "time") set_time(plan, phase, request["key"].text(), rounded(request["value"].number(), 1));
}

/// An automatic plan stays so. Gives false if it would be actuated without a key of its own.
bool actuate_automatic(const Signal& signal, const Edit& edit) {
  if (!signal.described.phases.empty() || signal.plan_count() > 1) return false;
  const bool is_inherited =
      signal.described.nema || !edit.document->get(KeyPath("defaults") / "signal" / "max_green").is_nothing();
  if (is_inherited) return false;
  edit.document->set(signal.path_in(*edit.document) / "max_green",
                     edit.request["value"].flag() ? Value("auto") : Value());
  return true;
}

}  // namespace

bool change_phases(const Signal& signal, const Edit& edit) {
  if (edit.op != "automatic" && !std::ranges::contains(kOps, edit.op)) return false;
  if (edit.op == "actuate" && actuate_automatic(signal, edit)) return true;
  const std::size_t index = plan_in(signal, edit.request);
  const Streams streams(signal);
  if (index == 0) detach_plans(streams, *edit.document);
  if (edit.op == "automatic") {
    const KeyPath path = signal.path_in(*edit.document, index);
    for (const char* key : {"phases", "greens", "splits", "rings", "coordinated"}) edit.document->erase(path / key);
    return true;
  }
  Plan plan = read_plan(streams, index);
  change(plan, edit);
  balance_rings(plan);
  write_plan(std::move(plan), *edit.document);
  return true;
}

}  // namespace crossway::edit::signals
