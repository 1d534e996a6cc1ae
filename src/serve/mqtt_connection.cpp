#include "serve/mqtt_connection.hpp"

#include <mosquitto.h>

#include <cerrno>
#include <system_error>
#include <utility>

namespace crossway::serve {
namespace {

constexpr int kKeepAliveSeconds = 5;
constexpr int kMostInFlight = 1000;
constexpr int kSubscriptionRefused = 0x80;

mosquitto* new_client(const std::string& id, void* owner) {
  [[maybe_unused]] static const int started = mosquitto_lib_init();
  mosquitto* client = mosquitto_new(id.c_str(), false, owner);
  if (client == nullptr) throw ConnectionLost("the client id cannot be used");
  return client;
}

MqttConnection& owner_of(void* data) { return *static_cast<MqttConnection*>(data); }

}  // namespace

MqttConnection::MqttConnection(const live::BrokerSettings& broker, Listeners listeners, const Options& options)
    : listeners_(std::move(listeners)), client_(new_client(broker.client_id, this), mosquitto_destroy) {
  mosquitto* client = client_.get();
  listen();
  check(mosquitto_int_option(client, MOSQ_OPT_TCP_NODELAY, 1));
  check(mosquitto_int_option(client, MOSQ_OPT_SEND_MAXIMUM, kMostInFlight));
  if (!broker.username.empty()) {
    const char* password = broker.password.empty() ? nullptr : broker.password.c_str();
    check(mosquitto_username_pw_set(client, broker.username.c_str(), password));
  }
  if (!broker.ca_file.empty()) {
    check(mosquitto_tls_set(client, broker.ca_file.c_str(), nullptr, nullptr, nullptr, nullptr));
  } else if (broker.tls) {
    check(mosquitto_int_option(client, MOSQ_OPT_TLS_USE_OS_CERTS, 1));
  }
  if (!options.will_topic.empty()) {
    check(mosquitto_will_set(client, options.will_topic.c_str(), static_cast<int>(options.will.size()),
                             options.will.data(), 1, true));
  }
  check(mosquitto_connect_bind_async(client, broker.host.c_str(), broker.port, kKeepAliveSeconds,
                                     options.only_ipv4 ? "0.0.0.0" : nullptr));
}

MqttConnection::~MqttConnection() = default;

void MqttConnection::listen() {
  mosquitto* client = client_.get();
  mosquitto_connect_callback_set(client, [](mosquitto* /*client*/, void* data, int refusal) {
    MqttConnection& self = owner_of(data);
    if (refusal != 0) {
      self.fault_ = mosquitto_connack_string(refusal);
    } else if (self.listeners_.connected) {
      self.listeners_.connected();
    }
  });
  mosquitto_subscribe_callback_set(
      client, [](mosquitto* /*client*/, void* data, int /*number*/, int /*count*/, const int* granted) {
        MqttConnection& self = owner_of(data);
        if (*granted >= kSubscriptionRefused) {
          self.fault_ = "the broker refuses the subscription";
        } else if (self.listeners_.subscribed) {
          self.listeners_.subscribed();
        }
      });
  mosquitto_message_callback_set(client, [](mosquitto* /*client*/, void* data, const mosquitto_message* message) {
    const std::string_view payload(static_cast<const char*>(message->payload), message->payloadlen);
    if (const auto& received = owner_of(data).listeners_.received) received(message->topic, payload, message->retain);
  });
  mosquitto_publish_callback_set(client, [](mosquitto* /*client*/, void* data, int number) {
    if (const auto& delivered = owner_of(data).listeners_.delivered) delivered(number);
  });
  mosquitto_log_callback_set(client, [](mosquitto* /*client*/, void* data, int level, const char* text) {
    std::string& last = owner_of(data).last_error_;
    if (level == MOSQ_LOG_ERR && last.empty()) last = text;
  });
}

void MqttConnection::check(int result) const {
  const int number = errno;
  if (!fault_.empty()) throw ConnectionLost(fault_);
  if (result == MOSQ_ERR_SUCCESS) return;
  if (!last_error_.empty()) throw ConnectionLost(last_error_);
  if (result == MOSQ_ERR_ERRNO) throw Unreachable(std::generic_category().message(number));
  // A handshake that was answered and failed has left its cause in the log.
  if (result == MOSQ_ERR_TLS) throw Unreachable("nothing answers with TLS");
  throw ConnectionLost(mosquitto_strerror(result));
}

void MqttConnection::turn(std::chrono::milliseconds patience) {
  check(mosquitto_loop(client_.get(), static_cast<int>(patience.count()), 1));
}

void MqttConnection::subscribe(const std::string& filter) {
  check(mosquitto_subscribe(client_.get(), nullptr, filter.c_str(), 1));
}

void MqttConnection::unsubscribe(const std::string& filter) {
  check(mosquitto_unsubscribe(client_.get(), nullptr, filter.c_str()));
}

int MqttConnection::publish(const std::string& topic, std::string_view payload, Manner manner) {
  int number = 0;
  check(mosquitto_publish(client_.get(), &number, topic.c_str(), static_cast<int>(payload.size()), payload.data(),
                          manner == Manner::AtMostOnce ? 0 : 1, manner == Manner::Retained));
  return number;
}

void MqttConnection::disconnect() { check(mosquitto_disconnect(client_.get())); }

}  // namespace crossway::serve
