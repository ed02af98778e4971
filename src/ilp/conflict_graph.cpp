#include "ilp/conflict_graph.hpp"

#include <algorithm>
#include <numeric>
#include <set>

#include "base/sort_by.hpp"
#include "base/ticks.hpp"

namespace truce::ilp {
namespace {

Constraint at_most_one(const std::vector<Literal>& clique) {
  Constraint constraint{{}, std::ssize(clique) - 1};
  constraint.terms.reserve(clique.size());
  for (const Literal literal : clique) constraint.terms.push_back({pb::negation(literal)});
  return constraint.simplified();
}

}  // namespace

ConflictGraph::ConflictGraph(int variables, std::vector<Constraint>& constraints)
    : cliques_at_(2 * static_cast<std::size_t>(variables)), marks_(cliques_at_.size()) {
  constexpr std::size_t most_guards = 4;
  Clique negated;
  for (Constraint& constraint : std::exchange(constraints, {})) {
    tick(8 + 4 * constraint.terms.size());
    negated.clear();
    if (constraint.spares_one()) {
      for (const pb::Term& term : constraint.terms) negated.push_back(pb::negation(term.literal));
      add(negated);
      continue;
    }
    Constraint guards{{}, 1};
    for (const pb::Term& term : constraint.terms) {
      if (term.weight == constraint.degree && term.weight > 1) guards.terms.push_back({term.literal});
    }
    if (guards.terms.empty() || guards.terms.size() > most_guards ||
        constraint.total() != constraint.degree * (std::ssize(guards.terms) + 1)) {
      constraints.push_back(std::move(constraint));
      continue;
    }
    for (const pb::Term& term : constraint.terms) {
      if (term.weight == constraint.degree) continue;
      if (guards.terms.size() == 1) {
        add(std::array{pb::negation(guards.terms[0].literal), pb::negation(term.literal)});
        continue;
      }
      Constraint clause = guards;
      clause.terms.push_back({term.literal});
      constraints.push_back(clause.simplified());
    }
  }
}

void ConflictGraph::add(std::span<const Literal> clique) {
  for (const Literal literal : clique) cliques_at_[literal].push_back(static_cast<int>(starts_.size()) - 1);
  members_.insert(members_.end(), clique.begin(), clique.end());
  starts_.push_back(members_.size());
}

std::span<const Literal> ConflictGraph::members(int clique) const {
  return std::span(members_).subspan(starts_[clique], starts_[clique + 1] - starts_[clique]);
}

template <class Visit>
void ConflictGraph::mark_neighbours(Literal literal, Visit visit) {
  marks_[literal] = ++stamp_;
  std::size_t steps = 4;
  for (const int clique : cliques_at_[literal]) {
    steps += members(clique).size();
    for (const Literal other : members(clique)) {
      if (std::exchange(marks_[other], stamp_) != stamp_) visit(other);
    }
  }
  marks_[literal] = 0;
  work_ += steps;
  tick(steps);
}

void ConflictGraph::keep_neighbours_of(Literal literal, std::vector<Literal>& candidates) {
  mark_neighbours(literal, [](Literal) {});
  std::erase_if(candidates, [&](Literal other) { return marks_[other] != stamp_; });
}

// Adds literals until the clique is maximal, each time the first in the order of `prefers`.
template <class Prefers>
void ConflictGraph::extend(Clique& clique, Prefers prefers) {
  std::ranges::sort(clique, {},
                    [&](Literal literal) { return std::pair(cliques_at_[literal].size(), literal); });
  std::vector<Literal> candidates;
  mark_neighbours(clique[0], [&](Literal other) { candidates.push_back(other); });
  std::ranges::for_each(clique, [&](Literal member) { marks_[member] = 0; });
  std::erase_if(candidates, [&](Literal other) { return marks_[other] == 0; });
  for (std::size_t i = 1; !candidates.empty(); ++i) {
    if (i == clique.size()) clique.push_back(std::ranges::min(candidates, prefers));
    keep_neighbours_of(clique[i], candidates);
  }
}

// Each given clique, from the largest down, is extended unless it lies within one that has been found.
std::vector<Constraint> ConflictGraph::clique_cover() {
  const std::size_t most_work = work_ + 30'000'000 + 30 * members_.size();
  std::vector<int> order(starts_.size() - 1);
  std::iota(order.begin(), order.end(), 0);
  sort_down_by(order, [&](int clique) { return members(clique).size(); });
  std::vector<Constraint> cover;
  std::vector<std::vector<int>> covering(cliques_at_.size());
  const auto is_less_covered = [&](Literal a, Literal b) {
    return std::pair(covering[a].size(), a) < std::pair(covering[b].size(), b);
  };
  Clique clique;
  for (const int given : order) {
    clique.assign(members(given).begin(), members(given).end());
    const auto holds_it = [&](int found) {
      return std::ranges::all_of(
          clique, [&](Literal each) { return std::ranges::binary_search(covering[each], found); });
    };
    const std::vector<int>& fewest = covering[std::ranges::min(clique, is_less_covered)];
    tick(8 + 4 * fewest.size());
    if (std::ranges::any_of(fewest, holds_it)) continue;
    if (work_ < most_work) extend(clique, is_less_covered);
    for (const Literal literal : clique) covering[literal].push_back(static_cast<int>(cover.size()));
    cover.push_back(at_most_one(clique));
  }
  return cover;
}

// A clique is grown from each fractional literal, with each of its few heaviest neighbours.
std::vector<Constraint> ConflictGraph::violated_cliques(std::span<const double> point) {
  constexpr double least_excess = 0.05;
  constexpr std::size_t most_partners = 6;
  const std::size_t most_work = work_ + 10'000'000;
  const auto is_heavier = [&](Literal a, Literal b) {
    return std::pair(value_at(a, point), b) > std::pair(value_at(b, point), a);
  };
  const auto is_fractional = [&](Literal literal) {
    return std::abs(value_at(literal, point) - 0.5) < 0.499;
  };
  std::set<Clique> found;
  for (Literal literal = 0; literal < std::ssize(cliques_at_) && work_ < most_work; ++literal) {
    if (cliques_at_[literal].size() < 2 || !is_fractional(literal)) continue;
    std::vector<Literal> neighbours;
    mark_neighbours(literal, [&](Literal other) {
      if (is_fractional(other)) neighbours.push_back(other);
    });
    std::ranges::sort(neighbours, is_heavier);
    for (std::size_t i = 0; i < std::min(most_partners, neighbours.size()); ++i) {
      Clique clique{literal, neighbours[i]};
      for (std::vector<Literal> rest = neighbours; keep_neighbours_of(clique.back(), rest), !rest.empty();)
        clique.push_back(rest[0]);
      double weight = 0;
      for (const Literal member : clique) weight += value_at(member, point);
      if (weight < 1 + least_excess) continue;
      extend(clique, is_heavier);
      std::ranges::sort(clique);
      found.insert(std::move(clique));
    }
  }
  std::vector<Constraint> cuts;
  std::ranges::transform(found, std::back_inserter(cuts), at_most_one);
  return cuts;
}

}  // namespace truce::ilp
