// The split transfer-matrix sweep, which halves.cpp explains.
#pragma once

#include "engines/sweep/halves/schedule.hpp"
#include "model/problem.hpp"

namespace truce::halves {

/// The schedule that the method would follow. The method must apply to the problem.
Schedule schedule_for(const Problem& problem);

}  // namespace truce::halves
