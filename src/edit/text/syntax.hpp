#pragma once

// Where each value of a TOML text is written. toml++ keeps neither comments nor the extent of a table.

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "edit/key_path.hpp"

namespace crossway::edit {

struct Syntax {
  enum class Form : std::uint8_t {
    Scalar,
    Array,    ///< [1, 2]
    Inline,   ///< { a = 1 }
    Section,  ///< Under a heading of its own, or the top of the file.
    Implied,  ///< `a`, from the heading [a.b].
    Dotted,   ///< `a`, from a.b = 1.
    Sections  ///< All the [[a]].
  };
  Form form = Form::Scalar;
  std::string key;
  std::vector<Syntax> children;

  // Offsets in the text.
  std::size_t start = 0;                  ///< Of its key or heading; of itself, in an array.
  std::size_t begin = 0;                  ///< Of the value.
  std::size_t end = 0;                    ///< For a section, after the last line that has a key of its own.
  std::size_t comma = std::string::npos;  ///< The one that follows it, within brackets.

  [[nodiscard]] bool is_one_piece() const {
    return form == Form::Scalar || form == Form::Array || form == Form::Inline;
  }
  [[nodiscard]] bool is_list() const { return form == Form::Array || form == Form::Sections; }
  /// Of the last thing in it, wherever that is written.
  [[nodiscard]] std::size_t last_end() const;
  [[nodiscard]] const Syntax* find(const KeyPath::Step& step) const;
  [[nodiscard]] const Syntax* find(const KeyPath& path) const;
};

/// `text` must be valid TOML.
Syntax scan_toml(std::string_view text);
Value value_of(const Syntax& syntax, std::string_view text);

std::size_t start_of_line(std::string_view text, std::size_t at);
/// After its line break.
std::size_t end_of_line(std::string_view text, std::size_t at);

}  // namespace crossway::edit
