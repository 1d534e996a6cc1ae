#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "serve/access.hpp"

namespace crossway::serve {

struct Reply {
  unsigned status = 200;
  std::string_view type = "text/plain; charset=utf-8";
  std::string_view body;  ///< Must outlive the server's run, unless `owner` holds it.
  bool is_last = false;   ///< The server stops once this is sent.
  std::shared_ptr<const void> owner;
  std::vector<std::pair<std::string_view, std::string>> headers;
  /// For a page that is slow to make: gives the real reply, on a thread that does nothing else. It may outlive its
  /// handler.
  std::function<Reply()> make;
};

/// One WebSocket connection. No number is used twice.
using ClientId = std::uint64_t;

/// For the WebSocket at `/edit`, which gets no frames and no notices.
struct EditorHandlers {
  std::function<void(ClientId client)> joined;
  std::function<void(ClientId client, std::string message, bool is_binary)> talk;
  std::function<void(ClientId client)> left;
};

/// A request for a path under `/api/`, from somebody who has been let in.
struct Call {
  Role role = Role::View;
  std::string method;
  std::string path;
  std::string query;
  std::string body;
};

/// For all under `/api/`. Its WebSocket gets no frames and no notices, and outlasts each world.
struct ApiHandlers {
  static constexpr std::string_view kStream = "/api/v1/stream";
  /// May be called from any thread, once.
  using Respond = std::function<void(Reply)>;

  std::function<void(Call call, Respond respond)> call;
  std::function<void(ClientId client, Role role, std::string_view query)> joined;
  std::function<void(ClientId client, std::string text)> talk;
  std::function<void(ClientId client)> left;
};

struct Handlers {
  std::function<Reply(std::string_view path)> get;
  /// Takes each text message from the WebSocket at `/live`. Without this or `talk`, there is no WebSocket.
  std::function<void(std::string_view text)> message;
  /// Likewise, with its sender.
  std::function<void(ClientId client, std::string_view text)> talk;
  std::function<void(ClientId client)> left;
  /// Given what follows `/live?`, if anything does. A WebSocket that it refuses is closed at once.
  std::function<bool(std::string_view query)> admits;
  std::optional<EditorHandlers> editor;
  /// Takes the text of a view-only client of `/live`, which never reaches `message` or `talk`. It must change nothing.
  std::function<void(ClientId client, std::string_view text)> ask;
  std::optional<ApiHandlers> api;
  /// A client of `/live` has been admitted, with this query.
  std::function<void(ClientId client, std::string_view query)> joined;
};

/// HTTP and WebSocket: for this machine's own programs and browser or, with tokens, for whoever has one.
class Server {
 public:
  /// How many frames a client is sent before it must answer one with "seen".
  static constexpr int kFramesAhead = 8;

  /// Listens at once; 0 asks for any free port. Throws std::system_error if it cannot.
  explicit Server(int port, Access access = {});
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

  // These may be called from any thread, and never wait for a client.

  /// Offers a frame to every client, now and later. One that is behind gets only the newest.
  void broadcast(std::string frame);
  /// Likewise to one client, in place of all that is broadcast.
  void show(ClientId client, std::shared_ptr<const std::string> frame);
  /// Sends text to one client, if it is still there.
  void tell(ClientId client, std::string text);
  /// Likewise, ahead of all that it has yet to be told. A client that is behind gets only a topic's latest.
  /// A client of the API is told the rest first.
  void tell_latest(ClientId client, std::shared_ptr<const std::string> text, std::string topic = {});
  /// Offers text to every client that has said "watch", now and later. One that is behind gets only a topic's newest.
  void announce(std::string topic, std::string text);
  /// Forgets the frame and all that was announced, and closes every `/live`, so that clients load the site again.
  void hang_up();
  void hang_up_on(ClientId client);
  /// Calls `task` on the serving thread, after all that was sent or announced before. Never, once it has stopped.
  void post(std::function<void()> task);
  /// Likewise, after a while. Call this on the serving thread.
  void post_after(std::chrono::milliseconds delay, std::function<void()> task);
  void stop();

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace crossway::serve
