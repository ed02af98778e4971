// The attacks in one placement, as the checker finds them. The rules are checked against these.
#pragma once

#include <fmt/format.h>

#include <string>
#include <vector>

#include "check/checker.hpp"
#include "model/objective_spec.hpp"
#include "model/problem.hpp"

namespace truce {

struct Fault {
  std::string words;
  std::vector<int> squares{};  ///< where it shows
  bool is_shortfall = false;   ///< more pieces might mend it
};

/// What breaks the rules in a placement.
class Faults {
 public:
  /// Without `keeps_them`, it only records whether there is a fault.
  explicit Faults(bool keeps_them) : keeps_them_(keeps_them) {}

  /// `fault()` is called only if the fault is to be kept.
  template <class Maker>
  void add(Maker fault) {
    has_any_ = true;
    if (keeps_them_) all_.push_back(fault());
  }

  [[nodiscard]] bool has_any() const { return has_any_; }
  /// Whether it is pointless to look for more.
  [[nodiscard]] bool is_settled() const { return has_any_ && !keeps_them_; }
  [[nodiscard]] const std::vector<Fault>& all() const { return all_; }

 private:
  bool keeps_them_;
  bool has_any_ = false;
  std::vector<Fault> all_;
};

class CheckedPlacement {
 public:
  /// None of the new pieces may be misplaced. The arguments must outlive this object.
  CheckedPlacement(const Problem& to_check, const Placement& new_pieces);
  CheckedPlacement(const Problem&, Placement&&) = delete;

  const Problem& problem;
  const Board& board;
  const Placement& placement;
  Position position;           ///< the new pieces, each with its group as its army, and then the fixed ones
  std::vector<int> occupants;  ///< the member on each square, or -1
  std::vector<int> attackers;  ///< how many pieces attack each square
  /// The members that each member attacks, ascending, without blockers.
  std::vector<std::vector<int>> victims;

  /// Whether the square has no piece, and is free or a hole that counts.
  [[nodiscard]] bool is_empty(int square, bool with_holes) const;
  /// Each once, with holes.
  [[nodiscard]] std::vector<int> squares_attacked_by(int member) const;
  [[nodiscard]] std::vector<Square> unattacked() const;
  /// Whether one of two members attacks the other.
  [[nodiscard]] bool joins(int a, int b) const;
  [[nodiscard]] long attacking_pairs() const;
  /// The value of the objective. Weights must add up within a `long`.
  [[nodiscard]] long measure(const ObjectiveSpec& objective) const;
  /// The members that are not blockers.
  [[nodiscard]] std::vector<int> fighters() const;

  /// Such as "b4", and "the queen on b4".
  [[nodiscard]] std::string name_of_square(int square) const { return board.name_of(board.square(square)); }
  [[nodiscard]] std::string name_of_member(int member) const;
  [[nodiscard]] int square_of(int member) const { return board.index(position.members[member].square); }

  /// Checks the number of attacking pairs and the rules, but not the sizes or the symmetry. For a change that
  /// Extremal supposes, it checks only the rules that `survives_changes`.
  void judge(Faults& faults, bool is_a_change = false) const;
  [[nodiscard]] bool keeps_the_rules(bool is_a_change = false) const;
};

}  // namespace truce
