// Parses the squares of --holes, --walls and --fixed: names such as b4, or pairs of a row and a column. In a
// box they may be coordinates in brackets, and on a graph they are the names of vertices.
#pragma once

#include <map>

#include "question/drawings.hpp"

namespace truce {

struct Listing {
  std::string word;
  Square square;
  std::optional<Piece> piece{};  ///< set if the word starts with a piece's letter, as in Qd5
};

class ListedSquares {
 public:
  ListedSquares(const Question& question, const Board& board, const Note& note);

  /// The squares that this option lists. Throws InputError if one is off the board.
  const std::vector<Listing>& of(const std::string& option);

  std::size_t count_of(const std::string& option) { return listings_[option].size(); }

 private:
  void read(const std::string& option, const std::string& text, std::vector<Square>& pairs);
  void read_vertices(const std::string& option, const std::string& text);
  void read_in_box(const std::string& option, const std::string& text, int origin);

  const Board& board_;
  std::map<std::string, std::vector<Listing>> listings_;
};

/// The two halves of each item of `--clues`.
struct ClueWords {
  std::string squares;  ///< as a list
  std::vector<std::string> numbers;
};
ClueWords split_clues(const std::string& text);

/// Whether those options give any square as numbers.
bool numbers_a_square(const Question& question);

/// Throws InputError for a run of numbers without brackets that does not show where each pair ends.
void require_plain_pairs(const Question& question);

}  // namespace truce
