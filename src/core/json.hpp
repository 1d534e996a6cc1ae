#pragma once

// Reading and writing with nlohmann_json, whose type is a parameter so that `core` does not depend on it.

#include <cstddef>
#include <string>
#include <string_view>

namespace crossway {

constexpr int kDeepestJson = 64;

/// Copying and printing JSON recurse, so depth is measured before anything is built.
constexpr bool is_nested_beyond(std::string_view json, int deepest = kDeepestJson) {
  int depth = 0;
  bool is_quoted = false;
  for (std::size_t i = 0; i < json.size() && depth <= deepest; ++i) {
    const char letter = json[i];
    if (letter == '"') is_quoted = !is_quoted;
    if (is_quoted && letter == '\\') ++i;
    if (!is_quoted && (letter == '[' || letter == '{')) ++depth;
    if (!is_quoted && (letter == ']' || letter == '}')) --depth;
  }
  return depth > deepest;
}

/// It `is_discarded` if the text is not JSON, or is nested too deeply.
template <class Json>
Json parse_json(std::string_view text) {
  return is_nested_beyond(text) ? Json(Json::value_t::discarded) : Json::parse(text, nullptr, false);
}

/// A name that comes from a file need not be UTF-8.
template <class Json>
std::string json_text(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace crossway
