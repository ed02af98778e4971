// Each construction is a sketch, a list of squares for each army, that is made peaceful by placing its pieces
// one by one and skipping any that an enemy attacks. So every construction works for any piece and any board.

#include "armies/lower/constructions.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>

#include "armies/lower/ainley.hpp"
#include "armies/lower/layout.hpp"
#include "armies/rectangles.hpp"
#include "base/bisection.hpp"
#include "base/sort_by.hpp"

namespace truce::armies {
namespace {

// A placement that grows and stays at peace.
class PeacefulPlacement {
 public:
  PeacefulPlacement(const ArmyBoard& army_board, int armies)
      : army_board_(army_board), colours_(army_board.board.size(), -1), camps_(armies) {
    for (const LineFamily& family : army_board.families) holders_.emplace_back(family.lines, -1);
  }

  void offer(int square, int army) {
    tick(4);
    if (colours_[square] >= 0 || army_board_.board.at(square) != Terrain::free) return;
    bool peace = true;
    const auto meet = [&](int other) { return peace = peace && (other < 0 || other == army); };
    for (std::size_t f = 0; f < holders_.size(); ++f)
      meet(holders_[f][army_board_.families[f].line_at[square]]);
    for (const Move& move : army_board_.leaps.moves()) {
      if (peace)
        follow_move_while(army_board_.board, square, move, [&](int to) { return meet(colours_[to]); });
    }
    if (!peace) return;
    for (std::size_t f = 0; f < holders_.size(); ++f)
      holders_[f][army_board_.families[f].line_at[square]] = army;
    colours_[square] = army;
    camps_[army].push_back(square);
  }

  [[nodiscard]] const ArmySquares& camps() const { return camps_; }

 private:
  const ArmyBoard& army_board_;
  std::vector<int> colours_;
  std::vector<std::vector<int>> holders_;  // of each line
  ArmySquares camps_;
};

ArmySquares made_peaceful(const ArmyBoard& army_board, const ArmySquares& sketch) {
  PeacefulPlacement placement(army_board, static_cast<int>(sketch.size()));
  for (int army = 0; army < std::ssize(sketch); ++army) {
    for (const int square : sketch[army]) placement.offer(square, army);
  }
  return placement.camps();
}

// The best result of a construction that is told what size to reach, found by bisection on that size.
ArmySquares best_by_bisection(const ArmyBoard& army_board, const Goal& goal, const Run& run,
                              const std::function<ArmySquares(const Sizes&)>& build) {
  ArmySquares best(goal.armies());
  for (int missed = army_board.size() / static_cast<int>(std::ranges::count(goal.sizes, Goal::open)) + 1;;) {
    const int reached = goal.value_of(best);
    if (missed - reached <= 1 || run.should_stop()) return best;
    const int target = std::midpoint(reached + 1, missed - 1);
    ArmySquares camps = build(goal.at(target));
    if (goal.value_of(camps) < target) missed = target;
    if (goal.value_of(camps) > reached) best = std::move(camps);
  }
}

// Goes through the squares in this order, and gives each army in turn all that it can take until it has its
// size. Taken row by row, that gives Ravsky's bands, and for two armies of knights Fondanaiche's halves.
ArmySquares fill(const ArmyBoard& army_board, const std::vector<int>& order, const Sizes& sizes) {
  PeacefulPlacement placement(army_board, static_cast<int>(sizes.size()));
  auto next = order.begin();
  for (int army = 0; army < std::ssize(sizes); ++army) {
    while (std::ssize(placement.camps()[army]) < sizes[army] && next != order.end())
      placement.offer(*next++, army);
  }
  return placement.camps();
}

template <class Key>
std::vector<int> squares_by(const ArmyBoard& army_board, Key key) {
  std::vector<int> order = army_board.squares;
  sort_by(order, [&](int square) { return key(army_board.board.square(square)); });
  return order;
}

// Places the sketch's pieces on one colour of square first, and then as many as can be added on the other. If
// every move changes colour, no two pieces of the first colour attack each other. So armies that touch lose
// only the second colour along their border, and look woven together.
ArmySquares weave(const ArmyBoard& army_board, const ArmySquares& sketch, int first_colour) {
  PeacefulPlacement placement(army_board, static_cast<int>(sketch.size()));
  for (const int colour : {first_colour, 1 - first_colour}) {
    for (int army = 0; army < std::ssize(sketch); ++army) {
      for (const int index : sketch[army]) {
        const Square square = army_board.board.square(index);
        if ((square.row + square.column) % 2 == colour) placement.offer(index, army);
      }
    }
  }
  return placement.camps();
}

// Sketches the board cut into strips, and each strip into blocks, so that every army has a block of equal
// area and the blocks are `gap` lines apart. After `weave`, two blocks are Baiocchi's halves for knights, and
// four are his quarters.
ArmySquares blocks(const ArmyBoard& army_board, int armies, int strips, bool upright, double gap) {
  const Board& board = army_board.board;
  const auto length = static_cast<double>(upright ? board.columns : board.rows);
  const auto width = static_cast<double>(upright ? board.rows : board.columns);
  const auto first_army = [&](int strip) { return strip * armies / strips; };
  const auto block_width = [&](int strip) {
    return (width + gap) / (first_army(strip + 1) - first_army(strip));
  };
  std::vector<double> depths;  // in proportion to which, the blocks have equal areas
  for (int strip = 0; strip < strips; ++strip) depths.push_back(1 / std::max(1.0, block_width(strip) - gap));
  const double scale = (length - gap * (strips - 1)) / std::accumulate(depths.begin(), depths.end(), 0.0);
  std::vector<double> ends;
  for (const double depth : depths) ends.push_back((ends.empty() ? 0 : ends.back() + gap) + depth * scale);

  ArmySquares sketch(armies);
  for (const int index : army_board.squares) {
    const Square square = board.square(index);
    const double along = (upright ? square.column : square.row) + 0.5;
    const double across = (upright ? square.row : square.column) + 0.5;
    const auto strip = static_cast<int>(
        std::ranges::count_if(ends.begin(), ends.end() - 1, [&](double end) { return end < along; }));
    const auto block = static_cast<int>(across / block_width(strip));
    if ((strip > 0 && along <= ends[strip - 1] + gap) || across >= (block + 1) * block_width(strip) - gap)
      continue;
    sketch[std::min(first_army(strip) + block, first_army(strip + 1) - 1)].push_back(index);
  }
  return sketch;
}

// Four blocks that turn about the centre, each a square longer one way than the other on an odd board.
ArmySquares pinwheel(const ArmyBoard& army_board) {
  const Board& board = army_board.board;
  const Reach reach = army_board.leaps.reach();
  const long room = board.rows - std::max(reach.down, reach.across);
  ArmySquares sketch(4);
  for (const int index : army_board.squares) {
    const Square square = board.square(index);
    const int up = static_cast<int>(board.rows) - 1 - square.row;
    const int back = static_cast<int>(board.columns) - 1 - square.column;
    const Square views[] = {square, {back, square.row}, {up, back}, {square.column, up}};
    for (int army = 0; army < 4; ++army) {
      if (views[army].row < room / 2 && views[army].column < (room + 1) / 2) sketch[army].push_back(index);
    }
  }
  return made_peaceful(army_board, sketch);
}

// The largest size of the open armies for which `fits(sizes)` holds, or -1.
template <class Fits>
int largest_that(const ArmyBoard& army_board, const Goal& goal, Fits fits) {
  return last_that(-1, army_board.size() + 1, [&](int size) { return fits(goal.at(size)); });
}

// Each army takes whole rows, or whole columns if `upright`, with as many empty ones between as a move spans.
// The piece must be of short range. Returns nothing unless the size is above `to_beat`.
std::optional<ArmySquares> whole_bands(const ArmyBoard& army_board, const Goal& goal, bool upright,
                                       long to_beat) {
  const Board& board = army_board.board;
  const long gap = upright ? army_board.piece.reach().across : army_board.piece.reach().down;
  const long width = upright ? board.rows : board.columns;
  const bool is_wrapped = upright ? board.wraps_columns() : board.wraps_rows();
  const auto lines_for = [&](int size) { return (size + width - 1) / width; };
  const int size = largest_that(army_board, goal, [&](const Sizes& sizes) {
    const long lines = std::transform_reduce(sizes.begin(), sizes.end(), 0L, std::plus(), lines_for);
    return lines + gap * (goal.armies() - (is_wrapped ? 0 : 1)) <= (upright ? board.columns : board.rows);
  });
  if (size <= to_beat) return std::nullopt;
  ArmySquares camps;
  long line = 0;
  for (const int wanted : goal.at(size)) {
    std::vector<int>& camp = camps.emplace_back();
    for (long place = line * width; place < line * width + wanted; ++place) {
      const auto index = static_cast<int>(upright ? place % width * board.columns + place / width : place);
      if (board.at(index) == Terrain::free) camp.push_back(index);
    }
    line += lines_for(wanted) + gap;
  }
  return camps;
}

std::optional<Layout> layout_for(const ArmyBoard& army_board, const Goal& goal) {
  return goal.is_equal() ? Layout::best_for(army_board.board, army_board.piece, goal.armies()) : std::nullopt;
}

bool suits_pentagons(const ArmyBoard& army_board, const Goal& goal) {
  return army_board.piece.rides(1, 1) && army_board.piece.rides(0, 1) && goal.armies() == 2;
}

ArmySquares pentagons(const ArmyBoard& army_board) {
  return made_peaceful(army_board, {Pentagons(army_board.board).squares_of(0), army_board.squares});
}

class Builder {
 public:
  Builder(const ArmyBoard& army_board, const Goal& goal, const Run& run)
      : army_board_(army_board), goal_(goal), run_(run) {}

  std::vector<Candidate> build() && {
    const bool has_squares = army_board_.board.is_plane();
    if (has_squares && goal_.armies() > 1 && !army_board_.families.empty()) for_riders();
    const std::optional<Layout> layout = layout_for(army_board_, goal_);
    if (layout) add("blocks", [&] { return layout->camps(); });
    if (!layout || is_small()) add_filled("bands", army_board_.squares);
    if (has_squares && army_board_.families.empty()) for_leapers();
    return std::move(found_);
  }

 private:
  [[nodiscard]] bool is_small() const { return army_board_.size() <= 100'000; }

  void add(const std::string& source, const std::function<ArmySquares()>& make) try {
    if (!run_.should_stop()) found_.push_back({make(), source});
  } catch (const Halt&) {  // NOLINT(bugprone-empty-catch): those that were finished still count
  }

  void add_filled(const std::string& source, const std::vector<int>& order) {
    add(source, [&] {
      return best_by_bisection(army_board_, goal_, run_,
                               [&](const Sizes& sizes) { return fill(army_board_, order, sizes); });
    });
  }

  void add_blocks(int strips, bool upright) {
    const Reach reach = army_board_.leaps.reach();
    const auto sketch = [&](long gap) {
      return blocks(army_board_, goal_.armies(), std::clamp(strips, 1, goal_.armies()), upright,
                    static_cast<double>(gap));
    };
    add("blocks", [&] { return made_peaceful(army_board_, sketch(std::max(reach.down, reach.across))); });
    if (!std::ranges::all_of(army_board_.leaps.moves(),
                             [](const Move& move) { return (move.down + move.across) % 2 != 0; }))
      return;
    add("woven blocks", [&] {
      const std::vector<ArmySquares> ways{weave(army_board_, sketch(0), 0), weave(army_board_, sketch(1), 0),
                                          weave(army_board_, sketch(1), 1)};
      return std::ranges::max(ways, {}, [&](const ArmySquares& camps) { return goal_.value_of(camps); });
    });
  }

  void for_leapers() {
    const int armies = goal_.armies();
    const double aspect =
        static_cast<double>(army_board_.board.rows) / static_cast<double>(army_board_.board.columns);
    if (armies == 4 && aspect == 1) add("blocks", [&] { return pinwheel(army_board_); });
    for (int more = 0; more < 2 && armies > 1; ++more) {
      add_blocks(static_cast<int>(std::sqrt(armies * aspect)) + more, false);
      if (aspect != 1) add_blocks(static_cast<int>(std::sqrt(armies / aspect)) + more, true);
    }
    // DeVincentis: pieces that change square colour are all at peace on one colour. That fills about half of
    // the board, so it is of no use once the armies fill three quarters.
    if (found_.empty() || goal_.value_of(found_[0].groups) * armies < army_board_.size() * 3L / 4)
      add_filled("one square colour",
                 squares_by(army_board_, [](Square s) { return (s.row + s.column) % 2; }));
    if (!is_small()) return;
    add_filled("bands", squares_by(army_board_, [](Square s) { return s.column; }));
    add_filled("bands", squares_by(army_board_, [](Square s) { return s.row + s.column; }));
  }

  void for_riders() {
    const Board& board = army_board_.board;
    const int armies = goal_.armies();
    if (suits_pentagons(army_board_, goal_))
      add("Ainley's pentagons", [&] { return pentagons(army_board_); });
    if (!army_board_.piece.rides(0, 1) || !army_board_.piece.rides(1, 0)) return;
    add("blocks", [&] {
      return best_by_bisection(army_board_, goal_, run_, [&](const Sizes& sizes) {
        const auto rectangles =
            share_lines(sizes, static_cast<int>(board.rows), static_cast<int>(board.columns));
        return rectangles ? made_peaceful(army_board_, along_diagonal(board, *rectangles))
                          : ArmySquares(armies);
      });
    });
    if (!army_board_.has_only_lines() || army_board_.families.size() < 3 || armies < 3) return;
    for (int period = armies; period <= std::min(longest_period, armies + 4); ++period)
      add("tiles", [&] { return tiled_armies(army_board_, armies, period); });
  }

  const ArmyBoard& army_board_;
  const Goal& goal_;
  const Run& run_;
  std::vector<Candidate> found_;
};

}  // namespace

std::vector<Candidate> constructions(const ArmyBoard& army_board, const Goal& goal, const Run& run) {
  return army_board.size() == 0 ? std::vector<Candidate>{} : Builder(army_board, goal, run).build();
}

std::vector<Candidate> closed_forms(const ArmyBoard& army_board, const Goal& goal, long to_beat) {
  const Board& board = army_board.board;
  std::vector<Candidate> found;
  if (!board.is_plane() || army_board.size() == 0) return found;
  for (const bool upright : {false, true}) {
    if (!army_board.piece.is_short_range()) break;
    if (auto camps = whole_bands(army_board, goal, upright, to_beat))
      found.push_back({std::move(*camps), "bands"});
  }
  if (const std::optional<Layout> layout = layout_for(army_board, goal); layout && layout->size() > to_beat)
    found.push_back({layout->camps(), "blocks"});
  if (suits_pentagons(army_board, goal)) found.push_back({pentagons(army_board), "Ainley's pentagons"});
  if (!army_board.is_rook_like()) return found;
  const auto rectangles_for = [&](const Sizes& sizes) {
    return share_lines(sizes, static_cast<int>(board.rows), static_cast<int>(board.columns));
  };
  const int size =
      largest_that(army_board, goal, [&](const Sizes& sizes) { return rectangles_for(sizes).has_value(); });
  if (size > to_beat)
    found.push_back(
        {made_peaceful(army_board, along_diagonal(board, *rectangles_for(goal.at(size)))), "blocks"});
  return found;
}

ArmySquares best_construction(const ArmyBoard& army_board, int armies, Run& run) {
  const Goal goal{Sizes(armies, Goal::open)};
  const std::vector<Candidate> all = constructions(army_board, goal, run);
  run.poll();
  return std::ranges::max(all, {}, [&](const Candidate& one) { return goal.value_of(one.groups); }).groups;
}

}  // namespace truce::armies
