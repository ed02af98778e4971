// The options that say which armies a question is about.
#pragma once

#include "model/mixed_armies.hpp"
#include "question/board_reader.hpp"
#include "question/goal.hpp"
#include "syntax/pieces.hpp"

namespace truce {

class ArmiesReader {
 public:
  /// `drawing` and `note` are as for BoardReader.
  explicit ArmiesReader(const Question& question, const DrawnBoard* drawing = nullptr, const Note& note = {});
  ArmiesReader(const ArmiesReader&) = delete;
  ArmiesReader& operator=(const ArmiesReader&) = delete;

  /// With the fixed pieces on it.
  [[nodiscard]] Board board_at(const Variables& variables) const { return board_.at(variables); }

  /// The piece, if the armies are all of one plain kind, with no fixed pieces and no required
  /// symmetry. The methods of armies/ are for those.
  [[nodiscard]] std::optional<Piece> only_plain_kind(const Board& board) const;

  [[nodiscard]] MixedArmies on(Board board, const WantedSizes& sizes, const Variables& variables) const;
  /// The question in words, such as "2 equal armies of the queen on the 8x8 board". The board has its fixed
  /// pieces.
  [[nodiscard]] std::string describe(const MixedArmies& mixed, const Board& board) const;

 private:
  void pin(const std::vector<FixedPiece>& fixed, MixedArmies& mixed) const;

  Question question_;  // with the slashes of --fixed made commas
  std::vector<Composition> compositions_;
  std::string listed_;  // --fixed as it was given
  BoardReader board_;
};

/// For each army, the letter of each of its pieces. It is empty if all the pieces are of one kind.
std::vector<std::string> kinds_of(const MixedArmies& sized);

}  // namespace truce
