#include "cli/interrupt.hpp"

#include <atomic>
#include <csignal>
#include <ctime>

namespace crossway::cli {
namespace {

// `timeout` and some shells deliver one request twice, so a repeat counts only after a while.
constexpr std::time_t kPatienceSeconds = 2;

std::atomic<std::time_t> asked_at = 0;

void on_interrupt(int number) {
  const std::time_t now = std::time(nullptr);
  std::time_t first = 0;
  if (asked_at.compare_exchange_strong(first, now) || now - first < kPatienceSeconds) return;
  std::signal(number, SIG_DFL);
  std::raise(number);
}

}  // namespace

void catch_interrupts() {
  std::signal(SIGINT, on_interrupt);
  std::signal(SIGTERM, on_interrupt);
  if (std::signal(SIGHUP, on_interrupt) == SIG_IGN) std::signal(SIGHUP, SIG_IGN);  // Under nohup.
}

bool interrupted() { return asked_at != 0; }

}  // namespace crossway::cli
