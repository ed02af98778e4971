// The displacements at which two pieces attack, on a plain board.
#pragma once

#include <vector>

#include "model/problem_forms.hpp"

namespace truce {

/// The displacements t * (`down`, `across`) for t from 1 to `steps`, each counted `times` times. The signs of
/// `down` and `across` are dropped.
struct Displacements {
  Integer down;
  Integer across;
  Integer steps;
  Integer times;
};

/// The displacements from the first of the problem's two pieces to the second at which either attacks the
/// other, as far as this board allows. The sets may overlap, but some have negative `times`, so that each
/// displacement counts once in all.
std::vector<Displacements> attacking_displacements(const GridProblem& problem, const Board& board);

}  // namespace truce
