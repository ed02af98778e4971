// Builds a Board from a size or a drawing, and applies the options that edit it, such as --holes.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "base/expression.hpp"
#include "question/drawings.hpp"
#include "request/request.hpp"

namespace truce {

/// The board of a question, for any n.
class BoardReader {
 public:
  /// `piece` stands on those squares of `--fixed` that name no piece. It is unset unless the question has
  /// exactly one kind of piece. `drawing` is a board that was already read from the question's file. If it is
  /// null, the file is read here, and must hold one board.
  BoardReader(const Question& question, BoardSpec spec, std::optional<Piece> piece,
              const DrawnBoard* drawing = nullptr, Note note = {});

  [[nodiscard]] Board at(const Variables& variables) const;
  /// The army of each piece that was drawn in the file. Those come first among the board's fixed pieces.
  [[nodiscard]] const std::vector<int>& armies() const { return drawing_.armies; }
  [[nodiscard]] const DrawnBoard& drawing() const { return drawing_; }

 private:
  void join_edges(Board& board) const;
  [[nodiscard]] std::optional<Band> band_of(const Board& board, Variables variables) const;
  const Expression& test_of_holes(const Board& board, Variables& variables) const;
  void edit(Board& board, const Variables& variables) const;
  void add_holes_where(Board& board, Variables variables, const std::set<int>& occupied) const;

  const Question& question_;
  BoardSpec spec_;
  std::optional<Piece> piece_;
  Note note_;
  DrawnBoard drawing_;
};

}  // namespace truce
