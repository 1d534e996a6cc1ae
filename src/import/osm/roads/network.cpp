#include "import/osm/roads/network.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace crossway::osm::roads {
namespace {

constexpr double kHeadingRun = 15;
constexpr double kMostStraight = 45 * kDegree;
constexpr double kLongestReach = 150;
constexpr double kGraze = 0.5;  // Kerbs that overlap by less only show that widths are guessed.
constexpr double kParallel = 0.9;

/// Whether the section of `arm` at `station` lies on the carriageway of `other`.
bool overlaps(const Network& network, Arm arm, double station, Arm other) {
  const Vec2 point = network.point(arm, station);
  const double along = network.station_of(other, point);
  // The far end of a piece belongs to another junction.
  if (along > network.length(other) - 0.01 || along > station + kLongestReach) return false;
  const Vec2 nearest = network.point(other, along);
  const Vec2 own = unit(network.point(arm, station + 1) - point);
  const double cosine = dot(own, unit(network.point(other, along + 1) - nearest));
  if (along < 0.01 && cosine < -0.5) return false;
  const bool is_other_carriageway = cosine > kParallel && network.point(arm, 0) != network.point(other, 0);
  const double needed = (network.piece(other).width() + (network.piece(arm).width() * std::max(0.0, cosine))) / 2;
  return !is_other_carriageway && distance(point, nearest) < needed - kGraze;
}

}  // namespace

Permissions open_to(const Lanes& lanes) {
  Permissions all = Permissions::none();
  for (const scenario::Lane& lane : lanes) all.bits |= lane.allowed.bits;
  return all;
}

bool has_motors(Permissions allowed) {
  return allowed.allows(VehicleClass::Car) || allowed.allows(VehicleClass::Private) ||
         allowed.allows(VehicleClass::Bus);
}

double Piece::width() const {
  double total = median;
  for (const Side& side : sides) {
    for (const scenario::Lane& lane : side.lanes) total += lane.width;
  }
  return total;
}

bool Piece::is_level_with(const Piece& other) const {
  return street.is_bridge == other.street.is_bridge && street.is_tunnel == other.street.is_tunnel &&
         street.layer == other.street.layer;
}

std::vector<PieceId> Network::roads() const {
  std::vector<PieceId> ids;
  for (const PieceId id : pieces.ids()) {
    if (pieces[id].state == Piece::State::Road) ids.push_back(id);
  }
  return ids;
}

Vec2 Network::point(Arm arm, double station) const {
  return piece(arm).line.at(arm.is_end ? length(arm) - station : station).xy();
}

double Network::station_of(Arm arm, Vec2 point) const {
  const double along = piece(arm).line.project(point);
  return arm.is_end ? length(arm) - along : along;
}

std::vector<Vec3> Network::points(Arm arm) const {
  std::vector<Vec3> all = piece(arm).line.points();
  if (arm.is_end) std::ranges::reverse(all);
  return all;
}

Vec2 Network::heading(Arm arm) const { return unit(point(arm, std::min(kHeadingRun, length(arm))) - point(arm, 0)); }

std::optional<Arm> Network::straight_on(Arm in) const {
  std::optional<Arm> best;
  double least = knot(in).arms.size() == 2 ? kForever : kMostStraight;
  for (const Arm out : knot(in).arms) {
    const double angle = std::abs(turn(in, out));
    if (out == in || angle >= least) continue;
    least = angle;
    best = out;
  }
  return best;
}

bool Network::joins_streets(const Knot& knot) const {
  return std::ranges::count_if(knot.arms, [&](Arm arm) { return !piece(arm).is_service(); }) >= 3;
}

bool Network::is_edge(const Knot& knot) const {
  if (knot.arms.size() != 1 || knot.is_closed) return false;
  if (std::ranges::any_of(knot.nodes, [&](NodeIndex index) { return node(index).is_edge; })) return true;
  // A main road, a one-way street or a road with a signal does not just end: the extract lacks its next way.
  const Piece& road = piece(knot.arms.front());
  const bool goes_on = road.street.road_class <= RoadClass::Secondary || (road.is_one_way() && !road.is_service());
  const Tags& tags = node(knot.nodes.front()).tags;
  return (goes_on || tags["highway"] == "traffic_signals") && !knot.is_merged() && tags["noexit"] != "yes";
}

double Network::reach(Arm arm) const {
  const double most = std::min(length(arm), kLongestReach);
  const auto is_covered = [&](double station) {
    const auto covers = [&](Arm other) { return other.piece != arm.piece && overlaps(*this, arm, station, other); };
    return std::ranges::any_of(knot(arm).arms, covers) ||
           std::ranges::any_of(knot(arm).inside, [&](PieceId id) { return covers({id, false}) || covers({id, true}); });
  };
  double station = 1;
  while (station < most && is_covered(station)) ++station;
  return station > 1 ? station : 0;
}

double Network::room(PieceId id) const { return pieces[id].line.length() - reach({id, false}) - reach({id, true}); }

PieceId Network::add(Piece piece) {
  const PieceId id = pieces.add(std::move(piece));
  for (const Arm arm : {Arm{id, false}, Arm{id, true}}) knot(arm).arms.push_back(arm);
  return id;
}

void Network::attach(Arm arm, KnotId knot) {
  std::erase(knots[side(arm).knot].arms, arm);
  side(arm).knot = knot;
  knots[knot].arms.push_back(arm);
}

void Network::remove(PieceId id, Piece::State state) {
  for (const Arm arm : {Arm{id, false}, Arm{id, true}}) std::erase(knot(arm).arms, arm);
  pieces[id].state = state;
}

void Network::drop(PieceId id, std::string_view reason) {
  for (const Way* way : pieces[id].ways) import->note(ImportNote::Kind::Dropped, *way, reason);
  remove(id);
}

KnotId Network::cut(PieceId id, Vec2 where) {
  if (std::ranges::any_of(pieces[id].sides, [](const Side& side) { return side.nodes.size() < 3; })) return {};
  const auto nearest = [&](const Side& side, Vec2 place) {
    const auto miss = [&](NodeIndex index) { return distance(node(index).at, place); };
    return std::ranges::min_element(side.nodes.begin() + 1, side.nodes.end() - 1, {}, miss) - side.nodes.begin();
  };
  Piece rest = pieces[id];
  const std::ptrdiff_t ahead = nearest(rest.sides[0], where);
  const NodeIndex middle = *(rest.sides[0].nodes.begin() + ahead);
  const std::ptrdiff_t back = nearest(rest.sides[1], node(middle).at);
  const double station = rest.line.project(node(middle).at);
  if (station < 1 || station > rest.line.length() - 1) return {};

  const KnotId made = knots.add({.nodes = {middle}});
  const auto part = [&](Side& before, Side& after, std::ptrdiff_t at) {
    before.nodes.erase(before.nodes.begin() + at + 1, before.nodes.end());
    after.nodes.erase(after.nodes.begin(), after.nodes.begin() + at);
    std::erase_if(before.lanes, [](const scenario::Lane& lane) { return lane.bay_length.has_value(); });
  };
  Piece& first = pieces[id];
  part(first.sides[0], rest.sides[0], ahead);
  part(rest.sides[1], first.sides[1], back);
  if (first.sides[1].nodes.front() != middle) knots[made].nodes.push_back(first.sides[1].nodes.front());
  first.line = rest.line.slice(0, station);
  rest.line = rest.line.slice(station, rest.line.length());
  rest.sides[0].knot = made;
  attach({id, true}, made);
  add(std::move(rest));
  return made;
}

}  // namespace crossway::osm::roads
