// The largest set of new pieces that is at peace with itself and with the board's fixed pieces.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "model/board.hpp"
#include "run/run.hpp"

namespace truce {

struct PeacefulSet {
  std::vector<int> squares;  ///< the best found
  long upper = 0;
  std::string method;  ///< what found the squares
  std::string upper_source;
};

std::vector<std::string> max_method_names();

/// If the run stops, the bounds may still differ. `method` forces one by name, unless empty.
/// The board must be small, and its fixed pieces at peace.
PeacefulSet largest_peaceful_set(const Board& board, const Piece& piece, const std::string& method,
                                 std::uint64_t seed, Run& run);

}  // namespace truce
