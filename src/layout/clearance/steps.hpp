#pragma once

// The steps of baking a site's clearance. docs/architecture.md explains what they make and why.

#include <cstdint>
#include <unordered_map>
#include <vector>

#include "core/workers.hpp"
#include "layout/clearance/touching.hpp"
#include "site/site.hpp"

namespace crossway::layout {

class Meetings;

/// Which vehicle classes of each size the demand sends from one link to the next.
class Usage {
 public:
  explicit Usage(const Site& site);
  [[nodiscard]] Permissions between(LinkId from, LinkId to, SizeId size) const;
  /// Every class that has vehicles of this size.
  [[nodiscard]] Permissions of(SizeId size) const { return classes_[size]; }

 private:
  bool add(LinkId from, LinkId to, SizeId size, VehicleClass vehicle_class);
  void follow_shares(const Site& site, LinkId from, TypeId type);

  Table<SizeId, std::unordered_map<std::uint64_t, Permissions>> pairs_;
  Table<SizeId, Permissions> classes_;
};

void group_sizes(Site& site);
void add_entries(Site& site);
/// Clears the passages, and opens those that each size may take.
void open_passages(Site& site, const Usage& usage);
/// `known` may be null.
void find_zones(Site& site, const std::vector<Sweep>& sweeps, const SweepIndex& index, const Workers& workers,
                Meetings* known);
/// Sorts and classifies the zones, and places the waiting points.
void judge_zones(Site& site);
/// Adds the zones of crossings to those in which nobody may stand.
void keep_crossings_clear(Site& site);
void find_change_spans(Site& site, const std::vector<Sweep>& sweeps, const SweepIndex& index);
/// Whether it added any.
bool add_shortcuts(Site& site);
void find_bends(Site& site);
void tabulate_lanes(Site& site);

}  // namespace crossway::layout
