// The first terms of the independence polynomial, by deleting one vertex at a time. This counts a few
// non-attacking pieces on a large board with holes, walls or fixed pieces.
//
// Let Z(G) be the sum of x^pieces over the placements on a set of squares G. The neighbours of a square v are
// those that attack it or that it attacks. A placement that uses v leaves out its neighbours, so
//   Z(G) / Z(G - v) = 1 + R(v), where R(v) = x Z(G - v - its neighbours) / Z(G - v).
// Call this the ratio of v. Removing the neighbours one at a time turns R(v) into x over the product of their
// own ratios, as in Weitz's tree (2006). Each level of that recursion brings a factor of x, so k levels give
// the terms up to x^k. If a square has d neighbours, its ratio costs about d^(k-1) steps.
//
// If only a few squares cannot hold a piece, Z is that of the full board divided by their ratios. Otherwise
// it is the product of the ratios of all the squares that can.

#include <algorithm>
#include <array>
#include <cmath>

#include "base/rational_series.hpp"
#include "count/planner.hpp"
#include "model/attacks.hpp"

namespace truce {
namespace {

constexpr double seconds_per_removal_term = 5e-8;
constexpr double seconds_per_removal_cluster = 5e-9;

constexpr int most_removal_pieces = 12;

class Remover {
 public:
  using RatioTerms = std::array<long, most_removal_pieces + 1>;

  Remover(const Board& board, const Piece& piece, std::vector<bool> present, int k)
      : board_(board), piece_(either_way(piece, piece)), present_(present.begin(), present.end()), k_(k) {}

  // The product of the ratios of these squares, which are removed for good.
  CountsBySize remove(const std::vector<bool>& squares) {
    CountsBySize product(k_ + 1);
    product[0] = 1;
    for (int square = 0; square < board_.size() && k_ > 0; ++square) {
      if (!squares[square]) continue;
      present_[square] = 0;
      multiply(product, ratio(square, k_), k_);
      tick(8 * k_ * k_);
    }
    return product;
  }

 private:
  // Multiplies `series` in place, up to x^degree, by a factor whose constant term is 1.
  template <class Series>
  static void multiply(Series& series, const RatioTerms& factor, int degree) {
    for (int i = degree; i > 0; --i) {
      for (int j = 1; j <= i; ++j) series[i] += series[i - j] * factor[j];
    }
  }

  // 1 + R(square), up to x^degree. The square itself is already removed.
  RatioTerms ratio(int square, int degree) {
    RatioTerms terms{1, 1};
    if (degree == 1) return terms;
    std::vector<int>& conflicts = conflicts_[degree];
    conflicts.clear();
    for (const Move& move : piece_.moves()) {
      follow_move(board_, square, move, [&](int neighbour) {
        if (std::exchange(present_[neighbour], 0) != 0) conflicts.push_back(neighbour);
      });
    }
    const auto restore = [&] {
      std::ranges::for_each(conflicts, [&](int neighbour) { present_[neighbour] = 1; });
    };
    restore();
    RatioTerms product{1, std::ssize(conflicts)};
    if (degree > 2) {
      product[1] = 0;
      for (const int neighbour : conflicts) {
        present_[neighbour] = 0;
        multiply(product, ratio(neighbour, degree - 1), degree - 1);
      }
      restore();
    }
    for (int i = 2; i <= degree; ++i) {
      for (int j = 1; j < i; ++j) terms[i] -= product[j] * terms[i - j];
    }
    return terms;
  }

  const Board& board_;
  Piece piece_;
  std::vector<char> present_;
  int k_;
  std::array<std::vector<int>, most_removal_pieces + 1> conflicts_;  // for each level
};

}  // namespace

std::optional<Plan> plan_removal(const GridPlanning& planning) {
  const GridProblem& problem = planning.problem;
  const Board& board = problem.board;
  if (!problem.has_one_group() || !problem.attacks.is_peace() || !problem.symmetry.is_trivial() ||
      board.is_bare() || problem.size_mode == SizeMode::any || problem.total_size() > most_removal_pieces) {
    return std::nullopt;
  }
  const auto k = static_cast<int>(problem.total_size());
  const Piece& piece = problem.piece();
  const double degree = degree_bound(board, either_way(piece, piece));
  // The coefficients of a ratio count trees, and so stay below (e (degree + 1))^(k-1). This test keeps
  // their sums within 63 bits.
  if ((k - 1) * std::log2(std::exp(1) * (degree + 1)) > 54) return std::nullopt;
  if (attacks_among_fixed(board) > 0) return Plan{{}, [](Run&) { return CountsBySize{}; }};

  const std::vector<bool> open = safe_squares(board, piece);
  const auto open_count = static_cast<double>(std::ranges::count(open, true));
  const auto cost_of = [&](double squares, double conflicts) {
    return Cost{squares * (seconds_per_removal_term * k * k +
                           seconds_per_removal_cluster * degree * std::pow(std::max(conflicts, 1.0), k - 2)) +
                    seconds_per::square_scanned * board.size(),
                2.0 * board.size()};
  };
  Plan whole{cost_of(open_count, degree * 0.6), [problem, open, k](Run&) {
               return select(problem, Remover(problem.board, problem.piece(), open, k).remove(open));
             }};
  Cost cost = cost_of(board.size() - open_count, degree);
  if ((board.has_walls() && !piece.is_leaper()) ||
      cost.seconds > std::min(whole.cost.seconds, planning.to_beat))
    return whole;

  std::vector<Plan> bare;
  for (int size = 0; size <= k; ++size) {
    bare.push_back(
        planning.planner.plan_part({{board.rows, board.columns, board.wrap}, {piece}, {size}}, planning.run));
    cost += bare.back().cost;
  }
  if (cost.seconds > whole.cost.seconds) return whole;
  return Plan{cost, [problem, open, bare, k](Run& run) {
                CountsBySize counts;
                for (const Plan& plan : bare) counts.push_back(entry(plan.count(run), 0));
                std::vector<bool> closed = open;
                closed.flip();
                const Board all{problem.board.rows, problem.board.columns, problem.board.wrap};
                Remover remover(all, problem.piece(), all.open_squares(), k);
                return select(problem, RationalSeries{counts, remover.remove(closed)}.first_terms(k + 1));
              }};
}

}  // namespace truce
