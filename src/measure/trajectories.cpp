#include "measure/trajectories.hpp"

#include <array>
#include <charconv>
#include <cmath>
#include <cstdint>

namespace crossway {
namespace {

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

struct Shape {
  std::string_view kind;
  double length;
  double width;
};

void append_row(std::string& csv, double time, std::string_view id, const Body& body, const Shape& shape) {
  append_cell<kPartsOfSecond>(csv, time);
  csv.append(id).push_back(',');
  csv.append(shape.kind).push_back(',');
  for (const double metres : {body.centre.x, body.centre.y, body.centre.z}) append_cell<kPartsOfMetre>(csv, metres);
  append_cell<kPartsOfRadian>(csv, std::atan2(body.facing.y, body.facing.x));
  append_cell<kPartsOfRadian>(csv, std::atan(body.slope));
  csv.append("0,");  // Lanes have no camber, so nothing rolls.
  for (const double metres : {body.speed, shape.length, shape.width}) append_cell<kPartsOfMetre>(csv, metres);
  csv.back() = '\n';
}

}  // namespace

void append_trajectory_row(std::string& csv, double time, std::string_view id, const Body& body,
                           const VehicleType& type) {
  append_row(csv, time, id, body, {name_of(type.kind), type.length, type.width});
}

void append_trajectory_row(std::string& csv, double time, std::string_view id, const Figure& walker) {
  append_row(csv, time, id, {.centre = walker.centre, .facing = walker.facing, .speed = walker.speed},
             {"pedestrian", Figure::kDiameter, Figure::kDiameter});
}

}  // namespace crossway
