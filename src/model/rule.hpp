// The table of rules that a placement may have to keep, beside the one on its number of attacking pairs.
//
// A rule is plain data. Its functions are in the file of its name under rules/:
//   words    says it to a reader;
//   check    finds what breaks it in one placement, with the checker's own knowledge of attacks;
//   encode   turns it into pseudo-Boolean constraints, which are all that the general engines see;
//   keeps    says whether a symmetry of the board maps the placements that obey it to others that do;
//   reach    gives the rows, above or below a square, on which the rule at that square depends, where a move
//            crosses at most `move_rows`. It gives nothing for a rule that looks at the whole board.
//            A rule that has a reach promises to be the same on every row, and strips rely on that.
// `words` names saved work too, so rules that differ must differ in it or in `details`.
#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "model/board.hpp"
#include "model/interval.hpp"

namespace truce {

class Faults;
class Encoder;
class CheckedPlacement;

/// A number of attackers for each empty square or, if `is_total`, for every square.
struct Cover {
  Interval attackers;
  bool is_total = false;
  bool with_holes = false;  ///< holes count as empty squares

  [[nodiscard]] std::string words() const;
  void check(const CheckedPlacement& checked, Faults& faults) const;
  void encode(Encoder& encoder) const;
  static bool keeps(const Symmetry&, const Board&) { return true; }
  static std::optional<long> reach(long move_rows) { return move_rows; }
};

/// A number of empty squares that no piece attacks.
struct Unattacked {
  Interval squares;
  bool with_holes = false;

  [[nodiscard]] std::string words() const;
  void check(const CheckedPlacement& checked, Faults& faults) const;
  void encode(Encoder& encoder) const;
  static bool keeps(const Symmetry&, const Board&) { return true; }
  static std::optional<long> reach(long) { return std::nullopt; }
};

/// A number of others that each piece attacks.
struct Degree {
  Interval victims;

  [[nodiscard]] std::string words() const;
  void check(const CheckedPlacement& checked, Faults& faults) const;
  void encode(Encoder& encoder) const;
  static bool keeps(const Symmetry&, const Board&) { return true; }
  static std::optional<long> reach(long move_rows) { return move_rows; }
};

/// Of every two pieces, one attacks the other.
struct Clique {
  static std::string words();
  static void check(const CheckedPlacement& checked, Faults& faults);
  static void encode(Encoder& encoder);
  static bool keeps(const Symmetry&, const Board&) { return true; }
  static std::optional<long> reach(long) { return std::nullopt; }
};

/// There is a piece, and attacks join all the pieces.
struct Connected {
  static std::string words();
  static void check(const CheckedPlacement& checked, Faults& faults);
  static void encode(Encoder& encoder);
  static bool keeps(const Symmetry&, const Board&) { return true; }
  static std::optional<long> reach(long) { return std::nullopt; }
};

/// A number of pieces for each row, column or diagonal that has a free square.
struct Quota {
  std::optional<Interval> per_row;
  std::optional<Interval> per_column;
  std::optional<Interval> per_diagonal;

  /// The free squares of each line that has a quota, with that quota.
  [[nodiscard]] std::vector<std::pair<Interval, std::vector<int>>> lines(const Board& board) const;

  [[nodiscard]] std::string words() const;
  void check(const CheckedPlacement& checked, Faults& faults) const;
  void encode(Encoder& encoder) const;
  [[nodiscard]] bool keeps(const Symmetry& symmetry, const Board& board) const;
  [[nodiscard]] std::optional<long> reach(long move_rows) const;
};

/// A number of pieces for each region.
struct Regions {
  std::vector<int> region_at;  ///< for each square; -1 if it is in none
  std::vector<std::string> names;
  Interval pieces;

  /// The squares of each region.
  [[nodiscard]] std::vector<std::vector<int>> squares() const;
  [[nodiscard]] std::string words() const;
  [[nodiscard]] std::string details() const;
  void check(const CheckedPlacement& checked, Faults& faults) const;
  void encode(Encoder& encoder) const;
  [[nodiscard]] bool keeps(const Symmetry& symmetry, const Board& board) const;
  static std::optional<long> reach(long) { return std::nullopt; }
};

/// The groups form armies, and no piece attacks one of another army. The board has no fixed pieces, but a
/// group may have squares that it must use.
struct Apart {
  std::vector<int> army_of;  ///< the army of each group
  Placement pinned;

  static std::string words();
  [[nodiscard]] std::string details() const;
  void check(const CheckedPlacement& checked, Faults& faults) const;
  void encode(Encoder& encoder) const;
  [[nodiscard]] bool keeps(const Symmetry& symmetry, const Board& board) const;
  static std::optional<long> reach(long) { return std::nullopt; }
};

/// Taking away any new piece (`is_minimal`), or adding any (`is_maximal`), breaks one of the other rules.
struct Extremal {
  static constexpr long most_squares = 10'000;  ///< since each square is tried in turn
  bool is_minimal = false;
  bool is_maximal = false;

  [[nodiscard]] std::string words() const;
  void check(const CheckedPlacement& checked, Faults& faults) const;
  void encode(Encoder& encoder) const;
  static bool keeps(const Symmetry&, const Board&) { return true; }
  static std::optional<long> reach(long move_rows) { return 2 * move_rows; }
};

using Rule = std::variant<Cover, Unattacked, Degree, Clique, Connected, Quota, Regions, Apart, Extremal>;

inline std::string words_of(const Rule& rule) {
  return std::visit([](const auto& each) { return each.words(); }, rule);
}

/// The first of the rules that is of this kind, or null.
template <class Kind>
const Kind* find_rule(const std::vector<Rule>& rules) {
  for (const Rule& rule : rules) {
    if (const Kind* found = std::get_if<Kind>(&rule)) return found;
  }
  return nullptr;
}

}  // namespace truce
