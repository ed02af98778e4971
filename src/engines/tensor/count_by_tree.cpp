// Counting by tensor network contraction. It suits sparse graphs that have no narrow order for a sweep.
//
// There is a tensor for each variable, with its weight, and one for each pair in conflict (conflicts.hpp).
// The network is contracted modulo a few primes. To count by size, a piece is given the weight x, and the
// polynomial is interpolated from as many values of x as it has terms. The cost is exponential in the graph's
// treewidth.

#include <cmath>
#include <numeric>

#include "base/flint.hpp"
#include "engines/tensor/conflicts.hpp"
#include "engines/tensor/contract.hpp"
#include "model/identity.hpp"
#include "plan/method.hpp"
#include "plan/residues.hpp"
#include "rules/encode.hpp"

#include <flint/nmod_poly.h>
#include <flint/ulong_extras.h>

namespace truce {
namespace {

constexpr double seconds_per_tree_link = 3e-6;  // to find a first tree

using pb::value_of;
using pb::variable_of;
using tree::Conflicts;

// The leaves are the variables, then the conflicting pairs, and then the scalar 1, so that a leaf exists.
class TensorNetwork {
 public:
  explicit TensorNetwork(Conflicts conflicts)
      : conflicts_(std::move(conflicts)), barred_(2 * conflicts_.variables) {
    std::erase_if(conflicts_.pairs, [&](Conflicts::Pair pair) {
      return pair.first == pair.second && (barred_[pair.first] = true);
    });
    for (Conflicts::Pair& pair : conflicts_.pairs) pair = std::minmax({pair.first, pair.second});
  }

  [[nodiscard]] std::optional<tree::Tree> first_tree() const {
    std::vector<tree::Axes> leaves(conflicts_.variables);
    for (const auto& [a, b] : conflicts_.pairs) {
      leaves.push_back({variable_of(a), variable_of(b)});
      for (const int variable : {variable_of(a), variable_of(b)}) leaves[variable] = {variable};
    }
    leaves.emplace_back();
    return tree::greedy_tree(std::move(leaves), conflicts_.variables);
  }

  // `power(k)` is the weight of k pieces.
  template <class Power>
  [[nodiscard]] tree::LeafEntries leaves_of(const tree::Tree& tree, Power power) const {
    return [this, &tree, power](int leaf) -> std::vector<long> {
      if (leaf < conflicts_.variables) {
        const long weight = leaf < std::ssize(conflicts_.pieces) ? power(conflicts_.pieces[leaf])
                            : leaf >= conflicts_.first_negative  ? -1
                                                                 : 1;
        const long if_false = barred_[pb::literal_of(leaf, false)] ? 0 : 1;
        const long if_true = barred_[pb::literal_of(leaf)] ? 0 : weight;
        if (tree.nodes[leaf].indices.empty()) return {if_false + if_true};
        return {if_false, if_true};
      }
      if (leaf - conflicts_.variables == std::ssize(conflicts_.pairs)) return {1};
      const auto [a, b] = conflicts_.pairs[leaf - conflicts_.variables];
      std::vector<long> entries(4, 1);
      entries[(value_of(a) ? 1 : 0) + (value_of(b) ? 2 : 0)] = 0;
      return entries;
    };
  }

 private:
  Conflicts conflicts_;
  std::vector<bool> barred_;  // the literals that must be false
};

// The coefficients of the polynomial that has these values at 1, 2 and so on.
CountsBySize coefficients_from(const std::vector<unsigned long>& values, unsigned long prime) {
  std::vector<unsigned long> points(values.size());
  std::iota(points.begin(), points.end(), 1);
  flint::Owned<nmod_poly_struct, nmod_poly_clear> polynomial(nmod_poly_init, prime);
  nmod_poly_interpolate_nmod_vec(polynomial, points.data(), values.data(), std::ssize(values));
  CountsBySize coefficients;
  for (long k = 0; k < std::ssize(values); ++k)
    coefficients.emplace_back(nmod_poly_get_coeff_ui(polynomial, k));
  return coefficients;
}

// No count is above `bound`, and no placement has more than `most_pieces` pieces.
struct Ceilings {
  Integer bound;
  long most_pieces;
};

// Sah, Sawhney, Stoner and Zhao (2019): a graph has at most the product, over its edges, of
// (2^a + 2^b - 1)^(1/ab) independent sets, where a and b are the degrees of the ends, times 2 for each
// isolated vertex. The logarithms are rounded, so a margin is added that is far larger than their errors.
Integer most_independent_sets(const Graph& graph) {
  double bits = 0;
  for (const std::vector<int>& neighbours : graph) {
    const auto a = static_cast<double>(neighbours.size());
    bits += neighbours.empty() ? 1 : 0;
    for (const int other : neighbours) {
      const auto b = static_cast<double>(graph[other].size());
      const double larger = std::max(a, b);
      bits += (larger + std::log2(1 + std::exp2(-std::abs(a - b)) - std::exp2(-larger))) / (2 * a * b);
    }
  }
  bits = bits * (1 + 1e-6) + 0.01;
  return (Integer(std::ceil(std::exp2(20 + bits - std::floor(bits)))) << static_cast<unsigned long>(bits) >>
          20) +
         1;
}

template <class Form>
std::optional<Plan> plan_contraction(const Planning<Form>& planning, Conflicts conflicts,
                                     const Ceilings& ceilings) {
  const Problem& problem = planning.problem;
  const auto network = std::make_shared<const TensorNetwork>(std::move(conflicts));
  std::optional<tree::Tree> first = network->first_tree();
  if (!first) return std::nullopt;
  const long points = problem.size_mode == SizeMode::any ? 1 : ceilings.most_pieces + 1;
  const double primes = residues_needed(ceilings.bound, tree::prime_bits);
  // On a long, thin graph nearly every tensor has small numbers, so one exact pass beats one for each prime.
  constexpr double primes_for_an_exact_pass = 20;
  if (problem.size_mode == SizeMode::any && primes > primes_for_an_exact_pass &&
      first->cost().seconds < 2 * seconds_per::tensor_step * static_cast<double>(first->nodes.size())) {
    const Cost cost{first->cost().seconds * (primes_for_an_exact_pass / 4 + primes / 100),
                    first->cost().bytes * primes};
    return Plan{
        cost, [network, thin = std::make_shared<const tree::Tree>(std::move(*first))](Run& run) {
          const ScopedLimits limits(&run);
          return CountsBySize{tree::contract(*thin, network->leaves_of(*thin, [](int) { return 1L; }))};
        }};
  }
  const double repeats = primes * static_cast<double>(points);
  const auto best =
      std::make_shared<const tree::Tree>(tree::annealed(std::move(*first), repeats, planning.to_beat));
  const Cost each = best->cost();
  constexpr double most_bytes_on_each_thread = 1e9;
  const Pace pace = each.bytes > most_bytes_on_each_thread ? Pace::in_turn : Pace::together;
  return Plan{
      {repeats * each.seconds, each.bytes * (pace == Pace::together ? 2 : 1)}, [=](Run& run) {
        const auto count_modulo = [&](unsigned long prime) {
          const ScopedLimits limits(&run);
          std::vector<unsigned long> values;
          for (long x = 1; x <= points; ++x) {
            const auto power = [&](int pieces) { return static_cast<long>(n_powmod2(x, pieces, prime)); };
            values.push_back(tree::contract(*best, network->leaves_of(*best, power), prime));
          }
          return coefficients_from(values, prime);
        };
        return select(problem, count_by_residues(run, Fingerprint("tree", identity_of(problem)),
                                                 ceilings.bound, tree::prime_bits, pace, count_modulo));
      }};
}

// On a plane a sweep is always better, so there the tree is a last resort.
template <class Form>
bool is_worth_planning(const Planning<Form>& planning, double links) {
  constexpr double most_links = 5e6;
  const Problem& problem = planning.problem;
  return problem.has_one_group() && problem.weights.empty() && links <= most_links &&
         (std::isinf(planning.to_beat) ||
          (!problem.board.is_plane() && seconds_per_tree_link * links < planning.to_beat));
}

}  // namespace

// A placement has at most one site from each clique.
std::optional<Plan> plan_tree(const PairPlanning& planning) {
  const PairProblem& problem = planning.problem;
  if (!problem.attacks.is_peace() || !is_worth_planning(planning, SiteGraph::link_bound(problem)))
    return std::nullopt;
  const std::shared_ptr<const SiteGraph> graph = sites_for(planning);
  if (!graph) return std::nullopt;
  if (graph->fixed_attacks > 0) return Plan{{}, [](Run&) { return CountsBySize{}; }};
  Ceilings ceilings{1, 0};
  for (const std::vector<int>& clique : graph->cliques()) {
    tick(mpz_size(ceilings.bound.get_mpz_t()));
    ceilings.bound *= clique.size() + 1;
    int heaviest = 0;
    for (const int site : clique) heaviest = std::max(heaviest, graph->sites[site].weight());
    ceilings.most_pieces += heaviest;
  }
  ceilings.bound = std::min(ceilings.bound, most_independent_sets(graph->neighbours));
  return plan_contraction(planning, tree::conflicts_of(*graph), ceilings);
}

std::optional<Plan> plan_general_tree(const Planning<Problem>& planning) {
  const Problem& problem = planning.problem;
  const bool has_own_tree = PairProblem::fits(problem) && problem.attacks.is_peace();
  if (has_own_tree || !may_encode(problem) || !is_worth_planning(planning, length_bound(problem)))
    return std::nullopt;
  std::shared_ptr<const pb::PbFormula>& encoded = planning.cache.formula;
  if (!encoded) encoded = std::make_shared<pb::PbFormula>(encode(problem).formula);
  std::optional<Conflicts> conflicts = tree::conflicts_of(*encoded);
  if (!conflicts) return std::nullopt;
  return plan_contraction(planning, std::move(*conflicts),
                          {Integer(1) << encoded->site_count(), problem.board.open_area().get_si()});
}

}  // namespace truce
