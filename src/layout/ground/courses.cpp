#include <algorithm>
#include <cmath>
#include <format>
#include <stdexcept>
#include <utility>

#include "layout/ground/forks.hpp"
#include "layout/ground/steps.hpp"
#include "scenario/names.hpp"

namespace crossway::layout::ground {
namespace {

constexpr double kPointSpacing = 1;
constexpr double kLongestCourse = 1e6;
/// Each sweep at least halves the error.
constexpr int kSweeps = 50;

std::vector<Vec2> waypoints_of(const scenario::Course& course) {
  if (course.points.empty()) throw std::logic_error("a course's file was not read: use load_scenario");
  std::vector<Vec2> points;
  double length = course.loop ? distance(course.points.front(), course.points.back()) : 0;
  for (const Vec2 point : course.points) {
    if (!points.empty()) length += distance(point, points.back());
    if (points.empty() || distance(point, points.back()) > kSameCoursePoint) points.push_back(point);
  }
  while (course.loop && points.size() > 1 && distance(points.front(), points.back()) <= kSameCoursePoint)
    points.pop_back();
  if (points.size() < (course.loop ? 3 : 2)) {
    throw InputError(course.source, "course " + in_quotes(course.id) + " has too few different points",
                     "give it two or more, or three for a loop, as in [[0, 0], [80, 10], [60, 70]]");
  }
  if (length > kLongestCourse) {
    throw InputError(course.source, "course " + in_quotes(course.id) + " is more than 1,000 km long",
                     "shorten it; its points are in metres from the site's origin");
  }
  return points;
}

/// How long a spline takes over a leg. With the root of its length, the curve keeps close to legs of unequal length.
double time_over(Vec2 from, Vec2 to) { return std::sqrt(distance(from, to)); }

/// The velocity at each point of the cubic spline whose curvature has no jumps, and is zero at open ends.
std::vector<Vec2> spline_velocities(const std::vector<Vec2>& points, bool loop) {
  const std::size_t count = points.size();
  std::vector<Vec2> velocities(count);
  for (int sweep = 0; sweep < kSweeps; ++sweep) {
    for (std::size_t i = 0; i < count; ++i) {
      Vec2 pull;
      double weight = 0;
      const auto heed = [&](std::size_t other, double sign) {
        const double rate = 1 / time_over(points[i], points[other]);
        pull = pull + ((((points[other] - points[i]) * (3 * sign * rate)) - velocities[other]) * rate);
        weight += 2 * rate;
      };
      if (loop || i > 0) heed((i + count - 1) % count, -1);
      if (loop || i + 1 < count) heed((i + 1) % count, 1);
      velocities[i] = pull * (1 / weight);
    }
  }
  return velocities;
}

/// A cubic Bézier curve, without its first point.
void add_curve(std::vector<Vec3>& line, Vec2 a, Vec2 b, Vec2 c, Vec2 d) {
  const double fastest = 3 * std::max({distance(a, b), distance(b, c), distance(c, d)});
  const int pieces = std::max(1, static_cast<int>(std::ceil((fastest / kPointSpacing) - 1e-9)));
  for (int i = 1; i < pieces; ++i) {
    const double t = static_cast<double>(i) / pieces;
    const double s = 1 - t;
    line.push_back(
        at_height(a + ((b - a) * (3 * s * s * t)) + ((c - a) * (3 * s * t * t)) + ((d - a) * (t * t * t)), 0));
  }
  line.push_back(at_height(d, 0));
}

Path path_of(const scenario::Course& course) {
  const std::vector<Vec2> points = waypoints_of(course);
  const std::vector<Vec2> velocities = spline_velocities(points, course.loop);
  std::vector<Vec3> line{at_height(points.front(), 0)};
  for (std::size_t i = 0; i + (course.loop ? 0 : 1) < points.size(); ++i) {
    const std::size_t next = (i + 1) % points.size();
    const double third = time_over(points[i], points[next]) / 3;
    const Vec2 straight = (points[next] - points[i]) * (1.0 / 3);
    add_curve(line, points[i], points[i] + (course.smooth ? velocities[i] * third : straight),
              points[next] - (course.smooth ? velocities[next] * third : straight), points[next]);
  }
  return Path(line);
}

/// A stretch with a width at only one end has that one all along.
double width_between(double from, double to, double share) {
  return std::isfinite(from) && std::isfinite(to) ? std::lerp(from, to, share) : std::min(from, to);
}

std::vector<double> widths_along(const Path& path, const scenario::Course& course) {
  const double usual = course.width.value_or(kForever);
  std::vector<double> widths(path.points().size(), usual);
  const std::vector<std::size_t> marks = marks_on(path, course.points);
  const std::size_t count = course.details.size();
  for (std::size_t i = 0; i + (course.loop ? 0 : 1) < count; ++i) {
    const double from = course.details[i].width.value_or(usual);
    const double to = course.details[(i + 1) % count].width.value_or(usual);
    const std::size_t last = i + 1 < count ? marks[i + 1] : widths.size() - 1;
    for (std::size_t at = marks[i]; at <= last && last > marks[i]; ++at) {
      widths[at] = width_between(from, to, static_cast<double>(at - marks[i]) / (last - marks[i]));
    }
  }
  if (std::ranges::min(widths) == kForever) widths.clear();
  return widths;
}

/// It leaves the one course and meets the other along their lines, unless they run against it.
Course draw_branch(const Work& work, const Branch& branch) {
  const auto point = [&](CourseMark mark) { return work.made.courses[mark.course].path.points()[mark.index].xy(); };
  const Vec2 from = point(branch.from);
  const Vec2 to = point(branch.to);
  if (distance(from, to) > kLongestCourse) {
    throw InputError(branch.given->source, "branch " + in_quotes(branch.name) + " is more than 1,000 km long",
                     "join points that are nearer to each other");
  }
  const Vec2 straight = (to - from) * (1.0 / 3);
  const auto pull = [&](CourseMark mark) {
    const Path& path = work.made.courses[mark.course].path;
    const Vec2 along = path.direction_at(path.stations()[mark.index]);
    return work.given->courses[mark.course.index].smooth && dot(along, straight) > 0 ? along * norm(straight)
                                                                                     : straight;
  };
  std::vector<Vec3> line{at_height(from, 0)};
  add_curve(line, from, from + pull(branch.from), to - pull(branch.to), to);
  Course drawn{.name = branch.name, .path = Path(line), .leads_on = true};
  double width = kForever;
  for (const CourseMark mark : {branch.from, branch.to}) {
    const std::vector<double>& widths = work.made.courses[mark.course].widths;
    if (!widths.empty()) width = std::min(width, widths[mark.index]);
  }
  if (std::isfinite(width)) drawn.widths.assign(drawn.path.points().size(), width);
  return drawn;
}

}  // namespace

void draw_courses(Work& work) {
  for (const scenario::Course& course : work.given->courses) {
    Course drawn{.name = course.id, .path = path_of(course), .loop = course.loop};
    drawn.leads_on = !course.loop && !course.details.empty() && !course.details.back().branches.empty();
    drawn.widths = widths_along(drawn.path, course);
    work.made.courses.add(std::move(drawn));
  }
  for (const Branch& branch : branches_of(work)) work.made.courses.add(draw_branch(work, branch));
}

void drape_courses(Work& work) {
  const std::vector<Branch> branches = branches_of(work);
  const std::size_t given = work.given->courses.size();
  for (const CourseId id : work.made.courses.ids()) {
    Course& course = work.made.courses[id];
    const bool is_branch = id.index >= given;
    const Source& source = is_branch ? branches[id.index - given].given->source : work.given->courses[id.index].source;
    const std::string what = (is_branch ? "branch " : "course ") + in_quotes(course.name);
    std::vector<Vec3> points = course.path.points();
    for (Vec3& point : points) {
      work.require_on_terrain(point.xy(), what, source);
      point.z = work.made.terrain.height_at(point.xy());
    }
    const auto wet = std::ranges::find_if(points, [&](Vec3 point) { return work.is_under_water(point.xy()); });
    if (wet != points.end())
      work.warn(source, std::format("{} goes under water at [{:.0f}, {:.0f}]", what, wet->x, wet->y));
    course.path = Path(points);
  }
}

}  // namespace crossway::layout::ground
