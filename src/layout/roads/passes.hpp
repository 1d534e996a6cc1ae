#pragma once

// The passes of build_roads, in order.

#include "layout/roads/plan.hpp"

namespace crossway::layout::roads {

/// Makes a node of each junction and a street of each road.
void gather_streets(Plan& plan);
/// Draws the centre line of each street whose lanes have no shapes.
void trace_axes(Plan& plan);
/// Replaces each roundabout with a ring of small junctions and one-way streets.
void expand_roundabouts(Plan& plan);
/// Places lanes, kerbs and pavements across each street.
void arrange_cross_sections(Plan& plan);
/// Moves apart the streets of a map that run side by side and overlap.
void part_streets(Plan& plan);
/// Opens out the bends of a map that are too tight for their streets.
void ease_bends(Plan& plan);
/// Warns of the names in a junction's lists that mean none of its roads.
void check_road_lists(const Plan& plan);
/// Orders the arms of each junction that has geometry to work out.
void gather_arms(Plan& plan);
/// Finds the room that each arm wants for corners, turns and a crosswalk.
void size_junctions(Plan& plan);
/// Gives each arm its room, or what its street can spare, and levels the junctions.
void trim_streets(Plan& plan);
/// Makes links, lanes and footways.
void lay_lanes(Plan& plan);
/// Finds each link's other direction.
void pair_opposites(Plan& plan);
/// Makes the movements that are described, and works out the others.
void connect_lanes(Plan& plan);
/// Decides who gives way, wherever the scenario does not say.
void settle_right_of_way(Plan& plan);
/// Draws outlines and crosswalks.
void draw_kerbs(Plan& plan);
/// Makes the outline of each irregular junction a simple one that holds all its movements.
void mend_outlines(Plan& plan);
/// Draws pavements and their corners.
void draw_pavements(Plan& plan);

}  // namespace crossway::layout::roads
