#include "edit/props/mentions.hpp"

#include "edit/paths/references.hpp"

namespace crossway::edit::props {
namespace {

/// A copy is called as in "ID.3".
bool names(const Value& name, const std::string& id) {
  const std::string text = name.is_text() ? name.text() : "";
  return text == id ||
         (text.starts_with(id + ".") && text.find_first_not_of("0123456789", id.size() + 1) == std::string::npos);
}

/// `body` is the key that an end may have the name under.
void mend_spring(Document& document, const KeyPath& spring, std::string_view body, const std::string& id,
                 const std::string& new_id) {
  for (const char* end : {"from", "to"}) {
    const KeyPath path = document.get(spring / end).is_table() ? spring / end / body : spring / end;
    if (!names(document.get(path), id)) continue;
    if (new_id.empty()) {
      document.erase(spring);
      return;
    }
    document.set(path, new_id + document.get(path).text().substr(id.size()));
  }
}

}  // namespace

void mend_mentions(Document& document, std::string_view section, const std::string& id, const std::string& new_id) {
  if (section == "building") {
    for (const char* walks : {"walk", "surge"}) paths::rename_places(document, walks, {{id, new_id}});
  } else if (section != "obstacle") {
    for (std::size_t i = document.ids("spring").size(); i-- > 0;) {
      mend_spring(document, KeyPath("spring") / i, section == "car" ? "car" : "prop", id, new_id);
    }
  }
}

}  // namespace crossway::edit::props
