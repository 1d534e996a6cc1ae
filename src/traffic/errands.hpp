#pragma once

#include <vector>

#include "traffic/events.hpp"
#include "traffic/vehicle.hpp"

namespace crossway::traffic {

/// What the phases of a step leave for later ones, from one block of tracks. Nothing in it outlasts the step.
struct alignas(64) Errands {
  struct Ask {
    int rank = 0;
    float still = 0;
    JunctionId junction;
    TrackId track;
    double position = 0;
    Ref vehicle;
  };
  /// Until the move is over, no slot changes its place in memory.
  struct Seat {
    Slot* slot = nullptr;
    Ref vehicle;
  };
  struct Passer {
    Slot* slot = nullptr;
    TrackId track;
  };
  struct Overrun {
    TrackId track;
    Ref vehicle;
  };

  std::vector<Slot*> movers;
  std::vector<Seat> attentive;
  std::vector<Passer> in_transit;
  std::vector<Seat> ghosts;
  std::vector<TrackId> shared;  ///< The tracks on which someone rode in a file at the start of the step.
  std::vector<Ask> asks;
  std::vector<Ref> changed;  ///< Those whose lane change is over.
  std::vector<Overrun> overrun;
  std::vector<Ref> chores;  ///< Legs to release, a stop to begin or end, or a trip to finish.
  std::vector<Ref> finished;
  std::vector<Ref> lane_changers;
  std::vector<Ref> stalled;   ///< Those who stand, and may hold a stretch that they have not entered.
  std::vector<Ref> suspects;  ///< Those who stand, and may be in a gridlock.
  std::vector<Ref> crossers;  ///< Those who near a crossing that they have not taken.
  std::vector<Events::Crossed> crossed;
  std::vector<Events::Passed> passed;
  std::vector<Ref> passers;  ///< The vehicle of each of those.
};

}  // namespace crossway::traffic
