#pragma once

// Where courses branch, and the way that each car takes through them.

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "scenario/physical.hpp"
#include "site/physical.hpp"

namespace crossway::layout::ground {

struct Work;

/// Nearer than this, two of a course's points are one.
constexpr double kSameCoursePoint = 0.05;

/// Which of a drawn course's points each of its given ones became.
std::vector<std::size_t> marks_on(const Path& path, std::span<const Vec2> given);

/// One of the points of a drawn course.
struct CourseMark {
  CourseId course;
  std::size_t index = 0;

  auto operator<=>(const CourseMark&) const = default;
};

struct Branch {
  std::string name;
  const scenario::CoursePoint* given = nullptr;  ///< Where it starts.
  CourseMark from;
  CourseMark to;
};

/// In the order in which they follow the scenario's own courses. Those must have been drawn.
std::vector<Branch> branches_of(const Work& work);

/// Gives a route to each car that comes to take a branch, and warns of a branch off a loop that leads to a stop.
void route_cars(Work& work);

}  // namespace crossway::layout::ground
