#include "import/osm/surroundings/areas.hpp"

#include <algorithm>
#include <cmath>
#include <format>
#include <set>

namespace crossway::osm {
namespace {

using Kind = ImportNote::Kind;
using shapes::Region;
using shapes::Ring;

/// A straight line may close a gap of up to this share of the outline's length, or any that is near the map's edge.
constexpr double kWidestGap = 0.5;
constexpr double kNearEdge = 30;

struct Loop {
  Ring ring;
  bool is_hole = false;
};

/// The rings of one area.
struct Loops {
  std::vector<Loop> all;
  bool is_mended = false;
  bool is_broken = false;
};

double length_of(std::span<const Vec2> line) {
  double length = 0;
  for (std::size_t i = 1; i < line.size(); ++i) length += distance(line[i - 1], line[i]);
  return length;
}

bool can_close(const Map& map, std::span<const Vec2> line) {
  if (line.size() < 3) return false;
  if (distance(line.front(), line.back()) <= kWidestGap * length_of(line)) return true;
  const Region gap = Region::along(std::array{line.front(), line.back()}, 1);
  return !gap.meets(Region(shapes::Extent{.low = map.low, .high = map.high}).grown(-kNearEdge));
}

/// The last of `lines`, and each other that is nearer to its end than its own start is: the two banks of a river.
Ring take_outline(std::vector<Ring>& lines) {
  Ring outline = std::move(lines.back());
  lines.pop_back();
  const auto gap_to = [&](const Ring& line) {
    return std::min(distance(outline.back(), line.front()), distance(outline.back(), line.back()));
  };
  while (!lines.empty()) {
    const auto next = std::ranges::min_element(lines, {}, gap_to);
    if (gap_to(*next) >= distance(outline.back(), outline.front())) break;
    if (gap_to(*next) < distance(outline.back(), next->front())) std::ranges::reverse(*next);
    outline.append_range(*next);
    lines.erase(next);
  }
  return outline;
}

void add_loops(const Map& map, std::span<const Chain> lines, bool are_holes, Loops& loops) {
  std::vector<Ring> open;
  for (const Chain& chain : join_chains(lines, true)) {
    if (chain.front() == chain.back()) {
      loops.all.push_back({.ring = points_of(map, std::span(chain).subspan(1)), .is_hole = are_holes});
    } else {
      open.push_back(points_of(map, chain));
    }
  }
  while (!open.empty()) {
    Ring outline = take_outline(open);
    const bool closes = can_close(map, outline);
    (closes ? loops.is_mended : loops.is_broken) = true;
    if (closes) loops.all.push_back({.ring = std::move(outline), .is_hole = are_holes});
  }
}

/// From the largest ring down, so that an island in a hole is kept.
Region region_of(std::vector<Loop> loops) {
  std::ranges::stable_sort(loops, std::greater(),
                           [](const Loop& loop) { return std::abs(shapes::signed_area(loop.ring)); });
  Region whole;
  std::vector<Region> alike;
  for (std::size_t i = 0; i < loops.size(); ++i) {
    alike.emplace_back(loops[i].ring);
    if (i + 1 < loops.size() && loops[i + 1].is_hole == loops[i].is_hole) continue;
    whole = loops[i].is_hole ? whole - Region::all_of(alike) : whole + Region::all_of(alike);
    alike.clear();
  }
  return whole;
}

Area area_called(std::string_view type, Id id, const Tags& tags) {
  Area area{.id = std::format("{}{}", type.front(), id), .subject = std::format("{} {}", type, id), .tags = &tags};
  if (tags.has("name")) area.subject += std::format(" ({})", tags["name"]);
  return area;
}

void finish(Area area, const Loops& loops, Import& import, std::vector<Area>& areas) {
  area.region = region_of(loops.all);
  if (area.region.empty()) {
    import.note(Kind::Dropped, area.subject,
                loops.is_broken || loops.all.empty() ? "too much of its outline is missing from the file"
                                                     : "its outline encloses nothing");
    return;
  }
  const auto [low, high] = area.region.extent();
  const Map& map = *import.map;
  if (high.x < map.low.x || high.y < map.low.y || low.x > map.high.x || low.y > map.high.y) return;
  if (loops.is_mended) import.note(Kind::Guessed, area.subject, "a gap in its outline is closed by a straight line");
  if (loops.is_broken) import.note(Kind::Dropped, area.subject, "one of its rings is too incomplete to close");
  if (!std::ranges::all_of(loops.all, [](const Loop& loop) { return shapes::is_simple(loop.ring); }))
    import.note(Kind::Guessed, area.subject, "its outline crosses itself, and is untangled");
  areas.push_back(std::move(area));
}

Loops loops_of(const Map& map, const Relation& relation) {
  Loops loops;
  for (const bool are_holes : {false, true}) {
    std::vector<Chain> lines;
    std::set<Id> seen;
    for (const Member& member : relation.members) {
      const Way* way = member.type == Member::Type::Way ? map.way(member.id) : nullptr;
      if (way == nullptr || (member.role == "inner") != are_holes || !seen.insert(member.id).second) continue;
      lines.push_back(way->nodes);
      loops.is_mended = loops.is_mended || !way->is_whole;
    }
    add_loops(map, lines, are_holes, loops);
  }
  return loops;
}

}  // namespace

bool is_underground(const Tags& tags) {
  return is_among(tags["location"], {"underground", "underwater"}) || tags["parking"] == "underground" ||
         (tags.has("tunnel") && tags["tunnel"] != "no");
}

std::vector<Area> areas_of(Import& import, const std::function<bool(const Tags&)>& wanted) {
  const Map& map = *import.map;
  std::vector<Area> areas;
  std::set<Id> outers;
  for (const Relation& relation : map.relations) {
    if (relation.tags["type"] != "multipolygon" || !wanted(relation.tags)) continue;
    finish(area_called("relation", relation.id, relation.tags), loops_of(map, relation), import, areas);
    for (const Member& member : relation.members) {
      if (member.type == Member::Type::Way && member.role != "inner") outers.insert(member.id);
    }
  }
  for (const Way& way : map.ways) {
    // An outer way that repeats its relation's tags would fill the holes.
    if (!wanted(way.tags) || outers.contains(way.id)) continue;
    // A whole way that is open is a line, such as a pier.
    if (way.is_whole && !way.tags.has("building") && !way.nodes.empty() && way.nodes.front() != way.nodes.back())
      continue;
    Loops loops{.is_mended = !way.is_whole};
    add_loops(map, std::span(&way.nodes, 1), false, loops);
    finish(area_called("way", way.id, way.tags), loops, import, areas);
  }
  return areas;
}

}  // namespace crossway::osm
