#include "edit/props/fields.hpp"

#include <cctype>
#include <utility>

#include "edit/props/figure.hpp"

namespace crossway::edit::props {

Field number_field(const Entry& entry, std::string key, std::string label, double value, std::string unit, Span range) {
  const bool is_set = entry.has(key);
  return {.key = std::move(key),
          .label = std::move(label),
          .value = rounded(value, 3),
          .is_set = is_set,
          .unit = std::move(unit),
          .least = range.from,
          .most = range.to};
}

Field whole_field(const Entry& entry, std::string key, std::string label, double value, Span range) {
  Field field = number_field(entry, std::move(key), std::move(label), value, "", range);
  field.type = "whole";
  return field;
}

Field name_field(const Model& model, const Entry& entry) {
  return {.key = "id", .label = "Name", .type = "text", .value = id_of(model, entry)};
}

Group place_group(Vec2 at, std::optional<double> angle) {
  Group group{.title = "Position",
              .fields = {{.key = "x", .label = "Eastward", .value = rounded(at.x), .unit = "m"},
                         {.key = "y", .label = "Northward", .value = rounded(at.y), .unit = "m"}}};
  if (!angle) return group;
  group.fields.push_back(
      {.key = "angle_deg", .label = "Angle", .value = degrees_of(*angle), .unit = "°", .least = -360, .most = 360});
  return group;
}

Group place_group(const Entry& entry) {
  const std::vector<Vec2> points = points_of(entry.keys);
  const std::size_t part = entry.ref.part.value_or(points.size());
  if (part >= points.size()) return place_group(middle_of(entry.keys), angle_of(entry.keys));
  Group group = place_group(points[part], std::nullopt);
  group.title = "This corner";
  return group;
}

Group size_group(const Entry& entry, Vec3 size, Span sides, Span heights) {
  return {.title = "Size",
          .fields = {number_field(entry, "length", "Length", size.x, "m", sides),
                     number_field(entry, "width", "Width", size.y, "m", sides),
                     number_field(entry, "height", "Height", size.z, "m", heights)}};
}

std::optional<Vec3> size_after(const Edit& edit, Vec3 size) {
  if (key_of(edit) == "length") return Vec3{edit.request["value"].number_or(size.x), size.y, size.z};
  if (key_of(edit) == "width") return Vec3{size.x, edit.request["value"].number_or(size.y), size.z};
  return edit.op == "scale" ? std::optional(size * factor_of(edit)) : std::nullopt;
}

std::string title_of(std::string_view name) {
  std::string title(name);
  title.front() = static_cast<char>(std::toupper(title.front()));
  return title;
}

}  // namespace crossway::edit::props
