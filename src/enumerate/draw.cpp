// Exactly uniform sampling of placements, by rejection sampling or by unranking.
//
// First, pieces are put down at random until the checker accepts them. That needs no counting, and so works
// on any board where a fair share of the tries succeed. For one piece in each row, row_sampler.hpp does that
// far more quickly. Failing that, the placements are counted and a random number below the count, called a
// rank, is turned into the placement with that number. This is done by walking a sweep backwards
// (engines/sweep/unranker.hpp) if that is cheap, by listing all placements if they are few, or else by
// deciding one square after another from the counts of what is left. Each way is uniform, so any mixture of
// them is.

#include <algorithm>
#include <cassert>
#include <map>
#include <numeric>

#include "base/random.hpp"
#include "check/checker.hpp"
#include "engines/sweep/sweep.hpp"
#include "engines/sweep/unranker.hpp"
#include "enumerate/list.hpp"
#include "enumerate/row_sampler.hpp"
#include "enumerate/solutions.hpp"

namespace truce {
namespace {

// Draws placements with an exact number of pieces in each group.
class Sampler {
 public:
  Sampler(Problem problem, Planner& planner, Run& run)
      : problem_(std::move(problem)), planner_(planner), run_(run) {
    const Board& board = problem_.board;
    const std::vector<bool> open = board.open_squares();
    for (int square = 0; square < board.size(); ++square) {
      if (open[square]) open_.push_back(square);
    }
    const auto is_rook_like = [](const Piece& piece) { return piece.rides(0, 1) && piece.rides(1, 0); };
    by_lines_ = problem_.has_one_group() && problem_.attacks.is_peace() && board.is_plane() &&
                !board.has_walls() && is_rook_like(problem_.piece());
    const long room = by_lines_ ? std::min(board.rows, board.columns) : std::ssize(open_);
    trying_ = problem_.symmetry.is_trivial() && problem_.total_size() <= room;
    if (!RowSampler::applies(problem_)) return;
    // A draw by counting takes many counts.
    constexpr double counts_per_draw = 4;
    constexpr double quick = 1e-3;
    const double seconds = by_rows_.emplace(problem_).seconds();
    const auto counting = [&] {
      return plan_query({problem_}, planner, run).value_or(Plan{Cost::unreachable(), {}}).cost.seconds;
    };
    if (seconds > quick && (seconds > run.max_estimate() || seconds > counts_per_draw * counting()))
      by_rows_.reset();
  }

  std::optional<Placement> draw(Random& random) {
    if (std::optional<Placement> placement = by_rows_ ? by_rows_->draw(random) : std::nullopt)
      return placement;
    for (int work = 0; trying_ && work < 2'000'000;
         work += 50 + problem_.board.size() / 8 + 20 * static_cast<int>(problem_.total_size())) {
      run_.poll();
      if (Placement placement = propose(random); is_wanted(placement)) return placement;
    }
    trying_ = false;
    if (!total_) prepare();
    if (*total_ == 0) return std::nullopt;
    const Integer rank = random.below(*total_);
    if (!all_.empty()) return all_[rank.get_ui()];
    return unranker_ ? graph_->placement(problem_, unranker_->sites_of(rank)) : by_counting(rank);
  }

 private:
  static constexpr int few = 20'000;

  // A random arrangement of the pieces, which may break the rules. It is uniform over all arrangements or,
  // with `by_lines_`, over those with no two pieces in a row or column.
  Placement propose(Random& random) {
    const Board& board = problem_.board;
    const auto pieces = static_cast<std::size_t>(problem_.total_size());
    const auto some_of = [&](long lines) {
      std::vector<int> chosen(lines);
      std::iota(chosen.begin(), chosen.end(), 0);
      random.choose(chosen, pieces);
      return chosen;
    };
    const std::vector<int> rows = by_lines_ ? some_of(board.rows) : std::vector<int>{};
    const std::vector<int> columns = by_lines_ ? some_of(board.columns) : std::vector<int>{};
    if (!by_lines_) random.choose(open_, pieces);
    Placement placement;
    std::size_t i = 0;
    for (const long size : problem_.sizes) {
      auto& group = placement.emplace_back();
      for (; std::ssize(group) < size; ++i)
        group.push_back(by_lines_ ? Square{rows[i], columns[i]} : board.square(open_[i]));
      std::ranges::sort(group);
    }
    return placement;
  }

  [[nodiscard]] bool is_wanted(const Placement& placement) const {
    Position position = position_of(problem_.board, problem_.pieces, placement);
    for (const FixedPiece& placed : problem_.board.fixed)
      position.members.push_back({placed.square, &placed.piece});
    return misplaced(position).empty() &&
           problem_.attacks.allows(std::ssize(attacks_in(position, {.xray = problem_.xray})));
  }

  Integer count(const Problem& problem) { return entry(count_query({problem}, planner_, run_).tally, 0); }

  void prepare() {
    total_ = count(problem_);
    if (*total_ == 0) return;
    require_listable(problem_);
    graph_.emplace(problem_);
    if (problem_.is_pairwise()) {
      sweep::CounterSpec spec = narrowest_spec(problem_, *graph_);
      const auto estimate = sweep::estimate(spec, run_);
      constexpr Cost unranker_limit{10, 4e9};  // an Unranker keeps a layer for each site
      if (estimate && estimate->cost.bytes * graph_->size() < unranker_limit.bytes &&
          estimate->cost.seconds < unranker_limit.seconds) {
        unranker_.emplace(std::move(spec), run_);
        return;
      }
    }
    if (*total_ > few) return;
    list_placements({problem_}, run_, [&](const Placement& placement) {
      all_.push_back(placement);
      return true;
    });
  }

  // Finds the placement of a rank by deciding each site (model/sites.hpp) in turn. The placements that use
  // the site come first, so counting them tells whether the rank is among them. A site that is passed over
  // becomes a hole, and one that is taken becomes fixed pieces; neither changes any attack.
  Placement by_counting(Integer rank) {
    PairProblem rest = problem_;
    std::vector<int> taken;
    std::vector<bool> barred(graph_->size());
    for (int s = 0; s < graph_->size() && rest.total_size() > 0; ++s) {
      const Site& site = graph_->sites[s];
      if (!barred[s] && site.weight() <= rest.sizes[site.group]) {
        PairProblem with = rest;
        with.sizes[site.group] -= site.weight();
        for (const int square : site.squares)
          with.board.fixed.push_back({with.board.square(square), with.pieces[site.group]});
        if (const Integer placements = count(with); rank >= placements) {
          rank -= placements;
        } else {
          rest = std::move(with);
          taken.push_back(s);
          for (std::size_t i = 0; i < graph_->neighbours[s].size(); ++i) {
            if (rest.attacks.is_peace() || graph_->pairs[s][i] == SiteGraph::exclusive)
              barred[graph_->neighbours[s][i]] = true;
          }
        }
      }
      close_after(s, taken, rest.board);
    }
    assert(rank == 0 && rest.total_size() == 0);
    return graph_->placement(problem_, taken);
  }

  // Makes holes of the squares of site `s`, unless pieces now stand on them or the next site offers the same
  // squares to another group.
  void close_after(int s, const std::vector<int>& taken, Board& board) const {
    const std::vector<int>& squares = graph_->sites[s].squares;
    const bool more_here = s + 1 < graph_->size() && graph_->sites[s + 1].squares == squares;
    const bool occupied = !taken.empty() && graph_->sites[taken.back()].squares == squares;
    if (more_here || occupied) return;
    for (const int square : squares) board.set(square, Terrain::hole);
  }

  PairProblem problem_;
  Planner& planner_;
  Run& run_;
  std::vector<int> open_;
  bool by_lines_;
  bool trying_;
  std::optional<RowSampler> by_rows_;
  std::optional<Integer> total_;
  std::optional<SiteGraph> graph_;
  std::optional<sweep::Unranker> unranker_;
  std::vector<Placement> all_;
};

}  // namespace

void draw_placements(const Query& query, std::uint64_t seed, Planner& planner, Run& run,
                     const PlacementSink& sink) {
  const bool is_of_pairs = PairProblem::fits(query.problem);
  if (is_of_pairs && !query.problem.board.is_small()) require_listable(PairProblem(query.problem));
  CountsBySize by_size{1};
  if (query.problem.size_mode != SizeMode::exactly) {
    Query each = query;
    each.problem.size_mode = SizeMode::up_to;
    each.up_to_symmetry = false;
    by_size = count_query(each, planner, run).tally;
  }
  std::partial_sum(by_size.begin(), by_size.end(), by_size.begin());
  if (by_size.empty() || by_size.back() == 0) return;

  const std::vector<Symmetry> symmetries = symmetries_for_classes(query).members();
  std::map<long, std::variant<Sampler, SolutionSampler>> samplers;
  for (Random random(seed);;) {
    const long size = std::ranges::upper_bound(by_size, random.below(by_size.back())) - by_size.begin();
    if (!samplers.contains(size)) {
      const Query sized = query.problem.size_mode == SizeMode::exactly ? query : query.with_size(size);
      Problem problem = sized.with_symmetry(query.problem.symmetry);
      is_of_pairs ? samplers.try_emplace(size, std::in_place_type<Sampler>, std::move(problem), planner, run)
                  : samplers.try_emplace(size, std::in_place_type<SolutionSampler>, problem, run);
    }
    std::optional<Placement> placement =
        std::visit([&](auto& sampler) { return sampler.draw(random); }, samplers.at(size));
    if (!placement) return;
    if (query.labelled) std::ranges::for_each(*placement, [&](auto& group) { random.shuffle(group); });
    // Keeping only the first member of each class leaves the classes equally likely.
    if (query.up_to_symmetry && class_of(query, symmetries, *placement).front() != *placement) continue;
    if (!sink(*placement)) return;
  }
}

}  // namespace truce
