// Inclusion and exclusion over the intersection lattice of a hyperplane arrangement, after Chaiken, Hanusa
// and Zaslavsky (2014). It gives formulas for a fixed number of riders at peace on a growing shape.
//
// Label the pieces. For one direction, "no two share a line" is the sum, over the partitions of the pieces
// into blocks, of "each block shares a line" times the partition's Moebius function, which has a factor of
// (-1)^(b-1) (b-1)! for each block of b. Multiplying over the directions gives a sum over tuples of
// partitions, each of which describes a flat: the ways to put the pieces in space so that given ones share
// lines. Only the tuples that link all their pieces are counted, since the others are products of those, and
// only one of each class under relabelling.
//
// Each flat has its own period and dimension, and those with long periods have few dimensions. So it takes
// far smaller boards to fix each flat's quasi-polynomial than it would to fix their sum.

#include <fmt/format.h>

#include <algorithm>
#include <cassert>
#include <numeric>

#include "base/flint.hpp"
#include "base/partitions.hpp"
#include "base/ticks.hpp"
#include "formula/family.hpp"
#include "geometry/polytope.hpp"
#include "run/records.hpp"
#include "truce/error.hpp"

#include <flint/fmpz_mat.h>

namespace truce {
namespace {

// One flat, which counts its lattice points in a scaled polytope.
class Flat {
 public:
  // Each equation has a coefficient for each coordinate of each point, and says that the sum is 0.
  Flat(const std::vector<Coordinates>& equations, int points, const Polytope& polytope);

  [[nodiscard]] int dimension() const { return dimension_; }
  // The least common denominator of the vertices of its polytope. By Ehrhart's theorem, the count for t >= 1
  // is a polynomial for each residue of t modulo this, whose degree is at most the dimension.
  [[nodiscard]] Integer period() const;
  // The number of its lattice points for each t up to `last`. Each point that is tried takes one from
  // `budget`, and the counts are wrong if that runs out.
  [[nodiscard]] std::vector<Integer> counts_up_to(long last, long& budget) const;

 private:
  class Lister;

  // A linear form in the free coordinates, to be divided by `denominator_`.
  struct Form {
    Coordinates factors;
    long bound;  // of a facet
    auto operator<=>(const Form&) const = default;
  };

  int dimension_ = 0;
  long denominator_ = 1;
  long stride_;
  std::vector<Form> coordinates_;  // of every point
  std::vector<Form> facets_;       // of every point, each once
};

using FlintMatrix = flint::Owned<fmpz_mat_struct, fmpz_mat_clear>;

// Numbers of this size can be multiplied by a coordinate and added up within a long.
long small_number(const fmpz* number) {
  if (fmpz_bits(number) > 24) throw InternalError("a flat's equations have grown too large");
  return fmpz_get_si(number);
}

long floor_of(long numerator, long denominator) {
  return (numerator - wrap_around(numerator, denominator)) / denominator;
}

// The columns are reduced from the last, so a coordinate that is not free depends on earlier ones alone.
Flat::Flat(const std::vector<Coordinates>& equations, int points, const Polytope& polytope)
    : stride_(polytope.stride) {
  const int unknowns = points * polytope.dimensions;
  FlintMatrix matrix(fmpz_mat_init, std::ssize(equations), unknowns);
  const auto at = [&](long row, int unknown) { return fmpz_mat_entry(matrix, row, unknowns - 1 - unknown); };
  for (long row = 0; row < std::ssize(equations); ++row) {
    for (int unknown = 0; unknown < unknowns; ++unknown)
      fmpz_set_si(at(row, unknown), equations[row][unknown]);
  }
  flint::Number pivot(1);
  long row = equations.empty() ? 0 : fmpz_mat_rref(matrix, pivot, matrix);
  dimension_ = unknowns - static_cast<int>(row);
  flint::Number content(1);
  if (row > 0) fmpz_mat_content(content, matrix);
  if (fmpz_sgn(pivot) < 0) fmpz_neg(content, content);
  fmpz_mat_scalar_divexact_fmpz(matrix, matrix, content);
  fmpz_divexact(pivot, pivot, content);
  denominator_ = small_number(pivot);

  std::vector<int> free;
  for (int unknown = 0; unknown < unknowns; ++unknown) {
    Coordinates factors(dimension_);
    const auto is_last_of_row = [&] {
      for (int later = unknown + 1; later < unknowns; ++later) {
        if (fmpz_is_zero(at(row - 1, later)) == 0) return false;
      }
      return true;
    };
    if (row > 0 && is_last_of_row()) {
      --row;
      for (std::size_t i = 0; i < free.size(); ++i) factors[i] = -small_number(at(row, free[i]));
    } else {
      factors[free.size()] = denominator_;
      free.push_back(unknown);
    }
    coordinates_.push_back({std::move(factors), 0});
  }
  for (int point = 0; point < points; ++point) {
    for (const Polytope::Facet& facet : polytope.facets) {
      Form& form = facets_.emplace_back(Form{Coordinates(dimension_), facet.bound});
      for (int axis = 0; axis < polytope.dimensions; ++axis) {
        for (int i = 0; i < dimension_; ++i)
          form.factors[i] += facet.normal[axis] * coordinates_[point * polytope.dimensions + axis].factors[i];
      }
    }
  }
  std::ranges::sort(facets_);
  facets_.erase(std::unique(facets_.begin(), facets_.end()), facets_.end());
}

// A vertex is a point within all the facets that lies on as many independent ones as there are dimensions.
Integer Flat::period() const {
  Integer period = 1;
  FlintMatrix left(fmpz_mat_init, dimension_, dimension_);
  FlintMatrix right(fmpz_mat_init, dimension_, 1);
  FlintMatrix vertex(fmpz_mat_init, dimension_, 1);
  flint::Number divisor;
  std::vector<bool> is_met(facets_.size());
  std::fill_n(is_met.begin(), dimension_, true);
  do {
    tick(1000);
    for (int i = 0, row = 0; i < std::ssize(facets_); ++i) {
      for (int j = 0; j < dimension_ && is_met[i]; ++j)
        fmpz_set_si(fmpz_mat_entry(left, row, j), facets_[i].factors[j]);
      if (is_met[i]) fmpz_set_si(fmpz_mat_entry(right, row++, 0), facets_[i].bound * denominator_);
    }
    if (fmpz_mat_solve(vertex, divisor, left, right) == 0) continue;
    const auto value_of = [&](const Form& form) {
      Integer sum;
      for (int j = 0; j < dimension_; ++j)
        sum += form.factors[j] * flint::to_integer(fmpz_mat_entry(vertex, j, 0));
      return fraction(sum, denominator_ * flint::to_integer(divisor));
    };
    if (std::ranges::any_of(facets_, [&](const Form& facet) { return value_of(facet) > facet.bound; }))
      continue;
    for (const Form& coordinate : coordinates_) period = lcm(period, value_of(coordinate).get_den());
  } while (std::prev_permutation(is_met.begin(), is_met.end()));
  return period;
}

// Sets the free coordinates in turn, each within the facets that it completes. The polytopes are nested, so
// each point is filed under the least t that has it.
class Flat::Lister {
 public:
  Lister(const Flat& flat, long last, long& budget)
      : flat_(flat),
        last_(last),
        budget_(budget),
        values_(flat.dimension_),
        facets_at_(flat.dimension_),
        coordinates_at_(flat.dimension_),
        firsts_(last + 1) {
    const auto file = [](const Form& form, std::vector<std::vector<Form>>& by_last_factor) {
      const auto found =
          std::find_if(form.factors.rbegin(), form.factors.rend(), [](long factor) { return factor != 0; });
      by_last_factor[std::max<long>(0, form.factors.rend() - found - 1)].push_back(form);
    };
    for (const Form& facet : flat.facets_) file(facet, facets_at_);
    for (const Form& coordinate : flat.coordinates_) file(coordinate, coordinates_at_);
    set(0, 0);
  }

  [[nodiscard]] const std::vector<long>& firsts() const { return firsts_; }

 private:
  [[nodiscard]] long value_of(const Form& form, int known) const {
    return std::inner_product(values_.begin(), values_.begin() + known, form.factors.begin(), 0L);
  }

  void set(int free, long least_t) {
    if (free == flat_.dimension_) return void(++firsts_[least_t]);
    const long scale = flat_.stride_ * flat_.denominator_;
    long low = -flat_.stride_ * last_;  // no coordinate of any of the polytopes is larger than this
    long high = -low;
    for (const Form& facet : facets_at_[free]) {
      const long room = facet.bound * scale * last_ - value_of(facet, free);
      if (facet.factors[free] > 0) high = std::min(high, floor_of(room, facet.factors[free]));
      if (facet.factors[free] < 0) low = std::max(low, -floor_of(room, -facet.factors[free]));
    }
    const auto is_on_lattice = [&](const Form& coordinate) {
      return scale == 1 || wrap_around(value_of(coordinate, free + 1), scale) == scale - flat_.denominator_;
    };
    for (values_[free] = low; values_[free] <= high && --budget_ > 0; ++values_[free]) {
      tick(8);
      if (!std::ranges::all_of(coordinates_at_[free], is_on_lattice)) continue;
      long t = least_t;
      for (const Form& facet : facets_at_[free]) {
        if (facet.bound == 1) t = std::max(t, -floor_of(-value_of(facet, free + 1), scale));
      }
      set(free + 1, t);
    }
  }

  const Flat& flat_;
  long last_;
  long& budget_;
  Coordinates values_;
  std::vector<std::vector<Form>> facets_at_;
  std::vector<std::vector<Form>> coordinates_at_;
  std::vector<long> firsts_;
};

std::vector<Integer> Flat::counts_up_to(long last, long& budget) const {
  const Lister lister(*this, last, budget);
  std::vector<Integer> counts(lister.firsts().begin(), lister.firsts().end());
  std::partial_sum(counts.begin(), counts.end(), counts.begin());
  return counts;
}

using Sharing = std::vector<Partition>;  // one for each direction

Sharing least_relabelling(const Sharing& sharing) {
  Sharing least = sharing;
  Sharing image = sharing;
  std::vector<int> order(sharing[0].size());
  std::vector<int> numbers(order.size());
  std::iota(order.begin(), order.end(), 0);
  while (std::ranges::next_permutation(order).found) {
    tick(order.size() * sharing.size());
    for (std::size_t direction = 0; direction < sharing.size(); ++direction) {
      std::ranges::fill(numbers, -1);
      for (int i = 0, blocks = 0; i < std::ssize(order); ++i) {
        int& number = numbers[sharing[direction][order[i]]];
        image[direction][i] = number = number < 0 ? blocks++ : number;
      }
    }
    if (image < least) least = image;
  }
  return least;
}

bool links_all(const Sharing& sharing) {
  Graph links(sharing[0].size());
  for (const Partition& partition : sharing) {
    for (int a = 0; a < std::ssize(links); ++a) {
      for (int b = 0; b < std::ssize(links); ++b) {
        if (partition[a] == partition[b]) links[a].push_back(b);
      }
    }
  }
  return components_of(links).size() == 1;
}

// The classes of tuples that link all the pieces, each with the sum of its members' Moebius functions.
std::map<Sharing, Integer> linked_sharings(int pieces, std::size_t directions) {
  std::map<Sharing, Integer> classes{{{}, 1}};
  const std::vector<std::pair<Partition, long>> partitions = set_partitions(pieces);
  for (std::size_t direction = 0; direction < directions; ++direction) {
    for (const auto& [start, weight] : std::exchange(classes, {})) {
      for (const auto& [partition, moebius] : partitions) {
        Sharing longer = start;
        longer.push_back(partition);
        classes[least_relabelling(longer)] += weight * moebius;
      }
    }
  }
  std::erase_if(classes, [](const auto& each) { return !links_all(each.first); });
  return classes;
}

// Two points share a line along v if their difference d has d_i v_j = d_j v_i for all i and j.
std::vector<Coordinates> equations_of(const Sharing& sharing, const std::vector<Coordinates>& directions) {
  const std::size_t axes = directions[0].size();
  std::vector<Coordinates> equations;
  for (std::size_t d = 0; d < directions.size(); ++d) {
    for (std::size_t piece = 0; piece < sharing[d].size(); ++piece) {
      const std::size_t first = std::ranges::find(sharing[d], sharing[d][piece]) - sharing[d].begin();
      for (std::size_t i = 0; i < axes && first < piece; ++i) {
        for (std::size_t j = 0; j < i; ++j) {
          Coordinates& equation = equations.emplace_back(axes * sharing[d].size());
          equation[first * axes + i] = -(equation[piece * axes + i] = directions[d][j]);
          equation[piece * axes + j] = -(equation[first * axes + j] = directions[d][i]);
        }
      }
    }
  }
  return equations;
}

// Extends the values of a quasi-polynomial of this period and degree, which hold from t = 1, up to `last`.
void extend(std::vector<Integer>& values, long period, int degree, long last) {
  assert(std::ssize(values) > period * (degree + 1));  // so the value at t = 0 is never used
  for (long t = std::ssize(values); t <= last; ++t, tick(64)) {
    Integer next;
    for (int i = 1; i <= degree + 1; ++i)
      next += (i % 2 == 1 ? 1 : -1) * binomial(degree + 1, i) * values[t - i * period];
    values.push_back(next);
  }
}

class FlatCounter {
 public:
  FlatCounter(Polytope polytope, std::vector<Coordinates> directions, int pieces)
      : polytope_(std::move(polytope)), directions_(std::move(directions)), pieces_(pieces) {}

  long period = 1;
  long flats = 0;
  [[nodiscard]] int degree() const { return polytope_.dimensions * pieces_; }

  // Counts the lattice points of every linked flat. Returns false if that is too much work.
  bool count_flats() {
    constexpr long longest_period = 10'000;
    long budget = 4'000'000'000;
    for (int pieces = 1; pieces <= pieces_; ++pieces) {
      for (const auto& [sharing, weight] : linked_sharings(pieces, directions_.size())) {
        const Flat flat(equations_of(sharing, directions_), pieces, polytope_);
        const Integer own = flat.period();
        if (lcm(own, Integer(period)) > longest_period) return false;
        period = std::lcm(period, own.get_si());
        std::vector<Integer> counts = flat.counts_up_to(own.get_si() * (flat.dimension() + 1), budget);
        if (budget <= 0) return false;
        extend(counts, own.get_si(), flat.dimension(), own.get_si() * (degree() + 1));
        add_to(sums_[{pieces, own.get_si()}], counts, weight.get_si());
        ++flats;
      }
    }
    return true;
  }

  // The exponential formula: labelled placements of k pieces are products of the placements of the group that
  // is linked to piece k, and of the others.
  [[nodiscard]] std::vector<Integer> placements_up_to(long last) const {
    std::vector<CountsBySize> linked(pieces_ + 1);
    for (auto [key, values] : sums_) {
      extend(values, key.second, degree(), last);
      add_to(linked[key.first], values);
    }
    std::vector<Integer> placements(last + 1);
    for (long t = 1; t <= last; ++t, tick(256)) {
      CountsBySize all{1};
      for (int k = 1; k <= pieces_; ++k) {
        all.emplace_back();
        for (int j = 1; j <= k; ++j) all[k] += binomial(k - 1, j - 1) * linked[j][t] * all[k - j];
      }
      placements[t] = all.back();
    }
    return placements;
  }

 private:
  Polytope polytope_;
  std::vector<Coordinates> directions_;
  int pieces_;
  std::map<std::pair<int, long>, CountsBySize> sums_;  // by the number of pieces and the period
};

// The piece's directions, if it rides whole lines and does nothing else.
std::vector<Coordinates> whole_lines_of(const Piece& piece, const Board& board) {
  constexpr long longest_step = 3;
  std::vector<Coordinates> directions;
  for (const Move& move : piece.line_directions()) {
    const Coordinates& change = directions.emplace_back(board.changes_in(move));
    if (!piece.only_rides() || std::accumulate(change.begin(), change.end(), 0L, std::gcd<long, long>) != 1 ||
        std::ranges::any_of(change, [](long each) { return std::abs(each) > longest_step; }))
      return {};
  }
  return directions;
}

}  // namespace

std::optional<Formula> formula_by_flats(Family& family, Run& run) {
  constexpr int most_pieces = 6;
  constexpr double most_tuples = 3e5;
  constexpr long sizes_recounted = 6;
  const Query query = family.typical();
  const Problem& problem = query.problem;
  const SideFormula& size = family.sides[0];
  if (!family.is_plain_count() || !problem.has_one_group() || !problem.attacks.is_peace() ||
      query.all_attacking || problem.board.wrap != Wrap::none ||
      std::ranges::count(family.sides, size) < std::ssize(family.sides) || problem.total_size() < 1 ||
      problem.total_size() > most_pieces)
    return std::nullopt;
  const auto k = static_cast<int>(problem.total_size());
  const std::vector<Coordinates> directions = whole_lines_of(problem.piece(), problem.board);
  if (directions.empty() || std::pow(set_partitions(k).size(), directions.size()) > most_tuples)
    return std::nullopt;
  const std::optional<Polytope> polytope = problem.board.polytope();
  if (!polytope) return std::nullopt;
  FlatCounter counter(*polytope, directions, k);
  if (!counter.count_flats()) return std::nullopt;

  const Axis axis{size.reaching(polytope->lag + 1), static_cast<int>(counter.period), counter.degree()};
  const std::vector<Integer> labelled = counter.placements_up_to(size.at(0, axis.end() + spare_terms));
  const auto count = [&](long n) {
    if (n < axis.from) return family.count(n, n, run);
    Integer value =
        divide_exactly(labelled[size.at(n, n) - polytope->lag], query.labelled ? 1 : factorial(k));
    if (size.at(n, n) <= sizes_recounted && value != family.count(n, n, run))
      throw InternalError("a count contradicts the sum over flats");
    return value;
  };
  Formula formula = formula_along(axis, family, count, run);
  formula.argument = fmt::format(
      "Inclusion and exclusion over the pieces that share lines give a sum over {} classes of polytopes. By "
      "Ehrhart's "
      "theorem each is counted by a quasi-polynomial whose period divides the denominators of its vertices, "
      "and exact "
      "counts of its lattice points fix it; so from n = {} the count has a period that divides {}.",
      counter.flats, axis.from, counter.period);
  return formula;
}

}  // namespace truce
