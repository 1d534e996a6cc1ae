#include "cli/console.hpp"

#include <unistd.h>

#include <format>
#include <iostream>

#include "cli/output.hpp"

namespace crossway::cli {
namespace {

constexpr std::string_view kWipeLine = "\r\x1b[K";
constexpr std::chrono::milliseconds kRefresh{200};

}  // namespace

void print(std::string_view text) { Output("-").write(text); }

void tell(std::string_view label, std::string_view message) noexcept { std::cerr << label << ": " << message << '\n'; }

void warn(const Warnings& warnings) {
  for (const std::string& warning : warnings) tell("warning", warning);
}

Progress::Progress() : on_terminal_(isatty(STDERR_FILENO) != 0) {}

Progress::~Progress() {
  if (on_terminal_) std::cerr << kWipeLine;
}

void Progress::show(const World& world) {
  if (!on_terminal_) return;
  const auto now = std::chrono::steady_clock::now();
  if (now < next_) return;
  next_ = now + kRefresh;
  const std::optional<double> duration = world.settings().duration;
  const std::string goal =
      duration ? std::format(" of {:g} s ({:.0f}%)", *duration, 100 * world.time() / *duration) : " s";
  const Totals& totals = world.totals();
  std::cerr << std::format("{}{:.0f}{}: {} on the road, {} arrived, {} waiting", kWipeLine, world.time(), goal,
                           totals.running, totals.arrived, totals.waiting_to_enter);
  if (const auto walking = world.walker_totals().walking; walking > 0) std::cerr << ", " << walking << " walking";
}

}  // namespace crossway::cli
