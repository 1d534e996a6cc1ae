// The autopilot follows one line. So each car's choices are drawn beforehand, for several laps, and the stretches that
// it comes to drive are strung together. A route that does not end is closed where it has been before.

#include "layout/ground/forks.hpp"

#include <algorithm>
#include <format>
#include <map>
#include <optional>
#include <set>

#include "core/random.hpp"
#include "layout/ground/steps.hpp"
#include "scenario/names.hpp"

namespace crossway::layout::ground {
namespace {

constexpr int kMostLaps = 16;
/// Shared among the cars, to bound the memory that routes take. Each gets at least one lap.
constexpr double kMetresOfRoutes = 200'000;
/// A route is closed this far past a fork, so that both ways into the seam have the same shape.
constexpr double kSeam = 20;

/// A stretch of one course, with no choice on the way.
struct Leg {
  CourseMark from;
  std::size_t last = 0;
};

class Forks {
 public:
  explicit Forks(const Work& work)
      : courses_(&work.made.courses), first_branch_(work.given->courses.size()), branches_(branches_of(work)) {
    for (std::size_t i = 0; i < branches_.size(); ++i) forks_[branches_[i].from].push_back(i);
  }

  [[nodiscard]] const std::vector<Branch>& branches() const { return branches_; }
  [[nodiscard]] bool is_branch(const Leg& leg) const { return leg.from.course.index >= first_branch_; }

  /// None at the end of an open course.
  [[nodiscard]] std::optional<Leg> choose(CourseMark at, Random& random) const {
    const std::optional<Leg> onward = way_on(at);
    const auto fork = forks_.find(at);
    if (fork == forks_.end()) return onward;
    const std::vector<std::size_t>& ways = fork->second;
    if (onward && random.uniform() >= branches_[ways.front()].given->branch_ratio) return onward;
    const CourseId branch(first_branch_ + ways[random.bits() % ways.size()]);
    return Leg{.from = {.course = branch}, .last = last_of(branch)};
  }

  [[nodiscard]] CourseMark end_of(const Leg& leg) const {
    const CourseId course = leg.from.course;
    if (is_branch(leg)) return branches_[course.index - first_branch_].to;
    return {.course = course, .index = (*courses_)[course].loop && leg.last == last_of(course) ? 0 : leg.last};
  }

  /// Whether the cars that take it can go on for ever, on a loop or among branches.
  [[nodiscard]] bool leads_on(const Branch& branch) const {
    std::set<CourseMark> seen;
    for (std::vector open{branch.to}; !open.empty();) {
      const CourseMark at = open.back();
      open.pop_back();
      if ((*courses_)[at.course].loop) return true;
      if (!seen.insert(at).second) continue;
      if (const std::optional<Leg> onward = way_on(at)) open.push_back(end_of(*onward));
      if (const auto fork = forks_.find(at); fork != forks_.end()) {
        for (const std::size_t way : fork->second) open.push_back(branches_[way].to);
      }
    }
    return std::ranges::all_of(seen, [&](CourseMark at) { return way_on(at) || forks_.contains(at); });
  }

 private:
  [[nodiscard]] std::size_t last_of(CourseId course) const { return (*courses_)[course].path.points().size() - 1; }

  [[nodiscard]] std::optional<Leg> way_on(CourseMark at) const {
    if (at.index >= last_of(at.course) && at.course.index < first_branch_) return {};
    const auto next = forks_.upper_bound(at);
    const bool has_fork = next != forks_.end() && next->first.course == at.course;
    return Leg{.from = at, .last = has_fork ? next->first.index : last_of(at.course)};
  }

  const Table<CourseId, Course>* courses_;
  std::size_t first_branch_;
  std::vector<Branch> branches_;
  std::map<CourseMark, std::vector<std::size_t>> forks_;
};

struct Tour {
  std::vector<Leg> legs;
  std::optional<std::size_t> again_from;  ///< The leg that comes after the last.
};

/// Ends a tour just before the last time that it takes the earliest of the legs that it repeats.
void close(Tour& tour, const std::map<CourseMark, int>& visits) {
  const auto first = std::ranges::find_if(tour.legs, [&](const Leg& leg) { return visits.at(leg.from) > 1; });
  tour.again_from = first - tour.legs.begin();
  tour.legs.erase(std::ranges::find_last(tour.legs, first->from, &Leg::from).begin(), tour.legs.end());
}

Tour tour_from(CourseMark at, const Forks& forks, const Physical& made, Random random, double longest) {
  Tour tour;
  std::map<CourseMark, int> visits;
  double length = 0;
  while (const std::optional<Leg> leg = forks.choose(at, random)) {
    tour.legs.push_back(*leg);
    const int visit = ++visits[leg->from];
    if (visit > kMostLaps || (visit > 1 && length > longest)) {
      close(tour, visits);
      break;
    }
    const std::vector<double>& stations = made.courses[leg->from.course].path.stations();
    length += stations[leg->last] - stations[leg->from.index];
    at = forks.end_of(*leg);
  }
  return tour;
}

Course route_along(const Tour& tour, const Physical& made, const std::string& name) {
  Course route{.name = name, .loop = tour.again_from.has_value()};
  std::vector<Vec3> points;
  std::size_t seam = 0;
  std::map<CourseMark, int> visits;
  for (std::size_t number = 0; number < tour.legs.size(); ++number) {
    const Leg& leg = tour.legs[number];
    const Course& course = made.courses[leg.from.course];
    for (std::size_t i = leg.from.index; i <= leg.last; ++i) {
      if (points.empty() || distance(points.back().xy(), course.path.points()[i].xy()) > 1e-3) {
        points.push_back(course.path.points()[i]);
        route.widths.push_back(course.widths.empty() ? kForever : course.widths[i]);
      }
      if (number == tour.again_from && i == leg.from.index) seam = points.size() - 1;
    }
    if (route.loop && number >= *tour.again_from) route.laps = std::max(route.laps, ++visits[leg.from]);
  }
  const std::size_t last = points.size() - 1;
  for (double past = 0; route.loop && past < kSeam && seam < last; ++seam) {
    past += distance(points[seam].xy(), points[seam + 1].xy());
    points.push_back(points[seam + 1]);
    route.widths.push_back(route.widths[seam + 1]);
  }
  route.path = Path(points);
  if (route.loop) route.lead_in = route.path.stations()[std::min(seam, route.path.points().size() - 1)];
  return route;
}

/// By its name, so that a car keeps its choices when others are added or taken away.
Random random_for(const Car& car) {
  std::uint64_t key = 0;
  for (const char letter : car.name) key = scramble(key ^ static_cast<unsigned char>(letter));
  return Random(key);
}

void warn_of_dead_ends(const Work& work, const Forks& forks) {
  for (const Branch& branch : forks.branches()) {
    if (!work.made.courses[branch.from.course].loop || forks.leads_on(branch)) continue;
    const Vec3 end = work.made.courses[branch.to.course].path.points().back();
    work.warn(
        branch.given->source,
        std::format("branch {} of a loop has no way out: cars that take it drive on to [{:.0f}, {:.0f}] and never "
                    "come back. Join its end to a course",
                    in_quotes(branch.name), end.x, end.y));
  }
}

}  // namespace

void route_cars(Work& work) {
  const Forks forks(work);
  if (forks.branches().empty()) return;
  warn_of_dead_ends(work, forks);
  for (Car& car : work.made.cars) {
    if (!car.course) continue;
    const Path& path = work.made.courses[car.course].path;
    const CourseMark start{.course = car.course, .index = path.segment_at(path.project(car.position))};
    const Tour tour = tour_from(start, forks, work.made, random_for(car), kMetresOfRoutes / work.made.cars.size());
    if (std::ranges::none_of(tour.legs, [&](const Leg& leg) { return forks.is_branch(leg); })) continue;
    car.route = std::make_shared<const Course>(route_along(tour, work.made, work.made.courses[car.course].name));
  }
}

}  // namespace crossway::layout::ground
