// The region rule: a number of pieces in each of the regions that the board's file names.

#include <fmt/ranges.h>

#include "check/checked_placement.hpp"
#include "rules/encoder.hpp"

namespace truce {

std::string Regions::words() const {
  return fmt::format("{} in each of {}", pieces.words("piece"), counted_noun(std::ssize(names), "region"));
}

std::string Regions::details() const {
  return fmt::format("{}", region_at);
}

void Regions::check(const CheckedPlacement& checked, Faults& faults) const {
  std::vector<long> found(names.size());
  for (const Position::Member& member : checked.position.members) {
    if (const int region = region_at[checked.board.index(member.square)]; region >= 0) ++found[region];
  }
  for (std::size_t region = 0; region < names.size(); ++region) {
    if (!pieces.allows(found[region]))
      faults.add([&] {
        return fmt::format("region {} has {}, and should have {}", names[region],
                           counted_noun(found[region], "piece"), pieces.words("piece"));
      });
  }
}

std::vector<std::vector<int>> Regions::squares() const {
  std::vector<std::vector<int>> regions(names.size());
  for (int square = 0; square < std::ssize(region_at); ++square) {
    if (region_at[square] >= 0) regions[region_at[square]].push_back(square);
  }
  return regions;
}

void Regions::encode(Encoder& encoder) const {
  for (const std::vector<int>& region : squares()) encoder.require(encoder.pieces_on(region), pieces);
}

// A symmetry may exchange regions, but must take all of one to the same other.
bool Regions::keeps(const Symmetry& symmetry, const Board& board) const {
  std::map<int, int> images{{-1, -1}};
  for (int square = 0; square < board.size(); ++square) {
    const int image = region_at[apply(symmetry, board, square)];
    if (images.try_emplace(region_at[square], image).first->second != image) return false;
  }
  return true;
}

}  // namespace truce
