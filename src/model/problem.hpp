// A set of placements, in the form that counting, listing and sampling share.
#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <vector>

#include "base/integer.hpp"
#include "model/board.hpp"
#include "model/symmetry.hpp"

namespace truce {

/// The numbers of attacking pairs that a placement may have, those of fixed pieces included.
struct AttackRange {
  static constexpr long unlimited = std::numeric_limits<long>::max();
  long least = 0;
  long most = 0;

  [[nodiscard]] bool allows(long attacks) const { return least <= attacks && attacks <= most; }
  [[nodiscard]] bool is_peace() const { return most == 0; }
  [[nodiscard]] bool is_any() const { return least == 0 && most == unlimited; }
  friend auto operator<=>(const AttackRange&, const AttackRange&) = default;
};

/// Which numbers of pieces are wanted. Several groups are always wanted `exactly`.
enum class Want {
  exactly,  ///< one count, for the given sizes
  up_to,    ///< a count for each size from 0 to the given one
  any,      ///< one count, of all sizes together
};

/// Placements of identical pieces in each group, beside the board's fixed pieces.
struct Problem {
  Board board;
  std::vector<Piece> pieces;  ///< of each group
  std::vector<long> sizes;    ///< of each group, without fixed pieces; for `any`, an upper bound
  Want want = Want::exactly;
  AttackRange attacks{};
  bool xray = false;
  Group symmetry{};  ///< every placement is unchanged by these, which the board must have
  /// A method may return any numbers congruent to the counts, if that is quicker.
  std::optional<Integer> modulus{};

  [[nodiscard]] const Piece& piece() const { return pieces.front(); }
  [[nodiscard]] bool has_one_group() const { return pieces.size() == 1; }
  /// The most new pieces that a placement has.
  [[nodiscard]] long total_size() const;
  /// Whether the attacks that count are those of each pair of pieces taken alone.
  [[nodiscard]] bool is_pairwise() const;
};

/// Counts, as the problem wants them: one number, or one for each size. Missing entries are 0.
using Tally = std::vector<Integer>;

/// What the problem wants, out of the counts for each size.
Tally select(const Problem& problem, Tally by_size);

/// The entry of a tally, which may be past its end.
inline Integer entry(const Tally& tally, long index) {
  return index >= 0 && index < std::ssize(tally) ? tally[index] : 0;
}

}  // namespace truce
