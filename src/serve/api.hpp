#pragma once

#include <array>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "serve/gateway.hpp"
#include "serve/server.hpp"

namespace crossway::serve {

/// docs/openapi.json. The build generates this function.
std::string_view openapi_text();

/// Each as "METHOD path".
std::vector<std::string> api_routes();

/// The routes and the WebSocket under `/api/v1`, which docs/api.md describes. It lives on the serving thread.
class Api {
 public:
  Api(Server& server, Gateway& gateway, const Limits& limits);

  [[nodiscard]] ApiHandlers handlers();

 private:
  using Clock = std::chrono::steady_clock;
  using Reading = Gateway::Reading;

  struct Subscription {
    Clock::duration every{};
    Clock::time_point due;
  };
  struct Member {
    Role role = Role::View;
    std::string feed;
    std::uint64_t texts = 0;
    std::map<Reading, Subscription> subscriptions;
  };
  /// A text from a member.
  struct Sender {
    ClientId client = 0;
    std::uint64_t text = 0;
  };

  void serve(Call call, const ApiHandlers::Respond& respond);
  void push(Role role, const Gateway::Delivery& delivery, std::size_t messages, const Gateway::Done& done);
  void read(Role role, Reading reading, const Gateway::Done& done);
  void hear(ClientId client, std::string text);
  /// Sends an answer as this event or, if it is a failure, as an error.
  [[nodiscard]] Gateway::Done telling(Sender sender, std::string_view event) const;
  void publish_due();
  void publish(Reading reading, const std::vector<ClientId>& clients);

  Server* server_;
  Gateway* gateway_;
  Limits limits_;
  Allowance messages_;
  std::array<Allowance, 2> readings_;  ///< By role.
  std::map<ClientId, Member> members_;
  std::map<Reading, bool> is_awaited_;  ///< For subscribers: an engine that is behind is not asked twice.
  bool is_publishing_ = false;
};

}  // namespace crossway::serve
