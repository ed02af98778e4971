// Branch and bound with a minimum-cut bound for two armies of queens, after Davies (2026). It is slower than
// crossing.cpp, and is here to check that method: the two share no bound, no order of cases and no treatment
// of symmetry.
//
// Give each row and column to the white army or the black. A square whose row and column agree is a candidate
// for that army, and holds a piece if its two diagonals agree with them too. Reward each white piece with a
// and each black one with b. Write x = 1 for a white diagonal and 0 for a black one. A candidate on the
// falling diagonal d and the rising one e then forgoes
//     a (1 - x_d) + a x_d (1 - x_e)   if it is white, and     b x_e + b x_d (1 - x_e)   if it is black.
// Those are the capacities of arcs from the source to d, from d to e, and from e to the sink, where the white
// diagonals lie on the source's side. So a minimum cut gives the greatest total reward. If that is less than
// armies of the wanted sizes would earn, they do not fit. If no rewards show that, the search branches on the
// colour of a diagonal.

#include <algorithm>
#include <array>
#include <cmath>

#include "armies/exact/prover.hpp"
#include "base/flow.hpp"
#include "model/symmetry.hpp"
#include "run/parts.hpp"

namespace truce::armies {
namespace {

constexpr double seconds_per_flow_square = 3e-8;  // for each colouring that `flows` tries

// A bit for each white row, and for each white column.
using WhiteLines = std::pair<std::uint32_t, std::uint32_t>;

class DiagonalCuts {
 public:
  DiagonalCuts(const ArmyBoard& army_board, const Sizes& sizes)
      : army_board_(army_board),
        sizes_(sizes),
        slope_(static_cast<int>(army_board.board.rows + army_board.board.columns)),
        network_(2 * slope_ + 2) {
    for (int d = 0; d < slope_; ++d) arcs_.push_back(network_.add_arc(source(), d));
    for (int e = slope_; e < 2 * slope_; ++e) arcs_.push_back(network_.add_arc(e, source() + 1));
    for (const int index : army_board.squares) {
      const Square square = army_board.board.square(index);
      const Contender at{square, square.row - square.column + static_cast<int>(army_board.board.columns),
                         slope_ + square.row + square.column};
      all_.push_back(at);
      all_.back().arc = network_.add_arc(at.falling, at.rising);
    }
  }

  std::optional<ArmySquares> decide(WhiteLines white) {
    std::vector<Contender> candidates;
    for (Contender each : all_) {
      each.army = (white.first >> each.square.row & 1) != 0 ? 0 : 1;
      if (((white.second >> each.square.column & 1) != 0 ? 0 : 1) == each.army) candidates.push_back(each);
    }
    return decide(candidates);
  }

 private:
  struct Contender {
    Square square;
    int falling, rising;
    int arc = 0;
    int army = 0;
  };

  static constexpr int both_rewards = 64;

  [[nodiscard]] int source() const { return 2 * slope_; }
  [[nodiscard]] int army_on(int diagonal) const { return network_.is_with_source(diagonal) ? 0 : 1; }

  // The rewards are found by bisection: an army that a cut leaves short is worth more in the next.
  std::optional<ArmySquares> decide(const std::vector<Contender>& candidates) {
    const long whites = std::ranges::count(candidates, 0, &Contender::army);
    if (whites < sizes_[0] || std::ssize(candidates) - whites < sizes_[1]) return std::nullopt;
    int reward = std::clamp<int>(both_rewards * (std::ssize(candidates) - whites) / std::ssize(candidates), 1,
                                 both_rewards - 1);
    for (int least = 0, most = both_rewards; least <= most; reward = (least + most) / 2) {
      if (greatest_reward(candidates, {reward, both_rewards - reward}) <
          long{reward} * sizes_[0] + long{both_rewards - reward} * sizes_[1])
        return std::nullopt;
      ArmySquares camps(2);
      for (const Contender& each : candidates) {
        if (army_on(each.falling) == each.army && army_on(each.rising) == each.army)
          camps[each.army].push_back(army_board_.board.index(each.square));
      }
      if (std::ssize(camps[0]) >= sizes_[0] && std::ssize(camps[1]) >= sizes_[1]) return camps;
      std::ssize(camps[0]) < sizes_[0] ? least = reward + 1 : most = reward - 1;
    }
    return branch(candidates);
  }

  long greatest_reward(const std::vector<Contender>& candidates, std::array<int, 2> rewards) {
    tick(16 * all_.size());
    std::vector<long> on_line(arcs_.size());
    long total = 0;
    for (const Contender& each : all_) network_.set_capacity(each.arc, 0);
    for (const Contender& each : candidates) {
      network_.set_capacity(each.arc, rewards[each.army]);
      on_line[each.army == 0 ? each.falling : each.rising] += rewards[each.army];
      total += rewards[each.army];
    }
    for (std::size_t line = 0; line < arcs_.size(); ++line) network_.set_capacity(arcs_[line], on_line[line]);
    return total - network_.largest_flow(source(), source() + 1);
  }

  // Some diagonal has candidates of both armies, or else the first cut would have kept them all.
  std::optional<ArmySquares> branch(const std::vector<Contender>& candidates) {
    std::vector<std::array<int, 2>> wanting(arcs_.size());
    for (const Contender& each : candidates) {
      for (const int diagonal : {each.falling, each.rising}) ++wanting[diagonal][each.army];
    }
    const long line =
        std::ranges::max_element(wanting, {}, [](const auto& both) { return both[0] * both[1]; }) -
        wanting.begin();
    for (const int loser : {0, 1}) {
      std::vector<Contender> rest = candidates;
      std::erase_if(rest, [&](const Contender& each) {
        return each.army == loser && (each.falling == line || each.rising == line);
      });
      if (std::optional<ArmySquares> camps = decide(rest)) return camps;
    }
    return std::nullopt;
  }

  const ArmyBoard& army_board_;
  const Sizes& sizes_;
  int slope_;  // more than the diagonals of one slope
  FlowNetwork network_;
  std::vector<int> arcs_;  // between each diagonal and the source or the sink
  std::vector<Contender> all_;
};

// Symmetry breaking: of the colourings that symmetries map to each other, only the least need be tried.
class Colourings {
 public:
  Colourings(const ArmyBoard& army_board, bool may_swap)
      : group_(symmetries_of(army_board.board, {army_board.piece}, Among::few)),
        may_swap_(may_swap),
        rows_(reversals(army_board.board.rows)),
        columns_(reversals(army_board.board.columns)) {}

  [[nodiscard]] std::uint32_t of_rows() const { return rows_.size(); }
  [[nodiscard]] std::uint32_t of_columns() const { return columns_.size(); }

  [[nodiscard]] bool is_least(WhiteLines white) const {
    return std::ranges::none_of(group_.members(), [&](const Symmetry& symmetry) {
      const plane::Turn turn = plane::turn_of(symmetry);
      WhiteLines image{turn.reverses_rows ? rows_[white.first] : white.first,
                       turn.reverses_columns ? columns_[white.second] : white.second};
      if (turn.transposes) std::swap(image.first, image.second);
      return image < white ||
             (may_swap_ && WhiteLines(of_rows() - 1 - image.first, of_columns() - 1 - image.second) < white);
    });
  }

 private:
  static std::vector<std::uint32_t> reversals(long lines) {
    std::vector<std::uint32_t> table(std::size_t{1} << lines);
    for (std::uint32_t mask = 1; mask < table.size(); ++mask)
      table[mask] = table[mask >> 1] >> 1 | (mask & 1) << (lines - 1);
    return table;
  }

  Group group_;
  bool may_swap_;
  std::vector<std::uint32_t> rows_, columns_;  // each mask, read from its other end
};

std::optional<ArmySquares> decide_by_flows(const ArmyBoard& army_board, const Sizes& sizes, Run& run) {
  const Colourings colourings(army_board, sizes[0] == sizes[1]);
  return first_witness(run, army_board.job("flows", sizes), colourings.of_rows(),
                       [&](const SearchPart& part) {
                         DiagonalCuts cuts(army_board, sizes);
                         std::optional<ArmySquares> camps;
                         for (WhiteLines white(part.index, 0);
                              !camps && white.second < colourings.of_columns(); ++white.second, tick(4)) {
                           if (colourings.is_least(white)) camps = cuts.decide(white);
                         }
                         return camps;
                       });
}

}  // namespace

std::optional<DecisionPlan> attempt_flows(const ArmyBoard& army_board, const Sizes& sizes) {
  constexpr int longest_side = 20;
  const Board& board = army_board.board;
  std::vector<Move> queen = all_ways(0, 1, Move::unlimited);
  std::ranges::copy(all_ways(1, 1, Move::unlimited), std::back_inserter(queen));
  if (sizes.size() != 2 || army_board.piece != Piece("", queen) || !board.is_plane() ||
      board.wrap != Wrap::none || board.has_walls() || std::max(board.rows, board.columns) > longest_side)
    return std::nullopt;
  const double colourings = std::exp2(static_cast<double>(board.rows + board.columns)) /
                            symmetries_of(board, {army_board.piece}, Among::few).order();
  return DecisionPlan{
      {seconds_per::crossing_set_up + seconds_per_flow_square * colourings * army_board.size()},
      [&army_board, sizes](Run& run) { return decide_by_flows(army_board, sizes, run); }};
}

}  // namespace truce::armies
