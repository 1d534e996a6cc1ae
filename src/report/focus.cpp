#include "report/focus.hpp"

#include <algorithm>
#include <ranges>
#include <tuple>

#include "measure/movements.hpp"
#include "site/playback.hpp"
#include "traffic/demand.hpp"
#include "world/state.hpp"

namespace crossway::report {
namespace {

constexpr double kShownBefore = 400;
constexpr double kShownAfter = 60;
constexpr double kFurthestSignal = 1500;
constexpr int kSignalsEachWay = 4;

struct Forecast {
  Table<LinkId, double> vehicles;
  std::vector<bool> is_surveyed;  ///< By intersection.
};

double vehicles_of(const Flow& flow, Span time) {
  double vehicles = 0;
  for (const Period& period : flow.periods) {
    if (period.spacing == Period::Spacing::Single) {
      vehicles += period.begin <= time.to ? 1 : 0;
    } else {
      vehicles += period.per_second * std::max(0.0, std::min(period.end, time.to) - std::max(period.begin, time.from));
    }
  }
  return vehicles;
}

/// From the routes of each flow's first few vehicles.
Forecast forecast(const World& world, const Places& places) {
  constexpr double kDay = 86400;
  const Site& site = world.site();
  Forecast made{Table<LinkId, double>(site.links.size()), std::vector<bool>(places.intersections.all.size())};
  std::vector<LinkId> route;
  for (const FlowId id : site.flows.ids()) {
    const Flow& flow = site.flows[id];
    const double vehicles = vehicles_of(flow, {world.time(), world.settings().duration.value_or(world.time() + kDay)});
    const bool is_counted = std::ranges::contains(flow.periods, Period::Spacing::Counted, &Period::spacing);
    const auto draws = static_cast<std::uint32_t>(std::min(std::ceil(vehicles), 200.0));
    for (std::uint32_t number = 0; number < draws; ++number) {
      if (is_rider(site.types[draw_journey(world.state().traffic, {.flow = id, .number = number}, route)].kind))
        continue;
      for (const LinkId link : route) made.vehicles[link] += vehicles / draws;
      const auto first =
          std::ranges::find_if(route, [&](LinkId link) { return static_cast<bool>(places.approach(link)); });
      if (is_counted && first != route.end()) made.is_surveyed[places.all[places.approach(*first)].at.index] = true;
    }
  }
  for (const IntersectionId id : places.intersections.all.ids()) {
    if (script_of(site, places.intersections.all[id].signal) != nullptr) made.is_surveyed[id.index] = true;
  }
  return made;
}

class Surveyor {
 public:
  Surveyor(const Site& site, const Places& places, const Forecast& demand)
      : site_(&site), places_(&places), demand_(&demand) {}

  /// Those that motor vehicles can take, the busiest first.
  [[nodiscard]] std::vector<LinkId> approaches(IntersectionId junction) const {
    std::vector<LinkId> links;
    for (const PlaceId id : places_->within(places_->of_junction[junction])) {
      const Place& place = places_->all[id];
      if (place.level == Place::Level::Approach && next(place.from, true, true)) links.push_back(place.from);
    }
    std::ranges::stable_sort(links, std::greater{}, [&](LinkId link) { return demand_->vehicles[link]; });
    return links;
  }

  [[nodiscard]] Course approach(LinkId link) const {
    std::vector<LinkId> links{link};
    double length = length_of(link);
    while (length < kShownBefore) {
      const LinkId before = next(links.front(), false, false);
      if (!before || places_->approach(before) || places_->is_ring(before) || std::ranges::contains(links, before))
        break;
      links.insert(links.begin(), before);
      length += length_of(before);
    }
    links.push_back(next(link, true, true));
    return course_along(std::move(links), false);
  }

  /// Straight on from an approach, and back from it, for as long as signals follow each other.
  [[nodiscard]] Course corridor(LinkId link) const {
    std::vector<LinkId> links{link};
    extend(links, false);
    extend(links, true);
    return course_along(std::move(links), true);
  }

  [[nodiscard]] Vec2 direction_of(LinkId link) const {
    const Path& path = site_->tracks[site_->links[link].lanes.back()].path;
    return path.direction_at(path.length());
  }

 private:
  [[nodiscard]] double length_of(LinkId link) const { return site_->tracks[site_->links[link].lanes.back()].length(); }

  void extend(std::vector<LinkId>& links, bool forwards) const {
    int signals = 0;
    double gap = 0;
    while (gap < kFurthestSignal) {
      const LinkId more = next(forwards ? links.back() : links.front(), forwards, false);
      if (!more || std::ranges::contains(links, more)) break;
      const bool has_signal = places_->approach(more) && places_->all[places_->approach(more)].signalled;
      const bool is_one_too_many = has_signal && ++signals > kSignalsEachWay;
      if (forwards || !is_one_too_many) links.insert(forwards ? links.end() : links.begin(), more);
      if (is_one_too_many) break;
      gap = has_signal ? 0 : gap + length_of(more);
    }
  }

  /// The link straight on from this one, or before it. A road is followed round its bends.
  [[nodiscard]] LinkId next(LinkId link, bool forwards, bool may_turn) const {
    LinkId best;
    std::pair best_rank{false, -1.0};
    for (const TrackId lane : site_->links[link].lanes) {
      if (!carries_motors(*site_, site_->tracks[lane])) continue;
      for (const TrackId id : forwards ? site_->tracks[lane].exits : site_->tracks[lane].entries) {
        const Track& movement = site_->tracks[id];
        if (!movement.from || movement.turn == Turn::Back) continue;
        const bool is_straight = movement.turn == Turn::Straight;
        if (!is_straight && !may_turn && places_->intersections.of[movement.junction]) continue;
        const LinkId other = site_->tracks[forwards ? movement.to : movement.from].link;
        const std::pair rank{is_straight, demand_->vehicles[other]};
        if (rank > best_rank) std::tie(best, best_rank) = std::pair(other, rank);
      }
    }
    return best;
  }

  /// Adds the movements from one of its links to the next, and gives their length.
  double add_movements(Course& course, std::size_t index, double at) const {
    const Track* main = nullptr;
    for (const TrackId lane : site_->links[course.links[index]].lanes) {
      if (!carries_motors(*site_, site_->tracks[lane])) continue;
      for (const TrackId id : site_->tracks[lane].exits) {
        const Track& movement = site_->tracks[id];
        if (site_->tracks[movement.to].link != course.links[index + 1]) continue;
        if (main == nullptr) main = &movement;
        course.pieces.push_back({id, at, main->length() / std::max(movement.length(), 0.01), index});
      }
    }
    if (main == nullptr) return 0;
    const PlaceId approach = places_->approach(course.links[index]);
    if (approach && (main->signal || !course.is_corridor)) {
      course.lines.push_back({at, index, approach, main->signal, main->signal_group});
    }
    return main->length();
  }

  [[nodiscard]] Course course_along(std::vector<LinkId> links, bool is_corridor) const {
    Course course{.is_corridor = is_corridor, .links = std::move(links)};
    double at = 0;
    for (std::size_t i = 0; i < course.links.size(); ++i) {
      const double length = length_of(course.links[i]);
      for (const TrackId lane : site_->links[course.links[i]].lanes) {
        course.pieces.push_back({lane, at, length / std::max(site_->tracks[lane].length(), 0.01), i});
      }
      at += length;
      if (i + 1 < course.links.size()) at += add_movements(course, i, at);
    }
    if (course.lines.empty()) return course;
    const double origin = course.lines.front().at;
    for (Course::Piece& piece : course.pieces) piece.start -= origin;
    for (Course::StopLine& line : course.lines) line.at -= origin;
    course.shown = {std::max(-origin, is_corridor ? -kShownBefore / 2 : -kShownBefore),
                    std::min(at - origin, course.lines.back().at + (is_corridor ? 2 * kShownAfter : kShownAfter))};
    return course;
  }

  const Site* site_;
  const Places* places_;
  const Forecast* demand_;
};

/// The first that runs through several signals, and its other direction.
void add_corridor(const Surveyor& surveyor, Focus& focus) {
  for (const IntersectionId junction : focus.junctions) {
    const std::vector<LinkId> links = surveyor.approaches(junction);
    const auto first =
        std::ranges::find_if(links, [&](LinkId link) { return surveyor.corridor(link).lines.size() > 1; });
    if (first == links.end()) continue;
    focus.courses.push_back(surveyor.corridor(*first));
    for (const LinkId link : links) {
      if (dot(surveyor.direction_of(link), surveyor.direction_of(*first)) > -0.8) continue;
      if (Course back = surveyor.corridor(link); back.lines.size() > 1) focus.courses.push_back(std::move(back));
      break;
    }
    return;
  }
}

}  // namespace

Focus choose_focus(const World& world, const Places& places) {
  const Forecast demand = forecast(world, places);
  const Surveyor surveyor(world.site(), places, demand);
  Table<IntersectionId, double> vehicles(places.intersections.all.size());
  for (const Place& place : places.all) {
    if (place.level == Place::Level::Approach) vehicles[place.at] += demand.vehicles[place.from];
  }
  Focus focus{.junctions = vehicles.ids() | std::ranges::to<std::vector>()};
  std::ranges::stable_sort(focus.junctions, std::greater{}, [&](IntersectionId id) {
    return std::pair<bool, double>(demand.is_surveyed[id.index], vehicles[id]);
  });
  focus.junctions.resize(std::min(focus.junctions.size(), Focus::kMostJunctions));
  for (const IntersectionId junction : focus.junctions) {
    std::vector<LinkId> links = surveyor.approaches(junction);
    std::ranges::sort(links, {}, [&](LinkId link) { return places.approach(link); });
    for (const LinkId link : links) {
      if (Course course = surveyor.approach(link); !course.lines.empty()) focus.courses.push_back(std::move(course));
    }
  }
  add_corridor(surveyor, focus);
  return focus;
}

}  // namespace crossway::report
