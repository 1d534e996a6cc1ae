// The hot loop. Most vehicles need only their own slot and the one before it. A lane holds two or three, which is too
// few to vectorise and too random for a branch to be foreseen. So slots are listed lane after lane, and one loop
// without branches decides for four at a time. Those whom it cannot decide for get a whole look.

#include <array>
#include <bit>
#include <cstring>

#include "traffic/attention.hpp"
#include "traffic/files.hpp"
#include "traffic/four.hpp"
#include "traffic/gridlock.hpp"
#include "traffic/outlook.hpp"
#include "traffic/phases.hpp"
#include "traffic/transit.hpp"

namespace crossway::traffic {
namespace {

/// A bit for each row.
using Rows = std::uint64_t;
constexpr std::size_t kRows = 64;

template <class Visit>
void for_each_row(Rows rows, Visit visit) {
  for (; rows != 0; rows &= rows - 1) visit(static_cast<std::size_t>(std::countr_zero(rows)));
}

enum Trait : std::uint32_t {
  Led = 1U << 0U,         ///< The row before is its leader.
  BehindTail = 1U << 1U,  ///< It is first, and one that has left may have its tail on the track.
  Glancing = 1U << 2U,    ///< It is time for an idle look at other lanes.
  AtRed = 1U << 3U,
  Ghost = 1U << 4U,
  Halting = 1U << 5U,
  Seeking = 1U << 6U,
  MustChange = 1U << 7U,
  Holding = 1U << 8U,
  Squeezing = 1U << 9U,
  InFiles = 1U << 10U  ///< And the bits above it.
};

constexpr std::uint32_t trait_if(bool has, Trait trait) { return static_cast<std::uint32_t>(has) * trait; }

/// What a follower sees of four vehicles.
struct Bodies {
  Four rear{};
  Four speed{};
  Four slack{};
  Four gate{};
  FourMasks traits{};

  [[nodiscard]] FourMasks have(std::uint32_t any) const { return (traits & any) != 0; }
  /// Those in the rows before.
  [[nodiscard]] Bodies leaders(const Bodies& earlier) const {
    return {each_before(earlier.rear, rear), each_before(earlier.speed, speed), each_before(earlier.slack, slack),
            each_before(earlier.gate, gate), each_before(earlier.traits, traits)};
  }
};

template <class Mask>
struct Verdicts {
  Mask unusual{};
  Mask attentive{};
  Mask in_transit{};
  Mask restless{};  ///< These may consider another lane.
  Mask releasing{};
};

template <class Vector>
Vector load(const auto& column, std::size_t row) {
  Vector vector;
  std::memcpy(&vector, &column[row], sizeof vector);
  return vector;
}

/// Some slots of a block, whose speeds are decided together.
class Convoy {
 public:
  Convoy(Traffic& traffic, Errands& errands)
      : traffic_(&traffic), errands_(&errands), glance_(kIdleSeekInterval, traffic.step, traffic.tick) {}

  void add(TrackId id) {
    TrackState& track = traffic_->tracks[id];
    std::uint32_t place = trait_if(static_cast<bool>(track.last_out.vehicle), BehindTail);
    for (Slot& slot : track.slots) {
      const std::size_t row = count_++;
      slots_[row] = &slot;
      tracks_[row] = id;
      track_ends_[row] = track.length;
      traits_[row] = place | traits_of(slot);
      place = Led;
      if (count_ == kRows) decide();
    }
  }

  /// For all who have been added.
  void decide() {
    if (count_ == 0) return;
    const Rows present = ~Rows{0} >> (kRows - count_);
    Verdicts<Rows> verdicts = decide_by_fours();
    std::vector<Slot*>& movers = errands_->movers;
    std::size_t moving = movers.size();
    movers.resize(moving + count_);
    for (std::size_t row = 0; row < count_; ++row) {
      movers[moving] = slots_[row];
      moving += (traits_[row] & Ghost) == 0 ? 1 : 0;
    }
    movers.resize(moving);
    for_each_row(verdicts.unusual & present, [&](std::size_t row) { decide_alone(row, verdicts); });
    for_each_row(verdicts.restless & present, [&](std::size_t row) {
      const Slot& slot = *slots_[row];
      if (considers_changing(*traffic_, traffic_->tracks[tracks_[row]], slot, leader_of(row), following_wishes_[row]))
        errands_->lane_changers.push_back(slot.vehicle);
    });
    for_each_row(verdicts.attentive & present,
                 [&](std::size_t row) { errands_->attentive.push_back({slots_[row], slots_[row]->vehicle}); });
    for_each_row(verdicts.in_transit & present,
                 [&](std::size_t row) { errands_->in_transit.push_back({slots_[row], tracks_[row]}); });
    for_each_row(verdicts.releasing & present,
                 [&](std::size_t row) { errands_->chores.push_back(slots_[row]->vehicle); });
    count_ = 0;
  }

 private:
  [[nodiscard]] std::uint32_t traits_of(const Slot& slot) const {
    return trait_if(glance_.falls_on(slot.vehicle.serial), Glancing) |
           trait_if(says_stop(traffic_->signals->aspect(slot.red_light)), AtRed) | trait_if(slot.ghost, Ghost) |
           trait_if(slot.halting, Halting) | trait_if(slot.seeking, Seeking) | trait_if(slot.must_change, MustChange) |
           trait_if(slot.holding, Holding) | trait_if(slot.squeezing, Squeezing) | (slot.files * InFiles);
  }

  [[nodiscard]] const Slot* leader_of(std::size_t row) const {
    return (traits_[row] & Led) != 0 ? slots_[row] - 1 : nullptr;
  }

  Verdicts<Rows> decide_by_fours() {
    for (std::size_t row = count_; row % 4 != 0; ++row) slots_[row] = &nobody_;
    Verdicts<FourMasks> all;
    Bodies earlier = last_;
    for (std::size_t row = 0; row < count_; row += 4) {
      const FourMasks bits = FourMasks{1, 2, 4, 8} << static_cast<std::int64_t>(row);
      const Verdicts<FourMasks> four = decide_four(row, earlier);
      all.unusual |= four.unusual & bits;
      all.attentive |= four.attentive & bits;
      all.in_transit |= four.in_transit & bits;
      all.restless |= four.restless & bits;
      all.releasing |= four.releasing & bits;
    }
    last_ = earlier;
    const auto rows = [](FourMasks masks) { return static_cast<Rows>(masks[0] | masks[1] | masks[2] | masks[3]); };
    const Rows unusual = rows(all.unusual);
    const Rows attentive = rows(all.attentive) & ~unusual;
    const Rows in_transit = rows(all.in_transit) & attentive;
    return {unusual, attentive & ~in_transit, in_transit, rows(all.restless) & ~unusual,
            rows(all.releasing) & ~(attentive | unusual)};
  }

  /// Each follows its leader and heeds its gate. The verdicts say for whom that is not enough.
  [[gnu::always_inline]] Verdicts<FourMasks> decide_four(std::size_t row, Bodies& earlier) {
    using following::least;
    using following::most;
    using following::stopping_distance;
    const double step = traffic_->step;
    Slot* const* const slots = &slots_[row];
    const Four position = four_of(slots, &Slot::position);
    const Four nose = four_of(slots, &Slot::nose);
    const Four track_end = load<Four>(track_ends_, row);
    const Four never = Four{} + kForever;
    const following::Driver<Four> driver{four_of(slots, &Slot::speed),   four_of(slots, &Slot::wish),
                                         four_of(slots, &Slot::headway), four_of(slots, &Slot::acceleration),
                                         four_of(slots, &Slot::braking), four_of(slots, &Slot::spacing_time)};
    const Bodies own{position - four_of(slots, &Slot::tail), driver.speed, four_of(slots, &Slot::slack),
                     four_of(slots, &Slot::gate), load<FourMasks>(traits_, row)};
    const Bodies ahead = own.leaders(std::exchange(earlier, own));
    const FourMasks led = own.have(Led);

    const Four gap = led ? ahead.rear - (position + nose) : never;
    const Four wish =
        driver.wish_behind(gap, most(four_of(slots, &Slot::min_gap), least_spacing(ahead.slack)), ahead.speed, step);
    std::memcpy(&following_wishes_[row], &wish, sizeof wish);
    const Four fastest = driver.speed + (driver.acceleration * step);
    const Four sight = position + driver.reaction_distance(step);
    const FourMasks nears_gate = sight + (fastest * step) >= own.gate;
    const Four to_gate = nears_gate ? own.gate - position : never;
    const Four room = least(gap - kLeastGap - ahead.slack + stopping_distance(ahead.speed, kHardBraking), to_gate);
    const following::Motion<Four> motion = driver.move(least(wish, driver.speed_to_stop(to_gate, step)), room, step);
    for (int i = 0; i < 4; ++i) {
      slots[i]->next_speed = motion.speed[i];
      slots[i]->advance = motion.advance[i];
    }

    // Behind another vehicle, what lies beyond the track's end matters only once stopping for it could be too late.
    const Four reach = traffic_->longest_shadow + nose +
                       (led ? position + (fastest * step) + stopping_distance(fastest, kHardBraking) : sight);
    const FourMasks sees_beyond = (reach >= track_end) & ((own.gate > track_end - nose) | own.have(BehindTail));
    // It would ask for its gate, unless the answer is plain.
    const FourMasks is_refused = own.have(AtRed) | (led & ~ahead.have(Ghost) & (ahead.gate <= own.gate + 1));
    const FourMasks may_squeeze = own.have(Holding) & led & (driver.speed < kSqueezeSpeed);
    const Four furthest = sight + (fastest * step) + (driver.speed * driver.headway) + traffic_->longest_shadow;
    const Four transit_ends{slots[0]->transit.until, slots[1]->transit.until, slots[2]->transit.until,
                            slots[3]->transit.until};
    const FourMasks rests = (driver.speed == 0) & (wish < kWorthStarting);
    const FourMasks is_held_up = led & driver.is_held_up(ahead.speed, wish) & (driver.speed >= kTooSlowToPass);
    return {.unusual = own.have(Ghost | Halting | Squeezing | ~(InFiles - 1)) | (led & ahead.have(Halting)) |
                       (four_of(slots, &Slot::doze) > 0),
            .attentive = ~rests & ((sight >= four_of(slots, &Slot::attention)) | sees_beyond |
                                   (nears_gate & ~is_refused) | may_squeeze),
            .in_transit = (furthest < transit_ends) & (driver.speed >= kSqueezeSpeed),
            .restless = (own.have(Seeking) | is_held_up) & own.have(Glancing | MustChange),
            .releasing = position + motion.advance > four_of(slots, &Slot::release)};
  }

  void decide_alone(std::size_t row, Verdicts<Rows>& verdicts) {
    Slot& slot = *slots_[row];
    if (slot.ghost) {
      errands_->ghosts.push_back({&slot, slot.vehicle});
      return;
    }
    if (slot.files != 0) {
      slot.next_speed = kUndecided;
      if (errands_->shared.empty() || errands_->shared.back() != tracks_[row]) errands_->shared.push_back(tracks_[row]);
      return;
    }
    Choice choice;
    if (const Slot* leader = leader_of(row))
      follow(*traffic_, {&slot, slot.position}, {leader, leader->position}, choice);
    following_wishes_[row] = choice.wish;
    verdicts.restless |= Rows{1} << row;
    if (slot.doze > 0) {
      slot.doze -= static_cast<float>(traffic_->step);
      commit(slot, {.wish = 0, .room = 0}, traffic_->step);
    } else if (slot.speed == 0 && choice.wish < kWorthStarting && !slot.halting) {
      slot.next_speed = slot.advance = 0;
    } else {
      verdicts.attentive |= Rows{1} << row;
    }
  }

  Slot nobody_;  ///< Fills the last four.
  Bodies last_;
  Traffic* traffic_;
  Errands* errands_;
  Beat glance_;
  std::size_t count_ = 0;
  std::array<Slot*, kRows> slots_{};
  std::array<TrackId, kRows> tracks_{};
  std::array<double, kRows> track_ends_{};
  std::array<std::int64_t, kRows> traits_{};
  std::array<double, kRows> following_wishes_{};
};

}  // namespace

void choose_speeds(Traffic& traffic, std::size_t block) {
  Errands& errands = traffic.errands[block];
  errands.shared.clear();
  Convoy convoy(traffic, errands);
  traffic.for_each_occupied(block, [&](TrackId track) { convoy.add(track); });
  convoy.decide();
  traffic.visit_vehicles<Traffic::Reading::Driving>(
      errands.attentive, &Errands::Seat::vehicle,
      [&](const Errands::Seat& each) { attend(traffic, *each.slot, {}, errands); });
  errands.attentive.clear();
  drive_through(traffic, errands);
  list_standing(traffic, block);
}

}  // namespace crossway::traffic
