#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace crossway {

/// Lengths, to the nearest metre or beyond 2 km to 1%, in memory that does not grow with their number. Zeros need not
/// be added.
class Histogram {
 public:
  void add(double metres) {
    const double scaled = metres <= kExact ? metres : kExact + (kBinsToE * std::log(metres / kExact));
    const auto bin = static_cast<std::size_t>(std::lround(scaled));
    if (bin >= counts_.size()) counts_.resize(bin + 1);
    ++counts_[bin];
  }

  void add(const Histogram& other) {
    if (other.counts_.size() > counts_.size()) counts_.resize(other.counts_.size());
    for (std::size_t bin = 0; bin < other.counts_.size(); ++bin) counts_[bin] += other.counts_[bin];
  }

  void clear() { counts_.clear(); }

  /// The least length that `percent` of the samples do not exceed. Samples that were not added count as zero.
  [[nodiscard]] double percentile(std::uint64_t percent, std::uint64_t samples) const {
    const std::uint64_t may_exceed = samples * (100 - percent) / 100;
    std::uint64_t longer = 0;
    for (std::size_t bin = counts_.size(); bin-- > 0;) {
      longer += counts_[bin];
      if (longer > may_exceed) return metres_of(static_cast<double>(bin));
    }
    return 0;
  }

 private:
  static constexpr double kExact = 2000;
  static constexpr double kBinsToE = 100;

  static double metres_of(double bin) {
    return bin <= kExact ? bin : std::round(kExact * std::exp((bin - kExact) / kBinsToE));
  }

  std::vector<std::uint32_t> counts_;
};

}  // namespace crossway
