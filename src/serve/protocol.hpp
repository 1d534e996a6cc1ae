#pragma once

// What the engine and the viewer say to each other. docs/protocol.md describes it; viewer/src/protocol.ts is its
// mirror.

#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "serve/orders.hpp"
#include "serve/rigid_bodies.hpp"
#include "world/world.hpp"

namespace crossway {
struct Glimpse;
}  // namespace crossway

namespace crossway::scenery {
struct Bounds;
class Footing;
}  // namespace crossway::scenery

namespace crossway::serve {

/// The part of a serial number that a viewer is told.
constexpr std::uint32_t kSerialMask = 0xff'ffff;

/// The latest serial number that ends in the bits that a viewer was told. Zero, which is nobody's, if there is none.
constexpr std::uint32_t whole_serial(std::uint64_t told, std::uint32_t latest) {
  if (told > kSerialMask || told > latest) return 0;
  return latest - ((latest - static_cast<std::uint32_t>(told)) & kSerialMask);
}

/// The state of the controls, which all viewers share.
struct Controls {
  bool paused = false;
  double speed = 1;
  double demand = 1;
};

/// Writes a world's description and its frames.
class Encoder {
 public:
  explicit Encoder(const Site& site);
  /// With the bounds of the scenery given, for a site that has lost what they came from.
  Encoder(const Site& site, const scenery::Bounds& bounds);

  /// As JSON: what a viewer needs to know to read frames. `showing` tells this world from others at the same address.
  [[nodiscard]] std::string describe(const World& world, std::string_view showing = {}, bool read_only = false) const;
  [[nodiscard]] std::string encode(const Frame& frame, const Totals& totals, const Controls& controls,
                                   bool finished) const;
  /// With the laps and resets of the frame's cars, and then of its guests.
  [[nodiscard]] std::string encode(const Frame& frame, const Totals& totals, const Controls& controls, bool finished,
                                   std::span<const CarRecord> records) const;

 private:
  void append_body(std::string& bytes, const Body& body) const;
  void append_walker(std::string& bytes, const Figure& walker) const;
  void append_tail(std::string& bytes, const Frame& frame) const;

  double lowest_ = 0;
  double height_unit_ = 1;
  std::shared_ptr<const scenery::Footing> footing_;  ///< None on a large site where nobody walks.
  ModelIndices garage_;
};

/// Adds what the bytes of a glimpse's frame lack: which camera it is for, which signals it has, and the true counts.
void mark_as_partial(std::string& bytes, std::uint32_t camera, const Glimpse& glimpse);

}  // namespace crossway::serve
