#pragma once

// The steps of baking a site's clearance. docs/architecture.md explains what they make and why.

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

  /// One way in which vehicles enter the site.
  struct Start {
    LinkId link;
    SizeId size;
    VehicleClass vehicle_class{};
    bool is_placed_early = false;  ///< At a given position, within its own length of the link's start.
    bool operator==(const Start&) const = default;
  };
  /// Each once, in the order of the flows.
  [[nodiscard]] const std::vector<Start>& starts() const { return starts_; }

 private:
  struct Onward {
    LinkId to;
    SizeId size;
    Permissions classes;
  };

  void add(LinkId from, LinkId to, SizeId size, VehicleClass vehicle_class);
  void follow_shares(const Site& site, LinkId from, TypeId type, std::vector<bool>& seen);

  Table<LinkId, std::vector<Onward>> onward_;
  std::vector<Start> starts_;
  Table<SizeId, Permissions> classes_;
};

void group_sizes(Site& site);
void add_entries(Site& site, const Usage& usage);
/// Clears the passages, and opens those that each size may take.
void open_passages(Site& site, const Usage& usage);
/// Looks up in `known` what it can, and leaves there what it works out.
void find_zones(Site& site, const std::vector<Sweep>& sweeps, const SweepIndex& index, const Workers& workers,
                Meetings& known);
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
