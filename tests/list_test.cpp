// Listing, drawing and largest sets. Each placement has passed the checker by the time it is seen here.

#include <map>
#include <numeric>
#include <set>

#include "support.hpp"

namespace truce::test {
namespace {

std::vector<Placement> placements_of(Question question) {
  question.command = Command::list;
  std::vector<Placement> placements;
  for (const Result& result : answer(question, {.threads = 1}))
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

TEST(Draw, IsUniformWhereChanceWouldNeverFindOne) {
  EXPECT_TRUE(draws_are_uniform(ask(Command::list, "king", "6", "9"), 10));
  EXPECT_TRUE(draws_are_uniform(ask(Command::list, "amazon", "12", "12"), 20));
}

// Too many to list and too wide to sweep, so each is decided square by square.
TEST(Draw, ByCountingIsEvenOverTheHalvesOfTheBoard) {
  Question question = ask(Command::list, "queen", "16", "8");  // too many to look up, and too wide to sweep
  question.symmetric = "half-turn";
  question.random = true;
  question.limit = "60";
  int left = 0;
  for (const Placement& placement : placements_of(question)) left += placement[0][0].column < 8 ? 1 : 0;
  EXPECT_GT(left, 15);
  EXPECT_LT(left, 45);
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
    set_any_board(question, {30, one_of({"*", "*#", "N"})});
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
  EXPECT_GE(uses["matching"], 50);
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
