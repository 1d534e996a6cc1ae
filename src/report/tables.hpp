#pragma once

// The tables of a run's report.

#include "report/diagrams.hpp"

namespace crossway::report {

/// A served volume fits what was requested up to this GEH.
constexpr double kMostGeh = 5;

std::string_view control_name(const Intersection& junction);
/// As "07:00–07:15".
std::string period_text(const Results& results, Span span);

/// The site's junctions, those that lose most time first.
void add_junction_list(Page& page, const Run& run);
/// The site or a junction as a whole, with a row for each interval.
void add_totals_by_interval(Page& page, const Run& run, PlaceId place);
void add_movement_table(Page& page, const Run& run, PlaceId junction);
/// Those of a junction or, for the site, those that are at none.
void add_crosswalk_table(Page& page, const Run& run, PlaceId place);
/// A table for each figure, with a column for each movement.
void add_movements_by_interval(Page& page, const Run& run, PlaceId junction);

}  // namespace crossway::report
