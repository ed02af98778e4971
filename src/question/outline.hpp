// What kind of results a question will have. Writers and front ends ask this, and never parse options
// themselves.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "model/objective_spec.hpp"
#include "truce/question.hpp"

namespace truce {

struct Outline {
  /// How the number of pieces is set.
  enum class Sizes { given, chosen, max, min, any, each };

  /// How `--read` makes one sequence of a two-way table.
  enum class Order { unsaid, rows, antidiagonals };

  /// Throws InputError if an option cannot be read.
  explicit Outline(const Question& question);

  Sizes sizes;  ///< `chosen` means `max` or `min` by default, since no size was given
  Sense sense;  ///< of the size that is to be found, or of the optimum
  Measure measure;
  bool has_bounds;             ///< its results are optima
  bool lists;                  ///< its results are placements, any number for each n
  bool asks_only_fit;          ///< every army has a given size
  std::vector<long> colors{};  ///< the numbers of armies that `-c` gives, unless they depend on m or n
  /// Which of m, n, k and c are given as a range or a list, even of one value, in that order. Of two, the
  /// first numbers the rows of a table.
  std::string axes{};
  bool is_triangle = false;          ///< the last of the axes, or `-k each`, has other values in each row
  std::optional<long> first_size{};  ///< A, for `-k A..max`, whose `sizes` are `each`
  Order order = Order::unsaid;

  [[nodiscard]] bool has_several(char axis) const { return axes.find(axis) != std::string::npos; }
  /// The axes, with k for `-k each`.
  [[nodiscard]] std::string axes_of_terms() const {
    return sizes == Sizes::each && !first_size ? axes + 'k' : axes;
  }
};

}  // namespace truce
