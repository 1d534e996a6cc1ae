#pragma once

#include <exception>
#include <map>
#include <mutex>
#include <string>
#include <thread>

#include "serve/exhibit.hpp"
#include "serve/questions.hpp"
#include "serve/runner.hpp"
#include "serve/settings.hpp"

namespace crossway::serve {

/// One world on show: its files, its engine on a thread of its own, and its notices.
/// Viewers hear of it only between `start` and `stop`, so the next can be made while this one runs.
class Showing {
 public:
  Showing(Server& server, World world, std::span<const Offer> offers, std::string scenario);

  /// A failure of the engine stops the server.
  void start();
  /// Waits for the engine, and gives its failure if it had one.
  std::exception_ptr stop();

  /// No other showing has the same, in this program or an earlier one.
  [[nodiscard]] const std::string& token() const { return token_; }
  [[nodiscard]] Reply get(std::string_view path) const { return exhibit_.get(path); }
  void obey(const Order& order);
  void ask(ClientId client, std::string_view question);
  void report(const Failure& failure);

 private:
  void announce(const std::string& topic, const std::string& value);
  // On the engine's thread.
  void move_sun(const World& world);
  void announce_settings(const World& world);

  Server* server_;
  std::string token_;
  Settings settings_;
  double settings_due_ = 0;

  std::mutex notices_mutex_;
  bool on_show_ = false;
  std::map<std::string, std::string> early_notices_;

  Exhibit exhibit_;
  Records records_;
  Runner runner_;
  std::exception_ptr failure_;
  std::jthread engine_;
};

}  // namespace crossway::serve
