#pragma once

// One HTTP connection. Only server.cpp includes this, as Beast is slow to compile.

#include <array>
#include <boost/asio/awaitable.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/redirect_error.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http.hpp>
#include <format>
#include <limits>

#include "live/settings.hpp"
#include "serve/guard.hpp"
#include "serve/server.hpp"

namespace crossway::serve {

namespace asio = boost::asio;
namespace http = boost::beast::http;
using Tcp = asio::ip::tcp;
using Task = asio::awaitable<void>;
using Request = http::request<http::string_body>;

/// Waits until the timer expires or is cancelled.
inline Task sleep_on(asio::steady_timer* timer) {
  boost::system::error_code cancelled;
  co_await timer->async_wait(asio::redirect_error(cancelled));
}

/// Each wait has a time limit, at which the socket is closed, and the wait throws.
class Wire : public std::enable_shared_from_this<Wire> {
 public:
  using Clock = std::chrono::steady_clock;

  explicit Wire(Tcp::socket socket) : socket_(std::move(socket)), deadline_(socket_.get_executor()) {
    boost::system::error_code ignored;
    std::ignore = socket_.set_option(Tcp::no_delay(true), ignored);
    std::ignore = socket_.set_option(Tcp::socket::keep_alive(true), ignored);
  }

  [[nodiscard]] const Request& request() const { return parser_->get(); }
  [[nodiscard]] std::string_view path() const {
    const std::string_view target = request().target();
    return target.substr(0, target.find('?'));
  }
  [[nodiscard]] std::string_view query() const {
    const std::string_view target = request().target();
    return target.substr(std::min(target.size(), path().size() + 1));
  }
  [[nodiscard]] Credentials credentials() const {
    Credentials shown{
        .host = request()[http::field::host], .authorization = request()[http::field::authorization], .query = query()};
    if (request().contains(http::field::origin)) shown.origin = request()[http::field::origin];
    return shown;
  }
  [[nodiscard]] bool is_open() const { return socket_.is_open(); }
  [[nodiscard]] Clock::time_point quiet_since() const { return quiet_since_; }

  /// Says whether what came was a request.
  asio::awaitable<bool> read_header(Clock::duration patience) {
    close_after(patience);
    parser_.emplace();
    parser_->header_limit(kLongestHeader);
    // `read_body` sets the limit, once it is known who is asking.
    parser_->body_limit(std::numeric_limits<std::uint64_t>::max());
    boost::system::error_code error;
    co_await http::async_read_header(socket_, buffer_, *parser_, asio::redirect_error(error));
    quiet_since_ = Clock::now();
    close_after(patience);
    co_return !error.failed();
  }

  asio::awaitable<std::expected<std::string, Refusal>> read_body() {
    if (parser_->is_done()) co_return std::string();
    if (parser_->content_length().value_or(0) > live::kMostBytes) co_return std::unexpected(too_large());
    if (boost::beast::iequals(request()[http::field::expect], "100-continue")) {
      co_await asio::async_write(socket_, asio::buffer(kContinue));
    }
    parser_->body_limit(live::kMostBytes);
    boost::system::error_code error;
    co_await http::async_read(socket_, buffer_, *parser_, asio::redirect_error(error));
    if (error == http::error::body_limit) co_return std::unexpected(too_large());
    if (error) co_return std::unexpected(Refusal{400, "the body broke off", "send as many bytes as the headers say"});
    co_return std::move(parser_->get().body());
  }

  /// Unless it `stays_open`, and the client wants that too, the connection is then closed.
  Task send(Reply reply, bool stays_open) {
    stays_open = stays_open && parser_->is_done() && request().keep_alive();
    http::response<http::span_body<const char>> response;
    response.result(reply.status);
    response.set(http::field::content_type, reply.type);
    response.set(http::field::cache_control, "no-store");
    response.set("Content-Security-Policy", kContentPolicy);
    response.set("Cross-Origin-Resource-Policy", "same-origin");
    response.set("Referrer-Policy", "same-origin");
    response.set("X-Content-Type-Options", "nosniff");
    for (const auto& [name, value] : reply.headers) response.set(name, value);
    response.keep_alive(stays_open);
    response.body() = {reply.body.data(), reply.body.size()};
    response.prepare_payload();
    if (request().method() == http::verb::head) response.body() = {};
    close_after(kLongestReply);
    co_await http::async_write(socket_, response);
    if (!parser_->is_done()) co_await drain();
    if (!stays_open) close();
  }

  /// For a WebSocket, which has no time limit.
  Tcp::socket release() {
    deadline_.cancel();
    return std::move(socket_);
  }

  void close() {
    boost::system::error_code ignored;
    std::ignore = socket_.close(ignored);
  }

 private:
  static constexpr std::string_view kContentPolicy =
      "default-src 'self'; img-src 'self' data: blob:; connect-src 'self' data: blob:; style-src 'self' "
      "'unsafe-inline'; frame-ancestors 'self' http://localhost:* http://127.0.0.1:*";
  static constexpr std::string_view kContinue = "HTTP/1.1 100 Continue\r\n\r\n";
  /// Cookies are shared between all ports of localhost, so other programs' can make a request large.
  static constexpr std::uint32_t kLongestHeader = 256 * 1024;
  static constexpr std::chrono::minutes kLongestReply{10};
  static constexpr std::chrono::seconds kLongestDrain{5};

  static Refusal too_large() {
    return {413, std::format("the body has more than {} bytes", live::kMostBytes), "send it as several batches"};
  }

  void close_after(Clock::duration time) {
    deadline_.expires_after(time);
    deadline_.async_wait([weak = weak_from_this()](const boost::system::error_code& cancelled) {
      const auto self = weak.lock();
      // The deadline may have moved while this call was waiting its turn.
      if (self && !cancelled && self->deadline_.expiry() <= Clock::now()) self->close();
    });
  }

  /// Closing on bytes that are unread would reset the connection, and the client would never see the reply.
  Task drain() {
    boost::system::error_code error;
    std::ignore = socket_.shutdown(Tcp::socket::shutdown_send, error);
    close_after(kLongestDrain);
    std::array<char, 16384> unwanted{};
    while (!error) co_await socket_.async_read_some(asio::buffer(unwanted), asio::redirect_error(error));
  }

  Tcp::socket socket_;
  asio::steady_timer deadline_;
  boost::beast::flat_buffer buffer_;
  std::optional<http::request_parser<http::string_body>> parser_;
  Clock::time_point quiet_since_ = Clock::now();
};

}  // namespace crossway::serve
