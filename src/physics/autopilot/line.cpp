#include "physics/autopilot/line.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <span>
#include <utility>

namespace crossway::physics::autopilot {
namespace {

constexpr double kSpacing = 0.75;
constexpr double kShortestLoop = 3;
// Corners are rounded to a little more than the turning radius, and cut by no more than a share of it.
constexpr double kRounding = 1.25;
constexpr double kDeepestCut = 0.55;
constexpr int kRoundingPasses = 600;
constexpr int kLongestSlide = 16;
constexpr double kTooTight = 1.4;  // Times full lock.
constexpr std::uint32_t kLongestKink = 12;
constexpr double kErrorReach = 10;

std::size_t steps_in(double length) { return static_cast<std::size_t>(std::max(1.0, std::ceil(length / kSpacing))); }

/// Even steps up to `end`, one of which falls on `lead_in`.
struct Ruler {
  Ruler(double lead_in, double end)
      : origin(lead_in),
        step((end - lead_in) / steps_in(end - lead_in)),
        lead(lead_in > 0 ? static_cast<std::size_t>(lead_in / step) : 0),
        steps(lead + steps_in(end - lead_in)) {}

  [[nodiscard]] double at(std::size_t i) const { return origin + ((static_cast<double>(i) - lead) * step); }

  double origin;
  double step;
  std::size_t lead;
  std::size_t steps;
};

/// Pulls each point that is too sharp towards its neighbours. The ends stay. A loop's last leads to `lead`.
std::vector<Vec2> rounded(const std::vector<Vec2>& given, bool loop, std::size_t lead, double radius) {
  std::vector<Vec2> points = given;
  const std::size_t count = points.size();
  std::vector<bool> unsettled(count, true);
  bool moved = true;
  for (int pass = 0; moved && pass < kRoundingPasses; ++pass) {
    moved = false;
    for (std::size_t i = loop && lead == 0 ? 0 : 1; i < (loop ? count : count - 1); ++i) {
      if (!unsettled[i]) continue;
      unsettled[i] = false;
      const std::size_t before = (i + count - 1) % count;
      const std::size_t after = i + 1 < count ? i + 1 : lead;
      const Vec2 chord = points[after] - points[before];
      const Vec2 pull = ((points[before] + points[after]) * 0.5) - points[i];
      const double excess = norm(pull) - (dot(chord, chord) / (8 * kRounding * radius));
      if (excess < 1e-4) continue;
      const Vec2 cut = points[i] + (unit(pull) * excess) - given[i];
      points[i] = given[i] + (unit(cut) * std::min(norm(cut), kDeepestCut * radius));
      unsettled[before] = unsettled[after] = moved = true;
      if (i == lead) unsettled[count - 1] = true;
    }
  }
  return points;
}

double distance_to_segment(Vec2 point, Vec2 from, Vec2 to) {
  const Vec2 span = to - from;
  return distance(point, from + (span * std::clamp(dot(point - from, span) / dot(span, span), 0.0, 1.0)));
}

}  // namespace

Line::Line(const Course& course, double turning_radius)
    : given_(&course),
      course_(&course.path),
      loop_(course.loop && course.path.length() - course.lead_in > kShortestLoop),
      turning_radius_(turning_radius) {
  const Ruler first(loop_ ? course.lead_in : 0, course_->length());
  std::vector<Vec2> given;
  given.reserve(first.steps + 1);
  for (std::size_t i = 0; i < first.steps + (loop_ ? 0 : 1); ++i) given.push_back(course_->at(first.at(i)).xy());
  // A loop that is smaller than the turning circle would shrink to nothing.
  const std::vector<Vec2> points = rounded(given, loop_, first.lead, std::min(turning_radius, course_->length() / 10));
  // The course's own station rides along as the height.
  std::vector<Vec3> marked;
  marked.reserve(first.steps + 1);
  for (std::size_t i = 0; i <= first.steps; ++i) {
    marked.push_back(at_height(points[i < points.size() ? i : first.lead], first.at(i)));
  }
  const Path path(marked);

  const double lead_in = Path(std::span(marked).first(first.lead + 1)).length();
  length_ = std::max(path.length() - lead_in, 1e-3);
  const Ruler ruler(lead_in, lead_in + length_);
  spacing_ = ruler.step;
  lead_ = static_cast<std::int64_t>(ruler.lead);
  for (std::size_t i = 0; i < ruler.steps + (loop_ ? 0 : 1); ++i) {
    const Vec3 point = path.at(ruler.at(i));
    samples_.push_back({.point = point.xy(), .segment = static_cast<std::uint32_t>(course_->segment_at(point.z))});
  }
  const auto at = [&](std::int64_t i) -> Sample& { return samples_[index(i)]; };
  for (std::int64_t i = 0; i < std::ssize(samples_); ++i) {
    const Vec2 chord = at(i + 1).point - at(i - 1).point;
    at(i).tangent = unit(norm(chord) > spacing_ / 4 ? chord : at(i + 1).point - at(i).point);
  }
  const auto turn = [&](std::int64_t i) {
    const Vec2 from = at(i - 1).tangent;
    const Vec2 to = at(i + 1).tangent;
    return std::copysign(distance(from, to), cross(from, to)) / (2 * spacing_);
  };
  for (std::int64_t i = 0; i < std::ssize(samples_); ++i) {
    at(i).curvature = (turn(i - 2) + (2 * turn(i - 1)) + (2 * turn(i)) + (2 * turn(i + 1)) + turn(i + 2)) / 8;
  }
  mark_kinks();
}

void Line::mark_kinks() {
  for (std::int64_t i = 0; i < std::ssize(samples_); ++i) {
    for (std::uint32_t on = 0; on <= kLongestKink && (loop_ || i + on + 1 < std::ssize(samples_)); ++on) {
      if (std::abs(samples_[index(i + on)].curvature) * turning_radius_ > kTooTight) continue;
      samples_[i].kink = on;
      break;
    }
  }
}

std::size_t Line::index(std::int64_t count) const {
  const std::int64_t size = std::ssize(samples_);
  if (count >= 0 && count < size) return count;
  if (!loop_) return count < 0 ? 0 : size - 1;
  if (lead_ > 0) return count < 0 ? 0 : lead_ + ((count - lead_) % (size - lead_));
  const int rest = static_cast<int>(count) % static_cast<int>(size);
  return rest < 0 ? rest + size : rest;
}

const Sample& Line::near(double station) const {
  return samples_[index(static_cast<std::int64_t>(std::floor((station / spacing_) + 0.5)))];
}

double Line::width_at(double station) const {
  return given_->widths.empty() ? std::numeric_limits<double>::infinity() : given_->widths[near(station).segment];
}

double Line::value_at(double station, double Sample::* value) const {
  const double steps = station / spacing_;
  const auto whole = static_cast<std::int64_t>(std::floor(steps));
  const double from = samples_[index(whole)].*value;
  return from + ((samples_[index(whole + 1)].*value - from) * (steps - whole));
}

Place Line::follow(double station, Vec2 position, Vec2 heading) const {
  const auto at = [&](std::int64_t count) -> const Sample& { return samples_[index(count)]; };
  const auto past = [&](const Sample& sample) { return dot(position - sample.point, sample.tangent); };
  const std::int64_t last = std::ssize(samples_) - 2;
  auto i = static_cast<std::int64_t>(std::floor((station / spacing_) + 1e-6));
  if (!loop_) i = std::clamp<std::int64_t>(i, 0, last);
  for (int slid = 0; slid < kLongestSlide; ++slid) {
    if (at(i).kink > 0) {
      i += at(i).kink;
    } else if ((loop_ || i < last) && past(at(i + 1)) >= 0) {
      ++i;
    } else if ((!has_start() || i > 0) && past(at(i)) < 0 && at(i - 1).kink == 0 &&
               dot(at(i - 1).tangent, heading) > 0) {
      // It slides back only along a stretch that runs the car's way, and so never back round a tip.
      --i;
    } else {
      break;
    }
  }
  const Sample& from = at(i);
  const Sample& to = at(i + 1);
  const double gone = std::max(0.0, past(from));
  const double share = past(to) >= 0 ? 1 : gone / (gone - past(to));
  const Vec2 point = from.point + ((to.point - from.point) * share);
  const Vec2 tangent = unit(from.tangent + ((to.tangent - from.tangent) * share));
  return {.station = (i + share) * spacing_,
          .point = point,
          .tangent = tangent,
          .offset = cross(tangent, position - point),
          .beyond = dot(tangent, position - point)};
}

double Line::find(Vec2 position, Vec2 heading, std::optional<double> before) const {
  double best = 0;
  double least = std::numeric_limits<double>::infinity();
  for (std::size_t i = 0; i < samples_.size(); ++i) {
    double station = i * spacing_;
    if (loop_ && before && std::cmp_greater_equal(i, lead_)) {
      const double rounds = std::floor(((*before - station) / length_) + 0.5);
      station += length_ * (has_start() ? std::max(0.0, rounds) : rounds);
    }
    // In metres: to face the wrong way costs a turning circle.
    double cost = distance(position, samples_[i].point) + (turning_radius_ * (1 - dot(heading, samples_[i].tangent)));
    if (before) {
      cost += std::min(0.2 * std::abs(station - *before), 3 * turning_radius_);
    } else if (!loop_) {
      // A course that ends where it starts is not over before it has begun.
      cost += (station / length_) + (station > std::max(length_ / 2, length_ - 30) ? 2 * turning_radius_ : 0);
    }
    if (cost < least) {
      least = cost;
      best = station;
    }
  }
  return best;
}

double Line::error_at(double station, Vec2 position) const {
  const std::vector<Vec3>& points = course_->points();
  if (points.size() < 2) return distance(position, samples_.front().point);
  const std::size_t segments = points.size() - 1;
  const std::size_t last = near(station + kErrorReach).segment;
  const bool whole = length_ < 3 * kErrorReach;
  std::size_t i = whole ? 0 : near(station - kErrorReach).segment;
  double least = std::numeric_limits<double>::infinity();
  for (std::size_t seen = 0; seen < segments; ++seen) {
    least = std::min(least, distance_to_segment(position, points[i].xy(), points[i + 1].xy()));
    if (i == last && !whole) break;
    i = i + 1 == segments ? course_->segment_at(given_->lead_in) : i + 1;
  }
  return least;
}

}  // namespace crossway::physics::autopilot
