#pragma once

// Four numbers that are worked on at once, with the compiler's vector types. Each operation gives what it would give
// for one number, on any instruction set. A comparison gives a mask, which `?:` takes as a condition.

#include <cstdint>

namespace crossway::traffic {

using Four = double __attribute__((vector_size(32)));
using FourMasks = std::int64_t __attribute__((vector_size(32)));

/// One field of four items.
template <class Item>
[[gnu::always_inline]] inline Four four_of(Item* const* items, double Item::* field) {
  return Four{items[0]->*field, items[1]->*field, items[2]->*field, items[3]->*field};
}

template <class Item>
[[gnu::always_inline]] inline Four four_of(Item* const* items, float Item::* field) {
  using Floats = float __attribute__((vector_size(16)));
  return __builtin_convertvector((Floats{items[0]->*field, items[1]->*field, items[2]->*field, items[3]->*field}),
                                 Four);
}

/// For each of `these`, the one before it. The first gets the last of `earlier`.
template <class Vector>
[[gnu::always_inline]] inline Vector each_before(Vector earlier, Vector these) {
  return __builtin_shufflevector(earlier, these, 3, 4, 5, 6);
}

}  // namespace crossway::traffic
