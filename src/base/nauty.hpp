// Graph automorphisms and graph6 decoding, through nauty by Brendan McKay and Adolfo Piperno.
#pragma once

#include <string>

#include "base/graph.hpp"

namespace truce {

struct Automorphisms {
  std::vector<std::vector<int>> generators{};  ///< each is outside the group of those before it
  bool is_whole = true;                        ///< if not, they may generate only a subgroup
};

/// Generators of the automorphism group. It stops early once it has `most` generators, or if its search goes
/// very deep. If the vertices have `colours`, an automorphism must keep those.
Automorphisms automorphisms_of(const Graph& graph, std::size_t most, const std::vector<int>& colours = {});

/// The neighbours of each vertex, in no order, from a line of graph6 or sparse6. nauty checks nothing, so the
/// caller must have checked its characters, its length and its number of vertices.
Graph decode_graph6(std::string line, std::size_t vertices);

}  // namespace truce
