// What stands at a position along a road.

#include <algorithm>
#include <cmath>
#include <utility>

#include "edit/roads/mend.hpp"

namespace crossway::edit::roads {
namespace {

constexpr double kUsualCrosswalk = 4;
constexpr double kUnmoved = 0.5;

Vec2 former_point(const Model& before, const std::string& way, double position) {
  const auto link = std::ranges::find(before.site->links, way, &crossway::Link::name);
  if (link == before.site->links.end()) return {};
  const Path& lane = before.site->tracks[link->lanes.front()].path;
  const double length = lane.length() - link->lead_in;
  const auto road = std::ranges::find(before.scenario->roads, way, &scenario::Road::id);
  const double nominal = road == before.scenario->roads.end() ? length : road->nominal_length.value_or(length);
  const double share = std::clamp((position < 0 ? nominal + position : position) / nominal, 0.0, 1.0);
  return lane.at(link->lead_in + (share * length)).xy();
}

const Path& kerb_lane(const Mending& mending, const std::string& way) {
  const Site& site = mending.draft->site;
  return site.tracks[site.links[mending.link(way)].lanes.front()].path;
}

bool is_touched(const Succession::Way& way) {
  return way.is_rebuilt || way.start == nullptr || way.end == nullptr || way.start->touched || way.end->touched;
}

/// A crosswalk goes over both directions, and a bus stop changes sides rather than vanish.
Value on_either_side(const Mending& mending, Value place) {
  const std::string road = place["road"].text();
  const Succession::Way* way = mending.succession->way(road);
  const Names others = way == nullptr ? Names{} : mending.open_pieces(way->opposite);
  if (others.empty() || !mending.open_pieces(road).empty()) return relocated(mending, std::move(place));
  const Vec2 point = former_point(*mending.edit->before, road, place["position"].number());
  place.put("road", others.front()).put("lane", {});
  place.put("position", rounded(kerb_lane(mending, others.front()).project(point), 1));
  return place;
}

}  // namespace

Value relocated(const Mending& mending, Value place) {
  const std::string road = place["road"].text();
  const Succession::Way* way = mending.succession->way(road);
  const Names pieces = mending.open_pieces(road);
  if (pieces.empty()) return {};
  if (way == nullptr) return place;
  std::string piece = pieces.back();
  if (!place["position"].is_nothing() && is_touched(*way)) {
    const double position = place["position"].number();
    double wanted = position;
    const Vec2 point = former_point(*mending.edit->before, road, position);
    // A road that was only lengthened or shortened still passes it.
    if (way->is_rebuilt || distance_to(kerb_lane(mending, piece), point) < kUnmoved) {
      piece = std::ranges::min(pieces, {},
                               [&](const std::string& each) { return distance_to(kerb_lane(mending, each), point); });
      const Path& lane = kerb_lane(mending, piece);
      wanted = position < 0 ? std::min(lane.project(point) - lane.length(), -0.1) : lane.project(point);
    }
    const double length = kerb_lane(mending, piece).length();
    wanted = std::clamp(wanted, -length, length);
    if (std::abs(wanted - position) > kUnmoved) place.put("position", rounded(wanted, 1));
  }
  if (piece != road) place.put("road", piece);
  const auto lanes = static_cast<double>(mending.draft->link_origins[mending.link(piece)].lanes.size());
  if (place["lane"].number_or(0) >= lanes) place.put("lane", {});
  return place;
}

void pin_crosswalks(Document& document) {
  for (std::size_t i = 0; i < document.get(KeyPath("crosswalk")).list().size(); ++i) {
    const KeyPath id = KeyPath("crosswalk") / i / "id";
    if (document.get(id).is_nothing()) document.set(id, "crosswalk" + std::to_string(i));
  }
}

void mend_roadside(const Mending& mending) {
  Document& document = mending.document();
  const auto mend_crosswalk = [&](Value crosswalk) {
    crosswalk = on_either_side(mending, std::move(crosswalk));
    const bool fits = !crosswalk.is_nothing() && crosswalk["width"].number_or(kUsualCrosswalk) <=
                                                     kerb_lane(mending, crosswalk["road"].text()).length();
    return fits ? crosswalk : Value();
  };
  const auto goes = [&](const Value& crosswalk) { return mend_crosswalk(crosswalk).is_nothing(); };
  if (std::ranges::any_of(document.get(KeyPath("crosswalk")).list(), goes)) pin_crosswalks(document);
  mend_each(document, "crosswalk", mend_crosswalk);
  mend_each(document, "bus_stop", [&](Value stop) { return on_either_side(mending, std::move(stop)); });
}

}  // namespace crossway::edit::roads
