// Randomised backtracking for many small armies of a piece such as the queen. An army stands on few lines if
// it fills a nearly square block, perhaps with part of one edge missing. So the search places such blocks
// from the top down, in a random order, until the last army fits on the squares that they leave unattacked.
// That last army is often scattered, and annealing seldom finds it.

#include <algorithm>
#include <cmath>
#include <optional>

#include "armies/lower/anneal.hpp"
#include "base/bits.hpp"
#include "base/sort_by.hpp"

namespace truce::armies {
namespace {

constexpr double seconds_per_block_tested = 3.3e-9;

using LineSet = Bits<4>;

class BlockPacker {
 public:
  BlockPacker(const ArmyBoard& army_board, int armies, int size)
      : army_board_(army_board),
        size_(size),
        short_side_(static_cast<int>(std::lround(std::sqrt(size)))),
        lines_at_(army_board.board.size()),
        levels_(armies),
        camps_(armies) {
    int first_line = 0;
    for (const LineFamily& family : army_board.families) {
      for (const int square : army_board.squares) lines_at_[square].add(first_line + family.line_at[square]);
      first_line += family.lines;
    }
    for (int corner = 0; corner < army_board.board.size(); ++corner) {
      for (int way = 0; way < 8; ++way) add_block(army_board.board.square(corner), way);
    }
    std::ranges::sort(blocks_, {}, &Block::squares);
    blocks_.erase(std::unique(blocks_.begin(), blocks_.end()), blocks_.end());
    for (const Block& block : blocks_) levels_[0].blocks.push_back(&block);
    levels_[0].squares = army_board.squares;
  }

  // One search, in a new order, which gives up after this many tests of a block or a square.
  std::optional<ArmySquares> pack(long tests, Random& random) {
    tests_left_ = tests;
    random.shuffle(levels_[0].blocks);
    sort_by(levels_[0].blocks, &Block::top);
    return place(0) ? std::optional(camps_) : std::nullopt;
  }

 private:
  struct Block {
    LineSet lines;
    int top = 0;
    std::vector<int> squares;
    bool operator==(const Block&) const = default;
  };
  // The blocks and squares that are still free for an army, once the armies before it are placed.
  struct Level {
    std::vector<const Block*> blocks;
    std::vector<int> squares;
  };

  // Adds the block that has its top left corner here, if it fits. The three bits of `way` say whether it is
  // reflected top to bottom, reflected left to right, and transposed.
  void add_block(Square corner, int way) {
    const Board& board = army_board_.board;
    const int long_side = (size_ + short_side_ - 1) / short_side_;
    Block block{{}, corner.row, {}};
    for (int i = 0; i < size_; ++i) {
      int down = (way & 1) != 0 ? short_side_ - 1 - i % short_side_ : i % short_side_;
      int across = (way & 2) != 0 ? long_side - 1 - i / short_side_ : i / short_side_;
      if ((way & 4) != 0) std::swap(down, across);
      const Square square{corner.row + down, corner.column + across};
      if (!board.contains(square) || board.at(board.index(square)) != Terrain::free) return;
      block.squares.push_back(board.index(square));
      block.lines |= lines_at_[block.squares.back()];
    }
    std::ranges::sort(block.squares);
    blocks_.push_back(std::move(block));
  }

  bool place(int army) {
    const Level& level = levels_[army];
    const int later = static_cast<int>(camps_.size()) - 1 - army;
    if (later == 0) {
      camps_[army] = level.squares;
      return true;
    }
    Level& next = levels_[army + 1];
    for (auto at = level.blocks.begin(); at != level.blocks.end() && tests_left_ > 0; ++at) {
      const Block& block = **at;
      if (block.top + later * short_side_ > army_board_.board.rows) break;
      const auto is_apart = [&](const LineSet& lines) { return !(lines & block.lines).any(); };
      tests_left_ -= std::ssize(level.squares);
      next.squares.clear();
      std::ranges::copy_if(level.squares, std::back_inserter(next.squares),
                           [&](int square) { return is_apart(lines_at_[square]); });
      if (std::ssize(next.squares) < long{later} * size_) continue;
      tests_left_ -= level.blocks.end() - at;
      next.blocks.clear();
      std::copy_if(at, level.blocks.end(), std::back_inserter(next.blocks),
                   [&](const Block* other) { return is_apart(other->lines); });
      if (!place(army + 1)) continue;
      camps_[army] = block.squares;
      return true;
    }
    return false;
  }

  const ArmyBoard& army_board_;
  int size_;
  int short_side_;
  long tests_left_ = 0;
  std::vector<LineSet> lines_at_;  // the lines through each square
  std::vector<Block> blocks_;
  std::vector<Level> levels_;
  ArmySquares camps_;
};

}  // namespace

bool suits_small_blocks(const ArmyBoard& army_board, const Goal& goal) {
  int lines = 0;
  for (const LineFamily& family : army_board.families) lines += family.lines;
  return goal.is_equal() && goal.armies() > 4 && army_board.has_only_lines() && army_board.is_rook_like() &&
         army_board.families.size() > 2 && lines <= LineSet::capacity;
}

ArmySquares pack_small_blocks(Pass pass, const Run& run) {
  constexpr long tests_in_a_search = 1 << 20;
  BlockPacker packer(pass.army_board, pass.goal.armies(), pass.goal.value_of(pass.start) + 1);
  for (long tests = std::lround(pass.work / seconds_per_block_tested); tests > 0 && !run.should_stop();
       tests -= tests_in_a_search) {
    Budget::charge(
        ticks_in(seconds_per_block_tested * static_cast<double>(std::min(tests, tests_in_a_search))));
    if (auto camps = packer.pack(std::min(tests, tests_in_a_search), pass.random)) return *std::move(camps);
  }
  return ArmySquares(pass.goal.armies());
}

}  // namespace truce::armies
