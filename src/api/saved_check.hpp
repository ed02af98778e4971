// Checks a saved result against its own question.
#pragma once

#include "api/commands.hpp"
#include "question/saved.hpp"

namespace truce {

/// The armies that a result of `armies` is about.
MixedArmies mixed_armies_of(const SavedResult& saved, const ArmiesReader& reader, const Board& board);

/// Checks the result's placement, which must be present, and that its numbers agree. The answer is a Check.
Result check_saved(const SavedResult& saved);

}  // namespace truce
