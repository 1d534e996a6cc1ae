#include "edit/ground/ground.hpp"

namespace crossway::edit {
namespace {

Ref terrain_ref() { return {.kind = "terrain"}; }

std::optional<Ref> apply(const Edit& edit) {
  if (edit.op == "add") {
    ground::add_stroke(edit);
  } else if (edit.op == "set") {
    ground::set_terrain_field(edit);
  } else if (edit.op == "clear") {
    const std::string section = edit.request["what"].text();
    if (section != "sculpt" && section != "patch") refuse("the terrain has no such part", "clear sculpt or patch");
    edit.document->erase(KeyPath(section));
  } else {
    edit.refuse_op();
  }
  return terrain_ref();
}

void annotate(const Model& /*model*/, const Ref& ref, Sheet& sheet) {
  if (ref.kind != "site") return;
  sheet.groups.push_back({.title = "Ground", .links = {{.label = "Terrain and water", .ref = terrain_ref()}}});
}

}  // namespace

Subject ground_subject() {
  return {.kinds = {"terrain"},
          .inspect = [](const Model& model, const Ref&) { return ground::terrain_sheet(model); },
          .apply = apply,
          .annotate = annotate};
}

}  // namespace crossway::edit
