#include <algorithm>
#include <format>
#include <ranges>
#include <tuple>
#include <utility>

#include "measure/summary.hpp"

namespace crossway {
namespace {

constexpr std::size_t kMovementsShown = 16;
constexpr std::size_t kCarsShown = 16;
constexpr std::size_t kRoundsShown = 3;
constexpr std::size_t kEntriesShown = 8;
constexpr std::size_t kJunctionColumn = 32;

/// Every movement in use or, where those are too many to read, the ones at which most time was lost.
std::string movement_table(const Results& results) {
  std::vector<const ResultRow*> rows;
  for (const ResultRow& row : results.rows) {
    if (row.level == ResultRow::Level::Movement && !row.is_idle()) rows.push_back(&row);
  }
  if (rows.empty()) return {};
  std::string text = "\n";
  if (rows.size() > kMovementsShown) {
    text += std::format("The {} of {} movements where most time was lost (--tables lists all):\n", kMovementsShown,
                        rows.size());
    std::ranges::stable_sort(rows, std::greater{}, [](const ResultRow* row) {
      return row->whole.delay * static_cast<double>(row->whole.requested);
    });
    rows.resize(kMovementsShown);
  }
  std::size_t width = std::string_view("Junction").size();
  for (const ResultRow* row : rows) width = std::clamp(row->junction.size(), width, kJunctionColumn);
  text += std::format("{:{}}  Movement  Requested  Served   GEH   Delay s  LOS  95% queue m\n", "Junction", width);
  for (const ResultRow* row : rows) {
    const Figures& figures = row->whole;
    text += std::format("{:{}.{}}  {:8}  {:9}  {:6}  {:4.1f}  {:8.1f}  {:>3}  {:11.0f}\n", row->junction, width, width,
                        row->name, figures.requested, figures.served, figures.geh, figures.delay,
                        figures.level_of_service, figures.queue95);
  }
  return text;
}

/// Every car or, where those are too many to read, the ones that had most trouble.
std::string car_table(std::vector<CarFigures> rows) {
  if (rows.empty()) return {};
  std::string text = "\n";
  if (rows.size() > kCarsShown) {
    text += std::format("The {} of {} cars that had most trouble (--summary lists all):\n", kCarsShown, rows.size());
    std::ranges::stable_sort(rows, std::greater{}, [](const CarFigures& row) {
      return std::tuple(row.record.resets, row.record.contacts, row.record.max_path_error);
    });
    rows.resize(kCarsShown);
  }
  std::size_t width = std::string_view("Car").size();
  for (const CarFigures& row : rows) width = std::clamp(row.name.size(), width, kJunctionColumn);
  text += std::format("{:{}}  Distance m  Laps  Path error m: RMS   most  Contacts  Resets\n", "Car", width);
  for (const CarFigures& row : rows) {
    const CarRecord& record = row.record;
    const std::string course = row.has_course ? std::format("{:4}  {:17.2f}  {:5.2f}", record.laps,
                                                            row.rms_path_error(), record.max_path_error)
                                              : std::format("{:>4}  {:>17}  {:>5}", "-", "-", "-");
    text += std::format("{:{}.{}}  {:10.0f}  {}  {:8}  {:6}{}\n", row.name, width, width, record.distance, course,
                        record.contacts, record.resets, record.finished ? "  finished" : "");
  }
  return text;
}

std::string round_table(const RoundFigures& round) {
  std::size_t width = std::string_view("Player").size();
  for (const PlayerFigures& row : round.players) width = std::clamp(row.name.size(), width, kJunctionColumn);
  std::string text = std::format("\nRound {} ({:g} s){}\n{:{}}  Score  Hits  Driver  Car\n", round.round, round.seconds,
                                 round.finished ? "" : ", not played to its end", "Player", width);
  for (const PlayerFigures& row : round.players) {
    const std::string_view driver = row.driver == 0 ? kDifficultyNames.at(std::to_underlying(row.difficulty)) : "human";
    text +=
        std::format("{:{}.{}}  {:5}  {:4}  {:6}  {}\n", row.name, width, width, row.score, row.hits, driver, row.model);
  }
  return text;
}

std::string game_tables(const Summary& summary) {
  if (!summary.rounds) return {};
  const std::vector<RoundFigures>& rounds = *summary.rounds;
  if (rounds.empty()) return "\nNo round was played\n";
  const std::size_t shown = std::min(rounds.size(), kRoundsShown);
  std::string text;
  if (shown < rounds.size())
    text = std::format("\nThe last {} of {} rounds (--summary lists all):\n", shown, rounds.size());
  for (const RoundFigures& round : rounds | std::views::drop(rounds.size() - shown)) text += round_table(round);
  return text;
}

std::string wreck_lines(const WreckTotals& wrecks) {
  std::string text;
  if (wrecks.rammed + wrecks.taken_over > 0) {
    text = std::format("Wrecks    {} rammed, {} taken over: {} rejoined, {} cleared\n", wrecks.rammed,
                       wrecks.taken_over, wrecks.rejoined, wrecks.cleared);
  }
  if (wrecks.stopped_short > 0)
    text += std::format("Stops     {} short of a walker or a rider\n", wrecks.stopped_short);
  return text;
}

std::string vehicle_lines(const Summary& summary) {
  if (!summary.has_roads) return {};
  const Totals& totals = summary.totals;
  std::string text =
      std::format("Vehicles  {} requested: {} arrived, {} on the road, {} waiting to enter, {} removed\n",
                  totals.requested, totals.arrived, totals.running, totals.waiting_to_enter, totals.removed);
  if (totals.off_route > 0) text += std::format("          {} missed a turn of their route\n", totals.off_route);
  if (totals.arrived > 0) {
    text += std::format("Mean trip {:.0f} m in {:.1f} s, after {:.1f} s waiting to enter\n",
                        summary.per_trip(totals.route_metres), summary.per_trip(totals.trip_seconds),
                        summary.per_trip(totals.depart_delay_seconds));
  }
  return text;
}

std::string delay_line(const Summary& summary) {
  const Results& results = summary.results;
  if (results.rows.empty() || !results.rows.front().whole.has_vehicles()) return {};
  const Figures& site = results.rows.front().whole;
  return std::format("Junctions {:.1f} s of control delay (LOS {}) and {:.2f} stops for each vehicle{}\n", site.delay,
                     site.level_of_service, site.stops,
                     results.whole.from > 0 ? std::format(", from {:g} s on", results.whole.from) : "");
}

void warn_of_results(const Summary& summary, Warnings& warnings) {
  const Results& results = summary.results;
  if (summary.settings.warm_up > 0 && results.intervals.empty()) {
    warnings.push_back(std::format("nothing was measured after the warm-up of {:g} s. Give a longer --duration.",
                                   summary.settings.warm_up));
  }
  if (!results.intervals.empty() && results.intervals.front().from > results.whole.from) {
    warnings.push_back(
        std::format("only the last {} intervals are kept. Give a longer --interval.", results.intervals.size()));
  }
}

std::string walker_lines(const Summary& summary) {
  const WalkerTotals& walkers = summary.walkers;
  if (walkers.requested == 0) return {};
  std::string text = std::format("People    {} requested: {} arrived, {} walking, {} waiting to enter\n",
                                 walkers.requested, walkers.arrived, walkers.walking, walkers.waiting_to_enter);
  if (walkers.crossings > 0) {
    text +=
        std::format("          {} crossings, after {:.1f} s at the kerb on average; the longest wait was {:.0f} s\n",
                    walkers.crossings, summary.mean_walker_wait(), walkers.longest_wait);
  }
  return text;
}

/// A vehicle or two that wait a moment for a gap are no sign of too much demand.
bool is_overloaded(const WaitingEntry& entry) {
  return entry.vehicles >= 5 || static_cast<double>(entry.vehicles) * entry.mean_wait >= 30;
}

std::string backlog_warning(const Summary& summary) {
  const Totals& totals = summary.totals;
  std::string text = std::format(
      "demand is more than the roads can take: {} vehicles requested, {} entered, {} still waiting to enter. "
      "Waiting outside counts as delay.",
      totals.requested, totals.requested - totals.waiting_to_enter, totals.waiting_to_enter);
  for (const WaitingEntry& entry : summary.waiting | std::views::take(kEntriesShown)) {
    text += std::format("\n  road \"{}\": {} waiting, for {:.0f} s on average so far", entry.road, entry.vehicles,
                        entry.mean_wait);
  }
  if (summary.waiting.size() > kEntriesShown) {
    text += std::format("\n  and {} more (--summary lists all)", summary.waiting.size() - kEntriesShown);
  }
  return text;
}

}  // namespace

std::string summary_text(const Summary& summary) {
  std::string text = std::format("{}: {} {:g} s in {:.2f} s (step {:g} s, seed {})\n", summary.site,
                                 summary.complete ? "simulated" : "stopped early, after", summary.simulated_seconds,
                                 summary.wall_seconds, summary.settings.step, summary.settings.seed);
  if (!summary.credit.empty()) text += "Map data " + summary.credit + '\n';
  return text + vehicle_lines(summary) + delay_line(summary) + walker_lines(summary) + wreck_lines(summary.wrecks) +
         game_tables(summary) + movement_table(summary.results) + car_table(summary.cars);
}

Warnings summary_warnings(const Summary& summary) {
  Warnings warnings;
  const double mean_wait = summary.per_trip(summary.totals.depart_delay_seconds);
  if (std::ranges::any_of(summary.waiting, is_overloaded)) {
    warnings.push_back(backlog_warning(summary));
  } else if (mean_wait >= 30) {
    warnings.push_back(std::format(
        "for a time, demand was more than the roads could take: vehicles waited {:.0f} s on average to enter. "
        "Waiting outside counts as delay.",
        mean_wait));
  }
  warn_of_results(summary, warnings);
  constexpr double kTooLongOnFoot = 240;
  if (summary.walkers.longest_wait > kTooLongOnFoot) {
    warnings.push_back(
        std::format("someone on foot was held up for {:.0f} s. Look for a narrow place or a long signal cycle.",
                    summary.walkers.longest_wait));
  }
  constexpr double kSecondsBetweenResets = 20;
  for (const CarFigures& car : summary.cars) {
    if (car.is_guest) continue;  // Players and games reset cars on purpose.
    if (car.record.resets < 3 || car.record.resets * kSecondsBetweenResets < summary.simulated_seconds) continue;
    warnings.push_back(std::format(R"(car "{}" was reset {} times. It may have no dry, gentle ground to stand on.)",
                                   car.name, car.record.resets));
  }
  for (const Removal& removal : summary.removals) {
    warnings.push_back(std::format(R"(removed "{}" {} at {:.1f} s, on "{}" at ({:.1f}, {:.1f}))", removal.vehicle,
                                   removal.is_wreck ? "as a wreck" : "from a gridlock", removal.time, removal.place,
                                   removal.position.x, removal.position.y));
  }
  return warnings;
}

}  // namespace crossway
