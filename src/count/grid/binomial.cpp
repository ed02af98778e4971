// Placements in which attacks do not matter: any are allowed, or there are too few pieces to make one.
//
// A symmetric placement is a union of orbits, so the count is a sum of products of binomials over the
// ways to make each group's size from orbits of 1, 2, 4 and 8 squares.

#include "count/grid/binomial.hpp"

#include <array>
#include <bit>
#include <cmath>

#include "count/method.hpp"

namespace truce {
namespace {

// The number of orbits with 1, 2, 4 and 8 squares.
using Orbits = std::array<Integer, 4>;

Orbits orbits_by_listing(const Board& board, SymmetryGroup symmetry) {
  Orbits orbits;
  const std::vector<bool> open = board.open_squares();
  for (int square = 0; square < board.size(); ++square) {
    const std::vector<int> orbit = symmetry.orbit(board, square);
    if (open[square] && orbit.front() == square) ++orbits[std::countr_zero(orbit.size())];
  }
  return orbits;
}

// Two different axes meet only in the centre, so any other square is fixed by at most one reflection.
Orbits orbits_by_axes(const Board& board, SymmetryGroup symmetry) {
  const int centre = board.rows % 2 == 1 && board.columns % 2 == 1 ? 1 : 0;
  Integer on_axes = 0;
  for (const Symmetry member : symmetry.members()) {
    const bool reflects = member != Symmetry::identity && member != Symmetry::half_turn &&
                          compose(member, member) == Symmetry::identity;
    if (reflects) on_axes += squares_fixed_by(board, SymmetryGroup({member})) - centre;
  }
  const auto order = static_cast<unsigned>(symmetry.order());
  Orbits orbits{centre};
  orbits[std::countr_zero(order)] += (board.area() - on_axes - centre) / order;
  if (order > 1) orbits[std::countr_zero(order / 2)] += on_axes / (order / 2);
  return orbits;
}

// The ways to place `left` more pieces of a group in orbits of 2^level squares or fewer, and then the
// later groups.
Integer fill(Orbits& orbits, const std::vector<long>& sizes, std::size_t group, int level, long left,
             const Run& run) {
  if (level < 0)
    return group + 1 == sizes.size() ? 1 : fill(orbits, sizes, group + 1, 3, sizes[group + 1], run);
  run.poll();
  Integer total;
  for (long taken = level == 0 ? left : 0; taken <= left >> level && taken <= orbits[level]; ++taken) {
    orbits[level] -= taken;
    const Integer rest = fill(orbits, sizes, group, level - 1, left - (taken << level), run);
    orbits[level] += taken;
    if (rest != 0) total += rest * binomial(orbits[level], taken);
  }
  return total;
}

Tally count(const Problem& problem, Orbits orbits, const Run& run) {
  if (!problem.attacks.allows(0)) return {};
  if (problem.want == Want::any)
    return {power(2, Integer(orbits[0] + orbits[1] + orbits[2] + orbits[3]).get_ui())};
  return tally_by_size(problem, problem.total_size(), [&](long k) {
    const auto sizes = problem.has_one_group() ? std::vector{k} : problem.sizes;
    return fill(orbits, sizes, 0, 3, sizes[0], run);
  });
}

}  // namespace

Integer squares_fixed_by(const Board& board, SymmetryGroup symmetry) {
  if (symmetry.is_trivial()) return board.area();
  if (symmetry.has(Symmetry::half_turn)) return board.rows % 2 * (board.columns % 2);
  if (symmetry.has(Symmetry::mirror)) return board.columns % 2 * board.rows;
  if (symmetry.has(Symmetry::flip)) return board.rows % 2 * board.columns;
  return board.rows;
}

std::optional<Plan> plan_binomial(Planning& planning) {
  const Problem& problem = planning.problem;
  const Board& board = problem.board;
  const auto pieces = static_cast<double>(problem.total_size());
  if (!problem.attacks.is_any() && pieces + static_cast<double>(board.fixed.size()) > 1) return std::nullopt;

  Orbits orbits{board.open_area()};
  if (!problem.symmetry.is_trivial()) {
    orbits = board.is_bare() ? orbits_by_axes(board, problem.symmetry)
                             : orbits_by_listing(board, problem.symmetry);
  }
  const double area = board.area().get_d();
  const double bits = problem.want == Want::any ? area : std::min(area, pieces * std::log2(area + 2));
  double terms = problem.want == Want::up_to ? pieces + 1 : 1;
  for (int level = 1; level < 4 && problem.want != Want::any; ++level) {
    for (const long size : problem.sizes) {
      terms *= 1 + std::min(orbits[level].get_d(), static_cast<double>(size >> level));
    }
  }
  return plan_arithmetic(
      {terms * big_number_seconds(bits), bits * (problem.want == Want::up_to ? pieces / 8 : 1)},
      [problem, orbits](Run& run) { return count(problem, orbits, run); });
}

}  // namespace truce
