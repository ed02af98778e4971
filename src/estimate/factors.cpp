#include "estimate/factors.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <set>

#include "base/sort_by.hpp"
#include "ilp/conflict_graph.hpp"
#include "rules/encode.hpp"
#include "truce/error.hpp"

namespace truce::estimate {
namespace {

// The place of each variable in the order, with its coefficient, in ascending order.
using Sum = std::vector<std::pair<int, long>>;

constexpr long no_limit = Interval::unlimited / 4;

// A sum, and the least value that it must have.
std::pair<Sum, long> sum_in(const pb::Constraint& constraint, const std::vector<int>& places) {
  Sum sum;
  long least = constraint.degree;
  for (const auto [literal, weight] : constraint.terms) {
    sum.emplace_back(places[pb::variable_of(literal)], pb::value_of(literal) ? weight : -weight);
    least -= pb::value_of(literal) ? 0 : weight;
  }
  std::ranges::sort(sum);
  return {sum, least};
}

// A state is the sum so far. A true variable leaves that alone too if the verdict is already sure. If there
// is a `defined` variable, it comes last, and must say whether the sum is allowed.
Factor factor_of(const Sum& sum, Interval allowed, std::optional<int> defined, const std::vector<int>& order,
                 double& room) {
  Interval ahead;
  for (const auto& [place, coefficient] : sum) (coefficient < 0 ? ahead.least : ahead.most) += coefficient;
  const auto verdict = [&](long value) -> std::optional<bool> {
    if (allowed.allows(value + ahead.least) && allowed.allows(value + ahead.most)) return true;
    if (value + ahead.most < allowed.least || value + ahead.least > allowed.most) return false;
    return std::nullopt;
  };
  std::vector<long> values{0};
  std::map<long, int> states{{0, 0}};
  const auto state_of = [&](long value) {
    const auto [found, is_new] = states.try_emplace(value, values.size());
    if (is_new) values.push_back(value);
    return found->second;
  };
  Factor factor;
  std::vector<std::vector<int>> rows;
  for (const auto& [place, coefficient] : sum) {
    (coefficient < 0 ? ahead.least : ahead.most) -= coefficient;
    factor.variables.push_back(order[place]);
    for (int state = 0; int& next : rows.emplace_back(values.size())) {
      const long value = values[state];
      const std::optional<bool> outcome = verdict(value + coefficient);
      next = outcome == false && !defined           ? Factor::dead
             : outcome && outcome == verdict(value) ? state
                                                    : state_of(value + coefficient);
      ++state;
    }
    tick(8 * values.size());
    if (static_cast<double>(values.size() * rows.size()) > room || values.size() >> 16 != 0)
      throw Halt{"out of reach: the rules or the pieces are too many to estimate on this board"};
  }
  if (defined) {
    factor.variables.push_back(*defined);
    const auto refused = std::ranges::find_if(values, [&](long value) { return !allowed.allows(value); });
    const int settled = state_of(refused != values.end() ? *refused : allowed.least - 1);
    for (std::vector<int>& row = rows.emplace_back(); const long value : values)
      row.push_back(allowed.allows(value) ? settled : Factor::dead);
  }
  factor.states = static_cast<int>(values.size());
  for (std::vector<int>& row : rows) {
    row.resize(values.size(), Factor::dead);
    factor.next.insert(factor.next.end(), row.begin(), row.end());
  }
  for (const long value : values) factor.accepts.push_back(allowed.allows(value) != defined.has_value());
  factor.allows_one =
      !defined && allowed.most == 1 && std::ranges::all_of(sum, [](auto term) { return term.second == 1; });
  room -= static_cast<double>(factor.next.size());
  return factor;
}

std::vector<int> sampling_order(const pb::PbFormula& formula, const Board& board) {
  std::vector<int> sites(formula.site_count());
  std::iota(sites.begin(), sites.end(), 0);
  std::ranges::stable_sort(
      sites, {}, [&](int site) { return formula.orders[0](board.square(formula.sites[site].squares[0])); });
  std::vector<int> last_site(formula.variables());  // that each depends on, by its rank
  for (int rank = 0; rank < formula.site_count(); ++rank) last_site[sites[rank]] = rank;
  for (int variable = formula.site_count(); variable < formula.variables(); ++variable) {
    for (const pb::Term& term : formula.definitions[variable - formula.site_count()].terms)
      last_site[variable] = std::max(last_site[variable], last_site[pb::variable_of(term.literal)]);
  }
  std::vector<int> order(formula.variables());
  std::iota(order.begin(), order.end(), 0);
  sort_by(order, [&](int variable) { return last_site[variable]; });
  return order;
}

// If the sites fall into as many sets that allow one piece as there are pieces, each of those has one. Such
// sets come a family at a time, like the rows and then the columns. Returns whether any did.
bool fill_lines(pb::PbFormula& formula, long pieces) {
  std::vector<pb::Constraint> filled;
  std::vector<pb::Constraint> family;
  std::vector<bool> is_placed(formula.sites.size());
  const auto end_family = [&] {
    if (std::ssize(family) == pieces && std::ranges::count(is_placed, false) == 0)
      filled.insert(filled.end(), family.begin(), family.end());
    family.clear();
    is_placed.assign(is_placed.size(), false);
  };
  for (const pb::Constraint& constraint : formula.required) {
    const auto is_absence = [&](const pb::Term& term) {
      return !pb::value_of(term.literal) && formula.sites[pb::variable_of(term.literal)].weight() == 1;
    };
    if (!constraint.spares_one() || !formula.has_only_sites(constraint.terms) ||
        !std::ranges::all_of(constraint.terms, is_absence))
      continue;
    const auto is_taken = [&](const pb::Term& term) -> bool {
      return is_placed[pb::variable_of(term.literal)];
    };
    if (std::ranges::any_of(constraint.terms, is_taken) && !family.empty()) end_family();
    pb::Constraint& some = family.emplace_back(pb::Constraint{constraint.terms, 1});
    for (pb::Term& term : some.terms)
      is_placed[pb::variable_of(term.literal = pb::negation(term.literal))] = true;
  }
  end_family();
  formula.required.insert(formula.required.end(), filled.begin(), filled.end());
  return !filled.empty();
}

Graph conflicts_in(const pb::PbFormula& formula) {
  constexpr double most_length = 48;  // for each site
  if (formula.length() > most_length * formula.site_count()) return {};
  Graph conflicts(formula.sites.size());
  std::vector<pb::Constraint> constraints = formula.required;
  for (const pb::Constraint& clique : ilp::ConflictGraph(formula.variables(), constraints).clique_cover()) {
    if (clique.terms.size() > most_length / 4) return {};
    const auto is_site = [&](const pb::Term& term) {
      return !pb::value_of(term.literal) && pb::variable_of(term.literal) < formula.site_count();
    };
    for (const pb::Term& a : clique.terms) {
      for (const pb::Term& b : clique.terms) {
        if (a != b && is_site(a) && is_site(b))
          conflicts[pb::variable_of(a.literal)].push_back(pb::variable_of(b.literal));
      }
    }
  }
  for (std::vector<int>& others : conflicts) {
    std::ranges::sort(others);
    others.erase(std::unique(others.begin(), others.end()), others.end());
  }
  return conflicts;
}

double log_of(const Integer& weight) {
  if (weight < 0) throw InputError("--estimate needs weights that are not negative");
  long exponent = 0;
  return std::log(mpz_get_d_2exp(&exponent, weight.get_mpz_t())) +
         static_cast<double>(exponent) * std::log(2);
}

}  // namespace

bool FactorGraph::is_peace() const {
  return std::ranges::all_of(factors,
                             [](const Factor& each) { return each.allows_one || each.counts_pieces; });
}

FactorGraph::FactorGraph(const Problem& problem) {
  require_encodable(problem);
  formula = encode(problem).formula;
  conflicts = conflicts_in(formula);
  const bool needs_sizes = problem.size_mode == SizeMode::exactly &&
                           !(problem.has_one_size() && fill_lines(formula, problem.total_size()));
  const std::size_t first_size = formula.required.size();
  if (needs_sizes) formula = with_sizes(std::move(formula), problem);
  const std::size_t end_of_sizes = formula.required.size();
  log_weights.resize(formula.variables());
  for (int site = 0; !problem.weights.empty() && site < formula.site_count(); ++site) {
    for (const int square : formula.sites[site].squares) log_weights[site] += log_of(problem.weights[square]);
    if (!std::isinf(log_weights[site])) continue;
    log_weights[site] = 0;
    formula.required.push_back({{{pb::literal_of(site, false)}}, 1});
  }
  for (const FixedPiece& placed : problem.weights.empty() ? std::vector<FixedPiece>() : problem.board.fixed)
    log_weight_of_fixed += log_of(problem.weights[problem.board.index(placed.square)]);
  is_possible = !std::isinf(log_weight_of_fixed);

  order = sampling_order(formula, problem.board);
  std::vector<int> places(order.size());
  for (int place = 0; place < std::ssize(order); ++place) places[order[place]] = place;
  double room = 5e7;
  for (int variable = formula.site_count(); variable < formula.variables(); ++variable) {
    const auto [sum, least] = sum_in(formula.definitions[variable - formula.site_count()], places);
    factors.push_back(factor_of(sum, {least, no_limit}, variable, order, room));
  }
  // Constraints on the same sum, from below and from above, make one factor.
  std::map<Sum, Interval> limits;
  std::set<Sum> sizes;
  for (std::size_t i = 0; i < formula.required.size(); ++i) {
    auto [sum, least] = sum_in(formula.required[i], places);
    is_possible = is_possible && (!sum.empty() || least <= 0);
    if (sum.empty()) continue;
    const bool is_negated = sum[0].second < 0;
    for (auto& [place, coefficient] : sum) coefficient *= is_negated ? -1 : 1;
    if (i >= first_size && i < end_of_sizes) sizes.insert(sum);
    Interval& allowed = limits.try_emplace(std::move(sum), Interval{-no_limit, no_limit}).first->second;
    allowed = is_negated ? Interval{allowed.least, std::min(allowed.most, -least)}
                         : Interval{std::max(allowed.least, least), allowed.most};
  }
  for (const auto& [sum, allowed] : limits)
    factors.emplace_back(factor_of(sum, allowed, std::nullopt, order, room)).counts_pieces =
        sizes.contains(sum);
}

}  // namespace truce::estimate
