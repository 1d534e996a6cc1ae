// The only file that includes Beast, which is slow to compile. Each connection is a coroutine on the one serving
// thread; an error, such as a closed tab, ends that coroutine and nothing else.

#include "serve/server.hpp"

#include <fcntl.h>

#include <atomic>
#include <boost/asio/co_spawn.hpp>
#include <boost/asio/detached.hpp>
#include <boost/asio/signal_set.hpp>
#include <boost/beast/websocket.hpp>
#include <csignal>
#include <deque>
#include <map>
#include <mutex>
#include <system_error>
#include <vector>

#include "edit/files/uploads.hpp"
#include "serve/errands.hpp"
#include "serve/pages.hpp"
#include "serve/wire.hpp"

namespace crossway::serve {
namespace {

namespace websocket = boost::beast::websocket;
using SharedFrame = std::shared_ptr<const std::string>;

/// Room to ask for the names of some thousands of vehicles.
constexpr std::size_t kLongestCommand = 128 * 1024;
/// Room for the largest upload, and for one a little too large to be told so.
constexpr std::size_t kLongestEdit = edit::kLargestUpload + (std::size_t{1} << 20U);
/// A client that asks and never reads loses the answers beyond these.
constexpr std::size_t kMostAnswers = 256;
/// More than can wait at the desk.
constexpr std::size_t kMostEditorAnswers = 4096;
constexpr std::chrono::seconds kLongestAnswer{30};

/// Which WebSocket.
enum class Door : std::uint8_t { Live, Edit, Api };

struct Client {
  Client(Tcp::socket connection, Door entered, Role granted)
      : socket(std::move(connection)), wake(socket.get_executor()), door(entered), role(granted) {}

  void hang_up() {
    boost::system::error_code ignored;
    std::ignore = socket.next_layer().close(ignored);
  }

  [[nodiscard]] std::size_t longest_text() const {
    if (door == Door::Edit) return kLongestEdit;
    return door == Door::Api && role == Role::Control ? live::kMostBytes : kLongestCommand;
  }

  [[nodiscard]] bool has_room(const Limits& limits) const {
    if (door == Door::Api) return unread < limits.unread;
    return answers.size() < (door == Door::Edit ? kMostEditorAnswers : kMostAnswers);
  }

  websocket::stream<Tcp::socket, false> socket;
  asio::steady_timer wake;  ///< Never expires: cancelling it wakes the sender.
  Door door;
  Role role;
  int credit = door == Door::Live ? Server::kFramesAhead : 0;
  bool gone = false;
  ClientId id = 0;
  bool watches = false;
  SharedFrame own_frame;
  std::deque<std::pair<std::string, SharedFrame>> latest;  ///< One for each topic.
  std::deque<SharedFrame> answers;
  std::size_t unread = 0;  ///< The bytes of `answers`.
  std::map<std::string, SharedFrame> noticed;
};

/// A reply that another thread may give.
struct Awaited {
  asio::steady_timer timer;
  std::optional<Reply> reply;
};

}  // namespace

struct Server::Parts {
  explicit Parts(Access given) : access(std::move(given)), view_texts(access.limits.view_texts) {}

  Access access;
  Allowance view_texts;
  asio::io_context io{1};
  Tcp::acceptor acceptor{io};
  asio::signal_set interrupts{io};
  Handlers handlers;
  std::vector<std::weak_ptr<Client>> clients;
  std::vector<std::weak_ptr<Wire>> wires;
  ClientId last_client = 0;
  std::map<std::string, SharedFrame> notices;

  std::mutex newest_mutex;
  SharedFrame newest;
  std::atomic<bool> wake_posted = false;
  Errands page_maker;  ///< After `io`, to which it posts.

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
    if (!client.latest.empty() && (client.door != Door::Api || client.answers.empty())) {
      SharedFrame text = std::move(client.latest.front().second);
      client.latest.pop_front();
      return text;
    }
    if (!client.answers.empty()) {
      SharedFrame answer = std::move(client.answers.front());
      client.answers.pop_front();
      client.unread -= answer->size();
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
      if (SharedFrame frame = client->own_frame ? client->own_frame : newest_frame();
          !next && client->credit > 0 && frame != sent) {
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
    if (client.door == Door::Edit) {
      handlers.editor->talk(client.id, std::string(text), client.socket.got_binary());
    } else if (client.door == Door::Api) {
      handlers.api->talk(client.id, std::string(text));
    } else if (text == "seen") {
      client.credit = std::min(client.credit + 1, kFramesAhead);
    } else if (text == "watch") {
      client.watches = true;
    } else if (client.role == Role::View) {
      if (handlers.ask) handlers.ask(client.id, text);
    } else {
      if (handlers.message) handlers.message(text);
      if (handlers.talk) handlers.talk(client.id, text);
    }
  }

  Task listen_to(std::shared_ptr<Client> client) {
    while (!client->gone) {
      boost::beast::flat_buffer buffer;
      boost::system::error_code error;
      co_await client->socket.async_read(buffer, asio::redirect_error(error));
      const std::string_view text(static_cast<const char*>(buffer.data().data()), buffer.size());
      client->gone = error.failed();
      // So that no number of view-only clients can keep the engine busy.
      while (!client->gone && client->role == Role::View && text != "seen" && !view_texts.take(1)) {
        asio::steady_timer pause(io, std::chrono::milliseconds(20));
        co_await sleep_on(&pause);
      }
      if (!client->gone) hear(*client, text);
      client->wake.cancel();
    }
  }

  Task converse(Wire* wire, Door door, Role role) {
    const auto client = std::make_shared<Client>(wire->release(), door, role);
    const std::string query = without_token(wire->query());
    client->socket.read_message_max(client->longest_text());
    client->id = ++last_client;
    client->socket.auto_fragment(false);
    clients.push_back(client);
    co_await client->socket.async_accept(wire->request());
    if (door == Door::Live && handlers.admits && !query.empty() && !handlers.admits(query)) co_return;
    if (door == Door::Live && handlers.joined) handlers.joined(client->id, query);
    if (door == Door::Edit) handlers.editor->joined(client->id);
    if (door == Door::Api) handlers.api->joined(client->id, role, query);
    asio::co_spawn(io, send_frames(client), asio::detached);
    co_await listen_to(client);
    if (door == Door::Edit) handlers.editor->left(client->id);
    if (door == Door::Api) handlers.api->left(client->id);
    if (door == Door::Live && handlers.left) handlers.left(client->id);
  }

  [[nodiscard]] std::optional<Door> door_at(std::string_view path) const {
    if (path == "/live" && (handlers.message || handlers.talk)) return Door::Live;
    if (path == "/edit" && handlers.editor) return Door::Edit;
    if (path == ApiHandlers::kStream && handlers.api) return Door::Api;
    return std::nullopt;
  }

  [[nodiscard]] std::optional<Refusal> refusal_at(Door door, Role role) {
    if (door == Door::Edit && role != Role::Control) {
      return Refusal{403, "a view-only link cannot edit", "ask for the control link"};
    }
    std::erase_if(clients, [](const auto& client) { return client.expired(); });
    const auto others = std::ranges::count(clients, role, [](const auto& client) { return client.lock()->role; });
    if (std::cmp_less(others, access.limits.sockets)) return std::nullopt;
    return Refusal{429, std::format("{} WebSockets are open already", others), "close one, and try again"};
  }

  ApiHandlers::Respond responder_for(const std::shared_ptr<Awaited>& awaited) {
    return [this, weak = std::weak_ptr(awaited)](Reply reply) {
      asio::post(io, [weak, reply = std::move(reply)] {
        if (const auto found = weak.lock()) {
          found->reply = reply;
          found->timer.cancel();
        }
      });
    };
  }

  asio::awaitable<Reply> call_api(Wire* wire, Role role) {
    std::expected<std::string, Refusal> body = co_await wire->read_body();
    if (!body) co_return refusal_reply(body.error(), kApi);
    const auto awaited = std::make_shared<Awaited>(asio::steady_timer(io, kLongestAnswer));
    handlers.api->call({.role = role,
                        .method = std::string(wire->request().method_string()),
                        .path = std::string(wire->path()),
                        .query = without_token(wire->query()),
                        .body = std::move(*body)},
                       responder_for(awaited));
    co_await sleep_on(&awaited->timer);
    if (awaited->reply) co_return *awaited->reply;
    co_return refusal_reply({503, "the engine has not answered", "try again, with the same ids on any messages"}, kApi);
  }

  asio::awaitable<Reply> made_aside(std::function<Reply()> make) {
    const auto awaited = std::make_shared<Awaited>(asio::steady_timer(io, asio::steady_timer::time_point::max()));
    page_maker.add([make = std::move(make), respond = responder_for(awaited)] {
      try {
        respond(make());
      } catch (const std::exception& error) {
        respond(refusal_reply({500, error.what(), "ask for a smaller part of the site"}, {}));
      }
    });
    co_await sleep_on(&awaited->timer);
    co_return awaited->reply.value_or(Reply{.status = 503});
  }

  asio::awaitable<Reply> page_for(const Wire* wire, Role role) {
    if (wire->request().method() != http::verb::get) co_return Reply{.status = 405, .body = "Only GET is supported.\n"};
    Reply reply = handlers.get(wire->path());
    if (reply.make) reply = co_await made_aside(reply.make);
    if (role == Role::View) reply.headers.emplace_back("Crossway-Access", "view");
    co_return reply;
  }

  Task answer(Wire* wire) {
    const std::string_view path = wire->path();
    std::expected<Role, Refusal> role = role_of(wire->credentials(), access);
    if (!role && role.error().status == 401 && is_viewer_part(path)) role = Role::View;
    const std::optional<Door> door = websocket::is_upgrade(wire->request()) ? door_at(path) : std::nullopt;
    if (role && door) {
      if (const auto refusal = refusal_at(*door, *role)) role = std::unexpected(*refusal);
    }
    if (!role) {
      co_await wire->send(refusal_reply(role.error(), path), false);
    } else if (door) {
      co_await converse(wire, *door, *role);
    } else if (handlers.api && path.starts_with(kApi)) {
      Reply reply = co_await call_api(wire, *role);
      co_await wire->send(std::move(reply), true);
    } else {
      const Reply reply = co_await page_for(wire, *role);
      co_await wire->send(reply, false);
      if (reply.is_last) io.stop();
    }
  }

  Task attend(std::shared_ptr<Wire> wire) {
    while (wire->is_open()) {
      const bool is_request = co_await wire->read_header(access.limits.patience);
      if (!is_request) break;
      co_await answer(wire.get());
    }
  }

  /// Turning the newcomer away instead would let anybody lock the others out, without a token.
  void make_room() {
    std::erase_if(wires, [](const auto& wire) { return wire.expired() || !wire.lock()->is_open(); });
    if (wires.size() < access.limits.connections) return;
    std::ranges::min(wires, {}, [](const auto& wire) { return wire.lock()->quiet_since(); }).lock()->close();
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
        make_room();
        const auto wire = std::make_shared<Wire>(std::move(socket));
        wires.push_back(wire);
        asio::co_spawn(io, attend(wire), asio::detached);
      }
    }
  }
};

Server::Server(int port, Access access) : parts_(std::make_unique<Parts>(std::move(access))) {
  try {
    const asio::ip::address address = asio::ip::make_address(parts_->access.address);
    if (!address.is_loopback() && !parts_->access.tokens) throw std::logic_error("only loopback needs no token");
    parts_->acceptor = Tcp::acceptor(parts_->io, Tcp::endpoint(address, static_cast<asio::ip::port_type>(port)));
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

void Server::show(ClientId client, std::shared_ptr<const std::string> frame) {
  parts_->visit(client, [own = std::move(frame)](Client& found) { found.own_frame = own; });
}

void Server::tell(ClientId client, std::string text) {
  parts_->visit(client, [this, answer = std::make_shared<const std::string>(std::move(text))](Client& found) {
    if (!found.has_room(parts_->access.limits)) return;
    found.answers.push_back(answer);
    found.unread += answer->size();
  });
}

void Server::tell_latest(ClientId client, std::shared_ptr<const std::string> text, std::string topic) {
  parts_->visit(client, [latest = std::move(text), topic = std::move(topic)](Client& found) {
    const auto older = std::ranges::find(found.latest, topic, [](const auto& each) { return each.first; });
    if (older == found.latest.end()) {
      found.latest.emplace_back(topic, latest);
    } else {
      older->second = latest;
    }
  });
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
      if (const auto client = each.lock(); client && client->door == Door::Live) client->hang_up();
    }
  });
}

void Server::post(std::function<void()> task) { asio::post(parts_->io, std::move(task)); }

void Server::post_after(std::chrono::milliseconds delay, std::function<void()> task) {
  const auto timer = std::make_shared<asio::steady_timer>(parts_->io, delay);
  timer->async_wait([timer, task = std::move(task)](const boost::system::error_code&) { task(); });
}

void Server::stop() { parts_->io.stop(); }

}  // namespace crossway::serve
