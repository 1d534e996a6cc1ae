// Of two movements that cross or merge, the first rule that tells them apart decides which gives way. Every rule
// compares the two, so that no pair ever gives way to each other.

#include <algorithm>
#include <cmath>
#include <optional>
#include <tuple>

#include "core/angle.hpp"
#include "layout/roads/passes.hpp"
#include "layout/roads/special_lanes.hpp"

namespace crossway::layout::roads {
namespace {

using scenario::Control;

constexpr double kOncoming = -0.6;  // The cosine of the angle between two approaches.
constexpr double kAlongside = 0.7;
constexpr double kEquallyStraight = 20 * kDegree;

class Rules {
 public:
  Rules(const Plan& plan, JunctionId junction)
      : plan_(&plan), site_(&plan.site()), node_(&plan.nodes[junction]), control_(node_->described->control) {
    const TrackId major = std::ranges::max(site_->junctions[junction].movements, {},
                                           [&](TrackId id) { return claim_to_be_major(site_->tracks[id]); });
    major_in_ = link_of(site_->tracks[major].from);
    major_out_ = link_of(site_->tracks[major].to);
    other_in_ = other_side(major_out_, site_->junctions[junction].incoming);
    other_out_ = other_side(major_in_, site_->junctions[junction].outgoing);
  }

  [[nodiscard]] bool must_stop(const Track& movement) const {
    const scenario::Junction& described = *node_->described;
    if (control_ == Control::AllWayStop) return true;
    if (described.stop_signs.empty() && described.give_way_signs.empty()) {
      return control_ == Control::Stop && !comes_from_major(movement);
    }
    return control_ != Control::Signal && is_among(described.stop_signs, link_of(movement.from));
  }

  [[nodiscard]] bool gives_way(const Track& a, const Track& b) const {
    if (control_ == Control::AllWayStop || a.from == b.from) return false;
    if (control_ == Control::Zipper && has_sign(a) == has_sign(b)) return false;
    if (control_ == Control::Signal && turns_across(a, b) && link_of(a.to) == link_of(b.to)) return true;
    return is_second(a, b) && (a.to == b.to || first_crossing(a.path.points(), b.path.points()));
  }

 private:
  [[nodiscard]] LinkId link_of(TrackId lane) const { return site_->tracks[lane].link; }
  [[nodiscard]] int priority(TrackId lane) const { return plan_->way_of(lane).road->priority; }
  [[nodiscard]] Vec2 heading_in(const Track& movement) const {
    return end_of(site_->tracks[movement.from].path).heading;
  }

  [[nodiscard]] bool is_among(const std::vector<std::string>& approaches, LinkId link) const {
    return link && std::ranges::contains(approaches, site_->links[link].name);
  }
  [[nodiscard]] bool has_sign(LinkId link) const {
    return is_among(node_->described->stop_signs, link) || is_among(node_->described->give_way_signs, link);
  }
  [[nodiscard]] bool has_sign(const Track& movement) const { return has_sign(link_of(movement.from)); }

  /// The other direction of a link's road, which may be a carriageway of its own.
  [[nodiscard]] LinkId other_side(LinkId link, std::span<const LinkId> among) const {
    const LinkId opposite = site_->links[link].opposite;
    if (!node_->is_irregular || (opposite && plan_->ways[opposite]->street == plan_->ways[link]->street))
      return opposite;
    const auto outwards = [&](LinkId id) {
      const Way& way = *plan_->ways[id];
      return (&plan_->nodes[way.arrival().junction] == node_ ? way.arrival() : way.departure()).heading();
    };
    LinkId best;
    double most = kAlongside;
    for (const LinkId other : among) {
      const double cosine = dot(outwards(link), outwards(other));
      if (cosine <= most || plan_->ways[other]->road->priority < plan_->ways[link]->road->priority) continue;
      best = other;
      most = cosine;
    }
    return best;
  }

  /// The major road is the pair of arms with the highest priority, then the straightest, then the widest.
  [[nodiscard]] std::tuple<bool, bool, bool, bool, int, double, double, double> claim_to_be_major(
      const Track& movement) const {
    const double bend = std::abs(turn_between(heading_in(movement), start_of(site_->tracks[movement.to].path).heading));
    double width = 0;
    for (const TrackId end : {movement.from, movement.to}) {
      for (const TrackId lane : site_->links[link_of(end)].lanes) width += site_->tracks[lane].width;
    }
    const bool circulates = node_->is_irregular && site_->links[link_of(movement.from)].in_roundabout;
    return {movement.turn != Turn::Back,
            !has_sign(movement),
            circulates,
            !has_sign(site_->links[link_of(movement.to)].opposite),
            priority(movement.from) + priority(movement.to),
            -std::floor(bend / kEquallyStraight),
            width,
            -std::round(bend / kDegree)};
  }

  [[nodiscard]] bool comes_from_major(const Track& movement) const {
    return link_of(movement.from) == major_in_ || link_of(movement.from) == other_in_;
  }

  [[nodiscard]] std::tuple<bool, bool, int> rank(const Track& movement) const {
    if (!comes_from_major(movement)) return {false, false, priority(movement.from)};
    return {true, link_of(movement.to) == major_out_ || link_of(movement.to) == other_out_, 0};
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
      return std::tuple(control_ == Control::Signal || !has_sign(movement),
                        site_->links[link_of(movement.from)].in_roundabout, movement.turn != Turn::Back);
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
  const Node* node_;
  Control control_;
  LinkId major_in_;
  LinkId major_out_;
  LinkId other_in_;  ///< The major road in the other direction.
  LinkId other_out_;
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
