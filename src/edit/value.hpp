#pragma once

#include <concepts>
#include <cstddef>
#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "core/vec.hpp"

namespace crossway::edit {

/// Throws an InputError about an edit, which has no file and no line.
[[noreturn]] void refuse(std::string_view cause, std::string_view fix);

/// A value of a TOML file or of a JSON message. A time of day is its seconds.
class Value {
 public:
  using List = std::vector<Value>;
  using Member = std::pair<std::string, Value>;
  using Table = std::vector<Member>;  ///< In the order written.

  /// Nothing: JSON's null, or a key that is left out.
  Value() = default;
  template <std::same_as<bool> Flag>
  Value(Flag flag) : held_(flag) {}
  template <class Number>
    requires(std::is_arithmetic_v<Number> && !std::same_as<Number, bool>)
  Value(Number number) : held_(static_cast<double>(number)) {}
  Value(const char* text) : held_(std::string(text)) {}
  Value(std::string_view text) : held_(std::string(text)) {}
  Value(std::string text) : held_(std::move(text)) {}
  Value(List list) : held_(std::move(list)) {}
  Value(Table table) : held_(std::move(table)) {}
  /// Points are rounded to the centimetre, so that files stay easy to read.
  Value(Vec2 point);
  Value(Vec3 point);

  /// Members that are nothing are left out.
  static Value table(std::initializer_list<Member> members = {});
  template <class Range>
  static Value list_of(const Range& items) {
    return List(items.begin(), items.end());
  }

  [[nodiscard]] bool is_nothing() const { return held_.index() == 0; }
  [[nodiscard]] bool is_flag() const { return std::holds_alternative<bool>(held_); }
  [[nodiscard]] bool is_number() const { return std::holds_alternative<double>(held_); }
  [[nodiscard]] bool is_text() const { return std::holds_alternative<std::string>(held_); }
  [[nodiscard]] bool is_list() const { return std::holds_alternative<List>(held_); }
  [[nodiscard]] bool is_table() const { return std::holds_alternative<Table>(held_); }

  // Each of these refuses a value of another type.

  [[nodiscard]] bool flag() const;
  [[nodiscard]] double number() const;
  /// A whole number from 0 to below `size`.
  [[nodiscard]] std::size_t index(std::size_t size) const;
  /// A number serves as a name too.
  [[nodiscard]] std::string text() const;
  /// Of [x, y] or [x, y, z], within 100 km of the origin.
  [[nodiscard]] Vec2 point() const;
  [[nodiscard]] std::vector<Vec2> points() const;
  /// Nothing counts as empty, and becomes so if it is changed.
  [[nodiscard]] const List& list() const;
  List& list();
  [[nodiscard]] const Table& members() const;

  [[nodiscard]] double number_or(double usual) const { return is_nothing() ? usual : number(); }
  [[nodiscard]] bool flag_or(bool usual) const { return is_nothing() ? usual : flag(); }
  [[nodiscard]] std::string text_or(std::string_view usual) const { return is_nothing() ? std::string(usual) : text(); }
  /// A list's items, or any other value alone: "a list of one name may be written as the name".
  [[nodiscard]] List items() const;

  /// Nothing, unless this is a table with that key.
  const Value& operator[](std::string_view key) const;
  /// Sets a key of a table, or takes it out if `value` is nothing.
  Value& put(std::string_view key, Value value);
  /// The member to change, which is added if it is not there.
  Value& member(std::string_view key);

  /// The order of a table's keys does not matter.
  bool operator==(const Value& other) const;

 private:
  std::variant<std::monostate, bool, double, std::string, List, Table> held_;
};

/// To that many decimals.
double rounded(double number, int decimals = 2);

/// Refuses text that is not JSON, or that nests too deeply.
Value from_json(std::string_view text);
std::string to_json(const Value& value);

}  // namespace crossway::edit
