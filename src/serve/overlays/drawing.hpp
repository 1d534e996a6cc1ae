#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "core/path.hpp"

namespace crossway::serve {

/// What a mark stands for. The viewer gives each a colour, and lists them in this order.
enum class Ink : std::uint32_t {
  Lane,
  Movement,
  Walkway,
  Waypoint,
  Branch,
  Course,
  StopSign,
  GiveWay,
  BusStop,
  Crossing,
  Merging,
  Alongside,
  Crosswalk,
  Fixed
};
constexpr std::size_t kFirstNumbered = 32;

/// The ink of one of the things that an overlay counts: signal groups, detectors or moving bodies.
constexpr Ink numbered(std::size_t number) { return static_cast<Ink>(kFirstNumbered + number); }

/// Lines, and translucent faces.
struct Drawing {
  struct Stroke {
    Vec3 from;
    Vec3 to;
    double width = 0;
    Ink ink{};
  };
  struct Corner {
    Vec3 position;
    Ink ink{};
  };

  static constexpr double kThin = 0.08;
  static constexpr double kBold = 0.18;

  std::vector<Stroke> strokes;
  std::vector<Corner> corners;  ///< Three for each face.

  void add_dot(Vec3 at, double width, Ink ink) { strokes.push_back({at, at, width, ink}); }
  /// Straight runs become one stroke.
  void add_line(std::span<const Vec3> points, double width, Ink ink);
  void add_arrowhead(Vec3 tip, Vec2 direction, Ink ink);
  /// A line, with arrowheads along it.
  void add_way(const Path& path, Ink ink);
  void add_quad(Vec3 a, Vec3 b, Vec3 c, Vec3 d, Ink ink);
  /// An outlined band along a path, between two offsets to its left.
  void add_band(const Path& path, double right, double left, Ink ink);

  /// As docs/overlays.md describes it.
  [[nodiscard]] std::string to_bytes() const;
};

Path straight_path(Vec3 from, Vec3 to);

}  // namespace crossway::serve
