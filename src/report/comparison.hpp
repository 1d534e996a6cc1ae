#pragma once

// Variants of a scenario, run on the same seeds and set side by side. docs/studies.md explains the figures.

#include <array>
#include <cmath>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/error.hpp"
#include "measure/results.hpp"

namespace crossway::report {

struct Measure {
  /// Its place in `kMeasures`.
  enum Index : std::uint8_t {
    Delay,
    Stops,
    MeanQueue,
    Queue95,
    Requested,
    Served,
    WaitingToEnter,
    Removed,
    Walkers,
    WalkerDelay,
    OverallDelay
  };

  std::string_view key;
  std::string_view label;
  std::string_view unit;
  int decimals = 1;
  int better = -1;  ///< The sign of a change for the better. Zero if there is none.
};

constexpr auto kMeasures = std::to_array<Measure>({{"delay_s", "Control delay", "s", 2},
                                                   {"stops", "Stops per vehicle", "", 3},
                                                   {"mean_queue_m", "Mean queue", "m"},
                                                   {"queue95_m", "95% queue", "m"},
                                                   {"requested", "Vehicles requested", "", 1, 0},
                                                   {"served", "Vehicles served", "", 1, 1},
                                                   {"waiting_to_enter", "Left waiting to enter", ""},
                                                   {"removed", "Removed", ""},
                                                   {"pedestrians", "Crossings on foot", "", 1, 0},
                                                   {"pedestrian_delay_s", "Pedestrian delay", "s", 2},
                                                   {"overall_delay_s", "Overall delay", "s", 2}});

/// One run's measures of one place. Those that it does not have, such as the delay where nobody came, are NaN.
using Reading = std::array<double, kMeasures.size()>;

struct Estimate {
  double mean = 0;
  std::optional<double> margin;  ///< Half of the 95% confidence interval. One seed gives none.
  std::size_t seeds = 0;

  /// Of a difference: its interval leaves out zero.
  [[nodiscard]] bool is_significant() const { return margin && std::abs(mean) > *margin; }
};

struct RowKey {
  ResultRow::Level level = ResultRow::Level::Site;
  std::string junction;
  std::string name;

  auto operator<=>(const RowKey&) const = default;
};

struct Comparison {
  struct Variant {
    std::string name;
    std::optional<double> duration;
    double warm_up = 0;
    std::vector<Reading> runs;  ///< Of the whole site, by seed.
  };
  struct Figure {
    std::optional<Estimate> value;
    std::optional<Estimate> difference;  ///< From the first variant, seed by seed.
  };
  struct Row {
    RowKey place;
    std::vector<std::array<Figure, kMeasures.size()>> variants;
  };

  std::vector<std::uint64_t> seeds;
  std::vector<Variant> variants;
  std::vector<Row> rows;  ///< The site first, and then each junction with its parts.
  Warnings warnings;
  std::vector<std::pair<std::string, std::string>> facts;  ///< More about the variants, for the page.
};

std::string_view level_name(ResultRow::Level level);
/// As in "41.20 ± 0.63". A difference has its sign.
std::string estimate_text(const Estimate& estimate, const Measure& measure, bool is_difference = false);
/// What a difference shows, in a word or two.
std::string_view verdict_on(const Estimate& difference);
/// The seeds, and how long the runs are.
std::string design_of(const Comparison& comparison);
/// It is more than zero somewhere in this row.
bool is_worth_showing(const Comparison::Row& row, std::size_t measure);

/// Of the whole site, for a terminal.
std::string comparison_text(const Comparison& comparison);
std::string comparison_csv(const Comparison& comparison);
std::string comparison_page(const Comparison& comparison);

}  // namespace crossway::report
