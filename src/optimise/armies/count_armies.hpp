#pragma once

#include "optimise/armies/arena.hpp"
#include "run/run.hpp"

namespace truce::armies {

/// The placements of armies of exactly these sizes. Armies are distinct; but up to symmetry, placements that
/// differ by a rotation, a reflection or a swap of equal armies are one. Throws Halt if out of reach.
Integer count_placements(const Arena& arena, Sizes sizes, bool up_to_symmetry, Run& run);

}  // namespace truce::armies
