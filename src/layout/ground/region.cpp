#include "layout/ground/region.hpp"

#include <algorithm>
#include <cmath>

#include "core/random.hpp"
#include "layout/walks/geometry.hpp"

namespace crossway::layout::ground {

double distance_to_stroke(Vec2 point, std::span<const Vec2> stroke) {
  double nearest = kForever;
  Vec2 from = stroke.front();
  for (const Vec2 to : stroke) {
    const Vec2 miss = point - from - ((to - from) * share_along(point, from, to));
    nearest = std::min(nearest, dot(miss, miss));
    from = to;
  }
  return std::sqrt(nearest);
}

Discs::Discs(double usual_reach) : cell_(std::max(8.0, usual_reach)) {}

template <class Visit>
bool Discs::any_cell(Vec2 point, double reach, const Visit& visit) const {
  const auto index = [&](double at) { return static_cast<std::int64_t>(std::floor(at / cell_)); };
  for (std::int64_t row = index(point.y - reach); row <= index(point.y + reach); ++row) {
    for (std::int64_t column = index(point.x - reach); column <= index(point.x + reach); ++column) {
      if (visit(scramble(static_cast<std::uint64_t>(row)) + static_cast<std::uint64_t>(column))) return true;
    }
  }
  return false;
}

void Discs::add(Vec2 centre, double radius) {
  any_cell(centre, radius, [&](std::uint64_t key) {
    cells_[key].push_back({.centre = centre, .radius = radius});
    return false;
  });
}

void Discs::add_along(const Path& path, double half_width) {
  const int pieces = static_cast<int>(2 * path.length()) + 1;
  for (int i = 0; i <= pieces; ++i) add(path.at(path.length() * i / pieces).xy(), half_width);
}

bool Discs::any_within(Vec2 point, double reach) const {
  const auto is_near = [&](const Disc& disc) { return distance(disc.centre, point) <= disc.radius + reach; };
  return any_cell(point, reach, [&](std::uint64_t key) {
    const auto cell = cells_.find(key);
    return cell != cells_.end() && std::ranges::any_of(cell->second, is_near);
  });
}

Region::Region(const scenario::Area& area, const Work& work, const Source& source)
    : area_(&area), middle_(area.radius) {
  const auto hold = [&](Vec2 point) {
    south_west_ = {std::min(south_west_.x, point.x - area.radius), std::min(south_west_.y, point.y - area.radius)};
    north_east_ = {std::max(north_east_.x, point.x + area.radius), std::max(north_east_.y, point.y + area.radius)};
  };
  const Terrain& terrain = work.made.terrain;
  if (area.is_everywhere()) {
    hold(terrain.origin);
    hold(terrain.far_corner());
  } else if (!area.outline.empty()) {
    for (const Vec3 corner : area.outline) hold(corner.xy());
  } else if (!area.points.empty()) {
    for (const Vec2 point : area.points) hold(point);
  } else if (area.course.empty()) {
    middle_.add(area.centre, 0);
    hold(area.centre);
  } else {
    const Path& path = work.made.courses[work.course_named(area.course, source)].path;
    middle_.add_along(path, 0);
    for (const Vec3 point : path.points()) hold(point.xy());
  }
  if (terrain.is_plain()) return;
  const Vec2 far = terrain.far_corner();
  for (Vec2* corner : {&south_west_, &north_east_}) {
    *corner = {std::clamp(corner->x, terrain.origin.x, far.x), std::clamp(corner->y, terrain.origin.y, far.y)};
  }
}

bool Region::contains(Vec2 point) const {
  if (!area_->outline.empty()) return walks::is_inside(point, area_->outline);
  if (!area_->points.empty()) return distance_to_stroke(point, area_->points) <= area_->radius;
  return area_->is_everywhere() || middle_.any_within(point, area_->radius);
}

}  // namespace crossway::layout::ground
