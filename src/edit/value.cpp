#include "edit/value.hpp"

#include <algorithm>
#include <cmath>
#include <format>

#include "core/error.hpp"

namespace crossway::edit {
namespace {

constexpr double kFarthest = 1e5;

[[noreturn]] void refuse_type(const Value& value, std::string_view wanted) {
  constexpr std::size_t kMostShown = 60;
  const std::string shown = to_json(value);
  refuse(std::format("expected {}, but got {}", wanted, shown.size() > kMostShown ? "something else" : shown),
         std::format("give {}", wanted));
}

}  // namespace

void refuse(std::string_view cause, std::string_view fix) { throw InputError({}, cause, fix); }

double rounded(double number, int decimals) {
  const double scale = std::pow(10.0, decimals);
  return (std::round(number * scale) / scale) + 0.0;  // The sum turns -0 into 0.
}

Value::Value(Vec2 point) : held_(List{rounded(point.x), rounded(point.y)}) {}
Value::Value(Vec3 point) : held_(List{rounded(point.x), rounded(point.y), rounded(point.z)}) {}

Value Value::table(std::initializer_list<Member> members) {
  Value made = Table{};
  for (const auto& [key, value] : members) made.put(key, value);
  return made;
}

bool Value::flag() const {
  if (!is_flag()) refuse_type(*this, "true or false");
  return std::get<bool>(held_);
}

double Value::number() const {
  if (!is_number()) refuse_type(*this, "a number");
  return std::get<double>(held_);
}

std::size_t Value::index(std::size_t size) const {
  const double given = number();
  if (given < 0 || given >= static_cast<double>(size) || given != std::floor(given)) {
    refuse_type(*this, std::format("a whole number below {}", size));
  }
  return static_cast<std::size_t>(given);
}

std::string Value::text() const {
  if (is_number()) return std::format("{}", number());
  if (!is_text()) refuse_type(*this, "text");
  return std::get<std::string>(held_);
}

Vec2 Value::point() const {
  if (!is_list() || list().size() < 2 || list().size() > 3) refuse_type(*this, "a point, [x, y]");
  const Vec2 point{list()[0].number(), list()[1].number()};
  if (std::abs(point.x) > kFarthest || std::abs(point.y) > kFarthest) {
    refuse("a point is more than 100 km from the site's origin", "put it nearer");
  }
  return point;
}

std::vector<Vec2> Value::points() const {
  std::vector<Vec2> all(list().size());
  std::ranges::transform(list(), all.begin(), &Value::point);
  return all;
}

const Value::List& Value::list() const {
  static const List kNone;
  if (is_nothing()) return kNone;
  if (!is_list()) refuse_type(*this, "a list");
  return std::get<List>(held_);
}

Value::List& Value::list() {
  if (is_nothing()) held_ = List{};
  if (!is_list()) refuse_type(*this, "a list");
  return std::get<List>(held_);
}

const Value::Table& Value::members() const {
  static const Table kNone;
  if (is_nothing()) return kNone;
  if (!is_table()) refuse_type(*this, "a table");
  return std::get<Table>(held_);
}

Value::List Value::items() const { return is_list() || is_nothing() ? list() : List(1, *this); }

const Value& Value::operator[](std::string_view key) const {
  static const Value kNothing;
  if (!is_table()) return kNothing;
  const auto found = std::ranges::find(members(), key, &Member::first);
  return found == members().end() ? kNothing : found->second;
}

Value& Value::member(std::string_view key) {
  if (is_nothing()) held_ = Table{};
  if (!is_table()) refuse_type(*this, "a table");
  auto& table = std::get<Table>(held_);
  const auto found = std::ranges::find(table, key, &Member::first);
  return found != table.end() ? found->second : table.emplace_back(key, Value()).second;
}

Value& Value::put(std::string_view key, Value value) {
  if (!value.is_nothing()) {
    member(key) = std::move(value);
  } else if (is_table()) {
    std::erase_if(std::get<Table>(held_), [&](const Member& each) { return each.first == key; });
  }
  return *this;
}

bool Value::operator==(const Value& other) const {
  if (!is_table() || !other.is_table()) return held_ == other.held_;
  const auto is_within = [](const Value& part, const Value& whole) {
    return std::ranges::all_of(part.members(), [&](const Member& each) { return whole[each.first] == each.second; });
  };
  const auto is_known = [&](const Member& each) {
    return each.second.is_nothing() || !(*this)[each.first].is_nothing();
  };
  return is_within(*this, other) && std::ranges::all_of(other.members(), is_known);
}

}  // namespace crossway::edit
