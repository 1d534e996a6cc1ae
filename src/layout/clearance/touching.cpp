#include "layout/clearance/touching.hpp"

#include <algorithm>
#include <cmath>
#include <span>

namespace crossway::layout {
namespace {

constexpr std::size_t kChunk = 6;
constexpr double kCellSize = 80;
constexpr double kSpare = 0.25;
constexpr double kRounding = 1e-3;
// More than the tallest vehicle: further apart in height, one passes over the other.
constexpr double kHeadroom = 4.2;

double span_length(const Piece& piece) { return piece.span.to - piece.span.from; }
bool is_long(const Piece& piece) { return piece.straight && span_length(piece) > kPieceLength; }

Piece half_of(Piece piece, int side) {
  const double quarter = span_length(piece) / 4;
  piece.box.centre = piece.box.centre + piece.box.axis * (side * quarter);
  piece.box.half_length -= quarter;
  (side < 0 ? piece.span.to : piece.span.from) = (piece.span.from + piece.span.to) / 2;
  return piece;
}

bool in_line(const Piece& a, const Piece& b) {
  return a.straight && b.straight && dot(a.box.axis, b.box.axis) > 0.9999 &&
         std::abs(cross(a.box.axis, b.box.centre - a.box.centre) - b.aside + a.aside) < 0.1;
}

/// Whether `overlap_depth` is above zero. Most that are not, lie side by side.
inline bool touch(const Box& a, const Box& b) {
  const Vec2 between = b.centre - a.centre;
  const auto along = [&](Vec2 axis) { return a.reach(axis) + b.reach(axis) - std::abs(dot(between, axis)) > 0; };
  return along(left_of(a.axis)) && along(a.axis) && along(left_of(b.axis)) && along(b.axis);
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

void refine(const Piece& a, const Piece& b, const TouchingRegion* known, const std::function<void(Span, Span)>& found) {
  if (!touch(a.box, b.box)) return;
  if (!is_long(a) && !is_long(b)) {
    found(a.span, b.span);
    return;
  }
  if (is_within(known, a.span, b.span)) return;
  const bool split_first = is_long(a) && (!is_long(b) || span_length(a) > span_length(b));
  for (const int side : {-1, 1})
    refine(split_first ? half_of(a, side) : a, split_first ? b : half_of(b, side), known, found);
}

bool counts(const Piece& a, const Piece& b, SweepIndex::Filter filter) {
  if (a.beyond && (b.beyond || !filter.a_beyond)) return false;
  if (b.beyond && !filter.b_beyond) return false;
  return std::abs(a.height - b.height) <= kHeadroom && !(filter.skip_in_line && in_line(a, b));
}

std::span<const Piece> chunk_of(const Sweep& sweep, std::size_t chunk) {
  return std::span(sweep.pieces).subspan(chunk * kChunk, std::min(kChunk, sweep.pieces.size() - (chunk * kChunk)));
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

std::vector<SweepIndex::Cell> SweepIndex::cells_of(const Bounds& bounds) {
  const auto cell = [](double metres) { return static_cast<int>(std::floor(metres / kCellSize)); };
  std::vector<Cell> cells;
  for (int x = cell(bounds.low.x); x <= cell(bounds.high.x); ++x) {
    for (int y = cell(bounds.low.y); y <= cell(bounds.high.y); ++y) cells.emplace_back(x, y);
  }
  return cells;
}

SweepIndex::SweepIndex(const std::vector<Sweep>& sweeps)
    : sweeps_(&sweeps), bounds_(sweeps.size()), chunks_(sweeps.size()) {
  for (std::size_t i = 0; i < sweeps.size(); ++i) {
    const std::vector<Piece>& pieces = sweeps[i].pieces;
    chunks_[i].resize((pieces.size() + kChunk - 1) / kChunk);
    for (std::size_t c = 0; c < chunks_[i].size(); ++c) {
      const std::span<const Piece> part = chunk_of(sweeps[i], c);
      Chunk& chunk = chunks_[i][c] = {.box = box_round(part), .span = part.front().span};
      for (const Piece& piece : part) {
        bounds_[i].add(piece.box);
        chunk.bounds.add(piece.box);
        grow(chunk.span, piece.span.from, piece.span.to);
      }
    }
    for (const Cell& cell : cells_of(bounds_[i])) cells_.emplace_back(cell, i);
  }
  std::ranges::sort(cells_);
}

std::vector<std::size_t> SweepIndex::neighbours(std::size_t index, std::size_t first) const {
  std::vector<std::size_t> near;
  for (const Cell& cell : cells_of(bounds_[index])) {
    for (auto at = std::ranges::lower_bound(cells_, std::pair(cell, first)); at != cells_.end() && at->first == cell;
         ++at) {
      if (bounds_[index].meets(bounds_[at->second])) near.push_back(at->second);
    }
  }
  std::ranges::sort(near);
  near.erase(std::ranges::unique(near).begin(), near.end());
  return near;
}

void SweepIndex::for_each_touch(std::size_t a, std::size_t b, Filter filter,
                                const std::function<void(Span, Span)>& found) const {
  const auto compare = [&](std::span<const Piece> mine, std::span<const Piece> theirs, const Chunk& round_theirs) {
    for (Piece first : mine) {
      first.box.half_width += filter.widen_a;
      if (is_within(filter.known, first.span, round_theirs.span) || !touch(first.box, round_theirs.box)) continue;
      for (const Piece& second : theirs) {
        if (!is_within(filter.known, first.span, second.span) && counts(first, second, filter)) {
          refine(first, second, filter.known, found);
        }
      }
    }
  };
  for (std::size_t i = 0; i < chunks_[a].size(); ++i) {
    const Chunk& mine = chunks_[a][i];
    if (!mine.bounds.meets(bounds_[b])) continue;
    Box widened = mine.box;
    widened.half_length += filter.widen_a;
    widened.half_width += filter.widen_a;
    for (std::size_t j = 0; j < chunks_[b].size(); ++j) {
      const Chunk& theirs = chunks_[b][j];
      if (mine.bounds.meets(theirs.bounds) && touch(widened, theirs.box)) {
        compare(chunk_of((*sweeps_)[a], i), chunk_of((*sweeps_)[b], j), theirs);
      }
    }
  }
}

}  // namespace crossway::layout
