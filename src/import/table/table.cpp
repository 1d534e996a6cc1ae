#include "import/table/table.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>
#include <cmath>

#include "import/gzip.hpp"
#include "import/table/formats.hpp"

namespace crossway::table {
namespace {

/// No-break, narrow, zero-width and ideographic spaces, and a byte order mark.
constexpr std::array<std::string_view, 5> kWideSpaces{"\u00A0", "\u202F", "\u200B", "\u3000", "\uFEFF"};
constexpr std::array<std::string_view, 6> kWideMarks{"（", "）", "：", "，", "、", "–"};

bool is_ascii(char letter) { return static_cast<unsigned char>(letter) < 0x80; }
bool is_blank(char letter) { return static_cast<unsigned char>(letter) <= ' '; }

std::string_view without_spaces(std::string_view text) {
  for (std::size_t before = 0; before != text.size();) {
    while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
    while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
    if (text.empty() || (is_ascii(text.front()) && is_ascii(text.back()))) break;
    before = text.size();
    for (const std::string_view space : kWideSpaces) {
      if (text.starts_with(space)) text.remove_prefix(space.size());
      if (text.ends_with(space)) text.remove_suffix(space.size());
    }
  }
  return text;
}

}  // namespace

void refuse_size(const std::string& file) {
  throw InputError({file}, "the file holds more than 256 MB or 20 million cells", "cut it down to what the run needs");
}

std::string_view bare(std::string_view cell) {
  cell = without_spaces(cell);
  if (cell.size() > 2 && cell.starts_with("=\"") && cell.ends_with('"'))
    return without_spaces(cell.substr(2, cell.size() - 3));
  if (cell.size() > 1 && cell[0] == '\'' && std::isdigit(static_cast<unsigned char>(cell[1])) != 0) {
    cell.remove_prefix(1);
    if (cell.ends_with('\'')) cell.remove_suffix(1);
  }
  return cell;
}

std::string narrowed(std::string_view cell) {
  std::string text(cell);
  // U+FF01 to U+FF5E mirror ASCII, and are EF BC 81 to EF BD 9E.
  for (std::size_t at = 0; (at = text.find('\xEF', at)) != std::string::npos && at + 2 < text.size(); ++at) {
    const int row = static_cast<unsigned char>(text[at + 1]) - 0xBC;
    const int code = (64 * row) + static_cast<unsigned char>(text[at + 2]) - 0x60;
    if (code > ' ' && code <= '~') text.replace(at, 3, 1, static_cast<char>(code));
  }
  return text;
}

std::vector<Sheet> read_sheets(const std::filesystem::path& file, const Source& named_at) {
  return parse_sheets(GzipStream(file, named_at).read_rest(kMostBytes), file.string());
}

std::vector<Sheet> parse_sheets(std::string_view bytes, const std::string& file) {
  if (bytes.starts_with("PK\x03\x04")) return parse_xlsx(bytes, file);
  if (bytes.starts_with("\xD0\xCF\x11\xE0")) {
    throw InputError({file}, "this is an old .xls workbook, or one with a password, and those are not read",
                     "save it as .xlsx or .csv, without a password");
  }
  if (bytes.starts_with("%PDF")) throw InputError({file}, "a PDF is not read", "ask for the table as .xlsx or .csv");
  std::vector<Sheet> sheets;
  sheets.push_back(parse_text(bytes, file));
  return sheets;
}

std::string cell_name(const Row& row, std::size_t column) {
  std::string letters;
  for (std::size_t left = column + 1; left > 0; left = (left - 1) / 26) {
    letters.insert(letters.begin(), static_cast<char>('A' + ((left - 1) % 26)));
  }
  return letters + std::to_string(row.line);
}

std::optional<double> number_in(std::string_view cell) {
  if (cell.starts_with('+')) cell.remove_prefix(1);
  std::string with_point;
  if (const std::size_t comma = cell.find(','); comma != std::string_view::npos) {
    with_point = cell;
    with_point[comma] = '.';
    cell = with_point;
  }
  double value = 0;
  const auto [end, error] = std::from_chars(cell.begin(), cell.end(), value);
  return error == std::errc{} && end == cell.end() && std::isfinite(value) ? std::optional(value) : std::nullopt;
}

std::string heading_key(std::string_view cell) {
  std::string key;
  for (const char letter : cell) {
    const auto code = static_cast<unsigned char>(letter);
    if (is_ascii(letter)) {
      if (std::isalnum(code) != 0) key += static_cast<char>(std::tolower(code));
      continue;
    }
    key += letter;
    const auto drop = [&](std::string_view mark) {
      if (key.ends_with(mark)) key.resize(key.size() - mark.size());
    };
    std::ranges::for_each(kWideSpaces, drop);
    std::ranges::for_each(kWideMarks, drop);
  }
  return key;
}

}  // namespace crossway::table
