// The finite-lattice method, a cluster expansion: counts k pieces of short range on a board of any size, from
// counts on small rectangles, called boxes.
//
// Let Z be the sum of x^pieces y^attacks over all placements. If two sets of squares are out of each other's
// reach, Z of their union is the product of their Zs. So the x^k term of log Z is a sum over clusters, sets
// of at most k squares that are connected by moves, each with a weight that depends on its shape alone. A
// cluster whose bounding box is h by w occurs (m-h+1)(n-w+1) times on an m by n board, if it fits. So the
// total weight of those clusters is a second difference, in both sides, of log Z on boards near h by w, and
// it is 0 for a box larger than k pieces can span. Along a wrapped side a cluster occurs once at every shift,
// provided that the side is too long for k moves to go round it.
//
// The logarithm is stored as L(k), which is k times its x^k term, because that is a polynomial in y with
// integer coefficients. The cost is about that of counting on the largest box that is nearly square.

#include <map>

#include "count/planner.hpp"
#include "engines/sweep/sweep.hpp"
#include "run/parts.hpp"

namespace truce {
namespace {

constexpr double seconds_per_box_term_read = 5e-8;
constexpr double seconds_per_box_term_product = 3e-8;
constexpr double seconds_per_box_of_a_sweep = 1e-5;

using Series = std::vector<CountsBySize>;  // by pieces, then by attacks
using Box = std::pair<long, long>;

// By Newton's identities, k Z(k) is the sum of L(i) Z(k-i) for i from 1 to k, where Z(k) is the x^k term of
// Z. This returns that sum without the term for i = k.
CountsBySize newton_sum(const Series& log, const Series& z, std::size_t k) {
  CountsBySize sum(z[0].size());
  for (std::size_t i = 1; i < k; ++i) {
    for (std::size_t a = 0; a < sum.size(); ++a) {
      for (std::size_t b = 0; a + b < sum.size(); ++b) sum[a + b] += log[i][a] * z[k - i][b];
    }
  }
  return sum;
}

Series logarithm(const Series& z) {
  Series log(z.size(), CountsBySize(z[0].size()));
  for (std::size_t k = 1; k < z.size(); ++k) {
    add_to(log[k], z[k], k);
    add_to(log[k], newton_sum(log, z, k), -1);
  }
  return log;
}

Series exponential(const Series& log) {
  Series z(log.size(), CountsBySize(log[0].size()));
  z[0][0] = 1;
  for (std::size_t k = 1; k < z.size(); ++k) {
    z[k] = newton_sum(log, z, k);
    add_to(z[k], log[k]);
    for (Integer& term : z[k]) term = divide_exactly(term, k);
  }
  return z;
}

class Boxes {
 public:
  Boxes(const GridProblem& problem, Planner& planner)
      : problem_(problem),
        planner_(planner),
        k_(problem.total_size()),
        most_attacks_(std::min(problem.attacks.most, k_ * (k_ - 1) / 2)),
        is_transposable_(apply(plane::diagonal(), problem.piece()) == problem.piece()),
        logs_(planner.memo<std::map<Box, Series>>("boxes " + family_key(problem))) {
    const Reach reach = problem.piece().reach();
    most_rows_ = std::min(problem.board.rows, 1 + (k_ - 1) * reach.down);
    most_columns_ = std::min(problem.board.columns, 1 + (k_ - 1) * reach.across);
    most_sides_ = 2 + (k_ - 1) * reach.both;
  }

  // Nothing if the boxes are too many or too large.
  std::optional<Cost> estimate(const Run& run) {
    if (most_rows_ > 5000 || most_columns_ > 5000 || most_rows_ * most_columns_ > 100'000)
      return std::nullopt;
    const auto boxes = static_cast<double>(most_rows_ * most_columns_);
    const auto terms = static_cast<double>((k_ + 1) * (most_attacks_ + 1));
    const Cost reading{seconds_per_box_term_read * terms * (boxes + terms)};
    const std::vector<BoxStack> stacks = missing_stacks();
    if (stacks.empty()) return reading;

    const GridProblem widest = part(*std::ranges::max_element(stacks, {}, &BoxStack::width), most_attacks_);
    Cost cost = planner_.plan_part(widest, run, {"boxes", "interpolation"}).cost;
    cost.seconds = cost.seconds * boxes / 8 + seconds_per::small_plan * boxes;
    if (widest.is_pairwise() && k_ > 2 && widest.board.columns <= 64) {
      const auto swept = sweep::estimate(spec_by_rows(widest), run);
      by_sweep_ = swept && 3 * swept->cost.seconds < cost.seconds;
      if (by_sweep_) cost = {3 * swept->cost.seconds + seconds_per_box_of_a_sweep * boxes, swept->cost.bytes};
    }
    cost.seconds = (cost.seconds * static_cast<double>(most_attacks_ + 1) +
                    seconds_per_box_term_product * terms * terms * boxes) /
                   planner_.repeats();
    return cost += reading;
  }

  CountsBySize count(Run& run) {
    for (const BoxStack& stack : missing_stacks()) learn(stack, run);
    const Board& board = problem_.board;
    Series log(k_ + 1, CountsBySize(most_attacks_ + 1));
    // Summing by parts moves the second differences from the logarithms onto the numbers of occurrences.
    const auto occurrences = [&](long h, long w) -> Integer {
      if (h > most_rows_ || w > most_columns_ || h + w > most_sides_) return 0;
      return Integer(board.wraps_rows() ? board.rows : board.rows - h + 1) *
             (board.wraps_columns() ? board.columns : board.columns - w + 1);
    };
    constexpr int second_difference[] = {1, -2, 1};
    for_each_box([&](long h, long w) {
      if (h + 2 <= most_rows_ && w + 2 <= most_columns_ && h + w + 4 <= most_sides_) return;
      Integer times;
      for (int i = 0; i < 9; ++i)
        times += second_difference[i / 3] * second_difference[i % 3] * occurrences(h + i / 3, w + i % 3);
      for (long k = 1; k <= k_ && times != 0; ++k) add_to(log[k], logs_.at(key(h, w))[k], times);
    });
    CountsBySize by_size;
    for (const CountsBySize& by_attacks : exponential(log)) {
      by_size.emplace_back();
      for (long j = problem_.attacks.least; j <= most_attacks_; ++j) by_size.back() += by_attacks[j];
    }
    return select(problem_, by_size);
  }

 private:
  // A stack is the boxes that have the same shorter side, `width`, and a longer side of up to `length`. One
  // sweep along the longer side counts them all.
  struct BoxStack {
    long width;
    long length;
    bool lying;  // the width is the number of rows
  };

  template <class Visit>
  void for_each_box(Visit visit) const {
    for (long h = 1; h <= most_rows_; ++h) {
      for (long w = 1; w <= std::min(most_columns_, most_sides_ - h); ++w) visit(h, w);
    }
  }

  [[nodiscard]] Box key(long h, long w) const { return is_transposable_ && w > h ? Box{w, h} : Box{h, w}; }

  [[nodiscard]] std::vector<BoxStack> missing_stacks() const {
    std::map<std::pair<long, bool>, long> lengths;
    for_each_box([&](long h, long w) {
      if (logs_.contains(key(h, w))) return;
      long& length = lengths[{std::min(h, w), w > h && !is_transposable_}];
      length = std::max({length, h, w});
    });
    std::vector<BoxStack> stacks;
    for (const auto& [kind, length] : lengths) stacks.push_back({kind.first, length, kind.second});
    return stacks;
  }

  [[nodiscard]] GridProblem part(const BoxStack& stack, long attacks) const {
    GridProblem box = problem_.resized(stack.length, stack.width);
    box.board.wrap = Wrap::none;
    if (stack.lying) box.pieces = {apply(plane::diagonal(), problem_.piece())};
    box.size_mode = SizeMode::up_to;
    box.attacks = {attacks, attacks};
    box.modulus.reset();
    return box;
  }

  // The counts by size on the stack's boxes, from a length of 1.
  std::vector<CountsBySize> count_stack(const BoxStack& stack, long attacks, Run& run) const {
    std::vector<CountsBySize> by_length;
    const GridProblem whole = part(stack, attacks);
    if (by_sweep_) {
      const Sums all = remembered(run, Fingerprint("stack", identity_of(whole)), [&] {
        Sums sums;
        sweep::count_prefixes(spec_by_rows(whole), stack.width, run, [&](const sweep::Prefix& prefix) {
          for (long k = 0; k <= k_; ++k) sums.push_back(entry(prefix.counts, k));
          return true;
        });
        return sums;
      });
      for (auto first = all.begin(); all.end() - first > k_; first += k_ + 1)
        by_length.emplace_back(first, first + k_ + 1);
      return by_length;
    }
    by_length.resize(stack.width - 1);
    for (long length = stack.width; length <= stack.length; ++length) {
      by_length.push_back(
          planner_.plan_part(whole.resized(length, stack.width), run, {"boxes", "interpolation"}).count(run));
    }
    return by_length;
  }

  void learn(const BoxStack& stack, Run& run) {
    std::vector<Series> z(stack.length, Series(k_ + 1));
    for (long attacks = 0; attacks <= most_attacks_; ++attacks) {
      const std::vector<CountsBySize> by_length = count_stack(stack, attacks, run);
      for (long i = 0; i < stack.length; ++i) {
        for (long k = 0; k <= k_; ++k) z[i][k].push_back(entry(by_length[i], k));
      }
    }
    for (long length = stack.width; length <= stack.length; ++length) {
      tick(ticks_in(seconds_per_box_term_product) * k_ * k_ * (most_attacks_ + 1) * (most_attacks_ + 1) / 2);
      logs_[stack.lying ? Box{stack.width, length} : Box{length, stack.width}] = logarithm(z[length - 1]);
    }
  }

  GridProblem problem_;
  Planner& planner_;
  long k_;
  long most_attacks_;
  bool is_transposable_;  // a box and its transpose have the same counts
  std::map<Box, Series>& logs_;
  long most_rows_;
  long most_columns_;
  long most_sides_;
  bool by_sweep_ = false;
};

}  // namespace

std::optional<Plan> plan_boxes(const GridPlanning& planning) {
  const GridProblem& problem = planning.problem;
  const Board& board = problem.board;
  const long k = problem.total_size();
  if (!problem.has_one_group() || !problem.piece().is_short_range() || !board.is_bare() ||
      !problem.symmetry.is_trivial() || problem.size_mode == SizeMode::any || k < 1 || k > 500) {
    return std::nullopt;
  }
  const Reach reach = problem.piece().reach();
  if ((board.wraps_rows() && board.rows <= k * reach.down) ||
      (board.wraps_columns() && board.columns <= k * reach.across)) {
    return std::nullopt;
  }
  const auto boxes = std::make_shared<Boxes>(problem, planning.planner);
  const std::optional<Cost> cost = boxes->estimate(planning.run);
  if (!cost) return std::nullopt;
  return Plan{
      .cost = *cost, .count = [boxes](Run& run) { return boxes->count(run); }, .serves_smaller_boards = true};
}

}  // namespace truce
