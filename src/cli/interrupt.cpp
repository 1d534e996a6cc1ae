#include "cli/interrupt.hpp"

#include <unistd.h>
#include <atomic>
#include <csignal>
#include <ctime>
#include <initializer_list>
#include <string_view>
#include <tuple>

namespace crossway::cli {
namespace {

// `timeout` and some shells deliver one request twice, so a repeat counts only after a while.
constexpr std::time_t kPatienceSeconds = 2;

std::atomic<std::time_t> asked_at = 0;

void stop_at_once(int number) {
  constexpr std::string_view kMessage = "error: interrupted. Each file is whole: it is either finished or as it was\n";
  std::ignore = write(STDERR_FILENO, kMessage.data(), kMessage.size());
  std::signal(number, SIG_DFL);
  std::raise(number);
}

void on_interrupt(int number) {
  const std::time_t now = std::time(nullptr);
  std::time_t first = 0;
  if (!asked_at.compare_exchange_strong(first, now) && now - first >= kPatienceSeconds) stop_at_once(number);
}

}  // namespace

void explain_interrupts() {
  for (const int number : {SIGINT, SIGTERM}) {
    if (std::signal(number, stop_at_once) == SIG_IGN) std::signal(number, SIG_IGN);  // In the background.
  }
}

void catch_interrupts() {
  std::signal(SIGINT, on_interrupt);
  std::signal(SIGTERM, on_interrupt);
  if (std::signal(SIGHUP, on_interrupt) == SIG_IGN) std::signal(SIGHUP, SIG_IGN);  // Under nohup.
}

bool interrupted() { return asked_at != 0; }

}  // namespace crossway::cli
