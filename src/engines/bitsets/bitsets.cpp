// Recognises the problems that the kernels take, and offers to count them.
#include "engines/bitsets/bitsets.hpp"

#include <cmath>
#include <set>

#include "engines/bitsets/attack_kernel.hpp"
#include "engines/bitsets/nogood_kernel.hpp"
#include "engines/bitsets/subtree_of.hpp"
#include "engines/bitsets/tally_kernel.hpp"
#include "engines/bitsets/unattacked_kernel.hpp"
#include "model/attacks.hpp"
#include "model/lines.hpp"
#include "plan/method.hpp"
#include "rules/encode.hpp"
#include "rules/encoding_context.hpp"

namespace truce {
namespace {

using bitsets::AttackRules;
using bitsets::NogoodRules;
using bitsets::Sites;
using SearchPointer = std::shared_ptr<const BitsetSearch>;

static_assert(BitsetSearch::most_sites == bitsets::WideSet::capacity);

SearchPointer search_in(const Problem& problem, Sites sites, std::shared_ptr<const void> kernel,
                        bitsets::Subtree::Pointer top) {
  return std::make_shared<BitsetSearch>(
      problem, std::make_shared<bitsets::Tree>(std::move(sites), std::move(kernel), std::move(top)));
}

// Takes the shortest bitsets that hold this many. Each length takes seconds to compile.
template <template <int> class Kernel, int Words = 1, int Growth = 2,
          int MostSites = BitsetSearch::most_sites, class Rules>
SearchPointer search_with(const Problem& problem, Sites sites, const Rules& rules, std::size_t members) {
  if constexpr (64 * Words < MostSites) {
    if (members > std::size_t{64} * Words)
      return search_with<Kernel, Growth * Words, Growth, MostSites>(problem, std::move(sites), rules,
                                                                    members);
  }
  auto kernel = std::make_shared<Kernel<Words>>(problem, sites.all, rules);
  bitsets::Subtree::Pointer top =
      std::make_unique<bitsets::SubtreeOf<Kernel<Words>>>(*kernel, kernel->root());
  return search_in(problem, std::move(sites), std::move(kernel), std::move(top));
}

// The graph of the sites, if a link is open whenever both its ends are used.
std::optional<Graph> links_of(const pb::PbFormula& formula) {
  const auto& [present, links] = *formula.connectivity;
  Graph graph(formula.sites.size());
  int sites = 0;
  for (std::size_t vertex = 0; vertex < present.size(); ++vertex) {
    if (present[vertex] == pb::never) continue;
    if (present[vertex] != pb::literal_of(sites) || sites == formula.site_count()) return std::nullopt;
    for (const auto [to, open] : links[vertex]) {
      if (open != present[to]) return std::nullopt;
      graph[sites].push_back(pb::variable_of(open));
    }
    ++sites;
  }
  return sites == formula.site_count() ? std::optional(graph) : std::nullopt;
}

// Taking a piece away can break only a cover, and adding one only a conflict. So a placement is maximal if
// each site that is allowed at all has a piece, or is in conflict with one.
bool add_extremal(const Extremal& rule, int sites, NogoodRules& rules) {
  std::vector<pb::Nogood> unless_near(sites);
  std::vector<bool> is_allowed(sites, true);
  for (int site = 0; site < sites; ++site) unless_near[site].unused = {site};
  for (const auto& [used, unused] : rules.nogoods) {
    if (used.empty()) continue;
    if (!unused.empty() || used.size() > 2) return false;
    is_allowed[used[0]] = is_allowed[used[0]] && used.size() == 2;
    unless_near[used[0]].unused.push_back(used.back());
    unless_near[used.back()].unused.push_back(used[0]);
  }
  for (int site = 0; rule.is_maximal && site < sites; ++site) {
    if (is_allowed[site]) rules.nogoods.push_back(std::move(unless_near[site]));
  }
  rules.is_minimal = rule.is_minimal;
  return rule.is_minimal != rule.is_maximal && rules.links.empty();
}

// Some partitions of the sites into as few cliques as can easily be found. Constraints that allow at most one
// piece come a family at a time, such as the rows and then the columns.
std::vector<std::vector<std::vector<int>>> partitions_of(const pb::PbFormula& formula,
                                                         const std::vector<pb::Nogood>& nogoods) {
  Graph conflicts(formula.sites.size());
  for (const auto& [used, unused] : nogoods) {
    if (used.size() != 2 || !unused.empty()) continue;
    conflicts[used[0]].push_back(used[1]);
    conflicts[used[1]].push_back(used[0]);
  }
  std::vector<std::vector<std::vector<int>>> partitions{clique_partition(conflicts)};
  std::vector<std::vector<int>> family;
  std::vector<bool> is_placed(formula.sites.size());
  const auto end_family = [&] {
    for (int site = 0; site < formula.site_count(); ++site) {
      if (!is_placed[site]) family.push_back({site});
    }
    if (family != partitions[0]) partitions.push_back(family);
    family.clear();
    is_placed.assign(is_placed.size(), false);
  };
  for (const pb::Constraint& constraint : formula.required) {
    const auto is_absence = [&](const pb::Term& term) { return !pb::value_of(term.literal); };
    if (!constraint.spares_one() || !formula.has_only_sites(constraint.terms) ||
        !std::ranges::all_of(constraint.terms, is_absence) || constraint.terms.size() < 3)
      continue;
    std::vector<int> clique;
    for (const pb::Term& term : constraint.terms) clique.push_back(pb::variable_of(term.literal));
    if (std::ranges::any_of(clique, [&](int site) { return is_placed[site]; })) end_family();
    for (const int site : family.emplace_back(std::move(clique))) is_placed[site] = true;
  }
  end_family();
  const std::size_t fewest =
      std::ranges::min_element(partitions, {}, &std::vector<std::vector<int>>::size)->size();
  std::erase_if(partitions, [&](const auto& cliques) {
    return cliques.size() > fewest || fewest == formula.sites.size();
  });
  return partitions;
}

SearchPointer by_nogoods(const Problem& problem) {
  Problem plain = problem;
  const Extremal* extremal = find_rule<Extremal>(problem.rules);
  std::erase_if(plain.rules, [](const Rule& rule) { return std::holds_alternative<Extremal>(rule); });
  if (problem.pieces.size() > (extremal != nullptr ? 1 : NogoodRules::most_groups) ||
      (extremal != nullptr && find_rule<GroupSizes>(problem.rules) != nullptr))
    return nullptr;
  pb::PbFormula formula = encode(plain).formula;
  std::optional<Graph> links = formula.connectivity ? links_of(formula) : Graph();
  if (!links || formula.confirms || (formula.connectivity && links->empty())) return nullptr;
  std::optional<std::vector<pb::Nogood>> nogoods =
      pb::nogoods_of(formula, problem.total_size() + (extremal != nullptr ? 1 : 0));
  if (!nogoods) return nullptr;
  NogoodRules rules{.nogoods = std::move(*nogoods), .links = std::move(*links)};
  if (problem.has_one_group() && problem.size_mode == SizeMode::exactly && problem.total_size() > 1)
    rules.partitions = partitions_of(formula, rules.nogoods);
  if (extremal != nullptr && !add_extremal(*extremal, formula.site_count(), rules)) return nullptr;
  if (!rules.is_minimal && !rules.partitions.empty() &&
      std::ssize(rules.partitions[0]) == problem.total_size()) {
    for (auto& cliques : std::exchange(rules.partitions, {})) {
      for (std::vector<int>& clique : cliques) rules.nogoods.push_back({{}, std::move(clique)});
    }
  }
  const std::size_t covers =
      std::ranges::count_if(rules.nogoods, [](const pb::Nogood& nogood) { return nogood.used.empty(); });
  if (covers > BitsetSearch::most_sites) return nullptr;
  const std::size_t members = std::max(formula.sites.size(), covers);
  return search_with<bitsets::NogoodKernel>(
      problem, {std::move(formula.sites), std::move(formula.symmetries)}, rules, members);
}

// Where pieces can block, they must ride along lines that are no loops, and otherwise leap. Counting the
// edges shows that no two sites are joined in two ways.
std::optional<AttackRules> attack_rules(const PairProblem& problem, const SiteGraph& graph,
                                        const std::vector<int>& site_at) {
  const Board& board = problem.board;
  AttackRules rules{.leaps = graph.neighbours};
  std::vector<std::size_t> most_added;
  for (const std::vector<int>& neighbours : graph.neighbours) most_added.push_back(neighbours.size());
  if (!problem.is_pairwise()) {
    const Piece leaper = moves_off_lines(board, problem.piece());
    if (board.wrap != Wrap::none || !goes_both_ways(problem.piece()) || !leaper.is_leaper())
      return std::nullopt;
    const std::vector<LineFamily> families = line_families(board, problem.piece(), board.open_squares());
    for (const LineFamily& family : families) {
      const std::size_t first = rules.lines.size();
      rules.lines.resize(first + family.lines);
      for (int site = 0; site < graph.size(); ++site)
        rules.lines[first + family.line_at[graph.sites[site].squares[0]]].push_back(site);
    }
    std::vector<std::size_t> joined(graph.size());
    for (const std::vector<int>& line : rules.lines) {
      for (const int site : line) joined[site] += line.size() - 1;
    }
    for (int site = 0; site < graph.size(); ++site) {
      rules.leaps[site].clear();
      for (const int square : conflicts_of(board, graph.sites[site].squares[0], leaper, leaper))
        rules.leaps[site].push_back(site_at[square]);
      if (joined[site] + rules.leaps[site].size() != graph.neighbours[site].size()) return std::nullopt;
      most_added[site] = families.size() + rules.leaps[site].size();
    }
  }
  const long levels = std::min({static_cast<long>(std::ranges::max(most_added)), problem.total_size(),
                                std::min(problem.attacks.most, 99L) + 1});
  rules.levels = static_cast<int>(levels);
  return levels <= AttackRules::most_levels ? std::optional(rules) : std::nullopt;
}

SearchPointer by_attacks(const PairProblem& problem) {
  if (!problem.has_one_group() || !problem.board.fixed.empty()) return nullptr;
  const SiteGraph graph(problem);
  if (graph.size() == 0 || graph.size() != problem.board.open_area()) return nullptr;
  Sites sites{graph.sites, site_symmetries(problem, graph.sites)};
  std::vector<int> site_at(problem.board.size(), -1);
  for (int site = 0; site < graph.size(); ++site) site_at[graph.sites[site].squares[0]] = site;
  const std::optional<AttackRules> rules = attack_rules(problem, graph, site_at);
  if (!rules) return nullptr;
  return search_with<bitsets::AttackKernel>(problem, std::move(sites), *rules, graph.sites.size());
}

// The sites of which one must be used to make this literal false, if it is of that form.
std::optional<std::vector<int>> cover_of(pb::Literal literal, const pb::PbFormula& formula) {
  const int variable = pb::variable_of(literal);
  if (literal == pb::always) return std::vector<int>();
  if (pb::value_of(literal)) return std::nullopt;
  if (variable < formula.site_count()) return std::vector{variable};
  const auto& [terms, degree] = formula.definitions[variable - formula.site_count()];
  std::vector<int> sites;
  for (const pb::Term& term : terms) {
    if (degree != 1 || !pb::value_of(term.literal)) return std::nullopt;
    sites.push_back(pb::variable_of(term.literal));
  }
  return formula.has_only_sites(terms) ? std::optional(sites) : std::nullopt;
}

SearchPointer by_unattacked(const Problem& problem, const Each& rule) {
  if (!problem.has_one_group() || problem.rules.size() > 1 || rule.tally->has_gaps() ||
      !(problem.attacks.is_peace() || problem.attacks.is_any()))
    return nullptr;
  Problem measured = problem;
  measured.rules = {Each::unattacked(any_number, rule.with_holes)};
  auto [formula, squares] = encode(measured, Measure::unattacked);
  bitsets::UnattackedRules rules{.conflicts = Graph(formula.sites.size()), .bare = rule.tally->hull()};
  for (const pb::Term& square : squares) {
    if (square.literal == pb::never) continue;
    std::optional<std::vector<int>> cover = cover_of(square.literal, formula);
    if (!cover) return nullptr;
    rules.covers.push_back(std::move(*cover));
  }
  const std::optional<std::vector<pb::Nogood>> nogoods = pb::nogoods_of(formula, problem.total_size());
  const std::size_t members = std::max(formula.sites.size(), rules.covers.size());
  if (!nogoods || members > BitsetSearch::most_sites) return nullptr;
  for (const auto& [used, unused] : *nogoods) {
    if (used.size() != 2 || !unused.empty()) return nullptr;
    rules.conflicts[used[0]].push_back(used[1]);
    rules.conflicts[used[1]].push_back(used[0]);
  }
  return search_with<bitsets::UnattackedKernel, 1, 4>(
      problem, {std::move(formula.sites), std::move(formula.symmetries)}, rules, members);
}

SearchPointer by_tally(const Problem& problem, const Each& rule) {
  using bitsets::TallyRules;
  constexpr int most_sites = 256;
  const Board& board = problem.board;
  const Piece& piece = problem.piece();
  if (!problem.has_one_group() || problem.rules.size() > 1 || !problem.attacks.is_any() ||
      !board.takes_as_plain(piece) || !board.is_lattice() || !board.fixed.empty() ||
      board.open_area() > most_sites || !(rule.is_passive || goes_both_ways(piece)) ||
      !rule.object.is_any_piece() || rule.with_holes || rule.amounts.has_gaps() || rule.tally->has_gaps())
    return nullptr;
  TallyRules rules{
      {}, rule.subject.has_empty, rule.subject.has(piece, 0), rule.amounts.hull(), rule.tally->hull()};
  if (rules.levels() > TallyRules::most_levels) return nullptr;
  const EncodingContext context(problem, false);
  const std::vector<Site>& sites = context.formula.sites;
  for (const Site& site : sites) {
    TallyRules::Targets& targets = rules.targets.emplace_back();
    std::set<int> seen;
    int rides = 0;
    for (const Move& move : piece.moves()) {
      const bool is_blocked = move.range > 1 && !problem.xray;
      if (is_blocked && rides == TallyRules::most_rides) return nullptr;
      std::vector<int>& list = is_blocked ? targets.by_ride[rides++] : targets.unblocked;
      for (const int square : context.ray(site.squares[0], move)) {
        if (!seen.insert(square).second) return nullptr;
        if (board.at(square) == Terrain::free) list.push_back(pb::variable_of(context.holds[0][square]));
      }
    }
  }
  return search_with<bitsets::TallyKernel, 1, 2, most_sites>(
      problem, {sites, site_symmetries(problem, sites)}, rules, sites.size());
}

}  // namespace

SearchPointer BitsetSearch::of(const Problem& problem, const Run& run, double seconds) {
  constexpr double longest_set_up = 0.25;
  if (!problem.symmetry.is_trivial() || problem.is_pointwise || !problem.weights.empty() ||
      !may_encode(problem) || problem.board.open_area() * std::ssize(problem.pieces) > most_sites)
    return nullptr;
  SearchPointer search;
  finishes_within(std::min(seconds, longest_set_up), run, [&] {
    if (PairProblem::fits(problem) && !problem.attacks.is_peace()) search = by_attacks(PairProblem(problem));
    const auto* rule = find_rule<Each>(problem.rules);
    if (rule != nullptr && rule->tally && !rule->is_unattacked()) search = by_tally(problem, *rule);
    if (rule != nullptr && rule->is_unattacked() && rule->tally->hull().most > 0)
      search = by_unattacked(problem, *rule);
    if (!search) search = by_nogoods(problem);
  });
  return search;
}

Cost BitsetSearch::cost(double rival) const {
  constexpr double worth_a_closer_look = 0.02;
  constexpr double a_week = 6e5;
  constexpr double ages = 1e18;
  if (const double glance = tree_->seconds_from(3); glance > ages) return {glance};
  const double rough = tree_->seconds_from(40);
  return {rough > worth_a_closer_look && rough < 30 * std::min(rival, a_week) ? tree_->seconds_from(600)
                                                                              : rough};
}

CountsBySize BitsetSearch::count(Run& run) const {
  return bitsets::count(*tree_, problem_, run);
}

Occupancy BitsetSearch::count_by_square(Run& run) const {
  return occupancy_of(problem_.board, tree_->sites.all, bitsets::count_by_site(*tree_, problem_, run));
}

bool BitsetSearch::list(const Run& run, const std::function<bool(const Placement&)>& sink) const {
  return bitsets::list(*tree_, problem_, run, sink);
}

// For pieces at peace with no other rule, the method `search` is quicker, as it counts several last pieces at
// once.
std::optional<Plan> plan_bitsets(const Planning<Problem>& planning) {
  const Problem& problem = planning.problem;
  if (PairProblem::fits(problem) &&
      (planning.is_rough || (problem.attacks.is_peace() && std::isfinite(planning.to_beat))))
    return std::nullopt;
  const SearchPointer search = BitsetSearch::of(problem, planning.run, planning.to_beat / 4);
  if (!search) return std::nullopt;
  const Cost cost = search->cost(planning.to_beat);
  if (!planning.is_by_square)
    return Plan{cost, [problem, search](Run& run) { return select(problem, search->count(run)); }};
  constexpr double times_longer = 2;
  return Plan{{times_longer * cost.seconds}, [search](Run& run) { return search->count_by_square(run); }};
}

}  // namespace truce
