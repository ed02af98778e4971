// Methods for a maximum independent set, which is a largest set of non-attacking pieces.
#pragma once

#include <optional>
#include <vector>

#include "base/random.hpp"
#include "model/attacks.hpp"
#include "run/run.hpp"

namespace truce {

/// The squares of a largest set, if the piece rides just two families of lines or its graph is bipartite.
std::optional<std::vector<int>> largest_by_matching(const Board& board, const Piece& piece);

/// Goes through the board row by row, and takes each square that has no conflict with those taken so far,
/// until it has `enough`.
std::vector<int> large_by_greed(const Board& board, const Piece& piece, std::size_t enough);

enum class Start { in_order, at_random };

/// Finds a large set by local search. It ends when the set has `enough` squares, after `steps` steps, or when
/// this thread's run stops.
std::vector<int> large_by_swaps(const Board& board, const Piece& piece, std::size_t enough, long steps,
                                Random random, Start start);

/// Finds more than `size` vertices of which no two are joined, or returns nothing if there are none.
using FindLarger = std::optional<std::vector<int>>(const Graph& graph, std::size_t size, Run& run);

constexpr int most_vertices_for_branching = 512;
FindLarger larger_by_branching;
FindLarger larger_by_sat;

}  // namespace truce
