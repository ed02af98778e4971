// Clique covers and other covers, as evidence that no more pieces fit at peace. The board is covered by sets
// of squares that each hold few pieces.

#include <algorithm>
#include <map>
#include <numeric>

#include "certify/strategies.hpp"
#include "engines/sets/methods.hpp"
#include "model/lines.hpp"
#include "optimise/evidence_words.hpp"

namespace truce {
namespace {

using Sets = std::vector<std::vector<int>>;  // of vertices

class Coverer {
 public:
  Coverer(const Board& board, const Piece& piece, long size)
      : board_(board), piece_(piece), graph_(board, piece), size_(size) {}

  ProofStrategies find(const std::vector<int>* largest) && {
    const std::vector<LineFamily> families = line_families(board_, piece_, safe_squares(board_, piece_));
    for (const LineFamily& family : families) offer(lines_of(family));
    if (strategies_.empty() && families.size() == 2) offer(fewest_lines(lines_of(families[0]), families[1]));
    if (strategies_.empty()) offer(clique_partition(graph_.neighbours));
    for (const int side : {2, 3, 4, 6}) {
      if (strategies_.empty() && board_.is_plain() && piece_.is_short_range()) offer_blocks(side);
    }
    if (strategies_.empty() && largest != nullptr) offer_components(*largest);
    return std::move(strategies_);
  }

 private:
  // Without `most`, each set is a clique.
  void offer(const Sets& sets, std::vector<long> most = {}) {
    most.resize(sets.size(), 1);
    if (!strategies_.empty() || std::accumulate(most.begin(), most.end(), 0L) >= size_) return;
    std::string words;
    for (std::size_t i = 0; i < sets.size(); ++i) {
      std::vector<int> squares = sets[i];
      for (int& vertex : squares) vertex = graph_.squares[vertex];
      words += fmt::format("set {} {}\n", most[i], list_of(squares));
    }
    strategies_.push_back(Evidence::ready("cover", std::move(words)));
  }

  [[nodiscard]] Sets lines_of(const LineFamily& family) const {
    Sets lines(family.lines);
    for (int v = 0; v < graph_.size(); ++v) lines[family.line_at[graph_.squares[v]]].push_back(v);
    return lines;
  }

  // A minimum vertex cover of the bipartite graph in which each square is an edge between its two lines. The
  // cover is the complement of a largest independent set.
  [[nodiscard]] Sets fewest_lines(Sets lines, const LineFamily& others) const {
    const auto first_other = static_cast<int>(lines.size());
    Graph crossings(lines.size() + others.lines);
    std::vector<bool> left(crossings.size());
    for (int line = 0; line < first_other; ++line) {
      left[line] = true;
      for (const int v : lines[line])
        crossings[line].push_back(first_other + others.line_at[graph_.squares[v]]);
    }
    std::ranges::move(lines_of(others), std::back_inserter(lines));
    const std::vector<bool> is_spared = largest_independent_set(crossings, left);
    Sets cover;
    for (std::size_t line = 0; line < lines.size(); ++line) {
      if (!is_spared[line]) cover.push_back(lines[line]);
    }
    return cover;
  }

  // Rows and columns that are left over join the last block in their direction.
  void offer_blocks(int side) {
    const long down = std::max(1L, board_.rows / side);
    const long across = std::max(1L, board_.columns / side);
    Sets blocks(down * across);
    for (int v = 0; v < graph_.size(); ++v) {
      const Square square = board_.square(graph_.squares[v]);
      blocks[std::min<long>(square.row / side, down - 1) * across +
             std::min<long>(square.column / side, across - 1)]
          .push_back(v);
    }
    std::map<Graph, long> known;
    std::vector<long> most;
    const Context alone{.threads = 1};
    Run run(alone);
    const auto solve_blocks = [&] {
      for (const std::vector<int>& block : blocks) {
        const auto [entry, is_new] = known.try_emplace(induced(graph_.neighbours, block), 1);
        while (is_new && larger_by_branching(entry->first, entry->second, run)) ++entry->second;
        most.push_back(entry->second);
      }
    };
    if (!finishes_within(1, run, solve_blocks)) return ScopedLimits::poll();
    offer(blocks, most);
  }

  // The verifier searches each component for itself, by much the same method as `branching`. So its time
  // doubles with each piece more.
  void offer_components(const std::vector<int>& largest) {
    constexpr long most_pieces = 28;
    std::vector<bool> is_taken(graph_.size());
    for (const int square : largest) is_taken[graph_.vertex_at[square]] = true;
    const Sets components = components_of(graph_.neighbours);
    std::vector<long> most;
    for (const std::vector<int>& component : components) {
      most.push_back(std::ranges::count_if(component, [&](int v) { return is_taken[v]; }));
      if (std::ssize(component) > most_vertices_for_branching || most.back() > most_pieces) return;
    }
    offer(components, most);
  }

  const Board& board_;
  const Piece& piece_;
  AttackGraph graph_;
  long size_;
  ProofStrategies strategies_;
};

}  // namespace

ProofStrategies strategies_by_cover(const Board& board, const Piece& piece, long size,
                                    const std::vector<int>* largest) {
  if (!AttackGraph::fits(board, piece)) throw Halt{"the pieces have more attacks than the verifier takes"};
  return Coverer(board, piece, size).find(largest);
}

}  // namespace truce
