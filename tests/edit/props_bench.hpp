#pragma once

#include <algorithm>
#include <format>
#include <stdexcept>

#include "bench.hpp"
#include "site/physical.hpp"

namespace crossway::edit::test {

/// Sends an op with more members of JSON.
inline Ref order(Bench& bench, std::string_view op, const Ref& ref, std::string_view details = "") {
  return bench.send(
      std::format(R"({{"op":"{}","ref":{}{}{}}})", op, to_json(as_value(ref)), details.empty() ? "" : ",", details));
}

inline Ref place(Bench& bench, const std::string& kind, std::string_view details) {
  return order(bench, "add", {.kind = kind}, details);
}

inline Handle handle_at(const Bench& bench, const Ref& ref) {
  const Outline outline = bench.outline();
  const auto found = std::ranges::find(outline.handles, ref, &Handle::ref);
  if (found == outline.handles.end()) throw std::out_of_range("no handle for " + ref.id);
  return *found;
}

inline Ref corner_of(Ref ref, std::size_t part) {
  ref.part = part;
  return ref;
}

/// The message with which `edit` is refused, or nothing.
template <class Action>
std::string complaint_of(const Action& edit) {
  try {
    edit();
  } catch (const InputError& error) {
    return error.what();
  }
  return "";
}

#define EXPECT_AT(point, x, y) EXPECT_LT(distance((point), Vec2{(x), (y)}), 0.11)

}  // namespace crossway::edit::test
