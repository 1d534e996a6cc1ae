#pragma once

// Edits such as a user might make, chosen from what the editor itself offers: its outline and its sheets.

#include <array>
#include <cstdint>
#include <random>

#include "edit/editor.hpp"

namespace crossway::edit::test {

class RandomEdits {
 public:
  explicit RandomEdits(std::uint64_t seed) : random_(seed) {}

  Value next(const Editor& editor) {
    outline_ = editor.outline();
    const std::size_t choice = below(10);
    if (choice < 3 || outline_.handles.empty() || outline_.lines.empty()) return addition();
    if (choice < 6) return drag();
    return use_of_sheet(editor);
  }

 private:
  std::size_t below(std::size_t count) { return random_() % count; }
  double within(double reach) { return ((static_cast<double>(below(2001)) / 1000) - 1) * reach; }
  Vec2 offset(double reach) { return {within(reach), within(reach)}; }
  template <class List>
  auto one_of(const List& list) {
    return list[below(list.size())];
  }

  Vec2 place() {
    return outline_.lines.empty() || below(2) == 0 ? offset(100) : one_of(one_of(outline_.lines).points).xy();
  }
  Ref thing() { return below(2) == 0 ? one_of(outline_.handles).ref : one_of(outline_.lines).ref; }

  Value stroke(std::size_t count) {
    std::vector points{place()};
    while (points.size() < count) points.push_back(points.back() + offset(90));
    return Value::list_of(points);
  }

  static Value request(std::string_view op, const Ref& ref) {
    return Value::table({{"op", op}, {"ref", as_value(ref)}});
  }

  Value addition() {
    const std::string kind = one_of(std::array{"road", "road", "road", "footpath", "footpath", "course", "crosswalk",
                                               "bus_stop", "spawner", "terrain", "scatter", "prop", "building", "car"});
    Value edit = request("add", {.kind = kind});
    if (kind == "road" || kind == "footpath" || kind == "course") {
      const std::size_t count = 2 + below(3);
      return edit.put("points", stroke(count)).put("loop", kind != "road" && count > 2 && below(2) == 0);
    }
    if (kind != "terrain" && kind != "scatter")
      return edit.put("at", place()).put("what", one_of(std::array{"rock", "cone", "tree"}));
    edit.put("points", stroke(1 + below(2))).put("radius", 8 + below(15)).put("strength", 0.3).put("surface", "sand");
    edit.put("brush", one_of(std::array{"raise", "lower", "smooth", "flatten", "paint"}));
    return edit.put("what", one_of(std::array{"tree", "grass", "rock", "erase"}));
  }

  Value drag() {
    const Handle handle = one_of(outline_.handles);
    const Line line = one_of(outline_.lines);
    switch (below(8)) {
      case 0:
        return request("delete", thing());
      case 1:
        return request("insert", line.ref).put("at", one_of(line.points).xy() + offset(4));
      case 2:
        return request("duplicate", thing()).put("by", offset(30));
      case 3:
        return request("link", handle.ref).put("to", as_value(thing()));
      case 4:
        return handle.scales ? request("scale", handle.ref).put("factor", 1.5)
                             : request("turn", handle.ref).put("angle", within(3));
      default:
        return request("move", handle.ref).put("to", handle.at.xy() + offset(15));
    }
  }

  Value value_for(const Field& field) {
    if (field.is_set && below(4) == 0) return {};
    if (field.type == "flag") return below(2) == 0;
    if (field.type == "text") return one_of(std::array{"High \"Street\"", "主楼 #1", "a.b", "07:15"});
    if (field.type == "whole") return field.least.value_or(0) + static_cast<double>(below(4));
    if (field.options.empty()) return (field.value.is_number() ? field.value.number() : 5) * (1 + within(0.5));
    const std::string option = one_of(field.options);
    if (field.type == "shares") return Value(field.value).put(option, 1 + below(20));
    return field.type == "choices" ? Value(Value::List{option}) : Value(option);
  }

  Value use_of_sheet(const Editor& editor) {
    Ref ref = below(8) == 0 ? Ref{.kind = "site"} : thing();
    for (int tries = 0; tries < 20; ++tries) {
      const Group group = one_of(editor.inspect(ref).groups);
      if (!group.links.empty() && below(3) == 0) {
        ref = one_of(group.links).ref;
      } else if (!group.buttons.empty() && below(3) == 0) {
        const Button button = one_of(group.buttons);
        Value edit = button.request;
        if (edit["ref"].is_nothing()) edit.put("ref", as_value(ref));
        if (button.picks.empty()) return edit;
        return button.picks.starts_with("point") ? edit.put("at", place()).put("points", stroke(2))
                                                 : edit.put("to", as_value(thing()));
      } else if (!group.fields.empty()) {
        const Field field = one_of(group.fields);
        return request("set", ref).put("key", field.key).put("value", value_for(field));
      }
    }
    return addition();
  }

  std::mt19937_64 random_;
  Outline outline_;
};

}  // namespace crossway::edit::test
