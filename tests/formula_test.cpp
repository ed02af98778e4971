// Formulas and derivations against direct counts, by a method and on boards that they did not use.

#include <fmt/format.h>

#include "base/rational_series.hpp"
#include "count/grid/denominator.hpp"
#include "support.hpp"

namespace truce::test {
namespace {

Formula formula_of(Question question) {
  question.command = Command::formula;
  return std::get<Formula>(only_result(question, 2).answer);
}

Rational value_of(const Math& math, long m, long n) {
  return Expression(math.text, "formula").value({{'m', m}, {'n', n}});
}

Integer direct_count(Question question, const std::string& method, int m, int n) {
  question.command = Command::count;
  question.method = method;
  question.n = std::to_string(n);
  if (question.board == "mxn") question.board = fmt::format("{}xn", m);
  return counts_of(question)[0];
}

// The closed form, the first values, the recurrence and the generating function all give these counts, and
// the closed form fails just below its threshold.
void hold_in_n(const Question& question, const std::string& method, int last) {
  RC_LOG() << show(question);
  const Formula formula = formula_of(question);
  std::vector<Integer> counts;
  for (int n = 0; n <= last; ++n) counts.push_back(direct_count(question, method, 0, n));
  for (int n = 0; n <= last; ++n) {
    RC_LOG() << "n = " << n << '\n';
    if (n < formula.valid_from) RC_ASSERT(formula.first_values.at(n) == counts[n]);
    if (formula.expression && n + 1 >= formula.valid_from)
      RC_ASSERT((value_of(*formula.expression, 0, n) == counts[n]) == (n >= formula.valid_from));
    if (!formula.recurrence || n < formula.recurrence->valid_from) continue;
    Rational sum;
    for (int lag = 1; const Math& coefficient : formula.recurrence->coefficients)
      sum += value_of(coefficient, 0, n) * counts.at(n - lag++);
    RC_ASSERT(sum == counts[n]);
  }
  if (const auto& function = formula.generating_function) {
    const RationalSeries series{function->numerator, function->denominator};
    RC_ASSERT(series.first_terms(last + 1) == counts);
  }
}

std::string any_leaper() {
  return one_of(
      {"knight", "king", "wazir", "fers", "pawn", "betza:fhN", "betza:DflF", "rider:0:1:2", "camel"});
}

TEST(Formula, LeapersOnSquaresStripsCylindersAndTori) {
  for_all(60, [] {
    const bool square = one_in(2);
    Question question = ask(Command::formula, any_leaper(),
                            square ? one_of({"n", "n+1", "nxn+2"}) : one_of({"3xn", "2nx2", "n+3x4"}),
                            std::to_string(pick(1, 3)));
    if (one_in(3)) question.wrap = one_of({"cylinder", "torus"});
    question.up_to_symmetry = one_in(3);
    question.labelled = one_in(6);
    RC_ASSERT(formula_of(question).proved);
    hold_in_n(question, "search", 28);
  });
}

TEST(Formula, LeapersWithAttacks) {
  for_all(30, [] {
    Question question = ask(Command::formula, any_leaper(), one_of({"n", "2xn"}), "3");
    question.attacks = one_of({"1", "2", "0..1", "all"});
    if (one_in(3)) question.wrap = "torus";
    hold_in_n(question, "walk", question.board == "n" ? 10 : 22);
  });
}

TEST(Formula, RidersOnSquaresAndStrips) {
  for_all(25, [] {
    Question question =
        ask(Command::formula, one_of({"queen", "bishop", "rook", "semiqueen", "empress", "rider:0:2"}),
            one_of({"n", "3xn", "nx2"}), std::to_string(pick(2, 3)));
    RC_ASSERT(formula_of(question).proved);
    hold_in_n(question, "search", 32);
  });
  for_all(1, [] {
    hold_in_n(ask(Command::formula, "bishop", "n", "5"), "rook-board", 60);
    hold_in_n(ask(Command::formula, "nightrider+camel", "n", "2"), "search", 30);
  });
}

TEST(Formula, InTwoVariablesOnBothSidesOfTheThreshold) {
  for_all(20, [] {
    Question question =
        ask(Command::formula, one_in(5) ? "rook" : any_leaper(), "mxn", std::to_string(pick(2, 3)));
    if (one_in(4)) question.wrap = "cylinder";
    question.up_to_symmetry = one_in(3);
    RC_LOG() << show(question);
    const Formula formula = formula_of(question);
    const auto from = static_cast<int>(formula.valid_from);
    bool fails_below = from == 0;
    for (int m = std::max(0, from - 1); m < from + 14; m += m < from + 2 ? 1 : 5) {
      for (int n = std::max(0, from - 1); n < from + 14; n += n < from + 2 ? 1 : 5) {
        if (m == n && formula.excludes_squares) continue;
        const bool holds =
            value_of(formula.expression.value(), m, n) == direct_count(question, "search", m, n);
        RC_ASSERT(holds || std::min(m, n) < from);
        fails_below = fails_below || !holds;
      }
    }
    RC_ASSERT(fails_below);
  });
}

TEST(Formula, AnyNumberOnAStrip) {
  for_all(25, [] {
    Question question = ask(Command::formula, any_leaper(), one_of({"1xn", "2xn", "nx2", "2x2n+1"}), "any");
    if (question.board == "nx2" && one_in(2)) question.wrap = "cylinder";
    if (question.pieces != "rider:0:1:2" && question.pieces != "camel" && one_in(4)) question.attacks = "1";
    const Formula formula = formula_of(question);
    RC_ASSERT(formula.proved);
    hold_in_n(question, "sweep", 3 * static_cast<int>(formula.recurrence.value().valid_from) + 10);
  });
}

TEST(Formula, RookClasses) {
  for_all(1, [] {
    for (const std::string symmetry : {"", "diagonal", "half-turn", "both-diagonals", "quarter-turn"}) {
      for (const std::string side : {"n", "n+1", "2n"}) {
        if (side == "2n" && symmetry == "diagonal") continue;
        Question question = ask(Command::formula, "rook", side, side);
        question.symmetric = symmetry;
        hold_in_n(question, "rooks", 20);
      }
    }
  });
}

TEST(Formula, AFitIsOnlyAConjecture) {
  const Result result =
      answer(ask(Command::formula, "amazon", "n", "3"), {.threads = 1, .seconds = 3600}).at(0);
  ASSERT_EQ(result.status(), Status::conjectured);
  EXPECT_GE(std::get<Formula>(result.answer).spare_terms, 12);
}

// The counts of OEIS A047659 and A172141 have period 2, so those bounds are attained.
TEST(Formula, PeriodBounds) {
  const auto bound = [&](const std::string& piece, int k) {
    return vertex_denominator(read_piece(piece).line_directions(), k);
  };
  EXPECT_EQ(bound("rook", 3), 1);
  EXPECT_EQ(bound("queen", 2), 1);
  EXPECT_EQ(bound("queen", 3), 2);
  EXPECT_EQ(bound("nightrider", 2), 2);
}

TEST(Explain, EveryWayAgreesWithDirectCounts) {
  for_all(60, [] {
    Question question =
        ask(Command::explain, one_in(2) ? any_leaper() : one_of({"zebra+wazir", "giraffe", "rider:1:2:2"}),
            "n", "2");
    question.attacks = one_of({"all", "0"});
    question.labelled = one_in(3);
    question.by = one_of({"growth", "degrees", "sections"});
    RC_LOG() << show(question);
    const Derivation general = std::get<Derivation>(only_result(question).answer);
    question.n = std::to_string(pick(0, 14));
    const Derivation given = std::get<Derivation>(only_result(question).answer);
    question.by.clear();
    for (int n = std::max(0, static_cast<int>(general.valid_from) - 1); n <= 14; ++n) {
      RC_ASSERT((value_of(general.expression.value(), 0, n) == direct_count(question, "walk", 0, n)) ==
                (n >= general.valid_from));
    }
    RC_ASSERT(given.count.value() == direct_count(question, "walk", 0, std::stoi(question.n)));
  });
}

}  // namespace
}  // namespace truce::test
