#include "engines/search/exact_cover.hpp"

#include <array>
#include <bit>

#include "base/integer.hpp"
#include "base/ticks.hpp"

namespace truce {
namespace {

constexpr Ticks ticks_per_node = 40;

using Bitboard = std::span<const ExactCover::Word>;

template <class Visit>
void for_each_in_both(Bitboard a, Bitboard b, Visit visit) {
  for (std::size_t w = 0; w < a.size(); ++w) {
    for (ExactCover::Word rest = a[w] & b[w]; rest != 0; rest &= rest - 1)
      visit(static_cast<int>(64 * w) + std::countr_zero(rest));
  }
}

int count_in_both(Bitboard a, Bitboard b) {
  int count = 0;
  for (std::size_t w = 0; w < a.size(); ++w) count += std::popcount(a[w] & b[w]);
  return count;
}

}  // namespace

// Nearly all nodes have few free vertices and few open lines. Below such a node, the vertices and lines are
// renumbered so that a set of either fits in one 128-bit number.
class ExactCover::SmallSearch {
 public:
  static constexpr int most = 128;

  SmallSearch(const ExactCover& whole, const Node& node, const Sink& sink, std::uint64_t& nodes_left)
      : sink_(sink), nodes_left_(nodes_left), taken_(node.taken) {
    std::vector<std::uint8_t> place_of(64 * whole.words_);
    for_each_in_both(node.free, node.free, [&](int vertex) {
      place_of[vertex] = vertices_.size();
      free_ |= Wide{1} << vertices_.size();
      vertices_.push_back(vertex);
    });
    for (std::size_t i = 0; i < vertices_.size(); ++i)
      for_each_in_both(whole.barred_by(vertices_[i]), node.free,
                       [&](int other) { barred_[i] |= Wide{1} << place_of[other]; });
    for (std::size_t i = 0; i < node.open_lines.size(); ++i) {
      open_ |= Wide{1} << i;
      for_each_in_both(whole.line(node.open_lines[i]), node.free, [&](int vertex) {
        members_[i] |= Wide{1} << place_of[vertex];
        lines_of_[place_of[vertex]] |= Wide{1} << i;
      });
    }
  }

  bool run() {
    const std::size_t depth = taken_.size();
    taken_.resize(depth + most);
    return below(free_, open_, depth);
  }

 private:
  using Halves [[gnu::vector_size(16)]] = Word;  // a 128-bit set, as a vector that any processor has

  static Word low(Wide bits) { return static_cast<Word>(bits); }
  static Word high(Wide bits) { return static_cast<Word>(bits >> 64); }
  static int first_of(Wide bits) {
    return low(bits) != 0 ? std::countr_zero(low(bits)) : 64 + std::countr_zero(high(bits));
  }

  // The lines that have at least one, two and three free vertices.
  [[nodiscard]] std::array<Wide, 3> count_lines(Wide free) const {
    Halves once{};
    Halves twice{};
    Halves thrice{};
    for (const int half : {0, 64}) {
      for (Word rest = low(free >> half); rest != 0; rest &= rest - 1) {
        const auto lines = std::bit_cast<Halves>(lines_of_[half + std::countr_zero(rest)]);
        thrice |= twice & lines;
        twice |= once & lines;
        once |= lines;
      }
    }
    return {std::bit_cast<Wide>(once), std::bit_cast<Wide>(twice), std::bit_cast<Wide>(thrice)};
  }

  [[nodiscard]] int shortest(Wide free, Wide open) const {
    int fewest = std::numeric_limits<int>::max();  // a line's free vertices times `most`, plus its index
    for (; open != 0; open &= open - 1) {
      const Wide rest = free & members_[first_of(open)];
      fewest =
          std::min(fewest, (std::popcount(low(rest)) + std::popcount(high(rest))) * most + first_of(open));
    }
    return fewest % most;
  }

  // Unit propagation: every line with one free vertex left takes that vertex before the lines are recounted.
  bool below(Wide free, Wide open, std::size_t depth) {
    while (open != 0) {
      if (nodes_left_ == 0) return false;
      if (--nodes_left_ % 1024 == 0) tick(1024 * ticks_per_node);
      const auto [once, twice, thrice] = count_lines(free);
      if ((open & ~once) != 0) return true;
      if ((open & ~twice) == 0)
        return branch(free, open, depth,
                      (open & ~thrice) != 0 ? first_of(open & ~thrice) : shortest(free, open));
      for (Wide single = open & ~twice; single != 0; single &= open) {
        const Wide only = free & members_[first_of(single)];
        if (only == 0) return true;
        const int place = first_of(only);
        taken_[depth++] = vertices_[place];
        free &= ~barred_[place];
        open &= ~lines_of_[place];
      }
    }
    return sink_({taken_.data(), depth});
  }

  bool branch(Wide free, Wide open, std::size_t depth, int line) {
    for (Wide rest = free & members_[line]; rest != 0; rest &= rest - 1) {
      const int place = first_of(rest);
      taken_[depth] = vertices_[place];
      if (!below(free & ~barred_[place], open & ~lines_of_[place], depth + 1)) return false;
    }
    return true;
  }

  const Sink& sink_;
  std::uint64_t& nodes_left_;
  std::vector<int> taken_;
  std::vector<int> vertices_;
  Wide free_ = 0;
  Wide open_ = 0;
  std::array<Wide, most> barred_{}, lines_of_{}, members_{};
};

ExactCover::ExactCover(const Graph& neighbours, const std::vector<std::vector<int>>& lines)
    : words_(neighbours.size() / 64 + 1),
      barred_(neighbours.size() * words_),
      lines_(lines.size() * words_),
      root_{std::vector<Word>(words_), {}, {}} {
  for (int vertex = 0; vertex < std::ssize(neighbours); ++vertex, tick(neighbours.size() / 8)) {
    join(vertex, vertex);
    for (const int other : neighbours[vertex]) join(vertex, other);
  }
  for (int number = 0; number < std::ssize(lines); ++number) {
    root_.open_lines.push_back(number);
    for (const int vertex : lines[number]) {
      lines_[number * words_ + vertex / 64] |= Word{1} << vertex % 64;
      root_.free[vertex / 64] |= Word{1} << vertex % 64;
    }
  }
}

void ExactCover::join(int a, int b) {
  barred_[a * words_ + b / 64] |= Word{1} << b % 64;
  barred_[b * words_ + a / 64] |= Word{1} << a % 64;
}

ExactCover::Node ExactCover::child(const Node& node, int vertex) const {
  Node child = node;
  tick(64 + node.open_lines.size() * words_);
  for (std::size_t w = 0; w < words_; ++w) child.free[w] &= ~barred_by(vertex)[w];
  std::erase_if(child.open_lines,
                [&](int number) { return (line(number)[vertex / 64] >> vertex % 64 & 1) != 0; });
  child.taken.push_back(vertex);
  return child;
}

std::vector<ExactCover::Node> ExactCover::children(const Node& node) const {
  std::pair fewest(std::numeric_limits<int>::max(), -1);
  for (const int number : node.open_lines)
    fewest = std::min(fewest, {count_in_both(node.free, line(number)), number});
  std::vector<Node> children;
  if (fewest.second >= 0)
    for_each_in_both(node.free, line(fewest.second),
                     [&](int vertex) { children.push_back(child(node, vertex)); });
  return children;
}

bool ExactCover::search(const Node& node, const Sink& sink, std::uint64_t& nodes_left) const {
  constexpr std::uint64_t worth_in_small_nodes = 64;
  nodes_left -= std::min(nodes_left, worth_in_small_nodes);
  if (nodes_left == 0) return false;
  if (count_in_both(node.free, node.free) <= SmallSearch::most && node.open_lines.size() <= SmallSearch::most)
    return SmallSearch(*this, node, sink, nodes_left).run();
  if (node.open_lines.empty()) return sink(node.taken);
  return std::ranges::all_of(children(node),
                             [&](const Node& child) { return search(child, sink, nodes_left); });
}

}  // namespace truce
