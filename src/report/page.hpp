#pragma once

// One self-contained HTML page. Every string given to it is plain text, and is escaped, unless it is called `svg`.

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace crossway::report {

/// Safe in an element and in a quoted attribute.
std::string escaped(std::string_view text);
/// Of a level of service.
std::string_view grade_colour(char grade);

struct Cell {
  enum class Look : std::uint8_t { Plain, Good, Bad, Muted, Grade };  ///< A grade ends in a level of service, A to F.

  std::string text;
  Look look = Look::Plain;
};

struct TextTable {
  struct Column {
    std::string heading;
    std::string unit;
    bool is_text = false;  ///< Aligned left.
  };
  struct Row {
    std::vector<Cell> cells;
    bool is_total = false;
  };

  std::string caption;
  std::vector<Column> columns;
  std::vector<Row> rows;
};

class Page {
 public:
  using Fact = std::pair<std::string, std::string>;

  Page(std::string_view title, std::string_view subtitle);

  /// A page of three sections or more starts with links to them.
  void section(std::string_view heading);
  void subsection(std::string_view heading);
  void paragraph(std::string_view text);
  /// In small print.
  void note(std::string_view text);
  void warnings(std::span<const std::string> texts);
  /// Large figures side by side, each a label and a value.
  void headlines(std::span<const Fact> facts);
  void facts(std::span<const Fact> facts);
  void table(const TextTable& table);
  void figure(std::string_view svg, std::string_view caption);
  /// A link that saves `csv`, which the page holds.
  void download(std::string_view label, std::string_view file_name, std::string_view csv);

  [[nodiscard]] std::size_t bytes() const { return body_.size(); }
  [[nodiscard]] std::string html() const;

 private:
  std::string title_;
  std::string subtitle_;
  std::vector<std::string> sections_;
  std::string body_;
};

}  // namespace crossway::report
