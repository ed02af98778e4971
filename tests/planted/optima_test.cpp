// Each fault that CMakeLists.txt plants in ilp/ is switched on in turn, and brute force must find it out.

#include <gtest/gtest.h>

#include <sstream>

#include "../random_formulas.hpp"
#include "../support.hpp"
#include "api/certifier.hpp"
#include "question/parse.hpp"
#include "rules/encode.hpp"
#include "truce/truce.hpp"
#include "verifier/verifier.hpp"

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
  expect_found_out({12, 13, 14}, branch_and_cut_is_right);
}

// These need trees of some depth. Each comes with its optimum.
std::vector<std::pair<Question, long>> harder_questions() {
  std::vector<std::pair<Question, long>> questions;
  for (const char* piece : {"knight", "wazir", "fers+dabbaba", "queen", "rook+knight"}) {
    for (const char* board : {"5x6", "6", "6x7", "7", "6x8", "7x8"}) {
      const Question question{.command = Command::min, .pieces = piece, .board = board, .method = "sweep"};
      questions.emplace_back(question, std::get<Largest>(answer(question)[0].answer).bounds.lower.get_si());
    }
  }
  return questions;
}

// The budget leaves only the optima, and there is no local search to find one first.
TEST(Planted, OrbitalBranching) {
  int lost = 0;
  for (const auto& [question, optimum] : harder_questions()) {
    pb::Minimisation problem{encode(QueryReader(parse(question)).at({}).query.problem).formula};
    problem.minimise(problem.formula.pieces_of(0));
    const auto finds_one = [&, budget = optimum](int fault) {
      const Context context{.threads = 1};
      planted_fault = fault;
      ilp::BranchAndCut tree(problem, true);
      tree.set_budget(budget);
      return tree.search(budget, truce::Run(context)).has_value();
    };
    lost += finds_one(15) ? 0 : 1;
    EXPECT_TRUE(finds_one(0));
  }
  EXPECT_GT(lost, 0);
}

TEST(Planted, TheVerifierRejectsTheTrees) {
  const std::vector<std::pair<Question, long>> questions = harder_questions();
  for (const int fault : {12, 14}) {
    int false_claims = 0;
    for (const auto& [question, value] : questions) {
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
