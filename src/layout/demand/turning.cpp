#include "layout/demand/turning.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "layout/demand/router.hpp"
#include "scenario/names.hpp"

namespace crossway::layout {
namespace {

using Graph = Table<LinkId, std::vector<LinkId>>;
using LinkSet = std::vector<bool>;

void add_share(std::vector<TurningShare>& shares, LinkId to, double share) {
  auto found = std::ranges::find(shares, to, &TurningShare::to);
  if (found == shares.end()) found = shares.insert(found, {.to = to});
  found->share += share;
}

/// A ring does not know where a vehicle came from, so its links get the mean of the ways that pass over them.
Table<LinkId, std::vector<TurningShare>> shares_of(const Table<LinkId, std::vector<Way>>& ways) {
  Table<LinkId, std::vector<TurningShare>> shares(ways.size());
  for (const LinkId start : ways.ids()) {
    for (const Way& way : ways[start]) {
      LinkId from = start;
      for (const LinkId to : way.links) add_share(shares[std::exchange(from, to)], to, way.share);
    }
  }
  for (std::vector<TurningShare>& from_link : shares) {
    double total = 0;
    for (const TurningShare& share : from_link) total += share.share;
    for (TurningShare& share : from_link) share.share /= total;
  }
  return shares;
}

void flood(const Graph& graph, LinkId start, LinkSet& reached) {
  for (std::vector open{start}; !open.empty();) {
    const LinkId link = open.back();
    open.pop_back();
    if (reached[link.index]) continue;
    reached[link.index] = true;
    open.append_range(graph[link]);
  }
}

/// Finds the loops that a class could never leave, and ends its trips on a link of each.
class TrapOpener {
 public:
  TrapOpener(Draft& draft, VehicleClass vehicle_class)
      : draft_(&draft), next_(draft.site.links.size()), previous_(next_.size()), can_leave_(next_.size()) {
    for (const LinkId link : next_.ids()) {
      for (const TurningShare& share : draft.site.turning_shares[link]) {
        if (!joins(draft.site, link, share.to, vehicle_class)) continue;
        next_[link].push_back(share.to);
        previous_[share.to].push_back(link);
      }
    }
  }

  void open_all() {
    for (const LinkId link : next_.ids()) {
      if (next_[link].empty()) flood(previous_, link, can_leave_);
    }
    const LinkSet could_leave = can_leave_;
    for (const LinkId link : next_.ids()) {
      if (!could_leave[link.index] && is_dead_end(link) && given_for(link) == nullptr) end_trips_on(link);
    }
    for (const LinkId link : next_.ids()) {
      if (!can_leave_[link.index]) open(loop_ahead_of(link));
    }
  }

 private:
  [[nodiscard]] bool is_dead_end(LinkId link) const {
    return next_[link].size() == 1 && next_[link].front() == draft_->site.links[link].opposite;
  }

  [[nodiscard]] const scenario::TurningShares* given_for(LinkId link) const {
    const auto& given = draft_->scenario->turning_shares;
    const auto found = std::ranges::find(given, draft_->site.links[link].name, &scenario::TurningShares::road);
    return found != given.end() ? &*found : nullptr;
  }

  /// Links that all lead to each other, and nowhere else.
  [[nodiscard]] std::vector<LinkId> loop_ahead_of(LinkId start) const {
    while (true) {
      LinkSet ahead(next_.size());
      LinkSet behind(next_.size());
      flood(next_, start, ahead);
      flood(previous_, start, behind);
      std::vector<LinkId> loop;
      for (const LinkId link : next_.ids()) {
        if (ahead[link.index]) loop.push_back(link);
      }
      const auto beyond = std::ranges::find_if(loop, [&](LinkId link) { return !behind[link.index]; });
      if (beyond == loop.end()) return loop;
      start = *beyond;
    }
  }

  void open(const std::vector<LinkId>& loop) {
    const LinkId best = std::ranges::min(loop, {}, [&](LinkId link) {
      return std::pair(given_for(link) != nullptr, draft_->site.links[link].in_roundabout);
    });
    if (const scenario::TurningShares* given = given_for(best)) {
      throw InputError(given->source,
                       "the turning shares keep vehicles on road " + in_quotes(given->road) + " in a loop for ever",
                       "give a share to a turn that leads out of the loop");
    }
    end_trips_on(best);
  }

  void end_trips_on(LinkId link) {
    draft_->site.turning_shares[link].clear();
    flood(previous_, link, can_leave_);
  }

  Draft* draft_;
  Graph next_;
  Graph previous_;
  LinkSet can_leave_;
};

}  // namespace

void plan_turning_shares(Draft& draft, const Table<LinkId, std::vector<Way>>& ways) {
  draft.site.turning_shares = shares_of(ways);
  std::set<VehicleClass> classes;
  for (const VehicleType& type : draft.site.types) classes.insert(type.vehicle_class);
  for (const VehicleClass vehicle_class : classes) TrapOpener(draft, vehicle_class).open_all();
}

}  // namespace crossway::layout
