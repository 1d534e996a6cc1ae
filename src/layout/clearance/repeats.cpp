#include "layout/clearance/repeats.hpp"

#include "layout/clearance/digest.hpp"

namespace crossway::layout {
namespace {

/// The order of the movements does not count.
std::uint64_t pattern_of(const Site& site, const Junction& junction) {
  std::uint64_t pattern = 0;
  for (const TrackId movement : junction.movements) {
    if (site.tracks[movement].role != Track::Role::Movement) continue;
    std::uint64_t hash = 0;
    for (const Vec3& point : site.tracks[movement].path.points()) {
      const Vec3 local = point - junction.position;
      mix_in(hash, rounded(local.x), rounded(local.y), rounded(local.z));
    }
    pattern += hash;
  }
  return pattern;
}

void mix_in_roughly(std::uint64_t& hash, const std::vector<Piece>& pieces) {
  // The binding stops compiling when a piece gains a member.
  for (const auto& [box, span, height, straight, beyond, aside] : pieces) {
    mix_in(hash, rounded(box.centre.x), rounded(box.centre.y), rounded(box.axis.x * box.half_length),
           rounded(box.axis.y * box.half_length), rounded(box.half_width), rounded(span.from), rounded(span.to),
           rounded(height), straight, beyond, rounded(aside));
  }
}

}  // namespace

Table<TrackId, JunctionId> repeated_junctions(const Site& site) {
  Table<JunctionId, std::uint64_t> patterns;
  std::unordered_map<std::uint64_t, int> uses;
  for (const Junction& junction : site.junctions) ++uses[patterns[patterns.add(pattern_of(site, junction))]];
  const auto if_repeated = [&](JunctionId id) {
    return id && !site.junctions[id].movements.empty() && uses[patterns[id]] > 1 ? id : JunctionId{};
  };
  Table<TrackId, JunctionId> found;
  for (const Track& track : site.tracks) {
    const JunctionId ahead = if_repeated(track.is_lane() ? site.links[track.link].to : track.junction);
    found.add(ahead || !track.is_lane() ? ahead : if_repeated(site.links[track.link].from));
  }
  return found;
}

PieceStore::Pieces PieceStore::joined(const Pieces& first, const std::vector<Piece>& more) {
  std::uint64_t hash = 0;
  if (first) mix_in_roughly(hash, *first);
  mix_in_roughly(hash, more);
  Pieces& list = lists_[hash];
  if (list) return list;
  std::vector<Piece> all = first ? *first : std::vector<Piece>();
  all.append_range(more);
  list = std::make_shared<const std::vector<Piece>>(std::move(all));
  return list;
}

}  // namespace crossway::layout
