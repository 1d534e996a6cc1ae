#include "report/run_report.hpp"

#include <algorithm>
#include <format>
#include <ranges>

#include "report/plot.hpp"
#include "report/tables.hpp"

namespace crossway::report {
namespace {

using Level = Place::Level;

constexpr std::size_t kMostWarnings = 20;
constexpr std::size_t kMostCsvRows = 15'000;
// No further junction is begun once the page is so large.
constexpr std::size_t kFullPage = 4'000'000;

std::vector<Page::Fact> headlines_of(const Run& run, PlaceId place) {
  const Figures& figures = run.row(place).whole;
  std::vector<Page::Fact> facts;
  if (figures.has_vehicles()) {
    std::size_t movements = 0;
    std::size_t fitting = 0;
    for (const PlaceId id : run.places().within(place)) {
      if (run.row(id).level != Level::Movement || run.row(id).is_idle()) continue;
      ++movements;
      fitting += run.row(id).whole.geh > kMostGeh ? 0 : 1;
    }
    const bool counts_passages = run.row(place).level == Level::Site && run.places().of_junction.size() > 1;
    facts = {{"Level of service", std::string(1, figures.level_of_service)},
             {"Mean control delay", std::format("{:.1f} s", figures.delay)},
             {std::format("{}, of {} requested", counts_passages ? "Passages" : "Served", figures.requested),
              std::to_string(figures.served)},
             {"Movements within GEH 5", std::format("{} of {}", fitting, movements)}};
  }
  if (figures.has_walkers()) facts.emplace_back("Mean pedestrian delay", std::format("{:.1f} s", figures.walker_delay));
  return facts;
}

std::vector<Page::Fact> run_facts(const Summary& summary, std::vector<Page::Fact> facts) {
  const RunSettings& settings = summary.settings;
  const Totals& totals = summary.totals;
  facts.emplace_back("Simulated",
                     std::format("{:g} s{}, in steps of {:g} s, with seed {}", summary.simulated_seconds,
                                 summary.complete ? "" : " (stopped early)", settings.step, settings.seed));
  facts.emplace_back(
      "Measured",
      std::format("{}, {}, in intervals of {:g} s", period_text(summary.results, summary.results.whole),
                  settings.warm_up > 0 ? std::format("after a warm-up of {:g} s", settings.warm_up) : "with no warm-up",
                  settings.interval));
  if (settings.demand_scale != 1)
    facts.emplace_back("Demand", std::format("Multiplied by {:g}", settings.demand_scale));
  facts.emplace_back(
      "Vehicles and riders",
      std::format("{} requested in the whole run: {} arrived, {} on the road, {} waiting to enter, {} removed",
                  totals.requested, totals.arrived, totals.running, totals.waiting_to_enter, totals.removed));
  if (totals.off_route > 0)
    facts.emplace_back("Off route", std::format("{} missed a turn of their route", totals.off_route));
  facts.emplace_back("State hash", std::format("{:016x}", summary.state_hash));
  if (!summary.credit.empty()) facts.emplace_back("Map data", summary.credit);
  return facts;
}

/// The run's own come first, as a map may have hundreds.
Warnings warnings_of(const World& world, const Summary& summary) {
  Warnings warnings = summary_warnings(summary);
  if (!summary.complete) warnings.insert(warnings.begin(), "the run was stopped before its end.");
  warnings.append_range(world.restore_warnings());
  warnings.append_range(world.site().warnings);
  if (const std::size_t count = warnings.size(); count > kMostWarnings) {
    warnings.resize(kMostWarnings);
    warnings.push_back(std::format("and {} more, which the run printed.", count - kMostWarnings));
  }
  return warnings;
}

/// A page holds only so much, so for a large site it is cut down to the junctions shown, and then to the whole period.
void add_download(Page& page, const Run& run) {
  Results results = run.results;
  std::string left_out;
  const auto is_too_large = [&] { return results.rows.size() * (results.intervals.size() + 1) > kMostCsvRows; };
  if (is_too_large() && run.places().of_junction.size() > Focus::kMostJunctions) {
    results.rows.clear();
    for (const PlaceId id : run.places().all.ids()) {
      if (id.index == 0 || std::ranges::contains(run.observer.focus().junctions, run.places().all[id].at))
        results.rows.push_back(run.row(id));
    }
    left_out = "the junctions that are not shown in detail";
  }
  if (is_too_large()) {
    results.intervals.clear();
    left_out += left_out.empty() ? "the intervals" : ", and the intervals";
  }
  page.download("Download the tables as CSV", "tables.csv", results_csv(results));
  if (!left_out.empty())
    page.note("To keep this page small, the download leaves out " + left_out +
              ". The CSV from --tables has everything.");
}

std::string window_text(const Run& run) {
  return std::format(
      "Each line is one motor vehicle, in any lane, during {}, the busiest part of the run. A level line is a vehicle "
      "that "
      "stands. A coloured band is the light for those who go on; those who turn off may have another.",
      period_text(run.results, run.observer.window().time));
}

void add_corridors(Page& page, const Run& run) {
  const std::vector<Course>& courses = run.observer.focus().courses;
  if (std::ranges::none_of(courses, &Course::is_corridor)) return;
  page.section("Corridor");
  page.note(window_text(run));
  for (std::size_t i = 0; i < courses.size(); ++i) {
    if (courses[i].is_corridor) add_time_space(page, run, i);
  }
}

void add_junction(Page& page, const Run& run, IntersectionId id) {
  const Intersection& junction = run.places().intersections.all[id];
  const PlaceId place = run.places().of_junction[id];
  const bool is_alone = run.places().of_junction.size() == 1;
  page.section(std::format("Junction “{}”", junction.name));
  if (!is_alone) page.headlines(headlines_of(run, place));
  add_plan(page, run, id);
  add_movement_table(page, run, place);
  add_crosswalk_table(page, run, place);
  if (run.results.intervals.size() > 1) {
    page.subsection("By interval");
    add_totals_by_interval(page, run, place);
    add_movements_by_interval(page, run, place);
  }
  if (junction.signal) add_timing(page, run, junction.signal);
  if (!run.row(place).whole.has_vehicles()) return;
  page.subsection("Time and space");
  page.note(window_text(run));
  const std::vector<Course>& courses = run.observer.focus().courses;
  for (std::size_t i = 0; i < courses.size(); ++i) {
    if (!courses[i].is_corridor && run.places().all[courses[i].lines.front().approach].at == id)
      add_time_space(page, run, i);
  }
  add_queues(page, run, id);
}

void add_definitions(Page& page) {
  page.section("What the figures mean");
  page.facts(std::vector<Page::Fact>{
      {"Movement",
       "The direction of travel on arrival, and then the turn: NBL is northbound, turning left. T is through, R right "
       "and U a U-turn."},
      {"Requested, served",
       "The motor vehicles that demand asked for in the period, and those that got through the junction in it. "
       "Bicycles and scooters are left out."},
      {"GEH",
       "How far the served volume is from the requested one, both as hourly rates. Up to 5 is a good fit; more is "
       "marked ▲."},
      {"Control delay",
       "Seconds that each vehicle lost against driving at its own free speed, from the junction before to the far side "
       "of this one. "
       "Waiting to enter the site counts, and so do the vehicles that are still waiting at the end."},
      {"Level of service (LOS)",
       "The Highway Capacity Manual's grade for the delay. With signals, A to E end at 10, 20, 35, 55 and 80 s; "
       "without, at 10, 15, 25, 35 and 50 s. Beyond is F."},
      {"Stops", "How often each served vehicle came to rest. Creeping forward in a queue is one stop."},
      {"Queue",
       "Metres from the stop line to the tail of the last standing vehicle, in the longest lane, sampled every 7 s. It "
       "is followed back as far as the junction before, "
       "and takes in vehicles that wait to enter the site. The 95% queue is exceeded for 5% of the time."},
      {"Pedestrian delay", "Seconds of waiting at the kerb, for each crossing of a road."}});
  page.note(
      "These are the results of one simulated run, and another seed gives somewhat different ones. "
      "To judge between plans, use crossway compare, which runs many seeds.");
}

}  // namespace

std::string run_report(const World& world, const Summary& summary, const Observer& observer,
                       std::vector<Page::Fact> inputs) {
  const Run run{world.site(), summary.results, observer};
  const PlaceId site(0);
  Page page(summary.site.empty() ? "Traffic report" : summary.site,
            "Traffic simulation report, " + period_text(summary.results, summary.results.whole));
  page.section("Summary");
  page.headlines(headlines_of(run, site));
  if (!run.row(site).whole.has_vehicles())
    page.paragraph("No motor vehicle came to a junction in the period that was measured.");
  page.warnings(warnings_of(world, summary));
  page.facts(run_facts(summary, std::move(inputs)));
  add_download(page, run);

  std::vector<IntersectionId> shown = observer.focus().junctions;
  std::erase_if(shown, [&](IntersectionId id) {
    // Lights that follow a log are worth showing even with no traffic.
    const bool has_lights = run.places().intersections.all[id].signal && !summary.results.intervals.empty();
    return run.row(run.places().of_junction[id]).is_idle() && !has_lights;
  });
  const std::size_t junctions = run.places().of_junction.size();
  if (shown.size() < junctions && !shown.empty()) {
    page.paragraph(std::format(
        "The site has {} junctions, of which this report shows {} in detail: those with counts or an event log first, "
        "and then those with most demand.",
        junctions, shown.size()));
  }
  if (junctions != 1) add_totals_by_interval(page, run, site);
  add_junction_list(page, run);
  add_crosswalk_table(page, run, site);
  if (run.row(site).whole.has_vehicles()) add_corridors(page, run);
  for (const IntersectionId id : shown) {
    if (page.bytes() > kFullPage) {
      page.note(
          std::format("Junction “{}” is left out, to keep this page small.", run.places().intersections.all[id].name));
    } else {
      add_junction(page, run, id);
    }
  }
  add_definitions(page);
  return page.html();
}

}  // namespace crossway::report
