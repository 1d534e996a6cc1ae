#pragma once

// Frames of only the part of a world that a camera sees.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "core/ground_index.hpp"
#include "traffic/vehicle.hpp"
#include "world/world.hpp"

namespace crossway {

/// What a camera sees.
struct Outlook {
  /// No further than this to the east, west, north or south of the eye.
  static constexpr double kReach = 4000;

  std::vector<Vec2> ground;  ///< Convex and counter-clockwise. With fewer than three corners it sees nothing.
  Vec2 eye;
  // The serials of those who are seen wherever they are, or zero.
  std::uint32_t vehicle = 0;
  std::uint32_t walker = 0;
};

struct Glimpse {
  Frame frame;  ///< The rows of its aspects and countdowns are those of `signals`. It has all the rigid bodies.
  std::vector<SignalId> signals;
  // In the whole world.
  std::size_t vehicles = 0;
  std::size_t walkers = 0;

  /// The outlook's own vehicle. It is searched for only when the serial changes.
  std::uint32_t sought = 0;
  traffic::Ref found;
};

/// Posing a vehicle costs far more than stepping it, so tracks and vehicles that are out of sight are left out first.
class Lookout {
 public:
  /// Of each that an outlook takes in, only so many are given: those nearest to the eye.
  struct Limits {
    std::size_t vehicles = 8000;
    std::size_t walkers = 4000;
    std::size_t signals = 400;
  };

  explicit Lookout(const Site& site);
  Lookout(const Site& site, Limits limits);

  /// Overwrites `glimpse`, which is to be used for only one world. An agent is seen if its centre is.
  void capture(const World& world, const Outlook& outlook, Glimpse& glimpse) const;

 private:
  class Field;

  /// The lanes of a link or the movements of a junction, which lie together.
  struct Bundle {
    GroundRect rect;
    std::vector<TrackId> tracks;
  };

  void capture_vehicles(const World& world, const Field& field, std::vector<Body>& bodies) const;
  void capture_signals(const World& world, const Field& field, Glimpse& glimpse) const;

  Limits limits_;
  std::vector<Bundle> bundles_;
  GroundIndex<std::size_t> bundle_index_;
  Table<SignalId, GroundRect> signal_rects_;
  GroundIndex<SignalId> signal_index_;
};

/// For each link, its vehicles' mean speed. Nothing where there is no vehicle.
Table<LinkId, std::optional<float>> link_speeds(const World& world);

}  // namespace crossway
