#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <optional>

#include "site/site.hpp"
#include "world/snapshot/hasher.hpp"

namespace crossway::snapshot {

/// Rounds its numbers, since the last bits of a layout depend on the platform's maths library.
class Fingerprint {
 public:
  void add(const auto&... values) { (add_one(values), ...); }
  [[nodiscard]] std::uint64_t hash() const { return hasher_.hash(); }

 private:
  template <class Value>
  void add_one(const Value& value) {
    if constexpr (std::is_floating_point_v<Value>) {
      hasher_.add(std::round(value * 1e6) + 0.0);  // Adding zero drops the sign of -0.
    } else {
      hasher_.add(value);
    }
  }
  void add_one(const Vec3& point) { add(point.x, point.y, point.z); }
  void add_one(const Span& span) { add(span.from, span.to); }
  void add_one(const Spread& spread) { add(spread.mean, spread.deviation, spread.low, spread.high); }
  void add_one(const Period& period) { add(period.spacing, period.begin, period.end, period.per_second); }

  Hasher hasher_;
};

/// One part of a site, which a snapshot records a hash of. The title and the scenery are in none.
struct Part {
  const char* key;
  const char* words;  ///< For a message.
  std::uint64_t (*fingerprint)(const Site&);
};

/// Roads, signals, demand, walks, what is physical, and bake.
const std::array<Part, 6>& parts_of_site();

std::uint64_t physical_fingerprint(const Site& site);
std::uint64_t plan_fingerprint(const SignalPlan& plan);
std::uint64_t model_fingerprint(const CarModel& model);

/// As format 1 has it: a hash of the baked conflict zones, on which the grants that vehicles hold depend.
std::uint64_t clearance_fingerprint(const Site& site);

}  // namespace crossway::snapshot
