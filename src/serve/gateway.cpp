#include "serve/gateway.hpp"

#include <algorithm>
#include <format>
#include <map>
#include <mutex>
#include <utility>
#include <vector>

#include "live/readings.hpp"
#include "measure/results.hpp"

namespace crossway::serve {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::size_t kMostMessages = 20'000;
constexpr std::size_t kMostWaitingBytes = 32 * live::kMostBytes;
constexpr std::size_t kMostReadings = 1024;
constexpr std::chrono::milliseconds kWatchInterval{100};
constexpr std::chrono::seconds kNoticeInterval{1};

struct Push {
  std::vector<live::Message> messages;
  Gateway::Done done;
  Clock::time_point arrived;
  bool is_too_large = false;
};

struct Read {
  Gateway::Reading reading;
  Gateway::Done done;
};

/// What waits for the engine.
struct Inbox {
  std::vector<Push> pushes;
  std::vector<Read> reads;
  std::size_t messages = 0;
  std::size_t bytes = 0;
  std::optional<live::BrokerStatus> broker;
};

unsigned status_of(const Push& push, const std::vector<live::Verdict>& verdicts) {
  const auto all_from = [&](live::Outcome least) {
    return std::ranges::all_of(verdicts, [&](const live::Verdict& verdict) { return verdict.outcome >= least; });
  };
  if (push.is_too_large) return 413;
  if (verdicts.empty() || !all_from(live::Outcome::Malformed)) return 200;
  return std::ranges::contains(verdicts, live::Outcome::Refused, &live::Verdict::outcome) ? 422 : 400;
}

}  // namespace

struct Gateway::Parts {
  explicit Parts(live::FeedSettings given) : settings(std::move(given)), feeds(settings.stale_after) {}

  [[nodiscard]] double seconds_at(Clock::time_point time) const {
    return std::chrono::duration<double>(time - start).count();
  }
  [[nodiscard]] bool is_in_use() const { return !feeds.all().empty() || broker.has_value(); }

  void take(const Push& push) {
    if (stage.read_only) {
      push.done({403, live::error_json("a replay takes no messages", "run without --replay")});
      return;
    }
    std::vector<live::Verdict> verdicts;
    verdicts.reserve(push.messages.size());
    for (const live::Message& message : push.messages) {
      const auto known = feeds.all().find(message.envelope.feed);
      has_news = has_news || known == feeds.all().end() || !known->second.is_live;
      verdicts.push_back(feeds.take(message, seconds_at(push.arrived)));
    }
    push.done({status_of(push, verdicts), live::receipt_json(feeds.world(), push.messages, verdicts)});
  }

  std::string reading_of(Reading reading, const live::Pace& pace, Clock::time_point now) {
    switch (reading) {
      case Reading::Site:
        if (site.empty()) site = live::site_json(feeds.directory());
        return site;
      case Reading::State:
        return live::state_json(feeds, pace);
      case Reading::Vehicles:
        return live::vehicles_json(feeds.world());
      case Reading::Measures:
        return results_json(meter->results(feeds.world()));
      case Reading::MeasuresCsv:
        return results_csv(meter->results(feeds.world()));
      case Reading::Feeds:
        break;
    }
    return live::status_json(feeds, broker, seconds_at(now));
  }

  void watch(Clock::time_point now) {
    watch_due = now + kWatchInterval;
    has_news = feeds.watch(seconds_at(now)) || has_news;
    if (std::vector<TrackId> lanes = feeds.world().closed_lanes(); lanes != closed_lanes) {
      closed_lanes = std::move(lanes);
      has_news = true;
    }
    if (!std::exchange(has_news, false) && (!is_in_use() || now < notice_due)) return;
    stage.announce("feeds", live::status_json(feeds, broker, seconds_at(now)));
    notice_due = now + kNoticeInterval;
  }

  live::FeedSettings settings;
  Clock::time_point start = Clock::now();

  std::mutex mutex;
  Inbox inbox;
  std::function<void()> wake;

  // On the engine's thread.
  live::Feeds feeds;
  Stage stage;
  std::optional<ResultsMeter> meter;
  std::optional<live::BrokerStatus> broker;
  std::string site;
  std::vector<TrackId> closed_lanes;
  bool has_news = false;
  Clock::time_point watch_due;
  Clock::time_point notice_due;
};

Gateway::Gateway(live::FeedSettings settings) : parts_(std::make_unique<Parts>(std::move(settings))) {}
Gateway::~Gateway() = default;

const live::FeedSettings& Gateway::settings() const { return parts_->settings; }

void Gateway::push(const Delivery& delivery, Done done) {
  std::vector<live::Message> messages = live::read_messages(delivery.text, delivery.feed, delivery.retained);
  const bool is_too_large = delivery.text.size() > live::kMostBytes;
  std::unique_lock lock(parts_->mutex);
  Inbox& inbox = parts_->inbox;
  if (!delivery.is_paced && (inbox.messages >= kMostMessages || inbox.bytes >= kMostWaitingBytes)) {
    lock.unlock();
    done({503, live::error_json("too many messages are waiting for the engine", "send these again")});
    return;
  }
  inbox.messages += std::max<std::size_t>(1, messages.size());
  inbox.bytes += is_too_large ? 0 : delivery.text.size();
  inbox.pushes.push_back({std::move(messages), std::move(done), Clock::now(), is_too_large});
  if (parts_->wake) parts_->wake();
}

bool Gateway::is_busy() const {
  const std::scoped_lock lock(parts_->mutex);
  return parts_->inbox.messages >= kMostMessages / 2 || parts_->inbox.bytes >= kMostWaitingBytes / 2;
}

void Gateway::read(Reading reading, Done done) {
  std::unique_lock lock(parts_->mutex);
  if (parts_->inbox.reads.size() >= kMostReadings) {
    lock.unlock();
    done({503, live::error_json("too many readings are waiting for the engine", "ask again")});
    return;
  }
  parts_->inbox.reads.push_back({reading, std::move(done)});
  if (parts_->wake) parts_->wake();
}

void Gateway::report(const live::BrokerStatus& broker) {
  const std::scoped_lock lock(parts_->mutex);
  parts_->inbox.broker = broker;
  if (parts_->wake) parts_->wake();
}

void Gateway::attach(const World& world, Stage stage) {
  Parts& parts = *parts_;
  parts.stage = std::move(stage);
  parts.feeds.attach(world, parts.stage.command, parts.stage.continues);
  parts.meter.emplace(world);
  parts.site.clear();
  parts.closed_lanes.clear();
  parts.has_news = parts.is_in_use();
  ++worlds_;
  const std::scoped_lock lock(parts.mutex);
  parts.wake = parts.stage.wake;
}

void Gateway::detach() {
  const std::scoped_lock lock(parts_->mutex);
  parts_->wake = nullptr;
}

void Gateway::record(const World& world) { parts_->meter->record(world); }

Runner::Wishes Gateway::attend(const Controls& controls, bool is_over) {
  Parts& parts = *parts_;
  std::unique_lock lock(parts.mutex);
  // Taken with the inbox, so that an engine that was held up never mistakes that for a feed's silence.
  const Clock::time_point now = Clock::now();
  const Inbox inbox = std::exchange(parts.inbox, {});
  lock.unlock();

  if (inbox.broker) {
    parts.broker = inbox.broker;
    parts.has_news = true;
  }
  for (const Push& push : inbox.pushes) parts.take(push);
  if (now >= parts.watch_due) parts.watch(now);
  std::map<Reading, std::string> readings;
  for (const Read& read : inbox.reads) {
    std::string& json = readings[read.reading];
    if (json.empty()) json = parts.reading_of(read.reading, {controls.paused, controls.speed, is_over}, now);
    read.done({200, json});
  }
  if (!parts.is_in_use()) return {};
  return {.next_visit = parts.watch_due, .awaits_more = parts.feeds.is_any_live()};
}

}  // namespace crossway::serve
