// Each fault that CMakeLists.txt plants in ilp/ is switched on in turn, and brute force must find it out.

#include <gtest/gtest.h>

#include "../random_formulas.hpp"

int planted_fault = 0;

namespace truce::test {
namespace {

void expect_found_out(std::initializer_list<int> faults, bool is_right(const pb::Minimisation&)) {
  constexpr int cases = 3000;
  for (const int fault : faults) {
    planted_fault = fault;
    int seed = 0;
    while (seed < cases && is_right(random_minimisation(seed))) ++seed;
    EXPECT_LT(seed, cases) << "fault " << fault;
  }
  planted_fault = 0;
}

TEST(Planted, Reductions) {
  expect_found_out({1, 2, 3, 4, 5, 6, 7, 8, 9}, presolve_is_right);
}

TEST(Planted, Flows) {
  expect_found_out({10, 11}, flow_is_right);
}

TEST(Planted, BranchAndCut) {
  expect_found_out({12, 13, 14, 15}, branch_and_cut_is_right);
}

}  // namespace
}  // namespace truce::test
