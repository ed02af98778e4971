// Branch and bound for a vertex separator: the empty squares between armies of any piece, on a small board.
//
// Trim each army to its size. The pieces then fall into connected components of the attack graph, each within
// one army and so no larger than the largest, and the number of empty squares is known. The search looks for
// such a set of empty squares without naming any army, so it does not repeat its work for each way to number
// the armies. Only at the end does it share the components out among the armies, by bin covering (`Packer`).
//
// The search grows one component at a time from the undecided square with the most neighbours. Each square
// beside the component either joins it or is empty. Central squares have many neighbours, so the budget of
// empty squares runs out after few decisions. Each pruning rule is given below with its reason.

#include <algorithm>
#include <cassert>
#include <limits>
#include <numeric>
#include <optional>
#include <set>

#include "armies/exact/prover.hpp"
#include "base/bits.hpp"
#include "base/sort_by.hpp"
#include "model/symmetry.hpp"
#include "optimise/evidence_words.hpp"
#include "run/parts.hpp"
#include "run/proof_log.hpp"
#include "run/tree.hpp"

namespace truce::armies {
namespace {

constexpr double seconds_per_separator_node_word = 8e-8;

// Solves the bin covering problem by exhaustive search: the armies are the bins, and groups of squares the
// items. Groups of one size are interchangeable, so the search tracks only how many of each size are left.
class Packer {
 public:
  Packer(const std::vector<std::vector<int>>& groups, const Sizes& sizes)
      : sizes_(sizes), camps_(sizes.size()) {
    for (const std::vector<int>& group : groups) {
      by_size_.resize(std::max(by_size_.size(), group.size() + 1));
      by_size_[group.size()].push_back(&group);
      spare_ += static_cast<int>(group.size());
    }
    for (const auto& same : by_size_) left_.push_back(static_cast<int>(same.size()));
    spare_ -= std::accumulate(sizes.begin(), sizes.end(), 0);
  }

  std::optional<ArmySquares> pack() && {
    return start(0, spare_) ? std::optional(std::move(camps_)) : std::nullopt;
  }

 private:
  // `spare` is how many pieces the armies from this one on can do without.
  bool start(std::size_t army, int spare) {
    if (spare < 0) return false;
    if (army == sizes_.size()) return true;
    return tried_.emplace(army, left_).second &&
           fill(army, sizes_[army], static_cast<int>(left_.size()) - 1, spare);
  }

  bool fill(std::size_t army, int needed, int largest, int spare) {
    if (needed <= 0) return start(army + 1, spare + needed);
    for (int size = largest; size > 0; --size) {
      if (left_[size] == 0) continue;
      const std::vector<int>& group = *by_size_[size][--left_[size]];
      if (fill(army, needed - size, size, spare)) {
        camps_[army].insert(camps_[army].end(), group.begin(), group.end());
        return true;
      }
      ++left_[size];
    }
    return false;
  }

  const Sizes& sizes_;
  std::vector<std::vector<const std::vector<int>*>> by_size_;
  std::vector<int> left_;  // the groups of each size that no army has
  int spare_ = 0;
  std::set<std::pair<std::size_t, std::vector<int>>> tried_;
  ArmySquares camps_;
};

// Shares whole groups of squares among armies so that each reaches its size; nothing if that cannot be done.
std::optional<ArmySquares> share_out(const std::vector<std::vector<int>>& groups, const Sizes& sizes) {
  return Packer(groups, sizes).pack();
}

template <int Words>
class Separator {
 public:
  Separator(const ArmyBoard& army_board, const Sizes& sizes)
      : job_(army_board.job("separator", sizes)),
        board_(army_board.board),
        sizes_(sizes),
        largest_(std::ranges::max(sizes)),
        squares_(army_board.squares) {
    assert(army_board.size() <= Set::capacity);
    // From the rim inwards, so that the greedy bounds use up the corners first.
    sort_down_by(squares_, [&](int square) { return distance_from_centre(army_board.board, square); });
    std::vector<int> vertex_at(army_board.board.size());
    for (int v = 0; v < army_board.size(); ++v) vertex_at[squares_[v]] = v;
    for (int v = 0; v < army_board.size(); ++v) {
      root_.undecided.add(v);
      for (const int other : conflicts_of(army_board.board, squares_[v], army_board.piece, army_board.piece))
        neighbours_[v].add(vertex_at[other]);
    }
    group_ = symmetries_of(army_board.board, {army_board.piece}, Among::few);
    if (group_.order() > std::numeric_limits<SymmetrySet>::digits) group_ = {};
    for (const Symmetry& symmetry : group_.members()) {
      if (symmetry.is_identity()) continue;
      root_.symmetries |= 1U << images_.size();
      auto& image = images_.emplace_back();
      for (const int square : squares_) image.push_back(vertex_at[apply(symmetry, army_board.board, square)]);
    }
    root_.budget = army_board.size() - std::accumulate(sizes.begin(), sizes.end(), 0);
  }

  [[nodiscard]] double seconds() const {
    double nodes = estimate_tree<Node>({root_}, 16, expander());
    if (nodes > 100'000) nodes = estimate_tree<Node>({root_}, nodes > 10'000'000 ? 1000 : 100, expander());
    return nodes * seconds_per_separator_node_word * Words;
  }

  std::optional<ArmySquares> decide(double seconds, Run& run) const {
    const std::vector<Node> parts = split_tree<Node>({root_}, parts_for(seconds), expander());
    return first_witness(run, job_, parts.size(), [&](const SearchPart& part) -> std::optional<ArmySquares> {
      std::vector<Node> stack{parts[part.index]};
      for (std::uint32_t steps = 1; !stack.empty(); ++steps) {
        tick(ticks_in(seconds_per_separator_node_word) * Words);
        if (steps % 4096 == 0 && part.is_cancelled()) break;
        const Node node = stack.back();
        stack.pop_back();
        if (expand(node, [&](const Node& child) { stack.push_back(child); })) {
          std::optional<ArmySquares> camps = share(node.pieces | node.loose | node.undecided);
          assert(camps);  // or the part would count as having no solution
          return camps;
        }
      }
      return std::nullopt;
    });
  }

  bool write(double seconds, std::ostream& out, Run& run) const {
    out << list_of(squares_) << '\n';
    for (const Symmetry& symmetry : group_.members()) {
      if (!symmetry.is_identity()) out << "symmetry " << images_under(symmetry, board_) << '\n';
    }
    const auto expand_and_log = [this](const Node& node, std::string& text, auto emit, int) {
      return this->expand(node, emit, [&](int square) {
        if (square == leaf) return void(text += ".\n");
        const fmt::format_int digits(square);
        text.append(digits.data(), digits.size()) += ' ';
      });
    };
    return write_tree(root_, parts_for(seconds), expand_and_log, out, run);
  }

 private:
  static constexpr int leaf = -1;
  struct Silent {
    void operator()(int) const {}
  };

  static std::size_t parts_for(double seconds) { return seconds < 0.01 ? 1 : seconds < 10 ? 2000 : 50'000; }

  using Set = Bits<Words>;
  using SymmetrySet = unsigned;  // a bit for each; a board with more is searched as if it had none

  struct Node {
    Set undecided;
    Set border;  // the undecided squares beside the growing component
    Set pieces;
    Set loose;       // undecided squares that were set aside, in components small enough as they are
    int room = 0;    // for more pieces in the growing component
    int budget = 0;  // for more empty squares
    SymmetrySet symmetries = 0;  // the symmetries that leave all of the above unchanged
    bool sets_aside = true;
  };

  [[nodiscard]] auto expander() const {
    return [this](const Node& node, auto emit) { return this->expand(node, emit); };
  }

  // Emits the children. Returns true if the node is a solution, with all its undecided squares as pieces.
  // `note` is called with the square that is branched on, or with `leaf`.
  template <class Emit, class Note = Silent>
  bool expand(Node node, Emit emit, Note note = {}) const {
    // All but `room` squares of the border are empty.
    if (node.border.size() - node.room > node.budget) return false;
    if (!node.border.any()) {
      set_aside(node);
      if (!node.undecided.any()) return finish(node, emit, note);
    }
    if (is_hopeless(node)) {
      note(leaf);
      return false;
    }
    const Set beyond = node.undecided - node.border;
    int square = 0;
    int most = 0;
    (node.border.any() ? node.border : node.undecided).for_each([&](int v) {
      const int degree = (neighbours_[v] & beyond).size();
      square = degree >= most ? v : square;
      most = std::max(most, degree);
    });
    note(square);

    // The square's orbit is its images under the symmetries that this node still has. If a placement has a
    // piece anywhere in the orbit, some image of it has a piece on this square. So either this square is a
    // piece, or the whole orbit is empty.
    Set orbit;
    orbit.add(square);
    Node joined = node;
    for (SymmetrySet rest = node.symmetries; rest != 0; rest &= rest - 1) {
      const int image = images_[std::countr_zero(rest)][square];
      orbit.add(image);
      if (image != square) joined.symmetries &= ~(rest & -rest);
    }
    joined.room = (node.border.any() ? node.room : largest_) - 1;
    joined.pieces.add(square);
    joined.undecided.remove(square);
    joined.border = (node.border | neighbours_[square]) & joined.undecided;
    if (joined.room == 0) empty(joined, joined.border);
    empty(node, orbit);
    if (node.budget >= 0) emit(node);
    if (joined.border.size() - joined.room <= joined.budget) emit(joined);  // last, so tried first
    return false;
  }

  static void empty(Node& node, const Set squares) {
    node.budget -= squares.size();
    node.undecided -= squares;
    node.border -= squares;
  }

  [[nodiscard]] Set component_of(int v, const Set& within) const {
    Set component;
    component.add(v);
    for (Set queue = component; queue.any();) {
      const Set found = (neighbours_[queue.take_first()] & within) - component;
      component |= found;
      queue |= found;
    }
    return component;
  }

  // A component of the undecided squares that is small enough needs no empty square, unless it must be cut
  // to be shared out. `finish` comes back to it in that case.
  void set_aside(Node& node) const {
    for (Set rest = node.undecided; rest.any();) {
      const Set component = component_of(rest.first(), rest);
      rest -= component;
      if (component.size() > (node.sets_aside ? largest_ : 1)) continue;
      node.undecided -= component;
      node.loose |= component;
    }
  }

  template <class Emit, class Note>
  bool finish(Node node, Emit emit, Note note) const {
    if (share(node.pieces | node.loose)) return true;
    if (!node.sets_aside || node.budget == 0) {
      note(leaf);
      return false;
    }
    node.sets_aside = false;
    std::swap(node.undecided, node.loose);
    emit(node);
    return false;
  }

  [[nodiscard]] std::optional<ArmySquares> share(Set pieces) const {
    std::vector<std::vector<int>> groups;
    while (pieces.any()) {
      const Set component = component_of(pieces.first(), pieces);
      pieces -= component;
      groups.emplace_back();
      component.for_each([&](int v) { groups.back().push_back(squares_[v]); });
    }
    return share_out(groups, sizes_);
  }

  [[nodiscard]] bool is_hopeless(const Node& node) const {
    const Set beyond = node.undecided - node.border;
    const int border = node.border.size();
    // Apart from the empty squares of the border, each oversized connected set beyond it needs one.
    const int slack = node.budget - std::max(0, border - node.room);
    if (has_oversized_sets(beyond, slack + 1)) return true;
    return border > node.budget && border - most_absorbed(node, beyond) > node.budget;
  }

  // Whether a greedy search finds this many disjoint connected sets that are larger than any army.
  [[nodiscard]] bool has_oversized_sets(Set rest, int wanted) const {
    while (wanted > 0 && rest.size() >= wanted * (largest_ + 1)) {
      Set next = neighbours_[rest.take_first()] & rest;
      int size = 1;
      for (; size <= largest_ && next.any(); ++size) {
        const int v = next.first();
        rest.remove(v);
        next = (next | neighbours_[v]) & rest;
      }
      wanted -= size > largest_ ? 1 : 0;
    }
    return wanted == 0;
  }

  // Bounds how many squares of the border can join the growing component. It grows disjoint trees, one from
  // each of those squares. Each tree either contains an empty square or joins the component whole. So the
  // bound is the most trees that fit in the component's remaining room, which are the smallest ones.
  [[nodiscard]] int most_absorbed(const Node& node, Set rest) const {
    thread_local std::array<Set, Set::capacity> reaches;  // of each tree that is still growing
    int trees = 0;
    node.border.for_each([&](int v) { reaches[trees++] = neighbours_[v]; });
    const int enough = trees - node.budget;
    int absorbed = 0;
    for (int size = 1, room = node.room; trees > 0 && size <= room && absorbed < enough; ++size) {
      int growing = 0;
      for (int i = 0; i < trees; ++i) {
        if (const Set next = reaches[i] & rest; next.any()) {
          const int v = next.first();
          rest.remove(v);
          reaches[growing++] = reaches[i] | neighbours_[v];
        } else if (room >= size) {
          room -= size;
          ++absorbed;
        }
      }
      trees = growing;
    }
    return absorbed;
  }

  Fingerprint job_;
  const Board& board_;
  Group group_;
  Sizes sizes_;
  int largest_;
  std::vector<int> squares_;  // of each vertex
  std::array<Set, Set::capacity> neighbours_;
  std::vector<std::vector<int>> images_;  // of each vertex, under each symmetry but the identity
  Node root_;
};

template <int Words>
DecisionPlan attempt_with(const ArmyBoard& army_board, const Sizes& sizes) {
  const auto separator = std::make_shared<Separator<Words>>(army_board, sizes);
  const double seconds = separator->seconds();
  const auto write = [separator, seconds](std::ostream& out, Run& run) {
    return separator->write(seconds, out, run);
  };
  return {{seconds},
          [separator, seconds](Run& run) { return separator->decide(seconds, run); },
          {},
          Evidence{"separator", write}};
}

}  // namespace

std::optional<DecisionPlan> attempt_separator(const ArmyBoard& army_board, const Sizes& sizes) {
  if (army_board.size() <= 64) return attempt_with<1>(army_board, sizes);
  if (army_board.size() <= 128) return attempt_with<2>(army_board, sizes);
  if (army_board.size() <= 256) return attempt_with<4>(army_board, sizes);
  return std::nullopt;
}

}  // namespace truce::armies
