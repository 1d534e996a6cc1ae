#pragma once

// Which parts of a site are still there, unchanged, after an edit.

#include <algorithm>
#include <cmath>
#include <span>
#include <string_view>
#include <unordered_map>

#include "site/site.hpp"

namespace crossway {

/// For each id of the earlier site, that of the same thing in the later one. None if it is gone, or has changed.
template <class Key>
struct Renumbering {
  Table<Key, Key> ids;
  Key operator()(Key earlier) const { return earlier ? ids[earlier] : Key(); }
};

/// Pairs the rows that have one name, and that `alike` accepts.
template <class Key, class Row>
Renumbering<Key> pair_by_name(const Table<Key, Row>& before, const Table<Key, Row>& after, auto alike) {
  std::unordered_map<std::string_view, Key> named;
  named.reserve(after.size());
  for (const Key id : after.ids()) named.emplace(after[id].name, id);
  Renumbering<Key> pairs{Table<Key, Key>(before.size())};
  for (const Key id : before.ids()) {
    const auto found = named.find(before[id].name);
    if (found != named.end() && alike(before[id], after[found->second])) pairs.ids[id] = found->second;
  }
  return pairs;
}

struct Counterparts {
  Renumbering<LinkId> links;  ///< By name alone, as routes go.
  Renumbering<TrackId> tracks;
  Renumbering<SignalId> signals;
  Renumbering<TypeId> types;
  Renumbering<FlowId> flows;  ///< By name alone.
  Renumbering<WalkwayId> walkways;
  Renumbering<CrossingId> crossings;
  Renumbering<WalkerGroupId> groups;
};

/// An edit elsewhere can change the last bits of a layout.
inline bool coincide(double a, double b) { return a == b || std::abs(a - b) < 1e-4; }
inline bool coincide(Span a, Span b) { return coincide(a.from, b.from) && coincide(a.to, b.to); }
inline bool coincide(Vec2 a, Vec2 b) { return coincide(a.x, b.x) && coincide(a.y, b.y); }
inline bool coincide(Vec3 a, Vec3 b) { return coincide(a.xy(), b.xy()) && coincide(a.z, b.z); }
inline bool coincide(const Period& a, const Period& b) {
  return a.spacing == b.spacing && a.begin == b.begin && a.end == b.end && a.per_second == b.per_second;
}
template <class Item>
bool coincide(const std::vector<Item>& a, const std::vector<Item>& b) {
  return std::ranges::equal(a, b, [](const Item& x, const Item& y) { return coincide(x, y); });
}

/// The index of the first period that a run has not left behind by `now`. Their number if there is none.
inline std::uint32_t period_due(const std::vector<Period>& periods, double now) {
  const auto is_due = [&](const Period& period) {
    return period.begin > now + 1e-9 || (period.spacing != Period::Spacing::Single && period.end > now);
  };
  return static_cast<std::uint32_t>(std::ranges::find_if(periods, is_due) - periods.begin());
}

/// Ground that a rigid body takes, which has just been put there.
struct Taken {
  Box box;
  double height = 0;

  [[nodiscard]] bool meets(const Box& other, double other_height) const {
    return std::abs(height - other_height) < 3 && overlap_depth(box, other) > 0;
  }
};

}  // namespace crossway
