#include "armies/moves/move_board.hpp"

#include <algorithm>

namespace truce::armies {

std::optional<MoveBoard> MoveBoard::of(const ArmyBoard& army_board) {
  constexpr long most_rows = 40;
  const Board& board = army_board.board;
  if (!board.is_plane() || board.wrap != Wrap::none || !army_board.piece.is_leaper() ||
      std::min(board.rows, board.columns) > most_width || std::max(board.rows, board.columns) > most_rows)
    return std::nullopt;
  const bool is_turned = board.columns > board.rows;
  MoveBoard made;
  made.rows = static_cast<int>(std::max(board.rows, board.columns));
  made.columns = static_cast<int>(std::min(board.rows, board.columns));
  for (int square = 0; square < made.squares(); ++square) {
    const int row = square / made.columns;
    const int column = square % made.columns;
    made.is_free.push_back(board.at(board.index(is_turned ? Square{column, row} : Square{row, column})) ==
                           Terrain::free);
  }
  for (const Move& move : army_board.piece.moves()) {
    const Step step = is_turned ? Step{move.across, move.down} : Step{move.down, move.across};
    if (std::abs(step.down) < made.rows && std::abs(step.across) < made.columns)
      made.steps.insert(made.steps.end(), {step, {-step.down, -step.across}});
  }
  std::ranges::sort(made.steps);
  made.steps.erase(std::unique(made.steps.begin(), made.steps.end()), made.steps.end());
  if (made.steps.empty() || made.steps.size() > most_steps || made.reach() == 0) return std::nullopt;
  for (int square = 0; square < made.squares(); ++square) {
    for (int step = 0; made.is_free[square] && step < std::ssize(made.steps); ++step) {
      if (made.after(square, step) > square) made.links.push_back({square, made.after(square, step), step});
    }
  }
  return made;
}

int MoveBoard::after(int square, int step) const {
  const int row = square / columns + steps[step].down;
  const int column = square % columns + steps[step].across;
  const bool is_on =
      row >= 0 && row < rows && column >= 0 && column < columns && is_free[row * columns + column];
  return is_on ? row * columns + column : -1;
}

bool MoveBoard::has_part(const Link& link, int step) const {
  return step < std::ssize(steps) && ((step != link.step && after(link.upper, step) >= 0) ||
                                      (step != opposite(link.step) && after(link.lower, step) >= 0));
}

bool MoveBoard::keeps(unsigned turn) const {
  if ((turn & transposes) != 0 && rows != columns) return false;
  for (int square = 0; square < squares(); ++square) {
    if (is_free[square] != is_free[image(square, turn)]) return false;
  }
  for (int step = 0; step < std::ssize(steps); ++step) {
    if (image_of_step(step, turn) == std::ssize(steps)) return false;
  }
  return true;
}

int MoveBoard::image(int square, unsigned turn) const {
  const int row = (turn & flips_rows) != 0 ? rows - 1 - square / columns : square / columns;
  const int column = (turn & flips_columns) != 0 ? columns - 1 - square % columns : square % columns;
  return (turn & transposes) != 0 ? column * columns + row : row * columns + column;
}

int MoveBoard::image_of_step(int step, unsigned turn) const {
  const int down = (turn & flips_rows) != 0 ? -steps[step].down : steps[step].down;
  const int across = (turn & flips_columns) != 0 ? -steps[step].across : steps[step].across;
  const Step turned = (turn & transposes) != 0 ? Step{across, down} : Step{down, across};
  return static_cast<int>(std::ranges::find(steps, turned) - steps.begin());
}

}  // namespace truce::armies
