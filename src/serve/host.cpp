#include "serve/host.hpp"

#include <algorithm>
#include <exception>
#include <iostream>
#include <utility>

namespace crossway::serve {

Host::Host(Server& server, std::vector<Offer> offers, const std::string& scenario, World first, Terms terms,
           const Editing& editing, Gateway* gateway)
    : server_(&server),
      gateway_(gateway),
      is_read_only_(terms.read_only),
      mqtt_(gateway != nullptr && gateway->settings().broker ? std::make_unique<MqttLink>(*gateway) : nullptr),
      showing_(std::make_unique<Showing>(
          server, std::move(first),
          Billing{.offers = std::move(offers), .scenario = scenario, .lineage = fresh_token()}, std::move(terms),
          gateway)),
      desk_(
          server, showing_->billing(), editing, [this](Production production) { want(std::move(production)); },
          [this](const std::string& id, const std::string& message) { report(id, message); }) {}

void Host::run(Handlers handlers) {
  handlers.get = [this](std::string_view path) { return showing_->get(path); };
  handlers.talk = [this](ClientId client, std::string_view text) { hear(client, text); };
  handlers.ask = [this](ClientId client, std::string_view text) { showing_->ask(client, text); };
  handlers.left = [this](ClientId client) { showing_->forget(client); };
  handlers.admits = [this](std::string_view query) { return showing_->admits(query); };
  handlers.joined = [this](ClientId client, std::string_view query) { showing_->welcome(client, query); };
  if (!is_read_only_) {
    handlers.editor = {.joined = std::bind_front(&Desk::join, &desk_),
                       .talk = std::bind_front(&Desk::hear, &desk_),
                       .left = std::bind_front(&Desk::leave, &desk_)};
  }
  showing_->start();
  server_->run(std::move(handlers));
  if (const std::exception_ptr failure = showing_->stop()) std::rethrow_exception(failure);
  showing_->end();
}

void Host::hear(ClientId client, std::string_view text) {
  const std::optional<Order> order = showing_->order_in(text);
  if (!order) {
    showing_->ask(client, text);
  } else if (order->verb != Order::Verb::Open) {
    showing_->obey(client, *order);
  } else if (std::ranges::contains(showing_->billing().offers, order->scenario, &Offer::id)) {
    desk_.open(order->scenario);
  }
}

/// On any thread. Of those that come while another is being built, only the last is shown.
void Host::want(Production production) {
  server_->post([this, wanted = std::make_shared<Production>(std::move(production))] {
    wanted_ = wanted;
    if (!is_building_) build_wanted();
  });
}

void Host::build_wanted() {
  is_building_ = wanted_ != nullptr;
  if (is_building_) builder_.add([this, wanted = std::exchange(wanted_, nullptr)] { build(std::move(*wanted)); });
}

void Host::build(Production production) {
  try {
    next_ = std::make_unique<Showing>(*server_, std::move(production.world), production.billing, Terms(), gateway_);
  } catch (const std::exception& error) {
    report(production.billing.scenario, error.what());
    server_->post([this] { build_wanted(); });
    return;
  }
  server_->post([this] {
    // The swap waits behind whatever the old world has announced up to now.
    if (!showing_->stop()) server_->post([this] { swap(); });
  });
}

void Host::swap() {
  try {
    showing_->end();
    if (next_->billing().lineage == showing_->billing().lineage) next_->follow(*showing_);
  } catch (const std::exception& error) {
    std::cerr << "error: " << error.what() << '\n';
  }
  server_->hang_up();
  sweeper_.add([old = std::exchange(showing_, std::move(next_))]() mutable { old.reset(); });
  showing_->start();
  build_wanted();
}

/// On any thread.
void Host::report(const std::string& scenario, const std::string& message) {
  std::cerr << "error: " << message << '\n';
  server_->post([this, scenario, message] {
    showing_->report({.scenario = scenario, .message = message, .count = ++failures_});
  });
}

}  // namespace crossway::serve
