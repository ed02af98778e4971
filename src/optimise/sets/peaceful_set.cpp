#include "optimise/sets/peaceful_set.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "model/lines.hpp"
#include "optimise/sets/bare.hpp"
#include "optimise/sets/methods.hpp"
#include "truce/error.hpp"

namespace truce {
namespace {

void tighten(PeacefulSet& set, long upper, const std::string& source) {
  if (upper >= set.upper) return;
  set.upper = upper;
  set.upper_source = source;
}

// On a large plain board a pattern is often the answer, long before a graph could be built.
void try_pattern(PeacefulSet& set, const Board& board, const Piece& piece, Run& run) {
  constexpr int fewest_squares = 10'000;
  if (!board.is_plain() || board.size() <= fewest_squares || !piece.is_short_range()) return;
  const BareSet bare = largest_on_bare_board(board, piece, run);
  tighten(set, bare.bounds.upper.get_si(), bare.bounds.upper_source);
  if (!bare.has || bare.bounds.lower < set.squares.size()) return;
  set.squares.clear();
  for (int square = 0; square < board.size(); ++square) {
    if (bare.has(board.square(square))) set.squares.push_back(square);
  }
  set.method = "pattern";
}

// A line or a clique holds at most one piece.
void cover(PeacefulSet& set, const Board& board, const Piece& piece) {
  for (const LineFamily& family : line_families(board, piece, safe_squares(board, piece)))
    tighten(set, family.lines, "lines");
  if ((piece.is_short_range() || board.size() <= 2500) && AttackGraph::fits(board, piece)) {
    tighten(set, std::ssize(clique_cover(AttackGraph(board, piece).neighbours)), "cliques");
  }
}

// Settles one component after another.
void prove(PeacefulSet& set, const AttackGraph& graph, const std::string& forced, Run& run) {
  std::vector<bool> taken(graph.size());
  for (const int square : set.squares) taken[graph.vertex_at[square]] = true;
  std::string method = "cliques";
  for (const std::vector<int>& component : components_of(graph.neighbours)) {
    const Graph part = induced(graph.neighbours, component);
    auto size = static_cast<std::size_t>(std::ranges::count_if(component, [&](int v) { return taken[v]; }));
    if (forced.empty() && size == clique_cover(part).size()) continue;
    const bool fits = part.size() <= most_vertices_for_branching;
    if (forced == "branching" && !fits)
      throw InputError("--method branching does not apply to so large a board");
    method = !forced.empty() ? forced : fits && size <= 24 ? "branching" : "sat";
    run.begin(fmt::format("{}: at least {}, at most {}", method, set.squares.size(), set.upper));
    while (const auto larger = (method == "sat" ? larger_by_sat : larger_by_branching)(part, size, run)) {
      for (const int v : component) taken[v] = false;
      for (const int i : *larger) taken[component[i]] = true;
      size = larger->size();
      set.method = method;
      std::vector<int> squares;
      for (int v = 0; v < graph.size(); ++v) {
        if (taken[v]) squares.push_back(graph.squares[v]);
      }
      set.squares = std::move(squares);
    }
  }
  tighten(set, std::ssize(set.squares), method);
}

void improve(PeacefulSet& set, const Board& board, const Piece& piece, const std::string& method,
             std::uint64_t seed, Run& run) {
  const auto is_settled = [&] { return std::ssize(set.squares) == set.upper; };
  if (method.empty()) {
    set.squares = large_by_greed(board, piece, board.size());
    try_pattern(set, board, piece, run);
    if (set.method == "pattern" && is_settled()) return;
  }
  if (method.empty() || method == "matching") {
    if (auto squares = largest_by_matching(board, piece)) {
      set = {*squares, std::ssize(*squares), "matching", "matching"};
      return;
    }
    if (!method.empty()) throw InputError("--method matching does not apply to this question");
  }
  cover(set, board, piece);
  if ((method.empty() || method == "swaps") && !is_settled()) {
    const long steps = std::min<long>(long{board.size()} * board.size() / 2, 2'000'000);
    std::vector<int> squares = large_by_swaps(board, piece, set.upper, steps, Random(seed), Start::in_order);
    if (squares.size() > set.squares.size())
      std::tie(set.squares, set.method) = std::pair(std::move(squares), "swaps");
  }
  if (!is_settled() && method != "swaps" && AttackGraph::fits(board, piece))
    prove(set, AttackGraph(board, piece), method, run);
}

}  // namespace

std::vector<std::string> max_method_names() {
  return {"matching", "swaps", "branching", "sat"};
}

PeacefulSet largest_peaceful_set(const Board& board, const Piece& piece, const std::string& method,
                                 std::uint64_t seed, Run& run) {
  const Watch watch(&run);
  PeacefulSet set{{}, std::ranges::count(safe_squares(board, piece), true), "swaps", "counting"};
  try {
    improve(set, board, piece, method, seed, run);
  } catch (const Halt&) {  // NOLINT(bugprone-empty-catch): the bounds so far are the answer
  }
  return set;
}

}  // namespace truce
