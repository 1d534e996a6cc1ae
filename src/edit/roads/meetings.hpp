#pragma once

// Junctions form where roads meet.

#include "edit/roads/network.hpp"

namespace crossway::edit::roads {

/// Joins a node to the junction, end or road that lies within `reach` of it, or under it. Gives the node that is left.
Node& snap(Network& network, Node& node, double reach);
/// Makes a junction wherever a street that has changed now crosses another, or itself, on one level.
void connect(Network& network);
/// Opens the bends of new streets that are too tight for their lanes, and cuts loops, which would follow themselves.
void tidy(Network& network);

}  // namespace crossway::edit::roads
