#pragma once

#include <crossway.h>

#include <chrono>
#include <deque>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "live/directory.hpp"
#include "measure/recorder.hpp"
#include "serve/window.hpp"
#include "world/world.hpp"

namespace crossway::embed {

/// A world with all that the C API keeps beside it. Its caller holds `guard`.
class Simulation {
 public:
  using Clock = std::chrono::steady_clock;

  Simulation(const std::string& path, const CwOptions& options);

  std::mutex guard;

  [[nodiscard]] const World& world() const { return world_; }
  /// One tick. Gives the time before which the next should not begin, if it is paced.
  std::optional<Clock::time_point> step();
  [[nodiscard]] CwStatus status() const;
  const std::vector<CwPose>& poses();
  std::deque<CwEvent>& events() { return events_; }
  [[nodiscard]] std::string text(CwText which) const;
  [[nodiscard]] std::string name(CwNamed what, std::uint64_t id);

  /// All or none. Throws live::Refused.
  void submit(const std::vector<decltype(Command::action)>& actions);
  void command(std::string_view messages);
  void restore(std::string_view snapshot);
  std::string view(int port, double speed);

 private:
  const Frame& frame();

  World world_;
  live::Directory directory_;
  std::optional<Recorder> recorder_;
  Frame frame_;
  bool has_frame_ = false;
  std::vector<CwPose> poses_;
  bool has_poses_ = false;
  std::deque<CwEvent> events_;
  std::uint64_t events_dropped_ = 0;
  double speed_ = 0;
  Clock::time_point step_due_;
  std::optional<serve::Window> window_;  ///< Last, so that its thread ends first.
};

}  // namespace crossway::embed
