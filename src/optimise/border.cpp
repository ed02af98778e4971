#include "optimise/border.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>

#include "base/sort_by.hpp"
#include "plan/cost.hpp"

namespace truce {
namespace {

using pb::Term;
using pb::variable_of;

// The order round the ring, clockwise from the middle of the top: the side, the place along it, and the
// depth.
using RingPlace = std::tuple<int, long, long>;

// Each side ends with a corner. There the sweep turns about the inner corner like a wiper, so that its
// frontier stays as short as the ring is deep. If only the centre of the board is left, it comes first.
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
  return height == 2 * depth + 1 && length == height ? std::optional(RingPlace{-1, 0, 0}) : std::nullopt;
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

int depth_of(Square square, const Board& board) {
  return static_cast<int>(std::min<long>(
      {square.row, square.column, board.rows - 1 - square.row, board.columns - 1 - square.column}));
}

}  // namespace

// The states grow far faster with the depth if a piece reaches past its neighbours.
std::optional<int> border_depth(const pb::Minimisation& minimisation, const Problem& problem) {
  constexpr std::size_t most_terms = 30;
  const bool is_near = std::max(problem.piece().reach().down, problem.piece().reach().across) <= 1;
  const auto [depth, shortest_side] = is_near ? std::pair(13, 10) : std::pair(7, 18);
  const Board& board = problem.board;
  const pb::PbFormula& formula = minimisation.formula;
  const std::vector<long> charges = minimisation.objective.by_literal(formula.variables());
  const auto is_a_short_cover = [&](const pb::Constraint& constraint) {
    return constraint.terms.size() <= most_terms &&
           std::ranges::all_of(constraint.terms, [&](const Term& term) {
             return pb::value_of(term.literal) && charges[term.literal] == 1;
           });
  };
  const bool suits = problem.piece().is_short_range() && board.is_plane() && board.wrap == Wrap::none &&
                     std::min(board.rows, board.columns) >= shortest_side && formula.is_linear() &&
                     formula.definitions.empty() && formula.groups == 1 &&
                     std::ranges::all_of(formula.required, is_a_short_cover);
  return suits ? std::optional(depth) : std::nullopt;
}

BorderBound::BorderBound(const pb::Minimisation& problem, const Board& board, int depth)
    : formula_(problem.formula) {
  // Once the diagram is thin it can go on to the centre, and so find a placement.
  const auto half = static_cast<int>(std::min(board.rows, board.columns) / 2);
  depth = half < 2 * depth ? half : depth;
  ring_ = ring_of(formula_, board, depth);
  std::vector<int> place_of(formula_.sites.size(), -1);
  for (int place = 0; place < std::ssize(ring_); ++place) place_of[ring_[place]] = place;
  std::vector<long> weights(formula_.sites.size());
  for (const pb::Constraint& constraint : formula_.required) {
    tick(constraint.terms.size());
    priced_ += constraint.degree;
    for (const Term& term : constraint.terms)
      scale_ = std::max(scale_, weights[variable_of(term.literal)] += term.weight);
    const auto is_in_ring = [&](const Term& term) { return place_of[variable_of(term.literal)] >= 0; };
    if (constraint.terms.empty() || !std::ranges::all_of(constraint.terms, is_in_ring)) continue;
    Waiting waiting{0, constraint};
    for (Term& term : waiting.constraint.terms) {
      const int site = variable_of(term.literal);
      waiting.depth = std::max(waiting.depth, depth_of(board.square(formula_.sites[site].squares[0]), board));
      term.literal = pb::literal_of(place_of[site]);
    }
    const auto [first, last] = std::ranges::minmax(waiting.constraint.terms, {}, &Term::literal);
    (variable_of(last.literal - first.literal) > depth * depth ? long_ : short_)
        .push_back(std::move(waiting));
  }
  sort_by(short_, &Waiting::depth);
  sort_by(long_, &Waiting::depth);
  std::vector<long> reduced_costs;
  for (const int site : ring_) reduced_costs.push_back(weights[site] > 0 ? scale_ - weights[site] : 0);
  if (scale_ * std::ssize(ring_) <= pb::RelaxedDiagram::most_cost) diagram_.emplace(reduced_costs);
}

double BorderBound::next_seconds(const Run& run) const {
  constexpr double least_growth = 3;
  constexpr double seconds_per_node = 1.5e-8;
  constexpr double seconds_per_level = 1e-6;
  const double nodes =
      diagram_ ? std::max(least_growth, growth_) * diagram_->nodes() + diagram_->dead_nodes() / 4 : 0;
  return diagram_ && short_.size() + long_.size() > 0 &&
                 run.has_room_for(2 * nodes * pb::RelaxedDiagram::bytes_per_node)
             ? seconds_per_node * nodes + seconds_per_level * static_cast<double>(ring_.size())
             : std::numeric_limits<double>::infinity();
}

// A long constraint multiplies the states all along its span, and adds little to the bound. So those wait
// until little is missing, and come two at a time.
std::vector<pb::Constraint> BorderBound::next_batch(long best) {
  const bool takes_long =
      short_.empty() || (!long_.empty() && least_ + 1 >= best && long_.front().depth < short_.front().depth);
  std::deque<Waiting>& waiting = takes_long ? long_ : short_;
  std::vector<pb::Constraint> batch;
  for (const int depth = waiting.front().depth;
       !waiting.empty() && (takes_long ? batch.size() < 2 : waiting.front().depth == depth);
       waiting.pop_front())
    batch.push_back(std::move(waiting.front().constraint));
  return batch;
}

std::optional<pb::Values> BorderBound::refine(long best) {
  // The diagram is taken out meanwhile, so that a stop leaves none half made.
  pb::RelaxedDiagram diagram = *std::exchange(diagram_, std::nullopt);
  const double nodes_before = diagram.nodes();
  pb::PbFormula batch{.sites = std::vector<Site>(ring_.size()), .required = next_batch(best)};
  std::vector<long> weights(ring_.size());
  for (const pb::Constraint& constraint : batch.required) {
    priced_ -= constraint.degree;
    for (const Term& term : constraint.terms) weights[variable_of(term.literal)] += term.weight;
  }
  std::vector<int> order(ring_.size());
  std::iota(order.begin(), order.end(), 0);
  const std::optional<pb::FrontierSpec> sweep = pb::FrontierSpec::in_order(batch, std::move(order));
  if (!sweep) return std::nullopt;
  diagram.intersect({*sweep, weights}, scale_ * (best - 1) - priced_);
  const std::optional<long> cost = diagram.least_cost();
  const long least = cost ? (priced_ + *cost + scale_ - 1) / scale_ : best;
  first_least_ = steps_++ == 0 ? least : first_least_;
  growth_ = diagram.nodes() / nodes_before;
  least_ = std::max(least_, least);
  if (!cost) return std::nullopt;
  const pb::Values path = diagram_.emplace(std::move(diagram)).cheapest();
  pb::Values values(formula_.sites.size());
  for (std::size_t place = 0; place < ring_.size(); ++place) values[ring_[place]] = path[place];
  const bool is_whole = ring_.size() == values.size() && short_.empty() && long_.empty();
  return is_whole && formula_.is_solved_by(values) ? std::optional(values) : std::nullopt;
}

// A step that takes far longer than predicted is the last.
std::optional<pb::Values> BorderBound::step(long best, Run& run) {
  const Budget work;
  std::optional<pb::Values> found;
  finishes_within(0.01 + 8 * next_seconds(run), run, [&] { found = refine(best); });
  spent_ += seconds_in(work.used());
  return found;
}

}  // namespace truce
