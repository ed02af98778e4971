// Dynamic programming over Pareto fronts, for armies of a piece with two families of lines on any board, such
// as bishops on rectangles or rooks among holes.
//
// Peace means that each line carries one army. The board falls into two halves that share no line, such as
// its square colours; one may be empty. In each half, call the lines of the smaller family columns and the
// others rows. A sharing gives each column to an army, and we try every sharing, apart from renaming the
// armies. A row then gives its army the squares where it crosses that army's columns.
//
// A score vector lists the pieces that each army has. A sweep over the rows keeps the Pareto front: the
// unbeaten vectors, which no other equals or exceeds for every army. Last, we look for a vector from each
// half that together reach the sizes. The cost is about armies^columns / armies! sweeps.

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <map>
#include <numeric>

#include "armies/exact/pareto.hpp"
#include "armies/exact/prover.hpp"
#include "base/random.hpp"
#include "base/sort_by.hpp"
#include "run/parts.hpp"
#include "run/threads.hpp"

namespace truce::armies {
namespace {

constexpr double seconds_per_line_sharing_step = 1e-8;
constexpr double seconds_per_order_of_armies = 1e-4;

using Holders = std::vector<int>;  // the army of each column; armies are numbered as they first appear

// What each army lacks of the largest size, so that less is better. It is packed as in pareto.hpp.
using Shortfalls = Wide;

class Half {
 public:
  Half(const ArmyBoard& army_board, const std::vector<int>& squares, const Sizes& sizes)
      : job_(army_board.job("lines", sizes).add(squares)),
        largest_(std::ranges::max(sizes)),
        packing_{static_cast<int>(sizes.size()),
                 static_cast<int>(std::bit_width(static_cast<unsigned>(largest_)))} {
    std::array<std::map<int, int>, 2> numbers;  // of each family's lines in this half
    for (const int square : squares) {
      for (const int f : {0, 1})
        numbers[f].emplace(army_board.families[f].line_at[square], numbers[f].size());
    }
    const int across = numbers[0].size() < numbers[1].size() + (army_board.is_rearranged ? 1 : 0) ? 0 : 1;
    const auto number = [&](int f, int square) {
      return numbers[f].at(army_board.families[f].line_at[square]);
    };
    columns_ = static_cast<int>(numbers[across].size());
    rows_.resize(numbers[1 - across].size());
    for (const int square : squares)
      rows_[number(1 - across, square)].emplace_back(number(across, square), square);
  }

  [[nodiscard]] double seconds() const {
    const double armies = std::min(packing_.length, columns_);
    const double sharings = std::pow(armies, columns_) / std::tgamma(armies + 1);
    const auto rows = static_cast<double>(rows_.size());
    return seconds_per_line_sharing_step * std::max(sharings, std::exp2(columns_ - 1)) * rows * armies *
           std::pow(1 + 1.5 * rows / (armies + 1), armies - 1);
  }

  // Returns each unbeaten vector, as shortfalls, with the first sharing that reaches it.
  [[nodiscard]] std::map<Shortfalls, Holders> best(const Run& run) const {
    std::vector<Holders> parts;
    for_each_sharing({}, std::min(columns_, 6), [&](const Holders& holders) { parts.push_back(holders); });
    std::vector<Sums> found(parts.size());
    in_parallel(run, parts.size(), [&](std::size_t part, int) {
      found[part] = remembered(run, Fingerprint(job_).add(part), [&] { return best_from(parts[part]); });
    });
    std::map<Shortfalls, Holders> all;
    for (const Sums& some : found) {
      for (auto number = some.begin(); some.end() - number >= columns_ + 2; number += columns_ + 2) {
        Holders holders;
        std::transform(number + 2, number + 2 + columns_, std::back_inserter(holders),
                       std::mem_fn(&Integer::get_si));
        all.try_emplace(Wide{number[0].get_ui()} << 64 | number[1].get_ui(), std::move(holders));
      }
    }
    keep_unbeaten(all);
    return all;
  }

  // Turns shortfalls back into the pieces of each army. Vectors from `best` come out largest first.
  [[nodiscard]] Sizes scores(Shortfalls shortfalls) const {
    Sizes result;
    for (int army = 0; army < packing_.length; ++army)
      result.push_back(largest_ - packing_.get(shortfalls, army));
    return result;
  }

  // Finds the squares of armies that have these shortfalls under this sharing, with the largest army first.
  [[nodiscard]] ArmySquares camps(Shortfalls wanted, const Holders& holders) const {
    const auto layers = sweep(holders);
    Shortfalls shortfalls =
        *std::ranges::find(layers.back(), wanted, [&](Shortfalls each) { return sorted(each); });
    ArmySquares result(packing_.length);
    for (std::size_t row = rows_.size(); row-- > 0;) {
      const Sizes gains = gains_in(row, holders);
      int army = 0;
      const auto leads_here = [&](Shortfalls before) {
        for (army = 0; army < packing_.length && after(before, army, gains[army]) != shortfalls;) ++army;
        return army < packing_.length;
      };
      shortfalls = *std::ranges::find_if(layers[row], leads_here);
      for (const auto& [column, square] : rows_[row]) {
        if (holders[column] == army) result[army].push_back(square);
      }
    }
    sort_down_by(result, &std::vector<int>::size);
    return result;
  }

 private:
  void keep_unbeaten(std::map<Shortfalls, Holders>& all) const {
    std::vector<Shortfalls> unbeaten;
    for (const auto& [shortfalls, holders] : all) unbeaten.push_back(shortfalls);
    keep_minimal(unbeaten, packing_);
    std::erase_if(all, [&](const auto& item) { return !std::ranges::binary_search(unbeaten, item.first); });
  }

  // Finds the unbeaten vectors of all the sharings that begin with `start`. They are returned as a list of
  // numbers that a checkpoint can hold: for each vector, its two 64-bit words and then its sharing.
  [[nodiscard]] Sums best_from(const Holders& start) const {
    std::map<Shortfalls, Holders> found;
    for_each_sharing(start, columns_, [&](const Holders& holders) {
      const auto layers = sweep(holders);
      for (const Shortfalls shortfalls : layers.back()) found.try_emplace(sorted(shortfalls), holders);
    });
    keep_unbeaten(found);
    Sums numbers;
    for (const auto& [shortfalls, holders] : found) {
      numbers.insert(numbers.end(),
                     {static_cast<unsigned long>(shortfalls >> 64), static_cast<unsigned long>(shortfalls)});
      numbers.insert(numbers.end(), holders.begin(), holders.end());
    }
    return numbers;
  }

  void for_each_sharing(Holders holders, int columns,
                        const std::function<void(const Holders&)>& visit) const {
    if (std::ssize(holders) == columns) return visit(holders);
    const int armies = std::min(packing_.length, holders.empty() ? 1 : std::ranges::max(holders) + 2);
    for (holders.push_back(0); holders.back() < armies; ++holders.back())
      for_each_sharing(holders, columns, visit);
  }

  [[nodiscard]] Sizes gains_in(std::size_t row, const Holders& holders) const {
    Sizes gains(packing_.length);
    for (const auto& [column, square] : rows_[row]) ++gains[holders[column]];
    return gains;
  }

  [[nodiscard]] Shortfalls after(Shortfalls shortfalls, int army, int gain) const {
    return shortfalls - (static_cast<Wide>(std::min(gain, packing_.get(shortfalls, army)))
                         << (packing_.length - 1 - army) * packing_.bits);
  }

  [[nodiscard]] Shortfalls sorted(Shortfalls shortfalls) const {
    Sizes each = scores(shortfalls);
    std::ranges::sort(each, std::greater());
    Shortfalls packed = 0;
    for (const int score : each) packed = packed << packing_.bits | static_cast<unsigned>(largest_ - score);
    return packed;
  }

  // The unbeaten vectors before each row, and after the last.
  [[nodiscard]] std::vector<std::vector<Shortfalls>> sweep(const Holders& holders) const {
    std::vector<std::vector<Shortfalls>> layers{{0}};
    for (int army = 0; army < packing_.length; ++army)
      layers[0][0] = layers[0][0] << packing_.bits | static_cast<unsigned>(largest_);
    for (std::size_t row = 0; row < rows_.size(); ++row) {
      const Sizes gains = gains_in(row, holders);
      std::vector<Shortfalls> next;
      for (int army = 0; army < packing_.length; ++army) {
        for (std::size_t i = 0; gains[army] > 0 && i < layers.back().size(); ++i)
          next.push_back(after(layers.back()[i], army, gains[army]));
      }
      tick(16 + 8 * next.size());
      keep_minimal(next, packing_);
      layers.push_back(std::move(next));
    }
    return layers;
  }

  Fingerprint job_;
  int largest_;
  WordLayout packing_;
  int columns_;
  std::vector<std::vector<std::pair<int, int>>> rows_;  // the column and the square of each crossing
};

// The components of the board, each added to the half that is smaller so far.
std::vector<Half> halves_of(const ArmyBoard& army_board, const Sizes& sizes) {
  auto components = components_of(army_board.graph->neighbours);
  sort_down_by(components, &std::vector<int>::size);
  std::array<std::vector<int>, 2> squares;
  for (const std::vector<int>& component : components) {
    std::vector<int>& smaller = squares[squares[0].size() <= squares[1].size() ? 0 : 1];
    for (const int vertex : component) smaller.push_back(army_board.graph->squares[vertex]);
  }
  if (army_board.is_rearranged) {
    for (std::vector<int>& half : squares) Random(0).shuffle(half);
  }
  return {{army_board, squares[0], sizes}, {army_board, squares[1], sizes}};
}

// The armies in descending order of these numbers.
std::vector<int> ranking(const Sizes& numbers) {
  std::vector<int> armies(numbers.size());
  std::iota(armies.begin(), armies.end(), 0);
  sort_down_by(armies, [&](int army) { return numbers[army]; });
  return armies;
}

// The first half's scores are tried against the sizes in every order. The second half's largest score then
// goes to the largest need, and so on, which works if any matching does.
std::optional<ArmySquares> join(const std::vector<Half>& halves, const Sizes& sizes, const Run& run) {
  const auto second_front = halves[1].best(run);
  for (const auto& [first, first_holders] : halves[0].best(run)) {
    Sizes order = sizes;
    std::ranges::sort(order);
    for (bool more = true; more; more = std::ranges::next_permutation(order).found) {
      tick(64 + second_front.size());
      Sizes needs = halves[0].scores(first);
      std::ranges::transform(order, needs, needs.begin(), std::minus());
      const std::vector<int> neediest = ranking(needs);
      for (const auto& [second, second_holders] : second_front) {
        const auto meets = [&](int army, int score) { return score >= needs[army]; };
        if (!std::ranges::equal(neediest, halves[1].scores(second), meets)) continue;
        ArmySquares joined = halves[0].camps(first, first_holders);
        const ArmySquares others = halves[1].camps(second, second_holders);
        ArmySquares camps(sizes.size());
        for (std::size_t i = 0; i < sizes.size(); ++i)
          std::ranges::copy(others[i], std::back_inserter(joined[neediest[i]]));
        for (std::size_t i = 0; i < sizes.size(); ++i) camps[ranking(sizes)[i]] = joined[ranking(order)[i]];
        return camps;
      }
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<DecisionPlan> attempt_lines(const ArmyBoard& army_board, const Sizes& sizes) {
  constexpr int most_field = 2000;
  if (!army_board.has_only_lines() || army_board.families.size() != 2 || !army_board.graph ||
      army_board.size() > most_field ||
      sizes.size() * std::bit_width(static_cast<unsigned>(std::ranges::max(sizes))) > 128) {
    return std::nullopt;
  }
  const std::vector<Half> halves = halves_of(army_board, sizes);
  double orders = 1;
  for (auto size = sizes.begin(); size != sizes.end(); ++size) {
    orders *= static_cast<double>(size - sizes.begin() + 1) /
              static_cast<double>(std::count(sizes.begin(), size + 1, *size));
  }
  return DecisionPlan{{halves[0].seconds() + halves[1].seconds() + seconds_per_order_of_armies * orders},
                      [halves, sizes](Run& run) { return join(halves, sizes, run); }};
}

}  // namespace truce::armies
