// The bitboards and the roots of the search in search.cpp, which explains them.
#pragma once

#include <cstdint>
#include <vector>

#include "model/sites.hpp"

namespace truce {

class SearchTree {
 public:
  using Word = std::uint64_t;

  /// What a node with a given number of pieces does next.
  struct Stage {
    int first_word = 0;  ///< the words of the group that it is placing
    int end_word = 0;
    int end_size = 0;  ///< the number of pieces when that group is complete
    int cliques_needed = 0;
  };

  /// The placements that meet no orbit before `orbit`, and meet that one in `bits`.
  struct Root {
    int orbit = 0;
    std::vector<int> bits;
    int size = 0;
    int weight = 1;
  };

  SearchTree(const PairProblem& problem, const SiteGraph& graph);

  /// The later sites that are at peace with this one.
  [[nodiscard]] const Word* after(int bit) const { return &after_[static_cast<std::size_t>(bit) * words]; }
  /// Writes the root's free sites.
  void start(const Root& root, Word* free) const;

  int words = 0;
  int most = 0;                   ///< pieces in a placement
  int deepest = 0;                ///< sites in a placement
  std::vector<Stage> stage_at;    ///< for each size below `most`
  std::vector<int> weight_at;     ///< for each bit
  std::vector<Word> clique_tops;  ///< the last bit of each clique; no clique spans two words
  std::vector<Word> last_sites;   ///< those of the last group that hold one piece
  std::vector<Root> roots;

 private:
  void lay_out(const PairProblem& problem, const SiteGraph& graph);
  void place_cliques(const std::vector<std::vector<int>>& cliques, const SiteGraph& graph);
  void link(const SiteGraph& graph);
  void make_roots(const PairProblem& problem, const SiteGraph& graph);
  [[nodiscard]] bool at_peace(int a, int b) const;

  std::vector<int> site_at_;   // for each bit, or -1
  std::vector<int> bit_of_;    // for each site, or -1
  std::vector<int> orbit_at_;  // for each bit: its orbit's place in the order of the roots
  std::vector<Word> after_;
};

}  // namespace truce
