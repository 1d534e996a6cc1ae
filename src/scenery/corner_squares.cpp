#include <algorithm>
#include <cmath>

#include "scenery/footways.hpp"
#include "scenery/outline.hpp"
#include "scenery/paving.hpp"

namespace crossway::scenery {
namespace {

constexpr double kFurthestApart = 26;

struct Landing {
  Vec3 kerb;
  Vec3 back;
  double width = 0;
};

/// From west to east.
std::vector<Landing> marked_landings(const Site& site) {
  std::vector<Landing> landings;
  for (const Crossing& crossing : site.crossings) {
    const bool has_room = crossing.landings.from < crossing.road.from && crossing.road.to < crossing.landings.to;
    if (!crossing.marked || !has_room) continue;
    const Walkway& walkway = site.walkways[crossing.walkway];
    const Path across = path_of(site, walkway);
    landings.push_back({across.at(crossing.road.from), across.at(crossing.landings.from), walkway.width});
    landings.push_back({across.at(crossing.road.to), across.at(crossing.landings.to), walkway.width});
  }
  std::ranges::stable_sort(landings, {}, [](const Landing& landing) { return landing.kerb.x; });
  return landings;
}

/// Whether two landings lie round a corner from each other, and reach into the same ground.
bool share_a_corner(const Landing& a, const Landing& b) {
  const double apart = distance(a.kerb.xy(), b.kerb.xy());
  const bool at_an_angle = std::abs(dot(unit((a.back - a.kerb).xy()), unit((b.back - b.kerb).xy()))) < 0.8;
  return at_an_angle && apart < kFurthestApart && distance(a.back.xy(), b.back.xy()) < apart;
}

/// Round both landings and what lies between them. The front bows towards the corner by `bow`, from 0 to 1.
PavedArea square_of(const Landing& a, const Landing& b, double bow) {
  const auto corners = [](const Landing& own, const Landing& other) {
    const Vec2 side = left_of(unit((own.back - own.kerb).xy())) * (own.width / 2);
    const Vec2 near = dot(side, (other.kerb - own.kerb).xy()) > 0 ? side : -side;
    return std::vector{moved(own.kerb, near), moved(own.kerb, -near), moved(own.back, -near)};
  };
  PavedArea square{.outline = corners(a, b)};
  std::ranges::reverse_copy(corners(b, a), std::back_inserter(square.outline));
  const Vec3 from = square.outline.back();
  const Vec3 to = square.outline.front();
  const Vec2 along_a = left_of((a.back - a.kerb).xy());
  const Vec2 along_b = left_of((b.back - b.kerb).xy());
  const Vec3 tip = moved(from, along_b * (cross((to - from).xy(), along_a) / cross(along_b, along_a)));
  const Vec3 control = mix(mix(from, to, 0.5), tip, bow);
  for (const double t : {0.25, 0.5, 0.75}) square.outline.push_back(mix(mix(from, control, t), mix(control, to, t), t));
  return square;
}

bool keeps_off(const Carriageway& carriageway, const PavedArea& area) {
  constexpr double kOverlap = 0.05;
  const Path rim = closed(area.outline);
  for (int metre = 0; metre < rim.length(); ++metre) {
    if (carriageway.covers(rim.at(metre), -kOverlap)) return false;
  }
  return true;
}

}  // namespace

std::vector<PavedArea> corner_squares(const Site& site, const Carriageway& carriageway) {
  const std::vector<Landing> landings = marked_landings(site);
  std::vector<PavedArea> squares;
  for (auto a = landings.begin(); a != landings.end(); ++a) {
    for (auto b = a + 1; b != landings.end() && b->kerb.x < a->kerb.x + kFurthestApart; ++b) {
      if (!share_a_corner(*a, *b)) continue;
      // At most a little less than a kerb bows, which is a quarter circle.
      for (const double bow : {0.7, 0.35, 0.0}) {
        PavedArea square = square_of(*a, *b, bow);
        if (!keeps_off(carriageway, square)) continue;
        squares.push_back(std::move(square));
        break;
      }
    }
  }
  return squares;
}

}  // namespace crossway::scenery
