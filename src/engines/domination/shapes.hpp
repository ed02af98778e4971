// Tests for the domination problems that the special methods of this folder can solve.
#pragma once

#include "model/problem.hpp"

namespace truce {

/// Whether the problem has one group on a bare rectangle, with no wrapping, weights or required symmetry. The
/// caller must still look at the pieces, the rules, the attacks and the sizes.
bool is_one_group_on_a_plain_board(const Problem& problem);

/// Whether the problem's only rule is that every empty square be attacked. A method that uses `find_rule`
/// must also count the rules, as this does, or it would ignore a new one.
bool asks_only_domination(const Problem& problem);

}  // namespace truce
