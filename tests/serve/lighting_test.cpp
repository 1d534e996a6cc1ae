#include "serve/lighting.hpp"

#include <gmock/gmock.h>

#include <condition_variable>
#include <mutex>

#include "scenery/yard.hpp"
#include "support/cache_home.hpp"

namespace crossway::serve {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

constexpr double kHour = 3600;

class Light : public ::testing::Test {
 protected:
  void hear(const std::string& topic, const std::string& value) {
    if (topic != "lightmap") return;
    if (on_notice) on_notice(value);
    const std::scoped_lock lock(mutex);
    notices.push_back(value);
    changed.notify_all();
  }

  /// Waits for the first notice that holds `text`.
  std::string notice_with(std::string_view text) {
    std::unique_lock lock(mutex);
    const auto find = [&] {
      return std::ranges::find_if(notices, [&](const auto& each) { return each.contains(text); });
    };
    const bool came = changed.wait_for(lock, std::chrono::minutes(5), [&] { return find() != notices.end(); });
    return came ? *find() : "none";
  }

  std::string bake_at(double seconds) {
    lighting->set_time_of_day(seconds);
    EXPECT_EQ(lighting->get("/light/bake")->status, 202U);
    return notice_with(R"("progress":1.00)");
  }

  [[nodiscard]] Reply file_in(const std::string& notice, const std::string& kind) const {
    const std::size_t start = notice.find('/', notice.find('"' + kind + '"'));
    return lighting->get(notice.substr(start, notice.find('"', start) - start)).value();
  }

  CacheHome home;
  std::mutex mutex;
  std::condition_variable changed;
  std::vector<std::string> notices;
  std::function<void(const std::string&)> on_notice;
  std::optional<Lighting> lighting{std::in_place, std::make_shared<const Site>(),
                                   std::make_shared<const scenery::Scenery>(scenery::yard()),
                                   std::bind_front(&Light::hear, this)};
};

TEST_F(Light, BakesNothingUntilAViewerAsks) {
  lighting->set_time_of_day(12 * kHour);
  EXPECT_FALSE(lighting->get("/scenery.glb"));
  EXPECT_EQ(lighting->get("/light/../unknown")->status, 204U);
  lighting.reset();
  EXPECT_THAT(notices, ::testing::IsEmpty());
  EXPECT_TRUE(std::filesystem::is_empty(home.path()));
}

TEST_F(Light, TellsOfProgressAndThenServesBothMaps) {
  const std::string done = bake_at((36 * kHour) + 599);
  EXPECT_THAT(done, HasSubstr(R"("timeOfDay":43200,)"));
  EXPECT_GT(file_in(done, "ambient").body.size(), 4U * 768 * 768);
  EXPECT_GT(file_in(done, "sun").body.size(), 4U * 1024 * 1024);
  lighting.reset();
  EXPECT_GT(notices.size(), 20U);
  // Each begins with its progress.
  EXPECT_TRUE(std::ranges::is_sorted(notices));
}

TEST_F(Light, KeepsNoDraftOnDisk) {
  lighting->set_time_of_day(23 * kHour);
  EXPECT_EQ(lighting->get("/light/draft")->status, 202U);
  EXPECT_EQ(file_in(notice_with(R"("progress":1.00)"), "ambient").status, 200U);
  lighting.reset();
  EXPECT_TRUE(std::filesystem::is_empty(home.path()));
}

TEST_F(Light, BakesNoSunAtNight) {
  const std::string done = bake_at(23 * kHour);
  EXPECT_THAT(done, HasSubstr(R"("sun":null)"));
  EXPECT_EQ(file_in(done, "ambient").status, 200U);
}

TEST_F(Light, DropsTheBakeOfASunThatHasMovedOn) {
  on_notice = [&](const std::string& notice) {
    if (notice.contains(R"("progress":0.8)")) lighting->set_time_of_day(14 * kHour);
  };
  const std::string done = bake_at(12 * kHour);
  EXPECT_THAT(done, HasSubstr(R"("timeOfDay":50400,)"));
  EXPECT_THAT(done, Not(HasSubstr("null")));
}

}  // namespace
}  // namespace crossway::serve
