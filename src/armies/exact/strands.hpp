// A strand is a path of squares that each attack the next, such as a knight's zigzag across the board. The
// strands of one family share no square.
#pragma once

#include <array>
#include <vector>

#include "armies/army_board.hpp"

namespace truce::armies {

/// The vertices of a path.
using Strand = std::vector<int>;

/// Returns the family that runs across the board and the one that runs down it. Each is listed from the
/// centre outwards, unless the arena is rearranged. A strand takes by turns the move that goes farthest in
/// its direction and that move's mirror image. The arena must have its graph.
std::array<std::vector<Strand>, 2> strands_of(const ArmyBoard& army_board);

}  // namespace truce::armies
