#include "serve/serve.hpp"

#include <algorithm>
#include <iostream>
#include <memory>
#include <system_error>

#include "serve/api.hpp"
#include "serve/browser.hpp"
#include "serve/gateway.hpp"
#include "serve/host.hpp"
#include "serve/pages.hpp"
#include "serve/server.hpp"

namespace crossway {
namespace serve {
namespace {

constexpr int kDefaultPort = 8642;
constexpr int kHighestPort = 65535;
constexpr std::chrono::seconds kRefusalShownFor{5};

std::unique_ptr<Server> listen_on(int port, const Access& access) {
  const auto refuse = [&](const std::string& reason) {
    return InputError({.file = "--port"}, "cannot listen on port " + std::to_string(port) + ": " + reason,
                      "choose another port, or leave --port out to get a free one");
  };
  if (port < 0 || port > kHighestPort) throw refuse("ports go from 1 to 65535");
  try {
    return std::make_unique<Server>(port == 0 ? kDefaultPort : port, access);
  } catch (const std::system_error& error) {
    if (error.code() == std::errc::address_not_available || error.code() == std::errc::address_family_not_supported) {
      throw InputError({.file = "--listen"}, access.address + " is not an address of this machine",
                       "give one of its own, or 0.0.0.0 for all of them");
    }
    if (port != 0) throw refuse(error.code().message());
    return std::make_unique<Server>(0, access);
  }
}

std::string url_of(const Server& server, const Access& access) {
  const bool is_any = access.address == "0.0.0.0" || access.address == "::";
  std::string host = is_any && !access.names.empty() ? access.names.front() : access.address;
  if (host.contains(':')) host = "[" + host + "]";
  return "http://" + host + ":" + std::to_string(server.port()) + "/";
}

bool opens_browser(const ViewOptions& options) { return options.open_browser && !options.access.tokens; }

void print_links(const std::string& url, const Tokens& tokens, bool opens_editor) {
  const auto query = [](const Token& token) { return "token=" + (token.is_made ? token.text : "YOUR_TOKEN"); };
  std::cout << "Control link:   " << url << (opens_editor ? "?edit&" : "?") << query(tokens.control) << '\n'
            << "View-only link: " << url << '?' << query(tokens.view) << '\n';
}

void show_refusal(Server& server, std::string_view message, const ViewOptions& options) {
  const bool opened = opens_browser(options) && open_in_browser(url_of(server, options.access));
  if (!opened && options.port == 0) return;
  const std::string page = refusal_page(message);
  const auto get = [&](std::string_view path) -> Reply {
    if (path == "/") return {.status = 422, .type = kHtml, .body = page, .is_last = true};
    // For a viewer that is still open from an earlier run.
    return {.status = 422, .body = message};
  };
  server.stop_on_interrupt();
  server.run({.get = get}, kRefusalShownFor);
}

World load_or_refuse(const std::function<World()>& load, Server& server, const ViewOptions& options) {
  try {
    return load();
  } catch (const InputError& error) {
    std::cerr << "error: " << error.what() << '\n';
    show_refusal(server, error.what(), options);
    throw ReportedInputError(error);
  }
}

std::vector<Offer> offers_with(const Offer& first, std::vector<Offer> offers) {
  const auto same = std::ranges::find(offers, first.id, &Offer::id);
  if (same == offers.end()) {
    offers.insert(offers.begin(), first);
  } else {
    *same = first;
  }
  return offers;
}

void show(const std::function<World()>& load, Server& server, const ViewOptions& options) {
  World world = load_or_refuse(load, server, options);
  Offer first{.id = options.id, .name = world.site().name, .load = load, .adjust = options.adjust};
  if (!options.read_only) first.origin = options.origin;
  std::vector<Offer> offers = offers_with(first, options.read_only ? std::vector<Offer>() : options.offers);
  Gateway gateway(options.feeds);
  Api api(server, gateway, options.access.limits);
  Host host(server, std::move(offers), options.id, std::move(world),
            {.on_command = options.on_command,
             .on_end = options.on_end,
             .before_step = options.before_step,
             .read_only = options.read_only},
            options.editing, &gateway);
  const std::string url = url_of(server, options.access) + (options.opens_editor ? "?edit" : "");
  server.stop_on_interrupt();
  std::cout << "Crossway is running at " << url << " (Ctrl-C stops it)\n";
  if (const auto& tokens = options.access.tokens)
    print_links(url_of(server, options.access), *tokens, options.opens_editor);
  std::cout << std::flush;
  if (opens_browser(options) && !open_in_browser(url)) {
    std::cerr << "No browser could be started: open that address in one.\n";
  }
  host.run({.api = api.handlers()});
}

}  // namespace
}  // namespace serve

void serve_view(const std::function<World()>& load, const ViewOptions& options) {
  const std::unique_ptr<serve::Server> server = serve::listen_on(options.port, options.access);
  serve::show(load, *server, options);
}

}  // namespace crossway
