#include "edit/document.hpp"

#include <algorithm>
#include <format>
#include <map>
#include <set>
#include <utility>

#include "scenario/toml/pieces.hpp"

namespace crossway::edit {
namespace {

const std::string* key_at(const KeyPath& path, std::size_t step) {
  return step < path.steps.size() ? std::get_if<std::string>(&path.steps[step]) : nullptr;
}

KeyPath without_first(const KeyPath& path, std::size_t count) {
  KeyPath rest;
  rest.steps.assign(path.steps.begin() + static_cast<std::ptrdiff_t>(count), path.steps.end());
  return rest;
}

/// An arm may be just its name.
std::string id_of(const Value& entry) { return entry.is_table() ? entry["id"].text_or("") : entry.text(); }

std::optional<std::size_t> index_of(const Value& entries, std::string_view id) {
  if (!entries.is_list()) return std::nullopt;
  const auto found = std::ranges::find(entries.list(), id, id_of);
  return found == entries.list().end() ? std::nullopt : std::optional<std::size_t>(found - entries.list().begin());
}

/// The arm that `path` goes through to one of its keys.
std::optional<KeyPath> arm_on(const KeyPath& path) {
  const std::string* list = key_at(path, 2);
  if (list == nullptr || *list != "arms" || key_at(path, 4) == nullptr) return std::nullopt;
  KeyPath arm = path;
  arm.steps.resize(4);
  return arm;
}

void gather_ids(const Value& value, std::set<std::string>& ids) {
  if (value.is_list()) {
    for (const Value& item : value.list()) gather_ids(item, ids);
  } else if (value.is_table()) {
    if (value["id"].is_text()) ids.insert(value["id"].text());
    for (const auto& [key, member] : value.members()) gather_ids(member, ids);
    for (const Value& arm : value["arms"].items()) ids.insert(id_of(arm));
  }
}

Value changed(Value entry, const Value& change) {
  for (const Value& key : change["unset"].items()) entry.put(key.text(), {});
  for (const auto& [key, value] : change.members()) {
    if (key != "unset" && key != "remove" && key != "id") entry.put(key, value);
  }
  return entry;
}

/// What is imported, with the changes made that reach the pieces of a road.
std::shared_ptr<const Value> with_pieces_changed(std::shared_ptr<const Value> imported, const Value& changes) {
  const Value& roads = (*imported)["road"];
  std::map<std::string, const Value*> shared;
  for (const Value& change : changes.list()) {
    const auto is_given = [&](std::string_view key) { return !change[key].is_nothing(); };
    if (!index_of(roads, id_of(change)) && std::ranges::none_of(scenario::kPlacingKeys, is_given))
      shared[id_of(change)] = &change;
  }
  if (shared.empty() || roads.is_nothing()) return imported;
  Value::List pieces;
  for (const Value& road : roads.list()) {
    const auto change = shared.find(std::string(scenario::whole_road_of(id_of(road))));
    if (change == shared.end()) {
      pieces.push_back(road);
    } else if (!(*change->second)["remove"].flag_or(false)) {
      pieces.push_back(changed(road, *change->second));
    }
  }
  return std::make_shared<const Value>(Value(*imported).put("road", std::move(pieces)));
}

/// Nothing where they are the same.
Value change_between(const Value& original, const Value& entry) {
  if (entry == original) return {};
  Value change = Value::table({{"id", original["id"]}});
  if (entry.is_nothing()) return change.put("remove", true);
  for (const auto& [key, value] : entry.members()) {
    if (value != original[key]) change.put(key, value);
  }
  for (const auto& [key, value] : original.members()) {
    if (entry[key].is_nothing()) change.member("unset").list().emplace_back(key);
  }
  return change;
}

}  // namespace

Document::Document(std::string text, std::shared_ptr<const Value> imported)
    : text_(std::move(text)), imported_(std::move(imported)) {
  if (!imported_) return;
  imported_ = with_pieces_changed(imported_, text_.root()["change"]["road"]);
  for (const auto& [section, entries] : imported_->members()) merge(section);
}

const Value& Document::get(const KeyPath& path) const {
  if (const auto arm = arm_on(path); arm && *key_at(path, 4) == "id" && get(*arm).is_text()) return get(*arm);
  const std::string* section = key_at(path, 0);
  return path.in(section != nullptr && !merged_[*section].is_nothing() ? merged_ : text_.root());
}

void Document::set(const KeyPath& path, const Value& value) { rewrite(path, value, false); }

void Document::insert(const KeyPath& path, const Value& value) { rewrite(path, value, true); }

KeyPath Document::add(std::string_view section, const Value& entry) {
  const KeyPath end = KeyPath(section) / get(KeyPath(section)).list().size();
  const std::string id = id_of(entry);
  set(end, entry);
  // One that takes the id of a removed import takes its place too.
  return imported_ && !id.empty() ? path_of(section, id) : end;
}

std::vector<std::string> Document::ids(std::string_view section) const {
  std::vector<std::string> all;
  const Value& entries = get(KeyPath(section));
  if (!entries.is_list()) return all;
  for (const Value& entry : entries.list()) all.push_back(entry["id"].text_or(std::format("#{}", all.size())));
  return all;
}

std::optional<KeyPath> Document::find(std::string_view section, std::string_view id) const {
  const Value& entries = get(KeyPath(section));
  if (id.empty()) return std::nullopt;
  if (const auto index = index_of(entries, id)) return KeyPath(section) / *index;
  if (id.starts_with('#')) {
    KeyPath path = KeyPath(section).along(id.substr(1));
    if (path.steps.size() == 2 && get(path).is_table() && key_at(path, 1) == nullptr) return path;
  }
  if (section != "road") return std::nullopt;
  const Value::List& junctions = get(KeyPath("junction")).list();
  for (std::size_t i = 0; i < junctions.size(); ++i) {
    if (const auto arm = index_of(junctions[i]["arms"], id)) return KeyPath("junction") / i / "arms" / *arm;
  }
  return std::nullopt;
}

KeyPath Document::path_of(std::string_view section, std::string_view id) const {
  const auto path = find(section, id);
  if (!path) refuse(std::format("there is no {} \"{}\"", section, id), "select it again: it may have been changed");
  return *path;
}

std::string Document::fresh_id(std::string_view stem) const {
  std::set<std::string> taken;
  gather_ids(text_.root(), taken);
  gather_ids(merged_, taken);
  // An entry with no id is called by its section or kind, and its index.
  for (const auto& [section, entries] : text_.root().members()) {
    if (!entries.is_list()) continue;
    for (std::size_t i = 0; const Value& entry : entries.list()) {
      if (entry["id"].is_nothing()) taken.insert(entry["kind"].text_or(section) + std::to_string(i));
      ++i;
    }
  }
  for (int number = 1;; ++number) {
    std::string id = std::format("{}{}", stem, number);
    if (!taken.contains(id)) return id;
  }
}

bool Document::is_imported(const KeyPath& path) const {
  const std::string* section = key_at(path, 0);
  if (!imported_ || section == nullptr || path.steps.size() < 2 || key_at(path, 1) != nullptr) return false;
  return std::get<std::size_t>(path.steps[1]) < imported_count(*section);
}

std::size_t Document::imported_count(std::string_view section) const {
  return merged_[section].is_nothing() ? 0 : merged_[section].list().size() - text_.root()[section].list().size();
}

void Document::rewrite(const KeyPath& path, const Value& value, bool inserts) {
  if (const auto arm = arm_on(path); arm && get(*arm).is_text()) {
    Value table = Value::table({{"id", get(*arm)}});
    put_at(table, without_first(path, arm->steps.size()), value, inserts);
    if (table.members().size() > 1 || table["id"] != get(*arm)) set(*arm, table);
    return;
  }
  const std::string* section = key_at(path, 0);
  if (section == nullptr || merged_[*section].is_nothing()) {
    text_.set(path, value, inserts);
  } else if (is_imported(path) && (!inserts || path.steps.size() > 2)) {
    const std::size_t index = std::get<std::size_t>(path.steps[1]);
    Value entry = merged_[*section].list()[index];
    put_at(entry, without_first(path, 2), value, inserts);
    rewrite_imported(*section, index, entry);
  } else {
    Value entries = merged_[*section];
    put_at(entries, without_first(path, 1), value, inserts);
    rewrite_section(*section, entries);
  }
}

void Document::rewrite_imported(const std::string& section, std::size_t index, const Value& entry) {
  Value::List& entries = merged_.member(section).list();
  const Value& originals = (*imported_)[section];
  const Value& original = originals.list()[*index_of(originals, id_of(entries[index]))];
  if (entry["id"] == original["id"]) {
    keep_change(section, original, entry);
    entries[index] = entry;
    return;
  }
  // Under another name it is the file's own.
  keep_change(section, original, {});
  entries.erase(entries.begin() + static_cast<std::ptrdiff_t>(index));
  if (!entry.is_nothing()) add(section, entry);
}

void Document::rewrite_section(const std::string& section, const Value& entries) {
  std::map<std::string, const Value*> kept;
  for (const Value& original : (*imported_)[section].list()) kept[id_of(original)] = nullptr;
  Value::List own;
  for (const Value& entry : entries.list()) {
    const auto found = kept.find(id_of(entry));
    if (found != kept.end() && found->second == nullptr) {
      found->second = &entry;
    } else {
      own.push_back(entry);
    }
  }
  for (const Value& original : (*imported_)[section].list()) {
    const Value* entry = kept[id_of(original)];
    keep_change(section, original, entry != nullptr ? *entry : Value());
  }
  text_.set(KeyPath(section), own);
  merge(section);
}

void Document::keep_change(const std::string& section, const Value& original, const Value& entry) {
  const KeyPath changes = KeyPath("change") / section;
  const Value& written = changes.in(text_.root());
  const auto index = index_of(written, id_of(original));
  const Value change = change_between(original, entry);
  // What the user wrote stays, though the imported file has come to say the same.
  if (index && !entry.is_nothing() && !written.list()[*index]["remove"].flag_or(false) &&
      changed(original, written.list()[*index]) == entry) {
    return;
  }
  if (!change.is_nothing() || (index && written.list().size() > 1)) {
    text_.set(changes / index.value_or(written.list().size()), change);
  } else if (index) {
    text_.set(text_.root()["change"].members().size() > 1 ? changes : changes.parent(), {});
  }
}

void Document::merge(const std::string& section) {
  std::map<std::string, const Value*> changes;
  for (const Value& change : text_.root()["change"][section].list()) changes[id_of(change)] = &change;
  Value::List entries;
  for (const Value& original : (*imported_)[section].list()) {
    const auto change = changes.find(id_of(original));
    if (change == changes.end()) {
      entries.push_back(original);
    } else if (!(*change->second)["remove"].flag_or(false)) {
      entries.push_back(changed(original, *change->second));
    }
  }
  entries.append_range(text_.root()[section].list());
  merged_.put(section, std::move(entries));
}

}  // namespace crossway::edit
