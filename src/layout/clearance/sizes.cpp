// Which sizes of vehicle there are, and where each goes.

#include <algorithm>

#include "layout/clearance/files.hpp"
#include "layout/clearance/steps.hpp"
#include "site/routing.hpp"

namespace crossway::layout {
namespace {

// A much shorter body on the class's axles would turn about a point behind itself.
constexpr double kShortestShare = 0.85;
constexpr double kWidthRange = 0.45;
constexpr double kGoesAnywhere = 5.6;

bool permits_any(const Site& site, TrackId track, Permissions classes) {
  for (std::size_t i = 0; i < kVehicleClassNames.size(); ++i) {
    const auto which = static_cast<VehicleClass>(i);
    if ((classes.bits & Permissions::bit(which)) != 0 && permits(site, track, which)) return true;
  }
  return false;
}

bool is_open(const Site& site, const Usage& usage, TrackId id, SizeId size) {
  const Track& movement = site.tracks[id];
  const Track& from = site.tracks[movement.from];
  // Small vehicles may leave their routes, so they get every movement that is in nobody's way without need.
  const bool spare = movement.role == Track::Role::Movement && site.clearance.sizes[size].length <= kGoesAnywhere &&
                     (movement.turn != Turn::Back || from.exits.size() == 1);
  return permits_any(site, id, spare ? usage.of(size) : usage.between(from.link, site.tracks[movement.to].link, size));
}

bool starts_with_tail_off_lane(const Track& lane, const Usage::Start& start, const SizeClass& size) {
  const bool too_short = lane.length() - size.nose() - kStopLineGap < size.tail();
  return too_short || (start.is_placed_early && !lane.entries.empty());
}

template <class Visit>
void for_each_tail_off_lane(const Site& site, const Usage& usage, Visit visit) {
  for (const Usage::Start& start : usage.starts()) {
    for (const TrackId lane : site.links[start.link].lanes) {
      if (permits(site, lane, start.vehicle_class) &&
          starts_with_tail_off_lane(site.tracks[lane], start, site.clearance.sizes[start.size])) {
        visit(lane, start.size);
      }
    }
  }
}

/// A size uses the lanes of every link that it starts on or has an open way into or out of.
void open_lanes(Site& site, const Usage& usage) {
  const auto open_link = [&](LinkId link, SizeId size) {
    for (const TrackId lane : site.links[link].lanes) {
      site.clearance.passages[size][lane].open = permits_any(site, lane, usage.of(size));
    }
  };
  for (const Usage::Start& start : usage.starts()) open_link(start.link, start.size);
  for (const SizeId size : site.clearance.sizes.ids()) {
    for (const TrackId id : site.tracks.ids()) {
      const Track& track = site.tracks[id];
      if (!track.from || !site.clearance.passages[size][id].open) continue;
      open_link(site.tracks[track.from].link, size);
      open_link(site.tracks[track.to].link, size);
    }
  }
}

}  // namespace

Usage::Usage(const Site& site)
    : onward_(site.links.size()), classes_(site.clearance.sizes.size(), Permissions::none()) {
  for (const TypeId type : site.types.ids()) {
    if (const SizeId size = site.clearance.size_of[type]) classes_[size].allow(site.types[type].vehicle_class);
  }
  Table<LinkId, std::vector<Start>> starts_on(site.links.size());
  Table<TypeId, std::vector<bool>> reached(site.types.size());
  for (const Flow& flow : site.flows) {
    const double position = flow.departure.place == Departure::Place::Given ? flow.departure.position : kForever;
    for (const Journey& journey : flow.journeys) {
      const SizeId size = site.clearance.size_of[journey.type];
      const VehicleClass vehicle_class = site.types[journey.type].vehicle_class;
      const Start start{.link = journey.route.front(),
                        .size = size,
                        .vehicle_class = vehicle_class,
                        .is_placed_early = position < site.clearance.sizes[size].length};
      if (!std::ranges::contains(starts_on[start.link], start)) {
        starts_on[start.link].push_back(start);
        starts_.push_back(start);
      }
      for (std::size_t i = 1; i < journey.route.size(); ++i) {
        add(journey.route[i - 1], journey.route[i], size, vehicle_class);
      }
      if (journey.follows_turning_shares)
        follow_shares(site, journey.route.back(), journey.type, reached[journey.type]);
    }
  }
}

void Usage::add(LinkId from, LinkId to, SizeId size, VehicleClass vehicle_class) {
  std::vector<Onward>& ways = onward_[from];
  auto found = std::ranges::find_if(ways, [&](const Onward& way) { return way.to == to && way.size == size; });
  if (found == ways.end()) found = ways.insert(found, {.to = to, .size = size, .classes = Permissions::none()});
  found->classes.allow(vehicle_class);
}

void Usage::follow_shares(const Site& site, LinkId from, TypeId type, std::vector<bool>& seen) {
  seen.resize(site.links.size());
  std::vector<LinkId> open{from};
  while (!open.empty()) {
    const LinkId link = open.back();
    open.pop_back();
    for (const TurningShare& turn : site.turning_shares[link]) {
      if (turn.share <= 0) continue;
      add(link, turn.to, site.clearance.size_of[type], site.types[type].vehicle_class);
      if (!seen[turn.to.index]) open.push_back(turn.to);
      seen[turn.to.index] = true;
    }
  }
}

Permissions Usage::between(LinkId from, LinkId to, SizeId size) const {
  for (const Onward& way : onward_[from]) {
    if (way.to == to && way.size == size) return way.classes;
  }
  return Permissions::none();
}

void group_sizes(Site& site) {
  std::vector<TypeId> used;
  std::vector<bool> is_used(site.types.size());
  for (const Flow& flow : site.flows) {
    for (const Journey& journey : flow.journeys) {
      if (!is_used[journey.type.index]) used.push_back(journey.type);
      is_used[journey.type.index] = true;
    }
  }
  std::ranges::sort(used, {}, [&](TypeId id) { return std::tuple(-site.types[id].length, -site.types[id].width, id); });
  Clearance& clearance = site.clearance;
  clearance.size_of.resize(site.types.size());
  std::vector<bool> in_files;
  for (const TypeId id : used) {
    const VehicleType& type = site.types[id];
    SizeId& size = clearance.size_of[id];
    for (const SizeId other : clearance.sizes.ids()) {
      const SizeClass& fit = clearance.sizes[other];
      if (!size && type.length >= kShortestShare * fit.length && std::abs(type.width - fit.width) <= kWidthRange &&
          in_files[other.index] == fits_a_file(type)) {
        size = other;
      }
    }
    if (!size) {
      size = clearance.sizes.add({.length = type.length});
      in_files.push_back(fits_a_file(type));
    }
    clearance.sizes[size].width = std::max(clearance.sizes[size].width, type.width);
  }
}

void add_entries(Site& site, const Usage& usage) {
  site.clearance.entry_to.resize(site.tracks.size());
  for_each_tail_off_lane(site, usage, [&](TrackId id, SizeId /*size*/) {
    if (site.clearance.entry_to[id]) return;
    const Track& lane = site.tracks[id];
    site.clearance.entry_to[id] = site.tracks.add({.name = ">" + lane.name,
                                                   .role = Track::Role::Entry,
                                                   .path = Path(std::span(lane.path.points()).first(1)),
                                                   .speed_limit = lane.speed_limit,
                                                   .junction = site.links[lane.link].from,
                                                   .to = id});
  });
}

void open_passages(Site& site, const Usage& usage) {
  Clearance& clearance = site.clearance;
  clearance.passages = {};
  for (const SizeId size : clearance.sizes.ids()) {
    clearance.passages.add(Table<TrackId, Passage>(site.tracks.size()));
    for (const TrackId id : site.tracks.ids()) {
      if (site.tracks[id].from) clearance.passages[size][id].open = is_open(site, usage, id, size);
    }
  }
  for_each_tail_off_lane(site, usage, [&](TrackId lane, SizeId size) {
    if (const TrackId entry = clearance.entry_to[lane]) clearance.passages[size][entry].open = true;
  });
  open_lanes(site, usage);
}

}  // namespace crossway::layout
