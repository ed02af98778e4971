#include "model/identity.hpp"

#include <fmt/format.h>

namespace truce {

std::string identity_of(const Piece& piece) {
  std::string text;
  for (const Move& move : piece.moves()) text += fmt::format(" {},{},{}", move.down, move.across, move.range);
  return text;
}

std::string identity_of(const Board& board) {
  std::string text = fmt::format("{}x{} {} ", board.rows, board.columns, static_cast<int>(board.wrap));
  for (const Terrain cell : board.cells) text += ".*#"[static_cast<int>(cell)];
  for (const FixedPiece& placed : board.fixed)
    text += fmt::format("@{}{}", board.index(placed.square), identity_of(placed.piece));
  return text;
}

std::string identity_of(const Problem& problem) {
  return fmt::format("{} | {} | {}", family_key(problem), identity_of(problem.board),
                     problem.modulus.value_or(0).get_str());
}

std::string family_key(const Problem& problem) {
  std::string key = fmt::format("{} {} {} {} {}", static_cast<int>(problem.want), problem.attacks.least,
                                problem.attacks.most, problem.xray, static_cast<int>(problem.board.wrap));
  for (const Symmetry symmetry : problem.symmetry.members())
    key += fmt::format("s{}", static_cast<int>(symmetry));
  for (std::size_t group = 0; group < problem.pieces.size(); ++group) {
    key += fmt::format(";{}{}", problem.want == Want::any ? -1 : problem.sizes[group],
                       identity_of(problem.pieces[group]));
  }
  return key;
}

}  // namespace truce
