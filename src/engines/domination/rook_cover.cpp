// Dominating sets of rooks on a rectangle, and of bishops on a square, in polynomial time.
//
// Both are rooks on Ferrers boards, in which each row has all the columns of any shorter row. (For bishops
// there is one such board for each colour, whose rows and columns are the diagonals.) Rooks dominate unless
// an empty row meets an empty column. So either no row is empty, or there is a last empty row, in order of
// length, and all of its columns are occupied. Inclusion and exclusion over the columns of that row that stay
// empty gives the count. With y = 1 + x, a row with c columns left has y^c placements by size, and y^c - 1 if
// it may not be empty.
//
// That takes a few products of polynomials for each square.

#include "engines/domination/rook_cover.hpp"

#include <algorithm>

#include "engines/domination/shapes.hpp"
#include "plan/method.hpp"
#include "run/records.hpp"

namespace truce {
namespace {

using RowLengths = std::vector<long>;  // ascending

std::vector<RowLengths> ferrers_boards_of(const Problem& problem) {
  constexpr long longest = 2000;
  const Board& board = problem.board;
  if (!is_one_group_on_a_plain_board(problem) || !asks_only_domination(problem) ||
      std::max(board.rows, board.columns) > longest)
    return {};
  if (problem.piece().is_rook()) return {RowLengths(board.columns > 0 ? board.rows : 0, board.columns)};
  if (!problem.piece().is_bishop() || board.rows != board.columns) return {};
  std::vector<RowLengths> colors(2);
  for (long length = 1; length <= board.rows; ++length)
    colors[length % 2].insert(colors[length % 2].end(), length < board.rows ? 2 : 1, length);
  return colors;
}

// Polynomials are cut off after x^degree. For one total of all sizes, x is 1.
CountsBySize dominating_sets(const std::vector<RowLengths>& boards, std::optional<long> degree) {
  const auto times = [&](const CountsBySize& a, const CountsBySize& b) {
    return convolve(a, b, degree.value_or(0));
  };
  CountsBySize product{1};
  for (const RowLengths& rows : boards) {
    std::vector<CountsBySize> any{{1}};  // by the columns left
    while (!rows.empty() && std::ssize(any) <= rows.back())
      any.push_back(times(any.back(), degree ? CountsBySize{1, 1} : CountsBySize{2}));
    // The terms are indexed by the number j of columns that must stay empty. Over the rows so far,
    // `undecided[j]` counts the cases in which the last empty row is still to come. `decided[j]` counts the
    // other cases, in which every row after the last empty one is occupied.
    std::vector<CountsBySize> undecided{{1}};
    std::vector<CountsBySize> decided{{1}};
    for (const long length : rows) {
      for (auto columns = std::ssize(undecided); columns <= length; ++columns) {
        undecided.emplace_back();
        for (long j = columns; j > 0; --j) add_to(undecided[j], undecided[j - 1], -1);
      }
      decided.resize(undecided.size());
      for (long j = 0; j <= length; ++j) {
        CountsBySize some = any[length - j];
        some[0] -= 1;
        decided[j] = times(decided[j], some);
        add_to(decided[j], undecided[j]);
        undecided[j] = times(undecided[j], any[length - j]);
      }
    }
    CountsBySize total;
    for (const CountsBySize& term : decided) add_to(total, term);
    product = times(product, total);
  }
  return product;
}

}  // namespace

std::optional<Plan> plan_rook_cover(const Planning<Problem>& planning) {
  const Problem& problem = planning.problem;
  const std::vector<RowLengths> boards = ferrers_boards_of(problem);
  if (boards.empty()) return std::nullopt;
  const double squares = problem.board.area().get_d();
  const std::optional<long> degree =
      problem.size_mode == SizeMode::any
          ? std::nullopt
          : std::optional(std::min<long>(problem.total_size(), problem.board.size()));
  const double terms = static_cast<double>(degree.value_or(0) + 1);
  const double bits = terms * (degree ? std::min(squares, 12 * terms) : squares);
  return Plan{{squares * big_number_seconds(bits), static_cast<double>(problem.board.columns) * bits},
              [=](Run&) { return select(problem, dominating_sets(boards, degree)); }};
}

std::optional<long> fewest_by_rook_cover(const Problem& problem) {
  const std::vector<RowLengths> boards = ferrers_boards_of(problem);
  if (boards.empty()) return std::nullopt;
  const CountsBySize counts = dominating_sets(boards, std::min(problem.board.rows, problem.board.columns));
  return std::ranges::find_if(counts, [](const Integer& count) { return count != 0; }) - counts.begin();
}

}  // namespace truce
