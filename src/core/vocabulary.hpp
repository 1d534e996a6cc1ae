#pragma once

// Plain terms that a Scenario and a Site share.

#include <array>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace crossway {

constexpr double kForever = std::numeric_limits<double>::infinity();

enum class DrivingSide : std::uint8_t { Right, Left };
enum class Turn : std::uint8_t { Straight, Left, Right, Back };

/// What a lane permits. `Unrestricted` may use every lane that any vehicle may.
enum class VehicleClass : std::uint8_t {
  Car,
  Private,
  Taxi,
  Pool,
  Electric,
  Van,
  Bus,
  Coach,
  Truck,
  Trailer,
  Motorcycle,
  Moped,
  Bike,
  Emergency,
  Authority,
  Army,
  Vip,
  Custom1,
  Custom2,
  Unrestricted
};
constexpr std::array<std::string_view, 20> kVehicleClassNames{
    "car",        "private", "taxi", "pool",      "electric",  "van",  "bus", "coach",   "truck",   "trailer",
    "motorcycle", "moped",   "bike", "emergency", "authority", "army", "vip", "custom1", "custom2", "unrestricted"};

/// A set of vehicle classes; all of them by default.
struct Permissions {
  std::uint32_t bits = (1U << kVehicleClassNames.size()) - 1;

  static constexpr Permissions none() { return {0}; }
  static constexpr std::uint32_t bit(VehicleClass which) { return 1U << std::to_underlying(which); }
  constexpr void allow(VehicleClass which) { bits |= bit(which); }
  constexpr void deny(VehicleClass which) { bits &= ~bit(which); }
  [[nodiscard]] constexpr bool any() const { return (bits & ~bit(VehicleClass::Unrestricted)) != 0; }
  [[nodiscard]] constexpr bool allows(VehicleClass which) const {
    return which == VehicleClass::Unrestricted ? any() : (bits & bit(which)) != 0;
  }
  constexpr bool operator==(const Permissions&) const = default;
};

/// What a body looks like.
enum class Kind : std::uint8_t { Car, Van, Bus, Truck, Motorcycle, Bike, Ebike, Scooter };
constexpr std::array<std::string_view, 8> kKindNames{"car",        "van",  "bus",   "truck",
                                                     "motorcycle", "bike", "ebike", "scooter"};
constexpr std::string_view name_of(Kind kind) { return kKindNames.at(std::to_underlying(kind)); }
/// The light two-wheelers, which share a lane's width.
constexpr bool is_rider(Kind kind) { return kind == Kind::Bike || kind == Kind::Ebike || kind == Kind::Scooter; }

/// A normal distribution, cut off at both ends.
struct Spread {
  double mean = 1;
  double deviation = 0;
  double low = 0.2;
  double high = 2;
};

struct VehicleType {
  std::string name = "car";
  Kind kind = Kind::Car;
  VehicleClass vehicle_class = VehicleClass::Car;
  double length = 4.5;
  double width = 1.8;
  double height = 1.5;
  double max_speed = 55;
  double acceleration = 2.6;
  double braking = 4.5;                              ///< The hardest that the driver brakes by choice.
  double min_gap = 2.5;                              ///< To the vehicle ahead, when standing.
  double headway = 1;                                ///< The time gap kept on top of `min_gap`.
  Spread speed_factor{.mean = 1, .deviation = 0.1};  ///< Each driver's wish, as a share of the limit.
  double mass = 0;  ///< For when it is rammed. Zero for what is usual at its kind and size.
};

enum class Aspect : std::uint8_t {
  Red,
  RedYellow,
  Yellow,
  Green,       ///< Protected.
  Permitted,   ///< Green, giving way.
  StopThenGo,  ///< Stop, then give way: a turn on red.
  Flashing,    ///< Flashing yellow: give way.
  Dark,        ///< The junction's own right of way applies.
  Advance      ///< Move up into the waiting area inside the junction, and no further.
};

/// A time in which no light of a plan changes. It is actuated if it may last longer than its minimum.
struct Stage {
  std::vector<Aspect> aspects;  ///< One for each signal group.
  double min_duration = 0;
  double max_duration = 0;
};

/// How a vehicle joins the road and leaves it.
struct Departure {
  enum class LaneChoice : std::uint8_t { Best, Kerb, Free, Random, Given };
  enum class Place : std::uint8_t { Start, Random, Given };
  enum class Pace : std::uint8_t { Fastest, Random, Given };

  LaneChoice lane_choice = LaneChoice::Best;
  Place place = Place::Start;  ///< `Start` puts the whole body just on the road.
  Pace pace = Pace::Fastest;   ///< `Fastest` is the driver's wish, or what is safe.
  int lane = 0;                ///< Counted from the kerb.
  double position = 0;         ///< Of the front bumper, from the road's start; from its end if negative.
  double speed = 0;
  std::optional<double> arrival_position;  ///< On the last road, measured likewise. The road's end by default.
};

/// When the vehicles of a flow ask to enter, in seconds from the start of the run.
struct Period {
  enum class Spacing : std::uint8_t {
    Random,  ///< A Poisson stream.
    Even,    ///< The first at `begin`.
    Single,  ///< One vehicle at `begin`, which takes the flow's own name.
    Counted  ///< Exactly what the rate comes to by `end`, to the nearest whole one, at random times.
  };
  Spacing spacing = Spacing::Random;
  double begin = 0;
  double end = kForever;
  double per_second = 0;
};

/// `count` people who set off at random times within `duration` of `at`, and again every `every` seconds.
struct Surge {
  double at = 0;
  double duration = 60;
  std::uint32_t count = 0;
  double every = kForever;
};

struct Gait {
  Spread speed{.mean = 1.34, .deviation = 0.26, .low = 0.6, .high = 2.2};  ///< With the way clear.
};

enum class ObstacleKind : std::uint8_t { Block, Bench, Post, Tree };
constexpr std::array<std::string_view, 4> kObstacleKindNames{"block", "bench", "post", "tree"};
constexpr bool is_round(ObstacleKind kind) { return kind == ObstacleKind::Post || kind == ObstacleKind::Tree; }

struct RunSettings {
  double step = 0.1;
  std::optional<double> duration;  ///< Without one, the run lasts until demand is over and the roads are empty.
  double clock_start = 0;          ///< The time of day at which the run starts. Outputs add it to their times.
  std::uint64_t seed = 1;
  int threads = 1;
  double demand_scale = 1;
  double warm_up = 0;     ///< Seconds at the start that results leave out.
  double interval = 900;  ///< Results are also given for each of these, counted from the end of the warm-up.
};

}  // namespace crossway
