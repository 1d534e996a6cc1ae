#include "scenario/toml/nodes.hpp"

#include <cmath>
#include <format>

namespace crossway::scenario {

Node node_of(double number) {
  // Conversions of units leave noise in the last digits.
  const double tidy = (std::round(number * 1e6) / 1e6) + 0.0;
  Node node{.type = Node::Type::Real, .text = std::format("{}", tidy), .number = tidy};
  if (tidy == std::floor(tidy) && std::abs(tidy) < 1e15) {
    node.type = Node::Type::Integer;
    node.integer = static_cast<std::int64_t>(tidy);
  }
  return node;
}

Node node_of(bool flag) { return {.type = Node::Type::Flag, .text = flag ? "true" : "false"}; }

Node node_of(std::string_view text) { return {.type = Node::Type::Text, .text = std::string(text)}; }

Node node_of(Vec3 point) {
  return node_of(point.z == 0 ? std::vector{point.x, point.y} : std::vector{point.x, point.y, point.z});
}

}  // namespace crossway::scenario
