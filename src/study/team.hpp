#pragma once

// A study over several ranks. Each rank works out the same list of runs from its own command line and files, and proves
// that by a key. Rank 0 then hands out one run for each free thread, and gathers the records. The others print nothing:
// whatever goes wrong there is told to rank 0, and thrown by it.

#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

#include "study/crew.hpp"
#include "study/ranks.hpp"

namespace crossway::study {

class Interrupted : public std::runtime_error {
 public:
  Interrupted() : std::runtime_error("the study was interrupted") {}
};

class Team {
 public:
  static constexpr std::chrono::milliseconds kPoll{2};

  /// A rank that has said nothing for `patience` is given up.
  explicit Team(std::unique_ptr<Ranks> ranks, std::chrono::milliseconds patience = std::chrono::minutes(1));
  Team(const Team&) = delete;
  Team& operator=(const Team&) = delete;
  /// Sends the others home, or waits to be sent.
  ~Team();

  [[nodiscard]] bool leads() const { return ranks_->rank() == 0; }

  // For rank 0. Both throw if another rank has failed.

  /// Waits until every rank has shown that it has the same runs.
  void gather(std::span<const Run> runs, const std::function<bool()>& is_interrupted);
  /// Gives runs from the crew's queue to the ranks that have room, and returns what they have finished.
  std::vector<Finished> exchange(Crew& crew);
  /// How many runs each of the others has finished.
  [[nodiscard]] std::vector<std::size_t> shares() const;

  // For the others.

  /// Does the runs that it is given until it is sent home.
  void assist(std::span<const Run> runs, int threads, const std::function<bool()>& is_interrupted);
  void report_failure(const std::exception& failure);

 private:
  struct Helper {
    bool has_greeted = false;
    bool has_left = false;
    int free_threads = 0;
    std::size_t finished = 0;
    std::chrono::nanoseconds silence{};
  };

  std::vector<Finished> listen();
  void hear(int from, std::string_view text, std::vector<Finished>& finished);
  /// The first rank that has been silent for too long, or zero.
  int silent_rank();
  void dismiss();
  void leave();

  std::unique_ptr<Ranks> ranks_;
  std::chrono::milliseconds patience_;
  std::vector<Helper> helpers_;  ///< By rank. The first is not used.
  std::uint64_t key_ = 0;
  std::chrono::steady_clock::time_point last_look_ = std::chrono::steady_clock::now();
  bool is_dismissed_ = false;
  bool has_reported_ = false;
};

}  // namespace crossway::study
