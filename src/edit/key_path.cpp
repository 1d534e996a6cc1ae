#include "edit/key_path.hpp"

#include <charconv>
#include <ranges>
#include <utility>

namespace crossway::edit {

KeyPath KeyPath::along(std::string_view dotted) const {
  KeyPath path = *this;
  for (const auto piece : dotted | std::views::split('.')) {
    const std::string key(piece.begin(), piece.end());
    std::size_t index = 0;
    const auto [end, error] = std::from_chars(key.data(), key.data() + key.size(), index);
    path = error == std::errc() && end == key.data() + key.size() ? std::move(path) / index : std::move(path) / key;
  }
  return path;
}

KeyPath KeyPath::parent() const {
  KeyPath path = *this;
  if (!path.steps.empty()) path.steps.pop_back();
  return path;
}

const Value& KeyPath::in(const Value& root) const {
  static const Value kNothing;
  const Value* value = &root;
  for (const Step& step : steps) {
    if (const auto* key = std::get_if<std::string>(&step)) {
      value = &(*value)[*key];
    } else if (value->is_list() && std::get<std::size_t>(step) < value->list().size()) {
      value = &value->list()[std::get<std::size_t>(step)];
    } else {
      return kNothing;
    }
  }
  return *value;
}

void put_at(Value& root, const KeyPath& path, Value value, bool inserts) {
  if (value.is_nothing() && path.in(root).is_nothing()) return;
  Value* place = &root;
  for (const KeyPath::Step& step : path.steps) {
    const bool is_last = &step == &path.steps.back();
    if (const auto* key = std::get_if<std::string>(&step)) {
      if (is_last && value.is_nothing()) {
        place->put(*key, {});
        return;
      }
      place = &place->member(*key);
      continue;
    }
    Value::List& list = place->list();
    const auto index = static_cast<std::ptrdiff_t>(Value(std::get<std::size_t>(step)).index(list.size() + 1));
    if (is_last && value.is_nothing()) {
      list.erase(list.begin() + index);
      return;
    }
    if (index == std::ssize(list) || (is_last && inserts)) list.emplace(list.begin() + index);
    place = &list[index];
  }
  *place = std::move(value);
}

}  // namespace crossway::edit
