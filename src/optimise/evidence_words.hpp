// Formats the lists of numbers that several parts of a certificate use.
#pragma once

#include <fmt/ranges.h>

#include <string>
#include <vector>

#include "model/symmetry.hpp"

namespace truce {

inline std::string list_of(const std::vector<int>& numbers) {
  return fmt::format("{}{};", fmt::join(numbers, " "), numbers.empty() ? "" : " ");
}

/// The image of each square in turn. A square that is not free is left where it is.
inline std::string images_under(const Symmetry& symmetry, const Board& board) {
  std::vector<int> images(board.size());
  for (int square = 0; square < board.size(); ++square)
    images[square] = board.at(square) == Terrain::free ? apply(symmetry, board, square) : square;
  return list_of(images);
}

}  // namespace truce
