#pragma once

// The steps of laying out the walk graph, and what they share.

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "layout/draft.hpp"
#include "layout/walks/hazards.hpp"
#include "layout/walks/sketch.hpp"

namespace crossway::layout::walks {

/// Where people are to cross: a crosswalk, or a path that meets a road.
struct WantedCrossing {
  Crosswalk place;
  bool marked = true;
};

/// Gives out each name once, with a number after it if it is asked for again.
class UniqueNames {
 public:
  std::string claim(const std::string& wanted);

 private:
  std::map<std::string, int> uses_;
};

/// Two places that a map's footway joined over a road.
struct Passing {
  NodeId from;
  NodeId to;
  LineId line;
};

struct Work {
  Draft* draft = nullptr;
  Hazards hazards;
  Sketch sketch;
  std::map<std::string, NodeId> waypoints;  ///< Those of the scenario's footpaths.
  std::vector<WantedCrossing> wanted;
  std::vector<Passing> passings;
  UniqueNames crossing_names;
  Table<EdgeId, WalkwayId> walkway_of;

  Warnings warnings;
  std::map<std::string, std::vector<std::string>> lists;  ///< The names that each gathered warning applies to.

  [[nodiscard]] Site& site() const { return draft->site; }
  [[nodiscard]] const Scenario& scenario() const { return *draft->scenario; }
  [[nodiscard]] bool is_mapped(const Line& line) const { return line.is_imported && scenario().from_map; }

  /// Adds a name to the warning that has this heading.
  void note(const std::string& heading, const std::string& name);
  /// Warns of a line that the user drew, or else adds its name to the list headed `gathered`.
  /// What is imported has many such flaws and no remedy, so it gets no warning.
  void warn_of(const Line& line, const std::string& what, const std::string& gathered, EdgeId where = {});
  /// Asks for an unmarked crossing, unless a crosswalk already joins those two places.
  void want_crossing(const Segment& way, EdgeId replaced);
  /// Removes edges that traffic is in the way of, and keeps what they joined as passings.
  void pass_over(const Cluster& cluster);
};

/// Makes one crosswalk of two that continue each other over the carriageways of a divided road.
void join_carriageways(Draft& draft);

/// Pavements, footpaths with their branches, and walking areas.
void draw_lines(Work& work);
/// Takes out the parts of footpaths that lie in a building.
void cut_at_buildings(Work& work);
/// Takes out the parts of footpaths that cross a road or end in one.
void cut_at_roads(Work& work);
/// Moves a map's footways out of the roads that they run along in, and takes out the parts that cross one.
void clear_roads(Work& work);
/// Joins lines that cross, touch or nearly meet.
void join_lines(Work& work);
/// Moves lines away from hazards until every edge has room for a walkway, and takes out those that cannot.
void fit_lines(Work& work);
void simplify_lines(Work& work);
/// Shapes each wanted crossing, and joins its ends to the graph.
void add_crossings(Work& work);
/// Whether there was room for it.
bool try_crossing(Work& work, const WantedCrossing& wanted);
/// On a map: joins loose ends, and adds the unmarked crossings that are sound and save a long way round.
void link_map(Work& work);
/// Adds an unmarked crossing between two nodes of a map's graph, if that is a sound place for one.
bool try_map_crossing(Work& work, const Passing& passing);
/// Whether the crossing of the next carriageway has had to stretch over this crosswalk's too.
bool is_crossed_already(const Sketch& sketch, const Crosswalk& place);
/// Removes the stubs, cliffs and scraps that cutting a map's footways has left.
void drop_scraps(Work& work);
/// Whether a line goes over the lanes, and not along them.
bool goes_across(const Hazards& hazards, const Segment& way);
/// For each line, a number that it shares with all that it is joined to, by crosswalks too.
Table<LineId, std::size_t> parts_as_drawn(const Work& work);
/// Joins again what was drawn in one piece and has come apart.
void mend_gaps(Work& work, const Table<LineId, std::size_t>& drawn_parts);
void warn_of_dead_ends(Work& work);
/// Makes the site's waypoints and walkways, and the ground under footpaths.
void publish_graph(Work& work);
void list_obstacles(Work& work);
void plan_walkers(Work& work);
void find_crossing_zones(Work& work);

/// The ground of one crossing. Distances are along the frame, whose axis is its centre line.
struct CrossingShape {
  Frame frame;
  double width = 0;
  Span road;
  Span free;  ///< No other hazard is within this.
};
std::optional<CrossingShape> shape_crossing(const Work& work, const Crosswalk& place);

}  // namespace crossway::layout::walks
