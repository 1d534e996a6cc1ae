#pragma once

// Checked reading of a message's JSON. For this module only.

#include <algorithm>
#include <array>
#include <cctype>
#include <cmath>
#include <format>
#include <nlohmann/json.hpp>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

#include "core/error.hpp"
#include "core/json.hpp"
#include "core/text.hpp"
#include "core/vocabulary.hpp"

namespace crossway::live {

using Json = nlohmann::json;

inline constexpr std::size_t kLongestName = 256;

class Malformed : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

template <class Value>
struct Choice {
  std::string_view name;
  Value value;
};

/// The first name of each aspect is the one that readings give.
inline constexpr auto kAspects = std::to_array<Choice<Aspect>>({{"red", Aspect::Red},
                                                                {"red_yellow", Aspect::RedYellow},
                                                                {"yellow", Aspect::Yellow},
                                                                {"green", Aspect::Green},
                                                                {"permitted", Aspect::Permitted},
                                                                {"stop_then_go", Aspect::StopThenGo},
                                                                {"flashing", Aspect::Flashing},
                                                                {"dark", Aspect::Dark},
                                                                {"advance", Aspect::Advance},
                                                                {"amber", Aspect::Yellow},
                                                                {"walk", Aspect::Green},
                                                                {"clearance", Aspect::Yellow},
                                                                {"dont_walk", Aspect::Red}});

/// Bytes that are not UTF-8 are replaced.
inline std::string text_of(const Json& value) { return json_text(value); }

inline std::string shown(const Json& value) {
  const std::string text = text_of(value);
  return text.size() <= 60 ? text : text.substr(0, 57) + "...";
}

inline Malformed wrong(const Json& value, std::string_view key, std::string_view wanted) {
  return Malformed(std::format(R"("{}" is {}; give {})", key, shown(value), wanted));
}

/// Many ids are numbers, and senders write them so.
inline std::string name_of(const Json& value, std::string_view key) {
  if (value.is_number_integer()) return value.dump();
  const auto* text = value.get_ptr<const std::string*>();
  if (text != nullptr && !text->empty() && text->size() <= kLongestName) return *text;
  throw wrong(value, key, std::format("text of 1 to {} bytes", kLongestName));
}

inline double number_of(const Json& value, std::string_view key, double most) {
  if (value.is_number() && value.get<double>() >= 0 && value.get<double>() <= most) return value.get<double>();
  throw wrong(value, key, std::format("a number from 0 to {:.0f}", most));
}

inline std::uint64_t whole_of(const Json& value, std::string_view key, std::uint64_t most) {
  const double number = value.is_number() ? value.get<double>() : -1;
  if (number >= 0 && number <= static_cast<double>(most) && number == std::floor(number)) {
    return value.get<std::uint64_t>();
  }
  throw wrong(value, key, std::format("a whole number from 0 to {}", most));
}

template <class Value>
Value choice_of(const Json& value, std::string_view key, std::span<const Choice<Value>> choices) {
  const std::string name = value.is_string() ? in_lower_case(value.get<std::string>()) : "";
  const auto found = std::ranges::find(choices, name, &Choice<Value>::name);
  if (found != choices.end()) return found->value;
  std::string names = "one of";
  for (const Choice<Value>& choice : choices) names += std::format(" {},", choice.name);
  names.pop_back();
  throw wrong(value, key, names);
}

/// Notes which keys of an object were asked for. A null is as good as no key.
class Fields {
 public:
  explicit Fields(const Json& object) : object_(&object) {}

  const Json* find(const std::string& key) {
    known_.push_back(key);
    const auto found = object_->find(key);
    return found == object_->end() || found->is_null() ? nullptr : &*found;
  }
  const Json& need(const std::string& key) {
    if (const Json* value = find(key)) return *value;
    throw Malformed(std::format(R"("{}" is missing)", key));
  }
  const Json* table(const std::string& key) {
    const Json* value = find(key);
    if (value != nullptr && !value->is_object()) throw wrong(*value, key, "an object");
    return value;
  }
  std::string name(const std::string& key) {
    const Json* value = find(key);
    return value == nullptr ? "" : name_of(*value, key);
  }
  std::optional<int> whole(const std::string& key, std::uint64_t most) {
    const Json* value = find(key);
    return value == nullptr ? std::nullopt : std::optional<int>(whole_of(*value, key, most));
  }
  bool flag(const std::string& key, bool otherwise) {
    const Json* value = find(key);
    if (value != nullptr && !value->is_boolean()) throw wrong(*value, key, "true or false");
    return value == nullptr ? otherwise : value->get<bool>();
  }

  /// A misspelt key would otherwise leave a default in force, such as closing a lane that was to open.
  void refuse_others() const {
    for (const auto& [key, value] : object_->items()) {
      if (value.is_null() || std::ranges::contains(known_, key)) continue;
      const std::string near = key.size() <= kLongestName ? nearest_name(key, known_) : "";
      throw Malformed(std::format(R"({} has no meaning here; {}your own data goes in "meta")", shown(key),
                                  near.empty() ? "" : std::format(R"(did you mean "{}"? Otherwise )", near)));
    }
  }

 private:
  const Json* object_;
  std::vector<std::string> known_;
};

}  // namespace crossway::live
