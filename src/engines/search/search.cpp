// Backtracking, for placements in which no piece attacks another. It suits long-range pieces, and
// several groups of pieces.
//
// A placement is a set of sites (model/sites.hpp). In the simplest case a site is one piece on one square. A
// node of the search holds the sites that are still free, as a bitboard with one bit for each site. A child
// takes one of them, and drops the sites before it and those in conflict with it. The last piece is not
// placed: the free sites are counted. Three things cut the tree:
//   Cliques   A clique is a set of sites of which a placement can have at most one, such as a row for queens.
//             The bits are laid out clique by clique, and a node is dead if too few cliques have a free
//             site. For n queens that gives the search row by row.
//   Symmetry  An orbit is a set of sites that the board's symmetries map onto each other. Placements are
//             sorted by the first orbit that they use, and by the subset of it that they use. Subsets that
//             are images of each other lead to equal counts, so only one of them is searched. It is called a
//             root, and its count is multiplied by the number of its images.
//   Order     The groups that attack most are placed first.
// The cost is about the number of placements of one piece fewer, divided by the number of symmetries.
// Where they apply, LineTail and WordTail count more of the last pieces without placing them.

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <optional>

#include "base/random.hpp"
#include "base/ticks.hpp"
#include "engines/search/line_kernel.hpp"
#include "engines/search/search_tree.hpp"
#include "model/identity.hpp"
#include "model/lines.hpp"
#include "plan/method.hpp"
#include "run/parts.hpp"

namespace truce {
namespace {

constexpr double seconds_per_search_link = 3e-8;
constexpr double seconds_per_search_table_bit = 2e-11;
constexpr double seconds_per_search_root = 2e-6;
constexpr double seconds_per_search_node = 1.5e-8;
constexpr double seconds_per_search_word_tail = 1e-7;
constexpr double seconds_per_search_node_word = 5e-10;
constexpr double seconds_per_search_node_site = 1e-12;  // on a board too large to probe

// Counts the last three pieces by placing just one, for a given number of pure riders. Suppose that two sites
// conflict exactly when they share a line, and that no two share more than one. Then the non-attacking pairs
// among some sites are all their pairs, less the pairs on each line.
class LineTail {
 public:
  static std::optional<LineTail> of(const PairProblem& problem, const SiteGraph& graph,
                                    const SearchTree& tree);

  // The ways to take one, two and three of the free sites.
  [[nodiscard]] std::array<std::uint64_t, 3> count(const SearchTree& tree,
                                                   const SearchTree::Word* free) const;

 private:
  static constexpr int longest_line = 32;
  struct Spot {
    std::uint32_t line, bit;  // both 0 for a site that is alone on its line
  };

  void add(int bit, std::uint32_t* set) const;

  int families_ = 0;
  std::size_t words_ = 0;
  std::vector<Spot> spots_;           // for each bit of the tree, in each family
  std::vector<std::uint32_t> after_;  // `SearchTree::after`, with a word for each line
};

// Memoised counts of the placements of any size on the last sites of the tree, called the tail. Those sites
// fit in one word, and the same few sets of them keep recurring.
class WordTail {
 public:
  explicit WordTail(const SearchTree& tree, int memory_bits);

  const int first_bit;

  // The number of placements, including the empty one, on the free sites of the tail.
  std::uint64_t count(const SearchTree::Word* free) { return count(in_tail(free)); }

 private:
  static constexpr int length = 63;  // so that a count fits in a word

  [[nodiscard]] SearchTree::Word in_tail(const SearchTree::Word* bits) const;
  std::uint64_t count(SearchTree::Word free);

  int words_;
  std::array<SearchTree::Word, length> after_{};
  int shift_;
  std::vector<std::pair<SearchTree::Word, std::uint64_t>> known_;
};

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

// Applies only if each edge of the graph lies on exactly one line, which is tested by counting the edges.
std::optional<LineTail> LineTail::of(const PairProblem& problem, const SiteGraph& graph,
                                     const SearchTree& tree) {
  if (!problem.has_one_group() || problem.size_mode == SizeMode::any || !problem.symmetry.is_trivial() ||
      !problem.piece().only_rides() || graph.size() > longest_line * longest_line)
    return std::nullopt;
  std::vector<bool> is_site(problem.board.size());
  for (const Site& site : graph.sites) is_site[site.squares[0]] = true;
  const std::vector<LineFamily> families = line_families(problem.board, problem.piece(), is_site);
  LineTail tail;
  tail.families_ = static_cast<int>(families.size());
  tail.spots_.resize(64 * families.size() * tree.words);
  std::uint32_t lines = 0;
  long pairs = 0;  // twice the pairs on the lines, less twice the edges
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
  for (const std::vector<int>& conflicts : graph.neighbours) pairs -= std::ssize(conflicts);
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

using Word = SearchTree::Word;

struct Search {
  Search(const PairProblem& problem, const SiteGraph& graph)
      : tree(problem, graph),
        line_tail(LineTail::of(problem, graph, tree)),
        is_any(problem.size_mode == SizeMode::any && tree.words > 0) {}

  SearchTree tree;
  std::optional<LineTail> line_tail;
  bool is_any;
};

// `Words` is the number of 64-bit words in a bitboard, or 0 if that is known only at run time.
template <int Words>
class Searcher {
 public:
  Searcher(const Search& search, WordTail* word_tail)
      : tree_(search.tree),
        line_tail_(search.line_tail),
        word_tail_(word_tail),
        stack_((tree_.deepest + 2) * words()),
        counts_(tree_.most + 1) {}

  // Counts one share of the placements below a root: those in the branches whose number is
  // `slice` modulo `slices`.
  Sums count(const SearchTree::Root& root, int slice, int slices) {
    Word* free = stack_.data();
    tree_.start(root, free);
    if (slice == 0) ++counts_[root.size];
    int branch = 0;
    branches(free, root.size, [&](int bit) {
      if (branch++ % slices == slice) descend(free, bit, root.size);
    });
    count_nodes();
    Sums sums;
    for (const Wide total : counts_) sums.emplace_back(to_integer(total) * root.weight);
    return sums;
  }

  // Estimates the number of nodes below a root by Knuth's method: follow one random path, and divide the
  // number of branches at each node by the chance of reaching that node.
  double probe(const SearchTree::Root& root, Random& random) {
    Word* free = stack_.data();
    tree_.start(root, free);
    double nodes = 1;
    double width = 1;
    for (int size = root.size; size + 1 < tree_.most && nodes < countless; free += words()) {
      tick(64L * words());
      std::vector<int> bits;
      branches(free, size, [&](int bit) { bits.push_back(bit); });
      if (word_tail_ != nullptr) std::erase_if(bits, [&](int bit) { return bit >= word_tail_->first_bit; });
      if (bits.empty()) break;
      // Early branches have the larger trees, so they are tried more often, and count for less.
      const auto choices = static_cast<double>(bits.size());
      const auto pick = static_cast<std::size_t>(choices * random.share() * random.share());
      const auto below = [&](std::size_t i) {
        const double x = static_cast<double>(i) / choices;
        return i == 0 ? 0 : x - x * std::log(x);
      };
      nodes += width * choices;
      if (line_tail_ && size + 3 == tree_.most) break;
      width /= below(pick + 1) - below(pick);
      make_child(free, bits[pick]);
      size += tree_.weight_at[bits[pick]];
    }
    return nodes;
  }

 private:
  static constexpr std::uint64_t nodes_between_ticks = 1 << 10;

  [[nodiscard]] int words() const { return Words != 0 ? Words : tree_.words; }

  void count_nodes() {
    tick(std::exchange(nodes_, 0) *
         ticks_in(seconds_per_search_node + seconds_per_search_node_word * words()));
  }

  template <class Visit>
  void branches(const Word* free, int size, Visit visit) const {
    if (size == tree_.most) return;
    const SearchTree::Stage& stage = tree_.stage_at[size];
    // `spare` is the number of cliques with a free site, less the number needed. To count a word's cliques at
    // once, add ones to all but the top bit of each: that carries into the top bit if any of them was set.
    int spare = -stage.cliques_needed;
    for (int w = stage.first_word; w < stage.end_word; ++w) {
      const Word tops = tree_.clique_tops[w];
      spare += std::popcount((((free[w] & ~tops) + ~tops) | free[w]) & tops);
    }
    for (int w = stage.first_word; w < stage.end_word; ++w) {
      for (Word rest = free[w]; rest != 0; --spare) {
        if (spare < 0) return;
        const Word tops = tree_.clique_tops[w] & -(rest & -rest);
        Word clique = rest & (tops ^ (tops - 1));
        for (rest ^= clique; clique != 0; clique &= clique - 1) {
          const int bit = 64 * w + std::countr_zero(clique);
          if (size + tree_.weight_at[bit] <= stage.end_size) visit(bit);
        }
      }
    }
  }

  void make_child(Word* free, int bit) const {
    const Word* allowed = tree_.after(bit);
    for (int w = 0; w < words(); ++w) free[words() + w] = free[w] & allowed[w];
  }

  void descend(Word* free, int bit, int size) {
    size += tree_.weight_at[bit];
    ++counts_[size];
    ++nodes_;
    if (size + 1 == tree_.most) {
      const Word* allowed = tree_.after(bit);
      std::uint64_t last = 0;
      for (int w = Words != 0 ? 0 : bit / 64; w < words(); ++w) {
        last += std::popcount(free[w] & allowed[w] & tree_.last_sites[w]);
      }
      counts_[tree_.most] += last;
    } else {
      make_child(free, bit);
      if (word_tail_ == nullptr) return expand(free + words(), size);
      counts_[size] += count_any(free + words()) - 1;
    }
  }

  void expand(Word* free, int size) {
    constexpr int fewest_for_lines = 12;
    if (nodes_ > nodes_between_ticks) count_nodes();
    int sites = 0;
    for (int w = 0; size + 3 == tree_.most && line_tail_ && w < words(); ++w) sites += std::popcount(free[w]);
    if (sites < fewest_for_lines) return branches(free, size, [&](int bit) { descend(free, bit, size); });
    nodes_ += 2 * static_cast<std::uint64_t>(sites);
    for (const std::uint64_t ways : line_tail_->count(tree_, free)) counts_[++size] += ways;
  }

  // The number of placements of any size on the free sites, including the empty one.
  Wide count_any(Word* free) {
    if ((nodes_ += 4) > nodes_between_ticks) count_nodes();
    Wide total = word_tail_->count(free);
    for (int w = 0; 64 * w < word_tail_->first_bit; ++w) {
      for (Word rest = free[w]; rest != 0; rest &= rest - 1) {
        const int bit = 64 * w + std::countr_zero(rest);
        if (bit >= word_tail_->first_bit) break;
        make_child(free, bit);
        total += count_any(free + words());
      }
    }
    return total;
  }

  const SearchTree& tree_;
  const std::optional<LineTail>& line_tail_;
  WordTail* word_tail_;      // null unless the sizes are wanted only in one total
  std::uint64_t nodes_ = 0;  // that have not yet been counted in ticks
  std::vector<Word> stack_;
  std::vector<Wide> counts_;  // by size; only the wanted sizes are complete
};

double estimate_seconds(const Search& search) {
  const SearchTree& tree = search.tree;
  if (tree.roots.empty()) return 0;
  std::optional<WordTail> tail;
  Searcher<0> searcher(search, search.is_any ? &tail.emplace(tree, 1) : nullptr);
  Random random(0);
  // A root's tree shrinks with its place in the list, so the early roots are sampled most closely.
  const auto sampled = [&](int closeness) {
    double nodes = 0;
    for (std::size_t first = 0, end = 1; first < tree.roots.size(); first = end, end *= 2) {
      const std::size_t span = std::min(end, tree.roots.size()) - first;
      const int probes = (nodes < 100'000 && tree.most < 10) || tree.words > 32 ? 6 : 40 * closeness;
      for (int i = 0; i < probes; ++i) {
        nodes += searcher.probe(tree.roots[first + random.pick(span)], random) * static_cast<double>(span) /
                 probes;
      }
    }
    return nodes;
  };
  // Where most descents die early, a small sample misses the deep levels, which have most of the nodes.
  constexpr double many_nodes = 1e6;
  double nodes = sampled(1);
  if (nodes > many_nodes && tree.most >= 10) nodes = std::max(nodes, sampled(12));
  return nodes * ((search.is_any ? seconds_per_search_word_tail : seconds_per_search_node) +
                  seconds_per_search_node_word * tree.words) +
         seconds_per_search_root * static_cast<double>(tree.roots.size());
}

template <int Words>
Sums count_parts(const Fingerprint& job, const Search& search, int slices, Run& run) {
  const SearchTree& tree = search.tree;
  return sum_parts(run, job, tree.roots.size() * slices, [&](std::size_t part) {
    std::optional<WordTail> tail;
    if (search.is_any) tail.emplace(tree, slices > 1 ? 15 : 9);
    return Searcher<Words>(search, tail ? &*tail : nullptr)
        .count(tree.roots[part / slices], static_cast<int>(part % slices), slices);
  });
}

CountsBySize count(const PairProblem& problem, const Search& search, double seconds, Run& run) {
  const SearchTree& tree = search.tree;
  const int slices = seconds < 0.05 || tree.roots.size() > 2000 ? 1 : run.is_second() ? 31 : 32;
  const Fingerprint job("search", identity_of(problem));
  CountsBySize counts = tree.words == 1   ? count_parts<1>(job, search, slices, run)
                        : tree.words == 2 ? count_parts<2>(job, search, slices, run)
                        : tree.words == 3 ? count_parts<3>(job, search, slices, run)
                        : tree.words == 4 ? count_parts<4>(job, search, slices, run)
                                          : count_parts<0>(job, search, slices, run);
  add_to(counts, {1});  // the empty placement has no root
  return select(problem, counts);
}

}  // namespace

std::optional<Plan> plan_search(const PairPlanning& planning) {
  const PairProblem& problem = planning.problem;
  const double links = SiteGraph::link_bound(problem);
  if (!problem.attacks.is_peace() || links > SiteGraph::most_links) return std::nullopt;
  const double sites = problem.board.open_area().get_d() * static_cast<double>(problem.pieces.size()) /
                       problem.symmetry.order();
  const Cost set_up{seconds_per_search_link * links + seconds_per_search_table_bit * sites * sites,
                    8 * links + sites * sites / 6};
  if (set_up.seconds > planning.to_beat) return std::nullopt;

  const auto graph = sites <= 10'000 ? sites_for(planning) : nullptr;
  if (!graph) {  // on so large a board few pieces meet, and nearly every choice of them is a node
    const double pieces = std::ceil(static_cast<double>(problem.total_size()) / problem.symmetry.order());
    const double seconds =
        set_up.seconds + subsets_up_to(sites, pieces - 1) * seconds_per_search_node_site * sites;
    return Plan{{seconds, set_up.bytes}, [problem, seconds](Run& run) {
                  const SiteGraph late(problem);
                  return late.fixed_attacks > 0 ? CountsBySize{}
                                                : count(problem, Search(problem, late), seconds, run);
                }};
  }
  if (graph->fixed_attacks > 0) return Plan{{}, [](Run&) { return CountsBySize{}; }};
  const auto search = std::make_shared<Search>(problem, *graph);
  const double seconds = estimate_seconds(*search);
  return Plan{{seconds, set_up.bytes},
              [problem, search, seconds](Run& run) { return count(problem, *search, seconds, run); }};
}

}  // namespace truce
