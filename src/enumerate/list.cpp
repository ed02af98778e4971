#include "enumerate/list.hpp"

#include <algorithm>
#include <utility>

#include "engines/bitsets/bitsets.hpp"
#include "engines/search/enumerator.hpp"
#include "enumerate/first_solution.hpp"
#include "enumerate/placement_set.hpp"
#include "enumerate/solutions.hpp"

namespace truce {
namespace {

bool next_labelling(Placement& placement) {
  return std::ranges::any_of(placement,
                             [](auto& group) { return std::ranges::next_permutation(group).found; });
}

// Gives the sink every labelling of a placement that the query asks for, unless another stands for its class.
class LabelExpander {
 public:
  LabelExpander(const Query& query, const PlacementSink& sink)
      : symmetries(symmetries_for_classes(query).members()), query_(query), sink_(sink) {}

  const std::vector<Symmetry> symmetries;

  // Returns whether more are wanted.
  bool give(const Placement& unlabelled) {
    if (!query_.labelled && !query_.up_to_symmetry) return sink_(unlabelled);
    Placement placement = unlabelled;
    for (bool more = true; more; more = query_.labelled && next_labelling(placement)) {
      tick(32);
      const bool is_first =
          !query_.up_to_symmetry || class_of(query_, symmetries, placement).front() == placement;
      if (is_first && !sink_(placement)) return false;
    }
    return true;
  }

 private:
  const Query& query_;
  const PlacementSink& sink_;
};

// Lists placements from two sources. The enumerator (engines/search/enumerator.hpp) visits them all in order,
// but may take very long to reach the first. The finder (first_solution.hpp) looks for any placement, in no
// order. They take turns until the enumerator has found `enough_to_trust` placements, and turns double in
// length whenever the finder fails. Turns are measured in steps and not in time, so the order is the same on
// every machine. The search on bitsets then takes over, if it applies.
class Lister {
 public:
  Lister(const Query& query, const Run& run, const PlacementSink& sink)
      : query_(query),
        problem_(query.with_symmetry(query.problem.symmetry)),
        run_(run),
        expander_(query, sink) {
    if (FirstSolutionFinder::applies(problem_)) finder_.emplace(problem_, run);
  }

  // Returns false if the sink has had enough.
  bool list(long most_wanted) {
    constexpr double most_links_to_walk_first = 3e6;
    const double links = SiteGraph::link_bound(problem_);
    while (finder_ && links > SiteGraph::most_links) {
      if (!seek(std::numeric_limits<std::size_t>::max())) return is_wanted_;
    }
    const bool wants_few = std::cmp_less_equal(most_wanted, enough_to_trust);
    if (finder_ && wants_few && links > most_links_to_walk_first && !seek(enough_to_trust)) return is_wanted_;
    require_listable(problem_);
    const SiteGraph graph(problem_);
    Enumerator enumerator(problem_, graph);
    // The enumerator calls back at a fixed interval of steps. After this many calls without a placement,
    // times the effort, the finder has a turn.
    const double turn = 10'000 / (20 + links / (graph.size() + 1));
    double idle = 0;
    std::shared_ptr<const BitsetSearch> bitsets;
    const auto visit = [&] {
      idle = 0;
      const Placement placement = enumerator.placement();
      if (!(walked_ < enough_to_trust ? give_once(placement) : given_.contains(placement) || give(placement)))
        return false;
      if (++walked_ != enough_to_trust) return true;
      finder_.reset();
      bitsets = BitsetSearch::of(problem_, run_);
      return !bitsets;
    };
    enumerator.walk(visit, 0, 1, [&] {
      if (!finder_ || ++idle < turn * effort_) return true;
      idle = 0;
      return seek(std::numeric_limits<std::size_t>::max());
    });
    if (bitsets)
      bitsets->list(
          run_, [&](const Placement& placement) { return given_.contains(placement) || give(placement); });
    return is_wanted_;
  }

 private:
  static constexpr std::size_t enough_to_trust = 1000;

  // Gives what the finder finds until it fails or this many are known. Returns whether the list goes on.
  bool seek(std::size_t enough) {
    const Query unlabelled{problem_};
    while (given_.size() < enough) {
      const std::optional<Placement> found = finder_->next(effort_);
      if (!found) {
        effort_ = std::min(2 * effort_, 1 << 16);
        return !finder_->is_exhausted();
      }
      if (given_.contains(*found)) finder_->note_repeat();
      for (const Placement& image : query_.up_to_symmetry ? class_of(unlabelled, expander_.symmetries, *found)
                                                          : std::vector<Placement>{*found}) {
        if (!give_once(image)) return false;
      }
    }
    return true;
  }

  bool give(const Placement& placement) { return is_wanted_ = expander_.give(placement); }
  bool give_once(const Placement& placement) { return !given_.insert(placement) || give(placement); }

  const Query& query_;
  PairProblem problem_;
  const Run& run_;
  LabelExpander expander_;
  std::optional<FirstSolutionFinder> finder_;
  PlacementSet given_;  // all that were given before the enumerator was trusted
  std::size_t walked_ = 0;
  int effort_ = 1;
  bool is_wanted_ = true;
};

bool list_sizes(const Query& query, const Run& run, const PlacementSink& sink, long most_wanted) {
  if (PairProblem::fits(query.problem)) return Lister(query, run, sink).list(most_wanted);
  LabelExpander expander(query, sink);
  return list_solutions(query.with_symmetry(query.problem.symmetry), run,
                        [&](const Placement& placement) { return expander.give(placement); });
}

}  // namespace

void require_listable(const PairProblem& problem) {
  if (SiteGraph::link_bound(problem) > SiteGraph::most_links) {
    throw Declined{{"out of reach: the board has too many attacking pairs of squares to list placements on"},
                   {}};
  }
}

std::vector<Placement> class_of(const Query& query, const std::vector<Symmetry>& symmetries,
                                const Placement& placement) {
  std::vector<Placement> members;
  for (const Symmetry& symmetry : symmetries) {
    Placement image = query.image(symmetry, placement);
    const auto leaves_unchanged = [&](const Symmetry& required) {
      return query.image(required, image) == image;
    };
    if (std::ranges::all_of(query.problem.symmetry.members(), leaves_unchanged))
      members.push_back(std::move(image));
  }
  std::ranges::sort(members);
  members.erase(std::unique(members.begin(), members.end()), members.end());
  return members;
}

void list_placements(const Query& query, const Run& run, const PlacementSink& sink, long most_wanted) {
  const ScopedLimits limits(&run);
  if (!query.all_attacking || query.problem.size_mode == SizeMode::exactly) {
    list_sizes(query, run, sink, most_wanted);
    return;
  }
  // Taking a piece away leaves the others attacking, so past a size with no placement at all there is none.
  Query plain{query.problem, false, false, true};
  plain.problem.symmetry = {};
  const auto has_any = [&](long k) {
    return !list_sizes(
        plain.with_size(k), run, [](const Placement&) { return false; }, 1);
  };
  for (long k = 0; k <= query.problem.total_size() && has_any(k); ++k) {
    if (!list_sizes(query.with_size(k), run, sink, most_wanted)) return;
  }
}

}  // namespace truce
