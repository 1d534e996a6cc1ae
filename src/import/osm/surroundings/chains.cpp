#include <algorithm>
#include <map>

#include "import/osm/surroundings/areas.hpp"

namespace crossway::osm {

std::vector<Chain> join_chains(std::span<const Chain> lines, bool may_reverse) {
  std::multimap<NodeIndex, std::size_t> ends;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    if (lines[i].size() < 2 || lines[i].front() == lines[i].back()) continue;
    ends.emplace(lines[i].front(), i);
    ends.emplace(lines[i].back(), i);
  }
  std::vector<bool> is_used(lines.size());
  const auto extend = [&](Chain& chain, bool forwards) {
    while (chain.front() != chain.back()) {
      const auto [first, last] = ends.equal_range(chain.back());
      const auto next = std::find_if(first, last, [&](const auto& end) {
        return !is_used[end.second] && (may_reverse || (lines[end.second].front() == chain.back()) == forwards);
      });
      if (next == last) return;
      is_used[next->second] = true;
      const Chain& line = lines[next->second];
      if (line.front() == chain.back()) {
        chain.insert(chain.end(), line.begin() + 1, line.end());
      } else {
        chain.insert(chain.end(), line.rbegin() + 1, line.rend());
      }
    }
  };
  std::vector<Chain> chains;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    if (is_used[i] || lines[i].size() < 2) continue;
    is_used[i] = true;
    Chain& chain = chains.emplace_back(lines[i]);
    for (const bool forwards : {true, false}) {
      extend(chain, forwards);
      std::ranges::reverse(chain);
    }
  }
  return chains;
}

std::vector<Vec2> points_of(const Map& map, std::span<const NodeIndex> nodes) {
  std::vector<Vec2> points;
  points.reserve(nodes.size());
  for (const NodeIndex node : nodes) points.push_back(map.nodes[node].at);
  return points;
}

}  // namespace crossway::osm
