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
  }
};

struct Bodies {
  Table<CarId, CarRun> cars;
  Table<PropId, Motion> props;  ///< Blank for those that are fixed.
  std::string solver_memory;    ///< Only between reading a snapshot and restoring it.

  template <class Self, class Visit>
  void fields(this Self& self, Visit& visit) {
    visit("cars", self.cars);
    visit("props", self.props);
  }
};

}  // namespace crossway::physics
