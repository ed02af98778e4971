#include "optimise/sets/peaceful_set.hpp"

#include <algorithm>
#include <cmath>

#include "model/bounds.hpp"
#include "model/lines.hpp"
#include "optimise/sets/bare.hpp"
#include "optimise/sets/torus.hpp"
#include "run/parts.hpp"
#include "truce/error.hpp"

namespace truce {
namespace {

constexpr double seconds_per_square_of_a_first_set = 2e-6;

GroupSquares one_group(std::vector<int> squares) {
  GroupSquares groups;
  groups.push_back(std::move(squares));
  return groups;
}

void offer(SearchBounds& bounds, std::vector<int> squares, const char* source) {
  const long size = std::ssize(squares);
  bounds.offer(size, {one_group(std::move(squares)), source});
}

// The same graph, numbered from its other end.
Graph reversed(Graph graph) {
  std::ranges::reverse(graph);
  for (std::vector<int>& neighbours : graph) {
    for (int& vertex : neighbours) vertex = static_cast<int>(graph.size()) - 1 - vertex;
    std::ranges::reverse(neighbours);
  }
  return graph;
}

// The SAT solver's time cannot be predicted, except that it is short on a small graph.
double guess_by_sat(const Graph& graph) {
  return std::min(1.0, 0.01 * std::exp2(graph.size() / 25.0));
}

}  // namespace

double quick_search_seconds(const Board& board) {
  return 0.2 + seconds_per_square_of_a_first_set * board.size();
}

SearchBounds PeacefulSets::first_bounds() const {
  return {{GroupSquares(1), "swaps"},
          0,
          {static_cast<int>(std::ranges::count(safe_squares(board_, piece_), true)), "counting"}};
}

void PeacefulSets::start(SearchBounds& bounds, const Run& run) const {
  if (options_.method.empty()) {
    offer(bounds, large_by_greed(board_, piece_, board_.size()), "swaps");
    if (piece_.is_short_range() && apply_patterns(bounds, run)) return;
  }
  if (options_.method.empty() || options_.method == "matching") {
    if (auto matched = largest_by_matching(board_, piece_)) {
      const auto size = static_cast<int>(matched->size());
      bounds = {{one_group(std::move(*matched)), "matching"}, size, {size, "matching"}};
      return;
    }
    if (!options_.method.empty()) throw InputError("--method matching does not apply to this question");
  }
  cover(bounds);
  if (options_.method.empty() && !bounds.is_closed()) try_torus(bounds);
}

void PeacefulSets::try_torus(SearchBounds& bounds) const {
  if (const std::optional<long> most = most_by_moments(board_, piece_))
    bounds.tighten({*most, "the moments of the lines"});
  if (const std::optional<long> most = most_by_bands(board_, piece_)) bounds.tighten({*most, "bands"});
  if (auto placed = placed_on_a_helix(board_, piece_, bounds.upper.size))
    return offer(bounds, std::move(*placed), "helix");
  // The search between gaps may be long, so a fair placement comes first.
  if (most_by_moments(board_, piece_))
    offer(bounds,
          large_by_swaps(board_, piece_, bounds.upper.size, board_.size(), Random(options_.seed),
                         Start::in_order),
          "swaps");
  if (bounds.is_closed()) return;
  if (auto placed = placed_between_gaps(board_, piece_, bounds.upper.size, Random(options_.seed)))
    offer(bounds, std::move(*placed), "transversal");
}

// On a large plain board a pattern is often the answer, long before a graph could be built.
bool PeacefulSets::apply_patterns(SearchBounds& bounds, const Run& run) const {
  constexpr int fewest_squares = 10'000;
  if (!board_.is_plain() || board_.size() <= fewest_squares || !options_.method.empty()) return false;
  const BareSet bare = largest_on_bare_board(board_, piece_, run);
  bounds.tighten({static_cast<int>(bare.bounds.upper.get_si()), bare.bounds.upper_source});
  if (!bare.has || bare.bounds.lower < bounds.lower) return false;
  std::vector<int> taken;
  for (int square = 0; square < board_.size(); ++square) {
    if (bare.has(board_.square(square))) taken.push_back(square);
  }
  bounds.lower = static_cast<int>(taken.size());
  bounds.best = {one_group(std::move(taken)), "pattern"};
  return bounds.is_closed();
}

// A line holds at most one piece, and so does a clique, which is a set of squares that all attack each other.
// So the number of lines or cliques that cover the board is an upper bound.
void PeacefulSets::cover(SearchBounds& bounds) const {
  for (const LineFamily& family : line_families(board_, piece_, safe_squares(board_, piece_)))
    bounds.tighten({family.lines, "lines"});
  if ((piece_.is_short_range() || board_.size() <= 2500 || !board_.is_lattice()) &&
      AttackGraph::fits(board_, piece_))
    bounds.tighten(
        {static_cast<int>(clique_cover(AttackGraph(board_, piece_).neighbours).size()), "cliques"});
}

void PeacefulSets::search(SearchBounds& bounds, const Run& run) const {
  const long steps = std::min<long>(long{board_.size()} * board_.size() / 2, 2'000'000);
  offer(bounds,
        large_by_swaps(board_, piece_, bounds.upper.size, steps, Random(options_.seed), Start::in_order),
        "swaps");
  if (!run.should_stop()) ++bounds.passes;
}

// Splits the attack graph into its components. Each is bounded by the number of cliques that cover it, unless
// the user has forced a method, which must then do the proof itself. For --double-check the components are
// built again with their vertices in reverse order, and always get that bound.
void PeacefulSets::find_components(const Run& run) {
  if (graph_ && is_rearranged_ == run.is_second()) return;
  AttackGraph graph(board_, piece_);
  std::vector<Component> components;
  for (std::vector<int>& vertices : components_of(graph.neighbours)) {
    Graph part = induced(graph.neighbours, vertices);
    if (run.is_second()) {
      std::ranges::reverse(vertices);
      part = reversed(std::move(part));
    }
    Component& component = components.emplace_back(Component{std::move(vertices), std::move(part)});
    if (options_.method.empty() || run.is_second()) component.most = clique_cover(component.graph).size();
  }
  graph_ = std::move(graph);
  components_ = std::move(components);
  is_rearranged_ = run.is_second();
  settled_by_ = "cliques";
}

std::optional<MethodNames> PeacefulSets::settle_by_components(const SearchBounds& bounds,
                                                              const MethodFilter& may_use, const Run& run) {
  if (!AttackGraph::fits(board_, piece_)) return std::nullopt;
  find_components(run);
  taken_.assign(graph_->size(), false);
  for (const int square : bounds.best.groups[0]) taken_[graph_->vertex_at[square]] = true;
  open_.clear();
  for (Component& component : components_) {
    const std::size_t share = std::ranges::count_if(component.vertices, [&](int v) { return taken_[v]; });
    if (component.most != share) open_.emplace_back(&component, share);
  }
  const bool is_settled = open_.empty() && (!run.is_second() || may_use("cliques"));
  return is_settled ? std::optional(settled_by_) : std::nullopt;
}

std::optional<DecisionPlan> PeacefulSets::plan_with(const SearchBounds& bounds, long size, Cost cost,
                                                    FindLarger* find_larger, const char* method) {
  if (open_.empty() || size != bounds.lower + 1) return std::nullopt;
  return DecisionPlan{cost, [this, taken = taken_, open = open_, find_larger, method](Run& run) {
                        if (!run.is_second()) settled_by_ = method;
                        return enlarged(taken, open, find_larger, run);
                      }};
}

// Branching is the quicker up to sets of about 24, and its time doubles with each piece more.
std::optional<DecisionPlan> PeacefulSets::by_branching(const SearchBounds& bounds, long size) {
  Cost cost{.is_guess = true};
  for (const auto& [component, share] : open_) {
    if (component->graph.size() > most_vertices_for_branching) return std::nullopt;
    cost.seconds += guess_by_sat(component->graph) * std::exp2(static_cast<double>(share) - 24.5);
  }
  return plan_with(bounds, size, cost, larger_by_branching, "branching");
}

std::optional<DecisionPlan> PeacefulSets::by_sat(const SearchBounds& bounds, long size) {
  Cost cost{.is_guess = true};
  for (const auto& [component, share] : open_) cost.seconds += guess_by_sat(component->graph);
  return plan_with(bounds, size, cost, larger_by_sat, "sat");
}

// Returns the set `taken` with more pieces in one component, or nothing if no component has room for more.
// Under `--part`, this process does its share of the search in every component before it throws Deferred to
// leave the rest to the others.
std::optional<GroupSquares> PeacefulSets::enlarged(std::vector<bool> taken, const OpenComponents& open,
                                                   FindLarger* find_larger, Run& run) const {
  bool has_grown = false;
  try {
    for_each_job(open.size(), [&](std::size_t i) {
      const auto& [component, share] = open[i];
      if (has_grown) return;
      const std::optional<std::vector<int>> larger = find_larger(component->graph, share, run);
      if (!larger) return void(component->most = share);
      for (const int vertex : component->vertices) taken[vertex] = false;
      for (const int place : *larger) taken[component->vertices[place]] = true;
      has_grown = true;
    });
  } catch (const Deferred&) {
    if (!has_grown) throw;
  }
  if (!has_grown) return std::nullopt;
  GroupSquares groups(1);
  for (int vertex = 0; vertex < graph_->size(); ++vertex) {
    if (taken[vertex]) groups[0].push_back(graph_->squares[vertex]);
  }
  return groups;
}

}  // namespace truce
