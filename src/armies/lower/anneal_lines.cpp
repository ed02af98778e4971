// Simulated annealing on the assignment of lines to armies. A step gives one army a line, or all the lines
// through a square. The second kind lets an army with no piece nearby gain one, which single lines could do
// only by a long run of luck.

#include <span>

#include "armies/lower/anneal.hpp"

namespace truce::armies {
namespace {

constexpr double seconds_per_line_recoloured = 4e-8;
constexpr double seconds_per_square_of_line_recoloured = 8e-9;

class LineAnnealer {
 public:
  explicit LineAnnealer(Pass& pass)
      : pass_(pass),
        colouring_(pass),
        families_(pass.army_board.families.size()),
        lines_at_(pass.army_board.board.size() * families_) {
    const ArmyBoard& army_board = pass.army_board;
    for (std::size_t f = 0; f < families_; ++f) {
      const auto first = static_cast<int>(squares_on_.size());
      squares_on_.resize(first + army_board.families[f].lines);
      for (const int square : army_board.squares) {
        const int line = lines_at_[square * families_ + f] = first + army_board.families[f].line_at[square];
        squares_on_[line].push_back(square);
      }
    }
    holders_.resize(squares_on_.size());
    for (int& holder : holders_) holder = pass.random.pick(pass.goal.armies());
    for (int army = 0; army < pass.goal.armies(); ++army) {
      for (const int square : pass.start[army]) {
        for (const int line : lines_at(square)) holders_[line] = army;
      }
    }
    for (const int square : army_board.squares) {
      const int army = holders_[lines_at(square)[0]];
      if (holds(square, army)) colouring_.set(square, army);
    }
    colouring_.note();
  }

  ArmySquares run(const Run& run) {
    const double length = static_cast<double>(lines_at_.size()) / static_cast<double>(holders_.size());
    cool(pass_, pass_.work / (seconds_per_line_recoloured + seconds_per_square_of_line_recoloured * length),
         colouring_, run, [&](double temperature) { step(temperature); });
    return colouring_.best();
  }

 private:
  [[nodiscard]] std::span<const int> lines_at(int square) const {
    return {&lines_at_[square * families_], families_};
  }

  [[nodiscard]] bool holds(int square, int army) const {
    int differences = 0;
    for (const int line : lines_at(square)) differences |= holders_[line] ^ army;
    return differences == 0;
  }

  void step(double temperature) {
    Random& random = pass_.random;
    const int army = random.pick(pass_.goal.armies());
    const int single = random.pick(holders_.size());
    const std::span<const int> lines =
        random.pick(4) == 0 ? lines_at(pass_.army_board.squares[random.pick(pass_.army_board.size())])
                            : std::span(&single, 1);

    // Lines change hands one at a time, so a square is lost with its first and won with its last.
    taken_.clear();
    double gain = 0;
    int won = 0;
    for (const int line : lines) {
      const int loser = holders_[line];
      if (loser == army) continue;
      int lost = 0;
      for (const int square : squares_on_[line]) lost += holds(square, loser) ? 1 : 0;
      holders_[line] = army;
      for (const int square : squares_on_[line]) won += holds(square, army) ? 1 : 0;
      gain += colouring_.gain(loser, -lost);
      taken_.emplace_back(line, loser);
    }
    if (!accepts(gain + colouring_.gain(army, won), temperature, random)) {
      for (const auto& [line, loser] : taken_) holders_[line] = loser;
      return;
    }
    for (const auto& [line, loser] : taken_) {
      for (const int square : squares_on_[line]) {
        const int colour = holds(square, army) ? army : Colouring::empty;
        if (colouring_[square] != colour) colouring_.set(square, colour);
      }
    }
    colouring_.note();
  }

  Pass& pass_;
  Colouring colouring_;
  std::size_t families_;
  std::vector<int> lines_at_;  // for each square, its line in each family
  std::vector<std::vector<int>> squares_on_;
  std::vector<int> holders_;
  std::vector<std::pair<int, int>> taken_;  // in this step: the line and who lost it
};

}  // namespace

ArmySquares anneal_lines(Pass pass, const Run& run) {
  return LineAnnealer(pass).run(run);
}

}  // namespace truce::armies
