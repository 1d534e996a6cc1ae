#pragma once

// The passes of add_roads, which lists them in order.

#include <vector>

#include "import/osm/roads/network.hpp"

namespace crossway::osm::roads {

/// Cuts ways where they share a node or meet a barrier, and leaves out those that lie on others.
void split_ways(Network& network);
void drop_fragments(Network& network);
/// Dead ends and loops too short to drive into. A short road at the map's edge is made longer instead.
void drop_stubs(Network& network);
/// Makes one piece of two that follow each other, where nothing is lost but a short change of lanes.
void join_pieces(Network& network);
/// Makes a two-way road of two one-way ones that only pass an island.
void zip_sausages(Network& network);

void collapse_tiny_roundabouts(Network& network);
void merge_across_medians(Network& network);
void merge_short_links(Network& network);
/// Two signalled junctions on the carriageways of one road, with no link between them.
void pair_signals(Network& network);
void split_loops(Network& network);

/// Decides which junctions have signals.
void claim_signals(Network& network);
/// Signals that no junction has become junctions of two arms.
void add_crossing_signals(Network& network);
void claim_signs(Network& network);

/// Lists the legal movements on the roads as they were mapped, bans the others, and settles the arrows.
void ban_turns(Network& network);
void publish(Network& network);

// What they share.

/// Each is a sequence of directions that no vehicle may drive, pieces inside junctions included.
struct Restriction {
  std::vector<Arm> path;
  Permissions exempt = Permissions::none();
};
std::vector<Restriction> read_restrictions(const Network& network);

/// Keeps the arrows of the lanes that come in by `in` only if they are for this junction, and adds any that its
/// `exits` need.
struct Exit {
  Arm arm;
  bool is_further_in = false;  ///< It is reached through the inside of a merged junction.
};
void settle_arrows(Network& network, Arm in, const std::vector<Exit>& exits);

/// The corners of `line` that matter, each with room for an arc of `least_radius`. Both ends stay.
std::vector<Vec2> eased(const Path& line, double least_radius);

}  // namespace crossway::osm::roads
