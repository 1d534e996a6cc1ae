#pragma once

#include <chrono>
#include <cstdint>
#include <vector>

#include "measure/guests.hpp"
#include "measure/movement_meter.hpp"
#include "measure/summary.hpp"
#include "world/world.hpp"

namespace crossway {

/// Watches a world, which must outlive it, and sums up its run. Its wall clock starts when it is made.
class Recorder {
 public:
  explicit Recorder(const World& world);

  /// Call this after every step.
  void record();
  [[nodiscard]] Summary summary() const;
  [[nodiscard]] const ResultsMeter& results_meter() const { return results_; }

 private:
  [[nodiscard]] double wall_seconds() const;
  void note_pace();

  std::chrono::steady_clock::time_point started_ = std::chrono::steady_clock::now();
  const World* world_;
  ResultsMeter results_;
  MovementMeter meter_;
  std::vector<Removal> removals_;
  std::uint64_t cleared_;
  GuestBook guests_;
  std::vector<RoundFigures> rounds_;
  std::vector<Pace> pace_;
  double pace_interval_ = 10;
};

}  // namespace crossway
