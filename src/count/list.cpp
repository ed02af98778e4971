#include "count/list.hpp"

#include <algorithm>

#include "count/walker.hpp"

namespace truce {
namespace {

bool next_labelling(Placement& placement) {
  return std::ranges::any_of(placement,
                             [](auto& group) { return std::ranges::next_permutation(group).found; });
}

// Returns false if the sink has had enough.
bool list_sizes(const Query& query, const Run& run, const PlacementSink& sink) {
  const Problem problem = query.with_symmetry(query.problem.symmetry);
  require_listable(problem);
  const SiteGraph graph(problem);
  const std::vector<Symmetry> symmetries = symmetries_of(query.problem.board, problem.pieces).members();
  Walker walker(problem, graph);
  Pacer pacer(run, 256);
  return walker.walk(run, [&] {
    Placement placement = walker.placement();
    for (bool more = true; more; more = query.labelled && next_labelling(placement)) {
      pacer.tick();
      const bool stands_for_class =
          !query.up_to_symmetry || class_of(query, symmetries, placement).front() == placement;
      if (stands_for_class && !sink(placement)) return false;
    }
    return true;
  });
}

}  // namespace

void require_listable(const Problem& problem) {
  if (SiteGraph::link_bound(problem) > SiteGraph::most_links) {
    throw Declined{{"out of reach: the board has too many attacking pairs of squares to list placements on"},
                   {}};
  }
}

std::vector<Placement> class_of(const Query& query, const std::vector<Symmetry>& symmetries,
                                const Placement& placement) {
  std::vector<Placement> members;
  for (const Symmetry symmetry : symmetries) {
    Placement image = query.image(symmetry, placement);
    const auto leaves_unchanged = [&](Symmetry required) { return query.image(required, image) == image; };
    if (std::ranges::all_of(query.problem.symmetry.members(), leaves_unchanged))
      members.push_back(std::move(image));
  }
  std::ranges::sort(members);
  members.erase(std::unique(members.begin(), members.end()), members.end());
  return members;
}

void list_placements(const Query& query, const Run& run, const PlacementSink& sink) {
  if (!query.all_attacking || query.problem.want == Want::exactly) {
    list_sizes(query, run, sink);
    return;
  }
  // Taking a piece away leaves the others attacking, so past a size with no placement at all there is none.
  Query plain{query.problem, false, false, true};
  plain.problem.symmetry = {};
  const auto has_any = [&](std::int64_t k) {
    return !list_sizes(plain.with_size(k), run, [](const Placement&) { return false; });
  };
  for (std::int64_t k = 0; k <= query.problem.total_size() && has_any(k); ++k) {
    if (!list_sizes(query.with_size(k), run, sink)) return;
  }
}

}  // namespace truce
