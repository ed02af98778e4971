// Each fault that CMakeLists.txt plants in ilp/ is switched on in turn, and brute force must find it out.

#include <gtest/gtest.h>

#include <sstream>

#include "../random_formulas.hpp"
#include "api/certifier.hpp"
#include "question/parse.hpp"
#include "verifier/verifier.hpp"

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

// Each of these questions has a placement with the value that is to be refuted.
TEST(Planted, TheVerifierRejectsTheTrees) {
  const std::tuple<Command, const char*, const char*, long> questions[] = {{Command::min, "knight", "7", 10},
                                                                           {Command::min, "queen", "6", 3},
                                                                           {Command::min, "wazir", "7", 12},
                                                                           {Command::max, "queen", "6", 6}};
  for (const int fault : {9, 12, 13, 14}) {
    int false_claims = 0;
    for (const auto& [command, piece, board, value] : questions) {
      const Question question{.command = command, .pieces = piece, .board = board};
      const CertificateHeader header = header_of(QueryReader(parse(question)).at({}), *parse(question));
      const Context context;
      truce::Run run(context);
      std::stringstream stream;
      CertificateWriter writer(header, "", &stream);
      planted_fault = fault;
      if (!writer.refute({value}, by_tree(header, {value}), run)) continue;
      ++false_claims;
      writer.finish({}, true, "");
      EXPECT_THROW(verifier::verify(stream, "", [] {}), verifier::Rejection);
    }
    EXPECT_GT(false_claims, 0) << "fault " << fault;
  }
  planted_fault = 0;
}

}  // namespace
}  // namespace truce::test
