// Equal armies of a leaper on a narrow plane, by prices on the moves: Theorem 12 of docs/proofs.md. Larger
// armies could give up pieces, so all are taken to have the smallest size.
//
// The check tries every army, row by row, and must find none that pays its share of the total or less. It
// drops the first rows of an army once what they pay, and the least that the later rows must pay for the
// moves that they stand on, is more than that.

#include <limits>
#include <numeric>

#include "kinds.hpp"

namespace verifier {
namespace {

using Price = std::int16_t;
constexpr int most_limit = 30'000;
constexpr int stands = 256;  // beside the bits of the steps that lead from a cell to the army

// The board is turned, if need be, so that its rows are the shorter side.
class PricedMoves {
 public:
  PricedMoves(const Question& question, const Armies& armies, Text& text)
      : text_(text), size_(static_cast<int>(armies.sizes[0])) {
    require(question.sides.size() == 2 && question.joined.empty() && !question.edges &&
                question.cells() <= 480 && std::ranges::min(question.sides) <= 12 && armies.spare >= 0,
            "this evidence is only for a narrow plane with room for the armies");
    read(question);
    limit_ = static_cast<int>(total_ / std::ssize(armies.sizes));
    require(limit_ <= most_limit && reach_ * width_ <= 24 && span_ <= 26,
            "the prices are too high, or the moves too long");
    can_flip_ = is_kept_by(-1, 1);
    tabulate();
    search(0, size_, 0, 0, is_kept_by(1, -1));
  }

 private:
  struct Link {
    int upper;
    int lower;
    std::array<int, stands + 1>
        paid;  // by the steps that lead from its ends to the army, or if that stands on one
  };

  [[nodiscard]] int after(int cell, std::pair<int, int> step) const {
    const int row = cell / width_ + step.first;
    const int column = cell % width_ + step.second;
    return row >= 0 && row < rows_ && column >= 0 && column < width_ && is_free_[row * width_ + column]
               ? row * width_ + column
               : -1;
  }

  void read(const Question& question) {
    const bool is_turned = question.sides[1] > question.sides[0];
    rows_ = static_cast<int>(std::ranges::max(question.sides));
    width_ = static_cast<int>(std::ranges::min(question.sides));
    const auto original = [&](int cell) { return is_turned ? cell % width_ * rows_ + cell / width_ : cell; };
    const Graph rivals = rivals_of(question, question.groups[0], text_);
    const auto require_rivals = [&](int a, int b) {
      require(a < 0 || b < 0 || std::ranges::binary_search(rivals[original(a)], original(b)),
              "a step is not a move");
    };
    for (int cell = 0; cell < question.cells(); ++cell) is_free_.push_back(question.is_free(original(cell)));
    for (long left = text_.number(1, 8); left > 0; --left) {
      const auto down = static_cast<int>(text_.number(-rows_, rows_));
      steps_.emplace_back(down, text_.number(-width_, width_));
    }
    for (const auto& [down, across] : steps_)
      require(std::ranges::count(steps_, std::pair(-down, -across)) == 1,
              "a step lacks its opposite, or is given twice");
    links_into_.resize(rows_);
    for (int cell = 0; cell < question.cells(); ++cell) {
      for (std::size_t step = 0; is_free_[cell] && step < steps_.size(); ++step) {
        const int other = after(cell, steps_[step]);
        require_rivals(cell, other);
        if (other >= 0) sources_[other].emplace_back(cell, 1 << step);
        if (other < cell) continue;
        Link& link = links_into_[other / width_].emplace_back(Link{cell, other, {}});
        for (int bit = 1; bit < stands; bit *= 2) {
          const int part = bit >> steps_.size() == 0 ? static_cast<int>(text_.number(0, most_limit)) : 0;
          for (int lower = 0; lower < bit; ++lower) link.paid[bit + lower] = link.paid[lower] + part;
        }
        total_ += link.paid[stands] = link.paid[stands - 1];
        reach_ = std::max(reach_, steps_[step].first);
        span_ = std::max(span_, other - cell);
      }
    }
    span_ = std::max(span_, reach_ * width_);
  }

  // Whether multiplying rows and columns by these signs keeps the board, the steps and the prices.
  [[nodiscard]] bool is_kept_by(int down, int across) const {
    const auto image = [&](int cell) {
      return (down < 0 ? rows_ - 1 - cell / width_ : cell / width_) * width_ +
             (across < 0 ? width_ - 1 - cell % width_ : cell % width_);
    };
    std::array<std::multiset<std::array<int, 5>>, 2> parts;
    for (int cell = 0; cell < rows_ * width_; ++cell) {
      if (is_free_[cell] != is_free_[image(cell)]) return false;
    }
    for (const std::vector<Link>& links : links_into_) {
      for (const Link& link : links) {
        const std::array ends{image(link.upper), image(link.lower)};
        for (std::size_t step = 0; step < steps_.size(); ++step) {
          const auto [rows, columns] = steps_[step];
          parts[0].insert({link.upper, link.lower, rows, columns, link.paid[1 << step]});
          parts[1].insert({std::ranges::min(ends), std::ranges::max(ends), down * rows, across * columns,
                           link.paid[1 << step]});
        }
      }
    }
    return parts[0] == parts[1];
  }

  // If the board can be flipped, the army may be taken to have at most half of its pieces below the middle.
  [[nodiscard]] int most_from(int row) const {
    return std::min(can_flip_ && 2 * row >= rows_ ? size_ / 2 : size_, (rows_ - row) * width_);
  }

  // It goes back a cell at a time. A state is the `span_` cells before, with the last in the lowest bit.
  void tabulate() {
    const std::size_t states = std::size_t{1} << span_;
    const std::size_t row_states = std::size_t{1} << reach_ * width_;
    require((row_states * rows_ + states) * (size_ + 3) < 10'000'000'000, "the table would be too large");
    const auto dear = static_cast<Price>(limit_ + 1);
    std::vector<std::vector<Price>> least(size_ + 1,
                                          std::vector<Price>(states, dear));  // by the pieces still to come
    std::ranges::fill(least[0], 0);
    std::vector<Price> if_empty(states);
    std::vector<Price> next(states);
    ahead_.resize(rows_);
    for (int row = rows_ - 1; row >= 0; --row) {
      for (int pieces = 0; pieces <= most_from(row); ++pieces) {
        std::vector<Price>& filed = ahead_[row].emplace_back(pieces + row * width_ >= size_ ? row_states : 0);
        for (std::size_t state = 0; state < filed.size(); ++state) {
          const int rest = pieces - std::popcount(state & ((1U << width_) - 1));
          filed[state] = rest >= 0 && rest <= most_from(row + 1) ? least[rest][state] : dear;
        }
      }
      for (int cell = (row + 1) * width_ - 1; cell >= row * width_; --cell) {
        int if_used = is_free_[cell] ? 0 : dear;
        std::ranges::fill(if_empty, 0);
        for (const Link& link : links_into_[row]) {
          const int price = link.lower == cell ? link.paid[stands] : 0;
          const std::size_t bit = std::size_t{1} << (link.lower - link.upper - 1);
          if_used += price;
          for (std::size_t state = 0; price > 0 && state < states; ++state)
            if_empty[state] =
                static_cast<Price>(std::min<int>(dear, if_empty[state] + ((state & bit) != 0 ? price : 0)));
        }
        for (int pieces = most_from(row); pieces >= 0; --pieces, text_.poll()) {
          step_back(least[pieces].data(), least[std::max(0, pieces - 1)].data(), if_empty,
                    static_cast<Price>(pieces > 0 ? std::min<int>(dear, if_used) : dear), next);
          std::swap(least[pieces], next);
        }
      }
      for (int pieces = most_from(row) + 1; pieces <= size_; ++pieces) std::ranges::fill(least[pieces], dear);
    }
  }

  // No price passes limit_ + 1, so no sum overflows.
  void step_back(const Price* same, const Price* fewer, const std::vector<Price>& if_empty, Price if_used,
                 std::vector<Price>& to) const {
    const auto dear = static_cast<Price>(limit_ + 1);
    const auto sum = [=](Price a, Price b) {
      return static_cast<Price>(std::min(a, static_cast<Price>(dear - b)) + b);
    };
    for (std::size_t first = 0, half = to.size() / 2; first < to.size(); first += half) {
      for (std::size_t i = 0; i < half; ++i)
        to[first + i] = std::min(sum(same[2 * i], if_empty[first + i]), sum(fewer[2 * i + 1], if_used));
    }
  }

  // A row's filling has its last cell in the lowest bit.
  void toggle(int row, unsigned filling) {
    for (; filling != 0; filling &= filling - 1) {
      const int cell = (row + 1) * width_ - 1 - std::countr_zero(filling);
      seen_[cell] ^= stands;
      for (const auto& [from, bit] : sources_[cell]) seen_[from] ^= bit;
    }
  }

  [[nodiscard]] int paid_into(int row) const {
    int paid = 0;
    for (const Link& link : links_into_[row]) {
      const int upper = seen_[link.upper];
      const int lower = seen_[link.lower];
      paid += link.paid[std::min(stands, upper | lower) *
                        static_cast<int>((upper | lower) >= stands || (upper != 0 && lower != 0))];
    }
    return paid;
  }

  static int least_of_64(const std::array<int, 64>& sums, const Price* ahead) {
    int least = std::numeric_limits<int>::max();
    for (int i = 0; i < 64; ++i) least = std::min(least, sums[i] + ahead[i]);
    return least;
  }

  // `settled` is what the army pays for the moves into the rows that no later piece can attack. More pieces
  // never lower what it pays for the others, unless they stand on them. With a mirror, the first row that
  // differs from its image is the smaller of the two.
  void search(int row, int left, int settled, std::size_t state, bool is_own_image) {
    require(row < rows_, "an army can pay these prices");
    if (left > most_from(row)) return;
    text_.poll();
    int paid = settled;
    for (int upper = std::max(0, row - reach_); upper < row; ++upper) paid += paid_into(upper);
    std::array<int, 12> by_bit{};
    for (const Link& link : links_into_[row])
      (seen_[link.upper] >= stands ? paid : by_bit[width_ - 1 - link.lower % width_]) +=
          link.upper < row * width_ ? link.paid[stands] : 0;
    state = (state << width_) & ((std::size_t{1} << reach_ * width_) - 1);
    const Price* const ahead = &ahead_[row][left][state];
    // The price of a filling is that of its six low bits and that of the rest.
    std::array<std::array<int, 64>, 2> sums{{{0}, {paid}}};
    for (int bit = 0; bit < width_; ++bit) {
      const int price = is_free_[(row + 1) * width_ - 1 - bit] ? by_bit[bit] : most_limit + 1;
      std::array<int, 64>& half = sums[bit / 6];
      for (int lower = 0; lower < 1 << bit % 6; ++lower) half[lower + (1 << bit % 6)] = half[lower] + price;
    }
    for (unsigned filling = 0; filling < 1U << width_; ++filling) {
      const int room = limit_ - sums[1][filling / 64];
      if (filling % 64 == 0 && width_ >= 6 && least_of_64(sums[0], ahead + filling) > room) filling += 63;
      if (sums[0][filling % 64] + ahead[filling] > room) continue;
      unsigned image = 0;
      for (int bit = 0; is_own_image && bit < width_; ++bit)
        image |= (filling >> bit & 1) << (width_ - 1 - bit);
      if (is_own_image && filling > image) continue;
      toggle(row, filling);
      const int now = settled + (row >= reach_ ? paid_into(row - reach_) : 0);
      int least = now + ahead[filling];
      for (int lower = std::max(0, row - reach_ + 1); lower <= row && least <= limit_; ++lower)
        least += paid_into(lower);
      if (least <= limit_)
        search(row + 1, left - std::popcount(filling), now, state | filling,
               is_own_image && filling == image);
      toggle(row, filling);
    }
  }

  Text& text_;
  int size_;
  int rows_ = 0;
  int width_ = 0;
  int reach_ = 1;  // the most rows that a move goes down
  int span_ = 1;   // and the most cells
  long total_ = 0;
  int limit_ = 0;
  bool can_flip_ = false;
  std::vector<bool> is_free_;
  std::vector<std::pair<int, int>> steps_;
  std::vector<std::vector<Link>> links_into_;  // each row
  // For each row, the pieces from it on, and the last `reach_` rows with it: the least price of the moves
  // into later rows.
  std::vector<std::vector<std::vector<Price>>> ahead_;
  std::array<std::vector<std::pair<int, int>>, 480> sources_;  // the cells with a step to each, and its bit
  std::array<int, 480> seen_{};
};

}  // namespace

void by_moves(const Question& question, Goal goal, Text& text) {
  const PricedMoves checked(question, Armies(question, goal), text);
}

}  // namespace verifier
