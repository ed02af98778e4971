#include "model/problem_forms.hpp"

#include <algorithm>

#include "truce/error.hpp"

namespace truce {

// When a new field stops the build here, make the answer false wherever that field is in use.
bool PairProblem::fits(const Problem& problem) {
  const auto& [board, pieces, sizes, size_mode, attacks, xray, symmetry, modulus, rules, weights,
               is_pointwise] = problem;
  const auto is_plain = [&](const Piece& piece) { return problem.board.takes_as_plain(piece); };
  return rules.empty() && weights.empty() && !is_pointwise && std::ranges::all_of(pieces, is_plain) &&
         std::ranges::all_of(board.fixed, is_plain, &FixedPiece::piece);
}

PairProblem::PairProblem(Problem problem) : Problem(std::move(problem)) {
  if (!fits(*this)) throw InternalError("a method for attacking pairs was given another rule");
}

bool GridProblem::fits(const Problem& problem) {
  const auto& [rows, columns, wrap, cells, fixed, geometry, has_shifts] = problem.board;
  if (!problem.board.is_plane()) return false;
  switch (wrap) {
    case Wrap::none:
    case Wrap::cylinder:
    case Wrap::torus: return PairProblem::fits(problem);
  }
  return false;
}

// The steps of a honeycomb are those of a plane. So are any others, if attacks make no difference.
std::optional<Problem> flattened(const Problem& problem) {
  const Board& board = problem.board;
  if (board.is_plane() || !board.is_small() || !problem.symmetry.is_trivial() ||
      find_rule<Quota>(problem.rules) != nullptr)
    return std::nullopt;
  const bool steps_alike =
      std::holds_alternative<Plane>(board.geometry) || std::holds_alternative<HexBoard>(board.geometry);
  if (!steps_alike && !(problem.attacks.is_any() && PairProblem::fits(problem))) return std::nullopt;
  Problem flat = problem;
  flat.board.geometry = Plane{};
  flat.board.has_shifts = false;
  return flat;
}

void GridProblem::require(const Problem& problem) {
  if (!fits(problem))
    throw InternalError("a method for attacking pairs on a rectangle was given another problem");
}

GridProblem::GridProblem(Problem problem) : PairProblem(std::move(problem)) {
  require(*this);
}

GridProblem GridProblem::transposed() const {
  return GridProblem(Problem::transposed());
}

GridProblem GridProblem::reoriented() const {
  if (board.is_bare() && board.wrap != Wrap::cylinder) return transposed();
  GridProblem other = *this;  // a half turn commutes with every symmetry
  std::ranges::reverse(other.board.cells);
  for (Piece& piece : other.pieces) piece = apply(plane::half_turn(), piece);
  for (FixedPiece& placed : other.board.fixed)
    placed = {apply(plane::half_turn(), board, placed.square), apply(plane::half_turn(), placed.piece)};
  return other;
}

GridProblem GridProblem::resized(long rows, long columns) const {
  GridProblem other = *this;
  other.board = {rows, columns, board.wrap};
  if (size_mode == SizeMode::any)
    other.sizes = {other.board.is_small() ? other.board.size() : AttackRange::unlimited};
  return other;
}

}  // namespace truce
