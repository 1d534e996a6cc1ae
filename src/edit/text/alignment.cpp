#include "edit/text/alignment.hpp"

#include <algorithm>

namespace crossway::edit {
namespace {

/// Beyond this many pairs, only the common start and end are found.
constexpr std::size_t kMostPairs = 1'000'000;

bool is_same(const Value& a, const Value& b) { return a["id"].is_nothing() ? a == b : a["id"] == b["id"]; }

}  // namespace

std::vector<std::pair<std::size_t, std::size_t>> align(const Value::List& from, const Value::List& to) {
  const std::size_t shorter = std::min(from.size(), to.size());
  std::vector<std::pair<std::size_t, std::size_t>> pairs;
  std::size_t head = 0;
  for (; head < shorter && is_same(from[head], to[head]); ++head) pairs.emplace_back(head, head);
  std::size_t tail = 0;
  while (head + tail < shorter && is_same(from[from.size() - 1 - tail], to[to.size() - 1 - tail])) ++tail;

  const std::size_t rows = from.size() - head - tail;
  const std::size_t columns = to.size() - head - tail;
  if (rows * columns <= kMostPairs) {
    // The longest common subsequence from each pair of places on.
    std::vector longest(rows + 1, std::vector<int>(columns + 1));
    for (std::size_t i = rows; i-- > 0;) {
      for (std::size_t j = columns; j-- > 0;) {
        longest[i][j] = is_same(from[head + i], to[head + j]) ? longest[i + 1][j + 1] + 1
                                                              : std::max(longest[i + 1][j], longest[i][j + 1]);
      }
    }
    for (std::size_t i = 0, j = 0; i < rows && j < columns;) {
      if (is_same(from[head + i], to[head + j])) {
        pairs.emplace_back(head + i++, head + j++);
      } else {
        ++(longest[i + 1][j] >= longest[i][j + 1] ? i : j);
      }
    }
  }
  for (; tail > 0; --tail) pairs.emplace_back(from.size() - tail, to.size() - tail);
  return pairs;
}

}  // namespace crossway::edit
