#include "support/random_traffic.hpp"
#include "support/scenes.hpp"
#include "world/state.hpp"

namespace crossway::testing {
namespace {

/// Long enough for several districts: bent streets with every control, buses, trucks and queues.
Scenario ribbon(std::uint64_t seed) {
  Scenario scenario = DemandGrower(seed, NetworkGrower(seed, 160, 2).grow()).grow();
  scenario.run.step = seed % 2 == 0 ? 1 : 0.5;
  return scenario;
}

const traffic::Districts& districts_of(const World& world) { return world.state().traffic.districts; }

/// Each district takes the turn of another that may run at the same time, as it could on two threads.
void reverse_turns(const World& world) {
  // NOLINTNEXTLINE(cppcoreguidelines-pro-type-const-cast): the order is no part of the interface.
  auto& all = const_cast<traffic::Districts&>(districts_of(world)).all;
  for (std::size_t i = 0; i < all.size() / 2; ++i) std::swap(all[i], all[all.size() - 2 - i + (2 * (i % 2))]);
}

TEST(Districts, AreOneOnASmallSite) {
  const Scenario scenario = example("campus");
  const World world(site_of(scenario), scenario.run);
  EXPECT_EQ(districts_of(world).all.size(), 1U);
}

TEST(Districts, GiveEachTrackOnePlaceAndKeepTracksThatTouchWithinABand) {
  const Scenario scenario = ribbon(1);
  const World world(site_of(scenario), scenario.run);
  const Site& site = world.site();
  const traffic::Districts& districts = districts_of(world);
  ASSERT_GE(districts.all.size(), 4U) << site.tracks.size() << " tracks, and a look of " << districts.look;
  EXPECT_EQ(districts.all.back().end_block, districts.blocks());
  EXPECT_EQ(std::ranges::count_if(districts.track_at, [](TrackId id) { return static_cast<bool>(id); }),
            std::ssize(site.tracks));
  for (const TrackId id : site.tracks.ids()) {
    ASSERT_EQ(districts.track_at[districts.place_of[id]], id);
    const Track& track = site.tracks[id];
    for (const TrackId exit : track.exits) ASSERT_TRUE(districts.are_within(1, id, exit)) << track.name;
    for (const auto& passages : site.clearance.passages) {
      for (const Zone& zone : passages[id].zones) ASSERT_TRUE(districts.are_within(1, id, zone.other)) << track.name;
    }
  }
}

TEST(Districts, GiveOneHashInEitherOrderAndOnTwoThreads) {
  for (const std::uint64_t seed : {1, 2}) {
    Scenario scenario = ribbon(seed);
    const auto site = site_of(scenario);
    World forwards(site, scenario.run);
    World backwards(site, scenario.run);
    scenario.run.threads = 2;
    World shared(site, scenario.run);
    ASSERT_GE(districts_of(forwards).all.size(), 4U);
    reverse_turns(backwards);
    ASSERT_NE(districts_of(backwards).all.front().first_block, 0U);
    while (forwards.time() < 300) {
      for (World* world : {&forwards, &backwards, &shared}) {
        for (int i = 0; i < 50; ++i) world->step();
      }
      ASSERT_EQ(backwards.state_hash(), forwards.state_hash()) << "seed " << seed << " at " << forwards.time() << " s";
      ASSERT_EQ(shared.state_hash(), forwards.state_hash()) << "seed " << seed << " at " << forwards.time() << " s";
    }
    EXPECT_GT(forwards.totals().requested, 2000U);
  }
}

TEST(Districts, PassTheAuditOnTwoThreadsAndResumeFromASnapshot) {
  Scenario scenario = ribbon(4);
  scenario.run.threads = 2;
  Drive drive(scenario);
  ASSERT_GE(districts_of(drive.world).all.size(), 4U);
  drive.run_to(120);
  World resumed(drive.world.shared_site(), scenario.run);
  resumed.restore(drive.world.save(), "saved");
  drive.run_to(200, [&] { resumed.step(); });
  EXPECT_TRUE(drive.is_sound());
  EXPECT_GT(drive.audit.stop_lines_crossed(), 200);
  EXPECT_EQ(resumed.state_hash(), drive.world.state_hash());
}

}  // namespace
}  // namespace crossway::testing
