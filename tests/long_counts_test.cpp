// Counts that pass one word, by every method that can reach them and on every geometry that it takes. Methods
// that visit each placement, such as `walk` and `queens`, cannot.

#include <fmt/format.h>

#include "base/random.hpp"
#include "count/burnside.hpp"
#include "support.hpp"

namespace truce::test {
namespace {

// The methods must all apply, and agree on a count of over 64 bits. Each but the first runs as in a double
// check, where the sweep works in residues.
void hold_long(const Question& question, const std::vector<std::string>& methods) {
  RC_LOG() << show(question);
  const Query query = QueryReader(parse(question)).at({}).query;
  const Context context{.threads = 1};
  std::optional<Integer> expected;
  for (const std::string& method : methods) {
    RC_LOG() << method << '\n';
    Run run(Run(context), expected ? Run::Role::second : Run::Role::whole);
    Planner planner(method);
    const Integer count = entry(plan_query(query, planner, run).value().count(run), 0);
    RC_ASSERT(count == expected.value_or(count));
    expected = count;
  }
  RC_ASSERT(bit_length(expected.value()) > 64U);
}

Question on_wrapped(const std::string& piece, const std::string& board, const std::string& k,
                    const char* wrap) {
  Question question = ask(Command::count, piece, board, k);
  question.wrap = wrap;
  return question;
}

const std::vector<std::string> sweeps{"sweep", "sweep", "halves", "tree"};

TEST(LongCounts, OfAnyNumberOnStrips) {
  for (const char* wrap : {"", "cylinder", "torus", "moebius", "klein"}) {
    for_all(4, [&] {
      Question question =
          on_wrapped(one_of({"wazir", "king", "fers"}), fmt::format("2x{}", pick(70, 90)), "any", wrap);
      question.dominating = one_in(2);
      hold_long(question, sweeps);
      if (question.wrap.empty()) hold_long(question, {"sweep", "strip"});
    });
  }
}

TEST(LongCounts, OfAnyNumberOnShapesAndGraphs) {
  for (const char* board :
       {"rhombus:3x70", "2x2x50", "triangle:17", "hexagon:8", "staircase:16", "aztec:8", "diamond:9"})
    for_all(1, [&] { hold_long(ask(Command::count, "wazir", board, "any"), sweeps); });
  for_all(4, [] {
    Question question = ask(Command::count, "vertex", "graph:g", "any");
    question.form = "edges";
    question.board_text = "";
    question.dominating = one_in(2);
    Random random(pick(0, 1 << 20));
    for (int edge = 0; edge < 320; ++edge)
      *question.board_text += fmt::format("{} {}\n", edge / 2, edge / 2 + 1 + random.below(4));
    hold_long(question, sweeps);
  });
}

TEST(LongCounts, OfARiderOnEachLine) {
  for (const char* wrap : {"", "cylinder", "torus"}) {
    for_all(2, [&] {
      const int lines = pick(11, 12);
      const std::string board = fmt::format("{}x{}", lines * pick(14, 16), lines);
      hold_long(on_wrapped("rook", board, std::to_string(lines), wrap), {"rooks", "rook-board"});
      if (wrap == std::string("cylinder"))
        hold_long(on_wrapped("bishop", board, std::to_string(lines), wrap), {"rook-board", "rows"});
    });
  }
}

TEST(LongCounts, OfAFewPiecesOnALargeBoard) {
  for (const char* wrap : {"", "cylinder", "torus"}) {
    for_all(4, [&] {
      const std::string piece = one_of({"wazir", "king", "knight"});
      hold_long(on_wrapped(piece, std::to_string(pick(100'000, 200'000)), "2", wrap),
                {"pairs", "boxes", "interpolation"});
      Question rhombus = on_wrapped("wazir", fmt::format("rhombus:{}", pick(500, 600)), "4", wrap);
      hold_long(rhombus, {"boxes", "interpolation"});
      rhombus.attacks = "any";
      hold_long(rhombus, {"binomial", "interpolation"});
    });
  }
}

// A square is either empty or taken.
TEST(LongCounts, OfRemoval) {
  const Question bare = ask(Command::count, "knight", "500", "4");
  Question empty = bare;
  empty.method = "removal";
  Question taken = empty;
  empty.holes = taken.fixed = "b2";
  EXPECT_GT(bit_length(counts_of(empty)[0]), 64);
  EXPECT_EQ(counts_of(empty)[0] + counts_of(taken)[0], counts_of(bare)[0]);
}

TEST(LongCounts, OfALongBandAreFibonacciNumbers) {
  Question band = ask(Command::count, "rook", "3000", "3000");
  band.holes_where = "abs(row-column) > 1";
  band.method = "long-band";
  EXPECT_EQ(counts_of(band)[0], Integer::fibonacci(3001));
}

TEST(LongCounts, OfSpecialQuestions) {
  for_all(1, [] {
    Question covers = ask(Command::count, "rook", "5x14", "any");
    covers.dominating = true;
    hold_long(covers, {"rook-cover", "sweep"});
    Question band = ask(Command::count, "rook", "100", "100");
    band.holes_where = "abs(row-column) > 2";
    hold_long(band, {"rook-board", "rows", "sweep"});
    hold_long(ask(Command::count, "betza:sW", "70x2", "70"), {"sweep", "largest-sets"});
  });
}

TEST(LongCounts, OfLargeWeightsOfEitherSign) {
  for (const char* wrap : {"", "cylinder", "torus", "moebius", "klein"}) {
    for_all(10, [&] {
      Question question = on_wrapped(one_of({"rook", "wazir"}), "weights", "2", wrap);
      question.weights = true;
      question.shape = "4";
      question.board_text = "";
      Random random(pick(0, 1 << 20));
      for (int square = 0; square < 16; ++square) {
        const Integer weight = (Integer(random.pick(19) - 9) << one_of<int>({62, 63, 64, 127})) + pick(-1, 1);
        *question.board_text += weight.get_str() + (square % 4 == 3 ? '\n' : ' ');
      }
      hold_long(question, {"brute", "sweep", "search", "sat"});
      question.k = "4";
      if (question.pieces == "rook" && question.wrap.empty()) hold_long(question, {"brute", "permanent"});
    });
  }
}

}  // namespace
}  // namespace truce::test
