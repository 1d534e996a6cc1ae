#include "layout/clearance/touching.hpp"

#include <algorithm>
#include <cmath>
#include <span>

namespace crossway::layout {
namespace {

constexpr std::size_t kChunk = 6;
constexpr double kCellSize = 80;
constexpr double kSpare = 0.25;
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

void refine(const Piece& a, const Piece& b, const std::function<void(Span, Span)>& found) {
  if (overlap_depth(a.box, b.box) <= 0) return;
  if (!is_long(a) && !is_long(b)) {
    found(a.span, b.span);
    return;
  }
  const bool split_first = is_long(a) && (!is_long(b) || span_length(a) > span_length(b));
  for (const int side : {-1, 1}) refine(split_first ? half_of(a, side) : a, split_first ? b : half_of(b, side), found);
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
    for (std::size_t p = 0; p < pieces.size(); ++p) {
      bounds_[i].add(pieces[p].box);
      chunks_[i][p / kChunk].add(pieces[p].box);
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
  const auto compare = [&](std::span<const Piece> mine, std::span<const Piece> theirs) {
    for (Piece first : mine) {
      first.box.half_width += filter.widen_a;
      for (const Piece& second : theirs) {
        if (counts(first, second, filter)) refine(first, second, found);
      }
    }
  };
  for (std::size_t i = 0; i < chunks_[a].size(); ++i) {
    if (!chunks_[a][i].meets(bounds_[b])) continue;
    for (std::size_t j = 0; j < chunks_[b].size(); ++j) {
      if (chunks_[a][i].meets(chunks_[b][j])) compare(chunk_of((*sweeps_)[a], i), chunk_of((*sweeps_)[b], j));
    }
  }
}

}  // namespace crossway::layout
