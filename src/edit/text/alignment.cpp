#include "edit/text/alignment.hpp"

#include <algorithm>
#include <span>

namespace crossway::edit {
namespace {

/// Beyond this many pairs, only the common start and end are found.
constexpr std::size_t kMostPairs = 1'000'000;

bool is_same(const Value& a, const Value& b) { return a["id"].is_nothing() ? a == b : a["id"] == b["id"]; }

std::vector<std::pair<std::size_t, std::size_t>> longest_common(std::span<const Value> from,
                                                                std::span<const Value> to) {
  std::vector<std::pair<std::size_t, std::size_t>> pairs;
  if (from.size() * to.size() > kMostPairs) return pairs;
  // Its length from each pair of places on.
  std::vector longest(from.size() + 1, std::vector<int>(to.size() + 1));
  for (std::size_t i = from.size(); i-- > 0;) {
    for (std::size_t j = to.size(); j-- > 0;) {
      longest[i][j] =
          is_same(from[i], to[j]) ? longest[i + 1][j + 1] + 1 : std::max(longest[i + 1][j], longest[i][j + 1]);
    }
  }
  for (std::size_t i = 0, j = 0; i < from.size() && j < to.size();) {
    if (is_same(from[i], to[j])) {
      pairs.emplace_back(i++, j++);
    } else {
      ++(longest[i + 1][j] >= longest[i][j + 1] ? i : j);
    }
  }
  return pairs;
}

}  // namespace

std::vector<std::pair<std::size_t, std::size_t>> align(const Value::List& from, const Value::List& to) {
  const std::size_t shorter = std::min(from.size(), to.size());
  std::vector<std::pair<std::size_t, std::size_t>> pairs;
  std::size_t head = 0;
  for (; head < shorter && is_same(from[head], to[head]); ++head) pairs.emplace_back(head, head);
  std::size_t tail = 0;
  while (head + tail < shorter && is_same(from[from.size() - 1 - tail], to[to.size() - 1 - tail])) ++tail;

  const auto middle_of = [&](const Value::List& list) {
    return std::span(list).subspan(head, list.size() - head - tail);
  };
  for (const auto& [i, j] : longest_common(middle_of(from), middle_of(to))) pairs.emplace_back(head + i, head + j);
  for (; tail > 0; --tail) pairs.emplace_back(from.size() - tail, to.size() - tail);
  return pairs;
}

}  // namespace crossway::edit
