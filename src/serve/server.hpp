#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace crossway::serve {

struct Reply {
  unsigned status = 200;
  std::string_view type = "text/plain; charset=utf-8";
  std::string_view body;  ///< Must outlive the server's run.
  bool is_last = false;   ///< The server stops once this is sent.
};

struct Handlers {
  std::function<Reply(std::string_view path)> get;
  /// Takes each text message from the WebSocket at `/live`. Without it, there is no WebSocket.
  std::function<void(std::string_view text)> message;
};

/// HTTP and WebSocket on loopback, for this machine's own browser only.
class Server {
 public:
  /// How many frames a client is sent before it must answer one with "seen".
  static constexpr int kFramesAhead = 8;

  /// Listens at once; 0 asks for any free port. Throws std::system_error if it cannot.
  explicit Server(int port);
  Server(const Server&) = delete;
  Server(Server&&) = delete;
  Server& operator=(const Server&) = delete;
  Server& operator=(Server&&) = delete;
  ~Server();

  [[nodiscard]] int port() const;
  /// From now on, Ctrl-C and SIGTERM stop the server instead of the process.
  void stop_on_interrupt();
  /// Serves on the calling thread until it is stopped, or until `limit` is over.
  void run(Handlers handlers, std::optional<std::chrono::seconds> limit = {});

  // These two may be called from any thread, and never wait for a client.

  /// Offers a frame to every client, now and later. One that is behind gets only the newest.
  void broadcast(std::string frame);
  void stop();

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace crossway::serve
