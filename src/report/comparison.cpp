#include "report/comparison.hpp"

#include <algorithm>
#include <format>
#include <utility>

#include "measure/csv.hpp"

namespace crossway::report {
namespace {

std::string label_of(const Measure& measure) {
  return measure.unit.empty() ? std::string(measure.label) : std::format("{}, {}", measure.label, measure.unit);
}

std::string text_line(std::string_view label, std::string_view variant, std::string_view value,
                      std::string_view difference, std::string_view verdict) {
  std::string line = std::format("{:<22}{:>8}{:>19}{:>20}  {}", label, variant, value, difference, verdict);
  line.erase(line.find_last_not_of(' ') + 1);
  return line + '\n';
}

std::string text_lines(const Comparison::Row& row, std::size_t index) {
  const Measure& measure = kMeasures.at(index);
  std::string text;
  for (std::size_t variant = 0; variant < row.variants.size(); ++variant) {
    const auto& [value, difference] = row.variants[variant].at(index);
    text += text_line(variant == 0 ? label_of(measure) : "", std::to_string(variant + 1),
                      value ? estimate_text(*value, measure) : "none",
                      difference ? estimate_text(*difference, measure, true) : "",
                      difference ? verdict_on(*difference) : "");
  }
  return text;
}

/// Never "-0.00".
double rounded_to(double number, int decimals) {
  const double scale = std::pow(10.0, decimals);
  return (std::round(number * scale) / scale) + 0.0;
}

/// The mean, and the ends of its interval.
std::string csv_cells(const std::optional<Estimate>& estimate) {
  const auto cell = [](double number) { return std::format("{:.4f}", rounded_to(number, 4)); };
  if (!estimate) return ",,";
  if (!estimate->margin) return cell(estimate->mean) + ",,";
  return std::format("{},{},{}", cell(estimate->mean), cell(estimate->mean - *estimate->margin),
                     cell(estimate->mean + *estimate->margin));
}

std::string_view csv_significance(const std::optional<Estimate>& difference) {
  if (!difference || !difference->margin) return "";
  return difference->is_significant() ? "yes" : "no";
}

}  // namespace

std::string_view level_name(ResultRow::Level level) {
  constexpr auto kNames = std::to_array<std::string_view>({"site", "junction", "approach", "movement", "crosswalk"});
  return kNames.at(std::to_underlying(level));
}

std::string estimate_text(const Estimate& estimate, const Measure& measure, bool is_difference) {
  const double mean = rounded_to(estimate.mean, measure.decimals);
  std::string text = std::format("{}{:.{}f}", is_difference && mean > 0 ? "+" : "", mean, measure.decimals);
  if (estimate.margin) text += std::format(" ± {:.{}f}", *estimate.margin, measure.decimals);
  return text;
}

std::string_view verdict_on(const Estimate& difference) {
  if (difference.mean == 0 && difference.margin.value_or(0) == 0) return "the same";
  if (!difference.margin) return "one seed: not tested";
  if (!difference.is_significant()) return "not significant";
  return difference.mean < 0 ? "lower" : "higher";
}

std::string design_of(const Comparison& comparison) {
  const std::vector<std::uint64_t>& seeds = comparison.seeds;
  std::string text = seeds.size() == 1
                         ? std::format("1 seed ({})", seeds.front())
                         : std::format("{} paired seeds ({} to {})", seeds.size(), seeds.front(), seeds.back());
  const Comparison::Variant& first = comparison.variants.front();
  const auto is_as_long = [&](const Comparison::Variant& other) {
    return other.duration == first.duration && other.warm_up == first.warm_up;
  };
  if (!std::ranges::all_of(comparison.variants, is_as_long)) return text;
  text += first.duration ? std::format(", runs of {:g} s", *first.duration) : ", runs until the roads are empty";
  if (first.warm_up > 0) text += std::format(" with the first {:g} s left out", first.warm_up);
  return text;
}

bool is_worth_showing(const Comparison::Row& row, std::size_t measure) {
  return std::ranges::any_of(row.variants, [&](const auto& figures) {
    const std::optional<Estimate>& value = figures.at(measure).value;
    return value && value->mean != 0;
  });
}

std::string comparison_text(const Comparison& comparison) {
  std::string text = design_of(comparison) + '\n';
  for (std::size_t number = 1; const Comparison::Variant& variant : comparison.variants) {
    text += std::format("{:>3}  {}\n", number++, variant.name);
  }
  text +=
      '\n' + text_line("Whole site", "Variant", "Mean", comparison.variants.size() > 1 ? "Difference from 1" : "", "");
  for (std::size_t measure = 0; measure < kMeasures.size(); ++measure) {
    if (is_worth_showing(comparison.rows.front(), measure)) text += text_lines(comparison.rows.front(), measure);
  }
  return text + (comparison.seeds.size() > 1 ? "\n± gives the 95% confidence interval.\n"
                                             : "\nOne seed gives no confidence interval: ask for more with --seeds.\n");
}

std::string comparison_csv(const Comparison& comparison) {
  std::string csv = std::format(
      "{}level,junction,name,measure,variant,seeds,mean,low,high,difference,difference_low,difference_high,significant{"
      "}",
      kCsvStart, kCsvLineEnd);
  for (const Comparison::Row& row : comparison.rows) {
    const std::string place =
        std::format("{},{},{}", level_name(row.place.level), csv_text(row.place.junction), csv_text(row.place.name));
    for (std::size_t measure = 0; measure < kMeasures.size(); ++measure) {
      for (std::size_t variant = 0; variant < row.variants.size(); ++variant) {
        const auto& [value, difference] = row.variants[variant].at(measure);
        if (!value) continue;
        csv += std::format("{},{},{},{},{},{},{}{}", place, kMeasures.at(measure).key,
                           csv_text(comparison.variants[variant].name), value->seeds, csv_cells(value),
                           csv_cells(difference), csv_significance(difference), kCsvLineEnd);
      }
    }
  }
  return csv;
}

}  // namespace crossway::report
