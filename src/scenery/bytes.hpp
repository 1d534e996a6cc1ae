#pragma once

#include <array>
#include <bit>
#include <string>
#include <type_traits>

namespace crossway {

/// Appends a number, least significant byte first.
template <class Number>
  requires std::is_arithmetic_v<Number>
void append_bytes(std::string& bytes, Number number) {
  static_assert(std::endian::native == std::endian::little);
  const auto raw = std::bit_cast<std::array<char, sizeof number>>(number);
  bytes.append(raw.data(), raw.size());
}

}  // namespace crossway
