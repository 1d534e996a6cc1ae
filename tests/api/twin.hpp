#pragma once

#include <gtest/gtest.h>

#include <atomic>
#include <format>
#include <nlohmann/json.hpp>
#include <thread>

#include "serve/api.hpp"
#include "serve/host.hpp"
#include "serve/peer.hpp"
#include "support/scenes.hpp"

namespace crossway::serve {

using Json = nlohmann::json;

struct Response {
  int status = 0;
  std::string head;
  std::string body;

  [[nodiscard]] Json json() const { return Json::parse(body); }
  [[nodiscard]] bool has(const std::string& header) const { return head.contains("\r\n" + header + "\r\n"); }
};

inline Response response_from(const Peer& peer) {
  Response response;
  while (!response.head.ends_with("\r\n\r\n")) response.head += peer.read(1);
  response.status = std::stoi(response.head.substr(response.head.find(' ')));
  const std::size_t length = response.head.find("Content-Length:");
  if (length != std::string::npos) response.body = peer.read(std::stoul(response.head.substr(length + 15)));
  return response;
}

inline const std::string kLocal = "Host: localhost\r\n";
inline const std::string kUpgrade =
    "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
    "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n";
inline const std::string kHeartbeat = R"({"type":"heartbeat"})";

/// `line` is a method and a path.
inline Response call(const Peer& peer, const std::string& line, const std::string& body = "",
                     const std::string& headers = kLocal) {
  peer.write(std::format("{} HTTP/1.1\r\n{}Content-Length: {}\r\n\r\n{}", line, headers, body.size(), body));
  return response_from(peer);
}

/// Whether it has this status, and the error that every failure has.
inline ::testing::AssertionResult fails_with(const Response& response, int status) {
  const Json json = Json::parse(response.body, nullptr, false);
  const Json error = json.is_object() ? json.value("error", Json::object()) : Json::object();
  if (response.status == status && response.has("Content-Type: application/json") &&
      error.value("status", 0) == status && !error.value("cause", "").empty() && !error.value("fix", "").empty()) {
    return ::testing::AssertionSuccess();
  }
  return ::testing::AssertionFailure() << response.head << response.body;
}

/// The four-phase example, served on loopback as `crossway view` serves it.
class Twin {
 public:
  explicit Twin(const Access& access = {}, bool is_replay = false)
      : server_(0, access),
        api_(server_, gateway_, access.limits),
        host_(server_, {offer_of("four-phase"), offer_of("roundabout")}, "four-phase", offer_of("four-phase").load(),
              {.on_command = [this](const Command&) { ++commands_; }, .read_only = is_replay}, {}, &gateway_) {}
  Twin(const Twin&) = delete;
  Twin(Twin&&) = delete;
  Twin& operator=(const Twin&) = delete;
  Twin& operator=(Twin&&) = delete;
  ~Twin() { server_.stop(); }

  [[nodiscard]] int port() const { return port_; }
  /// How many the world has been given.
  [[nodiscard]] int commands() const { return commands_; }
  [[nodiscard]] Response call(const std::string& line, const std::string& body = "",
                              const std::string& headers = kLocal) const {
    return serve::call(Peer(port_), line, body, headers);
  }

 private:
  static Offer offer_of(const std::string& name) {
    return {name, name, [name] {
              const Scenario scenario = testing::example(name, {"run.step=0.1"});
              return World(testing::site_of(scenario), scenario.run);
            }};
  }

  std::atomic<int> commands_ = 0;
  Server server_;
  int port_ = server_.port();
  Gateway gateway_{{.stale_after = 3600}};
  Api api_;
  Host host_;
  std::jthread thread_{[this] { host_.run({.api = api_.handlers()}); }};
};

/// A client of one of the WebSockets.
class Stream {
 public:
  explicit Stream(const Twin& twin, const std::string& target = "/api/v1/stream") : peer_(twin.port()) {
    EXPECT_EQ(peer_.get(target, kLocal + kUpgrade), 101);
  }

  [[nodiscard]] const Peer& peer() const { return peer_; }
  void say(const std::string& text) const { peer_.say(text); }

  /// The next text in which `key` has this value.
  [[nodiscard]] Json next(const std::string& key, const Json& value) const {
    // Only so that a broken server, whose other texts keep coming, fails its test instead of hanging it.
    for (int i = 0; i < 5000; ++i) {
      Json message = Json::parse(peer_.next_frame(), nullptr, false);
      if (message.is_object() && message.value(key, Json()) == value) return message;
    }
    throw std::logic_error("what was awaited never came");
  }

  /// Only for a stream on which nothing has been sent with `say`.
  Json ask(const std::string& text) {
    say(text);
    return next("request", ++asked_);
  }

 private:
  Peer peer_;
  int asked_ = 0;
};

}  // namespace crossway::serve
