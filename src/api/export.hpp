// Exports a question as a CNF or pseudo-Boolean formula for other solvers (--format cnf and --format opb).
#pragma once

#include <ostream>

#include "certify/strategies.hpp"
#include "truce/context.hpp"

namespace truce {

/// The dialect of this name, if it is one.
std::optional<Dialect> dialect_named(std::string_view format);

/// Returns why nothing was written, if the work was stopped. Throws InputError.
std::optional<std::string> export_question(const Question& question, const Context& context, Dialect dialect,
                                           std::ostream& out);

}  // namespace truce
