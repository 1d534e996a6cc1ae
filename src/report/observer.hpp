#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "report/focus.hpp"
#include "world/inspect/signals.hpp"

namespace crossway::report {

/// Of some lengths of time.
struct Durations {
  std::uint64_t count = 0;
  double total = 0;
  double least = kForever;
  double most = 0;

  void add(double seconds);
  [[nodiscard]] double mean() const { return total / static_cast<double>(count); }
};

/// What one signal group showed. Only greens and yellows that were seen whole are counted.
struct GroupTimes {
  Durations green;
  Durations yellow;
  Durations cycle;  ///< From the start of one green to that of the next.
  std::optional<double> green_since;
  std::optional<double> yellow_since;
};

struct Sighting {
  float time = 0;  ///< Into its window.
  float at = 0;    ///< Of the front bumper, along the course.
  bool turns_off = false;
};

/// A few minutes in full.
struct Window {
  Span time;
  std::size_t sightings = 0;
  std::vector<std::map<std::uint32_t, std::vector<Sighting>>> traces;  ///< By course, and by the vehicle's serial.
  std::map<SignalId, std::vector<SignalChange>> lights;
};

/// Keeps what a report draws, in memory that does not grow with the run. The meter must outlive it.
class Observer {
 public:
  static constexpr double kWindowSeconds = 300;

  Observer(const World& world, const ResultsMeter& meter);

  /// Call this after every step, once the meter has recorded it.
  void record(const World& world);

  [[nodiscard]] const Places& places() const { return meter_->places(); }
  [[nodiscard]] const Focus& focus() const { return focus_; }
  /// The one with most traffic.
  [[nodiscard]] const Window& window() const { return best_ && best_->sightings >= open_.sightings ? *best_ : open_; }
  [[nodiscard]] const std::vector<GroupTimes>& times_of(SignalId signal) const { return times_.at(signal); }
  /// The times of the run at which an approach's queue was so long. Of a long run, only the peaks are kept.
  [[nodiscard]] const std::vector<Vec2>& queue_of(PlaceId approach) const { return queues_.at(approach); }

 private:
  void open_window(const World& world);
  void watch_lights(const World& world);
  void watch_vehicles(const World& world);
  void watch_queues(double now, const QueueGauge& gauge);

  const ResultsMeter* meter_;
  Focus focus_;
  Window open_;
  std::optional<Window> best_;
  bool is_watching_ = false;
  double next_sighting_ = 0;
  std::map<SignalId, std::vector<GroupTimes>> times_;
  std::map<PlaceId, std::vector<Vec2>> queues_;
  std::uint64_t queue_samples_ = 0;
  std::uint64_t samples_per_point_ = 1;
};

}  // namespace crossway::report
