#include <algorithm>
#include <map>

#include "layout/ground/forks.hpp"
#include "layout/ground/steps.hpp"
#include "scenario/names.hpp"

namespace crossway::layout::ground {

std::vector<std::size_t> marks_on(const Path& path, std::span<const Vec2> given) {
  const std::vector<Vec3>& points = path.points();
  std::vector<std::size_t> marks;
  marks.reserve(given.size());
  std::size_t at = 0;
  for (const Vec2 point : given) {
    if (distance(points[at].xy(), point) > kSameCoursePoint) {
      while (at + 1 < points.size() && points[at].xy() != point) ++at;
    }
    marks.push_back(at);
  }
  return marks;
}

std::vector<Branch> branches_of(const Work& work) {
  const std::vector<scenario::Course>& courses = work.given->courses;
  std::map<std::string, CourseMark> known;
  for (std::size_t number = 0; number < courses.size(); ++number) {
    const Course& drawn = work.made.courses[CourseId(number)];
    const std::vector<std::size_t> marks = marks_on(drawn.path, courses[number].points);
    for (std::size_t i = 0; i < courses[number].details.size(); ++i) {
      const bool is_start = drawn.loop && marks[i] + 1 == drawn.path.points().size();
      known[courses[number].details[i].id] = {.course = CourseId(number), .index = is_start ? 0 : marks[i]};
    }
  }
  std::vector<Branch> branches;
  for (const scenario::Course& course : courses) {
    for (const scenario::CoursePoint& point : course.details) {
      for (const std::string& to : point.branches) {
        branches.push_back({.name = point.id + ">" + to,
                            .given = &point,
                            .from = known.at(point.id),
                            .to = scenario::look_up(known, to, "point of a course called", point.source)});
        if (to != point.id) continue;
        throw InputError(point.source, "point " + in_quotes(to) + " branches to itself", "name another one");
      }
    }
  }
  return branches;
}

}  // namespace crossway::layout::ground
