#pragma once

#include <chrono>
#include <deque>
#include <map>
#include <memory>
#include <stop_token>
#include <string>
#include <thread>

#include "live/readings.hpp"
#include "serve/gateway.hpp"
#include "serve/mqtt_connection.hpp"

namespace crossway::serve {

/// Joins a gateway to the broker of its settings, on a thread of its own, and keeps trying for as long as it lives.
class MqttLink {
 public:
  /// Throws an InputError for settings with which it could never connect.
  explicit MqttLink(Gateway& gateway);
  MqttLink(const MqttLink&) = delete;
  MqttLink& operator=(const MqttLink&) = delete;
  ~MqttLink();

 private:
  using Clock = std::chrono::steady_clock;
  struct Letter {
    std::string topic;
    std::string payload;
    MqttConnection::Manner manner = MqttConnection::Manner::AtLeastOnce;
  };
  struct Outbox;

  void run(const std::stop_token& stop);
  void call(const std::stop_token& stop);
  void converse(const std::stop_token& stop, bool only_ipv4);
  void receive(std::string_view topic, std::string_view payload, bool retained);
  void ask_for_readings();
  void send(MqttConnection& connection);
  void take_leave(MqttConnection& connection);
  void report(bool connected, const std::string& error);
  [[nodiscard]] std::string topic(std::string_view name) const { return broker_.prefix + "/" + std::string(name); }
  [[nodiscard]] Gateway::Done posting_to(std::string topic, MqttConnection::Manner manner) const;

  Gateway* gateway_;
  live::BrokerSettings broker_;
  bool keeps_session_;
  live::BrokerStatus status_;
  std::shared_ptr<Outbox> outbox_;  ///< The engine may answer after this is gone.
  std::deque<std::pair<int, Letter>> in_flight_;
  std::uint64_t rounds_ = 0;
  std::uint64_t world_ = 0;  ///< Whose site was published.
  Clock::time_point round_due_;
  std::jthread thread_;
};

}  // namespace crossway::serve
