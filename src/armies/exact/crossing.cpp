// Branch and bound for two armies of queens, or of any piece that rides rows, columns and one or two families
// of slanting lines.
//
// Call the armies white and black, and try every way to give each row and column to one of them. A square
// whose row and column have the same colour is a candidate for that army, and it remains to colour the
// slanting lines.
//
// Most colourings of the rows and columns are ruled out by a bound. Give a white candidate the weight a and a
// black one b, and split each weight in any way between the candidate's two slanting lines. A piece has both
// its lines in its own colour, so the armies weigh at most the sum, over the lines, of the heavier colour's
// share. If that is less than a * (white size) + b * (black size), the armies do not fit.
//
// The best split gives the minimum cut that Davies (2026) uses. A few passes, each of which shifts weight so
// as to even out the two colours on each line, come close to it, and run on 32 colourings at once. The few
// colourings that survive are tried with many pairs of weights, and then by branching on their slanting
// lines.

#include <algorithm>
#include <bit>
#include <cassert>
#include <cmath>

#include "armies/exact/crossing_kernel.hpp"
#include "armies/exact/prover.hpp"
#include "model/symmetry.hpp"
#include "run/parts.hpp"
#include "run/threads.hpp"

namespace truce::armies {
namespace {

constexpr double seconds_per_crossing_square = 1e-11;  // for each colouring

using Mask = std::uint32_t;  // the white rows, or the white columns

// The colourings of the rows, or of the columns, and the symmetries that move only those lines.
struct SideOfLines {
  int lines;
  bool reverses;
  bool shifts;

  [[nodiscard]] Mask all() const { return (1U << lines) - 1; }

  [[nodiscard]] Mask least_image(Mask mask) const {
    Mask reversed = 0;
    for (int i = 0; i < lines; ++i) reversed |= (mask >> i & 1) << (lines - 1 - i);
    Mask least = mask;
    for (Mask image : {mask, reverses ? reversed : mask}) {
      for (int turn = 0; turn < (shifts ? lines : 1);
           ++turn, image = (image >> 1 | image << (lines - 1)) & all()) {
        least = std::min(least, image);
      }
    }
    return least;
  }
};

class Crossing {
 public:
  // Symmetry lets most colourings be skipped. The class of a mask is the least mask that it can become by
  // moving its lines, or by swapping the armies if they are equal. Every placement has an image that is still
  // searched. Transpose it, if need be, so that the rows' class is at most the columns'. Then swap the armies
  // and move the rows to make the row mask equal to its class. Last, move the columns to make their mask as
  // small as it can be. No step undoes an earlier one.
  Crossing(const ArmyBoard& army_board, const Sizes& sizes, std::vector<const LineFamily*> slanting,
           CampSink sink = {})
      : army_board_(army_board),
        sink_(std::move(sink)),
        slanting_(std::move(slanting)),
        swaps_(sizes[0] == sizes[1]),
        setting_{static_cast<int>(army_board.board.columns), slanting_.front()->lines, sizes[0], sizes[1],
                 0} {
    const Board& board = army_board.board;
    const Group group = symmetries_of(board, {army_board.piece}, Among::few);
    rows_ = {static_cast<int>(board.rows), group.has(plane::flip()), board.is_bare() && board.wraps_rows()};
    const SideOfLines columns{setting_.columns, group.has(plane::mirror()),
                              board.is_bare() && board.wraps_columns()};
    transposes_ = group.has(plane::diagonal());
    if (slanting_.size() == 2) setting_.lines += slanting_[1]->lines;
    assert(army_board.size() <= CrossingTrials::most_cells && setting_.lines <= CrossingTrials::most_lines);
    for (Mask mask = 0; mask <= rows_.all(); ++mask, tick(64)) {
      if (class_of(rows_, mask) == mask) row_masks_.push_back(mask);
    }
    column_masks_.resize(columns.lines + 1);
    for (Mask mask = 0; mask <= columns.all(); ++mask, tick(64)) {
      if (columns.least_image(mask) == mask)
        column_masks_[std::popcount(mask)].emplace_back(class_of(columns, mask), mask);
    }
    for (auto& masks : column_masks_) {
      std::ranges::sort(masks);
      tick(masks.size());
    }
  }

  std::optional<ArmySquares> decide(Run& run) const {
    // The later row masks have fewer column masks to try, so the parts take them from both ends by turns,
    // which keeps the rate of progress even.
    const Fingerprint job = army_board_.job("crossing", {setting_.white_size, setting_.black_size});
    return first_witness(run, job, row_masks_.size(), [&](const SearchPart& part) {
      return try_rows(
          row_masks_[part.index % 2 == 0 ? part.index / 2 : row_masks_.size() - 1 - part.index / 2]);
    });
  }

  /// Passes the camps that it finds to the sink. Returns false if the sink stopped the search.
  [[nodiscard]] bool list(const Run& run) const {
    std::atomic<bool> is_stopped = false;
    in_parallel(run, row_masks_.size(), [&](std::size_t i, int) {
      if (!is_stopped && try_rows(row_masks_[i])) is_stopped = true;
    });
    return !is_stopped;
  }

 private:
  struct LineColouring {
    CrossingCell cell;
    int square;
  };

  [[nodiscard]] Mask class_of(const SideOfLines& side, Mask mask) const {
    return std::min(side.least_image(mask), side.least_image(swaps_ ? mask ^ side.all() : mask));
  }

  [[nodiscard]] std::optional<ArmySquares> try_rows(Mask rows) const {
    std::vector<CrossingCell> cells;
    for (const int index : army_board_.squares) {
      const Square square = army_board_.board.square(index);
      const int second = (slanting_.size() == 2 ? slanting_[0]->lines : 0) + slanting_.back()->line_at[index];
      cells.push_back({static_cast<std::uint8_t>(square.column), (rows >> square.row & 1) != 0,
                       static_cast<std::uint16_t>(slanting_[0]->line_at[index]),
                       static_cast<std::uint16_t>(second)});
    }
    for (int white_columns = 0; white_columns <= setting_.columns; ++white_columns) {
      const int white_spare = std::popcount(rows) * white_columns - setting_.white_size;
      const int black_spare =
          (rows_.lines - std::popcount(rows)) * (setting_.columns - white_columns) - setting_.black_size;
      if (white_spare < 0 || black_spare < 0) continue;
      // The army with fewer candidates to spare weighs more.
      const double ease = setting_.white_size + setting_.black_size;
      const double weight =
          CrossingTrials::total_weight * (black_spare + ease) / (white_spare + black_spare + 2 * ease);
      const auto& masks = column_masks_[white_columns];
      const auto first = std::ranges::lower_bound(masks, std::pair(transposes_ ? rows : 0, Mask{0}));
      if (auto camps =
              try_columns(cells, {first, masks.end()}, static_cast<std::int16_t>(std::lround(weight))))
        return camps;
    }
    return std::nullopt;
  }

  static void set_trial(CrossingTrials& trials, int i, Mask columns, int weight) {
    assert(weight >= 0 && weight <= CrossingTrials::total_weight);  // a negative weight would be unsound
    trials.low_columns[i] = static_cast<std::uint16_t>(columns);
    trials.high_columns[i] = static_cast<std::uint16_t>(columns >> 16);
    trials.white_weight[i] = static_cast<std::int16_t>(weight);
  }

  // Applies the bound to all the colourings with few passes, and then to the survivors with more. So a
  // colouring that is easily ruled out does not take as long as the hardest in its batch.
  [[nodiscard]] std::optional<ArmySquares> try_columns(const std::vector<CrossingCell>& cells,
                                                       std::span<const std::pair<Mask, Mask>> masks,
                                                       int weight) const {
    std::vector<Mask> left;
    for (const auto& [kind, mask] : masks) left.push_back(mask);
    CrossingSetting setting = setting_;
    CrossingTrials trials;
    for (const int passes : {2, 6}) {
      tick(16 + left.size() * cells.size() * passes / 32);
      setting.passes = passes;
      std::vector<Mask> survivors;
      for (std::size_t first = 0; first < left.size(); first += CrossingTrials::count) {
        for (int i = 0; i < CrossingTrials::count; ++i)
          set_trial(trials, i, left[std::min(first + i, left.size() - 1)], weight);
        for (Mask bits = unrefuted(cells, setting, trials); bits != 0; bits &= bits - 1) {
          if (first + std::countr_zero(bits) < left.size())
            survivors.push_back(left[first + std::countr_zero(bits)]);
        }
      }
      left = std::move(survivors);
    }
    for (const Mask columns : left) {
      for (int i = 0; i < CrossingTrials::count; ++i) set_trial(trials, i, columns, i + i / 16);
      std::vector<LineColouring> candidates;
      for (std::size_t i = 0; i < cells.size(); ++i) {
        if (cells[i].white == ((columns >> cells[i].column & 1) != 0))
          candidates.push_back({cells[i], army_board_.squares[i]});
      }
      if (auto camps = branch(candidates, trials)) return camps;
    }
    return std::nullopt;
  }

  // Branches on the most contested slanting line, where the smaller of the two armies' numbers of candidates
  // is largest. The line is given to each army in turn.
  [[nodiscard]] std::optional<ArmySquares> branch(const std::vector<LineColouring>& candidates,
                                                  const CrossingTrials& trials) const {
    tick(32 * candidates.size());
    ArmySquares camps(2);
    std::vector<CrossingCell> cells;
    std::vector<std::array<int, 2>> on_line(setting_.lines);
    for (const auto& [cell, square] : candidates) {
      const int army = cell.white ? 0 : 1;
      camps[army].push_back(square);
      cells.push_back(cell);
      ++on_line[cell.first][army];
      ++on_line[cell.second][army];
    }
    if (std::ssize(camps[0]) < setting_.white_size || std::ssize(camps[1]) < setting_.black_size)
      return std::nullopt;
    const auto contest = [](const std::array<int, 2>& counts) { return std::min(counts[0], counts[1]); };
    const auto contested = std::ranges::max_element(on_line, {}, contest);
    if (contest(*contested) == 0) return sink_ && sink_(camps) ? std::nullopt : std::optional(camps);
    CrossingSetting setting = setting_;
    setting.passes = 6;
    if (unrefuted(cells, setting, trials) != ~Mask{0}) return std::nullopt;

    const auto line = contested - on_line.begin();
    for (const bool white : {true, false}) {
      std::vector<LineColouring> rest = candidates;
      std::erase_if(rest, [&](const LineColouring& c) {
        return c.cell.white != white && (c.cell.first == line || c.cell.second == line);
      });
      if (auto found = branch(rest, trials)) return found;
    }
    return std::nullopt;
  }

  const ArmyBoard& army_board_;
  CampSink sink_;
  std::vector<const LineFamily*> slanting_;
  bool swaps_;
  bool transposes_ = false;
  CrossingSetting setting_;
  SideOfLines rows_{};
  std::vector<Mask> row_masks_;
  std::vector<std::vector<std::pair<Mask, Mask>>> column_masks_;  // by white columns: the class and the mask
};

// Returns nothing if the method does not apply.
std::optional<std::vector<const LineFamily*>> slanting_families(const ArmyBoard& army_board,
                                                                const Sizes& sizes) {
  constexpr int longest_side = 24;
  const Board& board = army_board.board;
  if (sizes.size() != 2 || !army_board.is_rook_like() || !army_board.has_only_lines() ||
      board.rows > longest_side || board.columns > longest_side) {
    return std::nullopt;
  }
  std::vector<const LineFamily*> slanting;
  int lines = 0;
  const std::vector<Move> directions = army_board.piece.line_directions();
  for (std::size_t i = 0; i < directions.size(); ++i) {
    if (std::abs(directions[i].down) + std::abs(directions[i].across) == 1) continue;
    slanting.push_back(&army_board.families[i]);
    lines += army_board.families[i].lines;
  }
  if (slanting.empty() || slanting.size() > 2 || lines > CrossingTrials::most_lines) return std::nullopt;
  return slanting;
}

}  // namespace

bool list_camps_by_crossing(const ArmyBoard& army_board, const Sizes& sizes, const CampSink& sink,
                            const Run& run) {
  const auto slanting = slanting_families(army_board, sizes);
  return slanting && army_board.board.wrap == Wrap::none &&
         Crossing(army_board, sizes, *slanting, sink).list(run);
}

std::optional<DecisionPlan> attempt_crossing(const ArmyBoard& army_board, const Sizes& sizes) {
  const auto slanting = slanting_families(army_board, sizes);
  if (!slanting) return std::nullopt;
  const Board& board = army_board.board;
  const double colourings = std::exp2(static_cast<double>(board.rows + board.columns)) /
                            (board.is_bare() && board.wrap == Wrap::torus ? board.size() : 1);
  return DecisionPlan{
      {seconds_per::crossing_set_up + seconds_per_crossing_square * colourings * army_board.size()},
      [&army_board, sizes, slanting](Run& run) {
        return Crossing(army_board, sizes, *slanting).decide(run);
      }};
}

}  // namespace truce::armies
