#include "crowd/obstructions.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

#include "crowd/lines.hpp"

namespace crossway::crowd {
namespace {

bool stands_on(const Block& body, float z, const Way& way) {
  const Point local = way.local(body.centre);
  if (std::abs(local.y) > way.reach + body.half_length + body.half_width + kApart) return false;
  const Block widened{body.centre, body.axis, body.half_length + body.rounding, body.half_width + body.rounding};
  return std::abs(way.height_at(local.x) - z) <= Intruder::kStorey && reaches_into(widened, way);
}

/// `own` is the passage without the cars, if there is anything else in the leg.
std::vector<Closure> find_closures(const Passage& passage, const Passage* own) {
  const auto has_car = [&](int slice) {
    return slice >= 0 && std::cmp_less(slice, passage.free.size()) &&
           passage.free[slice] != (own ? own->free[slice] : ~Lines{0});
  };
  const auto x_of = [&](int slice) { return passage.start + (slice * Passage::kSlice); };
  std::vector<Closure> closures;
  for (const float barrier : passage.barriers | std::views::reverse) {
    if (own && std::ranges::contains(own->barriers, barrier)) continue;
    if (!closures.empty() && barrier < closures.back().to) {
      closures.back().barrier = barrier;
      continue;
    }
    int first = passage.slice_at(barrier);
    int last = first;
    while (has_car(first - 1)) --first;
    while (has_car(last + 1)) ++last;
    closures.push_back({x_of(first), barrier, x_of(last + 1)});
  }
  return closures;
}

}  // namespace

const Closure* Obstruction::closure_ahead(const Way& way, Point local) const {
  const Passage& passage = clutter.passage;
  const int slice = passage.slice_at(local.x);
  const Lines free = passage.free[slice];
  const auto found = std::ranges::find_if(closures, [&](const Closure& closure) {
    if (free == 0) return local.x < closure.barrier - (Passage::kSlice / 4);
    if (slice <= passage.slice_at(closure.barrier)) return true;
    // Beside a car that stands askew, the dead end goes on beyond the barrier.
    return local.x < closure.to && !has_line(passage.onward[slice], nearest_line(free, line_at(way, local.y)));
  });
  return found == closures.end() ? nullptr : &*found;
}

bool Obstructions::update(const Ground& ground, std::span<const Car> cars) {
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
  for (std::uint32_t index = 0; index < ground.legs() / 2; ++index) {
    const Leg leg{WalkwayId(index)};
    bodies.clear();
    for (const Standing& car : standing_) {
      if (stands_on(car.body, car.z, ground[leg])) bodies.push_back(car.body);
    }
    if (bodies.empty()) continue;
    add(ground, leg, bodies);
    add(ground, leg.reversed(), bodies);
  }
  return true;
}

void Obstructions::add(const Ground& ground, Leg leg, std::span<const Block> bodies) {
  const Way& way = ground[leg];
  const Clutter* own = way.clutter == Way::kClear ? nullptr : &ground.clutter(way);
  index_of_[leg.index()] = static_cast<std::uint32_t>(all_.size());
  Obstruction& obstruction = all_.emplace_back(Obstruction{.leg = leg});
  Clutter& clutter = obstruction.clutter;
  clutter.blocks.append_range(bodies);
  if (own) clutter.blocks.append_range(own->blocks);
  clutter.solid = bodies.size() + (own ? own->solid : 0);
  clutter.passage =
      find_passage(way, std::span(clutter.blocks).first(way.crossing ? clutter.solid : clutter.blocks.size()));
  obstruction.closures = find_closures(clutter.passage, own ? &own->passage : nullptr);
  has_closures_ = has_closures_ || !obstruction.closures.empty();

  // There are no turns to take at a gap that leads nowhere.
  std::erase_if(clutter.passage.narrows, [&](Passage::Stretch narrow) {
    return std::ranges::any_of(obstruction.closures, [&](const Closure& closure) {
      return narrow.from < closure.to && narrow.to > closure.from;
    });
  });
  clutter.mouths.reserve(clutter.passage.narrows.size());
  for (const Passage::Stretch narrow : clutter.passage.narrows) clutter.mouths.push_back(mouth_of(narrows_, way, narrow));
}

}  // namespace crossway::crowd
