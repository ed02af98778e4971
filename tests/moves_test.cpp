// Prices on the moves (Theorem 12 of docs/proofs.md): its lemma, its search and the verifier's, against brute
// force.

#include <fmt/ranges.h>

#include <numeric>
#include <sstream>

#include "armies/lower/anneal.hpp"
#include "armies/moves/cheap_armies.hpp"
#include "support.hpp"
#include "verifier/verifier.hpp"

namespace truce::test {
namespace {

using armies::Camp;
using armies::MoveBoard;

// A small upright board with random prices, which have its symmetries.
struct PricedBoard {
  Question question = ask(Command::armies, one_of({"knight", "knight", "king", "camel", "wazir", "pawn"}),
                          one_of({"4", "5x4", "5", "7x3", "6x4"}));
  std::optional<armies::ArmyBoard> army_board;
  MoveBoard board;
  armies::MovePrices<int> prices;
  int total = 0;

  PricedBoard() {
    question.holes = one_of({"", "", "", "a1", "b2,c3"});
    RC_LOG() << show(question) << '\n';
    army_board.emplace(BoardReader(question, parse_board(question), std::nullopt).at({}),
                       read_piece(question.pieces));
    board = MoveBoard::of(*army_board).value();
    const std::uint64_t seed = pick(0, 1000);
    for (const MoveBoard::Link& link : board.links) {
      prices.emplace_back();
      for (int step = 0; step < std::ssize(board.steps); ++step) {
        for (unsigned turn = 0; turn < 4 && board.has_part(link, step); ++turn) {
          if (!board.keeps(turn)) continue;
          const std::array ends{board.image(link.upper, turn), board.image(link.lower, turn)};
          const int name =
              (std::ranges::min(ends) * 32 + std::ranges::max(ends)) * 8 + board.image_of_step(step, turn);
          prices.back()[step] = std::max(prices.back()[step], Random(seed, name).pick(100));
        }
        total += prices.back()[step];
      }
    }
  }

  [[nodiscard]] int paid_by(const Camp& camp) const {
    const auto has = [&](int square) { return std::ranges::count(camp, square) > 0; };
    int paid = 0;
    for (std::size_t i = 0; i < board.links.size(); ++i) {
      const auto [u, v, own_step] = board.links[i];
      std::array<bool, 2> attacks{};
      int share = 0;
      for (int step = 0; step < std::ssize(board.steps); ++step) {
        const std::array near{has(board.after(u, step)), has(board.after(v, step))};
        attacks = {attacks[0] || near[0], attacks[1] || near[1]};
        share += near[0] || near[1] ? prices[i][step] : 0;
      }
      paid += has(u) || has(v)           ? std::reduce(prices[i].begin(), prices[i].end())
              : attacks[0] && attacks[1] ? share
                                         : 0;
    }
    return paid;
  }

  [[nodiscard]] int least_paid(int size, Camp camp = {}) const {
    int least = std::ssize(camp) == size ? paid_by(camp) : total;
    for (int square = camp.empty() ? 0 : camp.back() + 1; std::ssize(camp) < size && square < board.squares();
         ++square) {
      if (!board.is_free[square]) continue;
      camp.push_back(square);
      least = std::min(least, least_paid(size, camp));
      camp.pop_back();
    }
    return least;
  }

  [[nodiscard]] bool is_accepted_against(int colors, int size) const {
    Question sized = question;
    sized.sizes = fmt::to_string(fmt::join(std::vector(colors, size), ","));
    std::ostringstream stream;
    answer(sized, {.threads = 1, .proof_stream = &stream, .ticks = 1});
    std::string text = stream.str().substr(0, stream.str().find("aim ")) +
                       fmt::format("aim most nothing refute all moves {}", board.steps.size());
    for (const auto [down, across] : board.steps) text += fmt::format(" {} {}", down, across);
    for (const auto& parts : prices)
      text += fmt::format(" {}", fmt::join(std::span(parts).first(board.steps.size()), " "));
    std::istringstream certificate(text + " end");
    try {
      return verifier::verify(certificate, "", [] {}).is_impossible;
    } catch (const verifier::Rejection& rejection) {
      RC_ASSERT(std::string(rejection.what()).ends_with("an army can pay these prices"));
      return false;
    }
  }
};

TEST(Moves, ArmiesAtPeacePayAtMostTheTotal) {
  for_all(200, [] {
    const PricedBoard priced;
    const Context context;
    const armies::Goal goal{armies::Sizes(pick(2, 6), armies::Goal::open)};
    int paid = 0;
    for (const Camp& camp :
         armies::anneal_squares({*priced.army_board, goal, armies::ArmySquares(goal.armies()), 99, 1e-4, 0.5,
                                 0.2, Random(pick(0, 99))},
                                truce::Run(context)))
      paid += priced.paid_by(camp);
    RC_ASSERT(paid <= priced.total);
  });
}

TEST(Kernel, TheSearchForCheapArmiesAgreesWithBruteForce) {
  for_all(60, [] {
    const PricedBoard priced;
    const int size = pick(1, 4);
    const int least = priced.least_paid(size);
    const Context context{.threads = 2};
    truce::Run run(context);
    RC_ASSERT(least == 0 || armies::cheap_armies(priced.board, priced.prices, size, least - 1, run).empty());
    const std::vector<Camp> cheap = armies::cheap_armies(priced.board, priced.prices, size, least, run);
    RC_ASSERT(!cheap.empty());
    for (const Camp& camp : cheap) RC_ASSERT(std::ssize(camp) == size && priced.paid_by(camp) == least);
  });
}

TEST(Moves, TheVerifierAgreesWithBruteForce) {
  int accepted = 0;
  for_all(100, [&] {
    const PricedBoard priced;
    const int size = pick(2, 4);
    const int least = priced.least_paid(size);
    for (int colors = 2; colors * size <= priced.army_board->size(); ++colors) {
      const bool is_refuted = least > priced.total / colors;
      RC_ASSERT(priced.is_accepted_against(colors, size) == is_refuted);
      accepted += is_refuted ? 1 : 0;
    }
  });
  EXPECT_GT(accepted, scaled(10));
}

TEST(Moves, RefuteJustTheSizesThatDoNotFit) {
  for (const auto& [piece, side, colors, most] :
       {std::tuple("knight", "8", 4, 10), {"king", "7x9", 4, 12}, {"camel", "6", 3, 9}}) {
    for (const int size : {most, most + 1}) {
      Question question = ask(Command::armies, piece, side);
      question.sizes = fmt::to_string(fmt::join(std::vector(colors, size), ","));
      question.method = "moves";
      std::stringstream stream;
      const Result result = answer(question, {.threads = 1, .proof_stream = &stream}).at(0);
      EXPECT_EQ(std::get<Armies>(result.answer).fits, size > most ? std::optional(false) : std::nullopt)
          << piece;
      EXPECT_EQ(verifier::verify(stream, "", [] {}).is_impossible, size > most) << piece;
    }
  }
}

}  // namespace
}  // namespace truce::test
