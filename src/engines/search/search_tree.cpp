#include "engines/search/search_tree.hpp"

#include <algorithm>
#include <numeric>
#include <set>

#include "base/sort_by.hpp"
#include "model/attacks.hpp"

namespace truce {
namespace {

constexpr int no_orbit = std::numeric_limits<int>::max();

bool has(const SearchTree::Word* words, int bit) {
  return (words[bit / 64] >> bit % 64 & 1) != 0;
}

void add(SearchTree::Word* words, int bit) {
  words[bit / 64] |= 1ULL << bit % 64;
}

}  // namespace

SearchTree::SearchTree(const PairProblem& problem, const SiteGraph& graph) : bit_of_(graph.size(), -1) {
  lay_out(problem, graph);
  link(graph);
  if (most > 0) make_roots(problem, graph);
}

void SearchTree::lay_out(const PairProblem& problem, const SiteGraph& graph) {
  std::vector<int> groups(problem.pieces.size());
  std::iota(groups.begin(), groups.end(), 0);
  sort_down_by(groups, [&](int group) { return degree_bound(problem.board, problem.pieces[group]); });
  const auto all_cliques = graph.cliques();
  for (const int group : groups) {
    auto cliques = all_cliques;
    std::erase_if(cliques, [&](const auto& clique) { return graph.sites[clique.front()].group != group; });
    const int first_word = words;
    place_cliques(cliques, graph);

    // More pieces than the board has squares are as impossible as one more.
    const auto size = static_cast<int>(std::min<long>(problem.sizes[group], problem.board.size() + 1));
    int heaviest = 1;
    for (int bit = 64 * first_word; bit < 64 * words; ++bit) heaviest = std::max(heaviest, weight_at[bit]);
    for (int left = size; left > 0; --left) {
      const int needed = problem.size_mode == SizeMode::exactly ? (left + heaviest - 1) / heaviest : 1;
      stage_at.push_back({first_word, words, most + size, needed});
    }
    most += size;
    deepest += std::min(size, static_cast<int>(cliques.size()));
  }
  last_sites.resize(words);
  if (most == 0) return;
  for (int bit = 64 * stage_at.back().first_word; bit < 64 * stage_at.back().end_word; ++bit) {
    if (weight_at[bit] == 1) add(last_sites.data(), bit);
  }
}

// A clique longer than a word is cut into several. The search then prunes less, but still loses nothing.
void SearchTree::place_cliques(const std::vector<std::vector<int>>& cliques, const SiteGraph& graph) {
  const auto pad = [&] {
    site_at_.resize(std::size_t{64} * words, -1);
    weight_at.resize(site_at_.size());
  };
  for (const std::vector<int>& clique : cliques) {
    if (std::ssize(clique) > 64L * words - std::ssize(site_at_) && clique.size() <= 64) pad();
    for (const int site : clique) {
      const auto bit = static_cast<int>(site_at_.size());
      if (bit % 64 == 0) clique_tops.resize(++words, 1ULL << 63);
      if (site == clique.back()) add(clique_tops.data(), bit);
      bit_of_[site] = bit;
      site_at_.push_back(site);
      weight_at.push_back(graph.sites[site].weight());
    }
  }
  pad();
}

void SearchTree::link(const SiteGraph& graph) {
  claim_memory(sizeof(Word) * site_at_.size() * words);
  after_.reserve(site_at_.size() * words);
  for (; after_.size() < site_at_.size() * words; tick(words)) after_.resize(after_.size() + words);
  std::vector<Word> later(words);
  for (int bit = 64 * words - 1; bit >= 0; --bit) {
    if (site_at_[bit] < 0) continue;
    tick(words);
    Word* row = &after_[static_cast<std::size_t>(bit) * words];
    std::ranges::copy(later, row);
    for (const int site : graph.neighbours[site_at_[bit]])
      row[bit_of_[site] / 64] &= ~(1ULL << bit_of_[site] % 64);
    add(later.data(), bit);
  }
}

bool SearchTree::are_compatible(int a, int b) const {
  return has(after(std::min(a, b)), std::max(a, b));
}

void SearchTree::make_roots(const PairProblem& problem, const SiteGraph& graph) {
  const Board& board = problem.board;
  const Stage& stage = stage_at.front();
  const Group group = problem.symmetry.is_trivial() ? symmetries_of(problem, Among::few) : Group();
  const std::vector<Symmetry>& symmetries = group.members();
  const auto square_at = [&](int bit) { return graph.sites[site_at_[bit]].squares.front(); };
  std::vector<int> bit_at(board.size(), -1);
  for (int bit = 64 * stage.first_word; bit < 64 * stage.end_word; ++bit) {
    if (site_at_[bit] >= 0) bit_at[square_at(bit)] = bit;
  }

  orbit_at_.assign(site_at_.size(), no_orbit);
  for (int first = 64 * stage.first_word; first < 64 * stage.end_word; ++first) {
    if (site_at_[first] < 0 || orbit_at_[first] != no_orbit) continue;
    tick(256);
    std::vector<Root> subsets{{first, {}, 0, 1}};
    for (const int square : orbit_of(group, board, square_at(first))) {
      const int bit = bit_at[square];
      orbit_at_[bit] = first;
      for (std::size_t i = subsets.size(); i-- > 0;) {
        Root larger = subsets[i];
        if (!std::ranges::all_of(larger.bits, [&](int other) { return are_compatible(bit, other); }))
          continue;
        larger.bits.insert(std::ranges::lower_bound(larger.bits, bit), bit);
        larger.size += weight_at[bit];
        if (larger.size <= stage.end_size) subsets.push_back(std::move(larger));
      }
    }
    for (Root& subset : subsets) {
      tick(symmetries.size() * (32 + 16 * subset.bits.size()));
      std::set<std::vector<int>> images;
      for (const Symmetry& symmetry : symmetries) {
        std::vector<int> image = subset.bits;
        for (int& bit : image) bit = bit_at[apply(symmetry, board, square_at(bit))];
        std::ranges::sort(image);
        images.insert(std::move(image));
      }
      subset.weight = static_cast<int>(images.size());
      if (!subset.bits.empty() && subset.bits == *images.begin()) roots.push_back(std::move(subset));
    }
  }
}

void SearchTree::start(const Root& root, Word* free) const {
  tick(128L * words);
  std::fill_n(free, words, 0);
  for (int bit = 0; bit < 64 * words; ++bit) {
    if (site_at_[bit] < 0 || orbit_at_[bit] <= root.orbit) continue;
    if (std::ranges::all_of(root.bits, [&](int placed) { return are_compatible(placed, bit); }))
      add(free, bit);
  }
}

}  // namespace truce
