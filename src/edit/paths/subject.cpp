#include "edit/subject.hpp"

#include "edit/paths/ops.hpp"
#include "edit/paths/references.hpp"

namespace crossway::edit {
namespace {

bool is_way(const Ref& ref) { return ref.kind == paths::kFootpath || ref.kind == paths::kCourse; }

Sheet inspect(const Model& model, const Ref& ref) {
  if (is_way(ref)) return paths::way_sheet(model, ref);
  return ref.kind == "spawner" ? paths::spawner_sheet(model, ref) : paths::walk_sheet(model, ref);
}

std::optional<Ref> apply(const Edit& edit) {
  if (!is_way(edit.ref)) return edit.ref.kind == "spawner" ? paths::change_spawner(edit) : paths::change_walk(edit);
  std::optional<Ref> selected = edit.op == "add" ? paths::add_way(edit) : paths::change_way(edit);
  if (edit.ref.kind == paths::kCourse) {
    paths::keep_cars_on_courses(edit);
  } else {
    paths::mark_crossings(edit);
    paths::drop_idle_spawners(edit);
  }
  return selected;
}

void annotate(const Model& model, const Ref& ref, Sheet& sheet) {
  if (ref.kind != "site") return;
  if (Group people = paths::people_links(model); !people.links.empty()) sheet.groups.push_back(std::move(people));
}

}  // namespace

Subject path_subject() {
  return {.kinds = {paths::kFootpath, paths::kCourse, "spawner", "walk", "surge"},
          .outline = paths::outline_paths,
          .inspect = inspect,
          .apply = apply,
          .annotate = annotate};
}

}  // namespace crossway::edit
