// Listing, drawing and largest sets. Each placement has passed the checker by the time it is seen here.

#include <fmt/format.h>

#include <map>
#include <numeric>
#include <set>
#include <sstream>

#include "api/output.hpp"
#include "check/claims.hpp"
#include "check/list_checker.hpp"
#include "enumerate/first_solution.hpp"
#include "model/problem_forms.hpp"
#include "optimise/best_placement.hpp"
#include "optimise/sets/bare.hpp"
#include "support.hpp"
#include "truce/error.hpp"

namespace truce::test {
namespace {

std::vector<Placement> placements_of(Question question, int threads = 1) {
  question.command = Command::list;
  std::vector<Placement> placements;
  for (const Result& result : answer(question, {.threads = threads}))
    placements.push_back(std::get<Listed>(result.answer).placement);
  return placements;
}

// Listing keeps the first member of each class and spells out each labelling, while counting uses Burnside's
// lemma and factorials. So this holds those against each other.
TEST(List, GivesEachCountedPlacementOnce) {
  for_all(1500, [] {
    const Question question = any_count(one_in(2) ? 9 : 16);
    RC_LOG() << show(question);
    const std::vector<Integer> counts = counts_of(question);
    const Integer total = std::accumulate(counts.begin(), counts.end(), Integer(0));
    RC_PRE(total < 3000);
    const std::vector<Placement> placements = placements_of(question);
    RC_ASSERT(total == placements.size());
    RC_ASSERT(std::set(placements.begin(), placements.end()).size() == placements.size());
  });
}

// Pearson's statistic must be within six standard deviations of its mean.
bool draws_are_uniform(Question question, int draws_of_each) {
  std::map<Placement, int> seen;
  for (const Placement& placement : placements_of(question)) seen[placement] = 0;
  const auto kinds = static_cast<double>(seen.size());
  question.random = true;
  question.limit = std::to_string(std::max<std::size_t>(1, draws_of_each * seen.size()));
  for (const Placement& placement : placements_of(question)) ++seen[placement];
  double statistic = 0;
  for (const auto& [placement, times] : seen) statistic += std::pow(times - draws_of_each, 2) / draws_of_each;
  return static_cast<double>(seen.size()) == kinds && statistic <= kinds + 6 * std::sqrt(2 * kinds) + 10;
}

TEST(Draw, IsUniformOverWhatIsListed) {
  for_all(150, [] {
    const Question question = any_count(9);
    RC_LOG() << show(question);
    const std::vector<Integer> counts = counts_of(question);
    RC_PRE(std::accumulate(counts.begin(), counts.end(), Integer(0)) < 60);
    RC_ASSERT(draws_are_uniform(question, 40));
  });
}

// The search on bitsets takes over after the first thousand.
TEST(List, GivesEachPlacementOfALongListOnce) {
  for (const auto& [pieces, board, k] : {std::tuple("queen", "11", "11"),
                                         {"king", "6", "8"},
                                         {"knight", "5", "4"},
                                         {"rook=2,bishop=2", "5", ""},
                                         {"rook", "hexagon:4", "5"}}) {
    const Question question = ask(Command::count, pieces, board, k);
    const std::vector<Placement> listed = placements_of(question);
    EXPECT_GT(listed.size(), 1000U) << show(question);
    EXPECT_EQ(std::set(listed.begin(), listed.end()).size(), listed.size()) << show(question);
    EXPECT_EQ(counts_of(question)[0], listed.size()) << show(question);
    EXPECT_EQ(placements_of(question, 2), listed) << show(question);
  }
}

TEST(List, IsWrittenAsEachPlacementIsAlone) {
  for_all(150, [] {
    Question question = any_count();
    question.command = Command::list;
    question.limit = "4";
    RC_PRE(is_valid(question));
    RC_LOG() << show(question);
    const std::vector<Result> results = answer(question, {.threads = 1});
    for (const std::string format : {"text", "json", "csv"}) {
      std::ostringstream together;
      const auto writer = make_writer(format, question, together);
      std::string apart;
      for (const Result& result : results) {
        writer->add(result);
        const std::string text = written(result, format);
        apart += apart.empty()      ? text
                 : format == "csv"  ? text.substr(text.find('\n') + 1)
                 : format == "text" ? '\n' + text
                                    : text;
      }
      RC_ASSERT(together.str() == apart);
    }
  });
}

TEST(List, TheQuickCheckPassesOnlyWhatTheWholeCheckDoes) {
  int passed = 0;
  for_all(400, [&] {
    const Query query = QueryReader(parse(any_count())).at({}).query;
    const Board& board = query.problem.board;
    ListChecker checker(query);
    for (int tries = 0; tries < 5; ++tries) {
      Placement placement;
      for (const long size : query.problem.sizes) {
        std::generate_n(std::back_inserter(placement.emplace_back()), std::min(size, 3L), [&] {
          return Square{pick(0, static_cast<int>(board.rows)),
                        pick(0, std::max(0, static_cast<int>(board.columns) - 1))};
        });
      }
      if (!check_placement(query, placement).passed)
        RC_ASSERT_THROWS_AS(checker.check(placement, ""), InternalError);
      passed += check_placement(query, placement).passed ? 1 : 0;
    }
  });
  EXPECT_GT(passed, scaled(50));
}

// On so many rows the table has only the first few, and the rest are drawn by rejection.
TEST(Draw, ByRowsGivesEachSquareItsShare) {
  constexpr int draws = 4000;
  Question question = ask(Command::list, "queen", "11", "11");
  std::map<Square, double> expected;
  const std::vector<Placement> all = placements_of(question);
  for (const Placement& placement : all) {
    for (const Square square : placement[0])
      expected[square] += 1.0 * draws / static_cast<double>(all.size());
  }
  question.random = true;
  question.limit = std::to_string(draws);
  std::map<Square, double> seen;
  for (const Placement& placement : placements_of(question)) {
    for (const Square square : placement[0]) ++seen[square];
  }
  for (const auto& [square, mean] : expected) EXPECT_NEAR(seen[square], mean, 4.5 * std::sqrt(mean));
}

TEST(Draw, IsUniformWhereChanceWouldNeverFindOne) {
  EXPECT_TRUE(draws_are_uniform(ask(Command::list, "king", "6", "9"), 10));
  EXPECT_TRUE(draws_are_uniform(ask(Command::list, "amazon", "12", "12"), 20));
}

// Too many to look up and too wide to sweep, so each is decided square by square. Placements are ranked by
// their first square, so a fault in the ranks shows in how often each square comes first.
TEST(Draw, ByCountingGivesEachFirstSquareItsShare) {
  constexpr int draws = 150;
  Question question = ask(Command::list, "queen", "16", "8");
  question.symmetric = "half-turn";
  Question rest = question;  // the placements that start after the squares so far
  rest.command = Command::count;
  const double total = counts_of(rest)[0].get_d();
  question.random = true;
  question.limit = std::to_string(draws);
  std::map<Square, int> seen;
  for (const Placement& placement : placements_of(question)) ++seen[placement[0][0]];
  double later = draws;
  for (int i = 0; i < 64; ++i) {
    const Square square{i / 16, i % 16};
    later -= seen[square];
    rest.holes +=
        square_name(square, 16) + "," + square_name({15 - square.row, 15 - square.column}, 16) + ",";
    // Kolmogorov's statistic, which passes 2 less than once in a thousand times.
    EXPECT_LT(std::abs(later / draws - counts_of(rest)[0].get_d() / total) * std::sqrt(draws), 2) << i;
  }
}

TEST(FirstSolutionFinder, FindsEveryPlacementAndThenKnowsThatItHas) {
  for_all(300, [] {
    Question question = any_count(16);
    question.labelled = question.up_to_symmetry = question.shifts = false;
    const Instance asked = QueryReader(parse(question)).at({});
    RC_PRE(PairProblem::fits(asked.query.problem));
    const PairProblem problem(asked.query.with_symmetry(asked.query.problem.symmetry));
    RC_PRE(FirstSolutionFinder::applies(problem) && !asked.overfull && asked.fixed_count() == 0);
    RC_PRE(counts_of(question)[0] < 200);
    RC_LOG() << show(question);
    const Context context;
    const truce::Run run(context);
    FirstSolutionFinder finder(problem, run);
    std::set<Placement> found;
    while (const std::optional<Placement> placement = finder.next(1)) {
      if (!found.insert(*placement).second) finder.note_repeat();
    }
    RC_ASSERT(finder.is_exhausted());
    const std::vector<Placement> all = placements_of(question);
    RC_ASSERT(found == std::set(all.begin(), all.end()));
  });
}

// The walk is idle here for long enough that the seeker has its turns.
TEST(List, IsWholeWhereTheWalkAndTheSeekerTakeTurns) {
  Question question = ask(Command::list, "queen", "13", "13");
  question.wrap = "torus";
  for (const bool up_to_symmetry : {false, true}) {
    question.up_to_symmetry = up_to_symmetry;
    const std::vector<Placement> placements = placements_of(question);
    question.command = Command::count;
    EXPECT_EQ(counts_of(question)[0], placements.size());
    EXPECT_EQ(std::set(placements.begin(), placements.end()).size(), placements.size());
  }
}

TEST(Draw, RepeatsWithItsSeed) {
  Question question = ask(Command::list, "knight", "8", "20");
  question.random = true;
  question.limit = "5";
  const std::vector<Placement> first = placements_of(question);
  EXPECT_EQ(placements_of(question), first);
  question.seed = "1";
  EXPECT_NE(placements_of(question), first);
}

TEST(Max, EveryMethodFindsTheLastSizeWithACount) {
  std::map<std::string, int> uses;
  for_all(500, [&] {
    Question question = ask(Command::count, any_piece(), "", "each");
    set_any_board(question, {30, one_of({"*", "*#", "N"}), true, true});
    RC_PRE(PairProblem::fits(QueryReader(parse(question)).at({}).query.problem));
    RC_LOG() << show(question);
    const std::vector<Integer> counts = counts_of(question);
    RC_PRE(!counts.empty());
    question.command = Command::max;
    question.k.clear();
    for (const std::string method : {"", "matching", "branching", "sat"}) {
      question.method = method;
      try {
        const Bounds bounds = std::get<Largest>(only_result(question).answer).bounds;
        RC_ASSERT(bounds.lower == counts.size() - 1);
        RC_ASSERT(bounds.upper == bounds.lower);
        ++uses[method];
      } catch (const InputError&) {
        RC_ASSERT(method == "matching");
      }
    }
  });
  EXPECT_GE(uses["matching"], scaled(50));
}

TEST(Max, BoundsAndConstructionsOnATorusAgreeWithBranching) {
  for_all(150, [] {
    const int rows = pick(1, 10);
    Question question =
        ask(Command::max, one_of({"queen", "semiqueen", "amazon", "king", "wazir", "king+dabbaba", "pawn"}),
            fmt::format("{}x{}", rows, one_in(2) ? rows : pick(1, 7)));
    question.wrap = "torus";
    RC_LOG() << show(question);
    const Bounds found = std::get<Largest>(only_result(question).answer).bounds;
    question.method = "branching";
    const Integer most = std::get<Largest>(only_result(question).answer).bounds.upper;
    RC_ASSERT(found.lower == most && found.upper == most);
  });
}

TEST(Max, BoundsFromTheMovesAloneHoldOnSmallBoards) {
  for_all(400, [] {
    const bool is_usual = one_in(2);
    const Piece piece =
        read_piece(is_usual ? one_of({"king", "rook", "bishop", "knight", "wazir", "fers"}) : any_piece());
    const Board board{pick(1, is_usual ? 16 : 7), pick(1, is_usual ? 16 : 7)};
    RC_LOG() << piece.name() << ' ' << board.rows << 'x' << board.columns;
    const Context context{.threads = 1};
    truce::Run run(context);
    const BareSet bare = largest_on_bare_board(board, piece, run);
    const long largest = largest_peaceful_set(board, piece, run).upper.size;
    RC_ASSERT(bare.bounds.lower <= largest);
    RC_ASSERT(bare.bounds.upper >= largest);
    if (is_usual) RC_ASSERT(bare.bounds.lower == bare.bounds.upper);
  });
}

TEST(Max, IsTheSizeThatCountChooses) {
  for_all(400, [] {
    Question question = any_count();
    RC_PRE(!question.k.empty());
    question.k = "each";
    RC_LOG() << show(question);
    const std::vector<Integer> counts = counts_of(question);
    question.k = "max";
    const Count count = std::get<Count>(only_result(question).answer);
    RC_ASSERT(count.value == (counts.empty() ? 0 : counts.back()));
    if (!counts.empty()) RC_ASSERT(count.k == std::ssize(counts) - 1);
  });
}

}  // namespace
}  // namespace truce::test
