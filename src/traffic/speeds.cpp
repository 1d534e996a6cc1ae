// The hot loop. Most vehicles need only their own slot and the one before it. A lane holds two or three, which is too
// few to vectorise and too random for a branch to be foreseen. So slots are copied into columns, lane after lane, and
// one loop without branches decides for a few dozen at once. It uses nothing but IEEE arithmetic and square roots, so
// every instruction set gives the same bits. Those whom it cannot decide for get a whole look.

#include <array>
#include <bit>

#include "traffic/attention.hpp"
#include "traffic/files.hpp"
#include "traffic/gridlock.hpp"
#include "traffic/outlook.hpp"
#include "traffic/phases.hpp"

namespace crossway::traffic {
namespace {

/// A bit for each row.
using Rows = std::uint32_t;
constexpr std::size_t kRows = 32;
constexpr std::size_t kVector = 8;

constexpr std::array<Rows, kRows> kRowBits = [] {
  std::array<Rows, kRows> bits{};
  for (std::size_t row = 0; row < kRows; ++row) bits[row] = Rows{1} << row;
  return bits;
}();

template <class Visit>
void for_each_row(Rows rows, Visit visit) {
  for (; rows != 0; rows &= rows - 1) visit(static_cast<std::size_t>(std::countr_zero(rows)));
}

enum Trait : std::uint32_t {
  Led = 1U << 0U,         ///< The row before is its leader.
  BehindTail = 1U << 1U,  ///< It is first, and one that has left may have its tail on the track.
  Holding = 1U << 2U,
  Seeking = 1U << 3U,
  MustChange = 1U << 4U,
  Glancing = 1U << 5U,  ///< It is time for an idle look at other lanes.
  AtRed = 1U << 6U,
  Ghost = 1U << 7U,
  Halting = 1U << 8U,
  Unusual = 1U << 9U
};

constexpr std::uint32_t trait_if(bool has, Trait trait) { return static_cast<std::uint32_t>(has) * trait; }

struct Verdicts {
  Rows unusual = 0;
  Rows attentive = 0;
  Rows restless = 0;  ///< These may consider another lane.
  Rows releasing = 0;
};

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
      track_end_[row] = track.length;
      position_[row + 1] = slot.position;
      speed_[row + 1] = slot.speed;
      tail_[row + 1] = slot.tail;
      slack_[row + 1] = slot.slack;
      gate_[row + 1] = slot.gate;
      wish_[row] = slot.wish;
      nose_[row] = slot.nose;
      attention_[row] = slot.attention;
      release_[row] = slot.release;
      min_gap_[row] = slot.min_gap;
      headway_[row] = slot.headway;
      acceleration_[row] = slot.acceleration;
      braking_[row] = slot.braking;
      spacing_time_[row] = slot.spacing_time;
      traits_[row + 1] = place | traits_of(slot);
      place = Led;
      if (count_ == kRows) decide();
    }
  }

  /// For all who have been added.
  void decide() {
    if (count_ == 0) return;
    const Rows present = ~Rows{0} >> (kRows - count_);
    Verdicts verdicts = follow_and_commit();
    std::vector<Slot*>& movers = errands_->movers;
    std::size_t moving = movers.size();
    movers.resize(moving + count_);
    for (std::size_t row = 0; row < count_; ++row) {
      slots_[row]->next_speed = next_speed_[row];
      slots_[row]->advance = advance_[row];
      movers[moving] = slots_[row];
      moving += (traits_[row + 1] & Ghost) == 0 ? 1 : 0;
    }
    movers.resize(moving);
    for_each_row(verdicts.unusual & present, [&](std::size_t row) { decide_alone(row, verdicts); });
    for_each_row(verdicts.restless & present, [&](std::size_t row) {
      const Slot& slot = *slots_[row];
      if (considers_changing(*traffic_, traffic_->tracks[tracks_[row]], slot, leader_of(row), following_wish_[row]))
        errands_->lane_changers.push_back(slot.vehicle);
    });
    for_each_row(verdicts.attentive & present,
                 [&](std::size_t row) { errands_->attentive.push_back({slots_[row], slots_[row]->vehicle}); });
    for_each_row(verdicts.releasing & present,
                 [&](std::size_t row) { errands_->chores.push_back(slots_[row]->vehicle); });
    keep_last_as_leader();
  }

 private:
  template <class Value>
  using Column = std::array<Value, kRows>;
  /// One that a follower reads too. It starts with the leader of the first row.
  template <class Value>
  using LedColumn = std::array<Value, kRows + 1>;

  [[nodiscard]] std::uint32_t traits_of(const Slot& slot) const {
    const std::uint32_t oddities =
        slot.files | static_cast<std::uint32_t>(slot.squeezing) | static_cast<std::uint32_t>(slot.doze > 0);
    return trait_if(slot.holding, Holding) | trait_if(slot.seeking, Seeking) | trait_if(slot.must_change, MustChange) |
           trait_if(glance_.falls_on(slot.vehicle.serial), Glancing) |
           trait_if(says_stop(traffic_->signals->aspect(slot.red_light)), AtRed) | trait_if(slot.ghost, Ghost) |
           trait_if(slot.halting, Halting) | trait_if(oddities != 0, Unusual);
  }

  [[nodiscard]] const Slot* leader_of(std::size_t row) const {
    return (traits_[row + 1] & Led) != 0 ? slots_[row] - 1 : nullptr;
  }

  /// Rows beyond the last hold stale numbers, and their verdicts mean nothing.
  Verdicts follow_and_commit() {
    const double step = traffic_->step;
    const double shadow = traffic_->longest_shadow;
    const std::size_t rows = (count_ + kVector - 1) / kVector * kVector;
    Verdicts verdicts;
    for (std::size_t row = 0; row < rows; ++row) {
      const std::uint32_t traits = traits_[row + 1];
      const std::uint32_t traits_ahead = traits_[row];
      const bool is_led = (traits & Led) != 0;
      const double position_ahead = position_[row];
      Slot slot{.position = position_[row + 1],
                .speed = speed_[row + 1],
                .wish = wish_[row],
                .nose = nose_[row],
                .attention = attention_[row],
                .gate = gate_[row + 1],
                .min_gap = min_gap_[row],
                .headway = headway_[row],
                .acceleration = acceleration_[row],
                .braking = braking_[row],
                .spacing_time = spacing_time_[row]};
      const Slot ahead{.speed = speed_[row], .tail = tail_[row], .slack = slack_[row], .gate = gate_[row]};
      Choice choice;
      follow_at(std::max<double>(slot.min_gap, least_spacing_behind(ahead)), {&slot, slot.position},
                {&ahead, is_led ? position_ahead : kForever}, step, choice);
      following_wish_[row] = choice.wish;
      const Rows bit = kRowBits[row];
      const auto where = [bit](bool holds) { return holds ? bit : 0; };
      const auto with = [&](std::uint32_t some) { return where((traits & some) != 0); };
      const Rows led = where(is_led);
      const Rows restless = (with(Seeking) | (led & where(is_held_up(slot, ahead.speed, choice.wish, false)))) &
                            with(Glancing | MustChange);
      const Rows resting = where(slot.speed == 0) & where(choice.wish < kWorthStarting);

      const double stride = (slot.speed + (slot.acceleration * step)) * step;
      const double sight = slot.position + reaction_distance(slot, slot.speed, step);
      // Behind another vehicle, what lies beyond the track's end matters only once stopping for it could be too late.
      const double reach =
          shadow + slot.nose + (is_led ? slot.position + stride + stopping_distance(stride / step) : sight);
      const Rows sees_beyond =
          where(reach >= track_end_[row]) & (where(slot.gate > track_end_[row] - slot.nose) | with(BehindTail));
      const bool nears_gate = sight + stride >= slot.gate;
      // It would ask for its gate, unless the answer is plain.
      const Rows refused =
          with(AtRed) | (led & where((traits_ahead & Ghost) == 0) & where(ahead.gate <= slot.gate + 1));
      const Rows attentive = ~resting & (where(sight >= slot.attention) | sees_beyond | (where(nears_gate) & ~refused) |
                                         (with(Holding) & led & where(slot.speed < kSqueezeSpeed)));
      const double to_gate = nears_gate ? slot.gate - slot.position : kForever;
      choice.room = std::min(choice.room, to_gate);
      choice.prefer(speed_to_reach(slot, to_gate, 0, step));
      commit(slot, choice, step);
      next_speed_[row] = slot.next_speed;
      advance_[row] = slot.advance;

      const Rows unusual = with(Ghost | Halting | Unusual) | (led & where((traits_ahead & Halting) != 0));
      verdicts.unusual |= unusual;
      verdicts.attentive |= attentive & ~unusual;
      verdicts.restless |= restless & ~unusual;
      verdicts.releasing |= where(slot.position + slot.advance > release_[row]) & ~(attentive | unusual);
    }
    return verdicts;
  }

  void decide_alone(std::size_t row, Verdicts& verdicts) {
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
    following_wish_[row] = choice.wish;
    verdicts.restless |= kRowBits[row];
    if (slot.doze > 0) {
      slot.doze -= static_cast<float>(traffic_->step);
      commit(slot, {.wish = 0, .room = 0}, traffic_->step);
    } else if (slot.speed == 0 && choice.wish < kWorthStarting && !slot.halting) {
      slot.next_speed = slot.advance = 0;
    } else {
      verdicts.attentive |= kRowBits[row];
    }
  }

  void keep_last_as_leader() {
    position_[0] = position_[count_];
    speed_[0] = speed_[count_];
    tail_[0] = tail_[count_];
    slack_[0] = slack_[count_];
    gate_[0] = gate_[count_];
    traits_[0] = traits_[count_];
    count_ = 0;
  }

  Traffic* traffic_;
  Errands* errands_;
  Beat glance_;
  std::size_t count_ = 0;
  Column<Slot*> slots_{};
  Column<TrackId> tracks_{};
  LedColumn<double> position_{};
  LedColumn<double> speed_{};
  LedColumn<float> tail_{};
  LedColumn<float> slack_{};
  LedColumn<float> gate_{};
  LedColumn<std::uint32_t> traits_{};
  Column<double> track_end_{};
  Column<float> wish_{};
  Column<float> nose_{};
  Column<float> attention_{};
  Column<float> release_{};
  Column<float> min_gap_{};
  Column<float> headway_{};
  Column<float> acceleration_{};
  Column<float> braking_{};
  Column<float> spacing_time_{};
  Column<double> following_wish_{};
  Column<double> next_speed_{};
  Column<double> advance_{};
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
  list_standing(traffic, block);
}

}  // namespace crossway::traffic
