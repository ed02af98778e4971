// A formula, set out for a reader.
#pragma once

#include <vector>

#include "truce/result.hpp"

namespace truce {

std::vector<Derivation::Block> statement_of(const Formula& formula);

}  // namespace truce
