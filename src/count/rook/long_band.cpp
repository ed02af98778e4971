// A transfer matrix for rooks on a band (geometry/band.hpp) of any length: one in each row, or any number.
//
// Take the rows in turn. A row reaches a window of columns that slides along with it, and the state is the
// set of columns in the window that are taken. At the start, the columns left of the board count as taken. A
// board may end after any row, if no column right of it is taken. So the counts for all sides come from
// powers of one matrix, and obey a recurrence whose order is at most its number of states. Twice as many
// counts fix that recurrence.

#include <bit>

#include "base/rational_series.hpp"
#include "base/ticks.hpp"
#include "plan/method.hpp"
#include "truce/error.hpp"

namespace truce {
namespace {

struct Window {
  int before;  // its columns left of the main diagonal
  int width;   // its number of columns, less one
  unsigned free = 0;

  explicit Window(const std::vector<int>& diagonals)
      : before(diagonals.empty() ? 0 : std::max(0, -diagonals.front())),
        width(before + (diagonals.empty() ? 0 : std::max(0, diagonals.back()))) {
    for (const int diagonal : diagonals) free |= 1U << (before + diagonal);
  }
};

// With a rook in each row, a column must be taken before it leaves the window.
std::vector<Integer> counts_by_side(const Window& window, bool fills_rows, long sides) {
  std::vector<Integer> counts;
  std::vector<Integer> ways(std::size_t{1} << window.width);
  ways[(1U << window.before) - 1] = 1;
  while (std::ssize(counts) < sides) {
    counts.push_back(std::accumulate(ways.begin(), ways.begin() + (1 << window.before), Integer(0)));
    std::vector<Integer> next(ways.size());
    for (unsigned taken = 0; taken < ways.size(); ++taken) {
      tick(64);
      if (!fills_rows) next[taken >> 1] += ways[taken];
      for (unsigned open = window.free & ~taken; open != 0; open &= open - 1) {
        const unsigned after = taken | (open & -open);
        if (!fills_rows || (after & 1) != 0) next[after >> 1] += ways[taken];
      }
    }
    ways = std::move(next);
  }
  return counts;
}

// The free diagonals of a square board, if every other square is a hole and they make a narrow band.
std::optional<std::vector<int>> diagonals_of(const Board& board) {
  if (const auto* band = std::get_if<Band>(&board.geometry)) return band->diagonals;
  if (!board.is_plane() || board.wrap != Wrap::none || board.rows != board.columns || board.cells.empty() ||
      !board.fixed.empty() || board.rows <= Band::widest)
    return std::nullopt;
  const auto terrain_of = [&](int diagonal) {
    return board.at(board.index({std::max(0, -diagonal), std::max(0, diagonal)}));
  };
  std::vector<int> diagonals;
  for (int diagonal = -Band::widest; diagonal <= Band::widest; ++diagonal) {
    if (terrain_of(diagonal) == Terrain::free) diagonals.push_back(diagonal);
  }
  if (Window(diagonals).width > Band::widest) return std::nullopt;
  for (int row = 0, square = 0; row < board.rows; ++row, tick(board.columns)) {
    for (int column = 0; column < board.columns; ++column, ++square) {
      const bool is_in_band =
          std::abs(column - row) <= Band::widest && terrain_of(column - row) == Terrain::free;
      if (board.at(square) != (is_in_band ? Terrain::free : Terrain::hole)) return std::nullopt;
    }
  }
  return diagonals;
}

}  // namespace

std::optional<Plan> plan_long_band(const PairPlanning& planning) {
  const PairProblem& problem = planning.problem;
  const Board& board = problem.board;
  const bool fills_rows = problem.size_mode == SizeMode::exactly && problem.total_size() == board.rows;
  if (!problem.has_one_group() || !problem.piece().is_rook() || !problem.attacks.is_peace() ||
      !problem.symmetry.is_trivial() || (!fills_rows && problem.size_mode != SizeMode::any))
    return std::nullopt;
  const std::optional<std::vector<int>> diagonals = diagonals_of(board);
  if (!diagonals) return std::nullopt;
  const Window window(*diagonals);
  const long states = fills_rows ? binomial(window.width, window.before).get_si() : 1L << window.width;
  const double bits =
      static_cast<double>(states) * (problem.modulus ? 60 * static_cast<double>(bit_length(*problem.modulus))
                                                     : 3 * static_cast<double>(board.rows));
  const double seconds = seconds_per::recurrence_step * std::pow(states, 3) + big_number_seconds(bits) +
                         seconds_per::big_number * static_cast<double>(2 * states << window.width);
  return plan_arithmetic({seconds, bits}, [=, side = board.rows, modulus = problem.modulus](Run& run) {
    const std::optional<RationalSeries> series =
        shortest_series(counts_by_side(window, fills_rows, 2 * states + 2), run);
    if (!series) throw InternalError("the counts on a band obey no recurrence of the proved order");
    return CountsBySize{series->term(side, modulus, run)};
  });
}

}  // namespace truce
