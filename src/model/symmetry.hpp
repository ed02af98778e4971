// The eight rotations and reflections of a square, and their groups.
#pragma once

#include <cstdint>
#include <vector>

#include "model/board.hpp"

namespace truce {

/// Bit 0 reverses the columns, bit 1 reverses the rows, and bit 2 then transposes.
enum class Symmetry : std::uint8_t {
  identity,
  mirror,
  flip,
  half_turn,
  diagonal,
  quarter_turn,
  quarter_turn_back,
  antidiagonal
};

Square apply(Symmetry symmetry, const Board& board, Square square);
int apply(Symmetry symmetry, const Board& board, int index);
Placement apply(Symmetry symmetry, const Board& board, Placement placement);
Piece apply(Symmetry symmetry, const Piece& piece);

/// `second` after `first`.
Symmetry compose(Symmetry second, Symmetry first);

/// A subgroup of the eight.
class SymmetryGroup {
 public:
  /// The group that these generate.
  SymmetryGroup(const std::vector<Symmetry>& generators = {});

  [[nodiscard]] std::vector<Symmetry> members() const;
  [[nodiscard]] bool has(Symmetry symmetry) const { return (bits_ >> static_cast<int>(symmetry) & 1) != 0; }
  [[nodiscard]] bool includes(SymmetryGroup other) const { return (other.bits_ & ~bits_) == 0; }
  [[nodiscard]] int order() const;
  [[nodiscard]] bool is_trivial() const { return bits_ == 1; }
  [[nodiscard]] SymmetryGroup joined(SymmetryGroup other) const;
  /// g H g^-1: the symmetries of g's image of a placement that has ours.
  [[nodiscard]] SymmetryGroup conjugate(Symmetry g) const;
  /// The images of a square, sorted, each once.
  [[nodiscard]] std::vector<int> orbit(const Board& board, int index) const;

  friend auto operator<=>(const SymmetryGroup&, const SymmetryGroup&) = default;

 private:
  unsigned bits_ = 1;
};

/// Those that preserve the shape, the wrapping, the holes, the walls and the kind of each fixed piece.
SymmetryGroup symmetries_of(const Board& board);

/// Those that also preserve the attacks of these pieces and of the fixed ones.
SymmetryGroup symmetries_of(const Board& board, const std::vector<Piece>& pieces);

}  // namespace truce
