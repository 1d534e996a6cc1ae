// Layout lets people cross wherever a footpath does. The editor also paints a crosswalk there, which moves with the
// path.

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <set>

#include "edit/paths/ops.hpp"
#include "edit/paths/references.hpp"
#include "layout/walks/geometry.hpp"
#include "site/crosswalks.hpp"

namespace crossway::edit::paths {
namespace {

using layout::walks::Segment;
using Legs = std::map<std::array<double, 4>, Segment>;

/// The ids of the crosswalks that belong to a path start with this.
constexpr std::string_view kStem = "path-crossing";
constexpr double kUsualWidth = 4;
constexpr double kWidest = 8;
/// Layout leads a path over a crosswalk if it meets both kerbs within 2 m of it.
constexpr double kBeside = 1.5;
/// Layout crosses a road with such a median in two stages, which no crosswalk has.
constexpr double kLeastRefuge = 2.5;
constexpr double kOneFloor = 1.5;

Legs legs_in(const Document& document) {
  const std::vector<Way> ways = ways_of(document, kFootpath);
  std::map<std::string, Vec3> places;
  for (const Way& way : ways) {
    for (const Point& point : way.points) places[point.name] = point.at;
  }
  Legs legs;
  const auto add = [&](Vec3 from, Vec3 to) { legs[{from.x, from.y, to.x, to.y}] = {.from = from, .to = to}; };
  for (const Way& way : ways) {
    for (std::size_t i = 0; i < way.points.size(); ++i) {
      if (i < way.legs()) add(way.points[i].at, way.points[(i + 1) % way.points.size()].at);
      for (const std::string& to : way.points[i].branches()) {
        if (places.contains(to)) add(way.points[i].at, places[to]);
      }
    }
  }
  return legs;
}

struct Mark {
  Vec2 middle;
  double width = kUsualWidth;
  std::string road;
  double position = 0;
};

Mark mark_of(const Crosswalk& crosswalk) {
  return {.middle = mix(crosswalk.from, crosswalk.to, 0.5).xy(), .width = crosswalk.width};
}

double width_of(const Site& site, const crossway::Link& link) {
  double width = 0;
  for (const TrackId lane : link.lanes) width += site.tracks[lane].width;
  return width;
}

/// For a leg that meets a link's kerb lane at `point`. None where no crosswalk would carry the path.
std::optional<Mark> mark_for(const Site& site, const crossway::Link& link, const Segment& leg, Vec2 point) {
  const Track& near = site.tracks[link.lanes.front()];
  const crossway::Link& back = link.opposite ? site.links[link.opposite] : link;
  const Track& far = site.tracks[link.opposite ? back.lanes.front() : link.lanes.back()];
  const Vec2 along = near.path.direction_at(near.path.project(point));
  const double across = cross(along, far.path.at(far.path.project(point)).xy() - point);
  const double breadth = std::abs(across) + ((near.width + far.width) / 2);
  if (link.opposite && breadth - width_of(site, link) - width_of(site, back) >= kLeastRefuge - 0.5) return {};
  const double sine = cross(along, leg.direction());
  const double skew = breadth / 2 * std::abs(dot(along, leg.direction()) / sine);
  Mark mark{.middle = point + (leg.direction() * (across / 2 / sine)),
            .width = std::max(kUsualWidth, std::ceil(2 * (skew - kBeside))),
            .road = link.name};
  mark.position = rounded(near.path.project(mark.middle) - link.lead_in, 1);
  const bool fits = mark.position >= mark.width / 2 && mark.position <= near.length() - link.lead_in - (mark.width / 2);
  return fits && mark.width <= kWidest ? std::optional(mark) : std::nullopt;
}

std::vector<Mark> marks_along(const Model& model, const Segment& leg) {
  const Site& site = *model.site;
  std::vector<Mark> marks;
  for (const crossway::Link& link : site.links) {
    if (link.lanes.empty() || link.in_roundabout || (link.opposite && site.links[link.opposite].lanes.empty()))
      continue;
    const std::vector<Vec3>& points = site.tracks[link.lanes.front()].path.points();
    for (std::size_t i = 1; i < points.size(); ++i) {
      const Segment piece{.from = points[i - 1], .to = points[i]};
      const std::optional<double> share = crossing_share(piece, leg);
      if (!share) continue;
      const Vec3 point = piece.at(*share);
      const double z = leg.at(leg.share_nearest(point.xy())).z;
      const bool is_on_ground = std::abs(point.z - model.on_ground(point.xy()).z - z) < kOneFloor;
      if (!is_on_ground && std::abs(point.z - z) >= kOneFloor) continue;
      if (const std::optional<Mark> mark = mark_for(site, link, leg, point.xy())) marks.push_back(*mark);
    }
  }
  return marks;
}

/// The crosswalks that were marked for legs that have since moved or gone, and that no other leg uses.
std::set<std::string> left_behind(const Site& site, const Legs& before, const Legs& after) {
  std::set<std::string> names;
  for (const Crosswalk& crosswalk : site.road_crosswalks) {
    if (!crosswalk.name.starts_with(kStem)) continue;
    bool is_left = false;
    bool is_used = false;
    for (const auto& [key, leg] : before) {
      if (leg.distance_to(mark_of(crosswalk).middle) < crosswalk.width / 2)
        (after.contains(key) ? is_used : is_left) = true;
    }
    if (is_left && !is_used) names.insert(crosswalk.name);
  }
  return names;
}

void write(Document& document, const Mark& mark, std::set<std::string>& spare) {
  const KeyPath entry = spare.empty() ? document.add("crosswalk", Value::table({{"id", document.fresh_id(kStem)}}))
                                      : document.path_of("crosswalk", spare.extract(spare.begin()).value());
  Value crosswalk = document.get(entry);
  crosswalk.put("road", mark.road).put("position", mark.position);
  if (mark.width > crosswalk["width"].number_or(kUsualWidth)) crosswalk.put("width", mark.width);
  document.set(entry, crosswalk);
}

}  // namespace

void mark_crossings(const Edit& edit) {
  const Site& site = *edit.before->site;
  if (site.links.empty()) return;
  Document& document = *edit.document;
  const Legs before = legs_in(edit.before->document);
  const Legs after = legs_in(document);
  std::set<std::string> spare = left_behind(site, before, after);
  std::vector<Mark> marked;
  for (const Crosswalk* crosswalk : crosswalks_of(site)) {
    if (!spare.contains(crosswalk->name)) marked.push_back(mark_of(*crosswalk));
  }
  for (const auto& [key, leg] : after) {
    if (before.contains(key)) continue;
    for (const Mark& mark : marks_along(*edit.before, leg)) {
      const auto is_near = [&](const Mark& old) {
        return distance(old.middle, mark.middle) < ((old.width + mark.width) / 2) + 0.5;
      };
      if (std::ranges::any_of(marked, is_near)) continue;
      write(document, mark, spare);
      marked.push_back(mark);
    }
  }
  for (const std::string& name : spare) {
    erase_numbered(document, "crosswalk", std::get<std::size_t>(document.path_of("crosswalk", name).steps.back()));
  }
}

}  // namespace crossway::edit::paths
