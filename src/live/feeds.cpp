#include "live/feeds.hpp"

#include <algorithm>
#include <format>
#include <ranges>
#include <utility>

#include "traffic/feed.hpp"
#include "world/state.hpp"

namespace crossway::live {
namespace {

using Order = ControlSignal::Order;

/// Commands wait in a world that is paused.
constexpr std::size_t kMostCommands = 100'000;
constexpr std::uint64_t kMostVehicles = 1'000'000;
constexpr const char* kOvertaken = "a later message has set the same thing";

/// It says how things are until further notice, and so may come from a broker's retained message.
bool is_lasting(const Message& message) {
  return std::holds_alternative<Demand>(message.body) || std::holds_alternative<Closure>(message.body);
}

/// It is worth nothing once it is old. A vehicle that was counted is always worth having.
bool is_perishable(const Message& message) {
  if (const auto* hit = std::get_if<DetectorHit>(&message.body)) return !hit->vehicle;
  return std::holds_alternative<SignalState>(message.body) || std::holds_alternative<Heartbeat>(message.body);
}

void hear(Feed& feed, const Message& message, double now) {
  feed.heard = std::max(feed.heard, now);
  feed.is_live = true;
  if (!message.envelope.period) return;
  feed.period = *message.envelope.period;
  const auto* state = std::get_if<SignalState>(&message.body);
  if (state == nullptr && !std::holds_alternative<Heartbeat>(message.body)) return;
  feed.signal_period = feed.period;
  if (state == nullptr || state->order == Order::Mirror) feed.state_period = feed.period;
}

}  // namespace

void Feeds::attach(const World& world, Commander commander, bool continues) {
  world_ = &world;
  command_ = std::move(commander);
  directory_.emplace(world.shared_site());
  auto holds = std::exchange(holds_, {});
  const auto lasting = std::exchange(lasting_, {});
  asked_ = 0;
  if (!continues) return;
  for (Hold& hold : holds | std::views::values) reissue(std::move(hold));
  for (const Message& message : lasting | std::views::values) {
    try {
      for (const Action& action : actions_for(message, *directory_, world)) carry_out(message, action);
    } catch (const Refused&) {
      continue;  // The edit took its lane or its flow away.
    }
  }
}

void Feeds::reissue(Hold hold) {
  SignalId signal;
  try {
    signal = directory_->signal(hold.message.junction);
    if (hold.in_force) hold.command = std::get<ControlSignal>(actions_for(hold.message, *directory_, *world_).front());
  } catch (const Refused&) {
    // The controller may have come over with the feed's last lights.
    if (signal) command_(ControlSignal{.signal = signal, .order = Order::Resume});
    return;
  }
  if (hold.in_force) command_(hold.command);
  holds_[directory_->name_of(signal)] = std::move(hold);
}

Verdict Feeds::take(const Message& message, double now) {
  Feed* feed = feed_for(message.envelope.feed, now);
  Verdict verdict;
  if (!message.fault.empty()) {
    verdict = {Outcome::Malformed, message.fault};
  } else if (feed == nullptr) {
    verdict = {Outcome::Refused, std::format("there are {} live feeds already", kMostFeeds)};
  } else {
    try {
      verdict = weigh(*feed, message, now);
    } catch (const Refused& refusal) {
      verdict = {Outcome::Refused, refusal.what()};
    }
  }
  ++totals_.at(std::to_underlying(verdict.outcome));
  if (feed == nullptr) return verdict;
  ++feed->tally.at(std::to_underlying(verdict.outcome));
  const bool is_routine = verdict.outcome == Outcome::Repeated || verdict.outcome == Outcome::Late;
  if (!is_routine && !verdict.cause.empty()) feed->last_fault = verdict.cause;
  return verdict;
}

/// When there are too many, one that is stale makes room: first of those that never sent anything of use.
Feed* Feeds::feed_for(const std::string& name, double now) {
  if (feeds_.size() >= kMostFeeds && !feeds_.contains(name)) {
    const auto least = std::ranges::min_element(feeds_, {}, [](const auto& entry) {
      return std::tuple(entry.second.is_live, entry.second.tally.front() > 0, entry.second.heard);
    });
    if (least->second.is_live) return nullptr;
    remembered_ -= least->second.ledger.size();
    feeds_.erase(least);
  }
  const auto [entry, is_new] = feeds_.try_emplace(name);
  if (is_new) entry->second.heard = now;
  return &entry->second;
}

Verdict Feeds::weigh(Feed& feed, const Message& message, double now) {
  const Envelope& envelope = message.envelope;
  Ledger& ledger = feed.ledger;
  Ledger::Stamp stamp = ledger.stamp(envelope, !feed.is_live);
  if (Verdict verdict = ledger.judge(envelope, stamp); verdict.outcome != Outcome::Accepted) return verdict;
  if (envelope.retained && !is_lasting(message)) {
    return {Outcome::Late, "the broker retained it, so its age is not known; publish it without the retain flag"};
  }
  if (envelope.time && is_perishable(message)) {
    const double age = ledger.clock().age_of(*envelope.time, now, stale_after_);
    if (age > stale_after_) return {Outcome::Late, std::format("it was {:.1f} s on its way", age)};
    stamp.era = ledger.clock().era();
  }
  const auto is_overtaken = [&](const Action& action) { return ledger.is_overtaken(subject_of(action), stamp); };
  // Before its lights are looked at: a fault in an old state says nothing of those that show now.
  if (std::holds_alternative<SignalState>(message.body) &&
      is_overtaken(ControlSignal{.signal = directory_->signal(message.junction)})) {
    return {Outcome::Late, kOvertaken};
  }
  std::vector<Action> actions = checked_actions(message, now);
  if (std::erase_if(actions, is_overtaken) > 0 && actions.empty()) return {Outcome::Late, kOvertaken};
  check_room(actions);

  for (const Action& action : actions) {
    if (const std::string subject = subject_of(action); !subject.empty()) ledger.note(subject, stamp);
    carry_out(message, action);
  }
  remembered_ -= ledger.size();
  ledger.accept(envelope, stamp, is_lasting(message));
  remembered_ += ledger.size();
  trim();
  hear(feed, message, now);
  return {Outcome::Accepted, remark_on(message, *directory_)};
}

std::vector<Action> Feeds::checked_actions(const Message& message, double now) {
  if (world_->settings().duration && world_->finished()) throw Refused("the run is over; give it a longer --duration");
  const bool is_signal = std::holds_alternative<SignalState>(message.body);
  const auto held = is_signal ? holds_.find(directory_->name_of(directory_->signal(message.junction))) : holds_.end();
  if (held == holds_.end() || !held->second.in_force) return actions_for(message, *directory_, *world_);
  Hold& hold = held->second;
  if (hold.feed != message.envelope.feed) {
    throw Refused(std::format(R"(feed "{}" controls "{}", until it is stale or resumes)", hold.feed, held->first));
  }
  try {
    return actions_for(message, *directory_, *world_);
  } catch (const Refused&) {
    // The real lights have moved on, so heartbeats must not keep the last good state up for ever.
    if (std::get<SignalState>(message.body).order == Order::Mirror && !hold.faulty_since) hold.faulty_since = now;
    throw;
  }
}

void Feeds::check_room(const std::vector<Action>& actions) {
  if (!actions.empty() && world_->state().commands.size() >= kMostCommands) {
    throw Refused(std::format("{} commands are waiting for the run to go on", kMostCommands));
  }
  std::uint64_t vehicles = 0;
  for (const Action& action : actions) {
    if (const auto* request = std::get_if<RequestVehicles>(&action)) vehicles += request->count;
  }
  if (vehicles == 0) return;
  // The world would drop those that are too many, and it hears of them only in its next step.
  if (std::exchange(asked_at_, moment_of(*world_)) != moment_of(*world_)) asked_ = 0;
  if (vehicles + asked_ + world_->state().traffic.expected.size() > traffic::kMostExpected) {
    throw Refused(std::format("more than {} vehicles would be asked for ahead of their time", traffic::kMostExpected));
  }
  if (world_->totals().waiting_to_enter >= kMostVehicles) {
    throw Refused(std::format("{} vehicles are waiting to enter already", kMostVehicles));
  }
}

void Feeds::carry_out(const Message& message, const Action& action) {
  if (const auto* command = std::get_if<ControlSignal>(&action)) {
    control(message, *command);
    return;
  }
  command_(action);
  if (const auto* request = std::get_if<RequestVehicles>(&action)) {
    asked_ += request->count;
  } else if (const auto* closure = std::get_if<CloseLane>(&action)) {
    const Track& lane = world_->site().tracks[closure->lane];
    lasting_[subject_of(action)] = {
        .body = Closure{.road = world_->site().links[lane.link].name, .lane = lane.index, .closed = closure->closed}};
  } else if (std::holds_alternative<SetFlowScale>(action)) {
    lasting_[subject_of(action)] = message;
  }
}

void Feeds::control(const Message& message, const ControlSignal& command) {
  const std::string& name = directory_->name_of(command.signal);
  const auto held = holds_.find(name);
  const auto what = [](const ControlSignal& each) { return std::tie(each.order, each.plan, each.phase, each.aspects); };
  // Controllers say the same ten times a second, which a recording need not.
  if (held == holds_.end() || !held->second.in_force || what(held->second.command) != what(command)) command_(command);
  if (command.order == Order::Resume) {
    holds_.erase(name);
    return;
  }
  Hold& hold = holds_[name] = {.feed = message.envelope.feed, .message = message, .command = command};
  // An edit may add a second signal.
  if (hold.message.junction.empty()) hold.message.junction = name;
}

/// The busiest feed forgets first, so that a slow one remembers for long.
void Feeds::trim() {
  if (remembered_ <= most_remembered_) return;
  const auto size = [](const auto& entry) { return entry.second.ledger.size(); };
  Ledger& largest = std::ranges::max_element(feeds_, {}, size)->second.ledger;
  remembered_ -= largest.size();
  largest.forget_oldest(4 + (largest.size() / 16));
  remembered_ += largest.size();
}

/// Empty for an action that adds to what is there, and so may come in any order.
std::string Feeds::subject_of(const Action& action) const {
  const Site& site = directory_->site();
  if (const auto* command = std::get_if<ControlSignal>(&action)) return "signal " + site.signals[command->signal].name;
  if (const auto* closure = std::get_if<CloseLane>(&action)) return "lane " + site.tracks[closure->lane].name;
  if (const auto* scale = std::get_if<SetFlowScale>(&action)) return "flow " + site.flows[scale->flow].name;
  return std::holds_alternative<SetDemandScale>(action) ? "demand" : "";
}

bool Feeds::watch(double now) {
  bool has_changed = false;
  for (auto& [name, feed] : feeds_) {
    const double silence = now - feed.heard;
    if (!feed.is_live || silence <= stale_after_ || silence <= patience_with(name)) continue;
    feed.is_live = false;
    has_changed = true;
  }
  for (Hold& hold : holds_ | std::views::values) {
    if (!hold.in_force) continue;
    const bool is_faulty = hold.faulty_since && now - *hold.faulty_since > stale_after_;
    if (!is_faulty && feeds_.at(hold.feed).is_live) continue;
    command_(ControlSignal{.signal = hold.command.signal, .order = Order::Resume});
    hold.in_force = false;
    has_changed = true;
  }
  return has_changed;
}

bool Feeds::is_any_live() const { return std::ranges::any_of(feeds_ | std::views::values, &Feed::is_live); }

double Feeds::patience_with(const std::string& feed) const {
  const Feed& own = feeds_.at(feed);
  double period = own.period;
  if (period == own.signal_period && period == own.state_period) return stale_after_ + period;
  for (const Hold& hold : holds_ | std::views::values) {
    if (!hold.in_force || hold.feed != feed) continue;
    if (hold.command.order == Order::Mirror) return stale_after_ + own.state_period;
    period = own.signal_period;
  }
  return stale_after_ + period;
}

}  // namespace crossway::live
