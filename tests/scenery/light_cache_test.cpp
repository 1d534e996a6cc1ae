#include <gtest/gtest.h>

#include <fstream>
#include <set>

#include "scenery/bake/baker.hpp"
#include "scenery/bake/solids.hpp"
#include "scenery/yard.hpp"
#include "support/cache_home.hpp"

namespace crossway::scenery {
namespace {

namespace fs = std::filesystem;

class Cache : public testing::Test {
 protected:
  [[nodiscard]] std::vector<fs::path> files() const { return {fs::directory_iterator(folder), {}}; }

  /// Whether the sun's map had to be baked.
  bool bakes(const Scenery& scenery, Vec3 towards) {
    bool baked = false;
    newest = Baker(scenery, {}, cache).sun(towards, [&](double) { return baked = true; })->bytes;
    return baked;
  }

  CacheHome home;
  fs::path folder = LightCache::usual_folder();
  LightCache cache{folder};
  std::string newest;
};

TEST_F(Cache, LiesUnderTheCacheHome) { EXPECT_EQ(folder, home.path() / "crossway" / "light"); }

TEST_F(Cache, ServesTheSameContentAndNoOther) {
  EXPECT_TRUE(bakes(yard(), {0, 0, 1}));
  const std::string first = newest;
  EXPECT_FALSE(bakes(yard(), {0, 0, 1}));
  EXPECT_TRUE(newest == first);
  EXPECT_TRUE(bakes(yard(), {0.6, 0, 0.8}));
  Scenery built = yard();
  built.meshes[Material::Brick].box({}, {1, 0}, {5, 5, 5});
  EXPECT_TRUE(bakes(built, {0, 0, 1}));
  EXPECT_FALSE(newest == first);
}

TEST(Fingerprint, FollowsAllThatGivesShadeAndNothingElse) {
  Scenery scenery = yard();
  std::set<std::uint64_t> seen;
  const auto is_new = [&](std::span<const Vec3> more = {}) { return seen.insert(fingerprint(scenery, more)).second; };
  Copies& copies = scenery.copies.emplace_back();
  Placement& placement = copies.placements.emplace_back();
  EXPECT_TRUE(is_new());
  copies.meshes[Material::Wood].box({}, {1, 0}, {1, 1, 1});
  EXPECT_TRUE(is_new());
  for (double* number : {&placement.position.x, &placement.scale.z, &placement.rotation.z, &scenery.focus.y}) {
    *number += 0.01;
    EXPECT_TRUE(is_new());
  }
  scenery.land.push_back({.columns = 2, .positions = std::vector<Vec3>(4)});
  EXPECT_TRUE(is_new());
  EXPECT_TRUE(is_new(std::array<Vec3, 3>{}));
  scenery.meshes[Material::WhitePaint].box({}, {1, 0}, {1, 1, 0.01});
  placement.tint = {1, 0, 0};
  EXPECT_FALSE(is_new());
}

TEST_F(Cache, ACancelledBakeLeavesNothing) {
  const Scenery scenery = yard();
  EXPECT_FALSE(Baker(scenery, {}, cache).ambient([](double done) { return done < 0.01; }));
  EXPECT_FALSE(fs::exists(folder));
}

TEST_F(Cache, ADamagedFileIsAMissOrStillRight) {
  const std::string content = "the light of a site, the light of a site";
  cache.store(7, content);
  const fs::path path = files().at(0);
  std::string whole(fs::file_size(path), '\0');
  std::ifstream(path, std::ios::binary).read(whole.data(), std::ssize(whole));
  for (std::size_t i = 0; i < whole.size(); ++i) {
    std::ofstream(path, std::ios::binary) << whole.substr(0, i);
    EXPECT_FALSE(cache.load(7)) << "cut at " << i;
    std::string damaged = whole;
    damaged[i] = static_cast<char>(~damaged[i]);
    std::ofstream(path, std::ios::binary) << damaged;
    EXPECT_EQ(cache.load(7).value_or(content), content) << "changed at " << i;
  }
  cache.store(7, content);
  EXPECT_EQ(cache.load(7), content);
  EXPECT_EQ(files().size(), 1U);
}

TEST_F(Cache, DropsWhatWasUsedLongestAgo) {
  cache.store(1, "a");
  const LightCache small(folder, 2 * fs::file_size(files().at(0)));
  const auto age = [&] {
    for (const fs::path& path : files()) fs::last_write_time(path, fs::last_write_time(path) - std::chrono::hours(1));
  };
  age();
  small.store(2, "b");
  age();
  EXPECT_EQ(small.load(1), "a");
  std::ofstream(folder / "notes.txt") << "Not the cache's own.";
  small.store(3, "c");
  EXPECT_EQ(small.load(1), "a");
  EXPECT_FALSE(small.load(2));
  EXPECT_EQ(small.load(3), "c");
  EXPECT_TRUE(fs::exists(folder / "notes.txt"));
}

TEST_F(Cache, AFolderThatCannotBeMadeOnlyMeansMisses) {
  std::ofstream(home.path() / "crossway") << "A file in the way.";
  for (const LightCache& broken : {cache, LightCache({})}) {
    broken.store(1, "a");
    EXPECT_FALSE(broken.load(1));
  }
}

}  // namespace
}  // namespace crossway::scenery
