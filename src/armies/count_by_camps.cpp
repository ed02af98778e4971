#include "armies/count_by_camps.hpp"

#include <map>
#include <mutex>
#include <set>

#include "armies/exact/prover.hpp"
#include "model/symmetry.hpp"

namespace truce::armies {
namespace {

template <class Visit>
void for_each_subset(const std::vector<int>& squares, int size, Visit visit) {
  std::vector<bool> is_chosen(squares.size());
  std::fill_n(is_chosen.begin(), size, true);
  do {
    std::vector<int> subset;
    for (std::size_t i = 0; i < squares.size(); ++i) {
      if (is_chosen[i]) subset.push_back(squares[i]);
    }
    visit(subset);
  } while (std::prev_permutation(is_chosen.begin(), is_chosen.end()));
}

std::set<ArmySquares> images_of(const ArmySquares& armies, const Group& group, const Board& board) {
  std::set<ArmySquares> images;
  for (const Symmetry& symmetry : group.members()) {
    ArmySquares image = armies;
    for (std::vector<int>& army : image) {
      for (int& square : army) square = apply(symmetry, board, square);
      std::ranges::sort(army);
    }
    if (image[0].size() == image[1].size()) images.insert({image[1], image[0]});
    images.insert(std::move(image));
    tick(512);
  }
  return images;
}

}  // namespace

std::optional<Integer> count_by_camps(const Arena& arena, const Sizes& sizes, bool up_to_symmetry,
                                      const Run& run) {
  constexpr long most_listed = 300'000;
  std::mutex mutex;
  std::set<ArmySquares> all_camps;
  Integer listed;
  const auto keep = [&](const ArmySquares& camps) {
    const std::lock_guard lock(mutex);
    if (all_camps.insert(camps).second)
      listed += binomial(camps[0].size(), sizes[0]) * binomial(camps[1].size(), sizes[1]);
    return listed <= most_listed;
  };
  if (!list_camps_by_crossing(arena, sizes, keep, run)) return std::nullopt;
  const Group group = symmetries_of(arena.board, {arena.piece}, Among::all);
  std::map<ArmySquares, std::size_t> classes;  // each with its number of placements
  for (const ArmySquares& camps : all_camps) {
    for_each_subset(camps[0], sizes[0], [&](const std::vector<int>& white) {
      for_each_subset(camps[1], sizes[1], [&](const std::vector<int>& black) {
        const std::set<ArmySquares> images = images_of({white, black}, group, arena.board);
        classes.emplace(*images.begin(), images.size());
      });
    });
  }
  Integer total;
  for (const auto& [least, placements] : classes) total += up_to_symmetry ? 1 : placements;
  return total;
}

}  // namespace truce::armies
