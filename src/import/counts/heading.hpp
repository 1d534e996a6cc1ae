#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "import/counts/words.hpp"
#include "import/table/table.hpp"

namespace crossway::counts {

struct Column {
  Role role = Role::Count;
  Meaning meaning;
  std::string title;  ///< Its words, from the top down.
  std::string time;   ///< Where the times run across the sheet.
  std::string cell;   ///< Of its lowest heading.
};

struct Heading {
  std::vector<Column> columns;
  int line = 0;

  /// The first with that role.
  [[nodiscard]] std::optional<std::size_t> find(Role role) const;
  [[nodiscard]] bool has_labels() const;
};

/// Whether it has a number, a time or a mark for "not counted", and is not a heading of times.
bool holds_data(const table::Row& row);
/// `*`, a dash, "n/a" or nothing.
bool is_uncounted(std::string_view cell);

/// The heading that rows without data end in, if they do. `first` is the row of data after them.
std::optional<Heading> read_heading(std::span<const table::Row> above, const table::Row& first);

}  // namespace crossway::counts
