#pragma once

#include <string>
#include <vector>

#include "crowd/figure.hpp"
#include "traffic/escort.hpp"
#include "world/drive.hpp"
#include "world/hosted.hpp"

namespace crossway::driving {

/// A rigid-body car that has a driver, or a place in the traffic. A game looks after its own.
struct Ward {
  enum class Mode : std::uint8_t {
    Driven,
    Piloted,  ///< It keeps with its escort or, without one, brakes and looks for a berth.
    Stricken  ///< It has been hit, and stands with its hazard lights on.
  };

  CarId car;
  Mode mode = Mode::Driven;
  std::string name;  ///< Of the vehicle that it is or was.
  std::uint32_t serial = 0;
  traffic::Trip trip;
  traffic::Ref escort;
  bool is_close = false;  ///< To its escort, which then stands for it in the eyes of others.
  double astray_for = 0;  ///< Seconds without an escort, or far behind it.
  double still_for = 0;
  double hardest_hit = 0;
  double leaves_at = kForever;  ///< Its driver is gone.

  template <class Self, class Visit>
  void fields(this Self& self, Visit& visit) {
    visit("car", self.car);
    visit("mode", self.mode);
    visit("name", self.name);
    visit("serial", self.serial);
    visit("trip", self.trip);
    visit("escort", self.escort);
    visit("is_close", self.is_close);
    visit("astray_for", self.astray_for);
    visit("still_for", self.still_for);
    visit("hardest_hit", self.hardest_hit);
    visit("leaves_at", self.leaves_at);
  }
};

/// A vehicle or a walker near a rigid-body car, in this physics step.
struct Neighbour {
  Box box;
  double ground = 0;
  double height = 0;
  Vec2 velocity;
  traffic::Ref vehicle;
  bool is_person = false;  ///< On foot or on two wheels.
  double to_stop = 0;      ///< For a rider: the road that it needs.
};

struct Driving {
  std::vector<Ward> wards;
  WreckTotals totals;
  std::vector<PlaceBody> hosted;  ///< By id.

  // These last for one tick.
  std::vector<Figure> walkers_before;  ///< By serial.
  std::vector<Figure> walkers;
  std::vector<traffic::Ref> near_vehicles;
  std::vector<Neighbour> near_walkers;  ///< Each box holds all of the tick's move.
  std::vector<Neighbour> neighbours;

  template <class Self, class Visit>
  void fields(this Self& self, Visit& visit) {
    visit("wards", self.wards);
    visit("totals", self.totals);
    visit("hosted", self.hosted);
  }
};

}  // namespace crossway::driving
