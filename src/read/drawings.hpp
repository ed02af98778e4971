// From a board's file to its boards, in whichever form it has.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "read/legend.hpp"

namespace truce {

using Note = std::function<void(const std::string&)>;

/// The boards of the question's file or FEN; none if its board is a size. Whatever was set aside is told to
/// `note`. Throws InputError, naming the place and the remedy, rather than guess.
std::vector<DrawnBoard> read_drawings(const Question& question, const Note& note = {});

}  // namespace truce
