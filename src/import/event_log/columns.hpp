#pragma once

#include <cstddef>
#include <initializer_list>
#include <optional>
#include <string_view>

#include "import/table/table.hpp"

namespace crossway::event_log {

/// Beyond every row, so its cells are empty.
constexpr auto kNoColumn = static_cast<std::size_t>(-1);

struct Columns {
  std::size_t time = kNoColumn;
  std::size_t date = kNoColumn;  ///< If it is apart from the time.
  std::size_t code = kNoColumn;
  std::size_t parameter = kNoColumn;
  std::size_t device = kNoColumn;
  std::size_t first_row = 0;  ///< After any titles and headings.
};

/// By their headings or, without those, by what they hold. Nothing for a sheet that is no event log.
std::optional<Columns> find_columns(const table::Sheet& sheet);

/// The column whose heading is the earliest of `keys`, in the form of `table::heading_key`.
std::size_t column_headed(const table::Row& row, std::initializer_list<std::string_view> keys);
std::size_t device_column(const table::Row& row);

}  // namespace crossway::event_log
