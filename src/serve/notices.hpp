#pragma once

#include <functional>
#include <string>

namespace crossway::serve {

/// Tells every viewer the newest value of a topic, as JSON. May be called from any thread.
using Announce = std::function<void(const std::string& topic, const std::string& value)>;

/// The text that carries one.
inline std::string notice_of(const std::string& topic, const std::string& value) {
  return R"({"notices":{")" + topic + "\":" + value + "}}";
}

}  // namespace crossway::serve
