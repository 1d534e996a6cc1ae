#pragma once

namespace crossway::physics {

struct Leveller {
  // What the tilt that remains has added to the slopes that the probes ask for.
  double pitch_trim = 0;
  double roll_trim = 0;
  bool resting = false;  ///< The valves are shut.

  template <class Self, class Visit>
  void fields(this Self& self, Visit& visit) {
    visit("pitch_trim", self.pitch_trim);
    visit("roll_trim", self.roll_trim);
    visit("resting", self.resting);
  }
};

}  // namespace crossway::physics
