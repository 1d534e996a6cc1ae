#include <gtest/gtest.h>
// RapidCheck still uses std::aligned_storage.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
#include <rapidcheck.h>
#pragma GCC diagnostic pop

#include <set>

#include "layout/roads/curves.hpp"
#include "roads/networks.hpp"
#include "roads/random_network.hpp"
#include "site/routing.hpp"

namespace crossway {
namespace {

void for_random_sites(void (*property)(const Site&)) {
  const auto on_seed = [&] {
    property(build(random_network(*rc::gen::resize(100, rc::gen::arbitrary<std::uint64_t>()))));
  };
  const auto result =
      rc::detail::checkTestable(on_seed, rc::detail::TestMetadata{},
                                rc::detail::TestParams{.seed = 1, .maxSuccess = 150, .disableShrinking = true});
  std::ostringstream message;
  rc::detail::printResultMessage(result, message);
  EXPECT_TRUE(result.is<rc::detail::SuccessResult>()) << message.str();
}

bool is_edge(const Site& site, JunctionId junction) { return site.junctions[junction].name.starts_with('E'); }

TEST(RandomNetworks, HaveUniqueNames) {
  for_random_sites([](const Site& site) {
    std::set<std::string> names;
    for (const Track& each : site.tracks) RC_ASSERT(names.insert(each.name).second);
    for (const Link& link : site.links) RC_ASSERT(names.insert(link.name).second);
  });
}

TEST(RandomNetworks, AreContinuousAndSmooth) {
  for_random_sites([](const Site& site) {
    for (const Track& movement : site.tracks) {
      if (movement.is_lane()) continue;
      const auto same = [](Vec3 a, Vec3 b) { return distance(a.xy(), b.xy()) + std::abs(a.z - b.z) < 1e-4; };
      RC_ASSERT(same(movement.path.points().front(), site.tracks[movement.from].path.points().back()));
      RC_ASSERT(same(movement.path.points().back(), site.tracks[movement.to].path.points().front()));
      RC_ASSERT(sharpest_kink(site, movement) < 25);
    }
  });
}

TEST(RandomNetworks, LeadEveryLaneOnAndNoneIntoABay) {
  for_random_sites([](const Site& site) {
    for (const Track& lane : site.tracks) {
      if (!lane.is_lane()) continue;
      RC_ASSERT(lane.length() > 0);
      RC_ASSERT(lane.exits.empty() == is_edge(site, site.links[lane.link].to));
      RC_ASSERT(lane.opens_at == 0 || lane.entries.empty());
    }
  });
}

TEST(RandomNetworks, JoinEveryEdgeToEveryOther) {
  for_random_sites([](const Site& site) {
    for (const LinkId from : site.links.ids()) {
      for (const LinkId to : site.links.ids()) {
        if (!is_edge(site, site.links[from].from) || !is_edge(site, site.links[to].to)) continue;
        RC_ASSERT(site.links[from].opposite == to ||
                  !quickest_route(site, from, to, [](TrackId) { return true; }).empty());
      }
    }
  });
}

TEST(RandomNetworks, NeverHaveTwoMovementsGiveWayToEachOther) {
  for_random_sites([](const Site& site) {
    for (const TrackId id : site.tracks.ids()) {
      for (const TrackId other : site.tracks[id].yields_to)
        RC_ASSERT(!std::ranges::contains(site.tracks[other].yields_to, id));
    }
  });
}

/// A U-turn needs the width of the junction, and a ring's inner lane has to cross the outer one to leave.
bool may_cross_its_neighbours(const Site& site, const Track& movement) {
  return movement.turn == Turn::Back || site.links[site.tracks[movement.from].link].in_roundabout;
}

TEST(RandomNetworks, KeepTheMovementsOfAnApproachApart) {
  for_random_sites([](const Site& site) {
    for (const Track& a : site.tracks) {
      if (a.is_lane() || may_cross_its_neighbours(site, a)) continue;
      for (const TrackId other : site.junctions[a.junction].movements) {
        const Track& b = site.tracks[other];
        const bool beside = a.from != b.from && site.tracks[a.from].link == site.tracks[b.from].link;
        if (!beside || a.to == b.to || may_cross_its_neighbours(site, b)) continue;
        if (layout::roads::first_crossing(a.path.points(), b.path.points())) RC_FAIL(a.name + " crosses " + b.name);
      }
    }
  });
}

}  // namespace
}  // namespace crossway
