// The rational generating function of the counts on a strip, from a transfer matrix.
#pragma once

#include <optional>

#include "base/rational_series.hpp"
#include "plan/method.hpp"

namespace truce {

/// The counts of any number of pieces on boards of a fixed width, by their number of rows.
struct StripSeries {
  RationalSeries series;
  std::size_t states = 0;  ///< of the transfer matrix, which bound the order of any recurrence
};

/// The cost of deriving the series for the problem's width, or nothing if the method does not apply.
std::optional<Cost> strip_cost(const GridProblem& problem, const Run& run);

StripSeries derive_strip(const GridProblem& problem, Run& run);

/// The same under local rules, in count/rules/windows.cpp.
std::optional<Cost> strip_cost(const Problem& problem, const Run& run);
StripSeries derive_strip(const Problem& problem, Run& run);

}  // namespace truce
