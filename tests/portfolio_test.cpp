// The portfolio, on made-up methods whose estimates and true costs are set by the test; and the promise that
// a question takes one path on any number of threads.
#include "plan/portfolio.hpp"

#include <fmt/format.h>

#include "run/parts.hpp"
#include "support.hpp"

namespace truce::test {
namespace {

struct Fake {
  Cost cost;
  double true_seconds = 0;
  MethodNames method{};
};

struct Outcome {
  std::string winner;
  double seconds;  // of all the work
};

// Each method does its work in 100 parts.
Outcome race(const std::vector<Named<Fake>>& table, int threads = 1) {
  const Context context{.threads = threads, .memory = 1 << 30};
  truce::Run run(context);
  const ScopedLimits limits(&run);
  const Budget total;
  std::string winner;
  for (Portfolio portfolio;;) {
    const auto offers = portfolio.gather<Fake>(
        table, {}, run, [](const Named<Fake>& row, double) { return std::optional(row.method); });
    const auto work = [&](std::size_t i, truce::Run& own) {
      sum_parts(own, Fingerprint("fake", winner = offers.offers[i].method.text()), 100, [&](std::size_t) {
        tick(ticks_in(offers.offers[i].true_seconds / 100));
        return Sums{1};
      });
    };
    if (portfolio.run_trials(offers.bids, run, work) || portfolio.run_leader(offers.bids, run, work))
      return {winner, seconds_in(total.used())};
  }
}

TEST(Portfolio, TheCheapestOfferRunsAndNoOther) {
  const Outcome outcome = race({{"slow", {{50}, 50}}, {"quick", {{2}, 2}}});
  EXPECT_EQ(outcome.winner, "quick");
  EXPECT_NEAR(outcome.seconds, 2, 1e-3);
}

TEST(Portfolio, AGuessThatIsFarTooHighDoesNotHideItsMethod) {
  const Outcome outcome = race({{"sure", {{1000}, 1000}}, {"guess", {{1e7, 0, true}, 3}}});
  EXPECT_EQ(outcome.winner, "guess");
  EXPECT_LT(outcome.seconds, 10);
}

TEST(Portfolio, TrialsThatFailTakeASmallShare) {
  const Outcome outcome =
      race({{"sure", {{100}, 100}}, {"one", {{1e6, 0, true}, 1e6}}, {"two", {{1e7, 0, true}, 1e7}}});
  EXPECT_EQ(outcome.winner, "sure");
  EXPECT_LT(outcome.seconds, 110);
}

TEST(Portfolio, AnEstimateThatIsFarTooLowGivesWay) {
  const Outcome outcome = race({{"boastful", {{0.1}, 1e6}}, {"sure", {{20}, 20}}});
  EXPECT_EQ(outcome.winner, "sure");
  EXPECT_LT(outcome.seconds, 5 * 20);
}

TEST(Portfolio, AnOfferPastTheMemoryLimitComesLast) {
  EXPECT_EQ(race({{"large", {{1, 1e12}, 1}}, {"small", {{100}, 100}}}).winner, "small");
}

TEST(Portfolio, TheWinnerAndTheWorkDoNotDependOnTheThreads) {
  for_all(200, [] {
    std::vector<Named<Fake>> table;
    for (const char* label : {"a", "b", "c"})
      table.push_back({label, {{std::exp2(pick(-8, 8)), 0, one_in(2)}, std::exp2(pick(-8, 8))}});
    const Outcome alone = race(table);
    const Outcome together = race(table, 2);
    RC_ASSERT(alone.winner == together.winner);
    RC_ASSERT(alone.seconds == together.seconds);
  });
}

TEST(Portfolio, AQuestionTakesOnePathOnOneThreadOrTwo) {
  for_all(200, [] {
    const Command command = one_of(std::vector{Command::count, Command::max, Command::min});
    Question question = any_ruled_question(command, 30);
    if (command == Command::count) question.k = std::to_string(pick(2, 7));
    RC_PRE(is_valid(question));
    RC_LOG() << show(question);
    const auto path = [&](int threads) {
      const Budget work;
      const Result result = answer(question, {.threads = threads, .ticks = ticks_in(0.1)}).at(0);
      return result.status() == Status::proved ? std::pair(result.method, work.used())
                                               : std::pair(std::string("unfinished"), Ticks{0});
    };
    path(1);  // the first question of a process also pays for tables that are built once
    RC_ASSERT(path(1) == path(2));
  });
}

TEST(Portfolio, ARuleThatExcludesNothingDoesNotMakeAQuestionTwiceAsQuick) {
  for_all(15, [] {
    const Command command = one_in(3) ? Command::max : Command::count;
    Question question = ask(command, any_piece(), fmt::format("{}x{}", pick(4, 7), pick(4, 8)),
                            command == Command::count ? std::to_string(pick(4, 9)) : "");
    question.attacks = one_of({"0", "0", "1", "2", "0..3"});
    question.wrap = one_of({"none", "none", "torus"});
    RC_PRE(is_valid(question));
    RC_LOG() << show(question);
    const auto seconds_of = [&](double most) {
      const Budget work;
      answer(question, {.threads = 1, .ticks = ticks_in(most)});
      return seconds_in(work.used());
    };
    constexpr double moment = 0.05;
    const double plain = seconds_of(20 * moment);
    question.per_row = "0..99";
    RC_ASSERT(plain < 2 * moment || seconds_of(plain) > plain / 2 - moment);
  });
}

}  // namespace
}  // namespace truce::test
