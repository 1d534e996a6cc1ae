#include "layout/clearance/touching.hpp"

#include <algorithm>
#include <cmath>
#include <span>

#include "layout/clearance/digest.hpp"

namespace crossway::layout {
namespace {

constexpr std::size_t kChunk = 6;
constexpr std::size_t kUsualNeighbours = 64;
constexpr double kCellSize = 80;
constexpr double kSpare = 0.25;
constexpr double kRounding = 1e-3;
// More than the tallest vehicle: further apart in height, one passes over the other.
constexpr double kHeadroom = 4.2;

bool is_long(const Piece& piece) { return piece.straight && piece.span.to - piece.span.from > kPieceLength; }

bool in_line(const Piece& a, const Piece& b) {
  return a.straight && b.straight && dot(a.box.axis, b.box.axis) > 0.9999 &&
         std::abs(cross(a.box.axis, b.box.centre - a.box.centre) - b.aside + a.aside) < 0.1;
}

/// Whether `overlap_depth` is above zero. The angle is worked out once, and there is no branch to guess wrongly.
inline bool touch(const Box& a, const Box& b) {
  const Vec2 between = b.centre - a.centre;
  const double cosine = std::abs(dot(a.axis, b.axis));
  const double sine = std::abs(cross(a.axis, b.axis));
  const auto depth = [&](const Box& own, const Box& other) {
    const double along = own.half_length + ((cosine * other.half_length) + (sine * other.half_width));
    const double across = own.half_width + ((sine * other.half_length) + (cosine * other.half_width));
    return std::min(along - std::abs(dot(own.axis, between)), across - std::abs(cross(own.axis, between)));
  };
  return std::min(depth(a, b), depth(b, a)) > 0;
}

inline bool is_within(const TouchingRegion* region, Span a, Span b) {
  return region != nullptr && a.to - b.from <= region->difference.to && a.from - b.to >= region->difference.from &&
         a.to <= region->a.to && b.to <= region->b.to && a.from >= region->a.from && b.from >= region->b.from;
}

void grow(Span& span, double from, double to) {
  span = {.from = std::min(span.from, from), .to = std::max(span.to, to)};
}

Box box_round(std::span<const Piece> pieces) {
  const Box& middle = pieces[pieces.size() / 2].box;
  const Vec2 side = left_of(middle.axis);
  Span along;
  Span across;
  for (const Piece& piece : pieces) {
    const Vec2 shift = piece.box.centre - middle.centre;
    const Vec2 at{dot(shift, middle.axis), dot(shift, side)};
    const Vec2 reach{piece.box.reach(middle.axis), piece.box.reach(side)};
    grow(along, at.x - reach.x, at.x + reach.x);
    grow(across, at.y - reach.y, at.y + reach.y);
  }
  return {
      .centre = middle.centre + middle.axis * ((along.from + along.to) / 2) + side * ((across.from + across.to) / 2),
      .axis = middle.axis,
      .half_length = ((along.to - along.from) / 2) + kRounding,
      .half_width = ((across.to - across.from) / 2) + kRounding};
}

/// A piece, or a part of a straight one.
struct Slice {
  Box box;
  Span span;
  double to_split = 0;  ///< Its length, if that is too long for one box.

  explicit Slice(const Piece& piece)
      : box(piece.box), span(piece.span), to_split(is_long(piece) ? span.to - span.from : 0) {}

  [[nodiscard]] Slice half(int side) const {
    Slice part = *this;
    part.box.centre = box.centre + box.axis * (side * to_split / 4);
    part.box.half_length -= to_split / 4;
    (side < 0 ? part.span.to : part.span.from) = (span.from + span.to) / 2;
    const double length = part.span.to - part.span.from;
    part.to_split = length > kPieceLength ? length : 0;
    return part;
  }
};

/// Halves the longer of two that touch, until both are short.
void refine(const Slice& a, const Slice& b, const TouchingRegion* known, const std::function<void(Span, Span)>& found) {
  const auto look_into = [&](const Slice& first, const Slice& second) {
    if (is_within(known, first.span, second.span) || !touch(first.box, second.box)) return;
    if (first.to_split > 0 || second.to_split > 0) {
      refine(first, second, known, found);
    } else {
      found(first.span, second.span);
    }
  };
  if (a.to_split > b.to_split) {
    look_into(a.half(-1), b);
    look_into(a.half(1), b);
  } else {
    look_into(a, b.half(-1));
    look_into(a, b.half(1));
  }
}

bool counts(const Piece& a, const Piece& b, const SweepIndex::Filter& filter) {
  if (a.beyond && (b.beyond || !filter.a_beyond)) return false;
  if (b.beyond && !filter.b_beyond) return false;
  return std::abs(a.height - b.height) <= kHeadroom && !(filter.skip_in_line && in_line(a, b));
}

std::span<const Piece> chunk_of(std::span<const Piece> pieces, std::size_t chunk) {
  return pieces.subspan(chunk * kChunk, std::min(kChunk, pieces.size() - (chunk * kChunk)));
}

void compare(const Piece& first, std::span<const Piece> theirs, const SweepIndex::Filter& filter,
             const std::function<void(Span, Span)>& found) {
  for (const Piece& second : theirs) {
    if (is_within(filter.known, first.span, second.span) || !touch(first.box, second.box) ||
        !counts(first, second, filter)) {
      continue;
    }
    if (is_long(first) || is_long(second)) {
      refine(Slice(first), Slice(second), filter.known, found);
    } else {
      found(first.span, second.span);
    }
  }
}

}  // namespace

void SweepIndex::Bounds::add(const Box& box) {
  const Vec2 reach{box.reach({1, 0}) + kSpare, box.reach({0, 1}) + kSpare};
  low = {std::min(low.x, box.centre.x - reach.x), std::min(low.y, box.centre.y - reach.y)};
  high = {std::max(high.x, box.centre.x + reach.x), std::max(high.y, box.centre.y + reach.y)};
}

bool SweepIndex::Bounds::meets(const Bounds& other) const {
  return low.x <= other.high.x && other.low.x <= high.x && low.y <= other.high.y && other.low.y <= high.y;
}

template <class Visit>
void SweepIndex::for_each_cell(const Bounds& bounds, Visit visit) {
  const auto cell = [](double metres) { return static_cast<int>(std::floor(metres / kCellSize)); };
  for (int x = cell(bounds.low.x); x <= cell(bounds.high.x); ++x) {
    for (int y = cell(bounds.low.y); y <= cell(bounds.high.y); ++y) {
      visit((std::uint64_t{static_cast<std::uint32_t>(x)} << 32U) | static_cast<std::uint32_t>(y));
    }
  }
}

SweepIndex::Outline::Outline(const std::vector<Piece>& pieces) : chunks((pieces.size() + kChunk - 1) / kChunk) {
  for (std::size_t c = 0; c < chunks.size(); ++c) {
    const std::span<const Piece> part = chunk_of(pieces, c);
    Chunk& chunk = chunks[c] = {.box = box_round(part), .span = part.front().span};
    // The binding stops compiling when a piece gains a member.
    for (const auto& [box, span, height, straight, beyond, aside] : part) {
      bounds.add(box);
      chunk.bounds.add(box);
      grow(chunk.span, span.from, span.to);
      mix_in(hash, box.centre.x, box.centre.y, box.axis.x, box.axis.y, box.half_length, box.half_width, span.from,
             span.to, height, straight, beyond, aside);
    }
  }
}

SweepIndex::SweepIndex(const std::vector<Sweep>& sweeps) : sweeps_(&sweeps) {
  std::unordered_map<const std::vector<Piece>*, std::size_t> shared;
  outline_of_.reserve(sweeps.size());
  bounds_.reserve(sweeps.size());
  for (const Sweep& sweep : sweeps) {
    const std::size_t next = outlines_.size();
    const std::size_t outline = sweep.is_shared ? shared.try_emplace(sweep.pieces.get(), next).first->second : next;
    if (outline == next) outlines_.emplace_back(*sweep.pieces);
    const auto index = static_cast<std::uint32_t>(bounds_.size());
    outline_of_.push_back(outline);
    bounds_.push_back(outlines_[outline].bounds.moved(sweep.origin.xy()));
    for_each_cell(bounds_.back(), [&](std::uint64_t cell) { cells_[cell].push_back(index); });
  }
}

std::vector<std::size_t> SweepIndex::neighbours(std::size_t index, std::size_t first) const {
  std::vector<std::size_t> near;
  near.reserve(kUsualNeighbours);
  for_each_cell(bounds_[index], [&](std::uint64_t key) {
    const std::vector<std::uint32_t>& cell = cells_.at(key);
    for (auto at = std::ranges::lower_bound(cell, first); at != cell.end(); ++at) {
      if (bounds_[index].meets(bounds_[*at])) near.push_back(*at);
    }
  });
  std::ranges::sort(near);
  near.erase(std::ranges::unique(near).begin(), near.end());
  return near;
}

Vec3 SweepIndex::shift_between(std::size_t a, std::size_t b) const {
  const Vec3 shift = (*sweeps_)[a].origin - (*sweeps_)[b].origin;
  return {rounded(shift.x), rounded(shift.y), rounded(shift.z)};
}

bool SweepIndex::for_each_touch(std::size_t a, std::size_t b, Filter filter,
                                const std::function<void(Span, Span)>& found) const {
  const Vec3 shift = shift_between(a, b);
  const std::vector<Chunk>& chunks = outlines_[outline_of_[a]].chunks;
  const Outline& other = outlines_[outline_of_[b]];
  bool come_close = false;
  for (std::size_t i = 0; i < chunks.size(); ++i) {
    const Bounds bounds = chunks[i].bounds.moved(shift.xy());
    if (!bounds.meets(other.bounds)) continue;
    Box widened = chunks[i].box;
    widened.centre = widened.centre + shift.xy();
    widened.half_length += filter.widen_a;
    widened.half_width += filter.widen_a;
    for (std::size_t j = 0; j < other.chunks.size(); ++j) {
      const Chunk& theirs = other.chunks[j];
      if (!bounds.meets(theirs.bounds) || is_within(filter.known, chunks[i].span, theirs.span) ||
          !touch(widened, theirs.box)) {
        continue;
      }
      come_close = true;
      for (Piece first : chunk_of(*(*sweeps_)[a].pieces, i)) {
        first.box.centre = first.box.centre + shift.xy();
        first.box.half_width += filter.widen_a;
        first.height += static_cast<float>(shift.z);
        if (is_within(filter.known, first.span, theirs.span) || !touch(first.box, theirs.box)) continue;
        compare(first, chunk_of(*(*sweeps_)[b].pieces, j), filter, found);
      }
    }
  }
  return come_close;
}

}  // namespace crossway::layout
