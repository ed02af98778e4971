// Exactly uniform draws of one peaceful piece in each row, by rejection.
//
// A try starts from a table of all the ways to fill the first few rows. If the piece keeps a column to
// itself, then row r has at most `columns - r` free squares. The try picks one of that many slots, and fails
// if the slot is past the last free square. So every placement has the same chance.
#pragma once

#include <optional>

#include "base/random.hpp"
#include "model/problem_forms.hpp"

namespace truce {

class RowSampler {
 public:
  static bool applies(const PairProblem& problem);
  explicit RowSampler(const PairProblem& problem);

  /// An estimate for one draw, which is infinite if it met no placement.
  [[nodiscard]] double seconds() const { return seconds_; }
  /// Nothing if it has failed for far longer than that.
  std::optional<Placement> draw(Random& random) const;

 private:
  static constexpr int longest_side = 32;
  using Columns = std::uint32_t;
  using Rows = std::array<Columns, longest_side>;
  using Choices = std::array<std::uint8_t, longest_side>;  // the column in each row

  [[nodiscard]] Columns free_in(int row, const Choices& above) const;
  [[nodiscard]] Choices start(std::size_t number) const;

  int rows_;
  int columns_;
  Rows safe_{};
  std::vector<Rows> conflicts_;  // of each square
  int first_rows_ = 0;
  std::size_t count_ = 1;             // of the ways to fill them
  std::vector<std::uint8_t> starts_;  // their columns
  double seconds_ = 0;
};

}  // namespace truce
