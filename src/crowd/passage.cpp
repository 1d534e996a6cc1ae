// Finds the ways round what stands in a walkway, so that nobody walks into a dead end behind it.

#include <cmath>

#include "crowd/lines.hpp"

namespace crossway::crowd {
namespace {

constexpr float kMargin = 0.015F;
/// Narrows that are closer than this leave no room to wait between them.
constexpr float kWaitingRoom = 3;

float x_of(const Passage& passage, int slice) { return passage.start + (slice * Passage::kSlice); }

void cut_out(Passage& passage, const Way& way, const Block& block) {
  const float middle = way.local(block.centre).x;
  const float extent = block.half_length + block.half_width + block.rounding + kApart;
  for (int slice = passage.slice_at(middle - extent); slice <= passage.slice_at(middle + extent); ++slice) {
    for (int line = 0; line <= kLastLine; ++line) {
      if (block.edge_near(way.place({x_of(passage, slice), offset_of(way, line)})).clearance < kMargin)
        passage.free[slice] &= ~(Lines{1} << line);
    }
  }
}

Lines runs_that_meet(Lines lines, Lines others) {
  Lines runs = 0;
  for (Lines left = lines & others; left != 0; left &= ~runs) runs |= run_at(lines, lowest(left));
  return runs;
}

void find_narrows(Passage& passage, const Way& way) {
  for (int slice = passage.slice_at(0); slice < passage.slice_at(way.length); ++slice) {
    const Lines lines = passage.onward[slice] & passage.onward[slice + 1];
    if (lines == 0 || offset_of(way, highest(lines)) - offset_of(way, lowest(lines)) > kApart + 0.05F) continue;
    const float x = x_of(passage, slice);
    if (passage.narrows.empty() || x > passage.narrows.back().to + kWaitingRoom) passage.narrows.push_back({x, x});
    passage.narrows.back().to = x + Passage::kSlice;
  }
}

}  // namespace

Passage find_passage(const Way& way, std::span<const Block> blocks) {
  Passage passage{.start = std::min(-way.reach, way.kerbs.back)};
  const float end = std::max(way.length + way.reach, way.kerbs.front);
  passage.free.assign(static_cast<std::size_t>((end - passage.start) / Passage::kSlice) + 2, ~Lines{0});
  for (const Block& block : blocks) cut_out(passage, way, block);

  passage.onward = passage.free;
  for (int slice = passage.slice_at(way.length) - 1; slice >= 0; --slice) {
    const Lines onward = runs_that_meet(passage.free[slice], passage.onward[slice + 1]);
    if (onward != 0) {
      passage.onward[slice] = onward;
    } else if (slice >= passage.slice_at(0)) {
      passage.barriers.push_back(x_of(passage, slice));
    }
  }
  find_narrows(passage, way);
  return passage;
}

}  // namespace crossway::crowd
