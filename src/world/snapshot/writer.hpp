#pragma once

#include <cmath>
#include <deque>
#include <map>
#include <nlohmann/json.hpp>
#include <ranges>
#include <type_traits>
#include <utility>

#include "world/snapshot/fields.hpp"
#include "world/snapshot/hasher.hpp"

namespace crossway::snapshot {

/// Turns state into JSON. Parts of the site go by name, and vehicles by serial.
class Writer {
 public:
  using Json = nlohmann::json;

  explicit Writer(const Site& site) : site_(&site) {}

  template <class Value>
  [[nodiscard]] Json write(const Value& value) const {
    if constexpr (std::is_floating_point_v<Value>) {
      if (std::isnan(value)) return "nan";
      if (std::isinf(value)) return value > 0 ? "inf" : "-inf";
      return value;
    } else if constexpr (std::is_scalar_v<Value>) {
      return value;
    } else if constexpr (std::ranges::range<Value>) {
      Json list = Json::array();
      for (const auto& each : value) list.push_back(write(each));
      return list;
    } else {
      Json object = Json::object();
      auto put = [&](const char* name, const auto& field) { object[name] = this->write(field); };
      visit_fields(value, put);
      return object;
    }
  }

  template <class Tag>
  [[nodiscard]] Json write(Id<Tag> id) const {
    return id ? Json(name_in(*site_, id)) : Json();
  }

  template <class Key, class Value>
  [[nodiscard]] Json write(const std::map<Key, Value>& map) const {
    Json object = Json::object();
    for (const auto& [key, value] : map) object[name_in(*site_, key)] = write(value);
    return object;
  }

  /// Leaves out the rows that are as new, such as idle tracks.
  template <class Key, class Value>
  [[nodiscard]] Json write(const Table<Key, Value>& table) const {
    const std::uint64_t blank = hash_of(Value{});
    Json object = Json::object();
    for (const Key key : table.ids()) {
      if (hash_of(table[key]) != blank) object[name_in(*site_, key)] = write(table[key]);
    }
    return object;
  }

  [[nodiscard]] static Json write(const std::string& text) { return text; }
  [[nodiscard]] static Json write(traffic::Ref ref) { return ref.serial; }

  [[nodiscard]] Json write(const Action& action) const {
    Json object = std::visit([this](const auto& held) { return this->write(held); }, action);
    object["kind"] = kActionNames.at(action.index());
    return object;
  }

  [[nodiscard]] Json write(const traffic::Traffic& traffic) const {
    Json list = Json::array();
    for (const traffic::Ref ref : traffic.roll_call()) {
      list.push_back(write(traffic[ref]));
      list.back()["serial"] = ref.serial;
    }
    return list;
  }

 private:
  const Site* site_;
};

}  // namespace crossway::snapshot
