#pragma once

// What a Frame shows of rigid bodies.

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "core/ground_vocabulary.hpp"
#include "core/rotation.hpp"
#include "site/ids.hpp"

namespace crossway {

struct CarModel;

struct WheelPose {
  Vec3 centre;            ///< In the car's own axes.
  double angle = 0;       ///< How far it has rolled forwards, from 0 to 2π.
  double spin = 0;        ///< Radians a second.
  double steer = 0;       ///< To the left.
  double travel = 0;      ///< Of its spring, upwards from where it rests.
  double strut = 0;       ///< Its length, if there is one.
  double load = 0;        ///< Newtons. Zero in the air.
  double slip = 0;        ///< Along: how much faster the tread moves than the ground, as a share.
  double slip_angle = 0;  ///< Across, as a tangent.
};

struct CarPose {
  CarId car;
  Vec3 position;  ///< Of its centre of mass.
  Rotation rotation;
  Vec3 velocity;
  double ground = 0;  ///< The height of the terrain under it.
  double speed = 0;   ///< Along its own length; negative backwards.
  double rpm = 0;
  int gear = 0;  ///< -1 is reverse, and 0 neutral.
  CarControls controls;
  bool braking = false;
  bool levelling = false;
  bool autopilot = false;
  std::vector<WheelPose> wheels;
  std::uint32_t driver = 0;  ///< Of whoever is at its wheel. Zero for nobody.
};

/// A rigid-body car that has joined a run: a player's, one of a flow, or a vehicle that was rammed or taken over.
struct GuestPose {
  CarPose pose;                     ///< Its `car` comes after the site's, and may be another's once it has left.
  std::uint32_t number = 0;         ///< Never used twice in a run.
  std::string name;                 ///< Its id in outputs. A vehicle keeps its own.
  const CarModel* model = nullptr;  ///< Lasts as long as the world. Without a `type`, it is in the site's garage.
  TypeId type;                      ///< Of the vehicle that it looks like, if it does.
  std::uint32_t serial = 0;         ///< Of the vehicle that it is or was, if any.
  bool hazard_lights = false;
};

/// Of a loose prop.
struct PropPose {
  PropId prop;
  Vec3 position;  ///< As for Prop.
  Rotation rotation;
};

/// What a car has done since the start of the run.
struct CarRecord {
  std::uint32_t laps = 0;  ///< An open course counts as one, at its end.
  bool finished = false;   ///< It has stopped at the end of an open course.
  double distance = 0;
  double max_path_error = 0;      ///< Once it has joined its course, and away from obstacles.
  double path_error_squares = 0;  ///< Summed over those seconds.
  double path_error_seconds = 0;
  std::uint32_t contacts = 0;  ///< Times that its body began to touch a prop or another car.
  std::uint32_t resets = 0;

  template <class Self, class Visit>
  void fields(this Self& self, Visit& visit) {
    visit("laps", self.laps);
    visit("finished", self.finished);
    visit("distance", self.distance);
    visit("max_path_error", self.max_path_error);
    visit("path_error_squares", self.path_error_squares);
    visit("path_error_seconds", self.path_error_seconds);
    visit("contacts", self.contacts);
    visit("resets", self.resets);
  }
};

enum class CarEnd : std::uint8_t { Front, Rear };

/// A car's body began to touch a prop or another car. Two cars give one each.
struct CarContact {
  CarId car;
  CarEnd end = CarEnd::Front;
  CarId other_car;
  CarEnd other_end = CarEnd::Front;
  PropId prop;  ///< With no other car and no prop, it is a building or an obstacle of the site.
  Vec3 point;
  double closing_speed = 0;
};

}  // namespace crossway
