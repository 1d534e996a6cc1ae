#include "study/sweep.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <format>
#include <optional>
#include <ranges>
#include <string_view>

#include "core/error.hpp"
#include "core/text.hpp"

namespace crossway::study {
namespace {

constexpr std::size_t kMostSettings = 500;

struct Axis {
  std::string key;
  Source source;
  std::vector<std::string> values;
};

/// At the commas that are not within brackets or quotes.
std::vector<std::string_view> split(std::string_view text) {
  std::vector<std::string_view> items;
  std::size_t start = 0;
  int depth = 0;
  char quote = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char letter = text[i];
    if (quote != 0) {
      if (letter == '\\' && quote == '"') ++i;
      if (letter == quote) quote = 0;
    } else if (letter == '"' || (letter == '\'' && (depth > 0 || trimmed(text.substr(start, i - start)).empty()))) {
      quote = letter;
    } else if (letter == '[' || letter == '{') {
      ++depth;
    } else if (letter == ']' || letter == '}') {
      --depth;
    } else if (letter == ',' && depth == 0) {
      items.push_back(trimmed(text.substr(start, i - start)));
      start = i + 1;
    }
  }
  items.push_back(trimmed(text.substr(start)));
  return items;
}

/// The numbers of FROM..TO, FROM..TO:STEP or FROM:TO:STEP. Empty for anything else.
std::vector<double> numbers_of_range(std::string text, bool may_be_time) {
  const std::size_t dots = text.find("..");
  if (dots == std::string::npos && (may_be_time || std::ranges::count(text, ':') != 2)) return {};
  if (dots != std::string::npos) text.replace(dots, 2, ":");
  std::vector<double> numbers;
  for (const auto part : text | std::views::split(':')) {
    const char* const last = part.data() + part.size();
    const auto [end, error] = std::from_chars(part.data(), last, numbers.emplace_back());
    if (error != std::errc{} || end != last) return {};
  }
  return numbers.size() <= 3 ? numbers : std::vector<double>{};
}

std::vector<std::string> values_of(std::string_view item, const Axis& axis) {
  const bool may_be_time =
      axis.key.ends_with("clock_start") || axis.key.ends_with("from") || axis.key.ends_with("until");
  const std::vector<double> range = numbers_of_range(std::string(item), may_be_time);
  if (range.empty()) return {std::string(item)};
  const double step = std::copysign(range.size() == 3 ? range[2] : 1, range[1] - range[0]);
  const double steps = std::floor(((range[1] - range[0]) / step) + 1e-9);
  if (!std::isfinite(steps) || steps < 0 || steps >= kMostSettings || (steps < 1 && range[0] != range[1])) {
    throw InputError(axis.source, std::format("the range {} does not give from 2 to {} values", item, kMostSettings),
                     "write FROM..TO:STEP, as in 20..40:5");
  }
  std::vector<std::string> values(static_cast<std::size_t>(steps) + 1);
  for (std::size_t i = 0; i < values.size(); ++i) {
    values[i] = std::format("{:.12g}", (std::round((range[0] + (step * i)) * 1e9) / 1e9) + 0.0);
  }
  return values;
}

void add_assignment(std::string_view option, std::string_view assignment, std::vector<Axis>& axes) {
  const Source source{std::format("{} {}", option, assignment)};
  const std::size_t equals = assignment.find('=');
  const std::string key(trimmed(assignment.substr(0, equals)));
  if (equals == std::string_view::npos || key.empty()) {
    throw InputError(source, "it needs a key and its values", "write KEY=A,B,C, as in signal.centre.green=20,30,40");
  }
  auto axis = std::ranges::find(axes, key, &Axis::key);
  if (axis == axes.end()) axis = axes.insert(axis, {.key = key});
  axis->source = source;
  const std::vector<std::string_view> items = split(assignment.substr(equals + 1));
  for (const std::string_view item : items) {
    if (item.empty() && (items.size() > 1 || option != "--set")) {
      throw InputError(source, "one of its values is empty", "write the values with commas and no spaces, as in 20,30");
    }
    for (std::string& value : values_of(item, *axis)) {
      if (!std::ranges::contains(axis->values, value)) axis->values.push_back(std::move(value));
    }
  }
}

}  // namespace

std::vector<Setting> sweep(std::span<const std::string> sets, std::span<const std::string> sweeps) {
  std::vector<Axis> axes;
  for (const std::string& assignment : sets) add_assignment("--set", assignment, axes);
  for (const std::string& assignment : sweeps) add_assignment("--sweep", assignment, axes);
  std::vector<Setting> settings(1);
  for (const Axis& axis : axes) {
    const bool varies = axis.values.size() > 1;
    if (varies && axis.key == "run.seed") {
      throw InputError(axis.source, "every variant runs on the same seeds",
                       "give the first as --seed, and how many as --seeds");
    }
    if (settings.size() * axis.values.size() > kMostSettings) {
      throw InputError(axis.source, std::format("the sweep has more than {} combinations", kMostSettings),
                       "take fewer values, or fewer keys at a time");
    }
    std::vector<Setting> combined;
    for (const Setting& setting : settings) {
      for (const std::string& value : axis.values) {
        Setting& next = combined.emplace_back(setting);
        next.overrides.push_back(std::format("{}={}", axis.key, value));
        if (varies) next.label += (next.label.empty() ? "" : " ") + next.overrides.back();
      }
    }
    settings = std::move(combined);
  }
  return settings;
}

}  // namespace crossway::study
