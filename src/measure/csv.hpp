#pragma once

// CSV for spreadsheets. Write numbers as they are, and all else through `csv_text`.

#include <string>
#include <string_view>

namespace crossway {

/// The byte order mark, without which Excel does not read a file as UTF-8.
constexpr std::string_view kCsvStart = "\xEF\xBB\xBF";
constexpr std::string_view kCsvLineEnd = "\r\n";

/// A cell of text, quoted where it must be. One that a spreadsheet could take for a formula gets a ' in front.
inline std::string csv_text(std::string_view text) {
  const std::size_t first = text.find_first_not_of(' ');
  const bool is_formula = first != std::string_view::npos && std::string_view("=+-@\t\r\n").contains(text[first]);
  // Where the list separator is a semicolon or a tab, those start a cell too.
  if (!is_formula && text.find_first_of(",;\"\t\r\n") == std::string_view::npos) return std::string(text);
  std::string cell = is_formula ? "\"'" : "\"";
  bool may_start_cell = false;
  for (const char c : text) {
    if (may_start_cell && std::string_view("=+-@").contains(c)) cell += '\'';
    if (c != ' ' && c != '"') may_start_cell = std::string_view(";\t\r\n").contains(c);
    cell.append(c == '"' ? 2 : 1, c);
  }
  return cell + '"';
}

}  // namespace crossway
