#include <algorithm>
#include <cmath>
#include <utility>

#include "import/osm/roads/passes.hpp"

namespace crossway::osm::roads {
namespace {

constexpr double kLongestSausage = 90;
constexpr double kWidestIsland = 4.5;
constexpr double kMostDetour = 1.35;  // The ratio of the two lengths.
constexpr double kSpacing = 3;

bool is_carriageway(const Network& network, Arm arm) {
  const Piece& piece = network.piece(arm);
  return network.leads_in(arm) != network.leads_out(arm) && !piece.street.is_roundabout &&
         network.length(arm) <= kLongestSausage && !network.knot(arm.other()).is_apart &&
         network.side(arm).knot != network.side(arm.other()).knot;
}

bool are_pair(const Network& network, Arm out, Arm in) {
  const auto [shorter, longer] = std::minmax({network.length(out), network.length(in)});
  return is_carriageway(network, out) && is_carriageway(network, in) && network.leads_out(out) &&
         network.leads_in(in) && network.side(out.other()).knot == network.side(in.other()).knot &&
         network.piece(out).is_level_with(network.piece(in)) && longer < (kMostDetour * shorter) + kSpacing &&
         network.piece(out).is_service() == network.piece(in).is_service();
}

/// `out` becomes the two-way road, on the line between the two.
bool zip(Network& network, Arm out, Arm in) {
  const int steps = 1 + static_cast<int>(network.length(out) / kSpacing);
  std::vector<Vec3> middle;
  double gap = 0;
  for (int i = 0; i <= steps; ++i) {
    const Vec2 a = network.point(out, network.length(out) * i / steps);
    const Vec2 b = network.point(in, network.length(in) * i / steps);
    middle.push_back(at_height((a + b) * 0.5, 0));
    gap += distance(a, b) / (steps + 1);
  }
  Piece& piece = network.piece(out);
  const Piece& twin = network.piece(in);
  const double island = gap - ((piece.width() + twin.width()) / 2);
  if (out.is_end) std::ranges::reverse(middle);
  if (island > kWidestIsland || Path(middle).length() < network.length(out) / 2) return false;

  piece.line = Path(middle);
  piece.median = island < 0.5 ? 0 : std::round(island * 2) / 2;
  network.side(out.other()) = network.side(in.other());
  // Each brings the pavement on its outer side.
  const bool keeps_right = network.import->scenario.driving_side == DrivingSide::Right;
  const double outer = keeps_right == in.is_end ? twin.street.pavement_right : twin.street.pavement_left;
  (keeps_right == out.is_end ? piece.street.pavement_right : piece.street.pavement_left) = outer;
  piece.ways.append_range(twin.ways);
  network.import->note(ImportNote::Kind::Merged, *piece.ways.front(),
                       "two carriageways that only pass an island are one road");
  network.remove(in.piece);
  return true;
}

void zip_at(Network& network, const Knot& fork) {
  for (const Arm out : fork.arms) {
    for (const Arm in : fork.arms) {
      if (are_pair(network, out, in) && zip(network, out, in)) return;
    }
  }
}

}  // namespace

void zip_sausages(Network& network) {
  for (const Knot& knot : network.knots) {
    if (!knot.is_apart && (knot.arms.size() == 3 || knot.inside.empty())) zip_at(network, knot);
  }
}

}  // namespace crossway::osm::roads
