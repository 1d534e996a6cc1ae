#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace crossway {

/// Lengths, to the nearest metre, in memory that does not grow with their number. Zeros need not be added.
class Histogram {
 public:
  void add(double metres) {
    const auto bin = static_cast<std::size_t>(std::lround(metres));
    if (bin >= counts_.size()) counts_.resize(bin + 1);
    ++counts_[bin];
  }

  /// The least length that `percent` of the samples do not exceed. Samples that were not added count as zero.
  [[nodiscard]] double percentile(std::uint64_t percent, std::uint64_t samples) const {
    const std::uint64_t may_exceed = samples * (100 - percent) / 100;
    std::uint64_t longer = 0;
    for (std::size_t bin = counts_.size(); bin-- > 0;) {
      longer += counts_[bin];
      if (longer > may_exceed) return static_cast<double>(bin);
    }
    return 0;
  }

 private:
  std::vector<std::uint32_t> counts_;
};

}  // namespace crossway
