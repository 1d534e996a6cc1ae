#pragma once

// What the headings and labels of a count sheet mean, in English and Chinese.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "scenario/count_sheet.hpp"

namespace crossway::counts {

/// What a column holds.
enum class Role : std::uint8_t {
  Count,
  Start,  ///< A time, or a range of them.
  End,
  Length,  ///< Of a bin, in minutes.
  Date,
  Node,
  Alias,  ///< It may tell one junction's rows from another's, or it may not.
  // Labels, in a long layout. A bare "North" is a leg under `From` and `To`, and a way of travel under `Direction`.
  From,
  To,
  Direction,
  Label,
  Other  ///< Nothing that matters here.
};
constexpr bool is_label(Role role) { return role >= Role::From && role <= Role::Label; }

/// `Count` for any heading that is none of the others.
Role role_of(std::string_view heading);

/// What some words say of the counts that they head.
struct Meaning {
  std::optional<scenario::Bound> bound;
  std::optional<scenario::Bound> point;  ///< A bare "North", which could be where it comes from or where it goes.
  std::optional<scenario::Bound> exit;   ///< The leg that it leaves by.
  std::optional<Turn> turn;
  std::optional<Kind> kind;
  bool walkers = false;
  bool on_crosswalk = false;
  bool is_total = false;
  bool is_on_red = false;   ///< Right turns that are counted apart from those on green.
  bool is_hourly = false;   ///< The unit is vehicles an hour.
  bool is_unknown = false;  ///< Some of the words mean nothing here, or contradict each other.
  std::string variety;      ///< Tells apart classes that are of one kind, such as rigid and articulated trucks.

  [[nodiscard]] bool has_place() const { return bound || point; }
  [[nodiscard]] bool has_class() const { return kind || walkers || on_crosswalk; }
  [[nodiscard]] bool says_anything() const { return has_place() || exit || turn || has_class() || is_total; }
  /// Takes from a wider heading whatever this one leaves open.
  void add(const Meaning& wider);
};

/// `under` is the role of the column that a label stands in.
Meaning meaning_of(std::string_view written, Role under = Role::Count);

/// Whether it names a row or a tab that sums others up: a total, an average, a peak hour.
bool is_summary(std::string_view words);

}  // namespace crossway::counts
