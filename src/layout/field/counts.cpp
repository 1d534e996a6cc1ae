#include "layout/field/counts.hpp"

#include <algorithm>
#include <cmath>
#include <format>
#include <ranges>

#include "layout/signals/conflicts.hpp"
#include "scenario/field.hpp"
#include "scenario/names.hpp"
#include "scenario/timing_sheet.hpp"

namespace crossway::layout {
namespace {

using scenario::Counted;
using scenario::CountSheet;

constexpr double kHour = 3600;
constexpr int kExactHours = 24;
constexpr double kFarthestCrosswalk = 40;  // From the end of an approach.
constexpr double kFromKerb = 1.5;
constexpr double kAlongPavement = 3;

bool has_traffic(const CountSheet::Series& series) {
  return std::ranges::any_of(series.bins, [](const CountSheet::Bin& bin) { return bin.count > 0; });
}

/// A bin that is under way when the run starts keeps its rate.
std::vector<Period> periods_of(const CountSheet::Series& series, double shift) {
  std::vector<Period> periods;
  for (const CountSheet::Bin& bin : series.bins) {
    if (bin.count == 0 || bin.end + shift <= 0) continue;
    periods.push_back({.spacing = Period::Spacing::Counted,
                       .begin = std::max(0.0, bin.begin + shift),
                       .end = bin.end + shift,
                       .per_second = bin.count / (bin.end - bin.begin)});
  }
  return periods;
}

/// A timing sheet's volumes are a rate, which holds for as long as the run lasts.
std::vector<Period> hour_after_hour(const CountSheet::Series& series) {
  std::vector<Period> periods;
  if (!has_traffic(series)) return periods;
  for (int hour = 0; hour < kExactHours; ++hour) periods.append_range(periods_of(series, hour * kHour));
  periods.push_back({.begin = kExactHours * kHour, .per_second = periods.front().per_second});
  return periods;
}

template <class Content>
Legs junction_of(const Draft& draft, const scenario::FieldFile<Content>& file, const CountSheet& sheet) {
  JunctionWanted wanted{.name = file.junction, .source = file.named_at, .file = file.path};
  for (const CountSheet::Series& series : sheet.series) {
    const bool is_motor = !series.what.walkers && !is_rider(series.what.kind.value_or(Kind::Car));
    if (is_motor && has_traffic(series)) wanted.bounds.push_back(series.what.bound);
  }
  return choose_junction(draft, wanted);
}

bool may_be_the_same(const Counted& a, const Counted& b) {
  const auto takes_in = [](const Counted& whole, const Counted& part) {
    return !whole.kind && !is_rider(part.kind.value_or(Kind::Car));
  };
  return a.bound == b.bound && a.walkers == b.walkers && (!a.turn || !b.turn || a.turn == b.turn) &&
         (a.kind == b.kind || takes_in(a, b) || takes_in(b, a));
}

bool overlap(const std::vector<Period>& a, const std::vector<Period>& b) {
  return std::ranges::any_of(a, [&](const Period& period) {
    const auto next = std::ranges::upper_bound(b, period.begin, {}, &Period::end);
    return next != b.end() && next->begin < period.end;
  });
}

void add_stream(CountedJunction& junction, CountedStream stream) {
  const Leg* leg = junction.legs.approach(stream.what.bound);
  for (const CountedStream& other : junction.streams) {
    if (!overlap(stream.periods, other.periods)) continue;
    const std::string both =
        std::format("cell {} and cell {} of {}", stream.cell, other.cell, scenario::describe_source(other.source));
    if (may_be_the_same(stream.what, other.what)) {
      throw InputError(
          stream.source, both + " may count the same traffic twice",
          "leave one out, say in their headings which class each counts, or give each file its own junction");
    }
    if (leg != nullptr && other.what.bound != stream.what.bound && junction.legs.approach(other.what.bound) == leg) {
      throw InputError(stream.source, both + " name two approaches, where the junction has one",
                       "use the junction's own names: " + list_turns(junction.legs));
    }
  }
  junction.streams.push_back(std::move(stream));
}

/// A model's few U-turns are often not on a map, and its user cannot be asked to change the model.
void add_volumes(Site& site, CountedJunction& junction, const CountSheet& sheet) {
  for (const CountSheet::Series& series : sheet.series) {
    const Leg* leg = junction.legs.approach(series.what.bound);
    if (series.what.turn == Turn::Back && leg != nullptr && leg->exit(Turn::Back) == nullptr) {
      site.warnings.push_back(std::format("{}: the U-turns of cell {} are left out, as the junction has none there",
                                          scenario::describe_source(series.source), series.cell));
    } else {
      add_stream(junction, {series.what, hour_after_hour(series), series.source, series.cell});
    }
  }
}

void add_walks(Draft& draft, const CountedJunction& junction, const CountedStream& stream, Scenario& scenario) {
  const auto ends = either_side(draft.site, junction.legs, stream.what.bound);
  if (!ends) {
    draft.site.warnings.push_back(
        std::format("{}: the people of cell {} and its column are left out: junction {} has no crosswalk on that arm",
                    scenario::describe_source(stream.source), stream.cell,
                    in_quotes(draft.site.junctions[junction.legs.junction].name)));
    return;
  }
  for (const bool is_back : {false, true}) {
    scenario::Walk walk{.id = std::format("count-{}-walk{}", compass_name(stream.what.bound), is_back ? "-back" : ""),
                        .source = stream.source,
                        .periods = stream.periods,
                        .from = {{.source = stream.source, .point = is_back ? ends->second : ends->first}},
                        .to = {{.source = stream.source, .point = is_back ? ends->first : ends->second}}};
    // Half go each way, and the odd one goes each way in turn.
    bool has_odd_one = is_back;
    for (Period& period : walk.periods) {
      const double length = period.end - period.begin;
      const double half = std::round(period.per_second * length) / 2;
      const double share = has_odd_one ? std::ceil(half) : std::floor(half);
      period.per_second = length < kForever ? share / length : period.per_second / 2;
      has_odd_one = !has_odd_one;
    }
    scenario.walks.push_back(std::move(walk));
  }
}

/// Elsewhere people have other places to go, and nobody knows beforehand where they will cross.
bool is_only_junction(const Draft& draft, const Legs& legs) {
  return !draft.scenario->from_map && std::ranges::all_of(draft.site.junctions.ids(), [&](JunctionId id) {
    const Junction& junction = draft.site.junctions[id];
    return std::ranges::contains(legs.parts, id) || junction.incoming.size() + junction.outgoing.size() <= 4;
  });
}

void add_walkers(Draft& draft, std::span<const CountedJunction> junctions, Scenario& scenario) {
  const bool has_own = scenario.has_walkers();
  for (const CountedJunction& junction : junctions) {
    auto counted = junction.streams | std::views::filter([](const CountedStream& stream) {
                     return stream.what.walkers && !stream.periods.empty();
                   });
    const auto has_place = [&](const CountedStream& stream) {
      return either_side(draft.site, junction.legs, stream.what.bound).has_value();
    };
    if (has_own && std::ranges::any_of(counted, has_place)) {
      const bool replaces = is_only_junction(draft, junction.legs);
      draft.site.warnings.push_back(std::format("{}: the people who were counted on foot {} the scenario's own",
                                                junction.files.front(), replaces ? "replace" : "come on top of"));
      if (replaces) {
        scenario.spawners.clear();
        scenario.walks.clear();
      }
    }
    for (const CountedStream& stream : counted) add_walks(draft, junction, stream, scenario);
  }
}

void warn_of_shift(Site& site, const std::string& file, double shift) {
  if (shift == 0) return;
  site.warnings.push_back(std::format("{}: the counts begin {:.0f} minutes {}", file, std::abs(shift) / 60,
                                      shift > 0 ? "after the run does, and until then the junction has no traffic"
                                                : "before the run does, and that part of them is left out"));
}

}  // namespace

std::optional<std::pair<Vec3, Vec3>> either_side(const Site& site, const Legs& legs, scenario::Bound bound) {
  std::vector<Vec3> ends;
  for (const std::size_t index : crosswalks_over(site, legs, bound)) {
    const Crosswalk& crosswalk = site.junctions[legs.junction].crosswalks[index];
    ends.insert(ends.end(), {crosswalk.from, crosswalk.to});
  }
  const Leg* leg = legs.approach(bound);
  for (const Crosswalk& crosswalk : site.road_crosswalks) {
    if (leg == nullptr || !ends.empty()) break;
    const Track& lane = site.tracks[site.links[leg->link].lanes.front()];
    if (meeting_point(lane, crosswalk).value_or(-kForever) > lane.length() - kFarthestCrosswalk)
      ends = {crosswalk.from, crosswalk.to};
  }
  if (ends.empty()) return std::nullopt;
  const Vec2 inwards = leg != nullptr ? leg->direction : direction_of(bound);
  const auto [right, left] = std::ranges::minmax(ends, {}, [&](Vec3 end) { return cross(inwards, end.xy()); });
  const Vec3 back = at_height(inwards * -kAlongPavement, 0);
  const Vec3 aside = at_height(left_of(inwards) * kFromKerb, 0);
  return std::pair(right + back - aside, left + back + aside);
}

std::vector<CountedJunction> match_counts(Draft& draft, Scenario& scenario) {
  std::vector<CountedJunction> junctions;
  const auto entry_for = [&](Legs legs) -> CountedJunction& {
    const auto is_same = [&](const CountedJunction& each) {
      return std::ranges::contains(each.legs.parts, legs.junction);
    };
    const auto found = std::ranges::find_if(junctions, is_same);
    return found != junctions.end() ? *found : junctions.emplace_back(std::move(legs));
  };
  for (const auto& file : scenario.field->counts) {
    if (!file.content) continue;
    const CountSheet& sheet = *file.content;
    CountedJunction& junction = entry_for(junction_of(draft, file, sheet));
    junction.files.push_back(file.path);
    const double shift = scenario::time_in_run(sheet.start, sheet.duration, scenario.run.clock_start);
    if (junction.files.size() == 1) warn_of_shift(draft.site, file.path, shift);
    for (const CountSheet::Series& series : sheet.series)
      add_stream(junction, {series.what, periods_of(series, shift), series.source, series.cell});
  }
  for (const auto& file : scenario.field->timings) {
    if (!file.content || file.content->volumes.series.empty()) continue;
    const CountSheet& sheet = file.content->volumes;
    CountedJunction& junction = entry_for(junction_of(draft, file, sheet));
    if (!junction.files.empty()) continue;
    junction.files.push_back(file.path);
    add_volumes(draft.site, junction, sheet);
  }
  add_walkers(draft, junctions, scenario);
  return junctions;
}

}  // namespace crossway::layout
