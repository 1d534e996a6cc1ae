// Lining up with the gaps between obstacles.

#include "crowd/lines.hpp"
#include "crowd/width.hpp"

namespace crossway::crowd {
namespace {

/// The lines that stay free for as many slices as any do, starting with `lines`.
Lines lasting(const std::vector<Lines>& slices, Lines lines, int from, int to) {
  for (int slice = from; slice <= to && (lines & slices[slice]) != 0; ++slice) lines &= slices[slice];
  return lines;
}

/// The slice that a walker is in. Just clear of an obstacle's far face, the nearest one may still cut the obstacle.
int slice_under(const Passage& passage, const Way& way, Point local) {
  const int nearest = passage.slice_at(local.x);
  const int ahead = passage.slice_at(local.x + (Passage::kSlice / 2));
  const int line = line_at(way, local.y);
  return !has_line(passage.free[nearest], line) && has_line(passage.onward[ahead], line) ? ahead : nearest;
}

}  // namespace

void narrow_to_gaps(const Passage& passage, const Way& way, Plan& plan) {
  const int here = slice_under(passage, way, plan.local);
  const int end = std::max(here, passage.slice_at(plan.sight));
  const Lines gaps = lasting(passage.free, ~Lines{0}, here, end);
  const Band free{offset_of(way, lowest(gaps)), offset_of(way, highest(gaps))};
  plan.usable = free;
  plan.middle = free.at(0.5F);
}

bool line_up_with_gap(const Passage& passage, const Way& way, Plan& plan) {
  const int here = slice_under(passage, way, plan.local);
  if (passage.free[here] == 0) return true;
  const int line = nearest_line(passage.free[here], line_at(way, plan.local.y));
  const Lines run = run_at(passage.free[here], line);
  if ((run & passage.onward[here]) == 0) return false;
  const int end = std::max(here, passage.slice_at(plan.sight));
  const Lines good = lasting(passage.onward, run, here, end);
  const Lines own = good & lines_between(line_at(way, plan.own.low), line_at(way, plan.own.high));
  const int chosen = own != 0 ? nearest_line(own, line) : nearest_line(good, line_at(way, plan.own.low));
  const Lines gap = run_at(good, chosen);
  const Band across{offset_of(way, lowest(gap)), offset_of(way, highest(gap))};
  const float margin = std::min(0.06F, across.width() / 2);
  plan.line = Band{across.low + margin, across.high - margin}.nearest(plan.line);
  plan.own = {across.nearest(plan.own.low), across.nearest(plan.own.high)};
  plan.bounds = {across.nearest(plan.bounds.low), across.nearest(plan.bounds.high)};
  if (has_line(gap, line)) return true;
  int clear = here;
  while (clear < end && has_line(passage.onward[clear + 1], line)) ++clear;
  plan.within = std::min(std::max(0.7F * Passage::kSlice * static_cast<float>(clear - here), 0.05F), plan.within);
  return true;
}

}  // namespace crossway::crowd
