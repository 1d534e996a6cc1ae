#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>

#include "live/settings.hpp"

struct mosquitto;  // NOLINT(readability-identifier-naming): the library's name

namespace crossway::serve {

class ConnectionLost : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Nothing answered at that address.
class Unreachable : public ConnectionLost {
 public:
  using ConnectionLost::ConnectionLost;
};

/// One connection to a broker, in MQTT 3.1.1 with a persistent session, for one thread. Its listeners are called from
/// `turn`. Once anything has thrown ConnectionLost, it is of no more use.
class MqttConnection {
 public:
  struct Listeners {
    std::function<void()> connected;
    std::function<void()> subscribed;
    std::function<void(std::string_view topic, std::string_view payload, bool retained)> received;
    std::function<void(int number)> delivered;
  };
  struct Options {
    std::string will_topic;  ///< Empty for no will.
    std::string will;
    bool only_ipv4 = false;
  };
  enum class Manner : std::uint8_t { AtMostOnce, AtLeastOnce, Retained };

  /// Waits for nothing but the look-up of the host's name.
  MqttConnection(const live::BrokerSettings& broker, Listeners listeners, const Options& options);
  MqttConnection(const MqttConnection&) = delete;
  MqttConnection& operator=(const MqttConnection&) = delete;
  ~MqttConnection();

  /// Reads and writes what it can, waiting at most `patience` for that.
  void turn(std::chrono::milliseconds patience);
  /// At QoS 1.
  void subscribe(const std::string& filter);
  void unsubscribe(const std::string& filter);
  /// Gives the number that `delivered` will have. A retained message is at QoS 1.
  int publish(const std::string& topic, std::string_view payload, Manner manner);
  /// The broker then drops the will.
  void disconnect();

 private:
  void listen();
  void check(int result) const;

  Listeners listeners_;
  std::string fault_;       ///< What a callback found, as it cannot throw through the library.
  std::string last_error_;  ///< From the library's log, which alone says why TLS failed.
  std::unique_ptr<mosquitto, void (*)(mosquitto*)> client_;
};

}  // namespace crossway::serve
