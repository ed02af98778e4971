// From the rules of a request to those of a problem (model/rules.hpp).
#pragma once

#include "files/legend.hpp"
#include "model/problem.hpp"
#include "request/request.hpp"

namespace truce {

/// Gives the problem the request's rules, weights and number of attacking pairs. It must have its board and
/// its pieces. Returns whether `--attacks all` is left for the query to keep, which is only for a PairProblem
/// and if `may_defer`. Throws InputError for a rule that cannot apply.
bool add_rules(const Request& request, const DrawnBoard& drawing, const Variables& variables, bool may_defer,
               Problem& problem);

}  // namespace truce
