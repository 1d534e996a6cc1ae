#pragma once

#include <gtest/gtest.h>
// RapidCheck still uses std::aligned_storage.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
#include <rapidcheck.h>
#pragma GCC diagnostic pop

#include <cstdint>
#include <functional>
#include <sstream>

namespace crossway::testing {

/// Checks a property on `count` seeds, which are the same in every run. A failure names its seed.
inline void for_seeds(int count, const std::function<void(std::uint64_t)>& property) {
  const auto on_seed = [&] { property(*rc::gen::resize(100, rc::gen::arbitrary<std::uint64_t>())); };
  const auto result =
      rc::detail::checkTestable(on_seed, rc::detail::TestMetadata{},
                                rc::detail::TestParams{.seed = 1, .maxSuccess = count, .disableShrinking = true});
  std::ostringstream message;
  rc::detail::printResultMessage(result, message);
  EXPECT_TRUE(result.is<rc::detail::SuccessResult>()) << message.str();
}

}  // namespace crossway::testing
