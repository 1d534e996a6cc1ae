#pragma once

// A real mosquitto on loopback, and a sender to go with it.

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <filesystem>
#include <fstream>
#include <nlohmann/json.hpp>
#include <thread>

#include "serve/mqtt_connection.hpp"
#include "serve/peer.hpp"
#include "serve/server.hpp"

namespace crossway::serve {

/// The limit is only so that a fault fails its test instead of hanging it.
inline void await(const std::string& what, const std::function<bool()>& has_come) {
  const auto limit = std::chrono::steady_clock::now() + std::chrono::minutes(1);
  while (!has_come()) {
    if (std::chrono::steady_clock::now() > limit) throw std::logic_error("it never came: " + what);
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
}

inline int free_port() { return Server(0).port(); }

/// Its store outlasts a kill. It has the settings that docs/feeds.md gives.
class Broker {
 public:
  Broker() {
    if (mkdtemp(folder_.data()) == nullptr) throw std::runtime_error("cannot make " + folder_);
  }
  Broker(const Broker&) = delete;
  Broker& operator=(const Broker&) = delete;
  ~Broker() {
    stop(SIGKILL);
    std::error_code ignored;
    std::filesystem::remove_all(folder_, ignored);
  }

  void start(int port, bool persists = true, bool allows_anonymous = true) {
    std::string file = folder_ + "/mosquitto.conf";
    // As root it would change to a user who cannot write the folder. As anyone else it ignores `user`.
    std::ofstream(file) << std::format(
        "listener {} 127.0.0.1\nallow_anonymous {}\nuser root\nlog_dest none\nmax_queued_messages 100000\n"
        "persistence {}\npersistence_location {}/\nautosave_on_changes true\nautosave_interval 1\n",
        port, allows_anonymous, persists, folder_);
    std::string program = CROSSWAY_BROKER;
    std::string flag = "-c";
    const std::array<char*, 4> arguments{program.data(), flag.data(), file.data(), nullptr};
    if (posix_spawn(&process_, program.c_str(), nullptr, nullptr, arguments.data(), environ) != 0) {
      throw std::runtime_error("cannot start " + program);
    }
    await("the broker", [&] {
      try {
        const Peer peer(port);
        return true;
      } catch (const std::runtime_error&) {
        return false;
      }
    });
  }

  void stop(int signal) {
    if (process_ <= 0) return;
    kill(process_, signal);
    waitpid(std::exchange(process_, 0), nullptr, 0);
  }

 private:
  std::string folder_ = std::filesystem::temp_directory_path() / "crossway-broker-XXXXXX";
  pid_t process_ = 0;
};

class Sender {
 public:
  explicit Sender(int port, const std::string& name = "sender")
      : connection_({.host = "127.0.0.1", .port = port, .client_id = name},
                    {.connected = [this] { ++answers_; },
                     .subscribed = [this] { ++answers_; },
                     .received =
                         [this](std::string_view topic, std::string_view payload, bool /*retained*/) {
                           heard[std::string(topic)].push_back(nlohmann::json::parse(payload));
                         },
                     .delivered = [this](int /*number*/) { ++acknowledged; }},
                    {}) {
    until("a greeting", [this] { return answers_ > 0; });
  }

  void subscribe(const std::string& filter) {
    connection_.subscribe(filter);
    until("a subscription", [this, before = answers_] { return answers_ > before; });
  }
  void send(const nlohmann::json& message) {
    connection_.publish("crossway/in/loops", message.dump(), MqttConnection::Manner::AtLeastOnce);
  }
  void until(const std::string& what, const std::function<bool()>& has_come) {
    await(what, [&] {
      connection_.turn(std::chrono::milliseconds(10));
      return has_come();
    });
  }

  std::map<std::string, std::vector<nlohmann::json>> heard;
  int acknowledged = 0;

 private:
  int answers_ = 0;
  MqttConnection connection_;
};

}  // namespace crossway::serve
