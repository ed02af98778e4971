// To test a size, whole armies are laid from both ends of each colour, and the squares left between them go
// to the one army that stands on both colours. After some armies have been laid from one end, all that
// matters is how many rows and columns they have used, and fewer of each is better. So for each number of
// armies we keep a Pareto front: the fewest rows that are needed with each number of columns.

#include "armies/bishops/staircase.hpp"

#include <algorithm>
#include <array>
#include <cassert>
#include <numeric>

#include "armies/bishops/half_board.hpp"
#include "armies/bishops/half_outline.hpp"
#include "run/run.hpp"

namespace truce::armies {
namespace {

// The rows and columns that are used, counted from one end.
struct Cut {
  long rows = 0;
  long columns = 0;
  std::size_t parent = 0;  // the cut that this one extends, in the front for one army fewer
};
using Front = std::vector<Cut>;

// What a colour tends to, as the board grows: the row at distance x meets the columns up to x. Its squares
// are halves.
struct Triangle {
  Triangle(long own_side, int /*colour*/) : side(own_side) {}
  long side;

  [[nodiscard]] long rows() const { return side; }
  [[nodiscard]] long columns() const { return side; }
  [[nodiscard]] static long squares_before(long rows, long columns) {
    return std::min(rows, columns) * (2 * rows - std::min(rows, columns));
  }
};

template <class Outline>
long squares_between(const Outline& half, const Cut& from, const Cut& to) {
  return half.squares_before(to.rows, to.columns) - half.squares_before(from.rows, to.columns) -
         half.squares_before(to.rows, from.columns) + half.squares_before(from.rows, from.columns);
}

template <class Outline>
class Stairs {
 public:
  Stairs(long side, int colour, long size) : half_(side, colour), colour_(colour), size_(size) {}

  // What one colour leaves for the shared army: its number of pieces, or -1 if the whole armies do not fit.
  // On each side of the shared army, this also has the number of whole armies and the cut where they end.
  struct Rest {
    long pieces = -1;
    std::array<int, 2> armies{};  // from each end
    std::array<std::size_t, 2> cuts{};
  };

  Rest rest_beside(int whole) {
    Rest best;
    for (int first = 0; first <= whole; ++first) {
      const Front& near = front(0, first);
      const Front& far = front(1, whole - first);
      for (std::size_t i = 0; i < near.size(); ++i) {
        tick(1 + far.size());
        for (std::size_t j = 0; j < far.size(); ++j) {
          const Cut end = from_other_end(far[j]);
          if (end.rows < near[i].rows || end.columns < near[i].columns) continue;
          if (const long pieces = squares_between(half_, near[i], end); pieces > best.pieces)
            best = {pieces, {first, whole - first}, {i, j}};
        }
      }
    }
    return best;
  }

  // The shared army is army 0, and the whole ones are numbered on from `next`.
  void add_steps(const Rest& rest, int& next, std::vector<Staircase::Step>& steps) const {
    const auto add = [&](int army, const Cut& from, const Cut& to) {
      steps.push_back({army, colour_, from.rows, to.rows, from.columns, to.columns});
    };
    add(0, fronts_[0][rest.armies[0]][rest.cuts[0]],
        from_other_end(fronts_[1][rest.armies[1]][rest.cuts[1]]));
    for (const int end : {0, 1}) {
      std::size_t at = rest.cuts[end];
      for (int armies = rest.armies[end]; armies > 0; --armies) {
        const Cut& cut = fronts_[end][armies][at];
        const Cut& before = fronts_[end][armies - 1][at = cut.parent];
        end == 0 ? add(next++, before, cut) : add(next++, from_other_end(cut), from_other_end(before));
      }
    }
  }

 private:
  [[nodiscard]] Cut from_other_end(const Cut& cut) const {
    return {half_.rows() - cut.rows, half_.columns() - cut.columns};
  }

  const Front& front(int end, int armies) {
    std::vector<Front>& fronts = fronts_[end];
    while (std::ssize(fronts) <= armies) fronts.push_back(after_one_more(end, fronts.back()));
    return fronts[armies];
  }

  // The more columns the next army takes, the fewer rows it needs.
  [[nodiscard]] Front after_one_more(int end, const Front& before) const {
    Front best(half_.columns() + 1, Cut{half_.rows() + 1});
    for (std::size_t parent = 0; parent < before.size(); ++parent) {
      const Cut& from = before[parent];
      const auto holds_army = [&](const Cut& to) {
        tick(2);
        return (end == 0 ? squares_between(half_, from, to)
                         : squares_between(half_, from_other_end(to), from_other_end(from))) >= size_;
      };
      long rows = half_.rows() + 1;
      for (long columns = from.columns + 1, at_best = rows; columns <= half_.columns(); ++columns) {
        at_best = std::min(at_best, best[columns].rows);
        rows = std::min(rows, at_best);  // no more than these would be of use
        if (rows - 1 <= from.rows) break;
        while (rows - 1 > from.rows && holds_army({rows - 1, columns}))
          best[columns] = {--rows, columns, parent};
      }
    }
    Front front;
    for (const Cut& cut : best) {
      if (cut.rows < (front.empty() ? half_.rows() + 1 : front.back().rows)) front.push_back(cut);
    }
    return front;
  }

  Outline half_;
  int colour_;
  long size_;
  // From each end, after each number of armies.
  std::array<std::vector<Front>, 2> fronts_{{{{Cut{}}}, {{Cut{}}}}};
};

// The colours are nearly alike, so they share the whole armies evenly.
template <class Outline>
std::optional<Staircase> staircase_of(long side, int armies, long size) {
  Stairs<Outline> stairs[] = {{side, 0, size}, {side, 1, size}};
  for (int first = (armies - 1) / 2; first <= armies / 2; ++first) {
    const typename Stairs<Outline>::Rest rests[] = {stairs[0].rest_beside(first),
                                                    stairs[1].rest_beside(armies - 1 - first)};
    if (rests[0].pieces < 0 || rests[1].pieces < 0 || rests[0].pieces + rests[1].pieces < size) continue;
    Staircase staircase{size, {}};
    int next = 1;
    for (const int colour : {0, 1}) stairs[colour].add_steps(rests[colour], next, staircase.steps);
    return staircase;
  }
  return std::nullopt;
}

template <class Outline>
Staircase best_on(long side, int armies, long least, long most) {
  Staircase best;
  try {
    for (least = std::max(least, 1L); least <= most;) {
      const long target = std::midpoint(least, most);
      if (std::optional<Staircase> found = staircase_of<Outline>(side, armies, target)) {
        best = std::move(*found);
        least = target + 1;
      } else {
        most = target - 1;
      }
    }
  } catch (const Halt&) {  // NOLINT(bugprone-empty-catch): the best so far is still a staircase
  }
  return best;
}

}  // namespace

ArmySquares Staircase::camps(const Board& board, int armies) const {
  const HalfBoard halves[] = {half_board(board, 0), half_board(board, 1)};
  ArmySquares all(armies);
  for (const Step& step : steps) {
    for (long row = step.first_row; row < step.end_row; ++row) {
      const std::vector<int>& squares = halves[step.colour][row];
      for (long column = step.first_column; column < std::min(step.end_column, std::ssize(squares)); ++column)
        all[step.army].push_back(squares[column]);
    }
  }
  assert(std::ranges::all_of(all, [&](const std::vector<int>& camp) { return std::ssize(camp) >= size; }));
  return all;
}

long Staircase::size_if_stretched(long from_side, long side, int armies) const {
  std::vector<long> sizes(armies);
  for (const Step& step : steps) {
    const HalfOutline half(side, step.colour);
    const auto cut = [&](long rows, long columns) {
      return Cut{rows * half.rows() / from_side, columns * half.columns() / from_side};
    };
    sizes[step.army] +=
        squares_between(half, cut(step.first_row, step.first_column), cut(step.end_row, step.end_column));
  }
  return std::ranges::min(sizes);
}

Staircase best_staircase(long side, int armies, long least, long most) {
  return best_on<HalfOutline>(side, armies, least, most);
}

// No army has more than 4/armies^2 of the board.
Staircase best_staircase_on_triangles(long side, int armies) {
  Staircase best = best_on<Triangle>(side, armies, 1, 8 * side * side / (long{armies} * armies));
  ScopedLimits::poll();
  return best;
}

}  // namespace truce::armies
