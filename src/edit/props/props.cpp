#include <algorithm>
#include <utility>

#include "edit/props/fields.hpp"
#include "edit/props/figure.hpp"
#include "edit/props/kinds.hpp"
#include "scenario/physical.hpp"

namespace crossway::edit::props {
namespace {

constexpr Span kSizes{.from = 0.02, .to = 2000};
constexpr double kUsualMass = 50;
constexpr Vec2 kHalfAFence{5, 0};

const scenario::Prop& prop_of(const Model& model, const Entry& entry) {
  return model.scenario->physical->props.at(entry.index);
}

bool is_usually_loose(PropKind kind) { return kind == PropKind::Cone || kind == PropKind::Crate; }

void outline(const Model& model, const Entry& entry, Outline& outline) {
  const scenario::Prop& prop = prop_of(model, entry);
  const bool is_fence = prop.kind == PropKind::Fence;
  outline.handles.push_back({.ref = entry.ref,
                             .role = "prop",
                             .at = model.on_ground(middle_of(entry.keys)) + Vec3{.z = prop.lift},
                             .angle = angle_of(entry.keys),
                             .size = is_fence ? std::nullopt : std::optional(prop.size.xy()),
                             .scales = true});
  if (is_fence) outline_corners(model, entry.ref, points_of(entry.keys), entry.keys["loop"].flag_or(false), outline);
}

Sheet inspect(const Model& model, const Entry& entry) {
  const scenario::Prop& prop = prop_of(model, entry);
  Sheet sheet{.title = title_of(kPropKindNames.at(std::to_underlying(prop.kind))),
              .groups = {{.fields = {name_field(model, entry)}}, place_group(entry)}};
  std::vector<Field>& own = sheet.groups.front().fields;
  if (prop.kind == PropKind::Fence) {
    own.push_back(number_field(entry, "height", "Height", prop.size.z, "m", kSizes));
    own.push_back({.key = "loop", .label = "Closed", .type = "flag", .value = entry.keys["loop"].flag_or(false)});
    return sheet;
  }
  if (prop.kind != PropKind::Tree && prop.kind != PropKind::Building) {
    own.push_back({.key = "loose", .label = "Can be pushed", .type = "flag", .value = prop.mass > 0});
  }
  if (prop.mass > 0) own.push_back(number_field(entry, "mass", "Mass", prop.mass, "kg", {.from = 0.1, .to = 1e5}));
  if (prop.kind == PropKind::Rock) {
    own.push_back(whole_field(entry, "seed", "Shape number", static_cast<double>(prop.seed), {.to = 9e18}));
  }
  sheet.groups.back().fields.push_back(
      number_field(entry, "lift", "Above the ground", prop.lift, "m", {.from = -100, .to = 1000}));
  sheet.groups.push_back(size_group(entry, prop.size, kSizes, kSizes));
  return sheet;
}

Ref add(const Edit& edit) {
  const Value& request = edit.request;
  if (!request["file"].is_nothing()) return building_kind().add(edit);
  const std::string what = request["what"].text_or("block");
  if (what == "bench" || what == "post") return obstacle_kind().add(edit);
  if (!std::ranges::contains(kPropKindNames, what)) {
    refuse("there is no such kind of prop",
           "choose fence, rock, tree, ramp, building, block, cone, crate, bench or post");
  }
  if (what != "fence") {
    return add_entry(edit, "prop", what, Value::table({{"kind", what}, {"position", request["at"].point()}}));
  }
  std::vector<Vec2> points = request["points"].is_nothing()
                                 ? std::vector{request["at"].point() - kHalfAFence, request["at"].point() + kHalfAFence}
                                 : request["points"].points();
  const bool returns = points.size() > 3 && points.front() == points.back();
  if (returns) points.pop_back();
  const Value loop = returns || request["loop"].flag_or(false) ? Value(true) : Value();
  return add_entry(edit, "prop", what,
                   Value::table({{"kind", what}, {"points", Value::list_of(points)}, {"loop", loop}}));
}

void loosen(Value& keys, const scenario::Prop& prop, bool is_loose) {
  if (is_loose == (prop.mass > 0)) return;
  const bool is_usual = is_usually_loose(prop.kind);
  keys.put("fixed", is_usual && !is_loose ? Value(true) : Value());
  keys.put("mass", is_loose && !is_usual ? Value(kUsualMass) : Value());
  if (is_loose && prop.lift < 0) keys.put("lift", {});
}

void change(const Edit& edit, Entry& entry) {
  const scenario::Prop& prop = prop_of(*edit.before, entry);
  const auto size = prop.kind == PropKind::Fence ? std::nullopt : size_after(edit, prop.size);
  if (size) {
    entry.keys.put("size", *size).put("height", {});
  } else if (key_of(edit) == "loose") {
    loosen(entry.keys, prop, edit.request["value"].flag_or(is_usually_loose(prop.kind)));
  } else if (key_of(edit) == "loop") {
    entry.keys.put("loop", edit.request["value"].flag_or(false) ? Value(true) : Value());
  } else {
    if (edit.op == "duplicate" && prop.kind == PropKind::Rock) entry.keys.put("seed", prop.seed);
    change_figure(edit, entry);
  }
}

}  // namespace

Kind prop_kind() { return {.section = "prop", .outline = outline, .inspect = inspect, .add = add, .change = change}; }

}  // namespace crossway::edit::props
