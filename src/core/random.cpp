#include "core/random.hpp"

#include <cmath>
#include <numbers>

namespace crossway {
namespace {

double portable_log(double x) {
  int exponent = 0;
  const double mantissa = std::frexp(x, &exponent);
  const double ratio = (mantissa - 1) / (mantissa + 1);
  double series = 0;
  for (int odd = 31; odd > 0; odd -= 2) series = (series * ratio * ratio) + (1.0 / odd);
  return (2 * ratio * series) + (exponent * std::numbers::ln2);
}

}  // namespace

double Random::exponential() { return -portable_log(1 - uniform()); }

double Random::normal() {
  while (true) {
    const double x = between(-1, 1);
    const double y = between(-1, 1);
    const double square = (x * x) + (y * y);
    if (square > 0 && square < 1) return x * std::sqrt(-2 * portable_log(square) / square);
  }
}

}  // namespace crossway
