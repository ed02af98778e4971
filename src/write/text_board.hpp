// Draws a placement on its board in plain text.
#pragma once

#include <ostream>

#include "truce/result.hpp"

namespace truce {

/// `color` paints armies for a terminal.
void write_text_board(std::ostream& out, const Placement& placement, const Result& result, bool color);

}  // namespace truce
