#pragma once

// Footpaths and courses are written alike, as points that may branch, and so are edited alike. Either is a way.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "edit/subject.hpp"

namespace crossway::edit::paths {

constexpr std::string_view kFootpath = "footpath";
constexpr std::string_view kCourse = "course";
constexpr double kUsualFootpathWidth = 2;

struct Point {
  std::string name;  ///< Its id, or the one that it has by default.
  Vec3 at;
  Value written;  ///< As a table, even if it is a bare position.

  [[nodiscard]] std::vector<std::string> branches() const;
};

struct Way {
  Ref ref;  ///< With no part.
  std::size_t index = 0;
  std::string name;  ///< Likewise its id or its default one.
  bool loop = false;
  std::optional<double> width;
  std::vector<Point> points;  ///< None for a course that comes from a file.

  [[nodiscard]] KeyPath entry() const { return KeyPath(ref.kind) / index; }
  [[nodiscard]] bool is_course() const { return ref.kind == kCourse; }
  [[nodiscard]] Ref part(std::size_t number) const { return {.kind = ref.kind, .id = ref.id, .part = number}; }
  [[nodiscard]] std::size_t legs() const { return loop || points.empty() ? points.size() : points.size() - 1; }
  [[nodiscard]] std::optional<double> width_at(std::size_t number) const;
  /// The part that `named` gives. Refuses one that it does not have.
  [[nodiscard]] std::size_t part_in(const Ref& named) const;
};

Way way_at(const Document& document, std::string_view kind, std::size_t index);
/// Refuses one that is not there.
Way way_of(const Document& document, const Ref& ref);
std::vector<Way> ways_of(const Document& document, std::string_view kind);

/// A point's table, or its bare position if it has nothing else.
Value as_written(const Value& point);
/// With a height only if it has one.
Value position_of(Vec3 at);
/// Nothing for none.
Value list_of_names(const std::vector<std::string>& names);
void set_point_key(Document& document, const Way& way, std::size_t part, std::string_view key, const Value& value);

/// A place on a way: one of its points, or where a new one would go.
struct Spot {
  Ref ref;
  Vec2 at;
  double gap = 0;    ///< From what was asked for.
  double along = 0;  ///< From the way's start.
  bool is_new = false;
};

/// On its line, as the model has it laid out.
Spot nearest_on_line(const Model& model, const Way& way, Vec2 at);
/// Refuses a course that comes from a file.
void require_points(const Way& way);
Spot nearest_point(const Way& way, Vec2 at);

}  // namespace crossway::edit::paths
