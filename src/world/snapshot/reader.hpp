#pragma once

#include <charconv>
#include <cstdint>
#include <limits>
#include <map>
#include <nlohmann/json.hpp>
#include <string>
#include <string_view>
#include <type_traits>
#include <unordered_map>

#include "world/snapshot/fields.hpp"
#include "world/snapshot/hasher.hpp"
#include "world/snapshot/misfit.hpp"
#include "world/snapshot/whole.hpp"

namespace crossway::snapshot {

/// Fills a new state from what Writer made.
class Reader {
 public:
  using Json = nlohmann::json;

  /// Another version may lack fields, which then stay as they are, and name tracks that are gone, which become none.
  enum class Age : std::uint8_t { ThisVersion, OtherVersion };

  explicit Reader(const Site& site, Age age = Age::ThisVersion) : site_(&site), age_(age) {}

  template <class Value>
  void read(const Json& json, Value& value) {
    if constexpr (std::is_floating_point_v<Value>) {
      value = static_cast<Value>(number(json));
    } else if constexpr (std::is_scalar_v<Value>) {
      value = whole_in<Value>(json, field_);
    } else if constexpr (std::ranges::range<Value>) {
      if constexpr (requires { value.resize(0); }) value.resize(json.size());
      std::size_t index = 0;
      for (auto& each : value) read(json.at(index++), each);
    } else {
      auto take = [&](const char* name, auto& field) {
        if (age_ == Age::OtherVersion && !json.contains(name)) return;
        field_ = name;
        this->read(json.at(name), field);
      };
      visit_fields(value, take);
    }
  }

  template <class Tag>
  void read(const Json& json, Id<Tag>& id) {
    id = json.is_null() ? Id<Tag>() : named<Id<Tag>>(json.get_ref<const std::string&>());
  }

  template <class Key, class Value>
  void read(const Json& json, std::map<Key, Value>& map) {
    for (const auto& [name, value] : json.get_ref<const Json::object_t&>()) read(value, map[named<Key>(name)]);
  }

  template <class Key, class Value>
  void read(const Json& json, Table<Key, Value>& table) {
    // A row that is blank already may hold facts of the site, which are not saved.
    const std::uint64_t blank = hash_of(Value{});
    for (Value& row : table) {
      if (hash_of(row) != blank) row = Value{};
    }
    for (const auto& [name, value] : json.get_ref<const Json::object_t&>()) {
      const Key key = named<Key>(name);
      if (!key) continue;
      if (key.index >= table.size()) table.resize(key.index + 1);
      read(value, table[key]);
    }
  }

  static void read(const Json& json, std::string& text) { json.get_to(text); }

  /// A vehicle that has left keeps its serial, and points to the spare place.
  void read(const Json& json, traffic::Ref& ref) {
    ref.serial = whole_in<std::uint32_t>(json, field_);
    ref.index = indices_.try_emplace(ref.serial, spare_).first->second;
  }

  template <std::size_t Kind = 0>
  void read(const Json& json, Action& action) {
    if constexpr (Kind == kActionNames.size()) {
      throw Misfit("it holds a command of an unknown kind");
    } else if (json.at("kind").get<std::string>() == kActionNames[Kind]) {
      read(json, action.emplace<Kind>());
    } else {
      read<Kind + 1>(json, action);
    }
  }

  void read(const Json& json, traffic::Traffic& traffic) {
    for (const Json& each : json) {
      const traffic::Ref ref = traffic.create(whole_in<std::uint32_t>(each.at("serial"), "serial")).self;
      if (!ref || !indices_.emplace(ref.serial, ref.index).second) throw Misfit("a vehicle has no serial of its own");
    }
    traffic::Vehicle& spare = traffic.create(0);
    spare_ = spare.self.index;
    traffic.destroy(spare);
    for (const Json& each : json) {
      traffic::Ref ref;
      read(each.at("serial"), ref);
      read(each, traffic[ref]);
    }
  }

 private:
  static double number(const Json& json) {
    if (!json.is_string()) return json.get<double>();
    if (json == "nan") return std::numeric_limits<double>::quiet_NaN();
    if (json == "inf") return kForever;
    if (json == "-inf") return -kForever;
    throw Misfit("it has text where a number belongs");
  }

  template <class Key>
  Key named(const std::string& name) {
    const auto& table = table_of(*site_, Key());
    auto& names = names_[&table];
    if (names.empty()) {
      for (const Key key : table.ids()) names.emplace(table[key].name, key.index);
    }
    const auto found = names.find(name);
    if (found != names.end()) return Key(found->second);
    if (std::is_same_v<Key, CarId> && name.starts_with(kGuestPrefix)) {
      std::size_t place = physics::kMostGuests;
      std::from_chars(name.data() + kGuestPrefix.size(), name.data() + name.size(), place);
      if (place < physics::kMostGuests) return Key(table.size() + place);
    }
    if (std::is_same_v<Key, TrackId> && age_ == Age::OtherVersion) return {};
    throw Misfit("the site has nothing called '" + name + "'");
  }

  const Site* site_;
  Age age_;
  const char* field_ = "";  ///< The one that is being read, for messages.
  std::map<const void*, std::unordered_map<std::string_view, std::uint32_t>> names_;  ///< For each table of the site.
  std::unordered_map<std::uint32_t, std::uint32_t> indices_;                          ///< By serial.
  std::uint32_t spare_ = 0;
};

}  // namespace crossway::snapshot
