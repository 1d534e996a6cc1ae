#pragma once

#include <optional>
#include <vector>

#include "import/sumo/context.hpp"
#include "scenario/demand.hpp"

namespace crossway::sumo {

struct Stop {
  EdgeId edge;                  ///< A trip passes it, even where it does not halt.
  bool halts = false;           ///< Not at a waypoint, nor at a kind of stop that is skipped.
  double position = 0;          ///< From the edge's start.
  std::optional<double> until;  ///< As it is written.
  scenario::Stop stop;          ///< Without `until`.
};

/// The stopping places so far, and the <stop> elements that use them.
class Stops {
 public:
  /// Where people get to a stopping place.
  struct Access {
    EdgeId edge;
    double position = 0;
  };

  Stops(const Context& context, std::vector<scenario::BusStop>& bus_stops)
      : context_(context), bus_stops_(&bus_stops) {}

  /// Takes a <busStop>, <parkingArea> or the like, and returns whether it did.
  bool read_place(const xml::Element& element);
  [[nodiscard]] Stop read_stop(const xml::Element& element) const;
  /// Takes an <access> of the last place, and returns whether it did.
  bool read_access(const xml::Element& element);
  /// Of the place that an element names, with the middle of the place itself first. Empty if it names none.
  [[nodiscard]] std::vector<Access> accesses_of(const xml::Element& element) const;

 private:
  struct Place {
    LaneRef lane;
    double end = 0;
    bool is_bus_stop = false;
    std::vector<Access> accesses;
  };

  [[nodiscard]] const Place* named_by(const xml::Element& element) const;
  [[nodiscard]] Place place_of(const xml::Element& stop) const;

  Context context_;
  std::vector<scenario::BusStop>* bus_stops_;
  ByName<ByName<Place>> places_;  ///< By kind, then by id.
  Place* last_place_ = nullptr;
};

}  // namespace crossway::sumo
