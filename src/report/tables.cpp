#include "report/tables.hpp"

#include <algorithm>
#include <array>
#include <format>
#include <ranges>

#include "report/plot.hpp"

namespace crossway::report {
namespace {

using Level = Place::Level;

constexpr std::size_t kMostRows = 100;
constexpr std::size_t kMostColumns = 13;

Cell number(double value, int decimals) { return {std::format("{:.{}f}", value, decimals)}; }
Cell blank() { return {"–", Cell::Look::Muted}; }

Cell requested(const Figures& figures) { return {std::to_string(figures.requested)}; }
Cell served(const Figures& figures) { return {std::to_string(figures.served)}; }
Cell queue95(const Figures& figures) { return number(figures.queue95, 0); }
Cell walker_delay(const Figures& figures) { return figures.has_walkers() ? number(figures.walker_delay, 1) : blank(); }

/// The mark does not rest on colour alone.
Cell geh(const Figures& figures) {
  return figures.geh > kMostGeh ? Cell{std::format("▲ {:.1f}", figures.geh), Cell::Look::Bad} : number(figures.geh, 1);
}

Cell graded_delay(const Figures& figures) {
  if (!figures.has_vehicles()) return blank();
  return {std::format("{:.0f} {}", figures.delay, figures.level_of_service), Cell::Look::Grade};
}

TextTable figures_table(std::string caption, const std::vector<std::string>& labels) {
  TextTable table{.caption = std::move(caption)};
  for (const std::string& label : labels) table.columns.push_back({label, "", true});
  table.columns.insert(table.columns.end(), {{"Requested", "vehicles"},
                                             {"Served", "vehicles"},
                                             {"GEH"},
                                             {"Delay", "s"},
                                             {"LOS"},
                                             {"Stops", "each"},
                                             {"Mean queue", "m"},
                                             {"95% queue", "m"}});
  return table;
}

TextTable::Row figures_row(std::vector<Cell> cells, const Figures& figures, bool is_total = false) {
  const bool any = figures.has_vehicles();
  cells.insert(
      cells.end(),
      {requested(figures), served(figures), geh(figures), any ? number(figures.delay, 1) : blank(),
       any ? Cell{std::string(1, figures.level_of_service), Cell::Look::Grade} : blank(),
       figures.served > 0 ? number(figures.stops, 2) : blank(), number(figures.mean_queue, 0), queue95(figures)});
  return {std::move(cells), is_total};
}

std::vector<PlaceId> used_within(const Run& run, PlaceId place, Level level) {
  std::vector<PlaceId> places = run.places().within(place);
  std::erase_if(places, [&](PlaceId id) { return run.row(id).level != level || run.row(id).is_idle(); });
  return places;
}

void note_rest(Page& page, std::size_t count, std::string_view what) {
  if (count > kMostRows)
    page.note(std::format("These are {} of {} {}. The CSV from --tables has them all.", kMostRows, count, what));
}

std::size_t intervals_shown(const Run& run) { return std::min(run.results.intervals.size(), kMostRows); }

}  // namespace

std::string period_text(const Results& results, Span span) {
  return clock_text(results.clock_start + span.from) + "–" + clock_text(results.clock_start + span.to);
}

void add_junction_list(Page& page, const Run& run) {
  std::vector<PlaceId> junctions = used_within(run, PlaceId(0), Level::Junction);
  if (junctions.size() < 2) return;
  std::ranges::stable_sort(junctions, std::greater{}, [&](PlaceId id) {
    const Figures& figures = run.row(id).whole;
    return figures.delay * static_cast<double>(std::max(figures.served, figures.requested));
  });
  TextTable table = figures_table("Junctions, by the time lost at them", {"Junction", "Control"});
  for (const PlaceId id : junctions | std::views::take(kMostRows)) {
    const Intersection& junction = run.places().intersections.all[run.places().all[id].at];
    table.rows.push_back(figures_row({{junction.name}, {std::string(control_name(junction))}}, run.row(id).whole));
  }
  page.table(table);
  note_rest(page, junctions.size(), "junctions with traffic");
}

void add_totals_by_interval(Page& page, const Run& run, PlaceId place) {
  const ResultRow& row = run.row(place);
  if (row.intervals.size() < 2 || row.is_idle()) return;
  TextTable table = figures_table(
      row.level == Level::Site ? "All junctions together, by interval" : "The whole junction, by interval", {"Time"});
  if (row.whole.has_walkers()) table.columns.push_back({"Pedestrian delay", "s"});
  const auto add_row = [&](Span span, const Figures& figures, bool is_total) {
    table.rows.push_back(figures_row({{period_text(run.results, span)}}, figures, is_total));
    if (row.whole.has_walkers()) table.rows.back().cells.push_back(walker_delay(figures));
  };
  for (std::size_t i = 0; i < intervals_shown(run); ++i) add_row(run.results.intervals[i], row.intervals[i], false);
  add_row(run.results.whole, row.whole, true);
  page.table(table);
  note_rest(page, row.intervals.size(), "intervals");
}

void add_movement_table(Page& page, const Run& run, PlaceId junction) {
  TextTable table = figures_table("Movements, " + period_text(run.results, run.results.whole), {"Movement", "Road"});
  for (const PlaceId approach : used_within(run, junction, Level::Approach)) {
    const ResultRow& row = run.row(approach);
    table.rows.push_back(figures_row({{bound_name(row.name)}, {"from " + row.from}}, row.whole, true));
    for (const PlaceId id : used_within(run, approach, Level::Movement)) {
      table.rows.push_back(
          figures_row({{run.row(id).name}, {"to " + run.row(id).to, Cell::Look::Muted}}, run.row(id).whole));
    }
  }
  table.rows.push_back(figures_row({{"Junction"}, {}}, run.row(junction).whole, true));
  page.table(table);
}

void add_crosswalk_table(Page& page, const Run& run, PlaceId place) {
  std::vector<PlaceId> crosswalks = used_within(run, place, Level::Crosswalk);
  std::erase_if(crosswalks, [&](PlaceId id) { return run.places().all[id].parent != place; });
  if (crosswalks.empty()) return;
  const bool at_junction = run.row(place).level == Level::Junction;
  TextTable table{
      .caption = at_junction ? "Crosswalks" : "Crosswalks between junctions",
      .columns = {{"Crosswalk", "", true}, {"Control", "", true}, {"Crossed", "people"}, {"Pedestrian delay", "s"}}};
  for (const PlaceId id : crosswalks | std::views::take(kMostRows)) {
    const Place& crosswalk = run.places().all[id];
    const Figures& figures = run.row(id).whole;
    const char* const control =
        run.site.crossings[crosswalk.crossing].priority ? "Drivers give way" : "Walkers give way";
    table.rows.push_back(
        {{{at_junction ? crosswalk_name(run, crosswalk) + " (" + crosswalk.name + ")" : crosswalk.name},
          {crosswalk.signalled ? "Signals" : control},
          {std::to_string(figures.walkers)},
          walker_delay(figures)}});
  }
  page.table(table);
  note_rest(page, crosswalks.size(), "crosswalks");
}

void add_movements_by_interval(Page& page, const Run& run, PlaceId junction) {
  struct Figure {
    const char* caption;
    Cell (*cell)(const Figures&);
  };
  constexpr std::array<Figure, 5> kFigures{{{"Requested, vehicles", requested},
                                            {"Served, vehicles", served},
                                            {"GEH", geh},
                                            {"Delay in seconds, and level of service", graded_delay},
                                            {"95% queue, metres", queue95}}};
  const std::vector<PlaceId> movements = used_within(run, junction, Level::Movement);
  for (const Figure& figure : kFigures) {
    for (const auto some : movements | std::views::chunk(kMostColumns)) {
      TextTable table{.caption = figure.caption, .columns = {{"From", "", true}}};
      for (const PlaceId id : some) table.columns.push_back({run.row(id).name});
      for (std::size_t i = 0; i < intervals_shown(run); ++i) {
        std::vector<Cell>& cells = table.rows.emplace_back().cells;
        cells.push_back({clock_text(run.results.clock_start + run.results.intervals[i].from)});
        for (const PlaceId id : some) cells.push_back(figure.cell(run.row(id).intervals[i]));
      }
      page.table(table);
    }
  }
}

std::string_view control_name(const Intersection& junction) {
  constexpr std::array<std::string_view, 4> kNames{"Signals", "Priority", "Stop signs", "Roundabout"};
  return kNames.at(std::to_underlying(junction.control));
}

}  // namespace crossway::report
