#include "live/ledger.hpp"

#include <algorithm>
#include <cmath>
#include <format>

namespace crossway::live {
namespace {

constexpr std::size_t kMostSessions = 16;
/// Far more than any real clock drifts.
constexpr double kDrift = 0.001;
/// A seq that is this far below a run's first was not merely overtaken by it.
constexpr std::uint64_t kMostOvertaken = 16;

std::uint64_t key_of(const std::string& text) { return std::hash<std::string>()(text); }
std::uint64_t id_key(const Envelope& envelope) {
  return key_of(std::format("i {} {} {}", envelope.part, envelope.id, envelope.session));
}
std::uint64_t seq_key(const Envelope& envelope, std::uint32_t run) {
  return key_of(std::format("s {} {} {}", envelope.part, *envelope.seq, run));
}
std::uint64_t content_key(const Envelope& envelope) {
  return key_of(std::format("c {} {}", envelope.part, envelope.content));
}

}  // namespace

double SenderClock::age_of(double sent, double arrived, double limit) {
  const Reading now{.arrived = arrived, .lag = arrived - sent};
  const double least = quickest_ ? quickest_->lag + (kDrift * (arrived - quickest_->arrived)) : now.lag;
  if (now.lag <= least) quickest_ = now;
  const double age = std::max(0.0, now.lag - least);
  if (age <= limit) {
    behind_.reset();
  } else if (!behind_ || std::abs(now.lag - behind_->lag) > std::max(1.0, limit / 2)) {
    // A backlog comes faster than it was sent, so its lag keeps changing.
    behind_ = now;
  } else if (arrived - behind_->arrived > limit) {
    quickest_ = now;
    behind_.reset();
    ++era_;
    return 0;
  }
  return age;
}

Ledger::Stamp Ledger::stamp(const Envelope& envelope, bool is_stale) const {
  Stamp stamp{.run = run_, .seq = envelope.seq, .era = clock_.era(), .time = envelope.time};
  if (!envelope.session.empty()) {
    const auto known = std::ranges::find(sessions_, envelope.session, &decltype(sessions_)::value_type::first);
    stamp.run = known == sessions_.end() ? run_ + 1 : known->second;
  } else if (envelope.seq && has_restarted(envelope, is_stale)) {
    ++stamp.run;
  }
  return stamp;
}

/// For a sender that gives no session.
bool Ledger::has_restarted(const Envelope& envelope, bool is_stale) const {
  const std::uint64_t seq = *envelope.seq;
  if (!lowest_ || seq > highest_ || envelope.retained) return false;
  const auto seen = contents_.find(seq_key(envelope, run_));
  if (seen != contents_.end() && seen->second == envelope.content) return false;
  if (seq == highest_ && !is_stale) return false;
  if (envelope.time && highest_time_ && *envelope.time > *highest_time_) return true;
  const bool is_used = seen != contents_.end() || is_forgotten({run_, seq}) || seq + kMostOvertaken < *lowest_;
  return is_used && (is_stale || seq <= 1);
}

bool Ledger::is_forgotten(Position position) const { return forgotten_ && position <= *forgotten_; }

Verdict Ledger::judge(const Envelope& envelope, const Stamp& stamp) const {
  if (!envelope.id.empty() && contents_.contains(id_key(envelope))) {
    return {Outcome::Repeated, "a message with this id has been accepted"};
  }
  if ((envelope.time || envelope.retained) && contents_.contains(content_key(envelope))) {
    return {Outcome::Repeated, "the same message has been accepted"};
  }
  if (!envelope.seq) return {};
  if (const auto seen = contents_.find(seq_key(envelope, stamp.run)); seen != contents_.end()) {
    if (seen->second == envelope.content) return {Outcome::Repeated, "a message with this seq has been accepted"};
    return {Outcome::Refused, R"(another message had this seq; a sender that starts again gives a new "session")"};
  }
  if (is_forgotten({stamp.run, *envelope.seq})) return {Outcome::Late, "its seq is older than any that is remembered"};
  return {};
}

bool Ledger::is_overtaken(const std::string& subject, const Stamp& stamp) const {
  const auto found = subjects_.find(subject);
  if (found == subjects_.end()) return false;
  const Stamp& last = found->second;
  if (stamp.run != last.run) return stamp.run < last.run;
  if (stamp.seq && last.seq) return *stamp.seq < *last.seq;
  return stamp.time && last.time && stamp.era == last.era && *stamp.time < *last.time;
}

void Ledger::accept(const Envelope& envelope, const Stamp& stamp, bool lasting) {
  if (stamp.run > run_) {
    run_ = stamp.run;
    lowest_.reset();
    if (!envelope.session.empty()) sessions_.emplace_back(envelope.session, run_);
    if (sessions_.size() > kMostSessions) sessions_.pop_front();
  }
  if (!envelope.id.empty()) remember(id_key(envelope), envelope.content);
  if (lasting || (envelope.time && envelope.id.empty())) remember(content_key(envelope), envelope.content);
  if (!envelope.seq) return;
  const std::uint64_t seq = *envelope.seq;
  remember(seq_key(envelope, stamp.run), envelope.content, Position(stamp.run, seq));
  if (stamp.run < run_) return;
  if (!lowest_) highest_time_.reset();
  highest_ = lowest_ ? std::max(highest_, seq) : seq;
  lowest_ = std::min(lowest_.value_or(seq), seq);
  highest_time_ = std::max(highest_time_, envelope.time);
}

void Ledger::remember(std::uint64_t key, std::uint64_t content, std::optional<Position> position) {
  if (contents_.emplace(key, content).second) order_.push_back({.key = key, .position = position});
}

void Ledger::forget_oldest(std::size_t count) {
  for (; count > 0 && !order_.empty(); --count) {
    contents_.erase(order_.front().key);
    forgotten_ = std::max(forgotten_, order_.front().position);
    order_.pop_front();
  }
  // An emptied table would keep its buckets.
  if (contents_.bucket_count() > 4 * contents_.size()) contents_.rehash(0);
}

}  // namespace crossway::live
