#include "edit/view.hpp"

#include <limits>

namespace crossway::edit {
namespace {

template <class Held>
Value or_nothing(const std::optional<Held>& held) {
  return held ? Value(*held) : Value();
}

Value unless_empty(const std::string& text) { return text.empty() ? Value() : Value(text); }
Value if_true(bool flag) { return flag ? Value(true) : Value(); }

Value described(const Handle& handle) {
  return Value::table({{"ref", as_value(handle.ref)},
                       {"role", handle.role},
                       {"at", handle.at},
                       {"angle", or_nothing(handle.angle)},
                       {"size", or_nothing(handle.size)},
                       {"scales", if_true(handle.scales)}});
}

Value described(const Line& line) {
  return Value::table({{"ref", as_value(line.ref)},
                       {"role", line.role},
                       {"points", Value::list_of(line.points)},
                       {"width", line.width > 0 ? Value(rounded(line.width)) : Value()},
                       {"arrows", if_true(line.arrows)}});
}

Value described(const Field& field) {
  return Value::table({{"key", field.key},
                       {"label", field.label},
                       {"type", field.type},
                       {"value", field.value},
                       {"isSet", field.is_set},
                       {"unit", unless_empty(field.unit)},
                       {"least", or_nothing(field.least)},
                       {"most", or_nothing(field.most)},
                       {"options", field.options.empty() ? Value() : Value::list_of(field.options)}});
}

Value described(const Button& button) {
  return Value::table({{"label", button.label}, {"request", button.request}, {"picks", unless_empty(button.picks)}});
}

Value described(const Link& link) { return Value::table({{"label", link.label}, {"ref", as_value(link.ref)}}); }

Value described(const Group& group);

template <class Item>
Value all_described(const std::vector<Item>& items) {
  Value::List list;
  list.reserve(items.size());
  for (const Item& item : items) list.push_back(described(item));
  return list;
}

Value described(const Group& group) {
  return Value::table({{"title", group.title},
                       {"fields", all_described(group.fields)},
                       {"buttons", all_described(group.buttons)},
                       {"links", all_described(group.links)}});
}

}  // namespace

Ref ref_in(const Value& value) {
  if (value["kind"].is_nothing()) refuse("the request does not say what it is about", "give it a ref with a kind");
  Ref ref{.kind = value["kind"].text(), .id = value["id"].text_or("")};
  if (!value["part"].is_nothing()) ref.part = value["part"].index(std::numeric_limits<int>::max());
  return ref;
}

Value as_value(const Ref& ref) {
  return Value::table({{"kind", ref.kind}, {"id", ref.id}, {"part", or_nothing(ref.part)}});
}

Value as_value(const Outline& outline) {
  Value value;
  value.put("handles", all_described(outline.handles)).put("lines", all_described(outline.lines));
  return value;
}

Value as_value(const Sheet& sheet) {
  return Value::table({{"title", sheet.title}, {"groups", all_described(sheet.groups)}, {"extra", sheet.extra}});
}

Value as_value(const Finding& finding) {
  return Value::table({{"message", finding.message},
                       {"place", or_nothing(finding.place)},
                       {"ref", finding.ref ? as_value(*finding.ref) : Value()}});
}

}  // namespace crossway::edit
