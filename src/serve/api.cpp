#include "serve/api.hpp"

#include <algorithm>
#include <format>
#include <nlohmann/json.hpp>
#include <utility>

#include "core/error.hpp"
#include "core/json.hpp"
#include "serve/pages.hpp"

namespace crossway::serve {
namespace {

using Json = nlohmann::json;
using Reading = Gateway::Reading;

constexpr std::string_view kVersion = "/api/v1/";
constexpr std::chrono::milliseconds kBeat{20};
constexpr double kShortestPeriod = 0.1;
constexpr double kLongestPeriod = 3600;

enum class Job : std::uint8_t { Push, Read, Describe, Stream };

struct Route {
  std::string_view name;
  Job job = Job::Read;
  Reading reading = Reading::Site;
  std::string_view type = kJson;

  [[nodiscard]] std::string_view method() const { return job == Job::Push ? "POST" : "GET"; }
  [[nodiscard]] std::string path() const { return std::string(kVersion).append(name); }
  [[nodiscard]] bool is_topic() const { return job == Job::Read && type == kJson; }
};

constexpr auto kRoutes = std::to_array<Route>({
    {"messages", Job::Push},
    {"site", Job::Read, Reading::Site},
    {"state", Job::Read, Reading::State},
    {"vehicles", Job::Read, Reading::Vehicles},
    {"measures", Job::Read, Reading::Measures},
    {"measures.csv", Job::Read, Reading::MeasuresCsv, "text/csv; charset=utf-8"},
    {"feeds", Job::Read, Reading::Feeds},
    {"stream", Job::Stream},
    {"openapi.json", Job::Describe},
});

Json error_of(const Refusal& refusal) {
  return {{"status", refusal.status}, {"cause", refusal.cause}, {"fix", refusal.fix}};
}

Gateway::Answer refused(const Refusal& refusal) { return {refusal.status, refusal_json(refusal)}; }

/// Gives a failure of the gateway's the `error` that every failure has, beside its receipts.
Gateway::Answer explained(Gateway::Answer answer) {
  if (answer.status == 200) return answer;
  Json json = Json::parse(answer.json);
  if (json.contains("error")) return answer;
  const Json receipts = json.value("receipts", Json::array());
  const Json& told = json.contains("cause") || receipts.empty() ? json : receipts.front();
  // A receipt's cause ends with its fix, if it has one. What the JSON parser adds is no fix.
  const std::string cause = told.value("cause", "nothing was taken");
  const std::size_t end = cause.contains("parse error") ? std::string::npos : cause.find("; ");
  const std::string fix =
      end == std::string::npos ? "compare it with /api/v1/site and /api/v1/openapi.json" : cause.substr(end + 2);
  const Refusal refusal{answer.status, cause.substr(0, end), told.value("fix", fix)};
  json.erase("cause");
  json.erase("fix");
  json["error"] = error_of(refusal);
  return {answer.status, json_text(json)};
}

Reply reply_of(Gateway::Answer answer, std::string_view type) {
  const auto body = std::make_shared<const std::string>(std::move(answer.json));
  Reply reply{.status = answer.status, .type = answer.status == 200 ? type : kJson, .body = *body, .owner = body};
  if (answer.status == 429 || answer.status == 503) reply.headers.emplace_back("Retry-After", "1");
  return reply;
}

Refusal no_route(std::string_view path) {
  std::vector<std::string> names;
  names.reserve(kRoutes.size());
  for (const Route& route : kRoutes) names.emplace_back(route.name);
  const std::string nearest = nearest_name(path.substr(path.rfind('/') + 1, 40), names);
  return {404, std::format("there is nothing at {}", path.substr(0, 80)),
          nearest.empty() ? "see /api/v1/openapi.json" : std::format("did you mean {}{}?", kVersion, nearest)};
}

/// What is malformed counts as one.
std::size_t messages_in(const Json& json) {
  const Json& list = json.contains("messages") ? json["messages"] : json;
  return list.is_array() && !list.empty() ? list.size() : 1;
}

std::expected<Route, Refusal> topic_called(const Json& name) {
  for (const Route& route : kRoutes) {
    if (route.is_topic() && name.is_string() && name.get_ref<const std::string&>() == route.name) return route;
  }
  return std::unexpected(Refusal{400, "there is no such topic", "give site, state, vehicles, measures or feeds"});
}

struct Wish {
  std::vector<Route> topics;
  double every = 1;
};

std::expected<Wish, Refusal> wish_in(const Json& json, const char* key) {
  Wish wish;
  // Iterating over what is not a list gives that one thing.
  for (const Json& name : json[key]) {
    const auto topic = topic_called(name);
    if (!topic) return std::unexpected(topic.error());
    if (!std::ranges::contains(wish.topics, topic->name, &Route::name)) wish.topics.push_back(*topic);
  }
  if (!json.contains("every_s")) return wish;
  wish.every = json["every_s"].is_number() ? json["every_s"].get<double>() : 0;
  if (wish.every >= kShortestPeriod && wish.every <= kLongestPeriod) return wish;
  return std::unexpected(Refusal{400, "every_s is out of range", "give a number of seconds from 0.1 to 3600"});
}

std::string_view name_of(Reading reading) {
  return std::ranges::find_if(kRoutes, [&](const Route& each) { return each.is_topic() && each.reading == reading; })
      ->name;
}

}  // namespace

std::string refusal_json(const Refusal& refusal) { return json_text(Json{{"error", error_of(refusal)}}); }

std::vector<std::string> api_routes() {
  std::vector<std::string> routes;
  routes.reserve(kRoutes.size());
  for (const Route& route : kRoutes) routes.push_back(std::format("{} {}", route.method(), route.path()));
  return routes;
}

Api::Api(Server& server, Gateway& gateway, const Limits& limits)
    : server_(&server),
      gateway_(&gateway),
      limits_(limits),
      messages_(limits.messages),
      readings_{Allowance(limits.readings), Allowance(limits.readings)} {}

ApiHandlers Api::handlers() {
  const auto join = [this](ClientId client, Role role, std::string_view query) {
    members_[client] = {.role = role, .feed = query_value(query, "feed").value_or("")};
  };
  return {.call = std::bind_front(&Api::serve, this),
          .joined = join,
          .talk = std::bind_front(&Api::hear, this),
          .left = [this](ClientId client) { members_.erase(client); }};
}

void Api::serve(Call call, const ApiHandlers::Respond& respond) {
  const auto* const route = std::ranges::find(kRoutes, call.path, &Route::path);
  if (route == kRoutes.end()) {
    respond(refusal_reply(no_route(call.path), kApi));
    return;
  }
  if (call.method != route->method()) {
    Reply reply = refusal_reply(
        {405, std::format("{} does not take {}", call.path, call.method), std::format("use {}", route->method())},
        kApi);
    reply.headers.emplace_back("Allow", route->method());
    respond(std::move(reply));
    return;
  }
  const auto done = [respond, type = route->type](Gateway::Answer answer) {
    respond(reply_of(explained(std::move(answer)), type));
  };
  switch (route->job) {
    case Job::Push: {
      const std::size_t messages = messages_in(parse_json<Json>(call.body));
      push(call.role, {.text = std::move(call.body), .feed = query_value(call.query, "feed").value_or("")}, messages,
           done);
      break;
    }
    case Job::Read:
      read(call.role, route->reading, done);
      break;
    case Job::Describe:
      respond({.type = kJson, .body = openapi_text()});
      break;
    case Job::Stream:
      done(refused({426, "this is a WebSocket", "connect with ws://, or POST to /api/v1/messages"}));
      break;
  }
}

void Api::push(Role role, const Gateway::Delivery& delivery, std::size_t messages, const Gateway::Done& done) {
  if (role != Role::Control) {
    done(refused({403, "a view-only token cannot change anything", "use the control token"}));
  } else if (messages > live::kLargestBatch) {
    done(refused({413, std::format("the batch has {} messages", messages),
                  std::format("send at most {} at once", live::kLargestBatch)}));
  } else if (!messages_.take(static_cast<double>(messages))) {
    done(refused({429, std::format("more than {} messages a second have come", limits_.messages.per_second),
                  "none of these was taken: send them again in a second"}));
  } else {
    gateway_->push(delivery, done);
  }
}

void Api::read(Role role, Reading reading, const Gateway::Done& done) {
  if (readings_.at(std::to_underlying(role)).take(1)) {
    gateway_->read(reading, done);
  } else {
    done(refused({429, std::format("more than {} readings a second were asked for", limits_.readings.per_second),
                  "ask less often, or subscribe at /api/v1/stream"}));
  }
}

void Api::hear(ClientId client, std::string text) {
  Member& member = members_.at(client);
  const Sender sender{client, ++member.texts};
  const auto json = parse_json<Json>(text);
  const bool subscribes = json.contains("subscribe");
  if (!subscribes && !json.contains("read")) {
    push(member.role, {.text = std::move(text), .feed = member.feed}, messages_in(json), telling(sender, "receipt"));
    return;
  }
  const std::expected<Wish, Refusal> wish = wish_in(json, subscribes ? "subscribe" : "read");
  if (!wish) {
    telling(sender, "error")(refused(wish.error()));
  } else if (!subscribes && wish->topics.empty()) {
    telling(sender, "error")(refused(topic_called(nullptr).error()));
  } else if (!subscribes) {
    for (const Route& topic : wish->topics) read(member.role, topic.reading, telling(sender, topic.name));
  } else {
    const auto every = std::chrono::duration_cast<Clock::duration>(std::chrono::duration<double>(wish->every));
    Json names = Json::array();
    member.subscriptions.clear();
    for (const Route& topic : wish->topics) {
      member.subscriptions[topic.reading] = {.every = every};
      names.push_back(topic.name);
    }
    telling(sender, "subscribed")({.json = json_text(Json{{"topics", names}, {"every_s", wish->every}})});
    if (!is_publishing_) publish_due();
  }
}

Gateway::Done Api::telling(Sender sender, std::string_view event) const {
  return [server = server_, sender, event](Gateway::Answer given) {
    const Gateway::Answer answer = explained(std::move(given));
    server->tell(sender.client, std::format(R"({{"event":"{}","request":{},"data":{}}})",
                                            answer.status == 200 ? event : "error", sender.text, answer.json));
  };
}

void Api::publish_due() {
  const Clock::time_point now = Clock::now();
  std::map<Reading, std::vector<ClientId>> due;
  is_publishing_ = false;
  for (auto& [client, member] : members_) {
    for (auto& [reading, subscription] : member.subscriptions) {
      is_publishing_ = true;
      if (now < subscription.due || is_awaited_[reading]) continue;
      // All who have one period fall due together, and share a reading.
      subscription.due = now + subscription.every - (now.time_since_epoch() % subscription.every);
      due[reading].push_back(client);
    }
  }
  for (const auto& [reading, clients] : due) publish(reading, clients);
  if (is_publishing_) server_->post_after(kBeat, [this] { publish_due(); });
}

void Api::publish(Reading reading, const std::vector<ClientId>& clients) {
  is_awaited_[reading] = true;
  gateway_->read(reading, [this, server = server_, reading, clients](Gateway::Answer given) {
    server->post([this, reading, clients, answer = std::move(given)] {
      is_awaited_[reading] = false;
      if (answer.status != 200) return;
      const std::string topic(name_of(reading));
      const auto text =
          std::make_shared<const std::string>(std::format(R"({{"event":"{}","data":{}}})", topic, answer.json));
      for (const ClientId client : clients) {
        const auto member = members_.find(client);
        if (member == members_.end() || !member->second.subscriptions.contains(reading)) continue;
        server_->tell_latest(client, text, topic);
      }
    });
  });
}

}  // namespace crossway::serve
