// A program against the public headers of the first release. It must go on compiling and passing unchanged.

#include <gtest/gtest.h>

#include <sstream>
#include <truce/truce.hpp>

namespace released {
namespace {

using truce::Command;

// It has no catch-all, so a new kind of answer would not compile.
struct KindOfAnswer {
  int operator()(const truce::Stopped&) const { return 0; }
  int operator()(const truce::Partial&) const { return 1; }
  int operator()(const truce::Count&) const { return 2; }
  int operator()(const truce::Counts&) const { return 3; }
  int operator()(const truce::Listed&) const { return 4; }
  int operator()(const truce::Largest&) const { return 5; }
  int operator()(const truce::Armies&) const { return 6; }
  int operator()(const truce::Check&) const { return 7; }
  int operator()(const truce::Formula&) const { return 8; }
  int operator()(const truce::Derivation&) const { return 9; }
};

template <class Answer>
Answer answer_to(const truce::Question& question) {
  const truce::Result result = truce::answer(question).at(0);
  EXPECT_EQ(std::visit(KindOfAnswer{}, result.answer), static_cast<int>(result.answer.index()));
  EXPECT_EQ(result.status(), truce::Status::proved);
  return std::get<Answer>(result.answer);
}

std::string written(const char* format, const truce::Question& question) {
  std::ostringstream out;
  const std::unique_ptr<truce::Writer> writer = truce::make_writer(format, question, out, false);
  truce::answer(question, {}, [&](const truce::Result& result) { return writer->add(result); });
  writer->finish();
  return out.str();
}

TEST(ReleasedApi, EnumsKeepTheirValues) {
  EXPECT_EQ(truce::name_of(static_cast<Command>(0)), "count");
  EXPECT_EQ(truce::name_of(static_cast<Command>(6)), "check");
  EXPECT_EQ(static_cast<int>(truce::Status::partial), 4);
  EXPECT_EQ(static_cast<int>(truce::Verdict::undecided), 2);
  EXPECT_EQ(static_cast<int>(truce::Derivation::Boards::Shows::rooks), 2);
}

TEST(ReleasedApi, OptionsKeepTheirOrder) {
  std::string keys;
  for (const truce::Option& option : truce::options()) keys += std::string(option.key) + ' ';
  EXPECT_TRUE(keys.starts_with(
      "k n colors sizes count armies attacks xray labelled symmetric up_to_symmetry mod probability limit "
      "random by expect wrap holes walls fixed complement legend seed method double_check part "));
}

TEST(ReleasedApi, StructsKeepTheOrderOfTheirMembers) {
  const truce::Question question{
      Command::count, "rook",       "n", std::nullopt, "4",    "",   "a1", "",    "", "", false, "3",   "0",
      false,          true,         "",  false,        "1000", true, "",   false, "", "", "",    false, false,
      ">= 0",         std::nullopt, "1", "brute",      true,   "",   ""};
  EXPECT_TRUE(question.labelled && question.probability && question.double_check);
  EXPECT_EQ(question.holes + question.k + question.mod + question.expect + question.method,
            "a131000>= 0brute");
  const std::atomic<bool> stop = false;
  const truce::Context context{1,
                               5.0,
                               1 << 30,
                               true,
                               "work",
                               "proofs",
                               &stop,
                               [](const truce::Progress&) {},
                               [](const truce::Result&) {}};
  EXPECT_EQ(context.proof_directory, "proofs");
}

TEST(ReleasedApi, EachCommandHasItsAnswer) {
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

TEST(ReleasedApi, PartsMergeAndResultsAreWritten) {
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
}  // namespace released
