// The way of a vehicle that a command asks for. It follows from the site and the call alone.

#include <algorithm>
#include <ranges>

#include "site/routing.hpp"
#include "traffic/feed.hpp"

namespace crossway::traffic {
namespace {

// On less road than this, a vehicle could not take its place in a queue.
constexpr double kLeastApproach = 25;
constexpr std::size_t kMostLinksUpstream = 6;

class Ways {
 public:
  Ways(const Site& site, TypeId type)
      : site_(&site), size_(site.clearance.size_of[type]), class_(site.types[type].vehicle_class) {}

  /// From the link to start on, as far as `link`.
  [[nodiscard]] std::vector<LinkId> approach_to(LinkId link) const {
    std::vector<LinkId> links{link};
    std::size_t best = 0;
    while (true) {
      if (has_room_on(links.back())) {
        if (length_of(links.back()) >= kLeastApproach) {
          best = links.size();
          break;
        }
        if (best == 0) best = links.size();
      }
      const LinkId before = main_way_into(links.back());
      if (!before || links.size() > kMostLinksUpstream || std::ranges::contains(links, before)) break;
      links.push_back(before);
    }
    links.resize(best);
    std::ranges::reverse(links);
    return links;
  }

  [[nodiscard]] std::vector<LinkId> between(LinkId from, LinkId to) const {
    bool joins = false;
    for_each_exit(from, [&](LinkId next) { joins = joins || next == to; });
    if (joins) return {from, to};
    return quickest_route(*site_, from, to, [&](TrackId movement) { return may_use(movement); });
  }

  /// The fewest links after `link` that lead off the site, without coming back to `avoid`. None if there is no way.
  [[nodiscard]] std::vector<LinkId> way_out(LinkId link, JunctionId avoid) const {
    std::vector<std::pair<LinkId, std::size_t>> found{{link, 0}};
    std::vector<bool> seen(site_->links.size());
    seen[link.index] = true;
    for (std::size_t at = 0; at < found.size(); ++at) {
      if (is_edge(found[at].first)) {
        std::vector<LinkId> way;
        for (std::size_t step = at; step != 0; step = found[step].second) way.push_back(found[step].first);
        std::ranges::reverse(way);
        return way;
      }
      for_each_exit(found[at].first, [&](LinkId next) {
        if (seen[next.index] || site_->links[next].to == avoid) return;
        seen[next.index] = true;
        found.emplace_back(next, at);
      });
    }
    return {};
  }

 private:
  [[nodiscard]] bool may_use(TrackId track) const {
    return site_->clearance.passages[size_][track].open && permits(*site_, track, class_);
  }
  [[nodiscard]] double length_of(LinkId link) const { return site_->clearance.lane_tables[size_][link].length; }

  void for_each_exit(LinkId link, auto visit) const {
    for (const LaneTable::Exit& exit : site_->clearance.lane_tables[size_][link].exits) {
      if (may_use(exit.movement)) visit(exit.link);
    }
  }

  /// It leads nowhere, or only back.
  [[nodiscard]] bool is_edge(LinkId link) const {
    return std::ranges::all_of(site_->links[link].lanes, [&](TrackId lane) {
      return std::ranges::all_of(site_->tracks[lane].exits,
                                 [&](TrackId exit) { return site_->tracks[exit].turn == Turn::Back; });
    });
  }

  [[nodiscard]] bool has_room_on(LinkId link) const {
    const SizeClass& size = site_->clearance.sizes[size_];
    return std::ranges::any_of(site_->links[link].lanes, [&](TrackId id) {
      const Track& lane = site_->tracks[id];
      const TrackId entry = site_->clearance.entry_to[id];
      const bool fits = lane.length() - size.nose() - kStopLineGap >= size.tail();
      return may_use(id) && lane.opens_at == 0 && (fits || (entry && site_->clearance.passages[size_][entry].open));
    });
  }

  /// Straight on if there is such a way, and by the widest road.
  [[nodiscard]] LinkId main_way_into(LinkId link) const {
    LinkId best;
    std::pair<bool, std::size_t> merit;
    for (const TrackId lane : site_->links[link].lanes) {
      for (const TrackId id : site_->tracks[lane].entries) {
        const Track& movement = site_->tracks[id];
        if (!movement.from || movement.turn == Turn::Back || !may_use(id)) continue;
        const LinkId before = site_->tracks[movement.from].link;
        const std::pair its(movement.turn == Turn::Straight, site_->links[before].lanes.size());
        if (its <= merit) continue;
        merit = its;
        best = before;
      }
    }
    return best;
  }

  const Site* site_;
  SizeId size_;
  VehicleClass class_;
};

}  // namespace

std::vector<LinkId> route_of(const Site& site, const Call& call) {
  if (!call.type || !call.from || !site.clearance.size_of[call.type]) return {};
  const Ways ways(site, call.type);
  std::vector<LinkId> route = ways.approach_to(call.from);
  if (route.empty() || !call.to) return route;
  const std::vector<LinkId> turn = ways.between(call.from, call.to);
  if (turn.size() < 2) return {};
  route.append_range(turn | std::views::drop(1));
  // Going through the junction again would add to what was counted there.
  route.append_range(ways.way_out(call.to, site.links[call.from].to));
  return route;
}

}  // namespace crossway::traffic
