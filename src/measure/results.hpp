#pragma once

// What an engineer reports of a run. docs/results.md defines each figure.

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "core/span.hpp"
#include "world/world.hpp"

namespace crossway {

/// Of motor vehicles, but for the last two. Seconds and metres.
struct Figures {
  std::uint64_t requested = 0;
  std::uint64_t served = 0;
  double geh = 0;
  double delay = 0;  ///< For each vehicle, with those who are not yet served.
  char level_of_service = 'A';
  double stops = 0;  ///< For each vehicle.
  double mean_queue = 0;
  double queue95 = 0;
  std::uint64_t walkers = 0;
  double walker_delay = 0;

  /// Without any, the delay and its grade mean nothing.
  [[nodiscard]] bool has_vehicles() const { return requested + served > 0 || delay > 0; }
  [[nodiscard]] bool has_walkers() const { return walkers > 0 || walker_delay > 0; }
};

struct ResultRow {
  enum class Level : std::uint8_t { Site, Junction, Approach, Movement, Crosswalk };

  Level level = Level::Site;
  std::string junction;  ///< Empty for the site, and for a crosswalk that is at none.
  std::string name;      ///< "NB" or "NBL", or a crosswalk's. Empty for the site and for a junction.
  Figures whole;         ///< From the end of the warm-up.
  std::vector<Figures> intervals;
  std::string from;  ///< The road of an approach or a movement.
  std::string to;

  [[nodiscard]] bool is_idle() const { return !whole.has_vehicles() && !whole.has_walkers(); }
};

struct Results {
  Span whole;  ///< Seconds from the start of the run.
  std::vector<Span> intervals;
  double clock_start = 0;
  /// The site first, and then each junction with its parts. They are the same rows for every run of one site.
  std::vector<ResultRow> rows;
};

class Places;
class QueueGauge;

/// Watches a world, by the warm-up and the interval of its settings.
class ResultsMeter {
 public:
  static constexpr std::size_t kUsualIntervals = 96;

  /// It keeps the last `most_intervals`, or fewer but at least the usual number where the site is very large.
  explicit ResultsMeter(const World& world, std::size_t most_intervals = kUsualIntervals);
  ResultsMeter(const ResultsMeter&) = delete;
  ResultsMeter& operator=(const ResultsMeter&) = delete;
  ~ResultsMeter();

  /// Call this after every step.
  void record(const World& world);
  /// So far.
  [[nodiscard]] Results results(const World& world) const;

  [[nodiscard]] const Places& places() const;
  /// The warm-up is over, so the next step counts.
  [[nodiscard]] bool is_counting() const;
  /// Null unless the last `record` took a sample of them.
  [[nodiscard]] const QueueGauge* fresh_queues() const;

 private:
  struct Tallies;
  std::unique_ptr<Tallies> tallies_;
};

/// One JSON object. The rows that nobody used are left out.
std::string results_json(const Results& results);
/// A row for each of its rows and intervals. No cell can be taken for a formula.
std::string results_csv(const Results& results);

}  // namespace crossway
