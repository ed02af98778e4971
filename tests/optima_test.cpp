// The general machinery for optima: its parts against brute force, and the whole against the other engines.

#include <fmt/format.h>

#include "heuristics/annealing.hpp"
#include "heuristics/covering.hpp"
#include "heuristics/local_search.hpp"
#include "ilp/forest.hpp"
#include "ilp/zero_half.hpp"
#include "optimise/border.hpp"
#include "random_formulas.hpp"
#include "rules/encode.hpp"
#include "support.hpp"

namespace truce::test {
namespace {

void for_all_minimisations(int cases, const std::function<bool(const pb::Minimisation&)>& holds) {
  for (int seed = 0; seed < scaled(cases); ++seed)
    ASSERT_TRUE(holds(random_minimisation(seed))) << "seed " << seed;
}

std::vector<double> random_point(const pb::PbFormula& formula, Random& random) {
  std::vector<double> point(formula.variables());
  for (double& value : point) value = random.pick(5) / 4.0;
  return point;
}

bool keeps_every_solution(const std::vector<pb::Constraint>& cuts, const pb::PbFormula& formula) {
  return std::ranges::all_of(solutions_of(formula), [&](const pb::Values& values) {
    return std::ranges::all_of(cuts, [&](const pb::Constraint& cut) { return cut.is_met_by(values); });
  });
}

TEST(Optima, PresolveKeepsTheLeastCost) {
  for_all_minimisations(6000, presolve_is_right);
}

TEST(Optima, FlowsFindTheLeastCost) {
  int flows = 0;
  for_all_minimisations(6000, [&](const pb::Minimisation& problem) {
    flows += ilp::solve_as_flow(problem) ? 1 : 0;
    return flow_is_right(problem);
  });
  EXPECT_GT(flows, scaled(600));
}

TEST(Optima, BranchAndCutFindsTheLeastCost) {
  for_all_minimisations(3000, branch_and_cut_is_right);
}

TEST(Optima, BranchAndCutGoesOnAfterEveryStop) {
  const Context context{.threads = 1};
  const truce::Run run(context);
  const ScopedLimits limits(&run);
  for_all_minimisations(500, [&](const pb::Minimisation& problem) {
    ilp::BranchAndCut tree(problem, true);
    std::optional<pb::Values> best;
    for (double seconds = 1e-6; !tree.is_over(); seconds *= 1.2) {
      finishes_within(seconds, run, [&] {
        if (std::optional<pb::Values> found = tree.search(problem.objective.total(), run)) best = found;
      });
    }
    return is_cheapest(best, problem);
  });
}

// With rounds of one node, the copies trade nodes all the time.
TEST(Optima, AForestFindsTheOptimumOnAnyThreads) {
  for_all(12, [&] {
    Question question = ask(Command::min, one_of({"queen", "rook+knight", "bishop+wazir"}),
                            fmt::format("{}x{}", pick(6, 7), pick(6, 7)));
    question.holes = one_of({"", "b2,c4"});
    question.method = "search";
    RC_LOG() << show(question);
    pb::Minimisation cover{encode(QueryReader(parse(question)).at({}).query.problem).formula};
    cover.minimise(cover.formula.pieces_of(0));
    const auto best_on = [&](int threads) {
      const Context context{.threads = threads};
      const truce::Run run(context);
      ilp::Forest forest(cover, true, {0, 1});
      pb::Values best;
      while (const std::optional<pb::Values> found = forest.search(cover.objective.total(), run))
        best = *found;
      RC_ASSERT(forest.least_cost() == cover.objective.cost_of(best));
      return best;
    };
    const pb::Values best = best_on(1);
    RC_ASSERT(cover.objective.cost_of(best) == std::get<Largest>(only_result(question).answer).bounds.lower);
    RC_ASSERT(best_on(3) == best);
  });
}

TEST(Optima, CutsKeepEverySolution) {
  Random random(0);
  std::size_t found = 0;
  for_all_minimisations(2000, [&](const pb::Minimisation& problem) {
    std::vector<pb::Constraint> rows = problem.formula.all_constraints();
    const std::vector<double> point = random_point(problem.formula, random);
    ilp::ConflictGraph conflicts(problem.formula.variables(), rows);
    std::vector<pb::Constraint> cuts = conflicts.violated_cliques(point);
    std::ranges::move(conflicts.clique_cover(), std::back_inserter(rows));
    std::vector<const pb::Constraint*> some;
    for (const pb::Constraint& row : rows) {
      if (random.pick(2) == 0) some.push_back(&row);
    }
    cuts.push_back(ilp::half_of_sum(some, point));
    found += cuts.size();
    return keeps_every_solution(cuts, problem.formula) && keeps_every_solution(rows, problem.formula);
  });
  EXPECT_GT(found, scaled(2200));
}

TEST(Optima, OrbitsHaveTheSameLeastCosts) {
  int symmetric = 0;
  for_all_minimisations(1000, [&](const pb::Minimisation& problem) {
    const pb::Literal kept = pb::literal_of(0, problem.formula.site_count() % 2 == 0);
    const std::vector<int> orbits = ilp::Symmetries(problem).orbits_keeping({kept});
    std::vector<std::multiset<long>> costs(orbits.size());
    for (const pb::Values& values : solutions_of(problem.formula)) {
      for (std::size_t variable = 0; pb::holds(kept, values) && variable < orbits.size(); ++variable) {
        if (values[variable]) costs[variable].insert(problem.objective.cost_of(values));
      }
    }
    symmetric += orbits.empty() ? 0 : 1;
    return std::ranges::equal(costs, orbits, {}, {}, [&](int least) { return costs[least]; });
  });
  EXPECT_GT(symmetric, scaled(100));
}

TEST(Optima, ScoresAreKeptUpToDate) {
  Random random(0);
  for_all_minimisations(1000, [&](const pb::Minimisation& problem) {
    heuristics::Assignment state(problem, true);
    for (int step = 0; step < 40; ++step) {
      if (!state.violated().empty()) state.raise_penalty(state.violated().any(random));
      const int site = random.pick(problem.formula.sites.size());
      const long expected = state.violation() + state.score_of(site);
      state.flip(site);
      const bool is_solved = state.violation() == 0 && state.violated_wide() == nullptr;
      if (state.violation() != expected || state.values() != problem.formula.completed(state.values()) ||
          is_solved != problem.formula.is_solved_by(state.values()) ||
          state.cost() != problem.objective.cost_of(state.values()))
        return false;
    }
    return true;
  });
}

// Its tallies are private, and a fault in them would show as a cover with a bare row, or a dear one.
TEST(Optima, CoveringFindsTheCheapestCover) {
  for (int seed = 0; seed < scaled(300); ++seed) {
    Random random(seed);
    pb::Minimisation problem;
    problem.formula.sites.resize(1 + random.pick(11));
    std::vector<pb::Term> charged;
    for (int site = 0; site < problem.formula.site_count(); ++site)
      charged.push_back({pb::literal_of(site, random.pick(2) == 0), 1 + random.pick(seed % 2 == 0 ? 1 : 4)});
    problem.minimise(charged);
    for (int rows = random.pick(25); rows > 0; --rows) {
      random.shuffle(charged);
      const auto length = std::min<long>(1 + random.pick(4), std::ssize(charged));
      problem.formula.required.push_back(
          pb::Constraint{{charged.begin(), charged.begin() + length}, 1}.simplified());
    }
    long least = problem.objective.total();
    for (const pb::Values& values : solutions_of(problem.formula))
      least = std::min(least, problem.objective.cost_of(values));
    ASSERT_TRUE(heuristics::Covering::applies(problem));
    heuristics::Covering search(problem, random);
    if (seed % 3 == 0) search.start_from(pb::Values(charged.size(), true));
    const std::optional<pb::Values> found = search.improve(problem.objective.total(), least, 1'000'000);
    ASSERT_TRUE(found && problem.formula.is_solved_by(*found)) << seed;
    EXPECT_EQ(problem.objective.cost_of(*found), least) << seed;
  }
}

// A wrong implied constraint or a wrong count of pairs would show as a solution that breaks or misses it.
TEST(Optima, TheTightEncodingHasTheSameSolutionsAndValues) {
  int tightened = 0;
  for_all(1500, [&] {
    Question question =
        one_in(2)
            ? any_ruled_question(Command::count, 9)
            : ask(Command::count,
                  one_of({"queen", "bishop", "rook", "amazon", "king", "rook+dabbaba", "nightrider"}), "");
    if (question.board.empty()) {
      set_any_board(question, {.most_squares = 9, .marks = "*#Q", .may_be_other = true});
      (one_in(2) ? question.each_attacks : question.attacks) = one_of({"0", "1", "2", "1..2", "2..", "3"});
    }
    question.k = "2";
    if (one_in(3)) std::tie(question.pieces, question.k) = std::pair(question.pieces + "=2,blocker=1", "");
    RC_PRE(is_valid(question));
    RC_LOG() << show(question);
    Problem problem = QueryReader(parse(question)).at({}).query.problem;
    if (one_in(6))
      std::tie(problem.rules, problem.attacks) =
          std::pair(std::vector<Rule>{Clique{}}, AttackRange(0, Interval::unlimited));
    const std::optional<EncodedProblem> tight = encode_tightly(problem, Measure::attacks);
    if (!tight || tight->formula.site_count() > 12) return;
    const auto measured = [](const EncodedProblem& encoded) {
      std::vector<std::pair<Placement, long>> all;
      for (const pb::Values& values : solutions_of(encoded.formula))
        all.emplace_back(encoded.formula.placement(values),
                         pb::Constraint{encoded.measured}.weight_in(values));
      return all;
    };
    RC_ASSERT(measured(*tight) == measured(encode(problem, Measure::attacks)));
    RC_ASSERT(keeps_every_solution(tight->formula.implied, tight->formula));
    ++tightened;
  });
  EXPECT_GT(tightened, scaled(200));
}

// A rider that goes only one way leaves the line behind it to others.
TEST(Optima, WhatIsImpliedOfTheLinesOfMixedPiecesHolds) {
  for_all(400, [&] {
    const std::string rider = one_of({"rook", "bishop", "queen", "betza:fR", "betza:fRsRbW", "betza:fB"});
    const std::string other = one_of({"king", "pawn", "bishop", "betza:bR", "grasshopper", "blocker"});
    Question question = ask(Command::count, rider + "=1," + other + "=1", "");
    set_any_board(question, {.most_squares = 6, .marks = "*#N", .may_be_other = true});
    RC_PRE(is_valid(question));
    RC_LOG() << show(question);
    const auto tight = encode_tightly(QueryReader(parse(question)).at({}).query.problem, Measure::pieces);
    RC_PRE(tight.has_value());
    RC_PRE(tight->formula.site_count() <= 14);
    RC_ASSERT(keeps_every_solution(tight->formula.implied, tight->formula));
  });
}

// These are too large for brute force, and have trees of some depth.
TEST(Optima, BranchAndCutAgreesWithTheSweep) {
  for_all(60, [] {
    Question question = ask(Command::min, one_of({"knight", "king", "wazir", "fers+dabbaba"}),
                            fmt::format("{}x{}", pick(4, 6), pick(5, 9)));
    question.wrap = one_of({"", "", "cylinder"});
    switch (pick(0, 4)) {
      case 0: question.total_dominating = true; break;
      case 1: question.covered = "2.."; break;
      case 2: std::tie(question.command, question.each_attacks) = std::pair(Command::max, "1"); break;
      default: break;
    }
    RC_LOG() << show(question);
    std::vector<std::pair<bool, Integer>> values;
    for (const char* method : {"sweep", "branch-and-cut", ""}) {
      question.method = method;
      const Result result = only_result(question, pick(1, 2));
      RC_ASSERT(result.status() == Status::proved);
      values.emplace_back(std::get<Largest>(result.answer).fits,
                          std::get<Largest>(result.answer).bounds.lower);
      RC_ASSERT(values.back() == values[0]);
    }
  });
}

TEST(Optima, TheBorderNeverBoundsTooHigh) {
  int exact = 0;
  int solved = 0;
  for_all(150, [&] {
    Question question = ask(Command::min, one_of({"wazir", "king", "fers", "knight", "pawn"}),
                            fmt::format("{}x{}", pick(4, 7), pick(4, 7)));
    question.holes = one_of({"", "", "a1", "b2,c4"});
    question.covered = one_of({"1..", "1..", "2.."});
    question.method = "sweep";
    RC_LOG() << show(question);
    const Problem problem = QueryReader(parse(question)).at({}).query.problem;
    pb::Minimisation cover{encode(problem).formula};
    cover.minimise(cover.formula.pieces_of(0));
    const Context context;
    truce::Run run(context);
    const long optimum = std::get<Largest>(only_result(question).answer).bounds.lower.get_si();
    BorderBound border(cover, problem.board, pick(1, 4));
    for (long best = optimum + pick(0, 3); std::isfinite(border.next_seconds(run));) {
      if (const std::optional<pb::Values> found = border.step(best, run)) {
        RC_ASSERT(cover.objective.cost_of(*found) == optimum);
        ++solved;
      }
      RC_ASSERT(border.least_cost() <= optimum);
      best = std::max(optimum, best - (pick(0, 9) == 0 ? 1 : 0));
    }
    exact += border.least_cost() == optimum ? 1 : 0;
  });
  EXPECT_GT(exact, scaled(50));
  EXPECT_GT(solved, scaled(3));
}

Bounds bounds_within(const Question& question, double seconds) {
  const Result result = answer(question, {.threads = 1, .ticks = ticks_in(seconds)}).at(0);
  const auto* armies = std::get_if<Armies>(&result.answer);
  return armies != nullptr ? armies->bounds.value() : std::get<Largest>(result.answer).bounds;
}

TEST(Optima, LocalSearchFindsTheSamePlacementOnAnyThreads) {
  for (const Question& question :
       {ask(Command::min, "zebra", "20"), ask(Command::armies, "queen/knight", "13")}) {
    const auto placement_on = [&](int threads) {
      const Result result = answer(question, {.threads = threads, .ticks = ticks_in(0.3)}).at(0);
      const auto* armies = std::get_if<Armies>(&result.answer);
      return armies != nullptr ? armies->placement : std::get<Largest>(result.answer).placement;
    };
    EXPECT_EQ(placement_on(1), placement_on(3)) << show(question);
  }
}

TEST(Optima, LargeBoardsGetGoodPlacements) {
  EXPECT_EQ(bounds_within(ask(Command::min, "king", "100"), 0.5).lower, 34 * 34);
  EXPECT_LE(bounds_within(ask(Command::min, "wazir", "40"), 1).upper, 42 * 42 / 5 - 3);
  EXPECT_EQ(bounds_within(ask(Command::min, "wazir", "23"), 2).lower, 25 * 25 / 5 - 4);
  EXPECT_LE(bounds_within(ask(Command::min, "queen", "30"), 1).upper, 17);
  EXPECT_LE(bounds_within(ask(Command::max, "queen", "6x6x6"), 0.1).upper, 3 * 3 * 3);
  Question degrees = ask(Command::max, "queen", "11");
  degrees.each_attacks = "2";
  EXPECT_EQ(bounds_within(degrees, 10).lower, 2 * 11 - 2);
  EXPECT_GE(bounds_within(ask(Command::armies, "king/knight", "30"), 0.3).lower, 400);
  EXPECT_GE(bounds_within(ask(Command::armies, "queen/knight", "16"), 0.3).lower, 30);
  Question fixed = ask(Command::armies, "queen", "14");
  fixed.fixed = "a1/n13";
  EXPECT_GE(bounds_within(fixed, 0.5).lower, 22);
}

}  // namespace
}  // namespace truce::test
