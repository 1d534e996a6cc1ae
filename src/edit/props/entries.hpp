#pragma once

// The entries of a section, and their ids.

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "edit/subject.hpp"

namespace crossway::edit::props {

struct Entry {
  Ref ref;
  std::size_t index = 0;  ///< In its section, and so in the scenario's list.
  Value keys;

  [[nodiscard]] KeyPath path() const { return KeyPath(ref.kind) / index; }
  [[nodiscard]] bool has(std::string_view key) const { return !keys[key].is_nothing(); }
};

/// Refuses one that is not there.
Entry entry_of(const Model& model, const Ref& ref);
/// The id that it has, whether that is written or not.
std::string id_of(const Model& model, const Entry& entry);

/// Appends an entry with a new id.
Ref add_entry(const Edit& edit, std::string_view section, std::string_view stem, const Value& keys);
/// Writes down the ids and seeds that the entries from `first` on have from their places in the list.
void pin_entries(const Edit& edit, std::string_view section, std::size_t first);
/// Keeps the ids and seeds of those after it, and drops whatever cannot do without it.
void delete_entry(const Edit& edit, const Entry& entry);
/// Mends whatever names it.
Ref rename_entry(const Edit& edit, const Entry& entry);

/// A seed that no scatter has, or nothing if the next one's default will do.
Value fresh_scatter_seed(const Model& model);

}  // namespace crossway::edit::props
