#include "edit/props/mentions.hpp"

#include <algorithm>
#include <functional>

namespace crossway::edit::props {
namespace {

struct Renaming {
  std::string id;
  std::optional<std::string> new_id;

  /// A name, or nothing if what it names is gone. With `copies`, "ID.3" follows "ID".
  [[nodiscard]] Value of(const Value& name, bool copies = false) const {
    if (!name.is_text()) return name;
    const std::string text = name.text();
    const bool is_copy = copies && text.starts_with(id + ".") &&
                         text.find_first_not_of("0123456789", id.size() + 1) == std::string::npos;
    if (text != id && !is_copy) return name;
    return new_id ? Value(*new_id + text.substr(id.size())) : Value();
  }

  /// Likewise, for a name that may be under `key` in a table.
  [[nodiscard]] Value within(Value value, std::string_view key, bool copies = false) const {
    if (!value.is_table()) return of(value, copies);
    if (value[key].is_nothing()) return value;
    const Value name = of(value[key], copies);
    return name.is_nothing() ? name : value.put(key, name);
  }

  /// One place, a list of them, or a table of shares.
  [[nodiscard]] Value places(const Value& value) const {
    const auto is_share = [](const Value::Member& member) { return member.second.is_number(); };
    if (value.is_table() && std::ranges::all_of(value.members(), is_share)) {
      Value shares;
      for (const auto& [name, share] : value.members()) {
        if (const Value now = of(name); !now.is_nothing()) shares.put(now.text(), share);
      }
      return shares;
    }
    if (!value.is_list() || value.list().empty()) return within(value, "place");
    Value kept;
    for (const Value& place : value.list()) {
      if (Value now = within(place, "place"); !now.is_nothing()) kept.list().push_back(std::move(now));
    }
    return kept;
  }
};

/// Drops the entries that are left with no `from` or no `to`.
void mend_ends(Document& document, std::string_view section, const std::function<Value(const Value&)>& mend) {
  for (std::size_t i = document.get(KeyPath(section)).list().size(); i-- > 0;) {
    const KeyPath path = KeyPath(section) / i;
    Value entry = document.get(path);
    for (const char* key : {"from", "via", "to"}) entry.put(key, mend(entry[key]));
    if (entry == document.get(path)) continue;
    document.set(path, entry["from"].is_nothing() || entry["to"].is_nothing() ? Value() : entry);
  }
}

}  // namespace

void mend_mentions(Document& document, std::string_view section, const std::string& id,
                   const std::optional<std::string>& new_id) {
  const Renaming renaming{.id = id, .new_id = new_id};
  if (section == "building") {
    for (const char* walks : {"walk", "surge"}) {
      mend_ends(document, walks, [&](const Value& places) { return renaming.places(places); });
    }
  } else if (section != "obstacle") {
    const std::string_view key = section == "car" ? "car" : "prop";
    mend_ends(document, "spring", [&](const Value& end) { return renaming.within(end, key, true); });
  }
}

}  // namespace crossway::edit::props
