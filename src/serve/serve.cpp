#include "serve/serve.hpp"

#include <exception>
#include <iostream>
#include <memory>
#include <system_error>
#include <thread>

#include "serve/browser.hpp"
#include "serve/exhibit.hpp"
#include "serve/pages.hpp"
#include "serve/questions.hpp"
#include "serve/runner.hpp"
#include "serve/server.hpp"

namespace crossway {
namespace serve {
namespace {

constexpr int kDefaultPort = 8642;
constexpr int kHighestPort = 65535;
constexpr std::chrono::seconds kRefusalShownFor{5};

std::unique_ptr<Server> listen_on(int port) {
  const auto refuse = [&](const std::string& reason) {
    return InputError({.file = "--port"}, "cannot listen on port " + std::to_string(port) + ": " + reason,
                      "choose another port, or leave --port out to get a free one");
  };
  if (port < 0 || port > kHighestPort) throw refuse("ports go from 1 to 65535");
  try {
    return std::make_unique<Server>(port == 0 ? kDefaultPort : port);
  } catch (const std::system_error& error) {
    if (port != 0) throw refuse(error.code().message());
    return std::make_unique<Server>(0);
  }
}

std::string url_of(const Server& server) { return "http://127.0.0.1:" + std::to_string(server.port()) + "/"; }

void show_refusal(Server& server, std::string_view message, const ViewOptions& options) {
  const bool opened = options.open_browser && open_in_browser(url_of(server));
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

/// Runs the engine on a thread of its own for as long as the server serves. A failure of the engine ends both.
void run_together(Runner& runner, Server& server, const Handlers& handlers) {
  std::exception_ptr failure;
  {
    const std::jthread engine([&](const std::stop_token& stop) {
      try {
        runner.run(stop);
      } catch (...) {
        failure = std::current_exception();
        server.stop();
      }
    });
    server.run(handlers);
  }
  if (failure) std::rethrow_exception(failure);
}

void show(World world, Server& server, const ViewOptions& options) {
  Exhibit exhibit(world, [&](const std::string& topic, const std::string& value) {
    server.announce(topic, "{\"notices\":{\"" + topic + "\":" + value + "}}");
  });
  Runner runner(std::move(world), [&](std::string frame) { server.broadcast(std::move(frame)); });
  runner.observe([&](const World& now) {
    const double start = now.settings().clock_start;
    exhibit.lighting().set_time_of_day((start == 0 ? 15 * 3600 : start) + now.time());
  });
  const auto get = [&](std::string_view path) { return exhibit.get(path); };
  const auto talk = [&](ClientId client, std::string_view text) {
    if (const auto order = parse_order(text)) {
      runner.submit(*order);
      return;
    }
    runner.visit([&server, client, question = std::string(text)](const World& now) {
      if (auto reply = answer(now, question)) server.tell(client, std::move(*reply));
    });
  };

  server.stop_on_interrupt();
  std::cout << "Crossway is running at " << url_of(server) << " (Ctrl-C stops it)\n" << std::flush;
  if (options.open_browser && !open_in_browser(url_of(server))) {
    std::cerr << "No browser could be started: open that address in one.\n";
  }
  run_together(runner, server, {.get = get, .talk = talk});
}

}  // namespace
}  // namespace serve

void serve_view(const std::function<World()>& load, const ViewOptions& options) {
  const std::unique_ptr<serve::Server> server = serve::listen_on(options.port);
  serve::show(serve::load_or_refuse(load, *server, options), *server, options);
}

}  // namespace crossway
