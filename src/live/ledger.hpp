#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "live/message.hpp"

namespace crossway::live {

enum class Outcome : std::uint8_t { Accepted, Repeated, Late, Malformed, Refused };

struct Verdict {
  Outcome outcome = Outcome::Accepted;
  std::string cause;
};

/// Tells how long a message was on its way, whatever the sender's clock is set to: the quickest so far took no time.
class SenderClock {
 public:
  /// Seconds. Messages that stay more than `limit` behind, for longer than that, mean that the clock was put back.
  double age_of(double sent, double arrived, double limit);
  /// Times of different eras cannot be compared.
  [[nodiscard]] std::uint32_t era() const { return era_; }

 private:
  struct Reading {
    double arrived = 0;
    double lag = 0;
  };

  std::optional<Reading> quickest_;
  std::optional<Reading> behind_;
  std::uint32_t era_ = 0;
};

/// What one feed has sent, as far as is needed to know a message that comes twice or out of order.
class Ledger {
 public:
  /// A message's place in its feed.
  struct Stamp {
    std::uint32_t run = 0;  ///< Rises when the sender starts again.
    std::optional<std::uint64_t> seq;
    std::uint32_t era = 0;
    std::optional<double> time;
  };

  /// Changes nothing: a restart counts only once one of its messages is accepted.
  [[nodiscard]] Stamp stamp(const Envelope& envelope, bool is_stale) const;
  /// Whether it has been here before.
  [[nodiscard]] Verdict judge(const Envelope& envelope, const Stamp& stamp) const;
  /// Whether a later message has set the same thing.
  [[nodiscard]] bool is_overtaken(const std::string& subject, const Stamp& stamp) const;
  /// One that is `lasting` may be retained by a broker, and so come again.
  void accept(const Envelope& envelope, const Stamp& stamp, bool lasting);
  void note(const std::string& subject, const Stamp& stamp) { subjects_[subject] = stamp; }

  SenderClock& clock() { return clock_; }
  /// How many keys it remembers.
  [[nodiscard]] std::size_t size() const { return order_.size(); }
  void forget_oldest(std::size_t count);

 private:
  using Position = std::pair<std::uint32_t, std::uint64_t>;  ///< A run and a seq.
  struct Entry {
    std::uint64_t key = 0;
    std::optional<Position> position;
  };

  [[nodiscard]] bool has_restarted(const Envelope& envelope, bool is_stale) const;
  [[nodiscard]] bool is_forgotten(Position position) const;
  void remember(std::uint64_t key, std::uint64_t content, std::optional<Position> position = {});

  std::unordered_map<std::uint64_t, std::uint64_t> contents_;  ///< By key.
  std::deque<Entry> order_;
  std::optional<Position> forgotten_;
  std::map<std::string, Stamp> subjects_;
  std::deque<std::pair<std::string, std::uint32_t>> sessions_;  ///< The last few, with their runs.
  std::uint32_t run_ = 0;
  std::optional<std::uint64_t> lowest_;  ///< Of this run, as are the next two.
  std::uint64_t highest_ = 0;
  std::optional<double> highest_time_;
  SenderClock clock_;
};

}  // namespace crossway::live
