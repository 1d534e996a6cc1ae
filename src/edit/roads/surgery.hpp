#pragma once

// The steps by which a network changes its form.

#include "edit/roads/network.hpp"

namespace crossway::edit::roads {

/// Gives a street, and its twin, other points to curve through.
void bend(Network& network, Street& street, Points via);
void move_node(Network& network, Node& node, Vec3 to);
/// Cuts a street, and its twin, at a station of its line. The piece from its start keeps the id.
Node& split(Network& network, Street& street, double station);
/// Hands the roads of `gone` to `kept`, and removes those that are left with no length.
void merge_nodes(Network& network, Node& gone, Node& kept);
/// Removes a street, and leaves its junctions to be laid out again.
void remove_street(Network& network, Street& street);
/// Swaps a street's ends. Its lanes then run the other way.
void turn_round(Network& network, Street& street);

/// Whether a node only joins two streets that can be one.
bool can_dissolve(Network& network, Node& node);
/// Whether those also run straight on, and are alike in all else.
bool is_needless(Network& network, Node& node);
/// Makes them one.
void dissolve(Network& network, Node& node);

}  // namespace crossway::edit::roads
