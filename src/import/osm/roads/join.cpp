// Mappers start a new way for every change of a tag. Most such changes need no junction.

#include <algorithm>
#include <cmath>
#include <functional>
#include <ranges>
#include <utility>

#include "import/osm/roads/passes.hpp"

namespace crossway::osm::roads {
namespace {

constexpr double kSameWidth = 0.3;
constexpr double kLeastRoom = 15;  // For a stretch with lanes or a limit of its own.
constexpr double kLeastRoomByStructure = 3;
constexpr double kLongestBay = 120;
constexpr double kLeastBay = 20;
constexpr double kBayInJunction = 10;
constexpr double kArrowsCarry = 40;

/// What may be given up for a join.
enum class Loss : std::uint8_t { Nothing, Taper, Stretch };

bool is_bay(const scenario::Lane& lane) { return lane.bay_length.has_value(); }
bool has_arrows(const Lanes& lanes) {
  return std::ranges::any_of(lanes, [](const scenario::Lane& lane) { return !lane.turns.empty(); });
}
bool are_alike(const scenario::Lane& a, const scenario::Lane& b) {
  return a.allowed == b.allowed && std::abs(a.width - b.width) < kSameWidth && a.speed_limit == b.speed_limit;
}

bool are_alike(const Network& network, Arm a, Arm b) {
  const auto essence = [&](Arm arm, bool is_reversed) {
    const Street& street = network.piece(arm).street;
    return std::tuple(street.road_class, std::string_view(street.name), street.is_link, street.speed_limit,
                      (is_reversed ? street.pavement_right : street.pavement_left) > 0,
                      (is_reversed ? street.pavement_left : street.pavement_right) > 0);
  };
  return essence(a, a.is_end) == essence(b, !b.is_end) &&
         std::abs(network.piece(a).median - network.piece(b).median) < 1;
}

/// Makes bays of the lanes that `after` has more than `before`: turn lanes, from the outside in.
std::optional<Lanes> with_bays(const Lanes& before, Lanes after, double length) {
  const auto through = [&] { return after | std::views::filter(std::not_fn(is_bay)); };
  const auto only_turns = [](const scenario::Lane& lane) {
    return !is_bay(lane) && !lane.turns.empty() && !std::ranges::contains(lane.turns, Turn::Straight);
  };
  bool far_first = true;
  for (auto extra = std::ranges::distance(through()) - std::ssize(before); extra > 0; --extra) {
    auto general = through() | std::views::filter(is_general);
    if (std::ranges::distance(general) < 2) return std::nullopt;
    scenario::Lane& near = general.front();
    scenario::Lane& far = general.back();
    if (!only_turns(near) && !only_turns(far)) return std::nullopt;
    const bool takes_far = only_turns(far) && (far_first || !only_turns(near));
    (takes_far ? far : near).bay_length = std::max(kLeastBay, length - kBayInJunction);
    far_first = !takes_far;
  }
  if (!std::ranges::equal(through(), before, {}, &scenario::Lane::allowed, &scenario::Lane::allowed)) return {};
  return after;
}

/// The lanes of one direction that runs along `first` and then along `second`.
std::optional<Side> joined(const Network& network, Arm first, Arm second, Loss loss, bool first_is_kept) {
  const Side& before = network.side(first);
  const Side& after = network.side(second);
  Side side{.knot = before.knot, .nodes = before.nodes, .lanes = after.lanes, .arrows_at = after.arrows_at};
  side.nodes.insert(side.nodes.end(), after.nodes.begin() + 1, after.nodes.end());

  const auto alike = [](const scenario::Lane& a, const scenario::Lane& b) { return are_alike(a, b); };
  Lanes through = after.lanes;
  std::erase_if(through, is_bay);
  if (std::ranges::equal(before.lanes, through, alike)) {
    // Arrows that stop just short of a junction are meant for it.
    if (has_arrows(before.lanes) && !has_arrows(after.lanes) && network.length(second) < kArrowsCarry) {
      side.lanes = before.lanes;
      side.arrows_at = before.arrows_at == before.nodes.back() ? after.nodes.back() : before.arrows_at;
    }
    return side;
  }
  if (loss == Loss::Nothing) return std::nullopt;

  const Knot& ahead = network.knot(second.other());
  const bool is_last = ahead.arms.size() > 2 && std::ranges::contains(ahead.nodes, after.arrows_at);
  if (network.length(second) <= kLongestBay && (is_last || (loss == Loss::Stretch && first_is_kept))) {
    if (std::optional<Lanes> lanes = with_bays(before.lanes, after.lanes, network.length(second))) {
      side.lanes = std::move(*lanes);
      return side;
    }
  }
  if (loss == Loss::Taper) return std::nullopt;
  if (first_is_kept) {
    side.lanes = before.lanes;
    side.arrows_at = before.arrows_at == before.nodes.back() ? after.nodes.back() : before.arrows_at;
    if (before.lanes.size() == after.lanes.size() && has_arrows(after.lanes)) {
      for (std::size_t i = 0; i < side.lanes.size(); ++i) side.lanes[i].turns = after.lanes[i].turns;
      side.arrows_at = after.arrows_at;
    }
  }
  return side;
}

/// The same traffic must be able to go the same ways on both.
bool carry_the_same(const Network& network, Arm a, Arm b) {
  const auto traffic = [&](Arm arm) {
    const Permissions open = open_to(network.side(arm).lanes);
    return std::array{open.any(), open.allows(VehicleClass::Car), open.allows(VehicleClass::Private)};
  };
  return traffic(a) == traffic(b.other()) && traffic(a.other()) == traffic(b) &&
         network.piece(a).street.is_roundabout == network.piece(b).street.is_roundabout;
}

bool may_join(const Network& network, Arm kept, Arm lost, Loss loss) {
  if (!carry_the_same(network, kept, lost)) return false;
  const bool is_level = network.piece(kept).is_level_with(network.piece(lost));
  if (loss != Loss::Stretch) return is_level && are_alike(network, kept, lost);
  if (is_level) return network.room(lost.piece) < kLeastRoom;
  // A bridge or a tunnel may grow by a few metres, but is lost only if it is too short to span anything.
  return (network.piece(lost).is_structure() ? network.length(lost) : network.room(lost.piece)) < kLeastRoomByStructure;
}

void join(Network& network, Arm kept, Arm lost, Loss loss) {
  std::optional<Side> inwards = joined(network, kept.other(), lost, loss, true);
  std::optional<Side> outwards = joined(network, lost.other(), kept, loss, false);
  if (!inwards || !outwards) return;
  std::vector<Vec3> points = network.points(kept.other());
  points.append_range(network.points(lost));
  if (!kept.is_end) std::ranges::reverse(points);

  network.remove(lost.piece);
  network.attach(kept, outwards->knot);
  network.side(kept) = std::move(*outwards);
  network.side(kept.other()) = std::move(*inwards);
  Piece& piece = network.piece(kept);
  piece.line = Path(points);
  for (const Way* way : network.piece(lost).ways) {
    if (!std::ranges::contains(piece.ways, way)) piece.ways.push_back(way);
  }
}

}  // namespace

void join_pieces(Network& network) {
  for (const Loss loss : {Loss::Nothing, Loss::Taper, Loss::Taper, Loss::Stretch, Loss::Nothing}) {
    for (const Knot& knot : network.knots) {
      if (knot.arms.size() != 2 || knot.is_merged() || knot.is_crossing || knot.arms[0].piece == knot.arms[1].piece)
        continue;
      Arm kept = knot.arms[0];
      Arm lost = knot.arms[1];
      if (network.length(kept) < network.length(lost)) std::swap(kept, lost);
      if (may_join(network, kept, lost, loss)) join(network, kept, lost, loss);
    }
  }
}

}  // namespace crossway::osm::roads
