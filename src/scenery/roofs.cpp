#include <algorithm>
#include <array>

#include "scenery/architecture.hpp"
#include "scenery/outline.hpp"
#include "scenery/ribbon.hpp"
#include "scenery/room.hpp"

namespace crossway::scenery {
namespace {

/// A box with a lid that reaches `lip` beyond it.
struct Fitting {
  Vec3 size;
  std::uint32_t lid = 0;
  double lip = 0;
};
constexpr Fitting kStairHead{{3.8, 3, 2.1}, kTrimColour, 0.15};
/// An air conditioner, a skylight and solar panels.
constexpr std::array<Fitting, 3> kFittings{
    {{{1.8, 1.2, 0.9}, 0x868d96, -0.15}, {{3.2, 1.6, 0.3}, 0x9cc0dc, -0.15}, {{7, 3, 0.25}, 0x3d5580, -0.08}}};

/// Wherever they fit.
void add_fittings(const Mesh& deck, const Path& ring, const Style& style, Random& random, Mesh& mesh) {
  Cover roof;
  roof.add(deck);
  std::vector<Box> placed;
  const int tries = std::min(24, static_cast<int>(ring.length() / 7));
  for (int i = 0; i < tries; ++i) {
    const bool is_stairs = placed.empty();
    const auto [size, lid, lip] = is_stairs ? kStairHead : kFittings.at(random.bits() % kFittings.size());
    const double s = random.between(0, ring.length());
    const Vec3 base = beside(ring, s, random.between(3, 4 + (ring.length() / 16)));
    const Box room{base.xy(), ring.direction_at(s), (size.x / 2) + 0.9, (size.y / 2) + 0.9};
    if (!std::ranges::all_of(corners_of(room, base.z), [&](Vec3 corner) { return roof.covers(corner); })) continue;
    if (std::ranges::any_of(placed, [&](const Box& other) { return overlap_depth(room, other) > 0; })) continue;
    placed.push_back(room);
    mesh.tint(is_stairs ? style.wall : 0xd9dcdf).box(base, room.axis, size);
    mesh.tint(lid).box(raised(base, size.z), room.axis, {size.x + (2 * lip), size.y + (2 * lip), 0.12});
  }
}

/// A sloping slab. Its top goes counter-clockwise.
void add_slope(const std::array<Vec3, 4>& top, std::uint32_t tiles, Mesh& mesh) {
  constexpr double kDepth = -0.2;
  mesh.tint(tiles).face(top);
  mesh.tint(kTrimColour);
  for (std::size_t i = 0; i < top.size(); ++i) {
    const Vec3 from = top.at(i);
    const Vec3 to = top.at((i + 1) % top.size());
    mesh.face(std::array{raised(from, kDepth), raised(to, kDepth), to, from});
  }
  mesh.face(std::array{raised(top[3], kDepth), raised(top[2], kDepth), raised(top[1], kDepth), raised(top[0], kDepth)});
}

}  // namespace

void add_flat_roof(std::span<const Vec3> eaves, double parapet, const Style& style, Random& random, Meshes& meshes) {
  constexpr Band kCoping{.right = -0.15, .left = 0.3};
  constexpr std::array<std::uint32_t, 3> kDecks{Mesh::kUntinted, 0xffe9d2, 0xc9cfda};
  Mesh deck;
  fill_outline(deck.tint(kDecks.at(random.bits() % kDecks.size())), eaves);
  meshes[Material::Roof].append(deck, {}, {});
  const Path ring = ring_round(eaves);
  Mesh& walls = meshes[Material::Wall].tint(kTrimColour);
  add_ribbon(walls, ring, kCoping, parapet);
  add_walls(walls, ring, kCoping, 0, parapet);
  const std::vector<Vec3> outer = offset_line(ring, kCoping.right);
  for (std::size_t i = 1; i < outer.size(); ++i)
    walls.face(std::array{ring.points()[i - 1], ring.points()[i], outer[i], outer[i - 1]});
  if (style.windows != Style::Windows::Banded) add_fittings(deck, ring, style, random, walls);
}

void add_pitched_roof(std::span<const Vec3> eaves, double rise, const Style& style, Meshes& meshes) {
  constexpr double kOverhang = 0.45;
  constexpr double kLift = 0.1;
  const std::size_t first = distance(eaves[0].xy(), eaves[1].xy()) >= distance(eaves[1].xy(), eaves[2].xy()) ? 0 : 1;
  Mesh& mesh = meshes[Material::Wall];
  for (const std::size_t side : {first, first + 2}) {
    const auto corner = [&](std::size_t i) { return eaves[(side + i) % 4]; };
    const Vec3 start = raised(mix(corner(0), corner(3), 0.5), rise);
    const Vec3 end = raised(mix(corner(1), corner(2), 0.5), rise);
    mesh.tint(style.wall).face(std::array{corner(1), corner(2), end});
    const Vec3 along = direction_of(end - start) * kOverhang;
    const Vec3 down = direction_of(corner(0) - start) * kOverhang;
    const Vec3 lift{.z = kLift};
    add_slope(
        {corner(0) + down - along + lift, corner(1) + down + along + lift, end + along + lift, start - along + lift},
        style.tiles, mesh);
    if (side != first) continue;
    const Vec3 chimney = mix(mix(start, end, 0.25), mix(corner(0), corner(1), 0.25), 0.35);
    mesh.tint(darker(style.wall, 0.85)).box(raised(chimney, -0.3), unit(along.xy()), {0.9, 0.6, (0.35 * rise) + 0.7});
  }
}

}  // namespace crossway::scenery
