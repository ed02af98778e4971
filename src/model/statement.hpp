// States a formula for a reader, as paragraphs and equations.
#pragma once

#include <functional>
#include <vector>

#include "base/notation.hpp"

namespace truce {

std::vector<Derivation::Block> statement_of(const Formula& formula);

/// The right side of a recurrence, where `earlier(i)` stands for a(n-i).
Notation right_side_of(const Recurrence& recurrence, const std::function<Notation(std::size_t)>& earlier);
Notation right_side_of(const Recurrence& recurrence);

}  // namespace truce
