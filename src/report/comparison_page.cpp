#include <algorithm>
#include <format>
#include <span>

#include "report/comparison.hpp"
#include "report/page.hpp"
#include "report/plot.hpp"

namespace crossway::report {
namespace {

using Level = ResultRow::Level;
using Row = Comparison::Row;
using Figure = Comparison::Figure;

/// Beyond this a browser grows slow, so further junctions are only in the CSV.
constexpr std::size_t kMostBytes = 4'000'000;
constexpr std::size_t kMostPlotted = 40;
constexpr double kPixelsPerVariant = 30;

Cell value_cell(const Figure& figure, const Measure& measure) {
  return {figure.value ? estimate_text(*figure.value, measure) : ""};
}

Cell difference_cell(const Figure& figure, const Measure& measure) {
  if (!figure.difference) return {};
  Cell cell{estimate_text(*figure.difference, measure, true)};
  if (!figure.difference->is_significant()) {
    cell.look = Cell::Look::Muted;
  } else if (measure.better != 0) {
    cell.look = figure.difference->mean * measure.better > 0 ? Cell::Look::Good : Cell::Look::Bad;
  }
  return cell;
}

std::string name_of(const Comparison& comparison, std::size_t variant) {
  return std::format("{}. {}", variant + 1, comparison.variants[variant].name);
}

TextTable site_table(const Comparison& comparison) {
  const Row& site = comparison.rows.front();
  TextTable table{.columns = {{"Measure", "", true}, {"Variant", "", true}, {"Mean"}}};
  if (site.variants.size() > 1) table.columns.insert(table.columns.end(), {{"Difference from 1"}, {"It is", "", true}});
  for (std::size_t index = 0; index < kMeasures.size(); ++index) {
    if (!is_worth_showing(site, index)) continue;
    const Measure& measure = kMeasures.at(index);
    const std::string label = std::format("{}{}{}", measure.label, measure.unit.empty() ? "" : ", ", measure.unit);
    for (std::size_t variant = 0; variant < site.variants.size(); ++variant) {
      const Figure& figure = site.variants[variant].at(index);
      const Cell difference = difference_cell(figure, measure);
      std::vector<Cell> cells{{variant == 0 ? label : ""},
                              {name_of(comparison, variant)},
                              value_cell(figure, measure),
                              difference,
                              {figure.difference ? std::string(verdict_on(*figure.difference)) : "", difference.look}};
      cells.resize(table.columns.size());
      table.rows.push_back({std::move(cells)});
    }
  }
  return table;
}

/// Each variant's delay, or its difference, with its interval.
std::string delay_plot(const Comparison& comparison, std::optional<Estimate> Figure::* part, const std::string& label) {
  const Row& site = comparison.rows.front();
  const auto count = static_cast<double>(site.variants.size());
  Axis names{.label = "Variant", .range = {0, count}};
  Span range;
  for (std::size_t variant = 0; variant < site.variants.size(); ++variant) {
    names.ticks.push_back({count - 0.5 - variant, std::to_string(variant + 1)});
    const Estimate estimate = (site.variants[variant][Measure::Delay].*part).value_or(Estimate{});
    range.from = std::min(range.from, estimate.mean - estimate.margin.value_or(0));
    range.to = std::max(range.to, estimate.mean + estimate.margin.value_or(0));
  }
  Plot plot({.label = label, .range = round_range(range.from * 1.05, std::max(range.to * 1.05, 0.1))}, names,
            kPixelsPerVariant * std::max(count, 2.0));
  plot.line(std::array{Vec2{0, 0}, Vec2{0, count}}, "#6b7683", 1, true);
  for (std::size_t variant = 0; variant < site.variants.size(); ++variant) {
    const std::optional<Estimate>& estimate = site.variants[variant][Measure::Delay].*part;
    if (!estimate) continue;
    const double y = names.ticks[variant].at;
    if (const auto margin = estimate->margin) {
      plot.whisker({estimate->mean - *margin, y}, {estimate->mean + *margin, y}, series_colour(variant));
    }
    plot.dot({estimate->mean, y}, series_colour(variant));
  }
  return plot.svg(label + ", by variant");
}

void add_site(Page& page, const Comparison& comparison) {
  page.section("Whole site");
  page.table(site_table(comparison));
  if (comparison.variants.size() > kMostPlotted) return;
  page.figure(delay_plot(comparison, &Figure::value, "Control delay, s"),
              "Mean control delay, with its 95% confidence interval.");
  if (comparison.variants.size() < 2) return;
  page.figure(delay_plot(comparison, &Figure::difference, "Difference in control delay from variant 1, s"),
              "A difference whose interval crosses the dashed line is not significant.");
}

/// A line for each variant of each place. Each measure has its mean, and beside it the difference.
TextTable places_table(std::span<const Row> rows, std::initializer_list<Measure::Index> measures, std::string caption) {
  TextTable table{.caption = std::move(caption), .columns = {{"Place", "", true}, {"Variant"}}};
  const bool has_differences = rows.front().variants.size() > 1;
  for (const Measure::Index index : measures) {
    table.columns.push_back({std::string(kMeasures.at(index).label), std::string(kMeasures.at(index).unit)});
    if (has_differences) table.columns.push_back({"Difference", "from 1"});
  }
  for (const Row& row : rows) {
    if (std::ranges::none_of(measures, [&](Measure::Index index) { return is_worth_showing(row, index); })) continue;
    const std::string place = row.place.level == Level::Junction ? "Junction" : row.place.name;
    for (std::size_t variant = 0; variant < row.variants.size(); ++variant) {
      std::vector<Cell> cells{{variant == 0 ? place : ""}, {std::to_string(variant + 1)}};
      for (const Measure::Index index : measures) {
        cells.push_back(value_cell(row.variants[variant].at(index), kMeasures.at(index)));
        if (has_differences) cells.push_back(difference_cell(row.variants[variant].at(index), kMeasures.at(index)));
      }
      table.rows.push_back(
          {std::move(cells), row.place.level == Level::Junction || row.place.level == Level::Approach});
    }
  }
  return table;
}

void add_junction(Page& page, std::span<const Row> rows) {
  using enum Measure::Index;
  const std::array tables{places_table(rows, {Served, Delay}, "Vehicles, by approach and movement"),
                          places_table(rows, {Stops, Queue95}, "Stops and queues"),
                          places_table(rows, {Walkers, WalkerDelay}, "People on foot, by crosswalk")};
  if (std::ranges::all_of(tables, [](const TextTable& table) { return table.rows.empty(); })) return;
  page.subsection(rows.front().place.junction);
  for (const TextTable& table : tables) {
    if (!table.rows.empty()) page.table(table);
  }
}

void add_junctions(Page& page, const Comparison& comparison) {
  std::span<const Row> rest = std::span(comparison.rows).subspan(1);
  if (rest.empty()) return;
  page.section("Junctions");
  page.note("A difference in grey is not significant. Green is significantly better than variant 1, and red worse.");
  while (!rest.empty() && page.bytes() < kMostBytes) {
    const auto is_elsewhere = [&](const Row& row) { return row.place.junction != rest.front().place.junction; };
    const auto count = static_cast<std::size_t>(std::ranges::find_if(rest, is_elsewhere) - rest.begin());
    add_junction(page, rest.first(count));
    rest = rest.subspan(count);
  }
  if (!rest.empty()) page.note("The other junctions are left out for their size. --tables writes them all as CSV.");
}

}  // namespace

std::string comparison_page(const Comparison& comparison) {
  Page page("Comparison", design_of(comparison));
  page.section("Variants");
  std::vector<Page::Fact> names;
  names.reserve(comparison.variants.size());
  for (const Comparison::Variant& variant : comparison.variants) {
    names.emplace_back(std::format("Variant {}", names.size() + 1), variant.name);
  }
  names.append_range(comparison.facts);
  page.facts(names);
  if (!comparison.warnings.empty()) page.warnings(comparison.warnings);
  add_site(page, comparison);
  add_junctions(page, comparison);
  page.section("Method");
  page.paragraph(
      "Every variant ran on the same seeds. A difference is taken from variant 1 seed by seed, and then averaged. "
      "± gives the 95% confidence interval of a mean, by Student's t; one seed gives none. A difference is significant "
      "if its interval leaves out zero. Each is tested by itself, so of twenty that are truly zero, one is expected to "
      "pass by chance. Overall delay is the mean over vehicles and people on foot together.");
  if (const std::string csv = comparison_csv(comparison); csv.size() < kMostBytes) {
    page.download("Save the tables as CSV", "comparison.csv", csv);
  }
  return page.html();
}

}  // namespace crossway::report
