#pragma once

#include <array>
#include <bit>
#include <string>

namespace crossway::serve {

template <class Number>
Number number_at(const std::string& bytes, std::size_t offset) {
  std::array<char, sizeof(Number)> raw{};
  bytes.copy(raw.data(), raw.size(), offset);
  return std::bit_cast<Number>(raw);
}

}  // namespace crossway::serve
