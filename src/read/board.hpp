// The last step in reading a board: from a size or a grid, and the options that edit it, to a Board.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/board.hpp"
#include "model/expression.hpp"
#include "truce/question.hpp"

namespace truce {

struct BoardSize {
  Expression rows;
  Expression columns;
};

/// Throws InputError unless the text is a size such as `8`, `4x9` or `2nx2n`.
BoardSize read_size(std::string_view text);

/// What the letters and digits of a grid are.
enum class Letters {
  pieces,  ///< KQRBNP are those pieces
  armies,  ///< each is the question's piece, in the army of that name
};

/// The board of a question, for any n.
class BoardReader {
 public:
  /// `piece` stands on the bare squares of `--fixed`; it is unset if the question has no one piece.
  BoardReader(const Question& question, std::optional<Piece> piece, Letters letters = Letters::pieces);

  /// Unset if the board was drawn.
  [[nodiscard]] const std::optional<BoardSize>& size() const { return size_; }
  [[nodiscard]] Board at(const Variables& variables) const;
  /// The army of each of the first fixed pieces, those that were drawn. For chess letters, Black is army 1.
  [[nodiscard]] const std::vector<int>& armies() const { return armies_; }

 private:
  void draw(const std::string& text, Letters letters);
  void edit(Board& board) const;

  const Question& question_;
  std::optional<Piece> piece_;
  Wrap wrap_ = Wrap::none;
  std::optional<BoardSize> size_;
  Board drawn_;
  std::vector<int> armies_;
};

}  // namespace truce
