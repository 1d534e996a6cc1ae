// Vehicles from a log's detectors, and people from its push buttons.

#include <algorithm>
#include <cmath>
#include <format>
#include <map>
#include <ranges>
#include <utility>

#include "layout/demand/flow_names.hpp"
#include "layout/field/counts_routes.hpp"
#include "layout/field/log.hpp"
#include "layout/field/own_demand.hpp"
#include "layout/signals/approaches.hpp"
#include "scenario/names.hpp"
#include "scenario/vehicle_types.hpp"

namespace crossway::layout {
namespace {

using scenario::EventLog;
using Mix = std::map<TypeId, double>;

constexpr double kTenths = 10;
constexpr double kAdvanceSeconds = 5;  // From an advance detector to the stop line, where nothing says.
constexpr double kSecondsToButton = 3;
constexpr double kLeastShare = 1e-6;
constexpr int kBounds = 8;

/// One request at each of the log's times, less `lead`. Those that would fall before the run come at its start.
std::vector<Period> periods_at(std::span<const double> times, double shift, double lead) {
  std::map<double, int> by_tenth;
  for (const double time : times) {
    if (time + shift >= 0) ++by_tenth[std::max(0.0, std::round((time + shift - lead) * kTenths) - 1)];
  }
  std::vector<Period> periods;
  periods.reserve(by_tenth.size());
  for (const auto& [tenth, count] : by_tenth) {
    periods.push_back({Period::Spacing::Counted, tenth / kTenths, (tenth + 1) / kTenths, count * kTenths});
  }
  return periods;
}

/// A way through the junction for cars.
struct Stream {
  const Leg* leg = nullptr;
  const LegExit* exit = nullptr;
  int phase = 0;
  bool is_free = false;  ///< It may go without a green.
};

std::vector<Stream> streams_of(const Site& site, const LoggedJunction& logged) {
  const nema::Wiring wiring = logged.wiring(site);
  std::vector<Stream> streams;
  for (const Leg& leg : logged.legs.approaches) {
    for (const LegExit& exit : leg.exits) {
      const auto found = std::ranges::find_if(exit.movements, [&](TrackId id) {
        return site.tracks[id].signal == logged.signal(site) && !is_for_riders(site, id);
      });
      if (found == exit.movements.end()) continue;
      const Track& movement = site.tracks[*found];
      streams.push_back({&leg, &exit, nema::main_phase(wiring.at(movement.signal_group)), movement.free_turn});
    }
  }
  return streams;
}

template <class Test>
std::string names_of(std::span<const Stream> streams, Test test) {
  std::string names;
  for (const Stream& stream : streams) {
    if (test(stream)) names += (names.empty() ? "" : ", ") + compass_name(stream.leg->bound, stream.exit->turn);
  }
  return names;
}

/// The motor vehicles among those that were replaced, or else plain cars.
Mix motors_of(Draft& draft, Mix mix) {
  Site& site = draft.site;
  std::erase_if(mix, [&](const auto& each) { return each.second <= 0 || is_rider(site.types[each.first].kind); });
  if (!mix.empty()) return mix;
  VehicleType car = scenario::built_in(Kind::Car);
  for (const VehicleType& own : draft.scenario->vehicle_types) {
    if (own.name == car.name) car = own;
  }
  for (const TypeId id : site.types.ids()) {
    if (site.types[id].name == car.name) return {{id, 1}};
  }
  return {{site.types.add(car), 1}};
}

std::vector<Journey> journeys_of(const Site& site, const CountedRoutes& routes, const Stream& stream, const Mix& mix) {
  const std::vector<TurningShare>& shares = site.turning_shares[stream.leg->link];
  const auto own = std::ranges::find(shares, stream.exit->links.front(), &TurningShare::to);
  // A vehicle was there, even if the scenario sends none that way.
  const double least = stream.exit->turn == Turn::Back ? 0 : kLeastShare;
  const double share = own == shares.end() ? least : own->share;
  std::vector<Journey> journeys;
  for (const auto& [type, part] : mix) {
    std::vector<LinkId> route = routes.through(*stream.leg, *stream.exit, site.types[type].vehicle_class);
    if (!route.empty() && share > 0)
      journeys.push_back({.share = share * part, .type = type, .route = std::move(route)});
  }
  return journeys;
}

/// From the start of a flow's likeliest journey to its detector, at the speed limit.
double seconds_to(const Site& site, const Flow& flow, JunctionId junction, const EventLog::Detector& detector) {
  const Journey& journey = *std::ranges::max_element(flow.journeys, {}, &Journey::share);
  const bool is_placed = flow.departure.place == Departure::Place::Given;
  double skipped = is_placed ? flow.departure.position : site.types[journey.type].length;
  double seconds = 0;
  for (const LinkId link : journey.route) {
    const Track& lane = site.tracks[site.links[link].lanes.back()];
    seconds += (lane.length() - std::exchange(skipped, 0)) / lane.speed_limit;
    if (site.links[link].to != junction) {
      if (!lane.exits.empty()) seconds += site.tracks[lane.exits.front()].length() / lane.speed_limit;
      continue;
    }
    const double usual = detector.role == EventLog::Detector::Role::Advance ? kAdvanceSeconds : 0;
    return std::max(0.0, seconds - (detector.setback ? *detector.setback / lane.speed_limit : usual));
  }
  return seconds;
}

void add_flows(Site& site, const CountedRoutes& routes, std::span<const Stream> streams, const Mix& mix,
               LoggedJunction& logged) {
  FlowNames names;
  for (const Flow& flow : site.flows) {
    names.claim(flow.name, std::ranges::contains(flow.periods, Period::Spacing::Single, &Period::spacing));
  }
  for (const EventLog::Detector& detector : logged.log().detectors) {
    Flow flow;
    for (const Stream& stream : streams) {
      if (stream.phase == detector.phase) flow.journeys.append_range(journeys_of(site, routes, stream, mix));
    }
    if (flow.journeys.empty()) {
      site.warnings.push_back(std::format("{}: detector {} brings in no vehicles, as its phase {} has no lane here",
                                          logged.file->path, detector.number, detector.phase));
      continue;
    }
    double total = 0;
    for (const Journey& journey : flow.journeys) total += journey.share;
    for (Journey& journey : flow.journeys) journey.share /= total;
    flow.departure = routes.departure_for(flow.journeys);
    flow.periods = periods_at(detector.hits, logged.shift, seconds_to(site, flow, logged.legs.junction, detector));
    if (flow.periods.empty()) continue;
    for (const Period& period : flow.periods) logged.vehicles += std::llround(period.per_second / kTenths);
    flow.name = names.claim(std::format("detector-{}", detector.number), false);
    site.flows.add(std::move(flow));
  }
}

void add_vehicles(Draft& draft, const CountedRoutes& routes, LoggedJunction& logged) {
  Site& site = draft.site;
  const std::vector<Stream> streams = streams_of(site, logged);
  const auto is_detected = [&](const Stream& stream) {
    return std::ranges::contains(logged.log().detectors, stream.phase, &EventLog::Detector::phase);
  };
  const auto is_red = [&](const Stream& stream) {
    return stream.phase == 0 && !stream.is_free && !logged.log().phases.empty() &&
           logged.is_within(draft.scenario->run);
  };
  const auto warn = [&](const std::string& text) {
    site.warnings.push_back(
        std::format("{}: at junction {}, {}", logged.file->path, in_quotes(logged.file->junction), text));
  };
  const bool replaces = !logged.has_counted_vehicles && std::ranges::any_of(streams, is_detected);
  const std::string red = names_of(streams, is_red);
  if (!red.empty()) {
    warn(std::format("no phase of the log serves {}, so {}", red,
                     replaces ? "there is no traffic there" : "any traffic there waits until the log ends"));
  }
  if (!replaces) return;
  const Replaced replaced = remove_trips_through(site, logged.legs, {.riders = !red.empty()});
  if (!replaced.flows.empty()) warn("the detectors' vehicles replace the scenario's own");
  const std::string unseen = names_of(streams, [&](const Stream& each) { return !is_red(each) && !is_detected(each); });
  if (!unseen.empty()) warn(std::format("no detector counts {}, so there is no traffic there", unseen));
  add_flows(site, routes, streams, motors_of(draft, replaced.mix), logged);
}

/// People press again and again, so only the first press after each walk is somebody new.
std::vector<double> calls_of(const EventLog::Button& button, const EventLog& log) {
  const bool has_walks = std::ranges::contains(log.walks, button.phase, &EventLog::Output::number);
  const std::vector<EventLog::Output>& outputs = has_walks ? log.walks : log.phases;
  const auto lights = std::ranges::find(outputs, button.phase, &EventLog::Output::number);
  if (lights == outputs.end()) return button.presses;
  std::vector<double> calls;
  for (const double press : button.presses) {
    const auto serves_last = [&](const EventLog::Change& change) {
      return change.aspect == Aspect::Green && change.time >= calls.back() && change.time < press;
    };
    if (calls.empty() || std::ranges::any_of(lights->changes, serves_last)) calls.push_back(press);
  }
  return calls;
}

std::optional<std::pair<Vec3, Vec3>> ends_of_crosswalk(const Site& site, const LoggedJunction& logged, int phase) {
  const SignalId signal = logged.signal(site);
  const std::vector<int> groups = nema::groups_of(site.signals[signal], logged.wiring(site), phase, true);
  for (int index = 0; index < kBounds; ++index) {
    const auto bound = static_cast<scenario::Bound>(index);
    for (const std::size_t over : crosswalks_over(site, logged.legs, bound)) {
      const Crosswalk& crosswalk = site.junctions[logged.legs.junction].crosswalks[over];
      const bool is_meant = crosswalk.signal == signal && std::ranges::contains(groups, crosswalk.signal_group);
      if (is_meant && (index % 2 == 0 || std::ranges::contains(logged.legs.approaches, bound, &Leg::bound))) {
        return either_side(site, logged.legs, bound);
      }
    }
  }
  return std::nullopt;
}

void add_walkers(Site& site, Scenario& copy, const LoggedJunction& logged) {
  const EventLog& log = logged.log();
  if (logged.has_counted_walkers || (log.buttons.empty() && log.walks.empty())) return;
  const Source source{logged.file->path};
  const auto wanders = [](const scenario::Spawner& spawner) { return spawner.count > 0; };
  if (site.signals.size() == 1 && !copy.from_map && std::ranges::any_of(copy.spawners, wanders)) {
    // They would all end up waiting for a walk that nobody called.
    for (scenario::Spawner& spawner : copy.spawners) spawner.count = 0;
    site.warnings.push_back(source.file + ": those who press its buttons replace the scenario's wandering people");
  }
  for (const EventLog::Button& button : log.buttons) {
    const auto ends = ends_of_crosswalk(site, logged, button.phase);
    std::vector<Period> periods = periods_at(calls_of(button, log), logged.shift, kSecondsToButton);
    if (!ends || periods.empty()) continue;
    copy.walks.push_back({.id = std::format("button-{}", button.phase),
                          .source = source,
                          .periods = std::move(periods),
                          .from = {{.source = source, .point = ends->first}},
                          .to = {{.source = source, .point = ends->second}}});
  }
}

}  // namespace

void add_logged_demand(Draft& draft, Scenario& copy, std::span<const CountedJunction> counted,
                       std::span<LoggedJunction> all) {
  if (all.empty()) return;
  const CountedRoutes routes(draft.site, counted);
  for (LoggedJunction& logged : all) {
    if (!logged.signal(draft.site) || draft.site.signals[logged.signal(draft.site)].groups.empty()) {
      throw InputError(logged.file->named_at, "junction " + in_quotes(logged.file->junction) + " cannot have a signal",
                       "give --junction, or the key junction, one where roads cross");
    }
    add_vehicles(draft, routes, logged);
    add_walkers(draft.site, copy, logged);
  }
}

}  // namespace crossway::layout
