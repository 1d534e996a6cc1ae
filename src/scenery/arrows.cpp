#include <algorithm>
#include <array>
#include <set>

#include "scenery/paint.hpp"
#include "scenery/passes.hpp"

namespace crossway::scenery {
namespace {

constexpr double kArrowLength = 4.5;
constexpr double kShaftWidth = 0.2;
constexpr double kNarrowestLane = 2.4;
/// From the stop line back to the tail of each arrow.
constexpr std::array kSetbacks{9.0, 32.0};

/// The shaft of an arrow, from its tail. The head sits on its last point.
std::vector<Vec2> shaft_of(Turn turn, double kerb) {
  switch (turn) {
    case Turn::Left:
      return {{0, 0}, {1.6, 0}, {2.2, 0.45}};
    case Turn::Right:
      return {{0, 0}, {1.6, 0}, {2.2, -0.45}};
    case Turn::Back:
      return {{0, 0}, {2.6, 0}, {3, -0.25 * kerb}, {3, -0.5 * kerb}, {2.6, -0.75 * kerb}, {2, -0.75 * kerb}};
    case Turn::Straight:
      break;
  }
  return {{0, 0}, {kArrowLength - 1.3, 0}};
}

void paint_arrow(const Painter& painter, std::vector<Vec2> shaft, double tail) {
  for (Vec2& point : shaft) point.x += tail;
  const Vec2 neck = shaft.back();
  const Vec2 forward = unit(neck - shaft[shaft.size() - 2]);
  const Vec2 barb = left_of(forward) * 0.38;
  painter.stroke(shaft, kShaftWidth);
  painter.shape(std::array{neck + barb, neck - barb, neck + forward * 1.2});
}

std::set<Turn> turns_of(const Site& site, const Track& lane) {
  std::set<Turn> turns;
  for (const Track* exit : exits_of(site, lane)) turns.insert(exit->turn);
  // Turning back is signed only where a lane is for nothing else.
  if (turns.size() > 1) turns.erase(Turn::Back);
  return turns;
}

/// Arrows help only where there are lanes to choose between, and they lead different ways.
bool needs_arrows(const Site& site, const Link& link) {
  std::set<Turn> turns;
  int lanes = 0;
  for (const TrackId id : link.lanes) {
    if (is_cycle_lane(site.tracks[id])) continue;
    ++lanes;
    turns.merge(turns_of(site, site.tracks[id]));
  }
  return !link.in_roundabout && lanes > 1 && turns.size() > 1;
}

void paint_arrows(Mesh& white, const Site& site, const Track& lane, const Strips& crosswalks) {
  for (const double setback : kSetbacks) {
    const double tail = lane.length() - setback;
    if (lane.width < kNarrowestLane || is_cycle_lane(lane) || tail < lane.opens_at) return;
    if (std::ranges::any_of(std::array{0.0, 0.5, 1.0}, [&](double share) {
          return crosswalks.covers(lane.path.at(tail + (share * kArrowLength)), 0.5);
        }))
      continue;
    for (const Turn turn : turns_of(site, lane)) {
      paint_arrow(Painter(white, lane.path), shaft_of(turn, kerb_side(site)), tail);
    }
  }
}

}  // namespace

void add_turn_arrows(const Site& site, Meshes& meshes) {
  const Strips crosswalks = crosswalk_strips(site);
  for (const Link& link : site.links) {
    if (!needs_arrows(site, link)) continue;
    for (const TrackId lane : link.lanes)
      paint_arrows(meshes[Material::WhitePaint], site, site.tracks[lane], crosswalks);
  }
}

}  // namespace crossway::scenery
