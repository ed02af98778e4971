#include "engines/bitsets/listing.hpp"

#include <algorithm>
#include <list>

#include "run/threads.hpp"

namespace truce::bitsets {
namespace {

using Words = std::span<const std::uint64_t>;

// Turns the sets of sites that were found into placements, for the sink.
class Giver {
 public:
  Giver(const Sites& sites, const Problem& problem, const std::function<bool(const Placement&)>& sink)
      : placement_(problem.pieces.size()), sink_(sink) {
    for (const Site& site : sites.all)
      pieces_.emplace_back(site.group, problem.board.square(site.squares[0]));
  }

  bool give(const Stretch& stretch) {
    for (std::size_t at = 0; at < stretch.found.size(); at += stretch.words_each) {
      if (!give_images(Words(stretch.found).subspan(at, stretch.words_each), stretch.root->images))
        return false;
    }
    return true;
  }

 private:
  bool give_images(Words taken, std::span<const std::vector<const Permutation*>> lists) {
    if (lists.empty()) {
      for (std::vector<Square>& group : placement_) group.clear();
      for_each_bit(taken, [&](int site) { placement_[pieces_[site].first].push_back(pieces_[site].second); });
      return sink_(placement_);
    }
    const auto earlier = lists.first(lists.size() - 1);
    return give_images(taken, earlier) && std::ranges::all_of(lists.back(), [&](const Permutation* symmetry) {
             WideSet image;
             for_each_bit(taken, [&](int site) {
               const int to = (*symmetry)[site];
               image.words[to / 64] |= 1ULL << to % 64;
             });
             return give_images(Words(image.words).first(taken.size()), earlier);
           });
  }

  std::vector<std::pair<int, Square>> pieces_;  // the group and square of each site
  Placement placement_;
  const std::function<bool(const Placement&)>& sink_;
};

// Advances the first few stretches that are open, on the threads. This one does something else first.
void advance_some(std::list<Stretch>& stretches, const Run& run, const std::function<void()>& first) {
  const std::size_t wanted = run.threads() == 1 ? 1 : 32 * run.threads();
  std::vector<std::list<Stretch>::iterator> open;
  for (auto stretch = stretches.begin(); stretch != stretches.end() && open.size() < wanted; ++stretch) {
    if (stretch->is_open()) open.push_back(stretch);
  }
  std::vector<std::list<Stretch>> rests(open.size());
  in_parallel(
      run, open.size(), [&](std::size_t i, int) { rests[i] = open[i]->node->advance(*open[i]); }, first);
  for (std::size_t i = 0; i < open.size(); ++i) stretches.splice(std::next(open[i]), rests[i]);
}

}  // namespace

bool list(const Tree& tree, const Problem& problem, const Run& run,
          const std::function<bool(const Placement&)>& sink) {
  const bool is_whole = tree.top->keeps_order() || tree.top->grows_one_cluster();
  const std::vector<Root> roots = is_whole ? tree.whole() : tree.roots;
  std::list<Stretch> stretches;
  for (const Root& root : roots) stretches.push_back({&root, root.node});
  Giver giver(tree.sites, problem, sink);
  bool is_wanted = true;
  std::list<Stretch> done;
  const auto give_done = [&] {
    for (; is_wanted && !done.empty(); done.pop_front()) is_wanted = giver.give(done.front());
  };
  while (is_wanted && !stretches.empty()) {
    advance_some(stretches, run, give_done);
    done.splice(done.end(), stretches, stretches.begin(), std::ranges::find_if(stretches, &Stretch::is_open));
  }
  give_done();
  return is_wanted;
}

}  // namespace truce::bitsets
