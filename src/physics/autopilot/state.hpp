#pragma once

namespace crossway::physics {

struct Autopilot {
  double progress = 0;  ///< Along the course.

  template <class Self, class Visit>
  void fields(this Self& self, Visit& visit) {
    visit("progress", self.progress);
  }
};

}  // namespace crossway::physics
