#include "engines/search/tails.hpp"

#include <bit>

#include "base/ticks.hpp"
#include "model/lines.hpp"

namespace truce {
namespace {

template <class Visit>
void for_each_bit_of(const SearchTree::Word* words, int count, Visit visit) {
  for (int w = 0; w < count; ++w) {
    for (SearchTree::Word rest = words[w]; rest != 0; rest &= rest - 1)
      visit(64 * w + std::countr_zero(rest));
  }
}

int end_of_sites(const SearchTree& tree) {
  int end = 64 * tree.words;
  while (end > 0 && tree.site_at(end - 1) < 0) --end;
  return end;
}

}  // namespace

// Rivals are at least the pairs on each line, so the two numbers are equal only if the lines tell all.
std::optional<LineTail> LineTail::of(const PairProblem& problem, const SiteGraph& graph,
                                     const SearchTree& tree) {
  if (!problem.has_one_group() || problem.want == Want::any || !problem.symmetry.is_trivial() ||
      !problem.piece().only_rides() || graph.size() > longest_line * longest_line)
    return std::nullopt;
  std::vector<bool> is_site(problem.board.size());
  for (const Site& site : graph.sites) is_site[site.squares[0]] = true;
  const std::vector<LineFamily> families = line_families(problem.board, problem.piece(), is_site);
  LineTail tail;
  tail.families_ = static_cast<int>(families.size());
  tail.spots_.resize(64 * families.size() * tree.words);
  std::uint32_t lines = 0;
  long pairs = 0;  // twice those on the lines, less twice those of rivals
  for (std::size_t f = 0; f < families.size(); ++f) {
    std::vector<std::vector<int>> bits_on(families[f].lines);
    for (int bit = 0; bit < 64 * tree.words; ++bit) {
      if (tree.site_at(bit) >= 0)
        bits_on[families[f].line_at[graph.sites[tree.site_at(bit)].squares[0]]].push_back(bit);
    }
    for (const std::vector<int>& bits : bits_on) {
      if (bits.size() > longest_line) return std::nullopt;
      if (bits.size() < 2) continue;
      for (std::size_t i = 0; i < bits.size(); ++i)
        tail.spots_[bits[i] * families.size() + f] = {lines, 1U << i};
      pairs += std::ssize(bits) * (std::ssize(bits) - 1);
      ++lines;
    }
  }
  for (const std::vector<int>& rivals : graph.neighbours) pairs -= std::ssize(rivals);
  if (lines == 0 || pairs != 0 || lines > most_line_words) return std::nullopt;
  tail.words_ = (lines + line_words_in_a_block - 1) / line_words_in_a_block * line_words_in_a_block;
  tail.after_.resize(64 * tail.words_ * tree.words);
  for (int bit = 0; bit < 64 * tree.words; ++bit, tick(graph.size()))
    for_each_bit_of(tree.after(bit), tree.words,
                    [&](int later) { tail.add(later, &tail.after_[bit * tail.words_]); });
  return tail;
}

inline void LineTail::add(int bit, std::uint32_t* set) const {
  for (const Spot& spot : std::span(spots_).subspan(std::size_t{1} * bit * families_, families_))
    set[spot.line] |= spot.bit;
}

std::array<std::uint64_t, 3> LineTail::count(const SearchTree& tree, const SearchTree::Word* free) const {
  alignas(64) std::array<std::uint32_t, most_line_words> set;
  std::array<int, std::size_t{longest_line} * longest_line> bits;
  std::size_t size = 0;
  std::array<std::uint64_t, 3> ways{};
  std::fill_n(set.begin(), words_, 0);
  for_each_bit_of(free, tree.words, [&](int bit) {
    add(bit, set.data());
    std::uint64_t later = 0;
    for (int w = bit / 64; w < tree.words; ++w) later += std::popcount(free[w] & tree.after(bit)[w]);
    ways = {ways[0] + 1, ways[1] + later, ways[2] + later * (later - 1) / 2};
    bits[size] = bit;
    size += later > 1 ? 1 : 0;
  });
  ways[2] -= pairs_on_lines({set.data(), words_}, after_.data(), {bits.data(), size});
  return ways;
}

WordTail::WordTail(const SearchTree& tree, int memory_bits)
    : first_bit(std::max(0, end_of_sites(tree) - length)),
      words_(tree.words),
      shift_(64 - memory_bits),
      known_(std::size_t{1} << memory_bits) {
  for (int i = 0; i < length && first_bit + i < 64 * words_; ++i)
    after_[i] = in_tail(tree.after(first_bit + i));
}

SearchTree::Word WordTail::in_tail(const SearchTree::Word* bits) const {
  const int w = first_bit / 64;
  return static_cast<SearchTree::Word>((Wide{w + 1 < words_ ? bits[w + 1] : 0} << 64 | bits[w]) >>
                                       first_bit % 64);
}

std::uint64_t WordTail::count(SearchTree::Word free) {
  if ((free & (free - 1)) == 0) return free == 0 ? 1 : 2;
  auto& known = known_[free * 0x9e3779b97f4a7c15 >> shift_];
  if (known.first == free) return known.second;
  tick(8);
  const std::uint64_t total = count(free & (free - 1)) + count(free & after_[std::countr_zero(free)]);
  known = {free, total};
  return total;
}

}  // namespace truce
