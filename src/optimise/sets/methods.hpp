// The ways to a largest peaceful set, each in a file of its own.
#pragma once

#include <optional>
#include <vector>

#include "base/random.hpp"
#include "model/attacks.hpp"
#include "run/run.hpp"

namespace truce {

/// The squares of a largest set, if the piece rides just two families of lines or its graph is bipartite.
std::optional<std::vector<int>> largest_by_matching(const Board& board, const Piece& piece);

/// The squares that are not yet attacked when they are met, row by row, up to `enough` of them.
std::vector<int> large_by_greed(const Board& board, const Piece& piece, std::size_t enough);

enum class Start { in_order, at_random };

/// The squares of a large set. It stops at `enough`, after `steps` swaps, or when the watched run stops.
std::vector<int> large_by_swaps(const Board& board, const Piece& piece, std::size_t enough, long steps,
                                Random random, Start start);

/// An independent set with more than `size` vertices, or nothing if there is none.
using FindLarger = std::optional<std::vector<int>>(const Graph& graph, std::size_t size, Run& run);

constexpr int most_vertices_for_branching = 512;
FindLarger larger_by_branching;
FindLarger larger_by_sat;

}  // namespace truce
