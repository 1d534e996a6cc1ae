#include "serve/mqtt.hpp"

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <format>
#include <fstream>
#include <iostream>
#include <mutex>
#include <random>
#include <utility>

#include "core/error.hpp"

namespace crossway::serve {
namespace {

using namespace std::chrono_literals;
using Manner = MqttConnection::Manner;
using Reading = Gateway::Reading;

constexpr auto kFirstRetry = 100ms;
constexpr auto kLongestRetry = 1000ms;
constexpr auto kGreetingLimit = 5s;
constexpr std::size_t kMostInFlight = 500;
constexpr std::size_t kMostOutboxBytes = 32 * live::kMostBytes;
constexpr std::size_t kLongestFeedName = 256;
constexpr std::uint64_t kRoundsForMeasures = 10;

live::BrokerSettings checked(live::BrokerSettings broker) {
  while (broker.prefix.ends_with('/')) broker.prefix.pop_back();
  if (broker.prefix.empty() || broker.prefix.find_first_of("+#") != std::string::npos) {
    throw InputError({"--mqtt-prefix"}, std::format("\"{}\" cannot begin a topic", broker.prefix),
                     "give a name without + or #, such as city/crossway");
  }
  if (!broker.ca_file.empty() && !std::ifstream(broker.ca_file)) {
    throw InputError({broker.ca_file}, "cannot read the broker's certificate authority", "name a PEM file");
  }
  // Two programs with one id would keep throwing each other off the broker.
  if (broker.client_id.empty()) broker.client_id = std::format("crossway{:08x}", std::random_device()());
  return broker;
}

}  // namespace

struct MqttLink::Outbox {
  /// With the mutex. The oldest go if the broker takes none: their senders send again, and get another receipt.
  void add(Letter letter) {
    bytes += letter.payload.size();
    letters.push_back(std::move(letter));
    while (bytes > kMostOutboxBytes && letters.size() > 1) take();
  }
  Letter take() {
    Letter letter = std::move(letters.front());
    letters.pop_front();
    bytes -= letter.payload.size();
    return letter;
  }

  std::mutex mutex;
  std::deque<Letter> letters;
  std::size_t bytes = 0;
  std::atomic<std::size_t> awaited = 0;  ///< Answers of the gateway.
};

MqttLink::MqttLink(Gateway& gateway)
    : gateway_(&gateway),
      broker_(checked(gateway.settings().broker.value())),
      keeps_session_(!gateway.settings().broker->client_id.empty()),
      status_{.address = broker_.host.contains(':') ? std::format("[{}]:{}", broker_.host, broker_.port)
                                                    : std::format("{}:{}", broker_.host, broker_.port)},
      outbox_(std::make_shared<Outbox>()),
      thread_([this](const std::stop_token& stop) { run(stop); }) {}

MqttLink::~MqttLink() = default;

void MqttLink::run(const std::stop_token& stop) {
  gateway_->report(status_);
  std::mutex mutex;
  std::condition_variable_any never;
  for (auto pause = kFirstRetry; !stop.stop_requested(); pause = std::min(2 * pause, kLongestRetry)) {
    try {
      call(stop);
    } catch (const ConnectionLost& error) {
      if (status_.connected) pause = kFirstRetry;
      report(false, error.what());
    }
    std::unique_lock lock(mutex);
    never.wait_for(lock, stop, pause, [] { return false; });
  }
}

void MqttLink::call(const std::stop_token& stop) {
  try {
    converse(stop, false);
  } catch (const Unreachable&) {
    const bool is_a_name =
        !broker_.host.contains(':') && broker_.host.find_first_not_of("0123456789.") != std::string::npos;
    if (status_.connected || !is_a_name) throw;
    // The library tries only a name's first address, and that of localhost may be one that nobody listens on.
    converse(stop, true);
  }
}

void MqttLink::converse(const std::stop_token& stop, bool only_ipv4) {
  {
    // Receipts that the last connection did not get across go first.
    const std::scoped_lock lock(outbox_->mutex);
    for (; !in_flight_.empty(); in_flight_.pop_back()) {
      Letter& letter = in_flight_.back().second;
      if (letter.manner != Manner::AtLeastOnce) continue;
      outbox_->bytes += letter.payload.size();
      outbox_->letters.push_front(std::move(letter));
    }
  }
  bool is_greeted = false;
  bool is_subscribed = false;
  const auto delivered = [this](int number) {
    const auto found = std::ranges::find(in_flight_, number, &decltype(in_flight_)::value_type::first);
    if (found != in_flight_.end()) in_flight_.erase(found);
  };
  MqttConnection connection(broker_,
                            {.connected = [&] { is_greeted = true; },
                             .subscribed = [&] { is_subscribed = true; },
                             .received = std::bind_front(&MqttLink::receive, this),
                             .delivered = delivered},
                            {.will_topic = topic("online"), .will = "false", .only_ipv4 = only_ipv4});
  const Clock::time_point limit = Clock::now() + kGreetingLimit;
  while (!is_greeted && !stop.stop_requested()) {
    if (Clock::now() > limit) throw Unreachable("the broker does not answer");
    connection.turn(50ms);
    // A socket that is still shaking hands is always ready.
    if (!is_greeted) std::this_thread::sleep_for(5ms);
  }
  if (!is_greeted) return;
  connection.subscribe(topic("in/#"));
  while (!stop.stop_requested()) {
    if (is_subscribed && !status_.connected) {
      report(true, "");
      connection.publish(topic("online"), "true", Manner::Retained);
      world_ = 0;
    }
    if (status_.connected && Clock::now() >= round_due_) ask_for_readings();
    // Read first, so that no answer comes between the sending and a long wait.
    const bool expects_answers = outbox_->awaited > 0;
    send(connection);
    if (gateway_->is_busy()) {
      // What is not read stays with the broker.
      std::this_thread::sleep_for(2ms);
    } else {
      connection.turn(expects_answers ? 2ms : 100ms);
    }
  }
  take_leave(connection);
}

void MqttLink::receive(std::string_view topic_name, std::string_view payload, bool retained) {
  // An empty message is how a retained one is cleared.
  if (payload.empty()) return;
  // A session that is older than this run may have other subscriptions.
  const std::string inlet = topic("in");
  if (topic_name != inlet && !topic_name.starts_with(inlet + "/")) return;
  const std::string feed(topic_name.substr(std::min(topic_name.size(), inlet.size() + 1)));
  const bool has_own_topic = !feed.empty() && feed.size() <= kLongestFeedName;
  gateway_->push({.text = std::string(payload.substr(0, live::kMostBytes + 1)),
                  .feed = feed,
                  .retained = retained,
                  .is_paced = true},
                 posting_to(topic(has_own_topic ? "receipts/" + feed : "receipts"), Manner::AtLeastOnce));
}

Gateway::Done MqttLink::posting_to(std::string topic_name, Manner manner) const {
  ++outbox_->awaited;
  return [outbox = outbox_, topic_name = std::move(topic_name), manner](Gateway::Answer answer) {
    const std::scoped_lock lock(outbox->mutex);
    const bool is_receipt = manner == Manner::AtLeastOnce;
    if (is_receipt || answer.status == 200) outbox->add({topic_name, std::move(answer.json), manner});
    --outbox->awaited;
  };
}

void MqttLink::ask_for_readings() {
  round_due_ = Clock::now() + 1s;
  if (const std::uint64_t world = gateway_->worlds(); world != std::exchange(world_, world)) {
    gateway_->read(Reading::Site, posting_to(topic("site"), Manner::Retained));
    rounds_ = 0;
  }
  gateway_->read(Reading::State, posting_to(topic("state"), Manner::AtMostOnce));
  gateway_->read(Reading::Feeds, posting_to(topic("status"), Manner::AtMostOnce));
  if (rounds_++ % kRoundsForMeasures == 0) {
    gateway_->read(Reading::Measures, posting_to(topic("measures"), Manner::Retained));
  }
}

void MqttLink::send(MqttConnection& connection) {
  while (in_flight_.size() < kMostInFlight) {
    std::unique_lock lock(outbox_->mutex);
    if (outbox_->letters.empty()) return;
    Letter letter = outbox_->take();
    lock.unlock();
    if (letter.manner == Manner::AtMostOnce) {
      connection.publish(letter.topic, letter.payload, letter.manner);
      continue;
    }
    // Listed first, so that it is kept if the connection fails now.
    auto& [number, kept] = in_flight_.emplace_back(0, std::move(letter));
    number = connection.publish(kept.topic, kept.payload, kept.manner);
  }
}

void MqttLink::take_leave(MqttConnection& connection) {
  // Nobody will come back for a session under a made-up id.
  if (!keeps_session_) connection.unsubscribe(topic("in/#"));
  {
    const std::scoped_lock lock(outbox_->mutex);
    outbox_->add({topic("online"), "false", Manner::Retained});
  }
  const Clock::time_point limit = Clock::now() + 1s;
  for (send(connection); !in_flight_.empty(); send(connection)) {
    if (Clock::now() > limit) return;  // The will says it instead.
    connection.turn(10ms);
  }
  connection.disconnect();
}

void MqttLink::report(bool connected, const std::string& error) {
  if (connected == status_.connected && error == status_.error) return;
  // Once for each outage.
  if (!connected && status_.error.empty()) {
    std::cerr << std::format("warning: no connection to the MQTT broker at {}, and trying again: {}\n", status_.address,
                             error);
  }
  if (connected)
    std::cerr << std::format("mqtt: connected to {}, and listening on {}\n", status_.address, topic("in/#"));
  status_.connected = connected;
  status_.connections += connected ? 1 : 0;
  status_.error = error;
  gateway_->report(status_);
}

}  // namespace crossway::serve
