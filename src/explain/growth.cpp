// Counts attacking pairs by a telescoping sum: count the pairs that a new row and column bring, and add those
// differences up from a small board.

#include <fmt/format.h>

#include <map>

#include "explain/chapter.hpp"

namespace truce::explanation {
namespace {

// The squares of the new row and column are sorted into types by the pairs that they bring. A pair of two new
// squares must be counted only once. It goes to the square that is farther from the corner which the row and
// column share, or in a tie to the one in the row.
struct Type {
  int counted_elsewhere = 0;
  int new_pairs = 0;
  friend auto operator<=>(const Type&, const Type&) = default;
};

bool is_new(Square square, int side) {
  return square.row == side - 1 || square.column == side - 1;
}

Type type_of(const Pairs& pairs, Square square, int side) {
  const auto precedence = [](Square s) { return std::pair(s.row + s.column, s.column); };
  Type type;
  for (const Square other : pairs.conflicts(square, side, side)) {
    ++(is_new(other, side) && precedence(other) < precedence(square) ? type.counted_elsewhere
                                                                     : type.new_pairs);
  }
  return type;
}

// The new squares of each type.
std::map<Type, long> census(const Pairs& pairs, int side) {
  std::map<Type, long> squares;
  for (int i = 0; i < side; ++i) {
    ++squares[type_of(pairs, {side - 1, i}, side)];
    if (i < side - 1) ++squares[type_of(pairs, {i, side - 1}, side)];
  }
  return squares;
}

long new_pairs_at(const Pairs& pairs, int side) {
  long total = 0;
  for (const auto& [type, squares] : census(pairs, side)) total += type.new_pairs * squares;
  return total;
}

// Once the side is past twice the longest move, a longer side only adds squares that are far from both ends
// of the new row and column. So the number of squares of each type is linear in n.
std::map<Type, Polynomial> census_in_n(const Pairs& pairs) {
  const int side = 2 * pairs.reach + 2;
  std::map<Type, long> next = census(pairs, side + 1);
  std::map<Type, Polynomial> squares;
  for (const auto& [type, count] : census(pairs, side))
    squares[type] = Polynomial::through({count, next[type]}, 'n', side, 1);
  return squares;
}

int least_side_with(const Pairs& pairs, const std::map<Type, Polynomial>& types) {
  const auto holds_at = [&](int side) {
    std::map<Type, long> actual = census(pairs, side);
    for (const auto& [type, squares] : types) {
      if (squares.at(side) != actual[type]) return false;
    }
    return actual.size() == types.size();
  };
  int side = 2 * pairs.reach + 2;
  while (side > 1 && holds_at(side - 1)) --side;
  return side;
}

void telescope_in_n(const Pairs& pairs, const Polynomial& difference, Chapter& chapter, Page& page) {
  const int base = chapter.valid_from - 1;
  const Rational start = pairs.count_on(base);
  const Rational next = start + difference.at(base + 1);
  chapter.pairs = Polynomial::through({start, next, Rational(next + difference.at(base + 2))}, 'n', base, 1);
  const Polynomial terms = Polynomial::variable('n') - base;
  const Notation sum =
      product_of({math_of(terms), sum_of({math_of(difference.at(base + 1)), math_of(difference)})});
  page.tell(fmt::format("Add these differences for the sides from {} to n. On the left, everything cancels "
                        "but f(n) - f({}), and f({}) = {} by a direct count. On the right is an arithmetic "
                        "series: the number of terms, times the first term plus the last, over 2.",
                        base + 1, base, base, start.get_str()),
            fmt::format("Count f({}) directly, and add the differences for the sides from {} to n.", base,
                        base + 1));
  page.working(Derivation::Equation{"f(n)", sum_of({math_of(start), quotient_of(sum, numeral_of(2))})});
  page.result("f(n)", math_of(chapter.pairs));
}

void add_up_given(const Pairs& pairs, Chapter& chapter, Page& page) {
  Derivation::Table table{{{"Side", "New pairs", "f"}}};
  for (int side = 1; side <= pairs.rows; ++side) {
    const long difference = new_pairs_at(pairs, side);
    chapter.pairs += difference;
    table.cells.push_back({std::to_string(side), std::to_string(difference), math_of(chapter.pairs).text()});
  }
  page.say("The same count for each side, from an empty board, adds up to the answer.");
  page.table(table, 1);
  page.result(pairs.call("f"), math_of(chapter.pairs));
}

}  // namespace

Chapter by_growth(const Pairs& pairs, Page& page) {
  const int side = pairs.in_n ? 2 * pairs.reach + 3 : pairs.rows;
  const std::map<Type, long> shown = census(pairs, side);
  const std::map<Type, Polynomial> types =
      pairs.in_n ? census_in_n(pairs) : std::map<Type, Polynomial>(shown.begin(), shown.end());
  const auto name_of = [&](Type type) {
    std::string name = file_name(std::distance(types.begin(), types.find(type)));
    for (char& letter : name) letter += 'A' - 'a';
    return name;
  };

  Chapter chapter{0, pairs.in_n ? least_side_with(pairs, types) : 0};
  page.heading("Growing the board");
  page.say(
      fmt::format("Grow the board by a bottom row and a right column, which brings {} new squares. Every new "
                  "pair has a piece on one of them. The new squares are of a few types{}.",
                  pairs.in_n ? "2*n-1" : std::to_string(std::max(0, 2 * side - 1)),
                  pairs.in_n ? fmt::format(", the same for every n >= {}", chapter.valid_from) : ""));
  if (side > 0 && side <= widest_drawing) {
    const auto cell = [&](Square square) {
      return is_new(square, side) ? name_of(type_of(pairs, square, side)) : ".";
    };
    page.show({{fmt::format("The new squares of {0}x{0}", side)}, {draw(side, side, cell)}});
  }

  page.say(
      "A pair with both pieces on new squares must be counted only once, so we count it at the square that "
      "is farther from the bottom right corner. The new pairs from a square are its attacks, less those that "
      "are counted elsewhere. Multiply that by the number of squares of its type.");
  Derivation::Table table{
      {{"Type", "Attacks", "Counted elsewhere", "New pairs each", "Squares", "New pairs"}}};
  std::vector<Notation> terms;
  Polynomial difference;
  for (const auto& [type, squares] : types) {
    difference += squares * type.new_pairs;
    terms.push_back(math_of(squares * type.new_pairs));
    table.cells.push_back({name_of(type), std::to_string(type.new_pairs + type.counted_elsewhere),
                           std::to_string(type.counted_elsewhere), std::to_string(type.new_pairs),
                           math_of(squares).text(), terms.back().text()});
  }
  const std::string left =
      pairs.in_n ? "f(n) - f(n-1)" : fmt::format("f({}) - f({})", side, std::max(0, side - 1));
  page.table(table, 1);
  page.working(Derivation::Equation{left, sum_of(terms)});
  page.result(left, math_of(difference));
  pairs.in_n ? telescope_in_n(pairs, difference, chapter, page) : add_up_given(pairs, chapter, page);
  return chapter;
}

}  // namespace truce::explanation
