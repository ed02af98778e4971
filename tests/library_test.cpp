// The library as docs/cpp.md shows it, through the public headers alone.

#include <gtest/gtest.h>

#include <sstream>
#include <truce/truce.hpp>

namespace user {
namespace {

using truce::Command;

template <class Answer>
Answer answer_to(const truce::Question& question) {
  const truce::Result result = truce::answer(question).at(0);
  EXPECT_EQ(result.status(), truce::Status::proved);
  return std::get<Answer>(result.answer);
}

std::string written(const char* format, const truce::Question& question) {
  std::ostringstream out;
  const std::unique_ptr<truce::Writer> writer = truce::make_writer(format, question, out);
  truce::answer(question, {}, [&](const truce::Result& result) { return writer->add(result); });
  writer->finish();
  return out.str();
}

TEST(Library, EachCommandHasItsAnswer) {
  const auto count =
      answer_to<truce::Count>({.pieces = "knight", .board = "8", .k = "2", .probability = true});
  EXPECT_EQ(count.value, 1848);
  EXPECT_EQ(count.k, 2);
  EXPECT_EQ(count.probability, truce::Rational(11, 12));
  EXPECT_EQ(answer_to<truce::Counts>({.pieces = "rook", .board = "2", .k = "each"}).values,
            (std::vector<truce::Integer>{1, 4, 2}));
  EXPECT_EQ(answer_to<truce::Listed>({Command::list, "rook", "1"}).placement, (truce::Placement{{{0, 0}}}));
  EXPECT_EQ(answer_to<truce::Largest>({Command::max, "king", "8"}).bounds.upper, 16);
  const auto armies = answer_to<truce::Armies>({Command::armies, "queen", "5"});
  EXPECT_EQ(armies.bounds.value().lower, 4);
  EXPECT_EQ(armies.placement.value().size(), armies.colors);
  EXPECT_EQ(answer_to<truce::Check>({Command::check, "rook", "fen:RR/2"}).attacks.at(0).to,
            (truce::Square{0, 1}));
  truce::Question pairs{
      .command = Command::formula, .pieces = "knight", .board = "n", .k = "2", .attacks = "all"};
  const auto formula = answer_to<truce::Formula>(pairs);
  EXPECT_EQ(formula.expression.value().text, "4*(n-1)*(n-2)");
  EXPECT_EQ(formula.recurrence.value().coefficients.size(), 3);
  pairs.command = Command::explain;
  EXPECT_EQ(answer_to<truce::Derivation>(pairs).expression.value().latex, formula.expression.value().latex);
}

TEST(Library, PartsMergeAndResultsAreWritten) {
  std::vector<truce::PartFile> files;
  for (const char* part : {"1/2", "2/2"})
    files.push_back({part, written("json", {.pieces = "queen", .board = "8", .part = part})});
  EXPECT_EQ(written("text", truce::merge(files)), "92\n");
  files.pop_back();
  EXPECT_THROW(truce::merge(files), truce::InputError);
  EXPECT_TRUE(truce::board_names_a_file("board.txt") && !truce::expect_names_a_file(">= n"));
  EXPECT_FALSE(truce::version().empty());
}

}  // namespace
}  // namespace user
