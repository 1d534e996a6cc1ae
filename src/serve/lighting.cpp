#include "serve/lighting.hpp"

#include <sys/resource.h>

#include <cmath>
#include <condition_variable>
#include <format>
#include <iostream>
#include <mutex>
#include <thread>
#include <utility>

#include "scenery/bake/baker.hpp"
#include "scenery/user_buildings.hpp"
#include "serve/daylight.hpp"

namespace crossway::serve {
namespace {

/// Of the work of a first bake.
constexpr double kAmbientShare = 0.7;
constexpr double kProgressStep = 0.02;
constexpr int kNiceness = 3;
/// Not the most, since the next edit waits for the bake to notice that it is cancelled.
constexpr int kDraftNiceness = 6;

using File = std::shared_ptr<const scenery::Baked>;

std::string path_of(const File& file) { return std::format("/light/{:016x}", file->key); }

File file_of(std::optional<scenery::Baked> baked) {
  return baked ? std::make_shared<const scenery::Baked>(std::move(*baked)) : nullptr;
}

/// Only Linux gives each thread a priority of its own.
void give_way_to_other_threads([[maybe_unused]] int niceness) {
#ifdef __linux__
  setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, 0) + niceness);
#endif
}

}  // namespace

/// Bakes on a thread of its own, which the first order starts.
class Lighting::Oven {
 public:
  Oven(std::shared_ptr<const Site> site, Source scenery, Announce announce)
      : site_(std::move(site)), scenery_(std::move(scenery)), announce_(std::move(announce)) {}

  void move_sun(const Sun& sun) {
    const std::scoped_lock lock(mutex_);
    if (std::exchange(sun_, sun) != sun) changed_.notify_one();
  }

  /// The first order decides whether all are drafts.
  void order(bool is_draft) {
    const std::scoped_lock lock(mutex_);
    is_ordered_ = true;
    if (!thread_.joinable())
      thread_ = std::jthread([this, is_draft](const std::stop_token& stop) { work(stop, is_draft); });
    changed_.notify_one();
  }

  [[nodiscard]] File find(std::string_view path) const {
    const std::scoped_lock lock(mutex_);
    for (const File& file : {ambient_, shadows_}) {
      if (file && path == path_of(file)) return file;
    }
    return nullptr;
  }

 private:
  void work(const std::stop_token& stop, bool is_draft) {
    give_way_to_other_threads(is_draft ? kDraftNiceness : kNiceness);
    const scenery::LightCache cache(scenery::LightCache::usual_folder());
    std::optional<scenery::Baker> baker;
    std::optional<Sun> done;
    while (const std::optional<Sun> sun = next_order(stop)) {
      try {
        if (!baker) {
          baker.emplace(*scenery_(), scenery::user_building_triangles(*site_), is_draft ? cache.read_only() : cache,
                        stop);
        }
        if (sun != done && !bake(*baker, *sun, stop)) {
          done.reset();
          continue;
        }
      } catch (const std::exception& error) {
        if (stop.stop_requested()) return;
        std::cerr << "The light could not be baked (" << error.what() << "). Shadow maps stand in for it.\n";
      }
      done = sun;
      report(*sun, 1);
    }
  }

  std::optional<Sun> next_order(const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, stop, [&] { return is_ordered_ && sun_; });
    is_ordered_ = false;
    return stop.stop_requested() ? std::nullopt : sun_;
  }

  /// False if it was stopped, or if the sun moved on. The order then stands.
  bool bake(scenery::Baker& baker, const Sun& sun, const std::stop_token& stop) {
    keep(shadows_, nullptr);
    double reported = -1;
    const auto goes_on = [&](double progress) {
      if (progress >= reported + kProgressStep) report(sun, reported = progress);
      return !stop.stop_requested();
    };
    const double start = ambient_ ? 0 : kAmbientShare;
    if (!ambient_) keep(ambient_, file_of(baker.ambient([&](double done) { return goes_on(done * start); })));
    if (!ambient_) return false;
    if (sun.towards.z < scenery::kLowestBakedSun) return true;
    const auto progress = [&](double done) { return still_shines(sun) && goes_on(std::lerp(start, 0.99, done)); };
    keep(shadows_, file_of(baker.sun(sun.towards, progress)));
    return shadows_ != nullptr;
  }

  /// If not, the new sun is ordered instead.
  bool still_shines(const Sun& sun) {
    const std::scoped_lock lock(mutex_);
    if (sun_ != sun) is_ordered_ = true;
    return sun_ == sun;
  }

  void keep(File& place, File file) {
    const std::scoped_lock lock(mutex_);
    place = std::move(file);
  }

  void report(const Sun& sun, double progress) const {
    const auto named = [](const File& file) { return file ? std::optional(path_of(file)) : std::nullopt; };
    announce_("lightmap", describe_bake(sun, progress, named(ambient_), named(shadows_)));
  }

  std::shared_ptr<const Site> site_;
  Source scenery_;  ///< It keeps what it gives.
  Announce announce_;
  mutable std::mutex mutex_;
  std::condition_variable_any changed_;
  std::optional<Sun> sun_;
  bool is_ordered_ = false;
  File ambient_;  ///< Only the oven's thread writes these two, so it may read them without the lock.
  File shadows_;
  std::jthread thread_;  ///< Last, so that it ends first.
};

Lighting::Lighting(std::shared_ptr<const Site> site, std::shared_ptr<const scenery::Scenery> scenery, Announce announce)
    : Lighting(std::move(site), Source([made = std::move(scenery)] { return made; }), std::move(announce)) {}

Lighting::Lighting(std::shared_ptr<const Site> site, Source scenery, Announce announce)
    : site_(std::move(site)),
      announce_(std::move(announce)),
      oven_(std::make_unique<Oven>(site_, std::move(scenery), announce_)) {}

Lighting::~Lighting() = default;

void Lighting::set_time_of_day(double seconds) {
  const Sun sun = sun_at(*site_, seconds);
  oven_->move_sun(sun);
  announce_("sun", describe_sun(sun));
}

std::optional<Reply> Lighting::get(std::string_view path) const {
  if (!path.starts_with("/light/")) return std::nullopt;
  if (path == "/light/bake" || path == "/light/draft") {
    oven_->order(path == "/light/draft");
    return Reply{.status = 202, .body = "The lightmap notice tells of the bake.\n"};
  }
  const File file = oven_->find(path);
  // A viewer may ask for a map just as the sun leaves it behind, which is no error.
  if (!file) return Reply{.status = 204};
  return Reply{.type = "application/octet-stream", .body = file->bytes, .owner = file};
}

}  // namespace crossway::serve
