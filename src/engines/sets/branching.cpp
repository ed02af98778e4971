// Branch and bound for an independent set (vertices of which no two are joined), after Tomita and Seki. It
// suits dense graphs.
//
// At each node of the search, the vertices that may still be chosen are split greedily into cliques. All the
// vertices of a clique are joined to each other, so it can supply only one. If j more are needed, the first
// j - 1 cliques cannot supply them all, so the search branches only on the vertices outside those cliques.

#include "base/bits.hpp"
#include "engines/sets/methods.hpp"
#include "run/parts.hpp"

namespace truce {
namespace {

template <class Set>
class Brancher {
 public:
  explicit Brancher(const Graph& graph) : job_("branching", graph), neighbours_(graph.size()) {
    for (int v = 0; v < std::ssize(graph); ++v) {
      all_.add(v);
      for (const int u : graph[v]) neighbours_[v].add(u);
    }
  }

  std::optional<std::vector<int>> find(int needed, Run& run) const {
    std::vector<int> firsts;
    branches(all_, needed).for_each([&](int v) { firsts.push_back(v); });
    return first_witness(run, Fingerprint(job_).add(needed), firsts.size(),
                         [&](const SearchPart& part) -> std::optional<std::vector<int>> {
                           Set free = all_;
                           for (std::size_t i = 0; i <= part.index; ++i) free.remove(firsts[i]);
                           std::vector<int> chosen{firsts[part.index]};

                           if (extend(free - neighbours_[chosen[0]], needed - 1, chosen)) return chosen;
                           return std::nullopt;
                         });
  }

 private:
  [[nodiscard]] Set branches(Set free, int needed) const {
    for (; needed > 1 && free.any(); --needed) {
      for (Set common = free; common.any();) {
        const int v = common.first();
        free.remove(v);
        common &= neighbours_[v];
      }
    }
    return free;
  }

  bool extend(Set free, int needed, std::vector<int>& chosen) const {
    if (needed == 0) return true;
    tick(sizeof(Set) + 6 * needed);
    for (Set rest = branches(free, needed); rest.any();) {
      chosen.push_back(rest.take_first());
      free.remove(chosen.back());
      if (extend(free - neighbours_[chosen.back()], needed - 1, chosen)) return true;
      chosen.pop_back();
    }
    return false;
  }

  Fingerprint job_;
  std::vector<Set> neighbours_;
  Set all_;
};

}  // namespace

std::optional<std::vector<int>> larger_by_branching(const Graph& graph, std::size_t size, Run& run) {
  const int needed = static_cast<int>(size) + 1;
  if (graph.size() <= 192) return Brancher<Bits<3>>(graph).find(needed, run);
  return Brancher<Bits<most_vertices_for_branching / 64>>(graph).find(needed, run);
}

}  // namespace truce
