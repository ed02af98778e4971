// Reads a question as a family of boards that grows with n, for the commands `formula` and `explain`.
#pragma once

#include "api/commands.hpp"
#include "formula/family.hpp"

namespace truce {

/// The largest slope or offset of a side that grows.
constexpr long largest_coefficient = 1000;
constexpr SideFormula plain_n{'n', 1, 0};

/// Adds these values of m and n to the variables, except where a variable already has a value.
Variables with_sides(Variables fixed, long m, long n);

/// Reads the expression as a whole multiple of one variable plus a whole number, or returns nothing if it has
/// another form. A variable that is `fixed` counts as a number.
std::optional<SideFormula> side_of(const Expression& expression, const Variables& fixed = {});
bool is_n_by_n(const std::optional<BoardSize>& size);

/// The length of each side of the board, as a linear function of n or m. Throws InputError if it has another
/// form.
std::vector<SideFormula> growing_sides(const Request& request, const Variables& fixed);

/// The count of a problem on the request's board, from a formula that is proved for all boards of that shape.
std::optional<Integer> count_by_formula(const Request& request, const Variables& variables,
                                        const Problem& problem, Run& run);

/// How the number of pieces depends on the board, whose number of rows is `rows`.
Family::Sizes sizes_of(const Request& request, const Instance& asked, const SideFormula& rows,
                       const Variables& fixed);

/// A result for the whole family, with no answer yet.
Result result_in_general(const Request& request, const Variables& fixed);

}  // namespace truce
