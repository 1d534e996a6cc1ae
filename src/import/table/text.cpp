// A table as text: its encoding, its separator and its quotes.

#include <iconv.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <ranges>
#include <stdexcept>
#include <utility>

#include "import/table/formats.hpp"

namespace crossway::table {
namespace {

constexpr std::size_t kSampleBytes = 1U << 15U;
constexpr std::string_view kSeparators = "\t;|,";  // A tie goes to the first, since a comma may be a decimal one.

bool is_high(char letter) { return static_cast<unsigned char>(letter) >= 0x80; }
bool ends_line(char letter) { return letter == '\n' || letter == '\r'; }

/// Nothing if the bytes are not in that encoding.
std::optional<std::string> to_utf8(std::string_view bytes, const char* encoding) {
  iconv_t opened = iconv_open("UTF-8", encoding);
  if (reinterpret_cast<std::intptr_t>(opened) == -1) throw std::runtime_error(std::string("iconv lacks ") + encoding);
  const std::unique_ptr<void, decltype(&iconv_close)> converter(opened, iconv_close);
  std::string source(bytes);
  std::string text(3 * bytes.size(), '\0');
  char* in = source.data();
  char* out = text.data();
  std::size_t in_left = source.size();
  std::size_t out_left = text.size();
  iconv(opened, &in, &in_left, &out, &out_left);
  if (in_left > 0) return std::nullopt;
  text.resize(text.size() - out_left);
  return text;
}

/// Without a mark, UTF-16 shows by the zero byte of each digit and separator.
const char* wide_encoding(std::string_view bytes) {
  if (bytes.starts_with("\xFF\xFE")) return "UTF-16LE";
  if (bytes.starts_with("\xFE\xFF")) return "UTF-16BE";
  const std::size_t size = std::min(bytes.size(), kSampleBytes);
  std::array<std::size_t, 2> zeros{};
  for (std::size_t i = 0; i < size; ++i) zeros.at(i % 2) += bytes[i] == '\0' ? 1 : 0;
  if (std::max(zeros[0], zeros[1]) <= size / 8) return nullptr;
  return zeros[1] > zeros[0] ? "UTF-16LE" : "UTF-16BE";
}

/// An accented letter and the plain one after it are often a Chinese character too, but Chinese has few such.
bool looks_chinese(std::string_view bytes) {
  int balance = 0;
  for (std::size_t i = 0; i + 1 < bytes.size(); ++i) {
    if (!is_high(bytes[i])) continue;
    ++i;
    balance += is_high(bytes[i]) ? 1 : -1;
  }
  return balance > 0;
}

std::string decode(std::string_view bytes, const std::string& file) {
  std::optional<std::string> text;
  if (const char* wide = wide_encoding(bytes)) {
    text = to_utf8(bytes.substr(0, bytes.size() - (bytes.size() % 2)), wide);
  } else {
    text = std::ranges::any_of(bytes, is_high) ? to_utf8(bytes, "UTF-8") : std::string(bytes);
    if (!text && looks_chinese(bytes)) text = to_utf8(bytes, "GB18030");
    if (!text) text = to_utf8(bytes, "CP1252");
    if (!text) text = to_utf8(bytes, "ISO-8859-1");
  }
  if (text) text->erase(text->find_last_not_of('\0') + 1);
  if (!text || text->contains('\0')) {
    throw InputError({file}, "the file is neither text nor an .xlsx workbook", "save it as .csv or .xlsx");
  }
  if (text->starts_with("\uFEFF")) text->erase(0, 3);
  return std::move(*text);
}

/// Outside quotes, and not counting a tab that only pads another separator.
std::size_t count_in(std::string_view line, char separator) {
  std::size_t count = 0;
  bool is_quoted = false;
  char before = '\0';
  for (const char letter : line) {
    if (letter == '"') is_quoted = !is_quoted;
    const bool pads = letter == '\t' && (before == ',' || before == ';');
    if (letter == separator && !is_quoted && !pads) ++count;
    before = letter;
  }
  return count;
}

/// The one that divides the most lines into the most parts, up to four. A space, if that divides far more.
char separator_of(std::string_view text) {
  std::string sample(text.substr(0, kSampleBytes));
  std::ranges::replace(sample, '\r', '\n');
  const auto score = [&](char separator) {
    std::size_t sum = 0;
    for (const auto line : std::views::split(sample, '\n')) {
      const std::string_view words = separator == ' ' ? bare(std::string_view(line)) : std::string_view(line);
      if (!words.starts_with('#')) sum += std::min<std::size_t>(3, count_in(words, separator));
    }
    return sum;
  };
  const char best = std::ranges::max(kSeparators, {}, score);
  return score(' ') > 4 * score(best) ? ' ' : best;
}

class Splitter {
 public:
  Splitter(std::string_view text, char separator, int line, const std::string& file)
      : rest_(text), separator_(separator), line_(line), file_(&file) {}

  std::vector<Row> rows() {
    std::vector<Row> all;
    std::size_t cells = 0;
    while (!rest_.empty()) {
      Row row = next_row();
      cells += row.cells.size();
      if (cells > kMostCells) refuse_size(*file_);
      if (!row.cells.empty()) all.push_back(std::move(row));
    }
    return all;
  }

 private:
  Row next_row() {
    Row row{.line = line_};
    for (std::size_t column = 0;; ++column) {
      if (column > kMostCells) refuse_size(*file_);
      const std::string_view cell = bare(next_cell());
      if (separator_ == ' ' && !row.cells.empty() && (cell == "AM" || cell == "PM")) {
        row.cells.back().append(" ").append(cell);
        --column;
      } else if (!cell.empty()) {
        row.cells.resize(column);
        row.cells.push_back(narrowed(cell));
      }
      if (!rest_.starts_with(separator_)) break;
      rest_.remove_prefix(1);
    }
    if (!rest_.empty()) rest_.remove_prefix(rest_.starts_with("\r\n") ? 2 : 1);
    ++line_;
    return row;
  }

  /// It lasts until the next call.
  std::string_view next_cell() {
    while (rest_.starts_with(' ')) rest_.remove_prefix(1);
    if (!rest_.starts_with('"')) return up_to_separator();
    const int first_line = line_;
    quoted_.clear();
    for (bool goes_on = true; goes_on;) {
      const std::size_t close = rest_.find('"', 1);
      if (close == std::string_view::npos) {
        throw InputError({*file_, first_line}, "a quotation mark opens a cell here, and none closes it",
                         "add the closing one, or remove this one");
      }
      quoted_ += rest_.substr(1, close - 1);
      rest_.remove_prefix(close + 1);
      goes_on = rest_.starts_with('"');
      if (goes_on) quoted_ += '"';
    }
    line_ += static_cast<int>(std::ranges::count(quoted_, quoted_.contains('\n') ? '\n' : '\r'));
    return quoted_ += up_to_separator();
  }

  std::string_view up_to_separator() {
    const auto* end =
        std::ranges::find_if(rest_, [&](char letter) { return letter == separator_ || ends_line(letter); });
    const std::string_view cell(rest_.begin(), end);
    rest_.remove_prefix(cell.size());
    return cell;
  }

  std::string_view rest_;
  char separator_;
  int line_;
  const std::string* file_;
  std::string quoted_;
};

/// A spreadsheet that opened a file with the wrong separator saves each line as one cell.
void split_whole_lines(Sheet& sheet) {
  if (std::ranges::any_of(sheet.rows, [](const Row& row) { return row.cells.size() > 1; })) return;
  std::string text;
  for (const Row& row : sheet.rows) text.append(row[0]).append("\n");
  const char separator = separator_of(text);
  if (separator == ' ') return;
  for (Row& row : sheet.rows) {
    std::vector<Row> parts = Splitter(row[0], separator, row.line, sheet.file).rows();
    row.cells = parts.empty() ? std::vector<std::string>() : std::move(parts.front().cells);
  }
  std::erase_if(sheet.rows, [](const Row& row) { return row.cells.empty(); });
}

}  // namespace

Sheet parse_text(std::string_view bytes, const std::string& file) {
  const std::string whole = decode(bytes, file);
  std::string_view text = whole;
  std::string_view first = text.substr(0, text.find_first_of("\r\n"));
  if (first.starts_with('"')) first.remove_prefix(1);
  const bool is_told = first.size() > 4 && first[3] == '=' && heading_key(first.substr(0, 3)) == "sep";
  if (is_told) text.remove_prefix(std::min(text.size(), text.find_first_of("\r\n")));
  Sheet sheet{.file = file, .rows = Splitter(text, is_told ? first[4] : separator_of(text), 1, file).rows()};
  split_whole_lines(sheet);
  return sheet;
}

}  // namespace crossway::table
