#pragma once

// The line that a car drives: its course, evenly sampled, with the corners rounded to what it can turn.

#include <cstdint>
#include <optional>
#include <vector>

#include "site/physical.hpp"

namespace crossway::physics::autopilot {

struct Sample {
  Vec2 point;
  Vec2 tangent{1, 0};
  double curvature = 0;  ///< To the left.
  double speed = 0;      ///< As planned.
  // The accelerations that the ground allows with grip to spare.
  double cornering = 0;
  double cornering_beside = 0;
  double braking = 0;
  std::uint32_t segment = 0;  ///< Of the course.
  std::uint32_t kink = 0;     ///< If the car cannot turn so tightly, how many samples on it next can.
};

/// A point's place beside the line.
struct Place {
  double station = 0;
  Vec2 point;  ///< On the line.
  Vec2 tangent;
  double offset = 0;  ///< To the left.
  double beyond = 0;  ///< Along the tangent: not zero past an end, or past the tip where the line doubles back.
};

class Line {
 public:
  Line(const Course& course, double turning_radius);

  [[nodiscard]] bool is_loop() const { return loop_; }
  /// Of a loop, without what leads into it.
  [[nodiscard]] double length() const { return length_; }
  /// The mean of a route that goes round several times.
  [[nodiscard]] double lap_length() const { return length_ / given_->laps; }
  /// Of the strip that the car may swerve in.
  [[nodiscard]] double width_at(double station) const;
  [[nodiscard]] double spacing() const { return spacing_; }
  /// A loop's last is not its first again.
  [[nodiscard]] std::vector<Sample>& samples() { return samples_; }
  /// Goes round a loop, and stops at the ends of an open line.
  [[nodiscard]] std::size_t index(std::int64_t count) const;
  [[nodiscard]] const Sample& near(double station) const;
  [[nodiscard]] double value_at(double station, double Sample::* value) const;

  /// Slides from `station` to abreast of the car, so that it never jumps to another part of the line.
  /// It skips what is too tight to drive, and the car then steers by the stretch that comes after.
  [[nodiscard]] Place follow(double station, Vec2 position, Vec2 heading) const;
  /// The nearby station that runs the car's way. Of like ones it takes that nearest to `before`, or else the first.
  [[nodiscard]] double find(Vec2 position, Vec2 heading, std::optional<double> before) const;
  /// From the course itself, within a few car lengths of a station.
  [[nodiscard]] double error_at(double station, Vec2 position) const;

 private:
  void mark_kinks();

  /// A loop with no lead-in goes on backwards too.
  [[nodiscard]] bool has_start() const { return !loop_ || lead_ > 0; }

  const Course* given_;
  const Path* course_;
  bool loop_;
  double turning_radius_;
  std::int64_t lead_ = 0;  ///< The sample that follows a loop's last.
  double length_ = 0;
  double spacing_ = 1;
  std::vector<Sample> samples_;
};

}  // namespace crossway::physics::autopilot
