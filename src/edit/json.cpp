#include <cmath>
#include <cstdint>
#include <nlohmann/json.hpp>

#include "core/json.hpp"
#include "edit/value.hpp"

namespace crossway::edit {
namespace {

using Json = nlohmann::ordered_json;
constexpr int kDeepest = 32;

Value value_of(const Json& json) {
  if (json.is_boolean()) return json.get<bool>();
  if (json.is_number()) return json.get<double>();
  if (json.is_string()) return json.get<std::string>();
  if (json.is_array()) {
    Value::List list;
    list.reserve(json.size());
    for (const Json& item : json) list.push_back(value_of(item));
    return list;
  }
  if (!json.is_object()) return {};
  Value table = Value::table();
  for (const auto& [key, member] : json.items()) table.put(key, value_of(member));
  return table;
}

Json json_of(const Value& value) {
  if (value.is_flag()) return value.flag();
  if (value.is_text()) return value.text();
  if (value.is_number()) {
    const double number = value.number();
    return number == std::floor(number) && std::abs(number) < 1e15 ? Json(static_cast<std::int64_t>(number))
                                                                   : Json(number);
  }
  Json json;
  if (value.is_list()) {
    json = Json::array();
    for (const Value& item : value.list()) json.push_back(json_of(item));
  } else if (value.is_table()) {
    json = Json::object();
    for (const auto& [key, member] : value.members()) {
      if (!member.is_nothing()) json[key] = json_of(member);
    }
  }
  return json;
}

}  // namespace

Value from_json(std::string_view text) {
  if (is_nested_beyond(text, kDeepest)) refuse("the request nests too deeply", "send a simpler one");
  const auto json = parse_json<Json>(text);
  if (json.is_discarded()) refuse("the request is not JSON", "send an object with an \"op\"");
  return value_of(json);
}

std::string to_json(const Value& value) { return json_text(json_of(value)); }

}  // namespace crossway::edit
