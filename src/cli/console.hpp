#pragma once

#include <chrono>
#include <string_view>

#include "core/error.hpp"
#include "world/world.hpp"

namespace crossway::cli {

/// Writes to standard output, and throws if that fails.
void print(std::string_view text);
/// Writes "label: message" to standard error.
void tell(std::string_view label, std::string_view message) noexcept;
void warn(const Warnings& warnings);

/// One line on standard error that follows a run and is wiped afterwards. Silent unless that is a terminal.
class Progress {
 public:
  Progress();
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  void show(const World& world);

 private:
  bool on_terminal_;
  std::chrono::steady_clock::time_point next_;
};

}  // namespace crossway::cli
