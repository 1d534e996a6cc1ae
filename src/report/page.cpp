#include "report/page.hpp"

#include <algorithm>
#include <array>
#include <format>

namespace crossway::report {
namespace {

constexpr std::string_view kStyle = R"(
*{box-sizing:border-box;print-color-adjust:exact;-webkit-print-color-adjust:exact}
body{margin:0 auto;max-width:980px;padding:36px 40px 60px;color:#1c2530;background:#fff;
font:15px/1.5 system-ui,"Segoe UI",Roboto,"Noto Sans","PingFang SC","Microsoft YaHei",sans-serif;overflow-wrap:anywhere}
h1{font-size:30px;line-height:1.2;margin:0}
header p{margin:4px 0 0;color:#566270}
h2{font-size:22px;margin:44px 0 12px;padding-bottom:5px;border-bottom:2px solid #1c2530;break-after:avoid}
h3{font-size:17px;margin:28px 0 8px;break-after:avoid}
p{margin:8px 0}a{color:#1560a8}
nav{margin:14px 0;display:flex;flex-wrap:wrap;gap:2px 18px;font-size:14px}
.note,figcaption{font-size:13px;color:#566270}
.headlines{display:flex;flex-wrap:wrap;gap:10px;margin:16px 0;break-inside:avoid}
.headlines div{flex:1 1 120px;padding:10px 14px;background:#f1f4f7;border-radius:6px;font-size:13px;color:#566270}
.headlines b{display:block;font-size:23px;font-weight:600;color:#1c2530}
dl{display:grid;grid-template-columns:minmax(auto,170px) 1fr;gap:4px 20px;margin:12px 0;font-size:14px}
dt{color:#566270}dd{margin:0}
.warnings{margin:12px 0;padding:8px 14px 8px 30px;background:#fff7e3;border-left:4px solid #e3a008;font-size:14px;white-space:pre-line}
.table{overflow-x:auto;margin:14px 0}
table{border-collapse:collapse;width:100%;font-size:13px;font-variant-numeric:tabular-nums;overflow-wrap:normal}
caption{text-align:left;font-weight:600;font-size:14px;padding-bottom:4px;break-after:avoid}
th,td{padding:3px 8px;text-align:right;border-bottom:1px solid #e2e6eb}
td{white-space:nowrap}tr{break-inside:avoid}
th{vertical-align:bottom;font-weight:600;line-height:1.25;border-bottom:1.5px solid #1c2530}
th small{display:block;font-weight:400;color:#566270;font-size:11px}
.t{text-align:left}td.t{white-space:normal;overflow-wrap:break-word;max-width:240px}
.total{font-weight:600;background:#f1f4f7}
.good{color:#14733a;font-weight:600}.bad{color:#b3261e;font-weight:700;background:#fde9e7}.muted{color:#6b7683}
td i{display:inline-block;min-width:22px;border-radius:3px;text-align:center;font-style:normal;font-weight:600}
figure{margin:16px 0;break-inside:avoid}
figure>svg{display:block;width:100%;height:auto;font-size:12px}
.download{display:inline-block;padding:5px 14px;border:1px solid #1560a8;border-radius:5px;text-decoration:none;font-size:14px}
@page{margin:15mm}
@media(max-width:640px){body{padding:16px}}
@media print{body{padding:0;max-width:none;font-size:12px}nav,.download{display:none}
table,dl,.warnings{font-size:10px}th,td{padding:2px 5px}.table{overflow:visible}h2{margin-top:24px}}
)";

std::string base64(std::string_view bytes) {
  constexpr std::string_view kDigits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text;
  for (std::size_t at = 0; at < bytes.size(); at += 3) {
    const std::string_view group = bytes.substr(at, 3);
    std::uint32_t bits = 0;
    for (std::size_t i = 0; i < 3; ++i)
      bits = (bits << 8U) | (i < group.size() ? static_cast<unsigned char>(group[i]) : 0U);
    for (std::size_t i = 0; i < 4; ++i) text += i <= group.size() ? kDigits[(bits >> (18 - (6 * i))) & 63U] : '=';
  }
  return text;
}

std::string cell_html(const Cell& cell, bool is_text) {
  constexpr std::array<std::string_view, 5> kLooks{"", "good", "bad", "muted", ""};
  std::string classes(kLooks.at(std::to_underlying(cell.look)));
  if (is_text) classes += classes.empty() ? "t" : " t";
  std::string content = escaped(cell.text);
  if (cell.look == Cell::Look::Grade && !cell.text.empty()) {
    content = std::format(R"(<i style="background:{}">{}</i>)", grade_colour(cell.text.back()), content);
  }
  return std::format("<td{}>{}</td>", classes.empty() ? "" : " class=\"" + classes + '"', content);
}

}  // namespace

std::string escaped(std::string_view text) {
  std::string html;
  for (const char c : text) {
    if (std::string_view("&<>\"'").contains(c)) {
      html += std::format("&#{};", static_cast<int>(c));
    } else {
      html += static_cast<unsigned char>(c) < ' ' && c != '\n' ? ' ' : c;
    }
  }
  return html;
}

std::string_view grade_colour(char grade) {
  constexpr std::array<std::string_view, 6> kColours{"#8fd3a0", "#b9e09a", "#e9ec96", "#fbd57c", "#f7a76c", "#f07f76"};
  return grade >= 'A' && grade <= 'F' ? kColours.at(static_cast<std::size_t>(grade - 'A')) : "#e2e6eb";
}

Page::Page(std::string_view title, std::string_view subtitle) : title_(escaped(title)), subtitle_(escaped(subtitle)) {}

void Page::section(std::string_view heading) {
  sections_.push_back(escaped(heading));
  body_ += std::format("<h2 id=\"s{}\">{}</h2>\n", sections_.size(), sections_.back());
}

void Page::subsection(std::string_view heading) { body_ += "<h3>" + escaped(heading) + "</h3>\n"; }
void Page::paragraph(std::string_view text) { body_ += "<p>" + escaped(text) + "</p>\n"; }
void Page::note(std::string_view text) { body_ += "<p class=\"note\">" + escaped(text) + "</p>\n"; }

void Page::warnings(std::span<const std::string> texts) {
  if (texts.empty()) return;
  body_ += "<ul class=\"warnings\">";
  for (const std::string& text : texts) body_ += "<li>" + escaped(text) + "</li>";
  body_ += "</ul>\n";
}

void Page::headlines(std::span<const Fact> facts) {
  body_ += "<div class=\"headlines\">";
  for (const auto& [label, value] : facts) body_ += "<div><b>" + escaped(value) + "</b>" + escaped(label) + "</div>";
  body_ += "</div>\n";
}

void Page::facts(std::span<const Fact> facts) {
  body_ += "<dl>";
  for (const auto& [label, value] : facts) body_ += "<dt>" + escaped(label) + "</dt><dd>" + escaped(value) + "</dd>";
  body_ += "</dl>\n";
}

void Page::table(const TextTable& table) {
  body_ += "<div class=\"table\"><table>";
  if (!table.caption.empty()) body_ += "<caption>" + escaped(table.caption) + "</caption>";
  body_ += "<thead><tr>";
  const bool has_units = std::ranges::any_of(table.columns, [](const auto& column) { return !column.unit.empty(); });
  for (const TextTable::Column& column : table.columns) {
    body_ += std::format("<th{}>{}", column.is_text ? " class=\"t\"" : "", escaped(column.heading));
    if (has_units) body_ += "<small>" + (column.unit.empty() ? "&nbsp;" : escaped(column.unit)) + "</small>";
    body_ += "</th>";
  }
  body_ += "</tr></thead><tbody>\n";
  for (const TextTable::Row& row : table.rows) {
    body_ += row.is_total ? "<tr class=\"total\">" : "<tr>";
    for (std::size_t i = 0; i < table.columns.size(); ++i) {
      body_ += cell_html(i < row.cells.size() ? row.cells[i] : Cell{}, table.columns[i].is_text);
    }
    body_ += "</tr>\n";
  }
  body_ += "</tbody></table></div>\n";
}

void Page::figure(std::string_view svg, std::string_view caption) {
  body_ += std::format("<figure>{}<figcaption>{}</figcaption></figure>\n", svg, escaped(caption));
}

void Page::download(std::string_view label, std::string_view file_name, std::string_view csv) {
  body_ += std::format(
      "<p><a class=\"download\" download=\"{}\" href=\"data:text/csv;charset=utf-8;base64,{}\">{}</a></p>\n",
      escaped(file_name), base64(csv), escaped(label));
}

std::string Page::html() const {
  std::string links;
  for (std::size_t i = 0; sections_.size() >= 3 && i < sections_.size(); ++i) {
    links += std::format("<a href=\"#s{}\">{}</a>", i + 1, sections_[i]);
  }
  return std::format(R"(<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">
<meta name="viewport" content="width=device-width,initial-scale=1">
<link rel="icon" href="data:,">
<title>{0}</title><style>{1}</style></head><body>
<header><h1>{0}</h1><p>{2}</p></header><nav>{3}</nav>
{4}</body></html>
)",
                     title_, kStyle, subtitle_, links, body_);
}

}  // namespace crossway::report
