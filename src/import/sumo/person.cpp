#include "import/sumo/person.hpp"

#include <algorithm>
#include <format>
#include <numeric>
#include <utility>

namespace crossway::sumo {
namespace {

/// The people of a flow who start or end anywhere on an edge draw one of this many places.
constexpr int kRandomPlaces = 12;

[[noreturn]] void fail_for_no_way(const Person& person, EdgeId from, EdgeId to, const Ground& ground,
                                  const Network& network) {
  constexpr std::string_view kOrIgnore = ", or set ignore-route-errors in the configuration";
  if (ground.is_walkable(from) && ground.is_walkable(to)) {
    throw InputError(person.source,
                     std::format("'{}' has no way on foot from edge '{}' to '{}'", person.id, network.edges[from].id,
                                 network.edges[to].id),
                     std::format("join them with sidewalks and crossings{}", kOrIgnore));
  }
  throw InputError(person.source,
                   std::format("'{}' walks on edge '{}', where no pedestrian is allowed", person.id,
                               network.edges[ground.is_walkable(from) ? to : from].id),
                   std::format("change the walk or the edge's permissions{}", kOrIgnore));
}

/// The metres to each call from the one before. Nothing if there is no way, and that is no error.
std::optional<std::vector<double>> measure(const Person& person, Ground& ground, const Context& context) {
  std::vector<double> metres{0};
  for (std::size_t i = 1; i < person.calls.size(); ++i) {
    const Spot from = person.calls[i - 1].spot;
    const Spot to = person.calls[i].spot;
    const auto length = ground.walk(from, to);
    if (!length && context.config->ignores_route_errors) return std::nullopt;
    if (!length) fail_for_no_way(person, from.edge, to.edge, ground, *context.network);
    metres.push_back(*length);
  }
  return metres;
}

/// A walker has one speed, so stages at several get the one that takes as long in all.
void set_pace(Person& person, const std::vector<double>& metres, Skipped& skipped) {
  if (std::ranges::none_of(person.paces, [](const Pace& pace) { return pace.speed || pace.duration; })) return;
  double length = 0;
  double seconds = 0;
  for (const Pace& pace : person.paces) {
    const auto stage = std::span(metres).subspan(pace.first, pace.last + 1 - pace.first);
    const double part = std::reduce(stage.begin(), stage.end());
    length += part;
    seconds += pace.duration.value_or(part / pace.speed.value_or(person.gait.speed.mean));
  }
  if (length <= 0) return;
  const double speed = length / seconds;
  person.gait.speed = {.mean = speed, .deviation = 0, .low = speed, .high = speed};
  const auto differs = [&](const Pace& pace) { return pace.duration || pace.speed != person.paces.front().speed; };
  if (person.paces.size() > 1 && std::ranges::any_of(person.paces, differs)) {
    skipped.add_simplified("people with several speeds at their mean");
  }
}

/// A stop at the start puts off the departure. A later `until` becomes a stay, by when the person should get there.
void set_times(Person& person, const std::vector<double>& metres, Skipped& skipped) {
  Period& period = person.schedule.period;
  Call& start = person.calls.front();
  const double delay = std::max(std::exchange(start.stay, 0), start.until - period.begin);
  period.begin += delay;
  period.end += delay;
  double time = period.begin;
  for (std::size_t i = 1; i < person.calls.size(); ++i) {
    Call& call = person.calls[i];
    time += metres[i] / person.gait.speed.mean;
    if (call.until > time + call.stay) {
      call.stay = call.until - time;
      skipped.add_simplified("people's stops with `until` as a fixed stay");
    }
    time += call.stay;
  }
}

class WalkMaker {
 public:
  WalkMaker(const Person& person, const Ground& ground, Vec2 origin, Random random)
      : person_(&person), ground_(&ground), origin_(at_height(origin, 0)), random_(random) {}

  scenario::Walk make(const Period& period, const std::string& suffix) {
    const std::vector<Call>& calls = person_->calls;
    const bool is_stream = period.spacing != Period::Spacing::Single;
    scenario::Walk walk{.id = person_->id + suffix, .source = person_->source, .periods = {period}};
    walk.gait = person_->gait;
    walk.from = places_of(calls.front(), is_stream);
    for (std::size_t i = 1; i + 1 < calls.size(); ++i) walk.via.append_range(places_of(calls[i], false));
    walk.to = places_of(calls.back(), is_stream && calls.back().stay == 0);
    // Only a place on the way has a stay.
    if (calls.back().stay > 0) {
      walk.via.push_back(walk.to.front());
      walk.to.front().stay = 0;
    }
    return walk;
  }

 private:
  std::vector<scenario::Place> places_of(const Call& call, bool each_draws) {
    const int count = call.is_random && each_draws ? kRandomPlaces : 1;
    std::vector<scenario::Place> places;
    for (int i = 0; i < count; ++i) {
      Spot spot = call.spot;
      if (call.is_random) spot.share = (i + random_.uniform()) / count;
      places.push_back({.source = person_->source, .point = ground_->point_at(spot) - origin_, .stay = call.stay});
    }
    return places;
  }

  const Person* person_;
  const Ground* ground_;
  Vec3 origin_;
  Random random_;
};

}  // namespace

void add_walks(Person person, Ground& ground, const Context& context, Scenario& scenario) {
  const RunSettings& run = context.config->run;
  Skipped& skipped = *context.skipped;
  if (person.skipped_as.empty() && !part_from(person.schedule.period, run.clock_start)) {
    person.skipped_as = "people with no departure after the run begins";
  }
  const auto metres = person.skipped_as.empty() ? measure(person, ground, context) : std::nullopt;
  if (!metres) {
    skipped.add(person.skipped_as.empty() ? kNoWayOnFoot : person.skipped_as);
    return;
  }
  set_pace(person, *metres, skipped);
  set_times(person, *metres, skipped);

  WalkMaker maker(person, ground, scenario.map_origin, Random(run.seed, scenario.walks.size(), 2));
  const auto add = [&](const Period& period, const std::string& suffix) {
    if (const auto part = part_from(period, run.clock_start)) scenario.walks.push_back(maker.make(*part, suffix));
  };
  const Schedule& schedule = person.schedule;
  if (!schedule.number) {
    add(schedule.period, "");
  } else if (const auto times = departure_times(schedule, Random(run.seed, scenario.walks.size(), 3))) {
    for (std::size_t i = 0; i < times->size(); ++i) {
      add({.spacing = Period::Spacing::Single, .begin = (*times)[i]}, std::format(".{}", i));
    }
  } else {
    Period period = schedule.period;
    period.end = std::min(period.end, period.begin + (*schedule.number / period.per_second));
    skipped.add_simplified("flows of over 100000 people without their exact number");
    add(period, "");
  }
}

}  // namespace crossway::sumo
