// Buildings that are only for looks: shops and flats near the focus, and houses further out.

#include <algorithm>
#include <cmath>

#include "scenery/architecture.hpp"
#include "scenery/outline.hpp"
#include "scenery/passes.hpp"
#include "scenery/room.hpp"

namespace crossway::scenery {
namespace {

constexpr int kMostBuildings = 300;
/// From the back of the pavement to the walls of the first row, and of the second.
constexpr std::array kSetBacks{6.5, 29.0};
constexpr double kTownCentre = 130;
/// The sun and the first camera are on this side, so what stands there is low, and a green is left by the focus.
constexpr Vec2 kOpenSide{0.68, -0.73};
constexpr double kGreenRadius = 52;

struct Design {
  double width = 0;  ///< Along the street.
  double depth = 0;
  double height = 0;
  bool is_house = false;
  bool is_pitched = false;
};

Design design_for(Vec2 from_focus, Vec2 outwards, bool is_on_street, Random& random) {
  const double central = 1 - (norm(from_focus) / kTownCentre);
  const bool is_low = dot(outwards, kOpenSide) > 0.2 || (from_focus.y < -1 && norm(from_focus) < kGreenRadius / 2);
  const double low_share = is_on_street ? central + 0.15 : 0;
  if (random.uniform() >= (is_low ? low_share : (2.5 * central) + 0.1)) {
    return {random.between(10, 15), random.between(8, 10), random.uniform() < 0.75 ? 9.0 : 6.0, true, true};
  }
  const double storeys = is_low ? 2 : std::floor(random.between(3, 4.5 + (3 * std::max(0.0, central))));
  if (storeys < 5 && random.uniform() < 0.45)
    return {random.between(14, 20), 12, (storeys * kStorey) + 3.8, false, true};
  return {random.between(14, 24), random.between(13.5, 17), (storeys * kStorey) + 0.6};
}

class Builder {
 public:
  Builder(const Site& site, Streetscape& streets, Room& room, Scenery& scenery)
      : site_(&site), streets_(&streets), room_(&room), scenery_(&scenery) {}

  void build() {
    const std::vector<Roadside> roadsides = roadsides_of(*site_, scenery_->focus);
    for (const double set_back : kSetBacks) {
      for (const Roadside& roadside : roadsides) {
        if (!roadside.is_footpath) line(roadside, set_back);
      }
    }
    for (const std::vector<Vec3>& outline : paving_) streets_->raise(scenery_->meshes[Material::Paving], outline);
  }

 private:
  /// From the end that is nearer to the focus.
  void line(const Roadside& roadside, double set_back) {
    const double length = roadside.path->length();
    const auto from_focus = [&](double s) { return (roadside.path->at(s) - scenery_->focus).xy(); };
    const bool backwards = norm(from_focus(length)) < norm(from_focus(0));
    const auto station = [&](double gone) { return backwards ? length - gone : gone; };
    double gone = 0;
    while (gone < length && built_ < kMostBuildings) {
      Random random(7, built_);
      const Design design =
          design_for(from_focus(station(gone)), roadside.outwards_at(station(gone)), set_back == kSetBacks[0], random);
      const bool fits = gone + design.width < length &&
                        try_plot(roadside, station(gone + (design.width / 2)), set_back, design, random);
      const double gap = (design.is_house ? random.between(5, 9) : 2) + (set_back > kSetBacks[0] ? 7 : 0);
      gone += fits ? design.width + gap : 2;
    }
  }

  [[nodiscard]] bool is_on_green(const Box& plot) const {
    const Vec2 offset = plot.centre - scenery_->focus.xy();
    return norm(offset) < kGreenRadius && dot(unit(offset), kOpenSide) > 0.6;
  }

  /// So that a building on a corner stands back from both streets.
  [[nodiscard]] bool stands_back(const Box& plot, double height) const {
    constexpr double kLeast = 4;
    const Path ring =
        closed(corners_of({plot.centre, plot.axis, plot.half_length + kLeast, plot.half_width + kLeast}, height));
    for (int i = 0; 2 * i < ring.length(); ++i) {
      if (room_->is_street(ring.at(2 * i), 1)) return false;
    }
    return true;
  }

  bool try_plot(const Roadside& roadside, double s, double set_back, const Design& design, Random& random) {
    const Vec3 edge = roadside.edge_at(s);
    const Vec2 outwards = roadside.outwards_at(s);
    const std::optional<double> street = room_->depth_of_street(edge, outwards, 0);
    if (!street) return false;
    const Vec2 door = edge.xy() + (outwards * (*street + set_back));
    const Box plot{door + (outwards * (design.depth / 2)), outwards, design.depth / 2, design.width / 2};
    if (is_on_green(plot)) {
      Random whim(3, std::llround(plot.centre.x), std::llround(plot.centre.y));
      if (whim.uniform() < 0.3)
        streets_->gardens.push_back(at_height(plot.centre + (outwards * whim.between(0, 12)), edge.z));
      return false;
    }
    if (!stands_back(plot, edge.z) || !room_->is_free(plot, edge.z)) return false;

    const bool is_on_street = set_back == kSetBacks[0];
    const Building building{.outline = corners_of(plot, edge.z), .height = design.height};
    Style style = style_for(building, random);
    style.has_shops = is_on_street && !design.is_house;
    style.is_pitched = design.is_pitched;
    style.doors = {door};
    add_building(building, style, room_->on_ground(edge).z - 1, random, scenery_->meshes);
    room_->take(plot);
    ++built_;
    for (const double side : {-1, 1}) {
      const Vec2 aside = left_of(outwards) * side;
      const Vec2 back = outwards * (plot.half_length + random.between(4, 10));
      streets_->gardens.push_back(at_height(plot.centre + back + (aside * random.between(2, 11)), edge.z));
      const Vec3 shrub = at_height(door - (outwards * 1.7) + (aside * 2.6), edge.z);
      if (design.is_house) streets_->beds.push_back({.foot = room_->on_ground(shrub), .radius = 0.9});
    }

    const double apron = design.is_house ? 0.6 : 1.2;
    const double front = style.has_shops ? 1.6 : 0;
    pave({plot.centre - (outwards * (front / 2)), outwards, plot.half_length + apron + (front / 2),
          plot.half_width + apron},
         edge.z);
    if (is_on_street) {
      const double reach = (set_back + 0.5) / 2;
      const Box path{door - (outwards * reach), outwards, reach, design.is_house ? 0.7 : 1.8};
      if (streets_->raised.covers(at_height(door - (outwards * (2 * reach)), edge.z))) pave(path, edge.z);
    }
    return true;
  }

  void pave(const Box& box, double height) { paving_.push_back(corners_of(box, height)); }

  const Site* site_;
  Streetscape* streets_;
  Room* room_;
  Scenery* scenery_;
  std::vector<std::vector<Vec3>> paving_;  ///< Laid last, or a neighbour would take it for a street.
  int built_ = 0;
};

}  // namespace

void add_backdrop(const Site& site, Streetscape& streets, Room& room, Scenery& scenery) {
  Builder(site, streets, room, scenery).build();
}

}  // namespace crossway::scenery
