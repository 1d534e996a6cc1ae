#include <array>
#include <cmath>
#include <format>
#include <utility>

#include "measure/csv.hpp"
#include "measure/results.hpp"

namespace crossway {
namespace {

using Level = ResultRow::Level;

std::string vehicle_cells(const Figures& figures) {
  const std::string volumes = std::format("{},{},{:.2f}", figures.requested, figures.served, figures.geh);
  const std::string delay =
      figures.has_vehicles() ? std::format("{:.1f},{}", figures.delay, figures.level_of_service) : ",";
  const std::string stops = figures.served > 0 ? std::format("{:.2f}", figures.stops) : "";
  return std::format("{},{},{},{:.1f},{:.0f}", volumes, delay, stops, figures.mean_queue, figures.queue95);
}

std::string figure_cells(const Figures& figures, Level level) {
  const std::string vehicles = level == Level::Crosswalk ? ",,,,,,," : vehicle_cells(figures);
  if (level == Level::Approach || level == Level::Movement) return vehicles + ",,";
  return std::format("{},{},{}", vehicles, figures.walkers,
                     figures.has_walkers() ? std::format("{:.1f}", figures.walker_delay) : "");
}

std::string span_cells(std::string_view period, Span span, double clock_start) {
  const auto clock = [&](double time) {
    const long long seconds = std::llround(clock_start + time);
    return std::format("{:02}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
  };
  return std::format("{},{},{},{:.10g}", period, clock(span.from), clock(span.to),
                     std::round((span.to - span.from) * 1000) / 1000);
}

}  // namespace

std::string results_csv(const Results& results) {
  constexpr std::array kLevels{"site", "junction", "approach", "movement", "crosswalk"};
  std::string csv(kCsvStart);
  csv +=
      "level,junction,name,from_road,to_road,period,start,end,seconds,requested,served,geh,delay_s,los,stops,"
      "mean_queue_m,queue95_m,pedestrians,pedestrian_delay_s";
  csv += kCsvLineEnd;
  const auto add_period = [&](const std::string& period, const auto& figures_in) {
    for (const ResultRow& row : results.rows) {
      csv += std::format("{},{},{},{},{},{},{}{}", kLevels.at(std::to_underlying(row.level)), csv_text(row.junction),
                         csv_text(row.name), csv_text(row.from), csv_text(row.to), period,
                         figure_cells(figures_in(row), row.level), kCsvLineEnd);
    }
  };
  add_period(span_cells("whole", results.whole, results.clock_start), [](const ResultRow& row) { return row.whole; });
  for (std::size_t i = 0; i < results.intervals.size(); ++i) {
    add_period(span_cells(std::to_string(i + 1), results.intervals[i], results.clock_start),
               [i](const ResultRow& row) { return row.intervals[i]; });
  }
  return csv;
}

}  // namespace crossway
