#pragma once

// As much of Protocol Buffers' wire format as PBF uses.

#include <cstdint>
#include <stdexcept>
#include <string_view>
#include <vector>

namespace crossway::osm::wire {

struct Damaged : std::runtime_error {
  using std::runtime_error::runtime_error;
};

inline std::uint64_t take_varint(std::string_view& bytes) {
  std::uint64_t value = 0;
  for (unsigned shift = 0; shift < 64 && !bytes.empty(); shift += 7) {
    const auto byte = static_cast<std::uint8_t>(bytes.front());
    bytes.remove_prefix(1);
    value |= std::uint64_t{byte & 0x7FU} << shift;
    if (byte < 0x80) return value;
  }
  throw Damaged("a number has no end");
}

constexpr std::int64_t unzigzag(std::uint64_t value) {
  return static_cast<std::int64_t>((value >> 1U) ^ -(value & 1U));
}

using Numbers = std::vector<std::uint64_t>;

/// The values of which `steps` are the signed differences.
inline std::vector<std::int64_t> summed(const Numbers& steps) {
  std::vector<std::int64_t> values;
  values.reserve(steps.size());
  std::uint64_t sum = 0;  // Unsigned, so that damage cannot overflow it.
  for (const std::uint64_t step : steps) {
    sum += static_cast<std::uint64_t>(unzigzag(step));
    values.push_back(static_cast<std::int64_t>(sum));
  }
  return values;
}

/// A message's fields, one at a time.
class Fields {
 public:
  explicit Fields(std::string_view message) : rest_(message) {}

  bool next() {
    if (rest_.empty()) return false;
    key_ = take_varint(rest_);
    number_ = 0;
    bytes_ = {};
    switch (key_ & 7U) {
      case 0:
        number_ = take_varint(rest_);
        break;
      case 1:
        take(8);
        break;
      case 2:
        take(take_varint(rest_));
        break;
      case 5:
        take(4);
        break;
      default:
        throw Damaged("a field is of no known type");
    }
    return true;
  }

  [[nodiscard]] bool is(std::uint64_t field) const { return key_ >> 3U == field; }
  [[nodiscard]] std::uint64_t number() const { return number_; }
  [[nodiscard]] std::int64_t integer() const { return static_cast<std::int64_t>(number_); }
  [[nodiscard]] std::string_view bytes() const { return bytes_; }
  /// Adds this field's numbers, packed or not, if it is `field`.
  void gather(std::uint64_t field, Numbers& numbers) const {
    if (!is(field)) return;
    if ((key_ & 7U) == 0) numbers.push_back(number_);
    for (std::string_view packed = bytes_; !packed.empty();) numbers.push_back(take_varint(packed));
  }

 private:
  void take(std::uint64_t size) {
    if (size > rest_.size()) throw Damaged("a field is longer than its message");
    bytes_ = rest_.substr(0, size);
    rest_.remove_prefix(size);
  }

  std::string_view rest_;
  std::uint64_t key_ = 0;
  std::uint64_t number_ = 0;
  std::string_view bytes_;
};

}  // namespace crossway::osm::wire
