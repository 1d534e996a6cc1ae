#include "edit/subject.hpp"

#include <algorithm>
#include <array>

#include "edit/props/figure.hpp"
#include "edit/props/kinds.hpp"

namespace crossway::edit {
namespace props {
namespace {

std::array<Kind, 5> all_kinds() { return {prop_kind(), obstacle_kind(), building_kind(), car_kind(), scatter_kind()}; }

Kind kind_of(const Ref& ref) {
  const std::array kinds = all_kinds();
  return *std::ranges::find(kinds, ref.kind, &Kind::section);
}

void outline(const Model& model, Outline& outline) {
  outline_plan(model, outline);
  for (const Kind& kind : all_kinds()) {
    const std::vector<std::string> ids = model.document.ids(kind.section);
    const Value::List& entries = model.document.get(KeyPath(kind.section)).list();
    for (std::size_t i = 0; i < ids.size(); ++i) {
      const Ref ref{.kind = std::string(kind.section), .id = ids[i]};
      kind.outline(model, {.ref = ref, .index = i, .keys = entries.at(i)}, outline);
    }
  }
}

Sheet inspect(const Model& model, const Ref& ref) {
  return ref.kind == "plan" ? inspect_plan(model) : kind_of(ref).inspect(model, entry_of(model, ref));
}

/// A point goes alone, unless too few would be left.
bool deletes_whole(const Entry& entry) {
  const std::size_t points = points_of(entry.keys).size();
  return !entry.ref.part || (points > 0 && points <= (entry.has("outline") ? 3U : 2U));
}

/// "kiosk12" gives "kiosk".
std::string stem_of(const std::string& id) { return id.substr(0, id.find_last_not_of("0123456789") + 1); }

std::optional<Ref> apply(const Edit& edit) {
  if (edit.ref.kind == "plan") return edit_plan(edit);
  const Kind kind = kind_of(edit.ref);
  if (edit.op == "add") return kind.add(edit);
  Entry entry = entry_of(*edit.before, edit.ref);
  if (key_of(edit) == "id") return rename_entry(edit, entry);
  if (edit.op == "delete" && deletes_whole(entry)) {
    delete_entry(edit, entry);
    return std::nullopt;
  }
  if (edit.op == "duplicate") {
    entry.ref.part.reset();
    kind.change(edit, entry);
    return add_entry(edit, kind.section, stem_of(id_of(*edit.before, entry)), entry.keys);
  }
  kind.change(edit, entry);
  edit.document->set(entry.path(), entry.keys);
  return entry.ref;
}

void annotate(const Model& model, const Ref& ref, Sheet& sheet) {
  if (ref.kind != "site") return;
  if (std::vector<Link> links = scatter_links(model); !links.empty()) {
    sheet.groups.push_back({.title = "Scattered widely", .links = std::move(links)});
  }
}

}  // namespace
}  // namespace props

Subject prop_subject() {
  return {.kinds = {"prop", "obstacle", "building", "car", "scatter", "plan"},
          .outline = props::outline,
          .inspect = props::inspect,
          .apply = props::apply,
          .annotate = props::annotate};
}

}  // namespace crossway::edit
