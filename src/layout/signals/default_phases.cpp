#include <algorithm>
#include <array>
#include <cstddef>
#include <set>
#include <tuple>

#include "layout/signals/approaches.hpp"
#include "layout/signals/conflicts.hpp"
#include "layout/signals/phases.hpp"

namespace crossway::layout {
namespace {

constexpr double kOpposite = -0.75;  // The cosine of about 140 degrees.
// A far turn gets an arrow at this many cars an hour, or where its product with oncoming traffic reaches the figure for
// one, two, or more oncoming lanes.
constexpr double kBusyTurn = 240;
constexpr std::array<double, 3> kBusyProduct{50'000, 90'000, 110'000};
constexpr double kHour = 3600;

using scenario::FarTurns;

/// A turn can wait for a gap in oncoming traffic, or in the stream that it joins.
bool can_filter(const Site& site, TrackId turn, TrackId other) {
  if (site.tracks[turn].turn == Turn::Straight || !gives_way(site, turn, other)) return false;
  return are_opposite(site, turn, other) || is_for_riders(site, turn) || site.tracks[turn].turn == Turn::Back ||
         (is_near_turn(site, turn) && site.tracks[turn].to == site.tracks[other].to);
}

bool can_share(const Site& site, const std::vector<TrackId>& first, const std::vector<TrackId>& second,
               bool may_filter) {
  for (const TrackId a : first) {
    for (const TrackId b : second) {
      if (may_filter && (can_filter(site, a, b) || can_filter(site, b, a))) continue;
      if (movements_join(site, site.tracks[a], site.tracks[b]) || movements_cross(site, site.tracks[a], site.tracks[b]))
        return false;
    }
  }
  return true;
}

/// Slip lanes and roads that run alongside need no phase of their own. Nor does a fifth arm that only turns.
void share_phases(const Site& site, std::vector<std::vector<TrackId>>& sets, bool may_filter) {
  // Two streams that merge have a signal so that they take turns.
  const std::size_t fewest = may_filter ? 2 : 1;
  for (std::size_t a = 0; a < sets.size(); ++a) {
    for (std::size_t b = sets.size() - 1; b > a && sets.size() > fewest; --b) {
      if (!can_share(site, sets[a], sets[b], may_filter)) continue;
      sets[a].append_range(sets[b]);
      sets.erase(sets.begin() + static_cast<std::ptrdiff_t>(b));
    }
  }
}

/// The movements of each phase. The most nearly opposite approaches pair up first.
std::vector<std::vector<TrackId>> pair_up(const Site& site, const std::vector<Approach>& approaches) {
  std::vector<std::tuple<double, std::size_t, std::size_t>> pairs;
  std::vector<std::vector<TrackId>> sets;
  for (std::size_t a = 0; a < approaches.size(); ++a) {
    sets.push_back(approaches[a].movements);
    for (std::size_t b = a + 1; b < approaches.size(); ++b) {
      const double cosine = dot(approaches[a].direction, approaches[b].direction);
      if (cosine < kOpposite) pairs.emplace_back(cosine, a, b);
    }
  }
  std::ranges::sort(pairs);
  std::vector<bool> paired(approaches.size());
  for (const auto& [cosine, a, b] : pairs) {
    if (paired[a] || paired[b]) continue;
    std::vector<TrackId> together = sets[a];
    together.append_range(sets[b]);
    if (unresolved_crossing(site, together) || (is_mapped(site) && !can_share(site, sets[a], sets[b], true))) continue;
    sets[a] = together;
    sets[b].clear();
    paired[a] = paired[b] = true;
  }
  std::erase_if(sets, [](const auto& movements) { return movements.empty(); });
  if (!is_mapped(site)) return sets;
  for (const bool may_filter : {false, true}) share_phases(site, sets, may_filter);
  return sets;
}

/// How one approach of a pair is served.
struct Service {
  std::vector<TrackId> through;  ///< In the pair's main phase.
  std::vector<TrackId> arrow;
  bool lags = false;  ///< Its arrow follows the main phase.
};

class Chooser {
 public:
  Chooser(const SignalledJunction& junction, const scenario::Signal& plan)
      : junction_(&junction), site_(junction.site), plan_(&plan), volumes_(junction.volumes->at(*site_, junction.id)) {}

  Phases choose() {
    Phases pairs = default_phases(*site_, junction_->id, plan_->timing);
    // The busiest road gets phases 2 and 6.
    if (plan_->nema)
      std::ranges::stable_sort(pairs, {}, [&](const PlacedPhase& pair) { return -per_hour(pair.green); });
    for (const PlacedPhase& pair : pairs) add_phases_of(pair);
    if (plan_->nema) std::ranges::stable_sort(phases_, {}, [](const PlacedPhase& phase) { return phase.timed.ring; });
    return phases_;
  }

 private:
  [[nodiscard]] double per_hour(const std::vector<TrackId>& movements) const {
    double total = 0;
    for (const TrackId id : movements) total += volumes_.at(id) * kHour;
    return total;
  }

  [[nodiscard]] std::vector<TrackId> car_turns(std::vector<TrackId> movements) const {
    std::erase_if(movements, [&](TrackId id) { return !is_far_turn(*site_, id) || is_for_riders(*site_, id); });
    return movements;
  }

  [[nodiscard]] bool has_bays(const Service& service) const {
    return std::ranges::all_of(car_turns(service.through), [&](TrackId id) { return has_turn_lane(*site_, id); });
  }

  [[nodiscard]] bool has_waiting_area(const Service& service) const {
    return std::ranges::any_of(service.through, [&](TrackId id) { return junction_->waiting_areas.contains(id); });
  }

  [[nodiscard]] bool wants_arrow(const Service& own, const Service& other) const {
    const std::vector<TrackId> turns = car_turns(own.through);
    if (turns.empty() || plan_->far_turns == FarTurns::Permitted) return false;
    if (plan_->far_turns != FarTurns::Auto) return true;
    std::vector<TrackId> oncoming = other.through;
    std::erase_if(oncoming, [&](TrackId id) { return turns_across(*site_, id) || is_for_riders(*site_, id); });
    std::set<TrackId> lanes;
    for (const TrackId id : oncoming) {
      if (site_->tracks[id].turn == Turn::Straight) lanes.insert(site_->tracks[id].from);
    }
    const double product = kBusyProduct.at(std::clamp<std::size_t>(lanes.size(), 1, kBusyProduct.size()) - 1);
    const bool is_busy = per_hour(turns) >= kBusyTurn || per_hour(turns) * per_hour(oncoming) >= product;
    return has_bays(own) && ((is_busy && per_hour(oncoming) > 0) || has_waiting_area(own));
  }

  void give_arrow(Service& service) const {
    service.lags = has_waiting_area(service);
    const auto is_turn = [&](TrackId id) { return turns_across(*site_, id); };
    std::ranges::copy_if(service.through, std::back_inserter(service.arrow), is_turn);
    if (plan_->far_turns != FarTurns::ProtectedPermitted) std::erase_if(service.through, is_turn);
  }

  void add(const PlacedPhase& like, std::vector<TrackId> movements, const std::vector<TrackId>& more, int number) {
    movements.append_range(more);
    if (movements.empty()) return;
    PlacedPhase& phase = phases_.emplace_back(like.timing, movements);
    phase.timed = {.ring = plan_->nema && number > 4 ? 1 : 0, .side = side_};
    phase.timing.number = number + (2 * (side_ % 2)) + (8 * (side_ / 2));
  }

  /// In a ring, an arrow runs before or after the through traffic that it crosses.
  void add_side(const PlacedPhase& like, const Service& a, const Service& b) {
    if (plan_->nema) {
      const auto add_ring = [&](const Service& through, const Service& turn, int first_number) {
        if (!turn.lags) add(like, turn.arrow, {}, first_number);
        add(like, through.through, {}, first_number + 1);
        if (turn.lags) add(like, turn.arrow, {}, first_number);
      };
      add_ring(a, b, 1);
      add_ring(b, a, 5);
    } else {
      if (!a.lags && !b.lags) add(like, a.arrow, b.arrow, 0);
      add(like, a.through, b.through, 0);
      if (a.lags || b.lags) add(like, a.arrow, b.arrow, 0);
    }
    ++side_;
  }

  void add_phases_of(const PlacedPhase& pair) {
    Service a;
    Service b;
    for (const TrackId id : pair.green) {
      (are_opposite(*site_, id, pair.green.front()) ? b : a).through.push_back(id);
    }
    const bool for_a = !b.through.empty() && wants_arrow(a, b);
    const bool for_b = !b.through.empty() && wants_arrow(b, a);
    if (plan_->far_turns == FarTurns::Protected && ((for_a && !has_bays(a)) || (for_b && !has_bays(b)))) {
      // Those who wait for an arrow would block a shared lane, so the approaches take turns.
      add_side(pair, a, {});
      add_side(pair, b, {});
      return;
    }
    // One arrow stops both through streams, so the other turn may as well have its own.
    if (for_a || (for_b && !plan_->nema && has_bays(a))) give_arrow(a);
    if (for_b || (for_a && !plan_->nema && has_bays(b))) give_arrow(b);
    add_side(pair, a, b);
  }

  const SignalledJunction* junction_;
  const Site* site_;
  const scenario::Signal* plan_;
  std::map<TrackId, double> volumes_;
  Phases phases_;
  int side_ = 0;
};

}  // namespace

std::vector<PlacedPhase> default_phases(const Site& site, JunctionId junction,
                                        const std::optional<scenario::Phase>& timing) {
  const scenario::Phase worked_out{.auto_green = true, .auto_yellow = true, .auto_all_red = true};
  std::vector<PlacedPhase> phases;
  for (const auto& green : pair_up(site, approaches_of(site, junction))) {
    phases.emplace_back(timing.value_or(worked_out), green);
  }
  return phases;
}

Phases choose_phases(const SignalledJunction& junction, const scenario::Signal& plan) {
  return Chooser(junction, plan).choose();
}

}  // namespace crossway::layout
