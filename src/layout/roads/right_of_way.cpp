// Of two movements that cross or merge, the first rule that tells them apart decides which gives way. Every rule
// compares the two, so that no pair ever gives way to each other.

#include <algorithm>
#include <cmath>
#include <optional>
#include <tuple>

#include "layout/roads/passes.hpp"
#include "layout/roads/special_lanes.hpp"

namespace crossway::layout::roads {
namespace {

using scenario::Control;

constexpr double kOncoming = -0.6;  // The cosine of the angle between two approaches.
constexpr double kEquallyStraight = 20 * kDegree;

class Rules {
 public:
  Rules(const Plan& plan, JunctionId junction)
      : plan_(&plan), site_(&plan.site()), control_(plan.nodes[junction].described->control) {
    const TrackId major = std::ranges::max(site_->junctions[junction].movements, {},
                                           [&](TrackId id) { return claim_to_be_major(site_->tracks[id]); });
    major_in_ = link_of(site_->tracks[major].from);
    major_out_ = link_of(site_->tracks[major].to);
  }

  [[nodiscard]] bool must_stop(const Track& movement) const {
    return control_ == Control::AllWayStop || (control_ == Control::Stop && !comes_from_major(movement));
  }

  [[nodiscard]] bool gives_way(const Track& a, const Track& b) const {
    if (control_ == Control::AllWayStop || control_ == Control::Zipper || a.from == b.from) return false;
    if (control_ == Control::Signal && turns_across(a, b) && link_of(a.to) == link_of(b.to)) return true;
    return is_second(a, b) && (a.to == b.to || first_crossing(a.path.points(), b.path.points()));
  }

 private:
  [[nodiscard]] LinkId link_of(TrackId lane) const { return site_->tracks[lane].link; }
  [[nodiscard]] int priority(TrackId lane) const { return plan_->way_of(lane).road->priority; }
  [[nodiscard]] Vec2 heading_in(const Track& movement) const {
    return end_of(site_->tracks[movement.from].path).heading;
  }

  /// The major road is the pair of arms with the highest priority, then the straightest, then the widest.
  [[nodiscard]] std::tuple<bool, int, double, double, double> claim_to_be_major(const Track& movement) const {
    const double bend =
        std::abs(angle_between(heading_in(movement), start_of(site_->tracks[movement.to].path).heading));
    double width = 0;
    for (const TrackId end : {movement.from, movement.to}) {
      for (const TrackId lane : site_->links[link_of(end)].lanes) width += site_->tracks[lane].width;
    }
    return {movement.turn != Turn::Back, priority(movement.from) + priority(movement.to),
            -std::floor(bend / kEquallyStraight), width, -std::round(bend / kDegree)};
  }

  [[nodiscard]] bool comes_from_major(const Track& movement) const {
    return link_of(movement.from) == major_in_ || link_of(movement.from) == site_->links[major_out_].opposite;
  }

  [[nodiscard]] std::tuple<bool, bool, int> rank(const Track& movement) const {
    if (!comes_from_major(movement)) return {false, false, priority(movement.from)};
    return {true, link_of(movement.to) == major_out_ || link_of(movement.to) == site_->links[major_in_].opposite, 0};
  }

  [[nodiscard]] bool turns_across(const Track& a, const Track& b) const {
    return a.turn == plan_->far_turn() && (b.turn == Turn::Straight || b.turn == plan_->near_turn()) &&
           dot(heading_in(a), heading_in(b)) < kOncoming;
  }

  /// Within one approach, whoever keeps best to their lane goes first. A ring's inner lane gives way to its outer.
  [[nodiscard]] std::tuple<bool, bool, double, TrackId> intrusion(const Track& movement) const {
    const bool is_straight = movement.turn == Turn::Straight;
    const bool keeps_lane = is_straight && !site_->links[link_of(movement.to)].in_roundabout;
    const double sideways = keeps_lane ? std::round(sidestep(*site_, movement.from, movement.to) * 10) : 0;
    return {movement.turn == Turn::Back, !is_straight, sideways, movement.from};
  }

  [[nodiscard]] bool is_second(const Track& a, const Track& b) const {
    if (link_of(a.from) == link_of(b.from)) return intrusion(a) > intrusion(b);
    const auto standing = [&](const Track& movement) {
      return std::pair(site_->links[link_of(movement.from)].in_roundabout, movement.turn != Turn::Back);
    };
    if (standing(a) != standing(b)) return standing(a) < standing(b);
    const bool by_rank = control_ != Control::RightBeforeLeft && rank(a) != rank(b);
    const bool by_turn = turns_across(a, b) || turns_across(b, a);
    if (by_turn && (control_ == Control::Signal || !by_rank)) return turns_across(a, b);
    if (by_rank) return rank(a) < rank(b);
    const double from_near_side = plan_->far_sign() * cross(heading_in(a), heading_in(b));
    return std::abs(from_near_side) > 1e-6 ? from_near_side > 0 : a.from > b.from;
  }

  const Plan* plan_;
  const Site* site_;
  Control control_;
  LinkId major_in_;
  LinkId major_out_;
};

}  // namespace

void settle_right_of_way(Plan& plan) {
  Site& site = plan.site();
  std::optional<Rules> rules;
  JunctionId ruled;
  for (const TrackId id : plan.unruled) {
    Track& movement = site.tracks[id];
    if (!rules || movement.junction != ruled) rules.emplace(plan, ruled = movement.junction);
    movement.must_stop = movement.must_stop || rules->must_stop(movement);
    for (const TrackId other : site.junctions[ruled].movements) {
      const bool already_gives_way = std::ranges::contains(site.tracks[other].yields_to, id);
      if (!already_gives_way && rules->gives_way(movement, site.tracks[other])) movement.yields_to.push_back(other);
    }
  }
}

}  // namespace crossway::layout::roads
