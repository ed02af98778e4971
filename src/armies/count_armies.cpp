// Counts placements of armies by backtracking, with Burnside's lemma for counts up to symmetry.
//
// Burnside's lemma says that the number of placements up to symmetry is the average, over the symmetries g of
// the board, of the number that g leaves unchanged. Armies of equal size are not told apart here, so g leaves
// a placement unchanged if it only permutes the armies. That permutation is made of cycles whose lengths
// divide the order of g. A cycle of length L consists of the images of one army that g^L leaves unchanged.
//
// So for each g, and each way to group the armies into cycles, we search for just the first army of each
// cycle. Any of the cycle's L armies could be the first, so the count is divided by each L. If symmetry is
// not asked for, the only search is the one for the identity. Two cases need no such search: rooks on a bare
// board have a recurrence, and two nearly largest armies of queens are listed (`count_by_camps`).

#include "armies/count_armies.hpp"

#include <algorithm>
#include <cassert>
#include <map>
#include <mutex>
#include <numeric>
#include <set>

#include "armies/exact/prover.hpp"
#include "base/bits.hpp"
#include "model/identity.hpp"
#include "model/symmetry.hpp"
#include "run/parts.hpp"

namespace truce::armies {
namespace {

template <class Visit>
void for_each_subset(const std::vector<int>& squares, int size, Visit visit) {
  std::vector<bool> is_chosen(squares.size());
  std::fill_n(is_chosen.begin(), size, true);
  do {
    std::vector<int> subset;
    for (std::size_t i = 0; i < squares.size(); ++i) {
      if (is_chosen[i]) subset.push_back(squares[i]);
    }
    visit(subset);
  } while (std::prev_permutation(is_chosen.begin(), is_chosen.end()));
}

std::set<ArmySquares> images_of(const ArmySquares& armies, const Group& group, const Board& board) {
  std::set<ArmySquares> images;
  for (const Symmetry& symmetry : group.members()) {
    ArmySquares image = armies;
    for (std::vector<int>& army : image) {
      for (int& square : army) square = apply(symmetry, board, square);
      std::ranges::sort(army);
    }
    if (image[0].size() == image[1].size()) images.insert({image[1], image[0]});
    images.insert(std::move(image));
    tick(512);
  }
  return images;
}

// Counts placements of two armies of queens that are nearly as large as can be. Such placements are few, and
// lie within the camps that exact/crossing.cpp finds, so each is listed, under the least of its images.
// Returns nothing if that method does not apply, or there are too many to list. The sizes are ascending.
std::optional<Integer> count_by_camps(const ArmyBoard& army_board, const Sizes& sizes, bool up_to_symmetry,
                                      const Run& run) {
  constexpr long most_listed = 300'000;
  std::mutex mutex;
  std::set<ArmySquares> all_camps;
  Integer listed;
  const auto keep = [&](const ArmySquares& camps) {
    const std::lock_guard lock(mutex);
    if (all_camps.insert(camps).second)
      listed += binomial(camps[0].size(), sizes[0]) * binomial(camps[1].size(), sizes[1]);
    return listed <= most_listed;
  };
  if (!list_camps_by_crossing(army_board, sizes, keep, run)) return std::nullopt;
  const Group group = symmetries_of(army_board.board, {army_board.piece}, Among::all);
  std::map<ArmySquares, std::size_t> classes;  // each with its number of placements
  for (const ArmySquares& camps : all_camps) {
    for_each_subset(camps[0], sizes[0], [&](const std::vector<int>& white) {
      for_each_subset(camps[1], sizes[1], [&](const std::vector<int>& black) {
        const std::set<ArmySquares> images = images_of({white, black}, group, army_board.board);
        classes.emplace(*images.begin(), images.size());
      });
    });
  }
  Integer total;
  for (const auto& [least, placements] : classes) total += up_to_symmetry ? 1 : placements;
  return total;
}

struct Cycle {
  int size;
  int length;
  bool operator==(const Cycle&) const = default;
};

template <class Set>
class CycleSearch {
 public:
  CycleSearch(const ArmyBoard& army_board, const Symmetry& g, std::vector<Cycle> cycles)
      : job_(army_board.board.is_plane()
                 ? army_board.job("armies", {}).add(plane::number_of(g))
                 : army_board.job("armies", {}).add(identity_of(g, army_board.board))),
        cycles_(std::move(cycles)),
        plain_(g.is_identity()) {
    const int size = army_board.size();
    const int order = g.order();
    assert(size <= Set::capacity);
    std::vector<int> vertex_at(army_board.board.size());
    for (int v = 0; v < size; ++v) vertex_at[army_board.squares[v]] = v;
    std::vector<Set> near(size);
    for (int v = 0; v < size; ++v) {
      all_.add(v);
      near[v].add(v);
      for (const int other :
           conflicts_of(army_board.board, army_board.squares[v], army_board.piece, army_board.piece))
        near[v].add(vertex_at[other]);
    }
    for (const Cycle& cycle : cycles_) {
      job_.add(cycle.size, cycle.length);
      std::vector<Step>& steps = steps_.emplace_back(size);
      for (int v = 0; v < size; ++v) {
        int image = v;
        for (int power = 0; power < order;
             ++power, image = vertex_at[apply(g, army_board.board, army_board.squares[image])]) {
          if (power % cycle.length == 0) steps[v].squares.add(image);
          if (power % cycle.length != 0) steps[v].barred |= near[image];
          steps[v].attacked |= near[image];
        }
      }
    }
    later_.resize(cycles_.size());
    for (std::size_t i = cycles_.size() - 1; i > 0; --i)
      later_[i - 1] = later_[i] + cycles_[i].size * cycles_[i].length;
  }

  Integer count(Run& run) const {
    return sum_parts(run, job_, all_.size(), [&](std::size_t first) {
      Integer total;
      start(0, all_, static_cast<int>(first), static_cast<int>(first) + 1, total);
      return Sums{total};
    })[0];
  }

 private:
  // What it means to add a square to the first army of a cycle.
  struct Step {
    Set squares;   // the squares that the army gains
    Set barred;    // the squares that the cycle's other armies then deny to it
    Set attacked;  // the squares that later cycles can no longer use
  };
  struct Node {
    std::size_t cycle;
    int first;  // the army's least square, by which equal cycles are put in order
    int needed;
    Set own;   // where the army may still go
    Set free;  // where the armies of later cycles may still go
  };

  // Tries each least square in [from, to) for the cycle's first army.
  void start(std::size_t cycle, const Set& free, int from, int to, Integer& total) const {
    Set own = free;
    while (own.any() && own.first() < from) own.take_first();
    for (; own.any() && own.first() < to; own -= steps_[cycle][own.first()].squares) {
      add({cycle, own.first(), cycles_[cycle].size, own, free}, own.first(), total);
    }
  }

  void add(Node node, int v, Integer& total) const {
    const Step& step = steps_[node.cycle][v];
    node.needed -= step.squares.size();
    if (node.needed < 0 || (step.squares - node.own).any() || (step.squares & step.barred).any()) return;
    node.own -= step.squares | step.barred;
    node.free -= step.attacked;
    extend(node, total);
  }

  void extend(Node node, Integer& total) const {
    tick(8);
    const int later = later_[node.cycle];
    if (later == 0 && (plain_ || node.needed == 0)) {
      total += binomial(node.own.size(), node.needed);
    } else if (node.needed == 0) {
      const bool alike = cycles_[node.cycle] == cycles_[node.cycle + 1];
      if (node.free.size() >= later)
        start(node.cycle + 1, node.free, alike ? node.first : 0, Set::capacity, total);
    } else {
      // Squares that only this army can use go first, since passing one over loses it for good.
      while (node.own.size() >= node.needed && node.free.size() >= later &&
             (node.own | node.free).size() >= node.needed + later) {
        const Set only_own = node.own - node.free;
        const int v = (only_own.any() ? only_own : node.own).first();
        add(node, v, total);
        node.own -= steps_[node.cycle][v].squares;
      }
    }
  }

  Fingerprint job_;
  std::vector<Cycle> cycles_;
  bool plain_;
  Set all_;
  std::vector<std::vector<Step>> steps_;  // by cycle and square
  std::vector<int> later_;                // for each cycle, the pieces in all the cycles after it
};

// Counts the placements that g leaves unchanged, when armies of equal size are not told apart. The sizes are
// sorted, and the armies before `next` have already been grouped into `cycles`.
Integer unchanged_by(const ArmyBoard& army_board, const Symmetry& g, const Sizes& sizes, std::size_t next,
                     std::vector<Cycle> cycles, Run& run) {
  assert(std::ranges::is_sorted(sizes));
  if (next == sizes.size()) {
    Integer choices = 1;
    for (const Cycle& cycle : cycles) choices *= cycle.length;
    return divide_exactly(army_board.size() <= 128 ? CycleSearch<Bits<2>>(army_board, g, cycles).count(run)
                                                   : CycleSearch<Bits<8>>(army_board, g, cycles).count(run),
                          choices);
  }
  Integer total;
  const int size = sizes[next];
  const int longest = !cycles.empty() && cycles.back().size == size ? cycles.back().length : g.order();
  cycles.emplace_back();
  for_each_job(longest, [&](std::size_t i) {
    const int length = static_cast<int>(i) + 1;
    if (g.order() % length != 0 || next + length > sizes.size() || sizes[next + length - 1] != size) return;
    cycles.back() = {size, length};
    total += unchanged_by(army_board, g, sizes, next + length, cycles, run);
  });
  return total;
}

// An army of rooks occupies some r rows and c columns, which no other army may use. To count its placements
// that have a rook in every one of those lines, take all its placements in an r by c block, and subtract
// those that leave a line empty.
Integer count_rooks(int rows, int columns, const Sizes& sizes, const Run& run) {
  using RookGrid = std::vector<std::vector<Integer>>;
  std::vector<std::vector<Integer>> choose(std::max(rows, columns) + 1);
  for (int n = 0; n < std::ssize(choose); ++n) {
    for (int k = 0; k <= n; ++k) choose[n].push_back(binomial(n, k));
  }
  // The sum of a times b, over the ways to split r rows and c columns between the two.
  const auto shared = [&](const RookGrid& a, const RookGrid& b, int r, int c) {
    run.poll();
    Integer total;
    for (int i = 0; i <= r; ++i) {
      for (int j = 0; j <= c; ++j) {
        if (a[i][j] != 0) total += a[i][j] * b[r - i][c - j] * choose[r][i] * choose[c][j];
      }
    }
    return total;
  };
  const RookGrid ones(rows + 1, std::vector<Integer>(columns + 1, 1));
  const RookGrid zeros(rows + 1, std::vector<Integer>(columns + 1));
  RookGrid ways = ones;  // for the armies so far, on each size of board
  for (const int size : sizes) {
    RookGrid full = zeros;
    RookGrid next = zeros;
    for (int r = 0; r <= rows; ++r) {
      for (int c = 0; c <= columns; ++c) {
        if (std::max(r, c) <= size) full[r][c] = binomial(r * c, size) - shared(full, ones, r, c);
        next[r][c] = shared(full, ways, r, c);
      }
    }
    ways = std::move(next);
  }
  return ways[rows][columns];
}

}  // namespace

Integer count_placements(const ArmyBoard& army_board, Sizes sizes, bool up_to_symmetry, Run& run) {
  const Board& board = army_board.board;
  std::erase(sizes, 0);
  std::ranges::sort(sizes);
  run.begin("counting placements");
  if (sizes.empty()) return 1;
  if (std::accumulate(sizes.begin(), sizes.end(), 0) > army_board.size()) return 0;
  if (!up_to_symmetry && sizes.size() == 1) return binomial(army_board.size(), sizes[0]);
  if (!up_to_symmetry && army_board.piece.is_rook() && board.is_bare() && !army_board.is_rearranged &&
      std::max(board.rows, board.columns) <= 200) {
    return count_rooks(static_cast<int>(board.rows), static_cast<int>(board.columns), sizes, run);
  }
  // The search below is quicker on small or sparse boards and for small armies, and --double-check uses it.
  constexpr int fewest_squares_for_camps = 37;
  if (army_board.size() >= std::max(fewest_squares_for_camps, board.size() / 2) && sizes.front() > 2 &&
      sizes.front() + sizes.back() >= std::max(board.rows, board.columns) && !army_board.is_rearranged) {
    if (const std::optional<Integer> count = count_by_camps(army_board, sizes, up_to_symmetry, run))
      return *count;
  }
  if (army_board.size() > Bits<8>::capacity) throw Halt{"placements are counted on at most 512 squares"};

  const Group group = up_to_symmetry ? symmetries_of(board, {army_board.piece}, Among::all) : Group();
  Integer total;
  for_each_job(group.order(), [&](std::size_t i) {
    total += unchanged_by(army_board, group.members()[i], sizes, 0, {}, run);
  });
  for (auto size = sizes.begin(); !up_to_symmetry && size != sizes.end(); ++size)
    total *= std::count(sizes.begin(), size + 1, *size);
  return divide_exactly(total, group.order());
}

}  // namespace truce::armies
