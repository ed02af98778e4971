// Strands: disjoint paths of the attack graph that cross the board, such as a knight's zigzags.
#pragma once

#include <array>
#include <vector>

#include "optimise/armies/arena.hpp"

namespace truce::armies {

/// The vertices of a path.
using Strand = std::vector<int>;

/// Those that run across the board and those that run down it, each family from the centre outwards. They
/// follow the move that goes farthest their way, and its mirror image in turn. The arena must have its graph.
std::array<std::vector<Strand>, 2> strands_of(const Arena& arena);

}  // namespace truce::armies
