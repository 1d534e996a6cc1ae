#include "serve/host.hpp"

#include <algorithm>
#include <iostream>
#include <utility>

namespace crossway::serve {

Host::Host(Server& server, std::vector<Offer> offers, const std::string& scenario, World first, Terms terms)
    : server_(&server),
      offers_(std::move(offers)),
      showing_(std::make_unique<Showing>(server, std::move(first), offers_, scenario, std::move(terms))) {}

void Host::run() {
  showing_->start();
  server_->run({.get = [this](std::string_view path) { return showing_->get(path); },
                .talk = [this](ClientId client, std::string_view text) { hear(client, text); },
                .left = [this](ClientId client) { showing_->forget(client); },
                .admits = [this](std::string_view query) { return query == "showing=" + showing_->token(); }});
  if (const std::exception_ptr failure = showing_->stop()) std::rethrow_exception(failure);
  showing_->end();
}

void Host::hear(ClientId client, std::string_view text) {
  const std::optional<Order> order = showing_->order_in(text);
  if (!order) {
    showing_->ask(client, text);
  } else if (order->verb != Order::Verb::Open) {
    showing_->obey(client, *order);
  } else if (const auto offer = std::ranges::find(offers_, order->scenario, &Offer::id); offer != offers_.end()) {
    wanted_ = &*offer;
    if (!opening_) open_wanted();
  }
}

/// Of those asked for while another is loading, only the last is opened.
void Host::open_wanted() {
  opening_ = wanted_ != nullptr;
  if (opening_) loader_ = std::jthread([this, offer = std::exchange(wanted_, nullptr)] { load(*offer); });
}

void Host::load(const Offer& offer) {
  try {
    next_ = std::make_unique<Showing>(*server_, offer.load(), offers_, offer.id);
  } catch (const std::exception& error) {
    std::cerr << "error: " << error.what() << '\n';
    server_->post([this, id = offer.id, message = std::string(error.what())] {
      showing_->report({.scenario = id, .message = message, .count = ++failures_});
      open_wanted();
    });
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
  } catch (const std::exception& error) {
    std::cerr << "error: " << error.what() << '\n';
  }
  server_->hang_up();
  showing_ = std::move(next_);
  showing_->start();
  open_wanted();
}

}  // namespace crossway::serve
