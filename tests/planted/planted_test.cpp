// Each prover here is the copy with an unsound rule (CMakeLists.txt). It rules out a size that can be
// reached, and the verifier must reject its evidence.

#include <gtest/gtest.h>

#include <sstream>

#include "api/certifier.hpp"
#include "armies/exact/prover.hpp"
#include "armies/upper/routing.hpp"
#include "question/parse.hpp"
#include "verifier/verifier.hpp"

namespace truce {
namespace {

void expect_caught(const CertificateHeader& header, RefutedValue target, const Evidence& evidence) {
  const Context context;
  Run run(context);
  std::stringstream stream;
  CertificateWriter writer(header, "", &stream);
  ASSERT_TRUE(writer.refute(target, evidence, run)) << "the planted rule made no false claim";
  writer.finish({}, true, "");
  EXPECT_THROW(verifier::verify(stream, "", [] {}), verifier::Rejection);
}

// Equal armies, of the largest size that fits.
struct Contest {
  Contest(const char* piece, const char* board, int colors)
      : question{.command = Command::armies,
                 .pieces = piece,
                 .board = board,
                 .colors = std::to_string(colors)},
        reader(parse(question)),
        army_board(reader.board_at({}), read_piece(piece)),
        header(reader.on(army_board.board, WantedSizes(colors), {})),
        sizes(colors,
              static_cast<int>(std::get<Armies>(answer(question)[0].answer).bounds.value().lower.get_si())) {}

  void expect_caught_in(armies::Prover* prover) const {
    expect_caught(header, {sizes[0]}, prover(army_board, sizes).value().evidence.value());
  }

  Question question;
  ArmiesReader reader;
  armies::ArmyBoard army_board;
  CertificateHeader header;
  armies::Sizes sizes;
};

CertificateHeader thesis_for(Command command, const char* piece, const char* board) {
  const Question question{.command = command, .pieces = piece, .board = board};
  return header_of(QueryReader(parse(question)).at({}), *parse(question));
}

TEST(Planted, Separator) {
  Contest("knight", "7", 5).expect_caught_in(armies::attempt_separator);
}

TEST(Planted, Cuts) {
  Contest("wazir", "6", 2).expect_caught_in(armies::attempt_cuts);
}

TEST(Planted, Ferrers) {
  Contest("bishop", "8", 3).expect_caught_in(armies::attempt_ferrers);
}

TEST(Planted, Routing) {
  const Contest contest("king", "6", 2);
  armies::Routing routing(contest.army_board, contest.army_board.size());
  for (int round = 0; round < 5; ++round) routing.add_round(8);
  ASSERT_LT(routing.slack(contest.sizes), 1);
  expect_caught(contest.header, {contest.sizes[0]}, routing.evidence());
}

TEST(Planted, Cover) {
  expect_caught(thesis_for(Command::max, "knight", "6"), {18},
                strategies_by_cover(Board{6, 6}, read_piece("knight"), 18, nullptr).at(0));
}

TEST(Planted, Drat) {
  const CertificateHeader header = thesis_for(Command::min, "knight", "3");
  expect_caught(header, {4}, by_drat(header, {4}, nullptr));
}

}  // namespace
}  // namespace truce
