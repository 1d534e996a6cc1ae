#include "layout/demand/ways.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <string>
#include <utility>

#include "scenario/names.hpp"
#include "site/routing.hpp"

namespace crossway::layout {
namespace {

constexpr std::array<double, 4> kDefaultShares{70, 15, 15, 0};  // In the order of `Turn`.
constexpr double kStraightOn = 0.75;                            // The cosine of about 40 degrees.

Turn turn_between(const Site& site, LinkId from, LinkId to) {
  if (site.links[from].opposite == to) return Turn::Back;
  const Path& in = site.tracks[site.links[from].lanes.front()].path;
  const Path& out = site.tracks[site.links[to].lanes.front()].path;
  // Over half of each lane, since lanes may bend to meet the ring.
  const Vec2 before = unit(in.points().back().xy() - in.at(in.length() / 2).xy());
  const Vec2 after = unit(out.at(out.length() / 2).xy() - out.points().front().xy());
  if (dot(before, after) > kStraightOn) return Turn::Straight;
  return cross(before, after) > 0 ? Turn::Left : Turn::Right;
}

std::vector<Way> ways_from(const Site& site, LinkId start, const std::function<bool(LinkId)>& is_made_link) {
  const auto is_made = [&](const Way& way) { return is_made_link(way.links.back()); };
  std::vector<Way> ways;
  const auto extend = [&](LinkId from, const std::vector<LinkId>& so_far) {
    for (const TrackId lane : site.links[from].lanes) {
      for (const TrackId exit : site.tracks[lane].exits) {
        const LinkId next = site.tracks[site.tracks[exit].to].link;
        const auto arrives = [&](const Way& way) { return way.links.back() == next; };
        if (!permits(site, exit, VehicleClass::Unrestricted) || std::ranges::any_of(ways, arrives)) continue;
        ways.emplace_back(so_far, so_far.empty() ? site.tracks[exit].turn : turn_between(site, start, next));
        ways.back().links.push_back(next);
      }
    }
  };
  extend(start, {});
  for (std::size_t done = 0; done < ways.size();) {
    const Way& way = ways[done++];
    if (is_made(way)) extend(way.links.back(), std::vector(way.links));  // A copy, since `ways` grows meanwhile.
  }
  std::erase_if(ways, is_made);
  return ways;
}

void share_by_default(const Site& site, LinkId link, std::vector<Way>& ways) {
  const bool only_back = std::ranges::all_of(ways, [](const Way& way) { return way.turn == Turn::Back; });
  for (Way& way : ways) {
    // On a ring, "mostly straight on" would mean round and round.
    way.share = only_back || site.links[link].in_roundabout ? 1 : kDefaultShares.at(std::to_underlying(way.turn));
  }
}

void add_share(const Draft& draft, const scenario::TurningShares& given, const scenario::TurningShares::Share& share,
               std::vector<Way>& ways) {
  const LinkId to = share.turn ? LinkId{} : draft.link_named(share.to_road, given.source);
  const auto is_meant = [&](const Way& way) { return share.turn ? way.turn == *share.turn : way.links.back() == to; };
  const auto count = std::ranges::count_if(ways, is_meant);
  std::string choices;
  for (Way& way : ways) {
    if (is_meant(way)) way.share += share.share / static_cast<double>(count);
    choices.append(choices.empty() ? "" : ", ").append(scenario::kTurnNames.at(std::to_underlying(way.turn)));
    choices.append(" to ").append(in_quotes(draft.site.links[way.links.back()].name));
  }
  if (count > 0 || share.share <= 0) return;
  const std::string wanted = share.turn ? "turn " + in_quotes(scenario::kTurnNames.at(std::to_underlying(*share.turn)))
                                        : "connection to road " + in_quotes(share.to_road);
  throw InputError(given.source, "road " + in_quotes(given.road) + " has no " + wanted,
                   ways.empty() ? "it leaves the site: name a road that leads to a junction" : "it goes " + choices);
}

void normalise(std::vector<Way>& ways) {
  std::erase_if(ways, [](const Way& way) { return way.share <= 0; });
  double total = 0;
  for (const Way& way : ways) total += way.share;
  for (Way& way : ways) way.share /= total;
}

}  // namespace

std::vector<Way> usual_ways(const Site& site, LinkId start, const std::function<bool(LinkId)>& is_made) {
  std::vector<Way> ways = ways_from(site, start, is_made);
  share_by_default(site, start, ways);
  return ways;
}

Table<LinkId, std::vector<Way>> share_ways(const Draft& draft) {
  const auto is_made = [&](LinkId link) { return draft.link_origins[link].road == nullptr; };
  Table<LinkId, std::vector<Way>> ways(draft.site.links.size());
  for (const LinkId link : ways.ids()) {
    if (!is_made(link)) ways[link] = usual_ways(draft.site, link, is_made);
  }
  for (const scenario::TurningShares& given : draft.scenario->turning_shares) {
    std::vector<Way>& from_road = ways[draft.link_named(given.road, given.source)];
    for (Way& way : from_road) way.share = 0;
    for (const auto& share : given.shares) add_share(draft, given, share, from_road);
  }
  for (std::vector<Way>& from_link : ways) normalise(from_link);
  return ways;
}

}  // namespace crossway::layout
