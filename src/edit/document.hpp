#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "edit/key_path.hpp"
#include "edit/text/toml_text.hpp"
#include "edit/value.hpp"

namespace crossway::edit {

/// A scenario's TOML text, read and changed as values. A change rewrites only what differs, so it is safe to get a
/// whole entry, alter it and set it again: comments, order and spelling stay as they were everywhere else.
///
/// Where the file imports another, each section lists the imported entries first, as if they were written here, and a
/// change to one is kept by its id.
class Document {
 public:
  /// `text` must be valid TOML. `imported` is a table of the imported sections, if there are any.
  explicit Document(std::string text = {}, std::shared_ptr<const Value> imported = {});

  [[nodiscard]] const std::string& text() const { return text_.text(); }

  /// Nothing if the file does not have it. The reference lasts until the next change.
  [[nodiscard]] const Value& get(const KeyPath& path) const;
  /// Makes the tables on the way. Nothing takes a key or an item out. The index after a list's last adds an item.
  /// An arm that is a bare name becomes a table when it is given a key.
  void set(const KeyPath& path, const Value& value);
  /// Into a list, so that it comes to be at the path's last index.
  void insert(const KeyPath& path, const Value& value);
  void erase(const KeyPath& path) { set(path, {}); }
  /// Appends an entry to a section that is a list, and gives its path.
  KeyPath add(std::string_view section, const Value& entry);

  /// Of a section's entries, in order. One with no `id` is called "#" and its index. Arms are not among the roads.
  [[nodiscard]] std::vector<std::string> ids(std::string_view section) const;
  /// Takes such an id, or that of an arm as a road.
  [[nodiscard]] std::optional<KeyPath> find(std::string_view section, std::string_view id) const;
  /// Likewise, and refuses one that is not there.
  [[nodiscard]] KeyPath path_of(std::string_view section, std::string_view id) const;
  /// `stem` and the lowest number from 1 that no entry of any section has as its id.
  [[nodiscard]] std::string fresh_id(std::string_view stem) const;
  [[nodiscard]] bool is_imported(const KeyPath& path) const;

 private:
  void rewrite(const KeyPath& path, const Value& value, bool inserts);
  void rewrite_imported(const std::string& section, std::size_t index, const Value& entry);
  void rewrite_section(const std::string& section, const Value& entries);
  void keep_change(const std::string& section, const Value& original, const Value& entry);
  void merge(const std::string& section);
  [[nodiscard]] std::size_t imported_count(std::string_view section) const;

  TomlText text_;
  std::shared_ptr<const Value> imported_;
  Value merged_;  ///< The sections that `imported_` has, with the text's changes and its own entries.
};

}  // namespace crossway::edit
