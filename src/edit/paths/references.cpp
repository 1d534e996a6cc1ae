#include "edit/paths/references.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "edit/props/entries.hpp"
#include "scenario/physical.hpp"
#include "site/physical.hpp"

namespace crossway::edit::paths {
namespace {

std::string renamed(const std::string& name, const Renames& renames) {
  const auto found = renames.find(name);
  return found == renames.end() ? name : found->second;
}

Value renamed_shares(const Value& shares, const Renames& renames) {
  Value mended = Value::table();
  for (const auto& [name, share] : shares.members()) {
    const std::string now = renamed(name, renames);
    if (!now.empty()) mended.put(now, mended[now].number_or(0) + share.number());
  }
  const auto has_share = [](const Value::Member& member) { return member.second.number() > 0; };
  return std::ranges::any_of(mended.members(), has_share) ? mended : Value();
}

/// Takes any way of writing places, and gives nothing if none is left.
Value renamed_places(const Value& places, const Renames& renames) {
  if (places.is_text()) {
    const std::string now = renamed(places.text(), renames);
    return now.empty() ? Value() : Value(now);
  }
  if (places.is_list() && !places.list().empty()) {
    Value::List kept;
    for (const Value& place : places.list()) {
      if (Value now = renamed_places(place, renames); !now.is_nothing()) kept.push_back(std::move(now));
    }
    return kept.empty() ? Value() : Value(kept);
  }
  if (!places.is_table()) return places;
  if (std::ranges::all_of(places.members(), &Value::is_number, &Value::Member::second)) {
    return renamed_shares(places, renames);
  }
  if (places["place"].is_nothing()) return places;
  const Value now = renamed_places(places["place"], renames);
  return now.is_nothing() ? now : Value(places).put("place", now);
}

/// A walk that gives a footpath's name means any other thing of that name.
void rename_footpath(const Document& document, const Way& way, const std::string& now, Renames& renames) {
  const auto has_it = [&](const char* section) { return document.find(section, way.name).has_value(); };
  if (std::ranges::none_of(std::array{"building", "bus_stop", "junction", "road"}, has_it)) renames[way.name] = now;
}

/// From the last, so that they can be erased.
std::vector<std::size_t> users_of(const Document& document, std::string_view section, const std::string& course) {
  std::vector<std::size_t> users;
  for (std::size_t i = document.ids(section).size(); i-- > 0;) {
    if (document.get(KeyPath(section) / i / "course").text_or("") == course) users.push_back(i);
  }
  return users;
}

/// Of several alike, the first stays where it stands.
void park_cars(const Edit& edit, const std::string& course) {
  const std::vector<scenario::Car>& given = edit.before->scenario->physical->cars;
  for (const std::size_t i : users_of(*edit.document, "car", course)) {
    std::size_t first = 0;
    for (std::size_t other = 0; other < i; ++other) first += given[other].count;
    const Car& car = edit.before->site->physical->cars[CarId(first)];
    Value entry = edit.document->get(KeyPath("car") / i);
    for (const char* key : {"course", "start", "speed_limit_kmh"}) entry.put(key, {});
    if (!given[i].position) entry.put("count", {}).put("spacing", {}).put("position", car.position);
    const double degrees = rounded(std::atan2(car.heading.y, car.heading.x) * 180 / std::numbers::pi, 1);
    entry.put("heading_deg", degrees == 0 ? Value() : Value(degrees));
    edit.document->set(KeyPath("car") / i, entry);
  }
}

void erase_strips(const Edit& edit, const std::string& course) {
  Document& document = *edit.document;
  for (const std::size_t i : users_of(document, "patch", course)) document.erase(KeyPath("patch") / i);
  const std::vector<std::size_t> strips = users_of(document, "scatter", course);
  if (strips.empty()) return;
  props::pin_entries(edit, "scatter", strips.back() + 1);
  for (const std::size_t i : strips) document.erase(KeyPath("scatter") / i);
}

double length_of(const Way& way) {
  double length = 0;
  for (std::size_t i = 1; i < way.points.size(); ++i)
    length += distance(way.points[i - 1].at.xy(), way.points[i].at.xy());
  return length;
}

}  // namespace

void rename_places(Document& document, std::string_view section, const Renames& renames) {
  for (std::size_t i = document.ids(section).size(); i-- > 0;) {
    const Value before = document.get(KeyPath(section) / i);
    Value entry = before;
    bool is_lost = false;
    for (const std::string_view key : {"from", "via", "to", "on"}) {
      if (before[key].is_nothing()) continue;
      entry.put(key, renamed_places(before[key], renames));
      is_lost = is_lost || (entry[key].is_nothing() && key != "via");
    }
    if (is_lost || entry != before) document.set(KeyPath(section) / i, is_lost ? Value() : entry);
  }
}

void rename_points(Document& document, std::string_view kind, const Renames& renames) {
  for (const Way& way : ways_of(document, kind)) {
    for (std::size_t part = 0; part < way.points.size(); ++part) {
      const std::vector<std::string> before = way.points[part].branches();
      std::vector<std::string> branches;
      for (const std::string& name : before) {
        const std::string now = renamed(name, renames);
        if (!now.empty() && now != way.points[part].name && !std::ranges::contains(branches, now))
          branches.push_back(now);
      }
      if (branches != before) set_point_key(document, way, part, "branches", list_of_names(branches));
    }
  }
  if (kind != kFootpath) return;
  for (const char* section : {"walk", "surge", "spawner"}) rename_places(document, section, renames);
}

Way follow_points(Document& document, const Way& before, const std::function<std::size_t(std::size_t)>& now) {
  const Way after = way_at(document, before.ref.kind, before.index);
  Renames renames;
  for (std::size_t i = 0; i < before.points.size(); ++i) renames[before.points[i].name] = after.points[now(i)].name;
  if (after.name != before.name && before.is_course()) {
    for (const char* section : {"car", "patch", "scatter"}) {
      for (const std::size_t i : users_of(document, section, before.name)) {
        document.set(KeyPath(section) / i / "course", after.name);
      }
    }
  } else if (after.name != before.name) {
    rename_footpath(document, before, after.name, renames);
  }
  rename_points(document, before.ref.kind, renames);
  return way_at(document, before.ref.kind, before.index);
}

void delete_way(const Edit& edit, const Way& way, const std::string& heir) {
  Document& document = *edit.document;
  erase_numbered(document, way.ref.kind, way.index);
  Renames renames;
  for (const Point& point : way.points) renames[point.name] = heir;
  if (way.is_course()) {
    park_cars(edit, way.name);
    erase_strips(edit, way.name);
  } else {
    rename_footpath(document, way, "", renames);
  }
  rename_points(document, way.ref.kind, renames);
}

void keep_cars_on_courses(const Edit& edit) {
  constexpr double kLongestUsualSpacing = 20;
  Document& document = *edit.document;
  for (const Way& way : ways_of(document, kCourse)) {
    const std::optional<KeyPath> old = edit.before->document.find(kCourse, way.ref.id);
    if (way.loop || way.points.empty() || !old) continue;
    const Way before = way_of(edit.before->document, way.ref);
    if (!before.loop && std::ranges::equal(before.points, way.points, {}, &Point::at, &Point::at) &&
        edit.before->document.get(*old / "smooth") == document.get(way.entry() / "smooth")) {
      continue;
    }
    // The curve through the points is no shorter than this.
    const double length = length_of(way);
    for (const std::size_t i : users_of(document, "car", way.name)) {
      const Value car = document.get(KeyPath("car") / i);
      const double row = (car["count"].number_or(1) - 1) * car["spacing"].number_or(kLongestUsualSpacing);
      if (car["start"].number_or(0) + row > length) document.erase(KeyPath("car") / i / "start");
    }
  }
}

void erase_numbered(Document& document, std::string_view section, std::size_t index) {
  const std::size_t count = document.ids(section).size();
  for (std::size_t i = index + 1; i < count; ++i) {
    const KeyPath id = KeyPath(section) / i / "id";
    if (document.get(id).is_nothing()) document.set(id, std::string(section) + std::to_string(i));
  }
  document.erase(KeyPath(section) / index);
}

}  // namespace crossway::edit::paths
