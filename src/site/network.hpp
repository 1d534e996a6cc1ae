#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/path.hpp"
#include "core/vocabulary.hpp"

#include "site/ids.hpp"
#include "site/signal_plan.hpp"

namespace crossway {

/// A line that front axles follow: a lane of a link, or a movement through a junction.
/// A movement starts exactly where its `from` lane ends, at the stop line, and ends where its `to` lane starts.
struct Track {
  enum class Role : std::uint8_t {
    Lane,
    Movement,
    Shortcut,  ///< A movement added where the next link is too short to change lanes on.
    Entry      ///< A movement from nowhere, for vehicles that start with their tail in a junction.
  };

  std::string name;  ///< Unique in the site, and the same from one layout to the next.
  Role role = Role::Lane;
  Path path;
  double width = 3.5;
  double speed_limit = 0;
  Permissions allowed;

  // Lanes.
  LinkId link;
  int index = 0;        ///< In its link's lanes.
  double opens_at = 0;  ///< A turn bay has its full width only from here, and no entries.
  std::vector<TrackId> entries;
  std::vector<TrackId> exits;

  // Movements.
  JunctionId junction;
  TrackId from;
  TrackId to;
  Turn turn = Turn::Straight;
  std::vector<TrackId> yields_to;  ///< Does not apply while its signal shows a protected green.
  bool must_stop = false;
  SignalId signal;
  int signal_group = 0;
  bool free_turn = false;  ///< It may go while streams that it meets have their green, and then gives way to them.
  int waiting_area = 0;    ///< How many cars move up into the junction while its signal shows Advance.

  double saturation_flow = 0;  ///< Cars a second that leave a queue on this lane. Zero leaves it to their headways.

  [[nodiscard]] bool is_lane() const { return role == Role::Lane; }
  [[nodiscard]] double length() const { return path.length(); }
};

/// One direction of a road.
struct Link {
  std::string name;
  JunctionId from;
  JunctionId to;
  std::vector<TrackId> lanes;  ///< Side by side, from the kerb. A footway is not among them.
  LinkId opposite;             ///< The other direction of the same road.
  bool in_roundabout = false;
  double lead_in =
      0;  ///< How far its lanes were extended backwards, at the edge of the site, for vehicles to start on.
};

struct Crosswalk {
  Vec3 from;  ///< The middle of either end.
  Vec3 to;
  double width = 4;
  std::string name;      ///< Unique in the site.
  bool priority = true;  ///< See Crossing.
  SignalId signal;
  int signal_group = 0;
};

struct Junction {
  std::string name;
  Vec3 position;
  std::vector<Vec3> outline;  ///< Of its carriageway, up to the ends of the lanes. May be empty.
  std::vector<LinkId> incoming;
  std::vector<LinkId> outgoing;
  std::vector<TrackId> movements;
  std::vector<Crosswalk> crosswalks;
};

/// A strip for people on foot: a pavement, its corner at a junction, or a footway.
struct Pavement {
  Path path;
  double width = 2;
};

/// A paved place for people on foot, such as a street corner of an imported network.
struct PavedArea {
  std::vector<Vec3> outline;
};

struct BusStop {
  std::string name;
  TrackId lane;
  double from = 0;
  double to = 0;
};

}  // namespace crossway
