#include <unistd.h>

#include <tuple>

#include "core/processor.hpp"

namespace crossway::cli {
namespace {

void refuse_old_processor() {
  if (is_processor_fit()) return;
  for (const std::string_view text : {std::string_view("error: "), kProcessorTooOld, std::string_view("\n")})
    std::ignore = write(STDERR_FILENO, text.data(), text.size());
  _exit(1);
}

// This runs before any library has started.
[[gnu::section(".preinit_array"), gnu::used]] constexpr void (*kFirstOfAll)() = refuse_old_processor;

}  // namespace
}  // namespace crossway::cli
