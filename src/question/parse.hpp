// Parses the text of a question's options into a Request. It makes every check of one option against another
// that needs no board. A typed question and a saved one pass the same checks.
#pragma once

#include <memory>

#include "request/request.hpp"

namespace truce {

/// Throws InputError if an option cannot be read, would be ignored, or contradicts another.
std::shared_ptr<const Request> parse(Question question);

/// Two steps of `parse`, for an editor whose question is not yet complete.
BoardSpec parse_board(const Question& question);
RuleSpec parse_rules(const Question& question);

/// Whether the question's board is written out in FEN, the one-line notation for chess positions.
bool is_typed_fen(const Question& question);

/// Throws InputError if the question is valid but probably a mistake, such as an `-n` that nothing uses. Such
/// a mistake makes no result wrong, so the question of stored work need not pass this check.
void refuse_slips(const Request& request);

}  // namespace truce
