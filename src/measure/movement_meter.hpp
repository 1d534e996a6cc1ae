#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "measure/histogram.hpp"
#include "measure/movements.hpp"
#include "traffic/events.hpp"

namespace crossway {

/// How one movement served its motor vehicles.
struct MovementFigures {
  std::string junction;
  std::string name;
  std::string from;
  std::string to;
  std::uint64_t requested = 0;
  std::uint64_t served = 0;
  double mean_delay = 0;
  char level_of_service = 'A';
  double queue95 = 0;
  double geh = 0;
  double stops = 0;  ///< For each vehicle served.
};

/// Adds up demand, delay and queues for every movement of a site, which must outlive it.
class MovementMeter {
 public:
  explicit MovementMeter(const Site& site);

  void count(const Events& events);
  /// A movement's queue is the longest on the lanes that it starts from.
  void sample_queues(const std::function<double(TrackId)>& queue_length);
  /// Those who still wait outside count towards the delay of the movements from their entry.
  /// `seconds` is how long it has counted.
  [[nodiscard]] std::vector<MovementFigures> figures(std::span<const Backlog> backlogs, double seconds = 3600) const;

 private:
  using MovementId = Id<Movement>;
  struct Tally {
    LinkId to;
    std::uint32_t requested = 0;
    std::uint32_t served = 0;
    std::uint32_t stops = 0;
    double delay = 0;
  };
  /// The movements from one link, as a run of indices.
  struct Approach {
    std::uint32_t first = 0;
    std::uint32_t end = 0;
  };
  struct Feeder {
    TrackId lane;
    MovementId movement;
    auto operator<=>(const Feeder&) const = default;
  };

  [[nodiscard]] bool is_motor(TypeId type) const { return !is_rider(site_->types[type].kind); }
  [[nodiscard]] double share_of_backlog(std::size_t movement) const;

  const Site* site_;
  std::vector<Movement> movements_;
  std::vector<Tally> tallies_;
  std::vector<Histogram> queues_;
  std::vector<double> longest_;  ///< Scratch space for one sample.
  std::vector<Feeder> feeders_;  ///< By lane, so that each is measured once.
  Table<LinkId, Approach> approaches_;
  Table<TrackId, MovementId> movement_of_;
  std::uint64_t samples_ = 0;
};

}  // namespace crossway
