#pragma once

#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <bit>
#include <stdexcept>
#include <string>
#include <string_view>

namespace crossway::serve {

/// A bare client of a server on loopback, which sends exactly what it is told to.
class Peer {
 public:
  explicit Peer(int port) : socket_(socket(AF_INET, SOCK_STREAM, 0)) {
    // Only so that a broken server fails its test instead of hanging it.
    const timeval patience{.tv_sec = 60};
    setsockopt(socket_, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
    const auto address = std::bit_cast<sockaddr>(sockaddr_in{.sin_family = AF_INET,
                                                             .sin_port = htons(static_cast<std::uint16_t>(port)),
                                                             .sin_addr = {htonl(INADDR_LOOPBACK)}});
    if (connect(socket_, &address, sizeof address) != 0) throw std::runtime_error("cannot connect");
  }
  Peer(const Peer&) = delete;
  Peer(Peer&&) = delete;
  Peer& operator=(const Peer&) = delete;
  Peer& operator=(Peer&&) = delete;
  ~Peer() { close(socket_); }

  void write(std::string_view bytes) const { send(socket_, bytes.data(), bytes.size(), MSG_NOSIGNAL); }

  /// Returns the reply's status. Each of `headers` ends with a line break.
  [[nodiscard]] int get(const std::string& path, const std::string& headers = "Host: localhost\r\n") const {
    write("GET " + path + " HTTP/1.1\r\n" + headers + "\r\n");
    std::string head;
    while (!head.ends_with("\r\n\r\n")) head += read(1);
    return std::stoi(head.substr(head.find(' ')));
  }

  [[nodiscard]] int upgrade(const std::string& headers = "Host: localhost\r\n", const std::string& query = "") const {
    return get("/live" + query, headers +
                                    "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
                                    "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n");
  }

  /// Sends a WebSocket text message of less than 64 KB, with a mask of zeros.
  void say(const std::string& text) const {
    std::string head{'\x81', static_cast<char>(0x80U | std::min<std::size_t>(text.size(), 126))};
    if (text.size() >= 126) head += {static_cast<char>(text.size() / 256), static_cast<char>(text.size() % 256)};
    write(head + std::string(4, 0) + text);
  }

  /// All that comes until the server closes the connection.
  [[nodiscard]] std::string rest() const {
    std::string bytes;
    for (char byte = 0; recv(socket_, &byte, 1, 0) == 1;) bytes += byte;
    return bytes;
  }

  [[nodiscard]] std::string next_frame() const {
    std::size_t size = static_cast<unsigned char>(read(2)[1]);
    if (size >= 126) {
      const std::string digits = read(size == 126 ? 2 : 8);
      size = 0;
      for (const char digit : digits) size = (size * 256) + static_cast<unsigned char>(digit);
    }
    return read(size);
  }

  [[nodiscard]] std::string read(std::size_t size) const {
    std::string bytes(size, 0);
    if (recv(socket_, bytes.data(), size, MSG_WAITALL) != static_cast<ssize_t>(size)) {
      throw std::runtime_error("the server sent too little");
    }
    return bytes;
  }

 private:
  int socket_;
};

}  // namespace crossway::serve
