#pragma once

// The kinds of value that SUMO's files share.

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "core/vec.hpp"
#include "import/xml/element.hpp"

namespace crossway::sumo {

/// Seconds, from a number or from [D:]H:M:S.
std::optional<double> read_time(const xml::Element& element, std::string_view attribute);
/// Points written as "x,y x,y,z ...". Empty if the attribute is absent.
std::vector<Vec3> read_shape(const xml::Element& element, std::string_view attribute);
/// The numbers in "NAME(a, b, ...)". Empty if the text is anything else.
std::vector<double> arguments_of(std::string_view name, std::string_view text);
/// Reads the `probabilities` that go with `count` members of a distribution. Empty if there are none.
std::vector<double> read_probabilities(const xml::Element& distribution, std::size_t count);
/// The file that `written` means in the file `within`.
std::filesystem::path resolve_path(std::string_view written, const std::filesystem::path& within);

struct NameHash {
  using is_transparent = void;  // NOLINT(readability-identifier-naming): the standard library's name.
  std::size_t operator()(std::string_view name) const { return std::hash<std::string_view>{}(name); }
};

template <class Value>
using ByName = std::unordered_map<std::string, Value, NameHash, std::equal_to<>>;

[[noreturn]] void fail_for_unknown(const xml::Element& element, std::string_view kind, std::string_view name,
                                   std::vector<std::string> known);
[[noreturn]] void fail_for_duplicate(const xml::Element& element);

/// What `element` refers to by `name`. `kind` is for the message if there is no such thing.
template <class Value>
const Value& look_up(const ByName<Value>& table, std::string_view name, std::string_view kind,
                     const xml::Element& element) {
  if (const auto found = table.find(name); found != table.end()) return found->second;
  std::vector<std::string> known;
  known.reserve(table.size());
  for (const auto& entry : table) known.push_back(entry.first);
  fail_for_unknown(element, kind, name, std::move(known));
}

/// Enters a value under the element's id, which must be new.
template <class Value>
Value& define(ByName<Value>& table, const xml::Element& element, Value value = {}) {
  const auto [entry, is_new] = table.emplace(element.required("id"), std::move(value));
  if (!is_new) fail_for_duplicate(element);
  return entry->second;
}

}  // namespace crossway::sumo
