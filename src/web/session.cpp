#include "web/session.hpp"

#include <format>
#include <nlohmann/json.hpp>

#include "core/json.hpp"
#include "serve/notices.hpp"

namespace crossway::web {
namespace {

using Clock = std::chrono::steady_clock;
using Verb = serve::Order::Verb;

/// Messages are heard only between turns.
constexpr std::chrono::milliseconds kLongestTurn{12};

/// Only a page's own engine takes this question: a served one could be kept busy with it.
std::optional<std::string> answer_about_state(const World& world, std::string_view text) {
  auto question = parse_json<nlohmann::json>(text);
  if (!question.is_object() || question["ask"] != "state") return std::nullopt;
  const nlohmann::json state{
      {"time", world.time()}, {"tick", world.tick()}, {"hash", std::format("{:016x}", world.state_hash())}};
  return nlohmann::json{{"id", question["id"]}, {"answer", state}}.dump();
}

}  // namespace

Session::Session(Parcel parcel) : Session(std::make_shared<const Site>(std::move(parcel.site)), parcel) {}

Session::Session(const std::shared_ptr<const Site>& site, const Parcel& rest)
    : runner_(World(site, rest.settings), serve::Encoder(*site, rest.bounds),
              [this](std::string frame) { letters_.push_back({.bytes = std::move(frame)}); }),
      records_(runner_.world()),
      settings_{.sun_start = serve::sun_start_of(rest.settings)} {
  if (rest.has_shadows) baked_sun_ = serve::sun_at(*site, settings_.sun_start);
  runner_.record_with([this](const World& now) { records_.record(now); });
  runner_.observe([this](const World& now) {
    move_sun();
    if (now.time() >= settings_due_) announce_settings();
  });
  runner_.begin();
}

void Session::hear(std::string_view text) {
  const World& world = runner_.world();
  // Without a site to parse for, nobody can drive or play.
  const std::optional<serve::Order> order = serve::parse_order(text);
  if (!order) {
    std::optional<std::string> reply = answer_about_state(world, text);
    if (!reply) reply = answer(world, records_, text);
    if (reply) letters_.push_back({.bytes = std::move(*reply), .is_text = true});
    return;
  }
  if (order->verb == Verb::TimeOfDay) settings_.sun_start = serve::within_a_day(order->value - world.time());
  runner_.submit(*order);
  runner_.turn();
  if (order->verb == Verb::TimeOfDay || order->verb == Verb::Adjust) announce_settings();
}

std::optional<double> Session::work() {
  const Clock::time_point end = Clock::now() + kLongestTurn;
  while (const std::optional<Clock::time_point> due = runner_.next_turn()) {
    const Clock::time_point now = Clock::now();
    if (*due > now || now >= end) return std::max(0.0, std::chrono::duration<double>(*due - now).count());
    runner_.turn();
  }
  return std::nullopt;
}

void Session::announce(const std::string& topic, const std::string& value) {
  letters_.push_back({.bytes = serve::notice_of(topic, value), .is_text = true});
}

void Session::announce_settings() {
  announce("settings", describe_settings(runner_.world(), settings_));
  settings_due_ = runner_.world().time() + serve::kSettingsInterval;
}

void Session::move_sun() {
  const serve::Sun sun = serve::sun_at(runner_.world().site(), settings_.sun_start + runner_.world().time());
  if (std::exchange(sun_, sun) == sun) return;
  announce("sun", describe_sun(sun));
  const auto shadows = sun == baked_sun_ ? std::optional<std::string>(kShadowsPath) : std::nullopt;
  announce("lightmap", describe_bake(sun, 1, std::string(kAmbientPath), shadows));
}

}  // namespace crossway::web
