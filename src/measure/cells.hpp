#pragma once

#include <array>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <string>

namespace crossway::cells {

// Fine enough that differences over a step of 0.02 s still give speeds and accelerations.
constexpr std::uint64_t kPartsOfSecond = 1'000'000;
constexpr std::uint64_t kPartsOfMetre = 10'000;
constexpr std::uint64_t kPartsOfRadian = 100'000;

/// Appends a number, rounded to a power of ten and without trailing zeros, and a comma.
/// Printing two integers is several times faster than printing a double.
template <std::uint64_t Parts>
void append_cell(std::string& csv, double value) {
  std::array<char, 48> cell{};
  char* end = cell.data();
  char* const limit = cell.data() + cell.size() - 1;
  if (std::abs(value) < 1e12) {
    const auto count = static_cast<std::uint64_t>(std::llround(std::abs(value) * Parts));
    if (value < 0 && count > 0) *end++ = '-';
    end = std::to_chars(end, limit, count / Parts).ptr;
    if (count % Parts > 0) {
      char* const point = end;
      end = std::to_chars(end, limit, Parts + (count % Parts)).ptr;  // The leading 1 keeps the zeros that follow it.
      *point = '.';
      while (end[-1] == '0') --end;
    }
  } else {
    end = std::to_chars(end, limit, value).ptr;
  }
  *end++ = ',';
  csv.append(cell.data(), end);
}

}  // namespace crossway::cells
