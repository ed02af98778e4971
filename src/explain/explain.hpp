// Step-by-step derivations for a student. Every number in them is computed from the piece's moves.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "count/burnside.hpp"

namespace truce {

/// Whether the board is n by n for every n, or of the size that the query has.
enum class Extent { in_n, given };

/// The derivations that `--by` can name.
std::vector<std::string> derivation_names();

/// Derives the count in the way that `by` names, or in all that apply if it is empty, and ends by checking
/// the result against `truce count`. For `in_n`, the query's board is only a sample of the n by n boards, and
/// a query about rooks must have one for each of its rows. Throws InputError if no way applies.
Derivation explain(const Query& query, Extent extent, const std::string& by, bool is_worksheet, Run& run);

/// Explains the largest equal armies on n by n, with pictures on the given side if there is one. Throws
/// InputError if no argument is known.
Derivation explain_armies(const Piece& piece, int armies, std::optional<long> side, bool is_worksheet,
                          Run& run);

}  // namespace truce
