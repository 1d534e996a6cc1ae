#pragma once

#include <exception>
#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <thread>

#include "serve/audience.hpp"
#include "serve/exhibit.hpp"
#include "serve/game_news.hpp"
#include "serve/gateway.hpp"
#include "serve/questions.hpp"
#include "serve/runner.hpp"
#include "serve/settings.hpp"

namespace crossway::serve {

/// How a world is recorded or replayed. ViewOptions tells what each means.
struct Terms {
  std::function<void(const Command&)> on_command;
  std::function<void(const World&)> on_end;
  std::function<bool(World&)> before_step;
  bool read_only = false;
};

/// One world on show: its files, its engine on a thread of its own, and its notices.
/// Viewers hear of it only between `start` and `stop`, so the next can be made while this one runs.
class Showing {
 public:
  Showing(Server& server, World world, Billing billing, Terms terms = {}, Gateway* gateway = nullptr);

  /// Before `start`: goes on from where another, which has stopped, left off.
  void follow(const Showing& before);
  /// A failure of the engine stops the server.
  void start();
  /// Waits for the engine, and gives its failure if it had one.
  std::exception_ptr stop();
  /// After a `stop` without a failure: hands the world to whoever asked for it, once.
  void end();

  /// No other showing has the same, in this program or an earlier one.
  [[nodiscard]] const std::string& token() const { return token_; }
  [[nodiscard]] const Billing& billing() const { return settings_.billing; }
  [[nodiscard]] Reply get(std::string_view path) const;
  /// Nothing for text that is not an order, or one that may not be given here.
  [[nodiscard]] std::optional<Order> order_in(std::string_view text) const;
  void obey(ClientId client, Order order);
  /// Whether a client of `/live` with this query wants this world.
  [[nodiscard]] bool admits(std::string_view query) const;
  void welcome(ClientId client, std::string_view query);
  /// Its connection has closed.
  void forget(ClientId client);
  /// Takes any text that changes nothing in the run: a question, or what a camera sees.
  void ask(ClientId client, std::string_view question);
  void report(const Failure& failure);

 private:
  void announce(const std::string& topic, const std::string& value);
  void show_to(ClientId client, std::optional<CameraReport> camera);
  // On the engine's thread.
  void run(const std::stop_token& stop);
  void move_sun(const World& world);
  void announce_settings(const World& world);
  void announce_game(const World& world);

  Server* server_;
  std::string token_;
  Settings settings_;
  double settings_due_ = 0;
  GameNews game_news_;
  Terms terms_;
  Gateway* gateway_;
  bool continues_ = false;

  // On the serving thread.
  std::map<ClientId, std::uint32_t> drivers_;
  std::uint32_t last_driver_;

  std::mutex notices_mutex_;
  bool on_show_ = false;
  std::map<std::string, std::string> early_notices_;

  Exhibit exhibit_;
  std::shared_ptr<const std::string> description_;
  std::optional<Records> records_;    ///< From the start of the engine, as `follow` changes the world.
  std::optional<Audience> audience_;  ///< Of a site in tiles. Any other broadcasts its frames.
  Runner runner_;
  std::exception_ptr failure_;
  std::jthread engine_;
};

}  // namespace crossway::serve
