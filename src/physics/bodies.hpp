#pragma once

// What changes of the rigid bodies. The solver's own memory is beside this, and can be done without.

#include <string>
#include <vector>

#include "physics/autopilot/state.hpp"
#include "physics/car/state.hpp"
#include "physics/levelling/state.hpp"
#include "physics/poses.hpp"
#include "physics/space.hpp"

namespace crossway::physics {

/// Something that a car's body touched a moment ago.
struct Brush {
  CarId car;
  PropId prop;
  double seconds_ago = 0;

  template <class Self, class Visit>
  void fields(this Self& self, Visit& visit) {
    visit("car", self.car);
    visit("prop", self.prop);
    visit("seconds_ago", self.seconds_ago);
  }
};

/// What a car that has joined the run is. It has a model of the garage, or else one made to fit a type of vehicle.
struct Guest {
  std::uint32_t number = 0;  ///< Zero for a car of the site, and for a vacant place.
  std::string model;
  TypeId type;

  template <class Self, class Visit>
  void fields(this Self& self, Visit& visit) {
    visit("number", self.number);
    visit("model", self.model);
    visit("type", self.type);
  }
};

struct CarRun {
  Motion motion;
  CarState state;
  CarControls controls;
  bool piloted = false;
  Autopilot pilot;
  bool levelling = false;
  Leveller leveller;
  CarRecord record;
  double in_trouble_for = 0;
  Vec3 last_safe;  ///< Where it last stood upright on dry ground.
  std::vector<Brush> brushes;
  Guest guest;
  std::uint32_t driver = 0;
  bool held = false;     ///< By a game: it brakes, whatever its controls say.
  bool checked = false;  ///< Likewise, for the sake of someone in its way.

  template <class Self, class Visit>
  void fields(this Self& self, Visit& visit) {
    visit("motion", self.motion);
    visit("state", self.state);
    visit("controls", self.controls);
    visit("piloted", self.piloted);
    visit("pilot", self.pilot);
    visit("levelling", self.levelling);
    visit("leveller", self.leveller);
    visit("record", self.record);
    visit("in_trouble_for", self.in_trouble_for);
    visit("last_safe", self.last_safe);
    visit("brushes", self.brushes);
    visit("guest", self.guest);
    visit("driver", self.driver);
    visit("held", self.held);
    visit("checked", self.checked);
  }
};

struct Bodies {
  Table<CarId, CarRun> cars;  ///< The site's, and then the guests. The last is never vacant.
  std::uint32_t last_guest = 0;
  Table<PropId, Motion> props;  ///< Blank for those that are fixed.
  std::string solver_memory;    ///< Only between reading a snapshot and restoring it.

  template <class Self, class Visit>
  void fields(this Self& self, Visit& visit) {
    visit("cars", self.cars);
    visit("last_guest", self.last_guest);
    visit("props", self.props);
  }
};

}  // namespace crossway::physics
