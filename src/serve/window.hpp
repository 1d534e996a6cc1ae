#pragma once

#include <chrono>
#include <mutex>
#include <optional>
#include <string>
#include <thread>
#include <utility>
#include <vector>

#include "serve/exhibit.hpp"
#include "serve/protocol.hpp"
#include "serve/questions.hpp"
#include "serve/settings.hpp"

namespace crossway::serve {

/// Serves the viewer, on loopback, for a world that another program steps. Viewers can look and ask, but change
/// nothing.
class Window {
 public:
  /// The caller holds `guard` whenever it uses the world or this. Port 0 is any free one.
  /// Throws std::system_error if it cannot listen.
  Window(const World& world, std::mutex& guard, int port);
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;
  ~Window();

  [[nodiscard]] int port() const { return server_.port(); }
  /// After every tick.
  void record();
  /// After the world has been restored.
  void start_over();

 private:
  void keep_watch();
  void serve_viewers();

  const World* world_;
  std::mutex* guard_;
  Server server_;
  Exhibit exhibit_;
  Encoder encoder_;
  std::string description_;
  Settings settings_;
  Records records_;
  Frame frame_;
  bool has_changed_ = true;
  std::chrono::steady_clock::time_point served_at_;

  std::mutex questions_mutex_;
  std::vector<std::pair<ClientId, std::string>> questions_;
  std::jthread thread_;  ///< Last, so that it ends first.
};

}  // namespace crossway::serve
