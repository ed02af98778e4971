// The displacements at which two pieces attack, on a plain board.
#pragma once

#include <vector>

#include "model/problem_forms.hpp"

namespace truce {

/// The multiples of a step from 1 to `steps`, counted `times` over. The step's signs are dropped.
struct Displacements {
  Integer down;
  Integer across;
  Integer steps;
  Integer times;
};

/// Those from the first of the problem's two pieces to the second that fit on this board. Each is counted
/// once in all, since `times` may be negative.
std::vector<Displacements> attacking_displacements(const GridProblem& problem, const Board& board);

}  // namespace truce
