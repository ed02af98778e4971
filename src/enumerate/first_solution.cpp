#include "enumerate/first_solution.hpp"

#include <algorithm>

#include "engines/sets/methods.hpp"
#include "model/bounds.hpp"
#include "model/lines.hpp"

namespace truce {
namespace {

// Requires exactly `size` of the cliques to hold a piece, where a clique is a set of squares that can hold at
// most one. If fewer cliques are empty than full, counting the empty ones makes a smaller formula.
void require_size(sat::Cnf& cnf, const std::vector<sat::Literals>& cliques, std::size_t size) {
  if (size > cliques.size()) return cnf.add({});
  const bool counts_empty = 2 * size > cliques.size();
  sat::Literals counted;
  for (sat::Literals clique : cliques) {
    const int is_held = cnf.fresh();
    for (const int taken : clique) cnf.add({-taken, is_held});
    clique.push_back(-is_held);
    cnf.add(clique);
    counted.push_back(counts_empty ? -is_held : is_held);
  }
  cnf.exactly(counted, counts_empty ? cliques.size() - size : size);
}

}  // namespace

bool FirstSolutionFinder::applies(const PairProblem& problem) {
  return problem.has_one_group() && problem.attacks.is_peace() && problem.size_mode == SizeMode::exactly &&
         problem.total_size() > 0;
}

std::optional<Placement> FirstSolutionFinder::next(int effort) {
  const Board& board = problem_.board;
  is_exhausted_ = !has_begun_ && (attacks_among_fixed(board) > 0 ||
                                  (board.is_plane() && !board.has_walls() &&
                                   problem_.total_size() > most_by_lines(board, problem_.piece())));
  if (is_exhausted_) return std::nullopt;
  // Swaps work on the whole board, and the solver only on the squares that the fixed pieces leave.
  constexpr long few_left = 20;
  if (!std::exchange(has_begun_, true) && !board.fixed.empty())
    is_mostly_filled_ =
        few_left * std::ranges::count(safe_squares(board, problem_.piece()), true) < board.size();
  std::optional<std::vector<int>> squares = is_mostly_filled_ ? std::nullopt : by_swaps(effort);
  if (!squares) squares = by_sat(effort);
  if (!squares) return std::nullopt;
  std::ranges::sort(*squares);
  Placement placement(1);
  for (const int square : *squares) placement[0].push_back(board.square(square));
  return placement;
}

// Takes the pieces at random from `pool_`, a set of squares with no attack among them. A pool with squares to
// spare is used again until it gives a placement that was seen before. If new pools keep giving repeats too,
// few placements are left, and the SAT solver is left to find them.
std::optional<std::vector<int>> FirstSolutionFinder::by_swaps(int effort) {
  constexpr int most_repeats = 8;
  const Board& board = problem_.board;
  const Piece& piece = problem_.piece();
  const auto size = static_cast<std::size_t>(problem_.total_size());
  const bool is_first = !std::exchange(has_tried_greed_, true);
  if (!problem_.symmetry.is_trivial() || repeats_ > most_repeats || effort <= effort_past_swaps_)
    return std::nullopt;
  if (is_first) pool_ = large_by_greed(board, piece, 2 * size + 10'000);
  if (is_first && pool_.size() < size) pool_ = largest_by_matching(board, piece).value_or(pool_);
  const auto steps = static_cast<long>(effort * (20'000 + 100 * size));
  for (const Start start : {Start::at_random, Start::in_order}) {
    if (pool_.size() < size) pool_ = large_by_swaps(board, piece, size, steps, Random(random_.next()), start);
    run_.poll();
  }
  if (pool_.size() < size) {
    effort_past_swaps_ = effort;
    return std::nullopt;
  }
  random_.choose(pool_, size);
  const std::vector<int> squares(pool_.begin(), pool_.begin() + problem_.total_size());
  if (pool_.size() == size) pool_.clear();
  return squares;
}

std::optional<std::vector<int>> FirstSolutionFinder::by_sat(int effort) {
  constexpr int conflicts = 20'000;
  if (!models_) models_ = std::make_unique<sat::Models>(encode(), run_);
  const std::optional<sat::Model> model = models_->next(conflicts * effort);
  is_exhausted_ = models_->is_exhausted();
  if (!model) return std::nullopt;
  std::vector<int> squares;
  sat::Literals another;
  for (int square = 0; square < problem_.board.size(); ++square) {
    if (variable_at_[square] == 0 || !(*model)[variable_at_[square]]) continue;
    squares.push_back(square);
    another.push_back(-variable_at_[square]);
  }
  models_->add(another);
  return squares;
}

// The formula has a variable for each square on which a piece may stand. One constraint allows at most one
// piece on each line along which the piece rides, so only its other moves need a clause for each pair.
sat::Cnf FirstSolutionFinder::encode() {
  const Board& board = problem_.board;
  const Piece& piece = problem_.piece();
  const std::vector<bool> safe = safe_squares(board, piece);
  sat::Cnf cnf;
  for (int square = 0; square < board.size(); ++square)
    variable_at_.push_back(safe[square] ? cnf.fresh() : 0);
  const Piece leaper = moves_off_lines(board, piece);
  for (int square = 0; square < board.size(); ++square) {
    if (!safe[square]) continue;
    for (const int neighbour : conflicts_of(board, square, leaper, leaper)) {
      if (neighbour < square && safe[neighbour]) cnf.add({-variable_at_[square], -variable_at_[neighbour]});
    }
    for (const int image : orbit_of(problem_.symmetry, board, square)) {
      if (image != square)
        cnf.add(safe[image] ? sat::Literals{-variable_at_[square], variable_at_[image]}
                            : sat::Literals{-variable_at_[square]});
    }
  }

  std::vector<std::vector<sat::Literals>> covers;
  for (const LineFamily& family : line_families(board, piece, safe)) {
    std::vector<sat::Literals>& lines = covers.emplace_back(family.lines);
    for (int square = 0; square < board.size(); ++square) {
      if (safe[square]) lines[family.line_at[square]].push_back(variable_at_[square]);
    }
    for (const sat::Literals& line : lines) cnf.at_most_one(line);
  }
  if (covers.empty()) {
    covers = {clique_partition(AttackGraph(board, piece).neighbours)};
    for (sat::Literals& clique : covers[0]) std::ranges::for_each(clique, [](int& vertex) { ++vertex; });
  }
  const std::size_t fewest = std::ranges::min_element(covers, {}, &std::vector<sat::Literals>::size)->size();
  for (const std::vector<sat::Literals>& cover : covers) {
    if (cover.size() == fewest) require_size(cnf, cover, problem_.total_size());
  }
  return cnf;
}

}  // namespace truce
