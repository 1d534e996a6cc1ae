#include <algorithm>

#include "import/osm/roads/passes.hpp"

namespace crossway::osm::roads {
namespace {

constexpr double kLeastFragment = 60;  // Of road in all.
constexpr double kLeastStub = 7;
constexpr double kLeastEntry = 20;  // Of lane between the map's edge and a junction.
constexpr double kLeastLoopInWidths = 8;

struct Fragment {
  std::vector<PieceId> pieces;
  double length = 0;
};

Fragment gather(const Network& network, PieceId first, Table<PieceId, char>& seen) {
  Fragment fragment{.pieces = {first}};
  seen[first] = 1;
  for (std::size_t i = 0; i < fragment.pieces.size(); ++i) {
    const Piece& piece = network.pieces[fragment.pieces[i]];
    fragment.length += piece.line.length();
    for (const Side& side : piece.sides) {
      for (const Arm arm : network.knots[side.knot].arms) {
        if (seen[arm.piece] == 0) fragment.pieces.push_back(arm.piece);
        seen[arm.piece] = 1;
      }
    }
  }
  return fragment;
}

/// Carries a road straight on beyond the map's edge.
void lengthen(Network& network, Arm edge, double by) {
  std::vector<Vec3> points = network.piece(edge).line.points();
  const Vec3 beyond = at_height(network.point(edge, 0) - (network.heading(edge) * by), 0);
  points.insert(edge.is_end ? points.end() : points.begin(), beyond);
  network.piece(edge).line = Path(points);
}

void tend_dead_end(Network& network, Arm end) {
  const double room = network.room(end.piece);
  const Knot& inner = network.knot(end.other());
  if (network.is_edge(network.knot(end))) {
    if (room < kLeastEntry - 1 && inner.arms.size() > 2) lengthen(network, end, kLeastEntry - room);
  } else if (room < kLeastStub && inner.arms.size() > 1 && network.knot(end).inside.empty()) {
    network.drop(end.piece, "a dead end too short to drive into");
  }
}

bool is_loop(const Piece& piece) { return piece.sides[0].knot == piece.sides[1].knot; }

}  // namespace

void drop_fragments(Network& network) {
  Table<PieceId, char> seen(network.pieces.size());
  std::vector<Fragment> fragments;
  for (const PieceId id : network.roads()) {
    if (seen[id] == 0) fragments.push_back(gather(network, id, seen));
  }
  const auto greatest = std::ranges::max_element(fragments, {}, &Fragment::length);
  for (const Fragment& fragment : fragments) {
    if (fragment.length >= kLeastFragment || (&fragment == &*greatest && fragment.length >= kLeastStub)) continue;
    for (const PieceId id : fragment.pieces) network.drop(id, "a short road that is cut off from all others");
  }
}

void drop_stubs(Network& network) {
  for (const PieceId id : network.roads()) {
    const Piece& piece = network.pieces[id];
    const bool is_tiny = piece.line.length() < kLeastLoopInWidths * piece.width();
    if (is_loop(piece) && is_tiny && !piece.street.is_roundabout) network.drop(id, "a loop too small to drive round");
  }
  for (const Knot& knot : network.knots) {
    if (knot.arms.size() == 1) tend_dead_end(network, knot.arms.front());
  }
}

void split_loops(Network& network) {
  for (const PieceId id : network.roads()) {
    if (!is_loop(network.pieces[id])) continue;
    const Path& line = network.pieces[id].line;
    if (!network.cut(id, line.at(line.length() / 2).xy())) network.drop(id, "a loop too small to drive round");
  }
}

}  // namespace crossway::osm::roads
