#include "serve/window.hpp"

#include "serve/daylight.hpp"
#include "serve/pages.hpp"

namespace crossway::serve {
namespace {

constexpr std::chrono::milliseconds kBetweenFrames{30};
constexpr std::size_t kMostQuestions = 256;

}  // namespace

Window::Window(const World& world, std::mutex& guard, int port)
    : world_(&world),
      guard_(&guard),
      server_(port),
      exhibit_(
          world,
          [this](const std::string& topic, const std::string& value) {
            server_.announce(topic, notice_of(topic, value));
          },
          fresh_token(), true),
      encoder_(world.site()),
      description_(R"({"viewOnly":true,)" + std::string(exhibit_.get("/site.json").body.substr(1))),
      settings_{.sun_start = sun_start_of(world.settings())},
      records_(world) {
  const auto get = [this](std::string_view path) {
    return path == "/site.json" ? Reply{.type = kJson, .body = description_} : exhibit_.get(path);
  };
  const auto talk = [this](ClientId client, std::string_view text) {
    const std::scoped_lock lock(questions_mutex_);
    if (questions_.size() < kMostQuestions) questions_.emplace_back(client, text);
  };
  server_.post([this] { keep_watch(); });
  thread_ = std::jthread([this, get, talk] { server_.run({.get = get, .talk = talk}); });
}

Window::~Window() { server_.stop(); }

void Window::record() {
  records_.record(*world_);
  has_changed_ = true;
  if (std::chrono::steady_clock::now() >= served_at_ + kBetweenFrames) serve_viewers();
}

void Window::start_over() {
  records_ = Records(*world_);
  has_changed_ = true;
  server_.hang_up();
}

/// On the serving thread, for while the program is not stepping. It never waits for one that is.
void Window::keep_watch() {
  if (const std::unique_lock lock(*guard_, std::try_to_lock); lock) serve_viewers();
  server_.post_after(kBetweenFrames, [this] { keep_watch(); });
}

void Window::serve_viewers() {
  const World& world = *world_;
  served_at_ = std::chrono::steady_clock::now();
  std::unique_lock lock(questions_mutex_);
  const auto questions = std::exchange(questions_, {});
  lock.unlock();
  for (const auto& [client, text] : questions) {
    if (std::optional<std::string> reply = answer(world, records_, text)) server_.tell(client, std::move(*reply));
  }
  if (!std::exchange(has_changed_, false)) return;
  exhibit_.lighting().set_time_of_day(settings_.sun_start + world.time());
  server_.announce("settings", notice_of("settings", describe_settings(world, settings_)));
  world.capture(frame_);
  server_.broadcast(encoder_.encode(frame_, world.totals(), {.demand = world.demand_scale()}, world.finished()));
}

}  // namespace crossway::serve
