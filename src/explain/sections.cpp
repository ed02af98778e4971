// Counts attacking pairs by their bounding boxes, called sections. Each pair has exactly one section, so it
// is enough to count the places where each size of section fits.

#include <fmt/format.h>

#include <map>

#include "explain/chapter.hpp"

namespace truce::explanation {
namespace {

// Draws a section of this size, and marks the two squares of each of its pairs with a letter of their own.
Cells picture(Square size, const std::vector<Square>& offsets) {
  Cells cells = draw(size.row, size.column, [](Square) { return "."; });
  for (std::size_t i = 0; i < offsets.size(); ++i) {
    const int start = offsets[i].column < 0 ? size.column - 1 : 0;
    cells[0][start] = cells[offsets[i].row][start + offsets[i].column] =
        std::string(1, static_cast<char>('A' + i));
  }
  return cells;
}

}  // namespace

Chapter by_sections(const Pairs& pairs, Page& page) {
  constexpr std::size_t most_pictures = 8;
  std::map<Square, std::vector<Square>> sections;  // by size, one offset for each pair
  for (const Square offset : pairs.offsets) {
    if (offset > Square{0, 0}) sections[{offset.row + 1, std::abs(offset.column) + 1}].push_back(offset);
  }
  const Polynomial rows = pairs.in_n ? Polynomial::variable('n') : pairs.rows;
  const Polynomial columns = pairs.in_n ? rows : pairs.columns;

  Chapter chapter{0, pairs.reach};
  Derivation::Boards pictures;
  Derivation::Table table{{{"Section", "Pairs in each", "Places where it fits", "Pairs"}}};
  std::vector<Notation> terms;
  Polynomial all_places;
  for (const auto& [size, offsets] : sections) {
    const std::string name = fmt::format("{}x{}", size.row, size.column);
    if (pictures.boards.size() < most_pictures && std::max(size.row, size.column) <= widest_drawing) {
      pictures.captions.push_back(name);
      pictures.boards.push_back(picture(size, offsets));
    }
    const Polynomial places = (rows - (size.row - 1)) * (columns - (size.column - 1));
    all_places += places;
    chapter.pairs += places * std::ssize(offsets);
    terms.push_back(math_of(places * std::ssize(offsets)));
    table.cells.push_back(
        {name, std::to_string(offsets.size()), math_of(places).text(), terms.back().text()});
  }
  page.heading("Sliding the smallest rectangles");
  page.say(
      "The minimal section of an attacking pair is the smallest rectangle of squares that holds both. Every "
      "pair has exactly one.");
  page.tell(fmt::format("These are the sections of the {}, with each pair under its own letter.", pairs.name),
            fmt::format("Draw the sections of the {}, and mark the pairs in each.", pairs.name));
  page.working(pictures);
  page.tell(fmt::format("A section of r rows and c columns can slide to ({} - r + 1)*({} - c + 1) places{}.",
                        math_of(rows).text(), math_of(columns).text(),
                        pairs.in_n ? fmt::format(", provided that n >= {}", pairs.reach) : ""),
            "To how many places on the board can each of them slide?");
  page.table(table, 0);
  page.say("So the board has h minimal sections, and they hold f pairs.");
  page.result(pairs.call("h"), math_of(all_places));
  page.working(Derivation::Equation{pairs.call("f"), sum_of(terms)});
  page.result(pairs.call("f"), math_of(chapter.pairs));
  return chapter;
}

}  // namespace truce::explanation
