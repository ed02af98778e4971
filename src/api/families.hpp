// What `formula` and `explain` share: both speak of a family of boards that grows with n.
#pragma once

#include "api/commands.hpp"
#include "formula/family.hpp"

namespace truce {

/// The largest slope or offset of a side that grows.
constexpr long largest_coefficient = 1000;
constexpr SideFormula plain_n{'n', 1, 0};

/// Those of m and n that have no value yet get these.
Variables with_sides(Variables fixed, long m, long n);

/// Nothing unless the expression is a whole multiple of one variable, plus a whole number. A variable that is
/// `fixed` counts as a number.
std::optional<SideFormula> side_of(const Expression& expression, const Variables& fixed = {});
bool is_n_by_n(const std::optional<BoardSize>& size);

/// How the number of pieces depends on the board, whose number of rows is `rows`.
Family::Sizes sizes_of(const Request& request, const Instance& asked, const SideFormula& rows,
                       const Variables& fixed);

/// A result for the whole family, with no answer yet.
Result result_in_general(const Request& request, const Variables& fixed);

}  // namespace truce
