// Reads the boards that a question draws, in its file or as FEN.
#pragma once

#include <vector>

#include "files/boards.hpp"

namespace truce {

/// The boards of the question's file or FEN, or none if its board is a size. `note` is told of any text that
/// was skipped, such as a title. If the text is ambiguous, this throws an InputError that says where and how
/// to mend it.
std::vector<DrawnBoard> read_drawings(const Question& question, const Note& note = {});

}  // namespace truce
