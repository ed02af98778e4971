#include "optimise/border.hpp"

#include <algorithm>
#include <tuple>

#include "pb/frontier_dp.hpp"

namespace truce {
namespace {

using pb::Term;
using pb::variable_of;

// The order round the ring, clockwise from the middle of the top: the side, the place along it, and the
// depth.
using RingPlace = std::tuple<int, long, long>;

// Each side ends with a corner. There the sweep turns about the inner corner like a wiper, so that its
// frontier stays as short as the ring is deep.
std::optional<RingPlace> place_in_ring(Square square, const Board& board, long depth) {
  constexpr long fine = 1000;  // tells apart the angles within a corner
  long down = square.row;
  long along = square.column;
  long height = board.rows;
  long length = board.columns;
  for (int side = 0; side < 4; ++side) {
    if (down < depth && along >= depth) {
      const long past = 2 * (along - (length - depth)) + 1;  // twice the distance beyond the inner corner
      const long place = past < 0 ? along : length + fine * past / (past + 2 * (depth - down) - 1);
      return RingPlace{side == 0 && along < length / 2 ? 4 : side, place, down};
    }
    std::tie(down, along, height, length) = std::tuple(length - 1 - along, down, length, height);
  }
  return std::nullopt;
}

// The sites of the ring, in order.
std::vector<int> ring_of(const pb::PbFormula& formula, const Board& board, int depth) {
  std::vector<std::pair<RingPlace, int>> places;
  for (int site = 0; site < formula.site_count(); ++site, tick(8)) {
    if (const auto place = place_in_ring(board.square(formula.sites[site].squares[0]), board, depth))
      places.emplace_back(*place, site);
  }
  std::ranges::sort(places);
  std::vector<int> sites;
  for (const auto& [place, site] : places) sites.push_back(site);
  return sites;
}

}  // namespace

bool suits_border_bound(const pb::Minimisation& problem, const Board& board) {
  constexpr long shortest_side = 14;
  constexpr std::size_t most_terms = 30;
  const pb::PbFormula& formula = problem.formula;
  const std::vector<long> charges = problem.objective.by_literal(formula.variables());
  const auto is_a_short_cover = [&](const pb::Constraint& constraint) {
    return constraint.terms.size() <= most_terms &&
           std::ranges::all_of(constraint.terms, [&](const Term& term) {
             return pb::value_of(term.literal) && charges[term.literal] == 1;
           });
  };
  return board.is_plane() && board.wrap == Wrap::none &&
         std::min(board.rows, board.columns) >= shortest_side && formula.is_linear() &&
         formula.definitions.empty() && formula.groups == 1 &&
         std::ranges::all_of(formula.required, is_a_short_cover);
}

// The costs are multiplied by the most weight that a site has in all the constraints, and each dual is
// then 1.
//
// A sweep needs two ends, so the ring is unrolled for several laps, and only the constraints across its ends
// keep their duals. A solution that is repeated on each lap is a solution of that strip, at so many times the
// cost. What is lost at the ends is thus shared among the laps.
std::optional<long> least_cost_by_border(const pb::Minimisation& problem, const Board& board, int depth,
                                         int laps, Run& run) {
  const pb::PbFormula& whole = problem.formula;
  const std::vector<int> ring = ring_of(whole, board, depth);
  const auto length = static_cast<int>(ring.size());
  std::vector<int> place_of(whole.sites.size(), -1);
  for (int place = 0; place < length; ++place) place_of[ring[place]] = place;
  std::vector<long> weights(whole.sites.size());
  for (const pb::Constraint& constraint : whole.required) {
    for (const Term& term : constraint.terms) weights[variable_of(term.literal)] += term.weight;
  }
  if (ring.empty()) return std::nullopt;
  const long scale = std::max(1L, std::ranges::max(weights));

  // No reduced cost is negative, so a site outside the ring adds at least 0.
  pb::Minimisation strip{{{}, whole.groups, whole.columns}};
  std::vector<Term> costs;
  for (int place = 0; place < laps * length; ++place) {
    const int site = ring[place % length];
    strip.formula.sites.push_back(whole.sites[site]);
    costs.push_back({pb::literal_of(place), weights[site] > 0 ? scale - weights[site] : 0});
  }
  long bound = 0;
  for (const pb::Constraint& constraint : whole.required) {
    bound += laps * constraint.degree;
    pb::Constraint own = constraint;
    for (Term& term : own.terms) term.literal = pb::literal_of(place_of[variable_of(term.literal)]);
    if (own.terms.empty()) return std::nullopt;
    const auto [first, last] = std::ranges::minmax(own.terms, {}, &Term::literal);
    if (first.literal < 0) continue;
    const bool crosses = variable_of(last.literal - first.literal) > length / 2;
    for (Term& term : own.terms)
      term.literal += crosses && variable_of(term.literal) < length / 2 ? 2 * length : 0;
    for (int lap = crosses ? 1 : 0; lap < laps; ++lap) {
      strip.formula.required.push_back(own.simplified());
      bound -= own.degree;
      for (Term& term : own.terms) {
        costs.push_back(term);
        term.literal += 2 * length;
      }
    }
  }
  bound += strip.minimise(costs);
  std::optional<pb::FrontierSpec> frontier = pb::FrontierSpec::of(strip.formula);
  if (!frontier) return std::nullopt;
  const std::optional<long> least = pb::FrontierDp(std::make_shared<pb::FrontierSpec>(std::move(*frontier)),
                                                   strip.objective, strip.objective.total())
                                        .least_cost(run);
  return least ? std::optional((bound + *least + laps * scale - 1) / (laps * scale)) : std::nullopt;
}

double BorderSweeps::next_seconds(long best) const {
  return 2L * depth_ > std::min(board_.rows, board_.columns) ? std::numeric_limits<double>::infinity()
                                                             : laps_for(best) * lap_seconds_ * growth_;
}

// A ring that takes far longer than predicted is the last.
void BorderSweeps::sweep_next(long best, Run& run) {
  constexpr double least_growth = 2;
  const double allowed = 8 * next_seconds(best) + 2e-4 * static_cast<double>(board_.rows + board_.columns) +
                         seconds_per::link_built * problem_.formula.length();
  const int laps = laps_for(best);
  const Budget work;
  std::optional<long> least;
  finishes_within(allowed, run, [&] { least = least_cost_by_border(problem_, board_, depth_, laps, run); });
  const double seconds = least ? seconds_in(work.used()) / laps : std::numeric_limits<double>::infinity();
  growth_ = lap_seconds_ > 0 ? std::max(least_growth, seconds / lap_seconds_) : least_growth;
  lap_seconds_ = seconds;
  gain_ = least_ > 0 ? std::max(0L, least.value_or(0) - least_) : 0;
  least_ = std::max(least_, least.value_or(0));
  spent_ += seconds_in(work.used());
  ++depth_;
}

}  // namespace truce
