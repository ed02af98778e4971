#include "optimise/guesses.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "rules/encode.hpp"

namespace truce {
namespace {

using heuristics::Ansatz;

// The orbits of the sites that pass the test.
template <class Test>
Ansatz orbits_of(const pb::PbFormula& formula, const Group& group, const Board& board, Test is_allowed) {
  std::map<std::pair<int, int>, std::vector<int>> orbits;
  for (int site = 0; site < formula.site_count(); ++site) {
    const int square = formula.sites[site].squares[0];
    tick(64);
    if (is_allowed(board.square(square)))
      orbits[{orbit_of(group, board, square)[0], formula.sites[site].group}].push_back(site);
  }
  Ansatz ansatz;
  for (auto& [first, sites] : orbits) ansatz.push_back(std::move(sites));
  return ansatz;
}

// Of the subgroups that one symmetry generates, only one of each conjugacy class is kept.
std::vector<Ansatz> forms_for(const Problem& problem, const pb::PbFormula& formula) {
  const Board& board = problem.board;
  std::vector<Ansatz> forms;
  const Group all = problem.symmetry.is_trivial() ? symmetries_of(problem, Among::few) : Group();
  std::set<Group> known{Group()};
  for (const Symmetry& symmetry : all.members()) {
    const Group group({symmetry});
    if (known.contains(group)) continue;
    for (const Symmetry& other : all.members()) known.insert(group.conjugate(other));
    forms.push_back(orbits_of(formula, group, board, [](Square) { return true; }));
  }
  // Riders that cover a board often leave every other line to their diagonals.
  if (board.is_plane() && find_sentence(problem.rules, &Each::is_cover) != nullptr &&
      problem.piece().is_plain() && problem.piece().rides(0, 1)) {
    for (const int parity : {0, 1}) {
      forms.push_back(orbits_of(formula, Group(), board, [&](Square square) {
        return square.row % 2 == parity && square.column % 2 == parity;
      }));
    }
  }
  std::erase_if(forms,
                [&](const Ansatz& form) { return form.empty() || form.size() == formula.sites.size(); });
  return forms;
}

bool may_repeat(const Problem& problem, const ObjectiveSpec& spec) {
  constexpr long shortest_side = 14;
  const auto is_local = [](const Rule& rule) {
    const auto* each = std::get_if<Each>(&rule);
    return (each != nullptr && each->is_local()) || std::holds_alternative<Extremal>(rule);
  };
  return problem.board.is_plane() && std::min(problem.board.rows, problem.board.columns) >= shortest_side &&
         problem.has_one_group() && problem.piece().is_plain() && problem.piece().is_short_range() &&
         spec.measure == Measure::pieces && problem.symmetry.is_trivial() &&
         (problem.attacks.is_any() || problem.attacks.is_peace()) &&
         std::ranges::all_of(problem.rules, is_local);
}

// The best placement on a small square torus, by its share of the squares. Any lattice of index n repeats on
// the torus of side n.
std::pair<int, pb::Values> best_tile(Problem problem, Sense sense) {
  constexpr int longest_side = 13;
  constexpr double seconds_per_term = 3e-6;
  const auto shortest =
      static_cast<int>(2 * std::max(problem.piece().reach().down, problem.piece().reach().across) + 1);
  const long sign = sense == Sense::least ? 1 : -1;
  std::pair<int, pb::Values> best;
  long best_pieces = 0;
  for (int side = shortest; side <= longest_side; ++side) {
    problem.board = {side, side, Wrap::torus};
    pb::Minimisation torus{encode(problem).formula};
    std::vector<pb::Term> pieces = torus.formula.pieces_of(0);
    for (pb::Term& term : pieces) term.weight = sign;
    torus.minimise(pieces);
    const std::optional<pb::Values> found = heuristics::weighting_search(torus, Random(0))(
        torus.objective.total(), 0, ticks_in(seconds_per_term * torus.formula.length()));
    const long count =
        found ? std::count(found->begin(), found->begin() + torus.formula.site_count(), true) : 0;
    if (found &&
        (best.first == 0 || sign * count * best.first * best.first < sign * best_pieces * side * side))
      std::tie(best, best_pieces) = std::pair(std::pair(side, *found), count);
  }
  return best;
}

// The tile is laid at each offset that gives another pattern.
std::vector<pb::Values> tilings_for(const Problem& problem, Sense sense, const pb::PbFormula& formula) {
  const auto [side, tile] = best_tile(problem, sense);
  std::vector<pb::Values> tilings;
  for (int offset = 0; offset < side * side; ++offset) {
    pb::Values values;
    tick(4 * formula.sites.size());
    for (const Site& site : formula.sites) {
      const Square square = problem.board.square(site.squares[0]);
      values.push_back(tile[(square.row + offset / side) % side * side + (square.column + offset) % side]);
    }
    if (std::ranges::count(tilings, values) == 0) tilings.push_back(std::move(values));
  }
  return tilings;
}

}  // namespace

heuristics::Guesses guesses_for(const Problem& problem, const ObjectiveSpec& spec,
                                const pb::PbFormula& formula) {
  return {forms_for(problem, formula),
          may_repeat(problem, spec) ? tilings_for(problem, spec.sense, formula) : std::vector<pb::Values>()};
}

}  // namespace truce
