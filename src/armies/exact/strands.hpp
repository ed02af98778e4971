// Families of vertex-disjoint paths in the attack graph, for cuts.cpp to branch on. Each path is called a
// strand, and its squares each attack the next, as in a knight's zigzag across the board.
#pragma once

#include <array>
#include <vector>

#include "armies/army_board.hpp"

namespace truce::armies {

/// The vertices of a path.
using Strand = std::vector<int>;

/// Returns the family that runs across the board and the one that runs down it. Each is listed from the
/// centre outwards, unless the board is rearranged. A strand takes by turns the move that goes farthest in
/// its direction and that move's mirror image. `army_board.graph` must be present.
std::array<std::vector<Strand>, 2> strands_of(const ArmyBoard& army_board);

}  // namespace truce::armies
