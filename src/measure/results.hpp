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
};

struct ResultRow {
  enum class Level : std::uint8_t { Site, Junction, Approach, Movement, Crosswalk };

  Level level = Level::Site;
  std::string junction;  ///< Empty for the site.
  std::string name;      ///< "NB" or "NBL", or a crosswalk's. Empty for the site and for a junction.
  Figures whole;         ///< From the end of the warm-up.
  std::vector<Figures> intervals;
};

struct Results {
  Span whole;  ///< Seconds from the start of the run.
  std::vector<Span> intervals;
  double clock_start = 0;
  /// The site first, and then each junction with its parts. They are the same rows for every run of one site.
  std::vector<ResultRow> rows;
};

/// Watches a world, by the warm-up and the interval of its settings.
class ResultsMeter {
 public:
  explicit ResultsMeter(const World& world);
  ResultsMeter(const ResultsMeter&) = delete;
  ResultsMeter& operator=(const ResultsMeter&) = delete;
  ~ResultsMeter();

  /// Call this after every step.
  void record(const World& world);
  /// So far.
  [[nodiscard]] Results results(const World& world) const;

 private:
  struct Tallies;
  std::unique_ptr<Tallies> tallies_;
};

/// One JSON object.
std::string results_json(const Results& results);
/// A row for each of its rows and intervals. No cell can be taken for a formula.
std::string results_csv(const Results& results);

}  // namespace crossway
