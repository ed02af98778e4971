// Verifies a placement against what is claimed of it. Every placement is checked here before it is output.
#pragma once

#include <optional>
#include <vector>

#include "model/query.hpp"

namespace truce {

/// Checks only the attacks and the rules. None of the new pieces may be misplaced.
Check check_rules(const Problem& problem, const Placement& placement);

/// The placement has the new pieces only. Its sizes are checked if the query wants them exactly.
/// With `is_brief`, a check that passes may say nothing more.
Check check_placement(const Query& query, const Placement& placement, bool is_brief = false);

/// Returns the placement, and throws InternalError unless `check_placement` accepts it. A stop does not cut
/// this short, since a placement that was found before it is still an answer. `source` names the method that
/// found it.
Placement checked_placement(const Query& query, Placement placement, const std::string& source);

/// Each army must have at least its size.
Check check_armies(const Board& board, const Piece& piece, const Placement& placement,
                   const std::vector<long>& sizes);

/// Cuts each army down to its size, and throws InternalError unless the checker accepts what is left.
/// `source` names the method that found it.
Placement checked_armies(const Board& board, const Piece& piece, const std::vector<std::vector<int>>& squares,
                         const std::vector<long>& sizes, const std::string& source);

/// Throws InternalError unless the check passed.
void require_passed(const Check& check, const std::string& method);

}  // namespace truce
