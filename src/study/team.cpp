#include "study/team.hpp"

#include <algorithm>
#include <format>
#include <ranges>
#include <sstream>
#include <thread>
#include <utility>

namespace crossway::study {
namespace {

using Clock = std::chrono::steady_clock;

// A message starts with one of these. From rank 0:
constexpr char kDo = 'D';  // A run's index.
constexpr char kGoHome = 'G';
// To rank 0:
constexpr char kHello = 'H';   // Its threads, its engine's key and its runs' key.
constexpr char kResult = 'R';  // A run's index and its record.
constexpr char kAlive = 'A';
constexpr char kInterrupted = 'I';
constexpr char kBadInput = 'B';  // The error.
constexpr char kFailure = 'F';   // Likewise.
constexpr char kLeaving = 'L';

constexpr std::string_view kSameInput = "give every rank the same command and the same files";
constexpr int kBeatsInPatience = 20;

std::uint64_t key_of(std::span<const Run> runs) {
  std::uint64_t key = 0;
  for (const Run& run : runs) key = hash_bytes(std::to_string(run.key()), key);
  return key;
}

}  // namespace

Team::Team(std::unique_ptr<Ranks> ranks, std::chrono::milliseconds patience)
    : ranks_(std::move(ranks)), patience_(patience), helpers_(static_cast<std::size_t>(ranks_->size())) {
  helpers_.front() = {.has_greeted = true, .has_left = true};
}

Team::~Team() {
  try {
    if (leads()) {
      dismiss();
    } else {
      leave();
    }
  } catch (...) {
    ranks_->abort();
  }
}

void Team::gather(std::span<const Run> runs, const std::function<bool()>& is_interrupted) {
  key_ = key_of(runs);
  for (listen(); !std::ranges::all_of(helpers_, &Helper::has_greeted); listen()) {
    if (is_interrupted()) throw Interrupted();
    std::this_thread::sleep_for(kPoll);
  }
}

std::vector<Finished> Team::exchange(Crew& crew) {
  std::vector<Finished> finished = listen();
  for (int rank = 1; rank < ranks_->size(); ++rank) {
    for (int& room = helpers_[rank].free_threads; room > 0; --room) {
      const std::optional<std::size_t> run = crew.give_away();
      if (!run) return finished;
      ranks_->send(rank, kDo + std::to_string(*run));
    }
  }
  return finished;
}

std::vector<std::size_t> Team::shares() const {
  return helpers_ | std::views::drop(1) | std::views::transform(&Helper::finished) | std::ranges::to<std::vector>();
}

std::vector<Finished> Team::listen() {
  std::vector<Finished> finished;
  while (const auto message = ranks_->receive()) hear(message->from, message->text, finished);
  if (const int rank = silent_rank(); rank > 0) {
    throw std::runtime_error(
        std::format("rank {} has stopped answering\n  fix: check its machine, and run the same "
                    "command again to resume",
                    rank));
  }
  return finished;
}

void Team::hear(int from, std::string_view text, std::vector<Finished>& finished) {
  Helper& helper = helpers_.at(from);
  helper.silence = {};
  const Source source{std::format("rank {}", from)};
  const std::string_view rest = text.substr(1);
  std::istringstream words{std::string(rest)};
  switch (text.front()) {
    case kHello: {
      std::uint64_t engine = 0;
      std::uint64_t key = 0;
      words >> helper.free_threads >> engine >> key;
      helper.has_greeted = true;
      if (engine != engine_key()) {
        throw InputError(source, "it runs another build of Crossway than rank 0", "copy one build to every machine");
      }
      if (key != key_)
        throw InputError(source, "its scenarios, options or seeds differ from those of rank 0", kSameInput);
      break;
    }
    case kResult: {
      std::size_t run = 0;
      std::string record;
      words >> run >> record;
      finished.push_back({run, decode(record).value()});
      ++helper.free_threads;
      ++helper.finished;
      break;
    }
    case kInterrupted:
      throw Interrupted();
    case kBadInput:
      throw InputError(source, rest.substr(0, rest.find('\n')), kSameInput);
    case kFailure:
      throw std::runtime_error(std::format("{} failed: {}", source.file, rest));
    default:
      helper.has_left = helper.has_left || text.front() == kLeaving;
  }
}

int Team::silent_rank() {
  // Time in which this rank was itself busy or suspended does not count. Nor does the time that a layout takes.
  const Clock::time_point now = Clock::now();
  const auto passed = std::min<Clock::duration>(now - std::exchange(last_look_, now), patience_ / kBeatsInPatience);
  for (Helper& helper : helpers_) {
    if (helper.has_greeted && !helper.has_left) helper.silence += passed;
  }
  const auto silent = std::ranges::find_if(helpers_, [&](const Helper& helper) { return helper.silence > patience_; });
  return silent == helpers_.end() ? 0 : static_cast<int>(silent - helpers_.begin());
}

void Team::dismiss() {
  for (int rank = 1; rank < ranks_->size(); ++rank) ranks_->send(rank, {kGoHome});
  while (!std::ranges::all_of(helpers_, &Helper::has_left)) {
    if (const auto message = ranks_->receive()) {
      helpers_.at(message->from).has_left = message->text.front() == kLeaving;
    } else if (silent_rank() > 0) {
      ranks_->abort();
      return;
    } else {
      std::this_thread::sleep_for(kPoll);
    }
  }
}

void Team::assist(std::span<const Run> runs, int threads, const std::function<bool()>& is_interrupted) {
  Crew crew(runs, std::min(static_cast<std::size_t>(threads), runs.size()));
  ranks_->send(0, std::format("{}{} {} {}", kHello, threads, engine_key(), key_of(runs)));
  for (Clock::time_point next_beat = Clock::now(); !is_dismissed_;) {
    if (is_interrupted()) throw Interrupted();
    for (const auto& [run, record] : crew.collect(kPoll)) {
      ranks_->send(0, std::format("{}{} {}", kResult, run, encode(record)));
    }
    if (Clock::now() >= next_beat) {
      ranks_->send(0, {kAlive});
      next_beat = Clock::now() + (patience_ / kBeatsInPatience);
    }
    while (const auto message = ranks_->receive()) {
      is_dismissed_ = message->text.front() == kGoHome;
      if (!is_dismissed_) crew.add(std::stoul(message->text.substr(1)));
    }
  }
}

void Team::report_failure(const std::exception& failure) {
  char kind = kFailure;
  if (dynamic_cast<const Interrupted*>(&failure) != nullptr) kind = kInterrupted;
  if (dynamic_cast<const InputError*>(&failure) != nullptr) kind = kBadInput;
  ranks_->send(0, kind + std::string(failure.what()));
  has_reported_ = true;
}

void Team::leave() {
  // Rank 0 may be waiting for its greeting.
  if (!is_dismissed_ && !has_reported_) ranks_->send(0, kBadInput + std::string("it has no study to run"));
  while (!is_dismissed_) {
    const auto message = ranks_->receive();
    is_dismissed_ = message && message->text.front() == kGoHome;
    if (!message) std::this_thread::sleep_for(kPoll);
  }
  ranks_->send(0, {kLeaving});
}

}  // namespace crossway::study
