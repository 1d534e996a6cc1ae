#include "edit/subject.hpp"

#include <algorithm>

#include "edit/roads/parts.hpp"

namespace crossway::edit {
namespace roads {

double reach_of(const Edit& edit) { return std::clamp(edit.request["reach"].number_or(3), 0.0, 50.0); }

std::string new_id(const Edit& edit) {
  std::string id = edit.request["value"].text_or("");
  if (id.empty() || id.starts_with('-') || id.starts_with('#')) {
    refuse(R"(a name cannot be empty, or start with "-" or "#")", "start it with a letter");
  }
  return id;
}

}  // namespace roads

Subject road_subject() {
  return {.kinds = {"road", "junction", "crosswalk", "bus_stop"},
          .outline =
              [](const Model& model, Outline& outline) {
                roads::outline_roads(model, outline);
                roads::outline_roadside(model, outline);
              },
          .inspect =
              [](const Model& model, const Ref& ref) {
                if (ref.kind == "road") return roads::road_sheet(model, ref);
                return ref.kind == "junction" ? roads::junction_sheet(model, ref) : roads::roadside_sheet(model, ref);
              },
          .apply =
              [](const Edit& edit) {
                if (edit.ref.kind == "road") return roads::edit_road(edit);
                return edit.ref.kind == "junction" ? roads::edit_junction(edit) : roads::edit_roadside(edit);
              }};
}

}  // namespace crossway::edit
