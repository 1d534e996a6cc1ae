#include "edit/subject.hpp"

#include <algorithm>
#include <format>

#include "edit/signals/signal.hpp"

namespace crossway::edit {
namespace {

using signals::Signal;

/// It starts as a copy of the main plan, in the first hour from seven at which no other starts.
void add_plan(const Signal& signal, Document& document) {
  const std::vector<scenario::Signal>& plans = signal.described.plans;
  const auto is_taken = [&](int hour) {
    return std::ranges::any_of(plans, [&](const scenario::Signal& plan) {
      return std::ranges::contains(plan.hours, hour * 3600.0, &scenario::DailyHours::from);
    });
  };
  int hour = 7;
  while (is_taken(hour)) ++hour;
  if (hour > 22) refuse("this signal has a plan for every hour", "remove one first");
  int number = 1;
  while (std::ranges::contains(plans, std::format("plan{}", number), &scenario::Signal::id)) ++number;
  const Value plan = Value::table({{"id", std::format("plan{}", number)},
                                   {"from", std::format("{:02}:00", hour)},
                                   {"until", std::format("{:02}:00", hour + 2)}});
  const KeyPath list = signal.path_in(document) / "plans";
  Value::List all = document.get(list).list();
  all.push_back(plan);
  document.set(list, all);
}

void remove_plan(const Signal& signal, const Edit& edit) {
  const std::size_t index = signals::plan_in(signal, edit.request);
  if (index == 0) refuse("a signal cannot be without its main plan", "remove one of the others");
  Document& document = *edit.document;
  document.erase(signal.plan_count() == 2 ? signal.path_in(document) / "plans" : signal.path_in(document, index));
}

std::optional<Ref> apply(const Edit& edit) {
  const Signal signal = signals::signal_named(*edit.before, edit.ref.id);
  if (edit.op == "set") {
    signals::set_setting(signal, edit);
  } else if (edit.op == "add_plan") {
    add_plan(signal, *edit.document);
  } else if (edit.op == "remove_plan") {
    remove_plan(signal, edit);
  } else if (!(signal.has_stages() ? signals::change_stages(signal, edit) : signals::change_phases(signal, edit))) {
    edit.refuse_op();
  }
  signal.tidy(*edit.document);
  return std::nullopt;
}

Sheet inspect(const Model& model, const Ref& ref) { return signals::sheet_of(signals::signal_named(model, ref.id)); }

void annotate(const Model& model, const Ref& ref, Sheet& sheet) {
  if (ref.kind == "signal") sheet.extra = signals::picture_of(signals::signal_named(model, ref.id));
  const auto signal = ref.kind == "junction" ? signals::signal_at(model, ref.id) : std::nullopt;
  if (!signal) return;
  sheet.groups.push_back({.title = "Signal", .links = {{"Signal settings", {"signal", signal->described.id}}}});
  sheet.extra = signals::picture_of(*signal);
}

}  // namespace

Subject signal_subject() { return {.kinds = {"signal"}, .inspect = inspect, .apply = apply, .annotate = annotate}; }

}  // namespace crossway::edit
