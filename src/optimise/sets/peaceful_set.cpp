#include "optimise/sets/peaceful_set.hpp"

#include <algorithm>
#include <cmath>

#include "model/bounds.hpp"
#include "model/lines.hpp"
#include "optimise/sets/bare.hpp"
#include "optimise/sets/torus.hpp"
#include "truce/error.hpp"

namespace truce {
namespace {

constexpr double seconds_per_square_of_a_first_set = 2e-6;

GroupSquares one_group(std::vector<int> squares) {
  GroupSquares groups;
  groups.push_back(std::move(squares));
  return groups;
}

void offer(SearchBounds& bounds, std::vector<int> squares, const char* source) {
  const long size = std::ssize(squares);
  bounds.offer(size, {one_group(std::move(squares)), source});
}

// Every attack of this leaper is one of the piece's too.
Piece first_steps_of(const Piece& piece) {
  std::vector<Move> moves = piece.moves();
  for (Move& move : moves) move.range = 1;
  return {piece.name(), std::move(moves)};
}

}  // namespace

double quick_search_seconds(const Board& board) {
  return 0.2 + seconds_per_square_of_a_first_set * board.size();
}

SearchBounds PeacefulSets::first_bounds() const {
  return {{GroupSquares(1), "swaps"},
          0,
          {static_cast<int>(std::ranges::count(safe_squares(board_, piece_), true)), "counting"}};
}

void PeacefulSets::start(SearchBounds& bounds, const Run& run) const {
  if (options_.method.empty()) {
    offer(bounds, large_by_greed(board_, piece_, board_.size()), "swaps");
    if (piece_.is_short_range() && apply_patterns(bounds, run)) return;
  }
  if (options_.method.empty() || options_.method == "matching") {
    if (auto matched = largest_by_matching(board_, piece_)) {
      const auto size = static_cast<int>(matched->size());
      bounds = {{one_group(std::move(*matched)), "matching"}, size, {size, "matching"}};
      return;
    }
    if (!options_.method.empty()) throw InputError("--method matching does not apply to this question");
  }
  cover(bounds);
  if (options_.method.empty() && !bounds.is_closed()) try_torus(bounds);
}

void PeacefulSets::try_torus(SearchBounds& bounds) const {
  if (const std::optional<long> most = most_by_moments(board_, piece_))
    bounds.tighten({*most, "the moments of the lines"});
  if (const std::optional<long> most = most_by_bands(board_, piece_)) bounds.tighten({*most, "bands"});
  if (auto placed = placed_on_a_helix(board_, piece_, bounds.upper.size))
    return offer(bounds, std::move(*placed), "helix");
  // The search between gaps may be long, so a fair placement comes first.
  if (most_by_moments(board_, piece_))
    offer(bounds,
          large_by_swaps(board_, piece_, bounds.upper.size, board_.size(), Random(options_.seed),
                         Start::in_order),
          "swaps");
  if (bounds.is_closed()) return;
  if (auto placed = placed_between_gaps(board_, piece_, bounds.upper.size, Random(options_.seed)))
    offer(bounds, std::move(*placed), "transversal");
}

// On a large plain board a pattern is often the answer, long before a graph could be built.
bool PeacefulSets::apply_patterns(SearchBounds& bounds, const Run& run) const {
  constexpr int fewest_squares = 10'000;
  if (!board_.is_plain() || board_.size() <= fewest_squares || !options_.method.empty()) return false;
  const BareSet bare = largest_on_bare_board(board_, piece_, run);
  bounds.tighten({static_cast<int>(bare.bounds.upper.get_si()), bare.bounds.upper_source});
  if (!bare.has || bare.bounds.lower < bounds.lower) return false;
  std::vector<int> taken;
  for (int square = 0; square < board_.size(); ++square) {
    if (bare.has(board_.square(square))) taken.push_back(square);
  }
  bounds.lower = static_cast<int>(taken.size());
  bounds.best = {one_group(std::move(taken)), "pattern"};
  return bounds.is_closed();
}

// A line holds at most one piece, and so does a clique, which is a set of squares that all attack each other.
// So the number of lines or cliques that cover the board is an upper bound.
void PeacefulSets::cover(SearchBounds& bounds) const {
  for (const LineFamily& family : line_families(board_, piece_, safe_squares(board_, piece_)))
    bounds.tighten({family.lines, "lines"});
  const auto by_cliques_of = [&](const Piece& piece) {
    if (AttackGraph::fits(board_, piece))
      bounds.tighten({std::ssize(clique_partition(AttackGraph(board_, piece).neighbours)), "cliques"});
  };
  if (piece_.is_short_range() || board_.size() <= 2500 || !board_.is_lattice()) by_cliques_of(piece_);
  // In three dimensions or more, a small block can be a larger clique than a line.
  if (!board_.is_plane() && piece_.is_plain() && !piece_.is_leaper()) by_cliques_of(first_steps_of(piece_));
}

void PeacefulSets::search(SearchBounds& bounds, long steps, const Run& run) const {
  offer(bounds,
        large_by_swaps(board_, piece_, bounds.upper.size, steps, Random(options_.seed), Start::in_order),
        "swaps");
  if (!run.should_stop()) ++bounds.passes;
}

}  // namespace truce
