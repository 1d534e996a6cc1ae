#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "site/site.hpp"

namespace crossway::layout {

/// Which link leads to which for one vehicle class, and in what time. It is small enough to stay in the cache.
class LinkGraph {
 public:
  struct Step {
    LinkId to;
    double seconds = 0;  ///< By the quickest of its movements.
  };

  LinkGraph(const Site& site, VehicleClass vehicle_class);
  /// With every step the other way.
  [[nodiscard]] LinkGraph reversed() const;

  [[nodiscard]] std::size_t size() const { return starts_.size() - 1; }
  [[nodiscard]] std::span<const Step> steps() const { return steps_; }
  [[nodiscard]] std::span<const Step> steps_from(LinkId link) const {
    return steps().subspan(starts_[link.index], starts_[link.index + 1] - starts_[link.index]);
  }
  [[nodiscard]] bool joins(LinkId from, LinkId to) const {
    return std::ranges::contains(steps_from(from), to, &Step::to);
  }

 private:
  LinkGraph() = default;
  void add_link(std::span<const Step> onward);

  std::vector<Step> steps_;
  std::vector<std::uint32_t> starts_{0};  ///< Of each link's steps, and then their end.
};

}  // namespace crossway::layout
