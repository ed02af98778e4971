// Counting by binomial coefficients, when any attacks are allowed or there are too few pieces to make one.
//
// An orbit is a set of squares that the required symmetries map onto each other, and a symmetric placement
// fills whole orbits. So the count is a sum of products of binomials, over the ways to make up each group's
// number of pieces from the orbits of each size.

#include "count/grid/binomial.hpp"

#include <cmath>
#include <functional>
#include <map>

#include "plan/method.hpp"

namespace truce {
namespace {

// The number of orbits of each size, from the largest. The last size is 1, even if there are none.
using Orbits = std::map<long, Integer, std::greater<>>;

Orbits orbits_by_listing(const Board& board, const Group& symmetry) {
  Orbits orbits{{1, 0}};
  const std::vector<bool> open = board.open_squares();
  for (int square = 0; square < board.size(); ++square) {
    const std::vector<int> orbit = orbit_of(symmetry, board, square);
    if (open[square] && orbit.front() == square) ++orbits[std::ssize(orbit)];
  }
  return orbits;
}

// Two different axes meet only in the centre, so any other square is fixed by at most one reflection.
Orbits orbits_by_axes(const Board& board, const Group& symmetry) {
  const int centre = board.rows % 2 == 1 && board.columns % 2 == 1 ? 1 : 0;
  Integer on_axes = 0;
  for (const Symmetry& member : symmetry.members()) {
    const bool reflects = member.order() == 2 && member != plane::half_turn();
    if (reflects) on_axes += squares_fixed_by(board, Group({member})) - centre;
  }
  const int order = symmetry.order();
  Orbits orbits{{1, centre}};
  orbits[order] += (board.area() - on_axes - centre) / order;
  if (order > 1) orbits[order / 2] += on_axes / (order / 2);
  return orbits;
}

// The ways to place `left` more pieces of a group in orbits of the size at `next` or smaller, and then the
// later groups.
Integer fill(Orbits& orbits, const std::vector<long>& sizes, std::size_t group, Orbits::iterator next,
             long left, const Run& run) {
  if (next == orbits.end())
    return group + 1 == sizes.size() ? 1
                                     : fill(orbits, sizes, group + 1, orbits.begin(), sizes[group + 1], run);
  run.poll();
  auto& [squares, number] = *next;
  Integer total;
  for (long taken = squares == 1 ? left : 0; taken <= left / squares && taken <= number; ++taken) {
    number -= taken;
    const Integer rest = fill(orbits, sizes, group, std::next(next), left - taken * squares, run);
    number += taken;
    if (rest != 0) total += rest * binomial(number, taken);
  }
  return total;
}

CountsBySize count(const GridProblem& problem, Orbits orbits, const Run& run) {
  if (!problem.attacks.allows(0)) return {};
  Integer all;
  for (const auto& [squares, number] : orbits) all += number;
  if (problem.size_mode == SizeMode::any) return {power(2, all.get_ui())};
  return counts_by_size(problem, problem.total_size(), [&](long k) {
    const auto sizes = problem.has_one_group() ? std::vector{k} : problem.sizes;
    return fill(orbits, sizes, 0, orbits.begin(), sizes[0], run);
  });
}

}  // namespace

Integer squares_fixed_by(const Board& board, const Group& symmetry) {
  if (symmetry.is_trivial()) return board.area();
  if (symmetry.has(plane::half_turn())) return board.rows % 2 * (board.columns % 2);
  if (symmetry.has(plane::mirror())) return board.columns % 2 * board.rows;
  if (symmetry.has(plane::flip())) return board.rows % 2 * board.columns;
  return board.rows;
}

std::optional<Plan> plan_binomial(const GridPlanning& planning) {
  const GridProblem& problem = planning.problem;
  const Board& board = problem.board;
  const auto pieces = static_cast<double>(problem.total_size());
  if (!problem.attacks.is_any() && pieces + static_cast<double>(board.fixed.size()) > 1) return std::nullopt;

  Orbits orbits{{1, board.open_area()}};
  if (!problem.symmetry.is_trivial()) {
    orbits = board.is_bare() ? orbits_by_axes(board, problem.symmetry)
                             : orbits_by_listing(board, problem.symmetry);
  }
  const double area = board.area().get_d();
  const double bits =
      problem.size_mode == SizeMode::any ? area : std::min(area, pieces * std::log2(area + 2));
  double terms = problem.size_mode == SizeMode::up_to ? pieces + 1 : 1;
  for (const auto& [squares, number] : orbits) {
    if (squares == 1 || problem.size_mode == SizeMode::any) continue;
    for (const long size : problem.sizes) terms *= 1 + std::min<Integer>(number, size / squares).get_d();
  }
  return plan_arithmetic(
      {terms * big_number_seconds(bits), bits * (problem.size_mode == SizeMode::up_to ? pieces / 8 : 1)},
      [problem, orbits](Run& run) { return count(problem, orbits, run); });
}

}  // namespace truce
