#include "scenario/toml/value.hpp"

#include <algorithm>
#include <cmath>
#include <sstream>

#include "scenario/names.hpp"

namespace crossway::scenario {
namespace {

using Type = Node::Type;

constexpr Range kCoordinates{-1e8, 1e8};

std::string describe(const Node& node) {
  switch (node.type) {
    case Type::Table:
      return "a table";
    case Type::List:
      return "a list of " + std::to_string(node.children.size());
    case Type::Text:
      return "the text " + in_quotes(node.text);
    case Type::TimeOfDay:
      return "a time of day";
    case Type::Date:
      return "a date";
    default:
      return node.text;
  }
}

std::string describe(Range range) {
  std::ostringstream text;
  text.precision(19);
  text << static_cast<long double>(std::round(range.low * 1000)) / 1000 << " to "
       << static_cast<long double>(std::round(range.high * 1000)) / 1000;
  return "from " + text.str();
}

}  // namespace

void Value::refuse(std::string_view wanted, std::string_view fix) const {
  throw InputError(node_->source, in_quotes(key_) + " must be " + std::string(wanted) + ", not " + describe(*node_),
                   fix);
}

double Value::number(Range range) const {
  if (!is(Type::Integer) && !is(Type::Real)) refuse("a number", "write it as in 12 or 0.5, with no quotes and no unit");
  const double number = node_->number;
  if (number >= range.low && number <= range.high) return number;
  refuse("a number " + describe(range), "choose a value in that range");
}

std::int64_t Value::whole(Range range) const {
  const double value = number(range);
  if (value != std::floor(value)) refuse("a whole number", "round it");
  return is(Type::Integer) ? node_->integer : static_cast<std::int64_t>(value);
}

bool Value::flag() const {
  if (!is(Type::Flag)) refuse("true or false", "write one of those, with no quotes");
  return node_->text == "true";
}

std::string Value::text() const {
  if (node_->text.empty() || is(Type::Flag)) refuse("a name", "write one in quotes");
  return node_->text;
}

Vec3 Value::point() const {
  const std::size_t size = node_->children.size();
  if (!is(Type::List) || size < 2 || size > 3) refuse("a point", "write [x, y] or [x, y, z], in metres");
  const std::vector<Value> parts = list();
  return {parts[0].number(kCoordinates), parts[1].number(kCoordinates), size > 2 ? parts[2].number(kCoordinates) : 0};
}

std::vector<Vec3> Value::points(std::size_t fewest) const {
  const auto is_list = [](const Node& child) { return child.type == Type::List; };
  if (!is(Type::List) || !std::ranges::all_of(node_->children, is_list) || node_->children.size() < fewest) {
    refuse(fewest > 0 ? "a list of " + std::to_string(fewest) + " or more points" : "a list of points",
           "write them as in [[0, 0], [40, 10], [80, 0]]");
  }
  std::vector<Vec3> points;
  for (const Value& item : list()) points.push_back(item.point());
  return points;
}

std::vector<Value> Value::list() const {
  if (!is(Type::List)) refuse("a list", "write " + key_ + " = [ ... ], or head each entry with [[double brackets]]");
  std::vector<Value> items;
  items.reserve(node_->children.size());
  for (const Node& child : node_->children) items.emplace_back(child, key_);
  return items;
}

std::vector<Value> Value::one_or_more() const { return is(Type::List) ? list() : std::vector{*this}; }

std::vector<std::string> Value::texts() const {
  std::vector<std::string> texts;
  for (const Value& item : one_or_more()) texts.push_back(item.text());
  return texts;
}

std::vector<Value> Value::entries() const {
  if (!is(Type::Table)) refuse("a table", "write { key = value, ... }, or head it with [single brackets]");
  std::vector<Value> items;
  items.reserve(node_->children.size());
  for (const Node& child : node_->children) items.emplace_back(child, child.key);
  return items;
}

std::size_t Value::index_among(std::span<const std::string_view> names) const {
  const auto found = std::ranges::find(names, node_->text);
  if (found != names.end()) return static_cast<std::size_t>(found - names.begin());
  const std::vector<std::string> known(names.begin(), names.end());
  throw InputError(node_->source, in_quotes(key_) + " cannot be " + describe(*node_), suggest(node_->text, known, ""));
}

}  // namespace crossway::scenario
