#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include "layout/roads/approach.hpp"

namespace crossway::layout::roads {
namespace {

/// A set of turns. Its bits are in the order that lanes must keep, from the kerb, so that no two movements cross.
using Turns = unsigned;
constexpr Turns kNear = 1;
constexpr Turns kStraight = 2;
constexpr Turns kFar = 4;
constexpr Turns kBack = 8;

class TurnChooser {
 public:
  TurnChooser(const Plan& plan, const Approach& approach)
      : plan_(&plan),
        approach_(&approach),
        order_{plan.near_turn(), Turn::Straight, plan.far_turn(), Turn::Back},
        chosen_(approach.ordinary_lanes.size()) {}

  std::vector<std::vector<Turn>> choose() {
    for (std::size_t i = 0; i < chosen_.size(); ++i) chosen_[i] = marked_turns(i);
    const std::vector<Turns> marked = chosen_;
    share_out_the_rest();
    keep_order(marked);
    if (room(kBack) > 0 && users(kBack) == 0) chosen_.back() |= kBack;

    std::vector<std::vector<Turn>> result(chosen_.size());
    for (std::size_t i = 0; i < chosen_.size(); ++i) {
      for (const Turn turn : order_) {
        if (contains(chosen_[i], turn)) result[i].push_back(turn);
      }
    }
    return result;
  }

 private:
  [[nodiscard]] Turns bit(Turn turn) const {
    return 1U << static_cast<unsigned>(std::ranges::find(order_, turn) - order_.begin());
  }
  [[nodiscard]] bool contains(Turns turns, Turn turn) const { return (turns & bit(turn)) != 0; }

  /// How many lanes these turns lead to.
  [[nodiscard]] int room(Turns turns) const {
    std::size_t count = 0;
    for (const Exit& exit : approach_->exits) {
      if (contains(turns, exit.turn)) count += open_lanes(plan_->site(), exit.link, approach_->main_class).size();
    }
    return static_cast<int>(count);
  }

  [[nodiscard]] int users(Turns turn) const {
    return static_cast<int>(std::ranges::count_if(chosen_, [&](Turns turns) { return (turns & turn) != 0; }));
  }

  /// A lane's arrows, as far as they lead anywhere. A bay without any is for the turn on its side.
  [[nodiscard]] Turns marked_turns(std::size_t i) const {
    const scenario::Lane& lane = plan_->described(approach_->ordinary_lanes[i]);
    Turns turns = 0;
    for (const Turn turn : lane.turns) turns |= room(bit(turn)) > 0 ? bit(turn) : 0;
    if (turns != 0 || !lane.bay_length) return turns;
    const auto is_bay = [&](TrackId other) { return plan_->described(other).bay_length.has_value(); };
    const Turns side = std::ranges::all_of(std::span(approach_->ordinary_lanes).first(i), is_bay) ? kNear : kFar;
    return room(side) > 0 ? side : 0;
  }

  void share_out_the_rest() {
    std::vector<Turns*> unmarked;
    for (Turns& turns : chosen_) {
      if (turns == 0) unmarked.push_back(&turns);
    }
    if (unmarked.empty()) return;
    const auto unserved = [&](Turns turn) { return users(turn) == 0 ? room(turn) : 0; };
    if (room(kStraight) > 0) {
      share_with_straight(unmarked, unserved(kNear), unserved(kFar));
    } else if (unserved(kNear) + unserved(kFar) > 0) {
      share_between_sides(unmarked, unserved(kNear), unserved(kFar));
    } else if (room(kNear | kFar) > 0) {
      share_between_sides(unmarked, room(kNear), room(kFar));
    } else if (room(kBack) > 0) {
      for (Turns* turns : unmarked) *turns = kBack;
    }
  }

  /// Lanes go straight on as far as there is room. Those left over become turn lanes, on the far side first.
  void share_with_straight(std::span<Turns*> lanes, int near_room, int far_room) const {
    const int straight_room = std::max(1, room(kStraight) - users(kStraight));
    int near = 0;
    int far = 0;
    while (std::ssize(lanes) > straight_room && (near < near_room || far < far_room)) {
      if (far < far_room && (far <= near || near == near_room)) {
        *lanes.back() = kFar;
        lanes = lanes.first(lanes.size() - 1);
        ++far;
      } else {
        *lanes.front() = kNear;
        lanes = lanes.subspan(1);
        ++near;
      }
    }
    for (Turns* turns : lanes) *turns = kStraight;
    if (near == 0 && near_room > 0) *lanes.front() |= kNear;
    if (far == 0 && far_room > 0) *lanes.back() |= kFar;
  }

  static void share_between_sides(std::span<Turns*> lanes, int near_room, int far_room) {
    const auto count = static_cast<int>(lanes.size());
    const int near = count * near_room / (near_room + far_room);
    for (int i = 0; i < count; ++i) *lanes[static_cast<std::size_t>(i)] = i < near ? kNear : kFar;
    if (near == 0 && near_room > 0) *lanes.front() = count > 1 ? kNear : kNear | kFar;
  }

  /// An unmarked lane takes no turn across a marked one.
  void keep_order(std::span<const Turns> marked) {
    for (std::size_t i = 0; i < chosen_.size(); ++i) {
      if (marked[i] != 0) continue;
      Turns nearer = kNear;
      Turns further = kBack;
      for (std::size_t j = 0; j < marked.size(); ++j) (j < i ? nearer : further) |= marked[j];
      const Turns lowest = std::bit_floor(nearer);
      const Turns highest = 1U << static_cast<unsigned>(std::countr_zero(further));
      if (lowest > highest || chosen_[i] == 0) continue;
      const Turns allowed = (2 * highest) - lowest;
      const Turns fallback = chosen_[i] < lowest ? lowest : highest;
      chosen_[i] = (chosen_[i] & allowed) != 0 ? chosen_[i] & allowed : fallback;
    }
  }

  const Plan* plan_;
  const Approach* approach_;
  std::array<Turn, 4> order_;
  std::vector<Turns> chosen_;
};

}  // namespace

std::vector<std::vector<Turn>> choose_turns(const Plan& plan, const Approach& approach) {
  return TurnChooser(plan, approach).choose();
}

}  // namespace crossway::layout::roads
