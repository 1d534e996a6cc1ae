// An Office Open XML workbook (ECMA-376): the values of its visible tabs.

#include <algorithm>
#include <charconv>
#include <chrono>
#include <cmath>
#include <cstdint>
#include <format>
#include <functional>
#include <utility>

#include "import/table/formats.hpp"
#include "import/xml/reader.hpp"

namespace crossway::table {
namespace {

constexpr std::size_t kMostColumns = 16'384;
constexpr std::int64_t kDay = 86'400'000;  // In milliseconds.
constexpr double kLastSerial = 200'000;
constexpr int kSerialOf1970 = 25'569;
constexpr int kDaysTo1904 = 1462;

/// What a cell's style makes of a number.
struct Style {
  bool has_date = false;
  bool has_time = false;
};

Style built_in_style(int id) {
  const auto within = [id](int low, int high) { return id >= low && id <= high; };
  return {.has_date = within(14, 17) || id == 22 || within(27, 31) || id == 36 || within(50, 54) || within(57, 58),
          .has_time = within(18, 22) || within(32, 35) || within(45, 47) || within(55, 56)};
}

Style style_of(std::string_view code) {
  std::string letters;
  for (std::size_t i = 0; i < code.size(); ++i) {
    const char letter = code[i];
    if (letter == '\\' || letter == '_' || letter == '*') {
      ++i;
    } else if (letter == '"' || (letter == '[' && !code.substr(i).starts_with("[h"))) {
      i = std::min(code.size(), code.find(letter == '"' ? '"' : ']', i + 1));
    } else {
      letters += letter;
    }
  }
  return {letters.find_first_of("yYdD") != std::string::npos, letters.find_first_of("hHsS") != std::string::npos};
}

/// Some programs give every element a prefix.
std::string_view local(std::string_view name) { return name.substr(name.find(':') + 1); }

struct Address {
  int line = 0;
  std::size_t column = 0;
};

class Workbook {
 public:
  Workbook(std::string_view bytes, const std::string& file) : archive_(bytes, file), file_(file) {}

  std::vector<Sheet> sheets() {
    const std::vector<std::pair<std::string, std::string>> tabs = read_tabs();
    read_styles();
    walk("xl/sharedStrings.xml", nullptr, [&](std::string_view name) {
      if (name == "si") strings_.push_back(counted(std::exchange(text_, {}), 1));
    });
    std::vector<Sheet> all;
    all.reserve(tabs.size());
    for (const auto& [name, part] : tabs) all.push_back({.file = file_, .name = name, .rows = read_rows(part)});
    return all;
  }

 private:
  using Open = std::function<void(std::string_view name, const xml::Element& element)>;
  using Close = std::function<void(std::string_view name)>;

  /// Gathers the text of values in `text_`. Returns whether there is such a part.
  bool walk(const std::string& part, const Open& open, const Close& close = nullptr) {
    const std::optional<std::string> bytes = archive_.unpack(part);
    if (!bytes) return false;
    bool is_value = false;
    const auto opened = [&](const xml::Element& element, int /*depth*/) {
      const std::string_view name = local(element.name());
      if (name == "rPh") return false;  // How a word is pronounced.
      is_value = name == "t" || name == "v";
      if (open) open(name, element);
      return true;
    };
    const auto closed = [&](std::string_view name) {
      is_value = false;
      if (close) close(local(name));
    };
    const auto gather = [&](std::string_view text) { text_ += is_value ? text : ""; };
    xml::parse(*bytes, std::format("{} ({})", file_, part), {.open = opened, .close = closed, .text = gather});
    return true;
  }

  /// The name and the part of each.
  std::vector<std::pair<std::string, std::string>> read_tabs() {
    std::map<std::string, std::string, std::less<>> parts;
    walk("xl/_rels/workbook.xml.rels", [&](std::string_view name, const xml::Element& element) {
      if (name != "Relationship") return;
      const std::string target(element.required("Target"));
      parts.emplace(element.required("Id"), target.starts_with('/') ? target.substr(1) : "xl/" + target);
    });
    std::vector<std::pair<std::string, std::string>> tabs;
    walk("xl/workbook.xml", [&](std::string_view name, const xml::Element& element) {
      if (name == "workbookPr") is_from_1904_ = element.flag("date1904");
      if (name != "sheet" || element.text("state").value_or("visible") != "visible") return;
      const auto part = parts.find(element.text("r:id").value_or(""));
      tabs.emplace_back(element.text("name").value_or(""),
                        part != parts.end() ? part->second : std::format("xl/worksheets/sheet{}.xml", tabs.size() + 1));
    });
    if (!tabs.empty()) return tabs;
    throw InputError({file_}, "this is a zip file, but not an .xlsx workbook with a visible tab",
                     "unpack it, or save it as .xlsx or .csv");
  }

  void read_styles() {
    std::map<int, Style> custom;
    bool is_of_cells = false;
    walk("xl/styles.xml", [&](std::string_view name, const xml::Element& element) {
      if (name.ends_with("Xfs")) is_of_cells = name == "cellXfs";
      if (name != "numFmt" && name != "xf") return;
      const int id = element.integer("numFmtId").value_or(0);
      if (name == "numFmt") custom.emplace(id, style_of(element.text("formatCode").value_or("")));
      if (name == "xf" && is_of_cells) styles_.push_back(custom.contains(id) ? custom.at(id) : built_in_style(id));
    });
  }

  std::vector<Row> read_rows(const std::string& part) {
    std::map<int, Row> rows;
    Address at;
    std::string type;
    std::size_t style = 0;
    bool has_formula = false;
    const auto open = [&](std::string_view name, const xml::Element& element) {
      if (name == "row") at = {.line = std::clamp(element.integer("r").value_or(at.line + 1), 0, 1 << 24)};
      if (name == "mergeCell") spread(rows, element.required("ref"));
      if (name == "f") has_formula = true;
      if (name != "c") return;
      if (const auto reference = element.text("r")) at = address_of(*reference);
      type = element.text("t").value_or("n");
      style = static_cast<std::size_t>(element.integer("s").value_or(0));
      has_formula = false;
      text_.clear();
    };
    const auto close = [&](std::string_view name) {
      if (name != "c") return;
      // It must not pass for an empty cell.
      const bool is_unworked = has_formula && text_.empty() && type != "str";
      put(rows, at, is_unworked ? "=(a formula that was never worked out)" : value_of(type, style));
      ++at.column;
    };
    if (!walk(part, open, close)) throw InputError({file_}, "the workbook lacks its part " + part, "save it again");
    std::vector<Row> listed;
    listed.reserve(rows.size());
    for (auto& [line, row] : rows) listed.push_back(std::move(row));
    return listed;
  }

  [[nodiscard]] Address address_of(std::string_view reference) const {
    Address address;
    const std::size_t digits = std::min(reference.size(), reference.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ"));
    for (const char letter : reference.substr(0, digits)) {
      address.column = (address.column * 26) + static_cast<std::size_t>(letter - 'A' + 1);
    }
    std::from_chars(reference.begin() + digits, reference.end(), address.line);
    if (digits > 3 || address.column == 0 || address.column > kMostColumns || address.line < 1 ||
        address.line > 1 << 24) {
      throw InputError({file_}, std::format("the workbook has a cell at \"{}\"", reference), "save it again");
    }
    --address.column;
    return address;
  }

  [[nodiscard]] std::string value_of(std::string_view type, std::size_t style) const {
    const std::optional<double> number = xml::to_number(text_);
    if (!number || (type != "s" && type != "n" && type != "b")) return text_;
    if (type == "b") return *number == 0 ? "FALSE" : "TRUE";
    if (type == "n") return shown(*number, style < styles_.size() ? styles_[style] : Style());
    if (*number >= 0 && *number < static_cast<double>(strings_.size()))
      return strings_[static_cast<std::size_t>(*number)];
    throw InputError({file_}, "the workbook lacks the text of a cell", "save it again");
  }

  [[nodiscard]] std::string shown(double number, Style style) const {
    if ((!style.has_date && !style.has_time) || number < 0 || number > kLastSerial)
      return std::format("{:.15g}", number);
    const std::int64_t all = std::llround(number * kDay);
    const bool has_day = number >= 2;
    const std::int64_t time = has_day ? all % kDay : all;
    std::string clock = std::format("{:02}:{:02}:{:02}", time / 3'600'000, time / 60'000 % 60, time / 1000 % 60);
    if (time % 1000 != 0) clock += std::format(".{:03}", time % 1000);
    if (!has_day) return clock;
    const std::chrono::year_month_day day(
        std::chrono::sys_days(std::chrono::days((all / kDay) - kSerialOf1970 + (is_from_1904_ ? kDaysTo1904 : 0))));
    const std::string date = std::format("{:04}-{:02}-{:02}", static_cast<int>(day.year()),
                                         static_cast<unsigned>(day.month()), static_cast<unsigned>(day.day()));
    return time == 0 && !style.has_time ? date : date + " " + clock;
  }

  /// Each of the cells that are merged holds their text. A number stays in the first, so that it is counted once.
  void spread(std::map<int, Row>& rows, std::string_view range) {
    const Address first = address_of(range.substr(0, range.find(':')));
    const Address last = address_of(range.substr(range.find(':') + 1));
    const auto row = rows.find(first.line);
    const std::string text(row != rows.end() ? row->second[first.column] : "");
    if (text.empty() || number_in(text)) return;
    for (auto each = row; each != rows.end() && each->first <= last.line; ++each) {
      for (std::size_t column = first.column; column <= last.column; ++column) put(rows, {each->first, column}, text);
    }
  }

  void put(std::map<int, Row>& rows, Address at, std::string_view given) {
    const std::string_view text = bare(given);
    if (text.empty()) return;
    Row& row = rows[at.line];
    row.line = at.line;
    const std::size_t size = std::max(row.cells.size(), at.column + 1);
    std::string cell = counted(narrowed(text), std::max<std::size_t>(1, size - row.cells.size()));
    row.cells.resize(size);
    row.cells[at.column] = std::move(cell);
  }

  /// A small file can ask for much memory, with far columns or by using one long text again and again.
  std::string counted(std::string text, std::size_t cells) {
    cells_ += cells;
    bytes_ += text.size();
    if (cells_ > kMostCells || bytes_ > kMostBytes) refuse_size(file_);
    return text;
  }

  Archive archive_;
  std::string file_;
  bool is_from_1904_ = false;
  std::vector<Style> styles_;
  std::vector<std::string> strings_;
  std::string text_;
  std::size_t cells_ = 0;
  std::size_t bytes_ = 0;
};

}  // namespace

std::vector<Sheet> parse_xlsx(std::string_view bytes, const std::string& file) {
  return Workbook(bytes, file).sheets();
}

}  // namespace crossway::table
