#pragma once

// The charts of a run's report, each added to its page with a caption.

#include "report/observer.hpp"
#include "report/page.hpp"

namespace crossway::report {

/// A run that has been watched to its end.
struct Run {
  const Site& site;
  const Results& results;  ///< Its rows are the places, in order.
  const Observer& observer;

  [[nodiscard]] const Places& places() const { return observer.places(); }
  [[nodiscard]] const ResultRow& row(PlaceId place) const { return results.rows[place.index]; }
};

/// "Northbound" for "NB".
std::string bound_name(std::string_view approach);
/// By the side of its junction that it is on, as in "north side". Its own name if it is at none.
std::string crosswalk_name(const Run& run, const Place& crosswalk);

/// Its lanes from above, with each movement's volume, delay and level of service.
void add_plan(Page& page, const Run& run, IntersectionId junction);
/// What each group showed, and a table of the greens and the cycle as they were measured.
void add_timing(Page& page, const Run& run, SignalId signal);
/// Of one of the focus's courses. Nothing if no vehicle took it.
void add_time_space(Page& page, const Run& run, std::size_t course);
void add_queues(Page& page, const Run& run, IntersectionId junction);

}  // namespace crossway::report
