#pragma once

#include <algorithm>
#include <string>
#include <string_view>

namespace crossway {

constexpr std::string_view kHexDigits = "0123456789abcdef";

inline std::string to_hex(std::string_view bytes) {
  std::string text;
  for (const char each : bytes) {
    const auto byte = static_cast<unsigned char>(each);
    text += {kHexDigits[byte / 16], kHexDigits[byte % 16]};
  }
  return text;
}

inline std::string from_hex(std::string_view text) {
  std::string bytes;
  for (std::size_t i = 0; i + 1 < text.size(); i += 2) {
    bytes += static_cast<char>((kHexDigits.find(text[i]) * 16) + kHexDigits.find(text[i + 1]));
  }
  return bytes;
}

}  // namespace crossway
