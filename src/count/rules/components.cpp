// Pieces in different components of the attack graph, such as bishops on the two colours, never meet. Under
// rules that are about attacks alone, each component is therefore counted on its own, with holes in place of
// the others. The counts, by pieces and by attacking pairs, then multiply as polynomials.

#include <algorithm>

#include "count/planner.hpp"
#include "model/attacks.hpp"
#include "run/records.hpp"

namespace truce {
namespace {

// Whether the rules are about one component at a time. "Minimal" and "maximal" are not if the components
// share a limit on attacking pairs, since the pairs in one then decide which changes are allowed in another.
bool splits(const Problem& problem) {
  constexpr long most_attacks = 12;
  constexpr long most_squares = 4096;
  const auto& [board, pieces, sizes, size_mode, attacks, xray, symmetry, modulus, rules, weights,
               is_pointwise] = problem;
  const bool is_shared = !attacks.is_peace() && !attacks.is_any();
  const auto is_local = [&](const Rule& rule) {
    const auto* each = std::get_if<Each>(&rule);
    return (each != nullptr && each->is_local() && !each->with_holes &&
            (each->is_passive || !each->object.has_empty)) ||
           (std::holds_alternative<Extremal>(rule) && !is_shared);
  };
  return pieces.size() == 1 && board.is_small(most_squares) && board.takes_as_plain(pieces[0]) &&
         board.fixed.empty() && symmetry.is_trivial() && weights.empty() && !is_pointwise &&
         (is_shared ? attacks.most <= most_attacks : !rules.empty()) && std::ranges::all_of(rules, is_local);
}

// The problem on each component, for every size.
std::vector<Problem> parts_of(const Problem& problem) {
  constexpr std::size_t most_components = 8;
  const Board& board = problem.board;
  Graph graph(board.size());
  for (int square = 0; square < board.size(); ++square) {
    if (board.at(square) == Terrain::free)
      graph[square] = conflicts_of(board, square, problem.piece(), problem.piece());
  }
  std::vector<std::vector<int>> components = components_of(graph);
  std::erase_if(components,
                [&](const std::vector<int>& squares) { return board.at(squares[0]) != Terrain::free; });
  if (components.size() < 2 || components.size() > most_components) return {};
  std::vector<Problem> parts(components.size(), problem);
  for (std::size_t i = 0; i < parts.size(); ++i) {
    for (int square = 0; square < board.size(); ++square) {
      if (board.at(square) == Terrain::free && !std::ranges::binary_search(components[i], square))
        parts[i].board.set(square, Terrain::hole);
    }
    parts[i].sizes[0] = std::min(problem.sizes[0], std::ssize(components[i]));
    parts[i].size_mode = problem.size_mode == SizeMode::any ? SizeMode::any : SizeMode::up_to;
  }
  return parts;
}

}  // namespace

std::optional<Plan> plan_components(const Planning<Problem>& planning) {
  constexpr double worth_splitting = 0.02;
  const Problem& problem = planning.problem;
  if (planning.to_beat < worth_splitting || !splits(problem)) return std::nullopt;
  std::vector<std::vector<Plan>> plans;  // for each component, by its number of attacking pairs
  Cost cost;
  for (Problem& part : parts_of(problem)) {
    plans.emplace_back();
    for (long pairs = 0; pairs <= (problem.attacks.is_any() ? 0 : problem.attacks.most); ++pairs) {
      if (!problem.attacks.is_any()) part.attacks = {pairs, pairs};
      cost += plans.back().emplace_back(planning.planner.plan_part(part, planning.run)).cost;
      if (cost.seconds > planning.to_beat) return std::nullopt;
    }
  }
  if (plans.empty()) return std::nullopt;
  return Plan{cost, [problem, plans](Run& run) {
                std::vector<CountsBySize> by_pairs{{1}};
                for (const std::vector<Plan>& component : plans) {
                  std::vector<CountsBySize> product(component.size());
                  for (std::size_t own = 0; own < component.size(); ++own) {
                    const CountsBySize counts = component[own].count(run);
                    for (std::size_t before = 0; before < by_pairs.size() && before + own < product.size();
                         ++before)
                      add_to(product[before + own], convolve(by_pairs[before], counts, problem.total_size()));
                  }
                  by_pairs = std::move(product);
                }
                CountsBySize counts;
                for (long pairs = problem.attacks.least; pairs < std::ssize(by_pairs); ++pairs)
                  add_to(counts, by_pairs[pairs]);
                return select(problem, std::move(counts));
              }};
}

}  // namespace truce
