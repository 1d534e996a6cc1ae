// A signal's settings other than its phases.

#include <algorithm>
#include <format>

#include "edit/signals/plan.hpp"

namespace crossway::edit::signals {
namespace {

/// Its value is the signal's own, or else that of the defaults, or else the one given.
Field setting(const Signal& signal, Field field) {
  const Value& own = signal.written(0)[field.key];
  const Value& given = own.is_nothing() ? signal.model->document.get(KeyPath("defaults") / "signal" / field.key) : own;
  field.is_set = !own.is_nothing();
  // A setting for only some approaches shows as on, or as its largest.
  if (given.is_list()) {
    field.value = !given.list().empty();
  } else if (given.is_table()) {
    for (const auto& [road, count] : given.members()) field.value = std::max(field.value.number(), count.number());
  } else if (!given.is_nothing()) {
    field.value = given;
  }
  return field;
}

Field flag(const Signal& signal, std::string key, std::string label, bool usual = false) {
  return setting(signal, {.key = std::move(key), .label = std::move(label), .type = "flag", .value = usual});
}

Field seconds(const Signal& signal, std::string key, std::string label, double usual, double least, double most) {
  return setting(
      signal,
      {.key = std::move(key), .label = std::move(label), .value = usual, .unit = "s", .least = least, .most = most});
}

Group timing_of(const Signal& signal) {
  Group group{.title = "Timing", .fields = {seconds(signal, "offset", "Offset", 0, -86400, 86400)}};
  if (!signal.has_stages()) {
    const Streams streams(signal);
    group.fields.push_back(seconds(signal, "cycle", "Cycle", rounded(cycle_of(read_plan(streams, 0))), 10, 3600));
  }
  group.fields.push_back(seconds(signal, "max_gap", "Gap that ends a green", signal.described.max_gap, 0.1, 60));
  group.fields.push_back(flag(signal, "countdown", "Countdown"));
  group.fields.push_back(flag(signal, "flash", "Flashing"));
  return group;
}

Group turns_of(const Signal& signal) {
  Group group{
      .title = "Turns",
      .fields = {flag(signal, "right_on_red", "Turn on red"), flag(signal, "right_arrow", "Kerbside turn always free"),
                 flag(signal, "flashing_arrow", "Flashing arrow"),
                 setting(signal, {.key = "waiting_area",
                                  .label = "Cars in waiting area",
                                  .type = "whole",
                                  .value = 0,
                                  .least = 0,
                                  .most = 10})}};
  if (signal.described.phases.empty()) {
    group.fields.push_back(setting(signal, {.key = "left_turns",
                                            .label = "Turns across traffic",
                                            .type = "choice",
                                            .value = "auto",
                                            .options = {"auto", "permitted", "protected", "protected_permitted"}}));
  }
  return group;
}

Group people_of(const Signal& signal) {
  return {.title = "People",
          .fields = {seconds(signal, "walk", "Shortest walk", scenario::Phase{}.walk, 1, 600),
                     seconds(signal, "leading_walk", "Head start", 0, 0, 60),
                     flag(signal, "push_button", "Push buttons", signal.laid_out().timings.front().push_button)}};
}

Field hours(const Signal& signal, std::size_t index, std::string_view key, std::string label) {
  std::string text;
  for (const scenario::DailyHours& each : signal.plan(index).hours) {
    const auto time = key == "from" ? std::optional(each.from) : each.until;
    if (!time) continue;
    const int minutes = static_cast<int>(*time / 60);
    text += std::format("{}{:02}:{:02}", text.empty() ? "" : ", ", minutes / 60, minutes % 60);
  }
  return {.key = std::format("plans.{}.{}", index - 1, key),
          .label = std::move(label),
          .type = "text",
          .value = text,
          .is_set = !text.empty()};
}

Group other_plan(const Signal& signal, std::size_t index) {
  const scenario::Signal& plan = signal.plan(index);
  const auto key = [&](std::string_view name) { return std::format("plans.{}.{}", index - 1, name); };
  return {
      .title = "Plan for a time of day",
      .fields = {{.key = key("id"), .label = "Plan's name", .type = "text", .value = plan.id},
                 hours(signal, index, "from", "Starts at"),
                 hours(signal, index, "until", "Ends at"),
                 {.key = key("flash"), .label = "Flashing", .type = "flag", .value = plan.flash, .is_set = plan.flash}},
      .buttons = {{.label = "Remove this plan", .request = Value::table({{"op", "remove_plan"}, {"plan", index}})}}};
}

/// "07:00, 16:00" is a list.
Value times_in(const std::string& text) {
  Value::List times;
  for (std::size_t end = 0, start = 0; (start = text.find_first_not_of(", ", end)) != std::string::npos;) {
    end = text.find_first_of(", ", start);
    times.emplace_back(text.substr(start, end - start));
  }
  if (times.size() > 1) return times;
  return times.empty() ? Value() : times.front();
}

/// A new cycle is shared out afresh.
void drop_splits(Document& document, const KeyPath& entry) {
  document.erase(entry / "splits");
  for (std::size_t i = 0; i < document.get(entry / "phases").list().size(); ++i)
    document.erase(entry / "phases" / i / "split");
}

/// A turn that went only on red now needs a phase. It gets that of the traffic beside it.
void serve_free_turns(const Signal& signal, Document& document) {
  const Streams streams(signal);
  for (std::size_t index = 0; index < signal.plan_count(); ++index) {
    if (signal.written(index)["phases"].list().empty()) continue;
    Plan plan = read_plan(streams, index);
    if (!serve_all(plan)) continue;
    balance_rings(plan);
    write_plan(std::move(plan), document);
  }
}

}  // namespace

Sheet sheet_of(const Signal& signal) {
  Sheet sheet{.title = "Signal", .groups = {timing_of(signal)}};
  if (!signal.has_stages()) {
    sheet.groups.push_back(turns_of(signal));
    sheet.groups.push_back(people_of(signal));
  }
  for (std::size_t index = 1; index < signal.plan_count(); ++index) sheet.groups.push_back(other_plan(signal, index));
  Group& last = sheet.groups.emplace_back();
  last.buttons.push_back({.label = "Add a plan for a time of day", .request = Value::table({{"op", "add_plan"}})});
  if (!signal.described.junction.empty()) last.links.push_back({"Junction", {"junction", signal.described.junction}});
  return sheet;
}

void set_setting(const Signal& signal, const Edit& edit) {
  Document& document = *edit.document;
  const std::string key = edit.request["key"].text();
  Value value = edit.request["value"];
  if ((key == "right_on_red" || key == "right_arrow") && !value.flag_or(false)) serve_free_turns(signal, document);
  const KeyPath entry = signal.path_in(document);
  if (key.ends_with(".from") || key.ends_with(".until")) value = times_in(value.text_or(""));
  if (key.ends_with(".from") && value.is_nothing())
    document.erase(entry.along(key.substr(0, key.rfind('.'))) / "until");
  if (key == "cycle") drop_splits(document, entry);
  // With these two, "false" says more than leaving them out does.
  const bool is_usual = (value == Value(false) && key != "push_button" && key != "countdown") || value == Value(0) ||
                        value == Value("auto");
  const bool has_default = !document.get(KeyPath("defaults") / "signal" / key.substr(key.rfind('.') + 1)).is_nothing();
  document.set(entry.along(key), is_usual && !has_default ? Value() : value);
}

}  // namespace crossway::edit::signals
