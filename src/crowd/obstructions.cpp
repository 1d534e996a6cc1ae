#include "crowd/obstructions.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

#include "crowd/lines.hpp"
#include "crowd/router.hpp"

namespace crossway::crowd {
namespace {

/// A car is longer than many legs, so the dead end beside one may show only this far beyond a leg's end.
constexpr float kBeyond = 5;

/// A leg, and more of it if the path goes straight on.
Way in_view_from(const Site& site, const Ground& ground, Leg leg) {
  Way way = ground[leg];
  bool goes_on = false;
  for_each_leg_from(site, end_of(site, leg), [&](Leg next) {
    goes_on = goes_on || (!ground[next].crossing && dot(ground[next].along, way.along) > 0.95F);
  });
  if (goes_on && !way.crossing) way.length += kBeyond;
  return way;
}

bool is_in_line_with(const Block& body, const Way& way) {
  const Point local = way.local(body.centre);
  const float range = way.reach + body.half_length + body.half_width + kApart;
  return std::abs(local.y) < range && std::abs(local.x - (way.length / 2)) < (way.length / 2) + kBeyond + range;
}

bool stands_on(const Block& body, float z, const Way& way) {
  const Block widened{body.centre, body.axis, body.half_length + body.rounding, body.half_width + body.rounding};
  return std::abs(way.height_at(way.local(body.centre).x) - z) <= Intruder::kStorey && reaches_into(widened, way);
}

/// `own` is the passage without the cars, if there is anything else in the leg.
std::vector<Closure> find_closures(const Passage& passage, const Passage* own) {
  const auto has_car = [&](int slice) {
    if (slice < 0 || std::cmp_greater_equal(slice, passage.free.size())) return false;
    return passage.free[slice] != (own && std::cmp_less(slice, own->free.size()) ? own->free[slice] : ~Lines{0});
  };
  const auto x_of = [&](int slice) { return passage.start + (slice * Passage::kSlice); };
  std::vector<Closure> closures;
  for (const float barrier : passage.barriers | std::views::reverse) {
    if (own && std::ranges::contains(own->barriers, barrier)) continue;
    if (!closures.empty() && barrier < closures.back().to) {
      closures.back().last_barrier = barrier;
      continue;
    }
    int first = passage.slice_at(barrier);
    int last = first;
    while (has_car(first - 1)) --first;
    while (has_car(last + 1)) ++last;
    closures.push_back({.from = x_of(first), .first_barrier = barrier, .last_barrier = barrier, .to = x_of(last + 1)});
  }
  return closures;
}

/// There are no turns to take at a gap that leads nowhere, or that is on another leg.
void drop_vain_narrows(Passage& passage, std::span<const Closure> closures, float length) {
  std::erase_if(passage.narrows, [&](Passage::Stretch narrow) {
    return narrow.from >= length || std::ranges::any_of(closures, [&](const Closure& closure) {
             return narrow.from < closure.to && narrow.to > closure.from;
           });
  });
  for (Passage::Stretch& narrow : passage.narrows) narrow.to = std::min(narrow.to, length);
}

}  // namespace

const Closure* Obstruction::closure_ahead(const Way& way, Point local) const {
  const Passage& passage = clutter.passage;
  const int slice = passage.slice_at(local.x);
  const Lines free = passage.free[slice];
  const auto found = std::ranges::find_if(closures, [&](const Closure& closure) {
    if (free == 0) return local.x < closure.last_barrier - (Passage::kSlice / 4);
    if (slice <= passage.slice_at(closure.last_barrier)) return true;
    // Beside a car that stands askew, the dead end goes on beyond the barrier.
    return local.x < closure.to && !has_line(passage.onward[slice], nearest_line(free, line_at(way, local.y)));
  });
  return found == closures.end() ? nullptr : &*found;
}

bool Obstructions::update(const Site& site, const Ground& ground, std::span<const Car> cars) {
  seen_.clear();
  for (const Car& car : cars) {
    if (!car.moves) seen_.push_back({car.body, car.z});
  }
  if (seen_ == standing_) return false;
  standing_.swap(seen_);
  index_of_.resize(ground.legs(), kNone);
  for (const Obstruction& each : all_) index_of_[each.leg.index()] = kNone;
  all_.clear();
  narrows_ = ground.narrows();
  has_closures_ = false;

  std::vector<Block> bodies;
  for (const WalkwayId id : site.walkways.ids()) {
    const auto is_near = [&](const Standing& car) { return is_in_line_with(car.body, ground[{id}]); };
    if (std::ranges::none_of(standing_, is_near)) continue;
    for (const Leg leg : {Leg{id, false}, Leg{id, true}}) {
      const Way in_view = in_view_from(site, ground, leg);
      bodies.clear();
      for (const Standing& car : standing_) {
        if (stands_on(car.body, car.z, in_view)) bodies.push_back(car.body);
      }
      if (!bodies.empty()) add(ground, leg, in_view, bodies);
    }
  }
  return true;
}

void Obstructions::add(const Ground& ground, Leg leg, const Way& in_view, std::span<const Block> bodies) {
  const Way& way = ground[leg];
  const Clutter* own = way.clutter == Way::kClear ? nullptr : &ground.clutter(way);
  index_of_[leg.index()] = static_cast<std::uint32_t>(all_.size());
  Obstruction& obstruction = all_.emplace_back(Obstruction{.leg = leg});
  Clutter& clutter = obstruction.clutter;
  clutter.blocks.append_range(bodies);
  if (own) clutter.blocks.append_range(own->blocks);
  clutter.solid = bodies.size() + (own ? own->solid : 0);
  clutter.passage =
      find_passage(in_view, std::span(clutter.blocks).first(way.crossing ? clutter.solid : clutter.blocks.size()));
  obstruction.closures = find_closures(clutter.passage, own ? &own->passage : nullptr);
  drop_vain_narrows(clutter.passage, obstruction.closures, way.length);
  // What lies beyond the leg's end is for the next to judge, as that may be wider or bend away.
  std::erase_if(obstruction.closures, [&](const Closure& closure) { return closure.first_barrier >= way.length; });
  has_closures_ = has_closures_ || !obstruction.closures.empty();
  clutter.mouths.reserve(clutter.passage.narrows.size());
  for (const Passage::Stretch narrow : clutter.passage.narrows)
    clutter.mouths.push_back(mouth_of(narrows_, way, narrow));
}

}  // namespace crossway::crowd
