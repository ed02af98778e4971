// Builds the armies that a request is about, for one value of each variable.
#pragma once

#include "model/mixed_armies.hpp"
#include "question/board_reader.hpp"

namespace truce {

class ArmiesReader {
 public:
  /// `drawing` and `note` are as for BoardReader.
  explicit ArmiesReader(std::shared_ptr<const Request> request, const DrawnBoard* drawing = nullptr,
                        const Note& note = {});
  ArmiesReader(const ArmiesReader&) = delete;
  ArmiesReader& operator=(const ArmiesReader&) = delete;

  /// The board, with the fixed pieces on it.
  [[nodiscard]] Board board_at(const Variables& variables) const { return board_.at(variables); }

  /// The piece, if the armies are all of one plain kind, with no fixed pieces and no required symmetry. The
  /// methods in armies/ handle only such armies.
  [[nodiscard]] std::optional<Piece> only_plain_kind(const Board& board) const;

  [[nodiscard]] MixedArmies on(Board board, const WantedSizes& sizes, const Variables& variables) const;

 private:
  void pin(const std::vector<FixedPiece>& fixed, MixedArmies& mixed) const;

  std::shared_ptr<const Request> request_;
  Question question_;  // with the slashes of --fixed made commas
  BoardReader board_;
};

/// For each army, the letter of each of its pieces. It is empty if all the pieces are of one kind.
std::vector<std::string> kinds_of(const MixedArmies& sized);

}  // namespace truce
