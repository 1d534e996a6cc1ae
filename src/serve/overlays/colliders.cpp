#include <cmath>
#include <numbers>

#include "physics/edges.hpp"
#include "scenery/footways.hpp"
#include "serve/overlays/drawings.hpp"
#include "serve/rigid_bodies.hpp"

namespace crossway::serve {
namespace {

constexpr double kEdgeWidth = 0.05;
constexpr int kRoundSides = 16;

void add_edges(const std::vector<physics::Edge>& edges, Ink ink, Drawing& drawing) {
  for (const physics::Edge& edge : edges) drawing.strokes.push_back({edge.from, edge.to, kEdgeWidth, ink});
}

/// The ground that walkers go round.
std::vector<Vec3> footprint_of(const Obstacle& obstacle) {
  const Box& box = obstacle.box;
  std::vector<Vec3> outline;
  const auto add = [&](double along, double across) {
    outline.push_back(at_height(box.centre + (box.axis * along) + (left_of(box.axis) * across),
                                obstacle.ground + scenery::Footing::kPavingHeight));
  };
  if (is_round(obstacle.kind)) {
    for (int i = 0; i <= kRoundSides; ++i) {
      const double angle = 2 * std::numbers::pi * i / kRoundSides;
      add(box.half_width * std::cos(angle), box.half_width * std::sin(angle));
    }
  } else {
    for (const Vec2 corner : {Vec2{1, 1}, Vec2{-1, 1}, Vec2{-1, -1}, Vec2{1, -1}, Vec2{1, 1}}) {
      add(corner.x * box.half_length, corner.y * box.half_width);
    }
  }
  return outline;
}

}  // namespace

Drawing draw_fixed_colliders(const Site& site) {
  Drawing drawing;
  add_edges(physics::fixed_edges(site), Ink::Fixed, drawing);
  for (const Obstacle& obstacle : site.obstacles) drawing.add_line(footprint_of(obstacle), kEdgeWidth, Ink::Fixed);
  return drawing;
}

Drawing draw_moving_colliders(const Site& site) {
  Drawing drawing;
  std::size_t number = 0;
  for (const CarModel* model : car_models_of(site)) add_edges(physics::edges_of(*model), numbered(number++), drawing);
  if (!site.physical) return drawing;
  for (const Prop& prop : site.physical->props) {
    if (prop.is_loose()) add_edges(physics::edges_of(prop), numbered(number++), drawing);
  }
  return drawing;
}

}  // namespace crossway::serve
