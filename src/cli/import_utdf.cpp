#include "cli/import_utdf.hpp"

#include <algorithm>
#include <array>
#include <format>
#include <iostream>
#include <ranges>
#include <set>
#include <tuple>

#include "cli/console.hpp"
#include "cli/map_report.hpp"
#include "cli/output.hpp"
#include "cli/site_text.hpp"
#include "core/disk.hpp"
#include "core/text.hpp"
#include "import/utdf/conversion.hpp"
#include "layout/field/counts.hpp"
#include "layout/field/legs.hpp"
#include "layout/field/timing_plan.hpp"
#include "layout/layout.hpp"
#include "scenario/toml.hpp"

namespace crossway::cli {
namespace {

namespace fs = std::filesystem;

/// The roads of a scenario as they will be once it is written, and so rounded.
class Trial {
 public:
  Trial(const Scenario& scenario, const std::string& file)
      : scenario_(parse_scenario(site_text(scenario), file)), draft_{.scenario = &scenario_} {
    layout::build_roads(draft_);
  }
  Trial(const Trial&) = delete;
  Trial& operator=(const Trial&) = delete;
  ~Trial() = default;

  /// Whether layout joins the same lanes to the same roads.
  [[nodiscard]] bool has_just(const std::string& junction, const std::vector<scenario::Movement>& movements) const {
    std::set<std::pair<TrackId, LinkId>> wanted;
    for (const scenario::Movement& movement : movements) {
      const auto& lanes = draft_.link_origins[draft_.link_named(movement.from_road, {})].lanes;
      wanted.emplace(lanes.at(static_cast<std::size_t>(movement.from_lane)), draft_.link_named(movement.to_road, {}));
    }
    const Site& site = draft_.site;
    std::set<std::pair<TrackId, LinkId>> made;
    for (const TrackId id : site.junctions[draft_.junctions_by_name.at(junction)].movements) {
      made.emplace(site.tracks[id].from, site.tracks[site.tracks[id].to].link);
    }
    return made == wanted;
  }

  layout::FittedPlan fit(const std::string& junction, const scenario::TimingSheet& sheet) {
    return layout::fit_plan(draft_, draft_.junctions_by_name.at(junction), sheet);
  }

  /// The pavements on either side of the arm that such traffic comes in on, if it has a crosswalk.
  [[nodiscard]] std::optional<std::pair<Vec3, Vec3>> either_side(const std::string& junction,
                                                                 scenario::Bound bound) const {
    return layout::either_side(draft_.site, layout::legs_of(draft_.site, draft_.junctions_by_name.at(junction)), bound);
  }

 private:
  Scenario scenario_;
  layout::Draft draft_;
};

/// Arrows are easier to read and to edit, so a list of movements stays only where they would not do.
void drop_needless_movements(Scenario& scenario, const std::string& file) {
  Scenario by_arrows = scenario;
  for (scenario::Junction& junction : by_arrows.junctions) junction.movements.reset();
  const Trial trial(by_arrows, file);
  for (scenario::Junction& junction : scenario.junctions) {
    if (junction.movements && trial.has_just(junction.id, *junction.movements)) junction.movements.reset();
  }
}

/// Those over the named roads, or all if none of the names is a road's. False if there is nothing to do.
bool drop_crosswalks(scenario::Junction& junction, const Scenario& scenario, const std::vector<std::string>& names) {
  if (names.empty() || junction.crosswalk_width == 0) return false;
  std::vector<std::string> roads;
  for (const scenario::Road& road : scenario.roads) {
    const bool has_one = junction.crosswalk_roads ? std::ranges::contains(*junction.crosswalk_roads, road.id)
                                                  : road.from == junction.id || road.to == junction.id;
    if (has_one) roads.push_back(road.id);
  }
  const bool has_dropped =
      std::erase_if(roads, [&](const std::string& road) { return std::ranges::contains(names, road); }) > 0;
  junction.crosswalk_roads = roads;
  if (has_dropped && !roads.empty()) return true;
  junction.crosswalk_roads.reset();
  junction.crosswalk_width = 0;
  return true;
}

/// A junction keeps the crosswalks that its plan has time for. Taking one away moves its stop lines, so all are tried
/// again.
void plan_signals(utdf::Conversion& made, const std::string& file) {
  std::vector<scenario::Signal> signals;
  std::vector<ImportNote> notes;
  for (bool has_changed = true; std::exchange(has_changed, false);) {
    signals.clear();
    notes.clear();
    Trial trial(made.scenario, file);
    for (scenario::Junction& junction : made.scenario.junctions) {
      const auto sheet = made.sheets.find(junction.id);
      if (sheet == made.sheets.end()) continue;
      try {
        layout::FittedPlan fitted = trial.fit(junction.id, sheet->second);
        has_changed = drop_crosswalks(junction, made.scenario, fitted.untimed_crosswalks) || has_changed;
        signals.push_back(std::move(fitted.signal));
        notes.append_range(fitted.notes);
      } catch (const InputError& error) {
        has_changed = drop_crosswalks(junction, made.scenario, {"all"}) || has_changed;
        const std::string_view why = error.what();
        notes.push_back({ImportNote::Kind::Dropped,
                         std::format("{}: {}", sheet->second.node, why.substr(0, why.find('\n'))),
                         "the plan cannot be used, so one is worked out"});
      }
    }
  }
  made.scenario.signals = std::move(signals);
  made.notes.append_range(notes);
}

/// Half go each way over their crosswalk.
void add_people(utdf::Conversion& made, const std::string& file) {
  const Trial trial(made.scenario, file);
  for (const auto& [junction, sheet] : made.sheets) {
    for (const scenario::CountSheet::Series& series : sheet.volumes.series) {
      if (!series.what.walkers) continue;
      const auto ends = trial.either_side(junction, series.what.bound);
      if (!ends) {
        made.notes.push_back({ImportNote::Kind::Dropped, sheet.node, "people on an arm that has no crosswalk"});
        continue;
      }
      const std::string id = junction + "_" + layout::compass_name(series.what.bound);
      const Period period{.per_second = series.bins.front().count / sheet.volumes.duration / 2};
      const scenario::Place first{.point = ends->first};
      const scenario::Place second{.point = ends->second};
      made.scenario.walks.push_back({.id = id, .periods = {period}, .from = {first}, .to = {second}});
      made.scenario.walks.push_back({.id = id + "_back", .periods = {period}, .from = {second}, .to = {first}});
    }
  }
}

std::vector<std::string> nodes_in(const std::optional<std::string>& list) {
  if (!list) return {};
  std::string text = *list;
  std::ranges::replace(text, ',', ' ');
  auto nodes = text | std::views::split(' ') | std::ranges::to<std::vector<std::string>>();
  std::erase(nodes, "");
  if (nodes.empty()) throw InputError({"--nodes"}, "it names no node", "give their numbers, as in --nodes 43,44");
  return nodes;
}

void check_target(const fs::path& site, const std::string& text) {
  const Content earlier = content_of(site);
  if (!earlier || earlier->empty() || *earlier == text) return;
  throw InputError({site.string()}, "there is already a scenario of this name, and its edits would be lost",
                   "give another name after -o, or remove that file");
}

}  // namespace

bool is_table_file(const fs::path& file) {
  return std::ranges::contains(std::array<std::string_view, 5>{".csv", ".tsv", ".txt", ".utdf", ".xlsx"},
                               in_lower_case(file.extension().string()));
}

void import_utdf(const Options& options) {
  const fs::path source = options.scenario.file;
  if (!options.scenario.overrides.empty()) {
    throw InputError({source.string()}, "of the options for an import, a UTDF file takes only --nodes and -o",
                     "make other changes in the file that is written");
  }
  const std::string site = options.site.value_or(source.stem().string() + ".toml");
  const bool is_printed = is_standard_output(site);
  if (!is_printed && in_lower_case(fs::path(site).extension().string()) != ".toml") {
    throw InputError({site}, "a scenario's name ends in .toml", "give one such as site.toml after -o");
  }
  Output output(site);

  utdf::Conversion made = utdf::convert(source, nodes_in(options.nodes));
  drop_needless_movements(made.scenario, site);
  plan_signals(made, site);
  add_people(made, site);
  const std::string text = site_text(made.scenario);
  if (!is_printed) check_target(site, text);
  const Scenario written = parse_scenario(text, site);
  warn(lay_out(written).warnings);
  output.finish(text);

  const std::string report = import_report(written) +
                             std::format("Plans      {} from the file\n", written.signals.size()) +
                             describe_notes(made.notes);
  if (is_printed) {
    std::cerr << report;
  } else {
    print(std::format("Wrote {} from {}\n{}", site, source.string(), report));
  }
}

}  // namespace crossway::cli
