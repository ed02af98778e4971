// Explains the largest equal armies: the construction in pictures, and the argument for the bound.

#include <fmt/format.h>

#include <algorithm>

#include "armies/formulas.hpp"
#include "base/expression.hpp"
#include "check/claims.hpp"
#include "explain/chapter.hpp"
#include "model/statement.hpp"
#include "syntax/pieces.hpp"
#include "truce/error.hpp"

namespace truce {
namespace {

using namespace explanation;

// The placement that a theorem (armies/formulas.hpp) builds on one board. It is trimmed to equal armies, and
// then checked.
class Example {
 public:
  Example(const armies::ArmyTheorem& theorem, const Piece& piece, int side, Run& run) : side_(side) {
    const armies::ArmyBoard army_board({side, side}, piece);
    const armies::ArmySquares camps = theorem.build(army_board, run);
    size_ = std::ssize(std::ranges::min(camps, {}, &std::vector<int>::size));
    placement_ =
        checked_armies(army_board.board, piece, camps, std::vector(camps.size(), size_), "a construction");
  }

  [[nodiscard]] long size() const { return size_; }

  void add_to(Derivation::Boards& boards, bool is_empty) const {
    Cells cells(side_, std::vector<std::string>(side_, "."));
    for (std::size_t army = 0; army < placement_.size() && !is_empty; ++army) {
      for (const Square square : placement_[army]) cells[square.row][square.column] = army_letters[army];
    }
    boards.captions.push_back(
        fmt::format("{0}x{0}: armies of {1}", side_, is_empty ? "____" : std::to_string(size_)));
    boards.boards.push_back(std::move(cells));
  }

 private:
  int side_;
  long size_ = 0;
  Placement placement_;
};

Derivation::Table check_of(const armies::ArmyTheorem& theorem, const Piece& piece, int first_side, Run& run) {
  constexpr int sides = 5;
  const std::optional<Math>& expression = theorem.formula.expression;
  Derivation::Table table{
      {{"Board", "The construction", expression ? "The formula" : "Its share of the board"}}};
  for (int side = first_side; side < first_side + sides; ++side) {
    const long size = Example(theorem, piece, side, run).size();
    const Integer value =
        expression ? Expression(expression->text, "a law").whole_value({{'n', side}}) : size;
    if (theorem.formula.proved && value != size)
      throw InternalError(fmt::format("a construction disagrees with its formula on {0}x{0}", side));
    table.cells.push_back(
        {fmt::format("{0}x{0}", side), std::to_string(size),
         expression ? value.get_str() : fmt::format("{:.4f}", static_cast<double>(size) / side / side)});
  }
  return table;
}

}  // namespace

Derivation explain_armies(const Piece& piece, int armies, std::optional<long> side, bool is_worksheet,
                          Run& run) {
  constexpr int most_drawn_armies = 26;
  if (armies > most_drawn_armies)
    throw InputError(fmt::format("explain has a limit of {} armies; formula takes more", most_drawn_armies));
  if (side && (*side < 2 || *side > widest_drawing))
    throw InputError(
        fmt::format("explain draws armies on a side from 2 to {}; for any side, give n", widest_drawing));
  const armies::ArmyTheorem theorem = armies::theorem_for(piece, armies, run);
  const Formula& formula = theorem.formula;
  const int first_side = static_cast<int>(side.value_or(std::clamp(2 * armies + 1, 11, widest_drawing - 1)));
  Derivation::Boards pictures{{}, {}, Derivation::Boards::Shows::armies, letter_of(piece)};
  Example(theorem, piece, first_side, run).add_to(pictures, is_worksheet);
  if (!side) Example(theorem, piece, first_side + 1, run).add_to(pictures, is_worksheet);

  const std::string subject =
      fmt::format("{} equal {} of {}", armies, armies == 1 ? "army" : "armies", plural_of(piece.name()));
  Page page(fmt::format("How large can {} be, and live in peace?", subject), is_worksheet);
  page.say(
      fmt::format("Let a(n) be the largest size of {} on a board of n rows and n columns, where no piece "
                  "attacks one of another army. Pieces of one army may attack each other.",
                  subject));
  page.introduce(piece);
  page.heading("A placement");
  page.tell(theorem.construction, "Place armies that are as large as you can, with a letter for each.");
  page.show(pictures);
  page.heading("A bound");
  if (is_worksheet) page.say("Why can the armies not be much larger than yours?");
  for (const std::string& paragraph : theorem.bound) page.tell(paragraph);
  page.heading("The answer");
  if (is_worksheet) page.result("a(n)", {});
  for (Derivation::Block& block : statement_of(formula)) page.working(std::move(block));
  page.working(Derivation::Heading{"A check"});
  page.working(check_of(theorem, piece, first_side, run));
  return std::move(page).finish(formula.proved ? formula.expression : std::nullopt, formula.valid_from, {});
}

}  // namespace truce
