#include "layout/drape/streets.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "layout/drape/laid.hpp"
#include "layout/ground/samples.hpp"
#include "layout/ground/thinning.hpp"

namespace crossway::layout::drape {
namespace {

constexpr double kSectionSpacing = 4;
constexpr double kWidestMedian = 15;
constexpr double kOutlineTolerance = 0.2;
constexpr double kCell = 16;
constexpr double kReach = 12;

std::int32_t cell_of(double metres) { return static_cast<std::int32_t>(std::floor(metres / kCell)); }

std::uint64_t key_of(std::int32_t column, std::int32_t row) {
  return (std::uint64_t{static_cast<std::uint32_t>(column)} << 32U) | static_cast<std::uint32_t>(row);
}

bool runs_back_beside(const Site& site, LinkId id) {
  const Link& link = site.links[id];
  if (!link.opposite) return false;
  const Link& back = site.links[link.opposite];
  if (back.opposite != id || back.from != link.to || back.to != link.from || back.lanes.empty()) return false;
  const Path& inner = site.tracks[link.lanes.back()].path;
  const Path& beside = site.tracks[back.lanes.back()].path;
  return std::ranges::all_of(std::array{0.25, 0.5, 0.75}, [&](double share) {
    const Vec2 point = inner.at(std::lerp(link.lead_in, inner.length(), share)).xy();
    return distance(beside.at(beside.project(point)).xy(), point) < kWidestMedian;
  });
}

Street street_of(const Site& site, LinkId id, bool is_two_way) {
  const Link& link = site.links[id];
  Street street{.links = {id}, .from = link.from, .to = link.to};
  if (is_two_way) street.links.push_back(link.opposite);
  const Track& kerb = site.tracks[link.lanes.front()];
  const Track& far = site.tracks[is_two_way ? site.links[link.opposite].lanes.front() : link.lanes.back()];
  const int pieces = 1 + static_cast<int>((kerb.length() - link.lead_in) / kSectionSpacing);
  street.sections.reserve(static_cast<std::size_t>(pieces) + 1);
  for (int i = 0; i <= pieces; ++i) {
    const double s = std::lerp(link.lead_in, kerb.length(), 1.0 * i / pieces);
    const double span = i == 0 || i == pieces ? 0.1 : kSectionSpacing / 2;
    const Vec3 point = kerb.path.at(s);
    const Vec2 along = unit((kerb.path.at(s + span) - kerb.path.at(s - span)).xy());
    const double left = cross(along, far.path.at(far.path.project(point.xy())).xy() - point.xy());
    street.sections.push_back({.centre = point + at_height(left_of(along) * (left / 2), 0),
                               .along = along,
                               .half_width = (std::abs(left) / 2) + ((kerb.width + far.width) / 4)});
  }
  return street;
}

void add_sides(const Site& site, JunctionId id, std::vector<Street>& streets) {
  const std::vector<Vec3>& outline = site.junctions[id].outline;
  const auto error = [&](std::size_t first, std::size_t last, std::size_t i) {
    return ground::distance_to_stroke(outline[i].xy(), std::array{outline[first].xy(), outline[last].xy()});
  };
  const std::vector<std::size_t> kept = ground::points_to_keep(outline.size(), kOutlineTolerance, error);
  for (std::size_t i = 0; i < kept.size(); ++i) {
    const Vec3 from = outline[kept[i]];
    const Vec3 to = outline[kept[(i + 1) % kept.size()]];
    const Vec2 along = unit((to - from).xy());
    streets.push_back(
        {.from = id, .to = id, .sections = {{.centre = from, .along = along}, {.centre = to, .along = along}}});
  }
}

}  // namespace

double Street::lift_at(Vec2 point, std::size_t& near) const {
  const std::size_t last = sections.size() - 1;
  const auto ahead_of = [&](std::size_t i) { return dot(point - sections[i].centre.xy(), sections[i].along); };
  near = std::min(near, last - 1);
  while (near > 0 && ahead_of(near) < 0) --near;
  while (near + 1 < last && ahead_of(near + 1) >= 0) ++near;
  const double past = std::max(0.0, ahead_of(near));
  const double share = past > 0 ? past / (past + std::max(0.0, -ahead_of(near + 1))) : 0;

  // A parabola round each section joins the slopes before and after it, and so is never steeper than they are.
  const std::size_t i = share < 0.5 ? near : near + 1;
  const double t = share < 0.5 ? share : share - 1;
  const auto rise_to = [&](std::size_t k) { return sections[k].lift - sections[k - 1].lift; };
  const double before = rise_to(std::max<std::size_t>(i, 1));
  const double after = rise_to(std::min(i + 1, last));
  return sections[i].lift + (t * (before + after) / 2) + ((after - before) * ((t * t) + 0.25) / 2);
}

Streets::Streets(const Site& site) {
  std::vector<bool> taken(site.links.size());
  for (const LinkId id : site.links.ids()) {
    if (taken[id.index] || site.links[id].lanes.empty()) continue;
    all_.push_back(street_of(site, id, runs_back_beside(site, id) && !taken[site.links[id].opposite.index]));
    for (const LinkId link : all_.back().links) taken[link.index] = true;
  }
  for (const JunctionId id : site.junctions.ids()) add_sides(site, id, all_);
  for (std::uint32_t street = 0; street < all_.size(); ++street) {
    for (std::uint32_t i = 0; i + 1 < all_[street].sections.size(); ++i) file({.street = street, .section = i});
  }
}

void Streets::file(Piece piece) {
  ground::Extent extent;
  for (const Section& end : std::span(all_[piece.street].sections).subspan(piece.section, 2)) {
    extent.hold(end.centre.xy(), end.half_width + kReach);
  }
  for (std::int32_t row = cell_of(extent.low.y); row <= cell_of(extent.high.y); ++row) {
    for (std::int32_t column = cell_of(extent.low.x); column <= cell_of(extent.high.x); ++column) {
      cells_[key_of(column, row)].push_back(piece);
    }
  }
}

std::span<const Streets::Piece> Streets::around(Vec2 point) const {
  const auto cell = cells_.find(key_of(cell_of(point.x), cell_of(point.y)));
  return cell == cells_.end() ? std::span<const Piece>() : cell->second;
}

std::optional<Streets::Hit> Streets::nearest(Vec3 point) const {
  std::optional<Hit> best;
  double least = kReach;
  for (const Piece piece : around(point.xy())) {
    const Section& from = section(piece);
    const Vec3 to = all_[piece.street].sections[piece.section + 1].centre;
    const Vec3 foot = mix(from.centre, to, ground::share_along(point.xy(), from.centre.xy(), to.xy()));
    const double gap = distance(foot.xy(), point.xy()) - from.half_width;
    if (gap >= least || std::abs(foot.z - point.z) > kOneLevel) continue;
    least = gap;
    best = {.piece = piece, .gap = gap};
  }
  return best;
}

double Streets::lift_at(Vec2 point, Piece piece) const {
  std::size_t near = piece.section;
  return all_[piece.street].lift_at(point, near);
}

}  // namespace crossway::layout::drape
