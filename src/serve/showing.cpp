#include "serve/showing.hpp"

#include <format>
#include <utility>

#include "serve/daylight.hpp"

namespace crossway::serve {
namespace {

constexpr std::string_view kDescription = "/site.json";
/// In a query, it asks for no agents until the client has said what its camera sees.
constexpr std::string_view kWithCamera = "camera=1";

/// The description is a JSON object, which may be large: two members are put before its first.
std::shared_ptr<const std::string> with_billing(std::string_view description, const Billing& billing) {
  return std::make_shared<const std::string>(std::format(R"({{"lineage":"{}","editable":{},{})", billing.lineage,
                                                         billing.offer().origin.has_value(), description.substr(1)));
}

}  // namespace

Showing::Showing(Server& server, World world, Billing billing, Terms terms, Gateway* gateway)
    : server_(&server),
      token_(fresh_token()),
      settings_{.sun_start = sun_start_of(world.settings()), .billing = std::move(billing)},
      terms_(std::move(terms)),
      gateway_(gateway),
      last_driver_(last_driver_of(world)),
      exhibit_(
          world, [this](const std::string& topic, const std::string& value) { announce(topic, value); }, token_,
          terms_.read_only),
      description_(with_billing(exhibit_.get(kDescription).body, settings_.billing)),
      runner_(std::move(world), [this](std::string frame) { server_->broadcast(std::move(frame)); }) {
  if (exhibit_.is_tiled()) {
    audience_.emplace(exhibit_.site(), std::bind_front(&Runner::encode, &runner_),
                      std::bind_front(&Server::show, server_));
    runner_.publish_with(std::bind_front(&Audience::show_all, &*audience_));
  }
  runner_.record_with([this](const World& now) {
    records_->record(now);
    if (gateway_ != nullptr) gateway_->record(now);
  });
  if (gateway_ != nullptr) runner_.attend_with(std::bind_front(&Gateway::attend, gateway_));
  runner_.on_command(terms_.on_command);
  runner_.feed_with(terms_.before_step);
  runner_.observe([this](const World& now) {
    move_sun(now);
    if (now.time() >= settings_due_) announce_settings(now);
    if (now.site().game) announce_game(now);
  });
}

void Showing::follow(const Showing& before) {
  const bool has_same_clock = runner_.world().settings().clock_start == before.runner_.world().settings().clock_start;
  if (has_same_clock) settings_.sun_start = before.settings_.sun_start;
  last_driver_ = before.last_driver_;
  continues_ = true;
  runner_.follow(before.runner_);
}

Reply Showing::get(std::string_view path) const {
  if (path != kDescription) return exhibit_.get(path);
  return {.type = "application/json", .body = *description_, .owner = description_};
}

void Showing::start() {
  {
    const std::scoped_lock lock(notices_mutex_);
    on_show_ = true;
    for (auto& [topic, text] : std::exchange(early_notices_, {})) server_->announce(topic, std::move(text));
  }
  engine_ = std::jthread([this](const std::stop_token& stop) {
    try {
      run(stop);
    } catch (...) {
      failure_ = std::current_exception();
      server_->stop();
    }
    if (gateway_ != nullptr) gateway_->detach();
  });
}

void Showing::run(const std::stop_token& stop) {
  records_.emplace(runner_.world());
  if (gateway_ != nullptr) {
    gateway_->attach(runner_.world(), {.command = std::bind_front(&Runner::command, &runner_),
                                       .wake = [this] { runner_.wake(); },
                                       .announce = std::bind_front(&Showing::announce, this),
                                       .read_only = terms_.read_only,
                                       .continues = continues_});
  }
  runner_.run(stop);
}

std::exception_ptr Showing::stop() {
  engine_ = {};
  const std::scoped_lock lock(notices_mutex_);
  on_show_ = false;
  return failure_;
}

void Showing::end() {
  if (const auto on_end = std::exchange(terms_.on_end, nullptr)) on_end(runner_.world());
}

std::optional<Order> Showing::order_in(std::string_view text) const {
  std::optional<Order> order = parse_order(text, &exhibit_.site());
  if (order && terms_.read_only && !order->only_watches()) return std::nullopt;
  return order;
}

void Showing::obey(ClientId client, Order order) {
  if (order.takes_seat() && !drivers_.contains(client)) drivers_[client] = ++last_driver_;
  if (const auto seat = drivers_.find(client); seat != drivers_.end()) order.driver = seat->second;
  if (order.takes_seat()) server_->tell(client, std::format(R"({{"driver":{}}})", order.driver));
  runner_.submit(order);
  if (order.verb == Order::Verb::Adjust) {
    runner_.visit([this](const World& now) { announce_settings(now); });
  } else if (order.verb == Order::Verb::TimeOfDay) {
    runner_.visit([this, time = order.value](const World& now) {
      settings_.sun_start = within_a_day(time - now.time());
      move_sun(now);
      announce_settings(now);
    });
  }
}

bool Showing::admits(std::string_view query) const {
  const std::string own = "showing=" + token_;
  return query == own || query == kWithCamera || query == std::format("{}&{}", own, kWithCamera);
}

void Showing::welcome(ClientId client, std::string_view query) {
  show_to(client, query.ends_with(kWithCamera) ? std::optional(CameraReport()) : std::nullopt);
}

void Showing::show_to(ClientId client, std::optional<CameraReport> camera) {
  if (!audience_) return;
  audience_->seat(client, std::move(camera));
  runner_.visit(std::bind_front(&Audience::show_changed, &*audience_));
}

void Showing::forget(ClientId client) {
  if (audience_) audience_->forget(client);
  if (const auto seat = drivers_.extract(client)) runner_.submit({.verb = Order::Verb::Gone, .driver = seat.mapped()});
}

void Showing::ask(ClientId client, std::string_view question) {
  if (std::optional<CameraReport> camera = audience_ ? parse_camera(question) : std::nullopt) {
    show_to(client, std::move(camera));
    return;
  }
  runner_.visit([this, client, text = std::string(question)](const World& now) {
    if (auto reply = answer(now, *records_, text)) server_->tell(client, std::move(*reply));
  });
}

void Showing::report(const Failure& failure) {
  runner_.visit([this, failure](const World& now) {
    settings_.failure = failure;
    announce_settings(now);
  });
}

void Showing::announce(const std::string& topic, const std::string& value) {
  std::string text = notice_of(topic, value);
  const std::scoped_lock lock(notices_mutex_);
  if (on_show_) {
    server_->announce(topic, std::move(text));
  } else {
    early_notices_[topic] = std::move(text);
  }
}

void Showing::move_sun(const World& world) { exhibit_.lighting().set_time_of_day(settings_.sun_start + world.time()); }

void Showing::announce_settings(const World& world) {
  announce("settings", describe_settings(world, settings_));
  settings_due_ = world.time() + kSettingsInterval;
}

void Showing::announce_game(const World& world) {
  if (const auto news = game_news_.of(world.game(), GameNews::Clock::now())) announce("game", *news);
}

}  // namespace crossway::serve
