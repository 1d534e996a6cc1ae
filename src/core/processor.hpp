#pragma once

// Jolt uses AVX2 as soon as it is loaded, so this is asked before that, by code that is built for any processor.

#include <string_view>

namespace crossway {

constexpr std::string_view kProcessorTooOld =
    "Crossway needs a processor with AVX2, and this one lacks it.\n"
    "  fix: use one made since about 2015 or, in a virtual machine, pass the host's processor through";

inline bool is_processor_fit() {
#ifdef __x86_64__
  __builtin_cpu_init();
  return __builtin_cpu_supports("x86-64-v3");
#else
  return true;
#endif
}

}  // namespace crossway
