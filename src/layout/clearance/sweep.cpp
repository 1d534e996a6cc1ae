#include "layout/clearance/sweep.hpp"

#include <algorithm>
#include <utility>

#include "layout/clearance/files.hpp"
#include "layout/clearance/repeats.hpp"
#include "site/lane_changes.hpp"

namespace crossway::layout {
namespace {

// Two poses count as one if their tails are this close. The margin round each box covers that, and rounding.
constexpr double kSamePose = 0.06;
constexpr double kMargin = 0.09;
// A zone is not entered at its very start, but a vehicle that appears where a sweep starts must count as inside.
constexpr double kInside = 0.01;
constexpr int kMostTracksUnderBody = 8;

Box box_around(const Box& a, const Box& b) {
  const Vec2 axis = unit(a.axis + b.axis);
  const auto cover = [&](Vec2 direction) {
    const double shift = dot(b.centre - a.centre, direction);
    return Span{.from = std::min(-a.reach(direction), shift - b.reach(direction)),
                .to = std::max(a.reach(direction), shift + b.reach(direction))};
  };
  const Span along = cover(axis);
  const Span across = cover(left_of(axis));
  return {.centre = a.centre + axis * ((along.from + along.to) / 2) + left_of(axis) * ((across.from + across.to) / 2),
          .axis = axis,
          .half_length = ((along.to - along.from) / 2) + kMargin,
          .half_width = ((across.to - across.from) / 2) + kMargin};
}

/// Sweeps one size. A body that leaves a lane before it has settled takes its heading into every exit.
class Sweeper {
 public:
  Sweeper(Site& site, SizeId size, const Table<TrackId, JunctionId>& repeated)
      : site_(&site),
        repeated_(&repeated),
        passages_(&site.clearance.passages[size]),
        size_id_(size),
        size_(site.clearance.sizes[size]),
        files_(rides_in_files(site, size) ? site.clearance.rider_files.get() : nullptr),
        pieces_(site.tracks.size()),
        shared_(site.tracks.size()),
        headings_(site.tracks.size()) {}

  void add_to(std::vector<Sweep>& sweeps) && {
    for (const TrackId id : site_->tracks.ids()) {
      const Track& track = site_->tracks[id];
      if (!(*passages_)[id].open) continue;
      if (track.is_lane()) sweep_lane(id);
      keep_traced(id);
      if (track.role == Track::Role::Entry) arrive(id, site_->tracks[track.to].path.direction_at(0));
    }
    while (!pending_.empty()) {
      const auto [movement, facing] = pending_.back();
      pending_.pop_back();
      sweep_movement(movement, facing);
      keep_traced(movement);
    }
    for (const TrackId id : pieces_.ids()) {
      if (shared_[id]) {
        sweeps.push_back(
            {.track = id, .size = size_id_, .pieces = shared_[id], .is_shared = true, .origin = origin_of(id)});
      } else if (!pieces_[id].empty()) {
        sweeps.push_back({.track = id,
                          .size = size_id_,
                          .pieces = std::make_shared<const std::vector<Piece>>(std::move(pieces_[id]))});
      }
    }
  }

 private:
  [[nodiscard]] Vec3 origin_of(TrackId id) const {
    const JunctionId junction = (*repeated_)[id];
    return junction ? site_->junctions[junction].position : Vec3{};
  }

  void keep_traced(TrackId owner) {
    if (traced_.empty()) return;
    if ((*repeated_)[owner]) {
      shared_[owner] = store_.joined(shared_[owner], traced_);
    } else {
      pieces_[owner].append_range(traced_);
    }
    traced_.clear();
  }

  /// Where the bumper reaches the stop line, and the exits take over.
  [[nodiscard]] double handover(const Track& lane) const { return std::max(0.0, lane.length() - size_.nose()); }
  [[nodiscard]] bool alike(Vec2 a, Vec2 b) const { return distance(a, b) * size_.tail() < kSamePose; }

  /// A rider's box is as wide as all the files together.
  [[nodiscard]] Box box_at(Vec2 axle, Vec2 facing, Span offsets) const {
    Box box = size_.box(axle + left_of(facing) * middle_of(offsets), facing);
    box.half_width += (offsets.to - offsets.from) / 2;
    return box;
  }
  [[nodiscard]] double middle_of(Span offsets) const {
    return away_from_kerb(*site_) * (offsets.from + offsets.to) / 2;
  }

  Vec2 trace(TrackId owner, TrackId along, Span part, double offset, Vec2 facing) {
    const Path& path = site_->tracks[along].path;
    const Vec3 origin = origin_of(owner);
    Vec3 start = path.at(part.from) - origin;
    for (double s = part.from; s < part.to;) {
      const Vec2 direction = path.direction_at(s);
      const double corner = std::min(part.to, path.stations()[path.segment_at(s) + 1]);
      const bool straight = corner > s + kPieceLength && distance(facing, direction) * size_.tail() < kSamePose / 6 &&
                            std::abs(path.at(corner).z - origin.z - start.z) < 0.5;
      const double next = straight ? corner : std::min(part.to, s + kPieceLength);
      const Vec2 turned = straight ? direction : trail_along(facing, path, s, next, size_.wheelbase());
      const Span offsets = files_ != nullptr ? offsets_over(*site_, *files_, along, {.from = s, .to = next}) : Span{};
      const Vec3 end = path.at(next) - origin;
      traced_.push_back({.box = box_around(box_at(start.xy(), straight ? direction : facing, offsets),
                                           box_at(end.xy(), turned, offsets)),
                         .span = {.from = s + offset, .to = next + offset},
                         .height = static_cast<float>(start.z),
                         .straight = straight,
                         .aside = static_cast<float>(middle_of(offsets))});
      facing = turned;
      start = end;
      s = next;
    }
    return facing;
  }

  void arrive(TrackId movement, Vec2 facing) {
    std::vector<Vec2>& known = headings_[movement];
    if (!(*passages_)[movement].open || std::ranges::any_of(known, [&](Vec2 old) { return alike(old, facing); }))
      return;
    known.push_back(facing);
    pending_.emplace_back(movement, facing);
  }

  void sweep_lane(TrackId id) {
    const Track& lane = site_->tracks[id];
    const Span part{.from = std::max(size_.tail(), opens_at(*site_, id, size_id_) - 1) - kInside, .to = handover(lane)};
    if (part.from > part.to) return;
    const Vec2 facing = trace(id, id, part, 0, settled_facing(lane.path, part.from, size_));
    for (const TrackId exit : lane.exits) arrive(exit, facing);
  }

  /// Follows every way on from `from` along a track, until the tail has left the movement `owner`.
  void sweep_beyond(TrackId owner, TrackId id, double from, double offset, Vec2 facing, int depth = 0) {
    const Track& track = site_->tracks[id];
    const double end = site_->tracks[owner].length() + size_.length + 1 - offset;
    if (!(*passages_)[id].open || end <= from || depth > kMostTracksUnderBody) return;
    const std::size_t known = traced_.size();
    facing = trace(owner, id, {.from = from, .to = std::min(end, track.length())}, offset, facing);
    for (Piece& piece : traced_ | std::views::drop(known)) piece.beyond = true;
    double& settled_at = (*passages_)[owner].settled_at;
    settled_at = std::max(settled_at, offset + std::min(end, track.length()));
    if (track.to) sweep_beyond(owner, track.to, 0, offset + track.length(), facing, depth + 1);
    for (const TrackId exit : track.exits) sweep_beyond(owner, exit, 0, offset + track.length(), facing, depth + 1);
  }

  void sweep_movement(TrackId id, Vec2 facing) {
    const Track& movement = site_->tracks[id];
    if (movement.from) {
      const Track& before = site_->tracks[movement.from];
      facing = trace(id, movement.from, {.from = handover(before), .to = before.length()}, -before.length(), facing);
    }
    facing = trace(id, id, {.from = 0, .to = movement.length()}, 0, facing);
    const Track& lane = site_->tracks[movement.to];
    if (!movement.from) trace(id, movement.to, {.from = -kInside, .to = kInside}, 0, facing);
    double s = 0;
    bool settled = false;
    while (s < handover(lane) && !settled) {
      const double next = std::min(handover(lane), std::max(size_.tail(), s + 1));
      facing = trace(id, movement.to, {.from = s, .to = next}, movement.length(), facing);
      s = next;
      settled = s >= size_.tail() && alike(facing, settled_facing(lane.path, s, size_));
    }
    double& settled_at = (*passages_)[id].settled_at;
    settled_at = std::max(settled_at, movement.length() + s);
    if (settled) return;
    if (lane.entries.size() > (movement.from ? 1 : 0)) sweep_beyond(id, movement.to, s, movement.length(), facing);
    for (const TrackId exit : lane.exits) arrive(exit, facing);
  }

  const Site* site_;
  const Table<TrackId, JunctionId>* repeated_;
  Table<TrackId, Passage>* passages_;
  SizeId size_id_;
  SizeClass size_;
  const RiderFiles* files_;    ///< If this size rides in them.
  std::vector<Piece> traced_;  ///< On one track, from one heading.
  Table<TrackId, std::vector<Piece>> pieces_;
  Table<TrackId, PieceStore::Pieces> shared_;  ///< In place of those, at junctions that repeat.
  PieceStore store_;
  Table<TrackId, std::vector<Vec2>> headings_;
  std::vector<std::pair<TrackId, Vec2>> pending_;
};

}  // namespace

std::vector<Sweep> sweep_passages(Site& site) {
  const std::shared_ptr<RiderFiles> files = lay_files(site);
  site.clearance.rider_files = files;
  std::vector<Sweep> sweeps;
  const Table<TrackId, JunctionId> repeated = repeated_junctions(site);
  for (const SizeId size : site.clearance.sizes.ids()) Sweeper(site, size, repeated).add_to(sweeps);
  if (files) find_passing_places(site, *files);
  return sweeps;
}

}  // namespace crossway::layout
