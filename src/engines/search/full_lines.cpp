// Counting by exact cover (exact_cover.hpp), for non-attacking riders that are as many as the lines of some
// family, so that each of those lines holds one. Two reductions let a few placements stand for all.
//   Twins  Adjacent sites that have the same other neighbours are interchangeable. One is searched, and
//          counts for all. Under a quarter turn, each site of queens has its mirror image for a twin.
//   Pairs  Where the graph has many automorphisms, as on a torus, the pairs of sites fall into a few orbits.
//          Take the first orbit from which a placement has a pair, and say that it has m such pairs. All
//          pairs of an orbit lie in equally many such placements. So only the placements with the orbit's
//          first pair are searched, and each counts as the orbit's size over m. An automorphism that fixes
//          that pair and some line also lets one site of that line stand for its images.

#include <cassert>
#include <map>
#include <numeric>

#include "base/nauty.hpp"
#include "base/sort_by.hpp"
#include "engines/search/exact_cover.hpp"
#include "model/identity.hpp"
#include "model/lines.hpp"
#include "model/sites.hpp"
#include "plan/method.hpp"
#include "run/parts.hpp"
#include "run/tree.hpp"

namespace truce {
namespace {

constexpr double seconds_per_transversal_set_up = 5e-3;
constexpr double seconds_per_transversal_node = 4e-8;

constexpr std::size_t most_generators = 32;

using SiteLines = std::vector<std::vector<int>>;
using SitePairs = std::vector<std::pair<int, int>>;

// The lines of the families that have exactly as many lines as there are pieces.
SiteLines lines_to_fill(const PairProblem& problem, const SiteGraph& graph) {
  std::vector<bool> is_used(problem.board.size());
  for (const Site& site : graph.sites) {
    for (const int square : site.squares) is_used[square] = true;
  }
  SiteLines lines;
  for (const LineFamily& family : line_families(problem.board, problem.piece(), is_used)) {
    if (family.lines != problem.total_size()) continue;
    const std::size_t first = lines.size();
    lines.resize(first + family.lines);
    for (int site = 0; site < graph.size(); ++site) {
      for (const int square : graph.sites[site].squares)
        lines[first + family.line_at[square]].push_back(site);
    }
  }
  std::ranges::sort(lines);
  lines.erase(std::unique(lines.begin(), lines.end()), lines.end());
  return lines;
}

// For each site, the number of twins that it stands for, which is 0 if another stands for it.
std::vector<int> twins_of(const SiteGraph& graph, const SiteLines& lines) {
  // Twins lie on the same lines and have the same closed neighbourhood.
  std::vector<std::pair<std::vector<int>, std::vector<int>>> marks(graph.size());
  for (int line = 0; line < std::ssize(lines); ++line) {
    for (const int site : lines[line]) marks[site].first.push_back(line);
  }
  std::map<std::pair<std::vector<int>, std::vector<int>>, int> firsts;
  std::vector<int> twins(graph.size());
  for (int site = 0; site < graph.size(); ++site) {
    std::vector<int>& near = marks[site].second = graph.neighbours[site];
    near.insert(std::ranges::lower_bound(near, site), site);
    ++twins[firsts.emplace(std::move(marks[site]), site).first->second];
  }
  return twins;
}

// The orbits of the non-attacking pairs of sites, largest first. Empty if there would be too many to help.
std::vector<SitePairs> orbits_of_pairs(const Graph& graph) {
  const Automorphisms found = automorphisms_of(graph, most_generators);
  if (!found.is_whole) return {};
  const std::vector<std::vector<int>>& generators = found.generators;
  std::vector<std::vector<bool>> is_seen(graph.size(), std::vector<bool>(graph.size()));
  std::vector<SitePairs> orbits;
  for (int b = 0; b < std::ssize(graph); ++b) {
    for (int a = 0; a < b; ++a) {
      if (is_seen[a][b] || std::ranges::binary_search(graph[a], b)) continue;
      if (3 * orbits.size() > graph.size()) return {};
      SitePairs& orbit = orbits.emplace_back(SitePairs{{a, b}});
      is_seen[a][b] = true;
      for (std::size_t i = 0; i < orbit.size(); ++i, tick(32)) {
        for (const std::vector<int>& images : generators) {
          const auto [x, y] = std::minmax(images[orbit[i].first], images[orbit[i].second]);
          if (!is_seen[x][y]) orbit.emplace_back(x, y);
          is_seen[x][y] = true;
        }
      }
    }
  }
  sort_down_by(orbits, &SitePairs::size);
  return orbits;
}

// The orbits of the sites of one line that misses the pair (a, b), under automorphisms that fix the pair and
// that line. The line is the one with the largest orbits. A new vertex marks the pair for nauty.
SiteLines orbits_on_a_line(Graph graph, const SiteLines& lines, int a, int b) {
  const auto mark = static_cast<int>(graph.size());
  graph.push_back({a, b});
  for (const int site : {a, b}) graph[site].push_back(mark);
  std::vector<std::vector<int>> generators = automorphisms_of(graph, most_generators).generators;
  std::erase_if(generators, [&](const std::vector<int>& images) { return images[mark] != mark; });
  const auto without_mark = [&](const std::vector<int>& line) {
    return std::ranges::count(line, a) + std::ranges::count(line, b) == 0;
  };
  SiteLines best;
  double least = 2;
  for (const std::vector<int>& line : lines) {
    if (!without_mark(line)) continue;
    Graph moves(line.size());
    for (const std::vector<int>& images : generators) {
      if (!std::ranges::all_of(line,
                               [&](int site) { return std::ranges::binary_search(line, images[site]); }))
        continue;
      for (std::size_t i = 0; i < line.size(); ++i)
        moves[i].push_back(static_cast<int>(std::ranges::lower_bound(line, images[line[i]]) - line.begin()));
    }
    SiteLines orbits = components_of(moves);
    if (const double share = static_cast<double>(orbits.size()) / static_cast<double>(line.size());
        share < least) {
      least = share;
      for (std::vector<int>& orbit : orbits)
        std::ranges::transform(orbit, orbit.begin(), [&](int i) { return line[i]; });
      best = std::move(orbits);
    }
  }
  return best;
}

class FullLines {
 public:
  FullLines(const PairProblem& problem, const SiteGraph& graph, SiteLines lines, bool is_second)
      : job_("full-lines", identity_of(problem)), sites_(graph.size()), twins_(sites_, 1) {
    const bool tries_pairs =
        problem.board.wrap != Wrap::none && problem.symmetry.is_trivial() && problem.total_size() > 2;
    std::vector<SitePairs> orbits =
        tries_pairs ? orbits_of_pairs(graph.neighbours) : std::vector<SitePairs>();
    if (is_second) {
      std::ranges::reverse(lines);
      std::ranges::reverse(orbits);
    }
    if (orbits.empty()) twins_ = twins_of(graph, lines);
    for (std::vector<int>& line : lines) std::erase_if(line, [&](int site) { return twins_[site] == 0; });
    ExactCover search(graph.neighbours, lines);
    if (orbits.empty()) cases_.push_back({search, {{search.root(), 1}}});
    assert(orbits.size() <= UINT16_MAX);
    orbit_of_.resize(orbits.empty() ? 0 : sites_ * sites_);
    for (const SitePairs& orbit : orbits) {
      const auto [first, second] = orbit[0];
      const ExactCover::Node pair = search.child(search.child(search.root(), first), second);
      std::vector<Start> starts;
      // Only the first orbit has much work.
      for (const std::vector<int>& alike :
           cases_.empty() ? orbits_on_a_line(graph.neighbours, lines, first, second) : SiteLines()) {
        if (pair.is_free(alike[0]))
          starts.push_back({search.child(pair, alike[0]), alike.size() * orbit.size()});
      }
      if (!cases_.empty()) starts.push_back({pair, orbit.size()});
      cases_.push_back({search, std::move(starts)});
      for (const auto& [a, b] : orbit) {
        orbit_of_[a * sites_ + b] = orbit_of_[b * sites_ + a] = cases_.size() - 1;
        search.join(a, b);
      }
    }
    const long pairs = orbits.empty() ? 0 : problem.total_size() * (problem.total_size() - 1) / 2;
    for (long m = 2; m <= pairs; ++m) denominator_ = lcm(denominator_, Integer(m));
  }

  [[nodiscard]] double seconds(double enough) const {
    constexpr double rate = seconds_per_transversal_node;
    double nodes = 0;
    for (std::size_t i = 0; i < cases_.size() && nodes * rate < enough; ++i) {
      const auto expand = [&](const ExactCover::Node& node, auto emit) {
        for (ExactCover::Node& child : cases_[i].search.children(node)) emit(std::move(child));
      };
      std::vector<ExactCover::Node> roots;
      for (const Start& start : cases_[i].starts) roots.push_back(start.node);
      nodes += estimate_tree(std::move(roots), i < 4 ? 32 : 4, expand);
    }
    return nodes * rate;
  }

  CountsBySize count(Run& run) const {
    std::vector<std::pair<std::size_t, Start>> parts;
    for (std::size_t i = 0; i < cases_.size(); ++i) {
      for (const Start& start : cases_[i].starts)
        split(i, start, i > 0 ? 1 : cases_.size() > 1 ? 2 : 3, parts);
    }
    const Sums sums = sum_parts(run, job_, parts.size(), [&](std::size_t part) {
      return Sums{count_below(parts[part].first, parts[part].second)};
    });
    return {divide_exactly(entry(sums, 0), denominator_)};
  }

 private:
  struct Start {
    ExactCover::Node node;
    std::size_t weight;
  };
  struct Case {
    ExactCover search;
    std::vector<Start> starts;
  };

  void split(std::size_t number, const Start& start, int levels,
             std::vector<std::pair<std::size_t, Start>>& parts) const {
    if (levels == 0 || start.node.open_lines.empty()) return void(parts.emplace_back(number, start));
    for (ExactCover::Node& child : cases_[number].search.children(start.node))
      split(number, {std::move(child), start.weight}, levels - 1, parts);
  }

  [[nodiscard]] Integer count_below(std::size_t number, const Start& start) const {
    Integer total;
    Integer term;
    const auto add = [&](std::span<const int> taken) {
      unsigned long pairs = 0;
      for (std::size_t i = 0; !orbit_of_.empty() && i < taken.size(); ++i) {
        for (std::size_t j = 0; j < i; ++j)
          pairs += orbit_of_[taken[i] * sites_ + taken[j]] == number ? 1 : 0;
      }
      assert(orbit_of_.empty() || pairs > 0);
      term = denominator_ / std::max(pairs, 1UL);
      for (const int site : taken) {
        if (twins_[site] > 1) term *= twins_[site];
      }
      total += term;
      return true;
    };
    std::uint64_t nodes_left = ~std::uint64_t{0};
    cases_[number].search.search(start.node, add, nodes_left);
    return total * start.weight;
  }

  Fingerprint job_;
  std::size_t sites_;
  std::vector<int> twins_;
  std::vector<Case> cases_;
  std::vector<std::uint16_t> orbit_of_;  // for each pair of sites
  Integer denominator_ = 1;              // a multiple of every possible m
};

}  // namespace

std::optional<Plan> plan_full_lines(const PairPlanning& planning) {
  constexpr long most_pieces = 64;
  constexpr int most_sites = 1700;
  const PairProblem& problem = planning.problem;
  if (!problem.has_one_group() || problem.size_mode != SizeMode::exactly || !problem.attacks.is_peace() ||
      problem.total_size() > most_pieces || problem.total_size() == 0 ||
      problem.piece().line_directions().empty() || !problem.board.is_small(most_pieces * most_pieces) ||
      planning.to_beat < seconds_per_transversal_set_up)
    return std::nullopt;
  const std::shared_ptr<const SiteGraph> graph = sites_for(planning);
  if (!graph || graph->fixed_attacks > 0 || graph->size() > most_sites) return std::nullopt;
  SiteLines lines = lines_to_fill(problem, *graph);
  if (lines.empty()) return std::nullopt;
  const auto search =
      std::make_shared<const FullLines>(problem, *graph, std::move(lines), planning.run.is_second());
  return Plan{{seconds_per_transversal_set_up + search->seconds(planning.to_beat)},
              [search](Run& run) { return search->count(run); }};
}

}  // namespace truce
