// The only file that includes Beast, which is slow to compile. Each connection is a coroutine on the one serving
// thread; an error, such as a closed tab, ends that coroutine and nothing else.

#include "serve/server.hpp"

#include <fcntl.h>

#include <atomic>
#include <boost/asio/co_spawn.hpp>
#include <boost/asio/detached.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/redirect_error.hpp>
#include <boost/asio/signal_set.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http.hpp>
#include <boost/beast/websocket.hpp>
#include <csignal>
#include <deque>
#include <map>
#include <mutex>
#include <system_error>
#include <vector>

#include "edit/files/uploads.hpp"
#include "serve/guard.hpp"

namespace crossway::serve {
namespace {

namespace asio = boost::asio;
namespace http = boost::beast::http;
namespace websocket = boost::beast::websocket;
using Tcp = asio::ip::tcp;
using Task = asio::awaitable<void>;
using Request = http::request<http::empty_body>;
using SharedFrame = std::shared_ptr<const std::string>;

constexpr std::string_view kContentPolicy =
    "default-src 'self'; img-src 'self' data: blob:; connect-src 'self' data: blob:; style-src 'self' 'unsafe-inline'; "
    "frame-ancestors 'self' http://localhost:* http://127.0.0.1:*";
/// Room to ask for the names of some thousands of vehicles.
constexpr std::size_t kLongestCommand = 128 * 1024;
/// Room for the largest upload, and for one a little too large to be told so.
constexpr std::size_t kLongestEdit = edit::kLargestUpload + (std::size_t{1} << 20U);
/// A client that asks and never reads loses the answers beyond these.
constexpr std::size_t kMostAnswers = 256;
/// More than can wait at the desk.
constexpr std::size_t kMostEditorAnswers = 4096;
/// Cookies are shared between all ports of localhost, so other programs' can make a request large.
constexpr std::uint32_t kLongestHeader = 256 * 1024;

struct Client {
  explicit Client(Tcp::socket connection) : socket(std::move(connection)), wake(socket.get_executor()) {}

  void hang_up() {
    boost::system::error_code ignored;
    std::ignore = socket.next_layer().close(ignored);
  }

  websocket::stream<Tcp::socket, false> socket;
  asio::steady_timer wake;  ///< Never expires: cancelling it wakes the sender.
  int credit = Server::kFramesAhead;
  bool gone = false;
  ClientId id = 0;
  bool watches = false;
  bool is_editor = false;
  SharedFrame latest;
  std::deque<SharedFrame> answers;
  std::map<std::string, SharedFrame> noticed;
};

bool is_trusted(const Request& request) {
  const bool has_origin = request.contains(http::field::origin);
  return serve::is_trusted(request[http::field::host],
                           has_origin ? std::optional<std::string_view>(request[http::field::origin]) : std::nullopt);
}

std::string_view path_of(const Request& request) {
  const std::string_view target = request.target();
  return target.substr(0, target.find('?'));
}

std::string_view query_of(const Request& request) {
  const std::string_view target = request.target();
  return target.substr(std::min(target.size(), path_of(request).size() + 1));
}

Task send_reply(Tcp::socket* socket, Reply reply) {
  http::response<http::span_body<const char>> response;
  response.result(reply.status);
  response.set(http::field::content_type, reply.type);
  response.set(http::field::cache_control, "no-store");
  response.set("Content-Security-Policy", kContentPolicy);
  response.set("Cross-Origin-Resource-Policy", "same-origin");
  response.set("X-Content-Type-Options", "nosniff");
  response.keep_alive(false);
  response.body() = {reply.body.data(), reply.body.size()};
  response.prepare_payload();
  co_await http::async_write(*socket, response);
}

/// Waits until the timer expires or is cancelled.
Task sleep_on(asio::steady_timer* timer) {
  boost::system::error_code cancelled;
  co_await timer->async_wait(asio::redirect_error(cancelled));
}

}  // namespace

struct Server::Parts {
  asio::io_context io{1};
  Tcp::acceptor acceptor{io};
  asio::signal_set interrupts{io};
  Handlers handlers;
  std::vector<std::weak_ptr<Client>> clients;
  ClientId last_client = 0;
  std::map<std::string, SharedFrame> notices;

  std::mutex newest_mutex;
  SharedFrame newest;
  std::atomic<bool> wake_posted = false;

  SharedFrame newest_frame() {
    const std::scoped_lock lock(newest_mutex);
    return newest;
  }

  void wake_clients() {
    wake_posted = false;
    std::erase_if(clients, [](const auto& client) { return client.expired(); });
    for (const auto& client : clients) client.lock()->wake.cancel();
  }

  /// On the serving thread, unless it has gone by then.
  void visit(ClientId id, std::function<void(Client&)> visitor) {
    asio::post(io, [this, id, visitor = std::move(visitor)] {
      for (const auto& each : clients) {
        const std::shared_ptr<Client> found = each.lock();
        if (!found || found->id != id) continue;
        visitor(*found);
        found->wake.cancel();
      }
    });
  }

  SharedFrame next_text(Client& client) const {
    if (client.latest) return std::exchange(client.latest, nullptr);
    if (!client.answers.empty()) {
      SharedFrame answer = std::move(client.answers.front());
      client.answers.pop_front();
      return answer;
    }
    if (!client.watches) return nullptr;
    for (const auto& [topic, text] : notices) {
      if (std::exchange(client.noticed[topic], text) != text) return text;
    }
    return nullptr;
  }

  Task send_frames(std::shared_ptr<Client> client) {
    SharedFrame sent;
    client->wake.expires_at(asio::steady_timer::time_point::max());
    while (!client->gone) {
      SharedFrame next = next_text(*client);
      client->socket.binary(next == nullptr);
      if (SharedFrame frame = newest_frame(); !next && client->credit > 0 && frame != sent) {
        --client->credit;
        next = sent = std::move(frame);
      }
      if (next) {
        co_await client->socket.async_write(asio::buffer(*next));
      } else {
        co_await sleep_on(&client->wake);
      }
    }
  }

  void hear(Client& client, std::string_view text) const {
    if (client.is_editor) {
      handlers.editor->talk(client.id, std::string(text), client.socket.got_binary());
    } else if (text == "seen") {
      client.credit = std::min(client.credit + 1, kFramesAhead);
    } else if (text == "watch") {
      client.watches = true;
    } else {
      if (handlers.message) handlers.message(text);
      if (handlers.talk) handlers.talk(client.id, text);
    }
  }

  Task converse(Tcp::socket socket, Request request) {
    socket.set_option(Tcp::no_delay(true));
    const auto client = std::make_shared<Client>(std::move(socket));
    client->is_editor = path_of(request) == "/edit";
    if (client->is_editor) client->credit = 0;
    client->socket.read_message_max(client->is_editor ? kLongestEdit : kLongestCommand);
    client->id = ++last_client;
    client->socket.auto_fragment(false);
    co_await client->socket.async_accept(request);
    if (!client->is_editor && !admits(query_of(request))) co_return;
    clients.push_back(client);
    if (client->is_editor) handlers.editor->joined(client->id);
    asio::co_spawn(io, send_frames(client), asio::detached);
    while (!client->gone) {
      boost::beast::flat_buffer buffer;
      boost::system::error_code error;
      co_await client->socket.async_read(buffer, asio::redirect_error(error));
      const std::string_view text(static_cast<const char*>(buffer.data().data()), buffer.size());
      client->gone = error.failed();
      if (!client->gone) hear(*client, text);
      client->wake.cancel();
    }
    if (const auto& left = client->is_editor ? handlers.editor->left : handlers.left) left(client->id);
  }

  [[nodiscard]] bool admits(std::string_view query) const {
    return !handlers.admits || query.empty() || handlers.admits(query);
  }

  [[nodiscard]] bool listens_at(std::string_view path) const {
    return path == "/edit" ? handlers.editor.has_value() : path == "/live" && (handlers.message || handlers.talk);
  }

  [[nodiscard]] Reply reply_to(const Request& request) const {
    if (!is_trusted(request)) return {.status = 403, .body = "Crossway answers only its own page, on localhost.\n"};
    if (request.method() != http::verb::get) return {.status = 405, .body = "Only GET is supported.\n"};
    return handlers.get(path_of(request));
  }

  Task answer(Tcp::socket socket) {
    boost::beast::flat_buffer buffer;
    http::request_parser<http::empty_body> parser;
    parser.header_limit(kLongestHeader);
    co_await http::async_read_header(socket, buffer, parser);
    const Request request = parser.release();
    if (is_trusted(request) && listens_at(path_of(request)) && websocket::is_upgrade(request)) {
      co_await converse(std::move(socket), request);
      co_return;
    }
    const Reply reply = reply_to(request);
    co_await send_reply(&socket, reply);
    if (reply.is_last) io.stop();
  }

  Task accept() {
    while (acceptor.is_open()) {
      boost::system::error_code error;
      Tcp::socket socket = co_await acceptor.async_accept(asio::redirect_error(error));
      if (error) {
        // Out of file handles, say: give the open connections time to end.
        asio::steady_timer pause(io, std::chrono::milliseconds(100));
        co_await sleep_on(&pause);
      } else {
        asio::co_spawn(io, answer(std::move(socket)), asio::detached);
      }
    }
  }
};

Server::Server(int port) : parts_(std::make_unique<Parts>()) {
  try {
    const Tcp::endpoint loopback(asio::ip::address_v4::loopback(), static_cast<asio::ip::port_type>(port));
    parts_->acceptor = Tcp::acceptor(parts_->io, loopback);
    // Otherwise a browser that we start would hold on to the port.
    fcntl(parts_->acceptor.native_handle(), F_SETFD, FD_CLOEXEC);
  } catch (const boost::system::system_error& error) {
    throw std::system_error(error.code().value(), std::generic_category());
  }
}

Server::~Server() = default;

int Server::port() const { return parts_->acceptor.local_endpoint().port(); }

void Server::stop_on_interrupt() {
  parts_->interrupts.add(SIGINT);
  parts_->interrupts.add(SIGTERM);
  parts_->interrupts.async_wait([this](const boost::system::error_code&, int) { stop(); });
}

void Server::run(Handlers handlers, std::optional<std::chrono::seconds> limit) {
  parts_->handlers = std::move(handlers);
  asio::co_spawn(parts_->io, parts_->accept(), asio::detached);
  if (limit) {
    parts_->io.run_for(*limit);
  } else {
    parts_->io.run();
  }
}

void Server::broadcast(std::string frame) {
  {
    const std::scoped_lock lock(parts_->newest_mutex);
    parts_->newest = std::make_shared<const std::string>(std::move(frame));
  }
  if (!parts_->wake_posted.exchange(true)) asio::post(parts_->io, [this] { parts_->wake_clients(); });
}

void Server::tell(ClientId client, std::string text) {
  parts_->visit(client, [answer = std::make_shared<const std::string>(std::move(text))](Client& found) {
    if (found.answers.size() < (found.is_editor ? kMostEditorAnswers : kMostAnswers)) found.answers.push_back(answer);
  });
}

void Server::tell_latest(ClientId client, std::shared_ptr<const std::string> text) {
  parts_->visit(client, [latest = std::move(text)](Client& found) { found.latest = latest; });
}

void Server::hang_up_on(ClientId client) { parts_->visit(client, &Client::hang_up); }

void Server::announce(std::string topic, std::string text) {
  asio::post(parts_->io,
             [this, topic = std::move(topic), notice = std::make_shared<const std::string>(std::move(text))] {
               SharedFrame& last = parts_->notices[topic];
               if (last && *last == *notice) return;
               last = notice;
               parts_->wake_clients();
             });
}

void Server::hang_up() {
  {
    const std::scoped_lock lock(parts_->newest_mutex);
    parts_->newest = nullptr;
  }
  asio::dispatch(parts_->io, [this] {
    parts_->notices.clear();
    for (const auto& each : parts_->clients) {
      if (const auto client = each.lock(); client && !client->is_editor) client->hang_up();
    }
  });
}

void Server::post(std::function<void()> task) { asio::post(parts_->io, std::move(task)); }

void Server::stop() { parts_->io.stop(); }

}  // namespace crossway::serve
