// Text that tells apart any two things that differ in what they mean. Names do not count. Checkpoints and
// part files are filed under hashes of these, so changing one makes the work in old files be done again.
#pragma once

#include <string>

#include "model/problem.hpp"

namespace truce {

std::string identity_of(const Piece& piece);
std::string identity_of(const Board& board);
std::string identity_of(const Problem& problem);

/// The same for problems that differ in more than their boards and moduli.
std::string family_key(const Problem& problem);

}  // namespace truce
