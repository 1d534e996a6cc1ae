#pragma once

#include <gtest/gtest.h>

#include <chrono>
#include <cmath>
#include <functional>
#include <nlohmann/json.hpp>

#include "serve/peer.hpp"

namespace crossway::serve {

using Json = nlohmann::json;

/// A viewer's side of the WebSocket, to a world that it has paused unless it is told otherwise.
class Tab {
 public:
  explicit Tab(int port, bool pauses = true) : peer_(port) {
    EXPECT_EQ(peer_.upgrade(), 101);
    peer_.say("watch");
    if (pauses) say({{"command", "pause"}});
  }

  void say(const Json& message) const { peer_.say(message.dump()); }

  Json ask(Json question) {
    question["id"] = ++asked_;
    say(question);
    return next([&](const Json& message) { return message.value("id", 0) == asked_; }).at("answer");
  }

  /// Waits for a notice that fits, unless the last one does.
  Json notice(const std::string& topic, const std::function<bool(const Json&)>& fits) {
    const auto has_come = [&](const Json& /*message*/) { return notices_.contains(topic) && fits(notices_[topic]); };
    if (!has_come({})) next(has_come);
    return notices_[topic];
  }

  void step_to(double time) {
    const auto now = ask({{"ask", "junction"}, {"junction", 0}}).at("time").get<double>();
    for (auto steps = std::lround((time - now) / 0.5); steps > 0; --steps) say({{"command", "step"}});
  }

  Json next(const std::function<bool(const Json&)>& fits) {
    while (true) {
      Json message = read();
      if (message.is_object() && fits(message)) return message;
    }
  }

  /// Sends an order that takes a seat, and gives the number that the engine answers with.
  std::uint32_t sit(const Json& order) {
    say(order);
    return next([](const Json& message) { return message.contains("driver"); }).at("driver").get<std::uint32_t>();
  }

  /// Waits for a frame that fits, unless the last one does.
  std::string frame(const std::function<bool(const std::string&)>& fits) {
    while (frame_.empty() || !fits(frame_)) read();
    return frame_;
  }

 private:
  /// Null for a frame.
  Json read() {
    if (std::chrono::steady_clock::now() > given_up_at_) throw std::logic_error("what was awaited never came");
    std::string bytes = peer_.next_frame();
    Json message = Json::parse(bytes, nullptr, false);
    if (!message.is_object()) {
      frame_ = std::move(bytes);
      peer_.say("seen");
      return nullptr;
    }
    if (message.contains("notices")) notices_.update(message["notices"]);
    return message;
  }

  Peer peer_;
  int asked_ = 0;
  std::string frame_;
  /// Only so that a broken engine, whose frames keep coming, fails its test instead of hanging it.
  std::chrono::steady_clock::time_point given_up_at_ = std::chrono::steady_clock::now() + std::chrono::minutes(5);
  Json notices_ = Json::object();
};

}  // namespace crossway::serve
