#include "scenario/toml/overrides.hpp"

#include <algorithm>
#include <charconv>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "core/text.hpp"
#include "scenario/names.hpp"

namespace crossway::scenario {
namespace {

using Type = Node::Type;

constexpr std::int64_t kMostLanes = 16;

/// What an entry of a list is called: its id or, failing that, the junction or road that it is about.
std::string name_of(const Node& entry) {
  for (const char* key : {"id", "junction", "road", "from"}) {
    if (const Node* name = entry.find(key)) return name->text;
  }
  return entry.type == Type::Text ? entry.text : "";
}

std::optional<std::size_t> as_index(std::string_view text) {
  std::size_t index = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), index);
  return error == std::errc{} && end == text.end() ? std::optional(index) : std::nullopt;
}

/// A node, and what remains of the key below it.
struct Place {
  Node* node = nullptr;
  std::string_view path;
  const Node* defaults = nullptr;  ///< For the node or, if it is a list, for its entries.

  [[nodiscard]] std::string_view first() const { return path.substr(0, path.find('.')); }
  [[nodiscard]] bool starts_with(std::string_view name) const {
    return !name.empty() && path.starts_with(name) && (path.size() == name.size() || path[name.size()] == '.');
  }
  [[nodiscard]] std::string_view after(std::string_view name) const {
    return path.substr(std::min(path.size(), name.size() + 1));
  }
};

class Override {
 public:
  Override(Node& document, Source source) : document_(&document), source_(std::move(source)) {
    if (const Node* defaults = document.find("defaults")) defaults_ = *defaults;
  }

  void assign(std::string_view path, const Node& value) {
    for (std::vector<Place> open{{.node = document_, .path = path}}; !open.empty();) {
      const Place place = open.back();
      open.pop_back();
      if (place.path.empty()) {
        const std::string key = place.node->key;
        *place.node = value;
        place.node->key = key;
        continue;
      }
      spell_out(*place.node);
      if (place.node != document_ && place.node->key.empty()) mark_changed(place.node->source);
      if (place.node->type == Type::List) {
        open.append_range(into_list(place));
      } else {
        open.push_back(into_table(place));
      }
    }
  }

 private:
  /// Layout blames a whole entry, so an entry's source also names the options that changed it.
  void mark_changed(Source& entry) const {
    if (entry.file.empty() || entry.file == source_.file) return;
    entry = {.file = describe_source(entry) + " with " + source_.file};
  }

  /// Replaces a shorthand with the form that has parts: a number of lanes, or an arm's bare name.
  void spell_out(Node& node) const {
    if (node.type == Type::Table || node.type == Type::List) return;
    if (node.key.ends_with("lanes") && node.type == Type::Integer && node.integer >= 0 && node.integer <= kMostLanes) {
      node.children.assign(static_cast<std::size_t>(node.integer), {.source = node.source});
      node.type = Type::List;
      node.text.clear();
    } else if (node.key.empty() && node.type == Type::Text) {
      node = table_with_id(node);
    } else {
      throw InputError(source_, "the key goes on after " + in_quotes(node.key) + ", which is a single value",
                       "end the key there");
    }
  }

  Place into_table(const Place& place) {
    Node& table = *place.node;
    std::string_view key = place.first();
    // The name of a vehicle type or a road may have dots of its own.
    for (const Node& child : table.children) {
      if (child.key.size() > key.size() && place.starts_with(child.key)) key = place.path.substr(0, child.key.size());
    }
    Place below{.node = table.find(key), .path = place.after(key)};
    if (&table == document_) below.defaults = defaults_.find(key);
    if (key == "arms") below.defaults = defaults_.find("road");
    if (below.node == nullptr) below.node = &table.children.emplace_back(new_child(place, key, below));
    return below;
  }

  /// Starts from the default, so that one part of that can be changed.
  [[nodiscard]] Node new_child(const Place& table, std::string_view key, const Place& below) const {
    const Node* inherited = table.defaults != nullptr ? table.defaults->find(key) : nullptr;
    if (inherited != nullptr) return *inherited;
    const bool is_list = table.node == document_ ? std::ranges::contains(kListSections, key)
                                                 : key != "to" && as_index(below.first()).has_value();
    return {.type = is_list ? Type::List : Type::Table, .source = source_, .key = std::string(key)};
  }

  /// The list's own entries and, for roads, the arms of junctions too.
  std::vector<Node*> entries_of(Node& list) {
    std::vector<Node*> entries;
    entries.reserve(list.children.size());
    for (Node& entry : list.children) entries.push_back(&entry);
    Node* junctions = document_->find("junction");
    if (&list != document_->find("road") || junctions == nullptr) return entries;
    for (Node& junction : junctions->children) {
      if (Node* arms = junction.find("arms")) {
        for (Node& arm : arms->children) entries.push_back(&arm);
      }
    }
    return entries;
  }

  std::vector<Place> into_list(const Place& place) {
    const bool every = place.first() == "*";
    std::vector<std::string> names;
    std::vector<Place> found;
    for (Node* entry : entries_of(*place.node)) {
      const std::string name = name_of(*entry);
      if (!name.empty()) names.push_back(name);
      if (every || place.starts_with(name)) found.emplace_back(entry, place.after(every ? "*" : name), place.defaults);
    }
    if (found.empty() && place.node == document_->find("signal")) found = add_signal(place);
    if (found.empty()) return {by_index(place, names)};
    // Of the ids "a" and "a.b", the key "a.b.c" means the longer.
    const auto rest = [](const Place& below) { return below.path.size(); };
    const std::size_t least = rest(std::ranges::min(found, {}, rest));
    std::erase_if(found, [&](const Place& below) { return rest(below) > least; });
    return found;
  }

  /// A junction may have a signal, or be given one, that the file has no entry for.
  std::vector<Place> add_signal(const Place& signals) {
    const Node* junctions = document_->find("junction");
    if (junctions == nullptr || as_index(signals.first())) return {};
    for (const Node& junction : junctions->children) {
      const std::string id = name_of(junction);
      if (!signals.starts_with(id)) continue;
      Node& signal = signals.node->children.emplace_back(Node{.source = source_});
      signal.children.push_back({.type = Type::Text, .source = source_, .key = "junction", .text = id});
      return {{.node = &signal, .path = signals.after(id), .defaults = signals.defaults}};
    }
    return {};
  }

  /// The index after the last adds an entry.
  [[nodiscard]] Place by_index(const Place& place, const std::vector<std::string>& names) const {
    std::vector<Node>& entries = place.node->children;
    const std::optional<std::size_t> index = as_index(place.first());
    if (!index || *index > entries.size()) {
      throw InputError(source_, in_quotes(place.node->key) + " has no entry " + in_quotes(place.first()),
                       suggest(place.first(), names, "count from 0; there are " + std::to_string(entries.size())));
    }
    if (*index == entries.size()) entries.push_back({.source = source_});
    return {.node = &entries[*index], .path = place.after(place.first()), .defaults = place.defaults};
  }

  Node* document_;
  Node defaults_;
  Source source_;
};

}  // namespace

void apply_override(Node& document, const std::string& assignment) {
  const Source source{.file = "--set " + assignment};
  const std::size_t equals = assignment.find('=');
  const std::string_view key = trimmed(std::string_view(assignment).substr(0, equals));
  if (equals == std::string::npos || key.empty() || key.starts_with('.') || key.ends_with('.')) {
    throw InputError(source, "an override needs a key and a value", "write KEY=VALUE, as in run.duration=600");
  }
  Override(document, source).assign(key, parse_value(trimmed(std::string_view(assignment).substr(equals + 1)), source));
}

}  // namespace crossway::scenario
