#pragma once

// What a step reads of the site, packed. In the Site, the facts of one track lie in half a dozen places, and on a large
// site each of them is a wait for memory. Here they share a cache line.

#include <cstdint>
#include <set>
#include <span>
#include <vector>

#include "signals/signals.hpp"
#include "site/site.hpp"

namespace crossway::traffic {

/// Of one track, for one size.
struct alignas(64) Facts {
  double length = 0;
  double speed_limit = 0;
  float slowest_bend = 0;
  float slack = 0;
  float settled_at = 0;
  float saturation_headway = 0;
  float first_zone = 0;  ///< Where its first and last zones start.
  float last_zone = 0;
  float keep_clear_from = 0;  ///< The span that must be kept clear, if there is just one.
  float keep_clear_to = 0;
  Light light = kNoLight;
  std::uint32_t first_related = 0;  ///< In the atlas's list, which has the tracks before it and then its rivals.
  std::uint16_t tracks_before = 0;
  std::uint16_t lane_index = 0;
  std::uint32_t zones : 20 = 0;
  bool lane : 1 = false;
  bool gives_way : 1 = false;
  bool free_turn : 1 = false;
  bool must_stop : 1 = false;
  bool enters_roundabout : 1 = false;
  bool has_bends : 1 = false;
  bool has_crossings : 1 = false;
  bool has_keep_clear : 1 = false;
  bool has_one_keep_clear : 1 = false;
  bool is_square : 1 = false;  ///< The lanes of its link are straight, and one position is abreast on all of them.
  bool opens_late : 1 = false;
};
static_assert(sizeof(Facts) == 64);

/// Of one link, for the vehicles of one size and class.
struct alignas(64) LaneChart {
  struct Exit {
    LinkId link;
    TrackId movement;
    TrackId to;
    float cost = 0;
    std::uint16_t from_lane = 0;
    std::uint16_t to_lane = 0;
  };

  std::span<const Exit> exits;  ///< Only those that they may take.
  std::span<const TrackId> lanes;
  std::span<const Span> change_spans;
  /// A row for each lane, of what it costs to change to each over the whole link. A last row has 0 for each lane that
  /// they may use. Links that are alike share one copy.
  const double* costs = nullptr;
  double length = 0;

  [[nodiscard]] const double* costs_from(std::size_t lane) const { return costs + (lane * lanes.size()); }
  [[nodiscard]] bool permits(std::size_t lane) const { return costs_from(lanes.size())[lane] == 0; }
};

class Atlas {
 public:
  Atlas(const Site& site, const Signals& signals);
  Atlas(const Atlas&) = delete;
  Atlas(Atlas&&) = delete;
  Atlas& operator=(const Atlas&) = delete;
  Atlas& operator=(Atlas&&) = delete;
  ~Atlas() = default;

  [[nodiscard]] const Facts& facts(SizeId size, TrackId track) const {
    return facts_[(size.index * tracks_) + track.index];
  }
  /// A lane's entries, or the lane that a movement comes from.
  [[nodiscard]] std::span<const TrackId> tracks_before(TrackId track) const {
    const Facts& own = facts_[track.index];
    return std::span(related_).subspan(own.first_related, own.tracks_before);
  }
  /// The other track of each zone.
  [[nodiscard]] std::span<const TrackId> rivals(const Facts& own) const {
    return std::span(related_).subspan(own.first_related + own.tracks_before, own.zones);
  }
  /// By link.
  [[nodiscard]] const LaneChart* charts(TypeId type) const { return charts_.data() + first_chart_[type]; }
  [[nodiscard]] std::size_t most_lanes() const { return most_lanes_; }

 private:
  void add_facts(const Site& site, const Signals& signals, SizeId size);
  void add_charts(const Site& site, SizeId size, VehicleClass vehicle_class);

  std::size_t tracks_;
  std::size_t most_lanes_ = 0;
  std::vector<Facts> facts_;
  std::vector<TrackId> related_;
  Table<TypeId, std::size_t> first_chart_;
  std::vector<LaneChart> charts_;
  std::vector<std::vector<LaneChart::Exit>> exits_;
  std::set<std::vector<double>> costs_;
};

}  // namespace crossway::traffic
