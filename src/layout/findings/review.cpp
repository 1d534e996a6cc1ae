#include "layout/findings/review.hpp"

#include <cmath>
#include <format>
#include <string_view>

namespace crossway::layout {

std::string describe_place(Vec2 place) { return std::format("[{}, {}]", std::lround(place.x), std::lround(place.y)); }

Warnings review(const Site& site) {
  constexpr std::size_t kMostOfAKind = 10;
  Warnings all;
  const auto add = [&](Warnings found, std::string_view kind) {
    if (found.size() > kMostOfAKind + 1) {
      const std::size_t rest = found.size() - kMostOfAKind;
      found.resize(kMostOfAKind);
      found.push_back(std::format("there are {} more {}", rest, kind));
    }
    all.append_range(found);
  };
  add(find_unreachable_exits(site), "exits that cannot be reached");
  add(find_roads_with_no_way_on(site), "roads with no way on");
  add(find_tight_bends(site), "bends that are too tight");
  add(find_dead_end_branches(site), "branches with no way out");
  return all;
}

}  // namespace crossway::layout
