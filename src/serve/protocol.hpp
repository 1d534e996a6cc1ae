#pragma once

// What the engine and the viewer say to each other. docs/protocol.md describes it; viewer/src/protocol.ts is its
// mirror.

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "world/world.hpp"

namespace crossway::scenery {
class Footing;
}  // namespace crossway::scenery

namespace crossway::serve {

/// The part of a serial number that a viewer is told.
constexpr std::uint32_t kSerialMask = 0xff'ffff;

/// What a viewer asks of the engine.
struct Order {
  enum class Verb : std::uint8_t { Pause, Resume, Step, Speed, Demand, Car, Adjust, TimeOfDay, Open };
  Verb verb = Verb::Pause;
  double value = 0;
  ControlCar control;
  decltype(Command::action) adjustment;
  std::string scenario;
};

/// Nothing for text that is not an order, or whose value is out of range.
std::optional<Order> parse_order(std::string_view text);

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

  /// As JSON: what a viewer needs to know to read frames. `showing` tells this world from others at the same address.
  [[nodiscard]] std::string describe(const World& world, std::string_view showing = {}) const;
  [[nodiscard]] std::string encode(const Frame& frame, const Totals& totals, const Controls& controls,
                                   bool finished) const;
  /// With the laps and resets of the frame's cars.
  [[nodiscard]] std::string encode(const Frame& frame, const Totals& totals, const Controls& controls, bool finished,
                                   std::span<const CarRecord> records) const;

 private:
  void append_body(std::string& bytes, const Body& body) const;
  void append_walker(std::string& bytes, const Figure& walker) const;
  void append_tail(std::string& bytes, const Frame& frame) const;

  double lowest_ = 0;
  double height_unit_ = 1;
  std::shared_ptr<const scenery::Footing> footing_;
};

}  // namespace crossway::serve
