#pragma once

#include <cstdint>

namespace crossway {

constexpr std::uint64_t scramble(std::uint64_t bits) {
  bits += 0x9e3779b97f4a7c15ULL;
  bits = (bits ^ (bits >> 30U)) * 0xbf58476d1ce4e5b9ULL;
  bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111ebULL;
  return bits ^ (bits >> 31U);
}

/// Random numbers that depend only on their key, so that no order of work can change them.
/// They use no library function whose bits differ between platforms.
class Random {
 public:
  template <class... Key>
  constexpr explicit Random(std::uint64_t seed, Key... key) : state_(scramble(seed)) {
    ((state_ = scramble(state_ ^ static_cast<std::uint64_t>(key))), ...);
  }

  constexpr std::uint64_t bits() { return state_ = scramble(state_); }
  /// In [0, 1).
  constexpr double uniform() { return static_cast<double>(bits() >> 11U) * 0x1p-53; }
  constexpr double between(double low, double high) { return low + ((high - low) * uniform()); }
  /// Mean 1.
  double exponential();
  /// Mean 0, deviation 1.
  double normal();

 private:
  std::uint64_t state_;
};

}  // namespace crossway
