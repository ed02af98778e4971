// The steps of docs/proofs.md against exhaustive search on small boards, and the finite part of Theorem 1.

#include <fmt/format.h>

#include <bit>
#include <cmath>
#include <set>

#include "armies/bishops/bounds.hpp"
#include "armies/bishops/densities.hpp"
#include "armies/bishops/half_board.hpp"
#include "armies/bishops/least_price.hpp"
#include "armies/bishops/price_curve.hpp"
#include "armies/bishops/priced_bounds.hpp"
#include "armies/bishops/staircase.hpp"
#include "armies/huge_boards.hpp"
#include "armies/kings.hpp"
#include "armies/knights.hpp"
#include "armies/lower/ainley.hpp"
#include "armies/lower/layout.hpp"
#include "armies/upper/routing.hpp"
#include "check/claims.hpp"
#include "support.hpp"

namespace truce::test {
namespace {

using Scores = std::set<std::pair<int, int>>;
constexpr double slack = 1e-9;

armies::ArmyBoard arena_of(const Question& question) {
  return {BoardReader(question, parse_board(question), std::nullopt).at({}), read_piece(question.pieces)};
}

Board square_board(int n) {
  return arena_of(ask(Command::armies, "bishop", std::to_string(n))).board;
}

// Of every way to give the diagonals of a colour to two sides.
Scores scores_on(int n, int colour) {
  const armies::HalfBoard half = armies::half_board(square_board(n), colour);
  Scores all;
  for (unsigned columns = 0; columns < 1U << n; ++columns) {
    for (unsigned rows = 0; rows < 1U << half.size(); ++rows) {
      int score[2] = {};
      for (std::size_t row = 0; row < half.size(); ++row) {
        const unsigned side = rows >> row & 1;
        score[side] += std::popcount((side == 1 ? columns : ~columns) & ((1U << half[row].size()) - 1));
      }
      all.emplace(score[0], score[1]);
    }
  }
  return all;
}

struct Word {
  Word(int n, unsigned code, int first_sign) {
    for (int t = 0; t < n; ++t) letters += "UWPQ"[code >> 2 * t & 3];
    p = count('P', 0, n);
    q = count('Q', 0, n);
    a = count('U', 0, n) + p;
    b = count('W', 0, n) + p;
    for (int t = 0; t < n; ++t) theta += letters[t] == 'P' && q > 0 ? count('Q', t, n) / (p * q) : 0;
    for (int t = 0, sign = first_sign; t < n; ++t, sign = -sign) {
      const int side = letters[t] == 'U' || letters[t] == 'P' ? 0 : 1;
      for (int row = sign > 0 ? t : t + 1; row < n; ++row)
        score[side] += (letters[row] == 'U' || letters[row] == 'Q' ? 0 : 1) == side ? 1 : 0;
      if (letters[t] != 'U' && letters[t] != 'W') continue;
      const double i = count('P', 0, t);
      const double d = p + theta * q - i - count('Q', t, n);
      gain[side] += sign / 2.0 - (side == 0 ? d : p - d);
      has_its_losses = has_its_losses &&
                       (q > p || (d * p + slack >= (p - i) * (p - q) && (p - d) * p + slack >= i * (p - q)));
    }
  }

  [[nodiscard]] double count(char letter, int from, int to) const {
    return static_cast<double>(std::count(letters.begin() + from, letters.begin() + to, letter));
  }

  std::string letters;
  double p, q, a, b, theta = 0;
  int score[2] = {};
  double gain[2] = {};  // G1 and G2
  bool has_its_losses = true;
};

void hold_lemmas_1_and_3(const Word& w, int last_sign) {
  ASSERT_TRUE(w.has_its_losses);
  ASSERT_NEAR(w.score[0], (w.a * w.a - w.p * w.p) / 2 + w.theta * w.q * w.a + w.gain[0], slack);
  ASSERT_NEAR(w.score[1], (w.b * w.b - w.p * w.p) / 2 + (1 - w.theta) * w.q * w.b + w.gain[1], slack);
  if (w.p < 2 || w.q > w.p / 2 || w.a > 2 * w.b || w.b > 2 * w.a) return;
  const bool home_ends_low = last_sign < 0 && w.letters[w.letters.find_last_of("PQ")] == 'P';
  const double s = w.a + w.b;
  ASSERT_LE((w.b * w.gain[0] + w.a * w.gain[1]) / s, (home_ends_low ? w.a / (2 * s) : 0.5) + slack);
}

TEST(Theorems, WordsScoreAsTheDiagonalsDo) {
  for (int n = 1; n <= 9; ++n) {
    for (int colour = 0; colour <= n % 2; ++colour) {
      const int first_sign = colour == 0 ? 1 : -1;
      Scores scores;
      for (unsigned code = 0; code < 1U << 2 * n; ++code) {
        const Word word(n, code, first_sign);
        scores.emplace(word.score[0], word.score[1]);
        if (word.q <= word.p) hold_lemmas_1_and_3(word, n % 2 == 1 ? first_sign : -first_sign);
        ASSERT_FALSE(HasFailure()) << word.letters;
      }
      EXPECT_EQ(scores, scores_on(n, colour)) << n;
    }
  }
}

// Lemma 3b with the constants of this word, and no use of its size.
void hold_lemma_3b(const Word& w, int first_sign) {
  const std::string& letters = w.letters;
  const std::size_t first = letters.find('P');
  const std::size_t last = letters.rfind('P');
  const auto n = static_cast<int>(letters.size());
  const double strays = w.count('U', 0, static_cast<int>(first)) + w.count('W', static_cast<int>(last), n);
  const double loss = 0.5 - (w.b * w.gain[0] + w.a * w.gain[1]) / (w.a + w.b);
  const double r = std::min(w.a, w.b) / (w.a + w.b);
  if (strays > 0) {
    ASSERT_GE(loss + slack, strays * (r * (w.p - w.q - 0.5) - 0.5));
  } else if (w.q == 0) {
    unsigned sorted = 0;
    for (int slot = 0; slot < n - (w.a - w.p); ++slot) sorted |= (slot < w.b - w.p ? 1U : 2U) << 2 * slot;
    const Word staircase(n, sorted, first_sign);
    ASSERT_TRUE(staircase.score[0] >= w.score[0] && staircase.score[1] >= w.score[1]);
  } else if (letters.find('Q') > first && letters.rfind('Q') < last) {
    ASSERT_GE(loss + slack, r * (0.5 - w.q / w.p) * (std::min(w.a, w.b) - w.p));
  }
}

TEST(Theorems, WordsThatAreNoStaircasesLose) {
  constexpr int n = 9;
  for (const int first_sign : {1, -1}) {
    for (unsigned code = 0; code < 1U << 2 * n; ++code) {
      if (const Word word(n, code, first_sign); word.p >= 2 && word.q <= word.p / 2)
        hold_lemma_3b(word, first_sign);
      ASSERT_FALSE(HasFailure()) << code;
    }
  }
}

TEST(Theorems, TheFiguresOfLemma3aAndTheorem14Hold) {
  const double kappa = armies::kappa_above().get_d();
  for (int step = 1; step <= 50'000; ++step) {
    const double r = step / 1e5;
    const double rho = r * (1 - r);
    const double eta = rho / (1 + r * r * r);
    ASSERT_LT(eta, r <= 1.0 / 3 ? 0.2143 : r <= 0.38 ? kappa - 1e-3 : kappa);
    ASSERT_LT(rho * (4 + rho) / (4 - 3 * rho) / (1 + r), 0.2229);
    for (const double n : {1000.0, 1e6}) {
      const double room = (1 + r) * (eta * n * n - kappa * n * n + n / 10) / 2 + 0.5;  // in a good word
      if (room < 0) continue;
      const double drift = std::sqrt(2 * room / (1 - rho));
      ASSERT_TRUE(r >= 0.425 && r <= 0.446 && 2 * room / rho <= n * n / 1600);
      ASSERT_TRUE(rho * n / (1 - rho) - drift >= 0.3 * n && rho * n / (1 - rho) + drift <= 0.35 * n);
      ASSERT_LE((r / (1 - r) + 0.5) * n / 60 + 0.5 / (1 - r), n / 44);
    }
  }
  EXPECT_LT(0.2229 * 60.5 * 60.5 + 0.25, 0.2269 * 60 * 60);
}

TEST(Theorems, ThreeArmiesOfBishopsHaveTheBestStaircase) {
  int settled = 0;
  for (long n = 20; n <= 1400; n += n < 200 ? 1 : 7) {
    const Bounds bounds = armies::bishop_bounds(n, 3);
    const long size = armies::best_staircase(n, 3, bounds.lower.get_si(), bounds.upper.get_si() + n).size;
    ASSERT_LE(size, bounds.upper) << n;
    ASSERT_TRUE(armies::three_staircases_fit(n, size) && !armies::three_staircases_fit(n, size + 1)) << n;
    ASSERT_FALSE(armies::three_armies_cannot_have(n, size)) << n;
    settled += armies::three_armies_cannot_have(n, size + 1) ? 1 : 0;
  }
  EXPECT_GT(settled, 10);
}

TEST(Theorems, Lemma2AndThePricesHoldForEveryTwoSides) {
  for (int n = 2; n <= 10; ++n) {
    const int most = n * n / 2;
    std::vector<int> least[2];
    for (const int colour : {0, 1}) {
      const Scores scores = scores_on(n, colour);
      const int squares = scores.rbegin()->first;
      least[colour].assign(most + 1, 2 * n * n);
      for (const auto& [first, second] : scores) {
        bool has_p = false;
        for (int p = 0; p <= n; ++p)
          has_p = has_p || std::sqrt(2 * first + p * p + p) + std::sqrt(2 * second + p * p + p) <= n + p + 1;
        ASSERT_TRUE(has_p) << n << ": " << first << ", " << second;
        for (int x = 0; x <= std::min(first, most); ++x)
          least[colour][x] = std::min(least[colour][x], squares + first - second);
      }
    }
    const std::vector<int> prices = armies::least_prices(n, most);
    for (int pieces = 0; pieces <= most; ++pieces) {
      int price = 2 * n * n;
      for (int x = 0; x <= pieces; ++x) price = std::min(price, least[0][x] + least[1][pieces - x]);
      ASSERT_EQ(prices[pieces], price) << n << ": " << pieces;
    }
  }
}

TEST(Theorems, FourLargerArmiesCostMoreThanAllTheDiagonals) {
  for (int n = 2; n <= 70; ++n) {
    const std::vector<int> prices = armies::least_prices(n, n * n / 6 + 1);
    ASSERT_GT(4 * prices.back(), 2 * n * n) << n;
    for (int pieces = 1; pieces < std::ssize(prices); pieces += 1 + n / 4)
      ASSERT_LE(armies::price_at_least(n, pieces), prices[pieces]) << n << ": " << pieces;
  }
}

TEST(Theorems, PartsOfAnArmyCostWhatTheorem1Says) {
  for (int n = 60; n <= 130; ++n) {
    const int army = n * n / 6 + 1;
    for (int x = n / 6 + 1; x < army; ++x) {
      double other = 0;
      for (int p = 0; p <= n; ++p)
        other = std::max(other, (std::pow(n + p + 1 - std::sqrt(2 * x + p * p + p), 2) - p * p - p) / 2);
      ASSERT_GE((n * n - 1) / 2.0 + x - other, 3 * x + (2 * x <= army ? 1 : -1) * (n / 2.0 + 1)) << n;
    }
  }
}

// t^4 + 2t^3 - 4t - 2 rises through its root, and kappa falls as t grows.
TEST(Theorems, KappaIsBetweenItsBounds) {
  const Rational low = fraction(12'966'302'628'865'382, 10'000'000'000'000'000);
  const Rational high = low + fraction(2, 10'000'000'000'000'000);
  const auto quartic = [](const Rational& t) -> Rational { return t * t * t * (t + 2) - 4 * t - 2; };
  const auto kappa = [](const Rational& t) -> Rational {
    return (2 * t + 1) / ((t * t + t + 1) * (t * t + t + 1));
  };
  EXPECT_TRUE(quartic(low) < 0 && quartic(high) > 0);
  EXPECT_TRUE(armies::kappa_below() <= kappa(high) && kappa(low) <= armies::kappa_above());
}

Integer size_by_search(Question question, const std::string& method) {
  question.method = method;
  const std::optional<Bounds> bounds = std::get<Armies>(only_result(question).answer).bounds;
  return bounds ? bounds->upper : -1;
}

TEST(Theorems, StaircasesAreOptimalOnSmallBoardsAndWithinTheBounds) {
  for (int n = 2; n <= 90; ++n) {
    for (int colors = 2; colors <= (n <= 11 ? 9 : 4); ++colors) {
      const Bounds bounds = armies::bishop_bounds(n, colors);
      const long size = armies::best_staircase(n, colors, 0, long{n} * n).size;
      ASSERT_TRUE(bounds.lower <= size && size <= bounds.upper) << n << ", " << colors;
      Question question = ask(Command::armies, "bishop", std::to_string(n));
      question.colors = std::to_string(colors);
      if (n <= 11) {
        ASSERT_EQ(size, size_by_search(question, "ferrers")) << n << ", " << colors;
      }
    }
  }
}

TEST(Theorems, TwoArmiesOfKingsAgreeWithSearch) {
  for_all(400, [] {
    const int rows = pick(1, 6);
    const int columns = pick(1, 7);
    const int first = pick(1, rows * columns);
    Question question = ask(Command::armies, "king", fmt::format("{}x{}", rows, columns));
    question.sizes = fmt::format("{},max", first);
    RC_LOG() << show(question);
    const Board board = arena_of(question).board;
    const Integer second = size_by_search(question, "separator");
    RC_ASSERT(armies::kings_fit(board, first, second) && !armies::kings_fit(board, first, second + 1));
    const bool is_built = std::ssize(armies::king_camps(board, first)[1]) == second;
    RC_ASSERT(is_built);
  });
  for (int n = 1; n <= 200; ++n)
    ASSERT_EQ(armies::equal_king_armies(square_board(n)), (n * n - n) / 2 - (n + 1) % 2);
}

TEST(Theorems, BlocksHaveTheSizeThatIsCounted) {
  int used = 0;
  for_all(300, [&] {
    const int most = one_in(3) ? 150 : 40;
    const Board board{pick(1, most), pick(1, most)};
    const Piece piece =
        read_piece(one_of({"knight", "king", "wazir", "camel", "pawn", "betza:R3", "leaper:0:7"}));
    const int armies = pick(1, 14);
    const std::optional<armies::Layout> layout = armies::Layout::best_for(board, piece, armies);
    if (!layout) return;
    const armies::ArmySquares camps = layout->camps();
    RC_ASSERT(armies::Goal{armies::Sizes(armies, armies::Goal::open)}.value_of(camps) == layout->size());
    checked_armies(board, piece, camps, std::vector<long>(armies, layout->size()), "blocks");
    ++used;
  });
  EXPECT_GT(used, scaled(150));
}

TEST(Theorems, BlocksLoseWhatTheorem9Says) {
  const Reach knight = read_piece("knight").reach();
  EXPECT_EQ(armies::loss_of_blocks(knight, 3), fraction(10, 9));
  EXPECT_EQ(armies::loss_of_blocks(knight, 5), fraction(10307, 10'000));
  EXPECT_EQ(armies::loss_of_blocks(knight, 7), fraction(9692, 10'000));
  EXPECT_EQ(armies::loss_of_blocks(knight, 8), fraction(9268, 10'000));
  for_all(20, [] {
    const long side = one_of<long>({1000, 1'000'000, 1'000'000'000}) + pick(0, 100);
    const Piece piece = read_piece(one_of({"knight", "king", "pawn", "wazir"}));
    const int armies = pick(2, 14);
    const long size = armies::Layout::best_for({side, side}, piece, armies).value().size();
    const auto length = static_cast<double>(side);
    const double planned = armies::FloorPlan::best_for(length, length, piece.reach(), armies).empty_squares;
    // Where two points meet, a wall has no length, and making the armies equal may cost a root of the side.
    RC_ASSERT(std::abs(static_cast<double>(side * side - armies * size) - planned) <
              8 * armies + 4 * std::sqrt(length));
    const double rounding = armies::loss_of_blocks(piece.reach(), armies).get_d() - planned / length / armies;
    RC_ASSERT(rounding > -1e-9 && rounding < 2e-4);
  });
}

TEST(Theorems, TilesAndPentagonsAreAtPeace) {
  for_all(40, [] {
    const Board board{pick(1, 30), pick(1, 30)};
    const Piece piece = read_piece(one_of({"queen", "rook", "amazon", "nightrider", "betza:DD", "pawn"}));
    const int armies = pick(1, 7);
    const auto [period, slope] = armies::Tile::for_armies(piece, armies);
    armies::ArmySquares camps(armies);
    for (int index = 0; index < board.size(); ++index) {
      const long army = board.square(index).row % period;
      if (army < armies && (board.square(index).column - slope * army) % period == 0)
        camps[army].push_back(index);
    }
    checked_armies(board, piece, camps, std::vector(armies, (board.rows / period) * (board.columns / period)),
                   "tiles");
    const armies::Pentagons pentagons(board);
    checked_armies(board, read_piece("queen"), {pentagons.squares_of(0), pentagons.squares_of(1)},
                   std::vector(2, pentagons.size()), "pentagons");
  });
  constexpr long side = 1'000'000'000;
  EXPECT_EQ(armies::Pentagons({side, side}).size(), 7 * side * side / 48);
  EXPECT_EQ(armies::Pentagons({1, side * side}).size(), 0);
  EXPECT_EQ(armies::Pentagons({side * side, 1}).size(), 0);
}

TEST(Theorems, TheBoundsForHugeBoardsHoldOnSmallOnes) {
  const Context context;
  int closed = 0;
  for_all(150, [&] {
    Question question =
        ask(Command::armies,
            one_of({"queen", "rook", "bishop", "amazon", "nightrider", "rook+betza:DD", "knight"}),
            fmt::format("{}x{}", pick(1, 6), pick(1, 6)));
    const int armies = pick(1, 4);
    question.colors = std::to_string(armies);
    RC_LOG() << show(question);
    const Bounds bounds =
        armies::bounds_on_a_huge_board(arena_of(question).board, read_piece(question.pieces), armies,
                                       truce::Run(context))
            .value();
    const Integer size = size_by_search(question, "separator");
    RC_ASSERT(bounds.lower <= size && size <= bounds.upper);
    closed += armies > 1 && size > 0 && size == bounds.upper ? 1 : 0;
  });
  EXPECT_GT(closed, scaled(10));
}

// Theorem 13 rests on the area of the knight's octagon, and must leave room for the blocks.
TEST(Theorems, KnightsLoseAtLeastWhatTheorem13Says) {
  EXPECT_EQ(armies::least_loss_of_knights(2), 1);
  EXPECT_EQ(armies::least_loss_of_knights(3), 1);
  EXPECT_EQ(armies::least_loss_of_knights(4), fraction(935, 1000));
  EXPECT_EQ(armies::least_loss_of_knights(9), fraction(802, 1000));
  for (int armies = 2; armies <= 64; ++armies)
    EXPECT_LE(armies::least_loss_of_knights(armies),
              armies::loss_of_blocks(read_piece("knight").reach(), armies));
}

TEST(Theorems, TheGrowthOfBishopsIsKnownClosely) {
  constexpr long n = 300;
  const Context context;
  for (const auto& [colors, gap] :
       {std::pair(3, fraction(1, 1000)), {5, fraction(1, 200)}, {30, fraction(1, 10)}}) {
    const Growth growth = armies::bishop_growth(colors, truce::Run(context));
    const long reached = armies::best_staircase(n, colors, 0, n * n / colors).size;
    EXPECT_LE(abs(fraction(reached, n * n) - growth.lower), fraction(2, n * colors)) << colors;
    EXPECT_LE(reached, growth.upper * (n + 1) * (n + 1)) << colors;
    EXPECT_LE(growth.lower, growth.upper);
    EXPECT_LE(growth.upper, growth.lower * (1 + gap)) << colors;
  }
}

std::vector<int> any_prices(int longest) {
  const int base = pick(0, 30);
  std::vector<int> prices{0};
  for (int length = 1; length <= longest; ++length) prices.push_back(base + 10 * length + pick(0, 5));
  return prices;
}

TEST(Kernel, LeastPricesAreThoseOfAllSetsOfLines) {
  for_all(100, [] {
    const int n = pick(1, 7);
    const armies::PricedLines lines{
        one_in(2) ? armies::rows_of_triangle(n) : armies::rows_of_colour(n, pick(0, 1)), any_prices(n)};
    const int too_high = pick(1, 500);
    std::vector<int> least(30, too_high);
    for (unsigned columns = 0; columns < 1U << n; ++columns) {
      for (unsigned rows = 0; rows < 1U << lines.row_lengths.size(); ++rows) {
        int price = 0;
        int squares = 0;
        for (int i = 0; i < n; ++i) {
          price += (columns >> i & 1) != 0 ? lines.price_by_length[lines.column_length(i)] : 0;
          if ((rows >> i & 1) == 0) continue;
          price += lines.price_by_length[lines.row_lengths[i]];
          squares += std::popcount(columns & ((1U << lines.row_lengths[i]) - 1));
        }
        for (; squares >= 0; --squares) least[squares] = std::min(least[squares], price);
      }
    }
    RC_ASSERT(armies::least_prices(lines, 29, too_high) == least);
  });
}

// A staircase is a placement, so no prices may rule its size out.
TEST(Theorems, NoPricesRuleOutAStaircase) {
  int bounds = 0;
  for_all(150, [&] {
    const int n = pick(4, 40);
    const int colors = pick(3, 9);
    const long reached = armies::best_staircase(n, colors, 0, n * n / colors).size;
    RC_ASSERT(armies::size_ruled_out(n, colors, any_prices(n), 1, n * n).value_or(n * n) > reached);
    const double share = pick(3, 8) / (1.0 * colors * colors);
    if (const auto bound = armies::bound_on_triangle(colors, any_prices(pick(5, 60)), share)) {
      RC_ASSERT(Rational(bound->share() * (n + 1) * (n + 1)) > reached);
      RC_ASSERT(bound->share() >=
                fraction(armies::best_staircase_on_triangles(60, colors).size, 2 * 60 * 60));
      ++bounds;
    }
  });
  EXPECT_GT(bounds, scaled(50));
}

// The best prices leave so little room that a small fault in the bounds would show.
TEST(Theorems, TheBestPricesDoNotRuleOutAStaircase) {
  const Context context;
  const truce::Run run(context);
  const int colors = 6;
  const double share = armies::best_staircase_on_triangles(600, colors).size / (2.0 * 600 * 600);
  const armies::PriceCurve curve(colors, share, run);
  for_all(20, [&] {
    const int n = pick(12, 50);
    const long reached = armies::best_staircase(n, colors, 0, n * n / colors).size;
    RC_ASSERT(armies::size_ruled_out(n, colors, curve.by_length(n, n), 1, reached + n).value() > reached);
    const int side = pick(40, 100);
    const auto bound = armies::bound_on_triangle(colors, curve.by_length(side, side + 0.5), 0.97 * share);
    RC_ASSERT(bound.value().share().get_d() >= share);
  });
}

TEST(Theorems, RoutingRefutesOnlyWhatSearchDoes) {
  int sharp = 0;
  for_all(400, [&] {
    Question question = ask(Command::armies, one_in(2) ? one_of({"king", "wazir"}) : any_piece(), "");
    set_any_board(question, {30});
    const armies::Goal goal{armies::Sizes(pick(2, 4), armies::Goal::open)};
    question.colors = std::to_string(goal.armies());
    RC_LOG() << show(question);
    const armies::ArmyBoard army_board = arena_of(question);
    if (army_board.size() == 0) return;
    const auto best = static_cast<int>(size_by_search(question, "separator").get_si());
    armies::Routing routing(army_board, std::min(army_board.size(), 2 * best + pick(1, 6)));
    for (int round = pick(1, 30); round > 0; --round)
      routing.add_round(std::max(1, army_board.size() - goal.armies() * (best + 1)));
    const int refuted = routing.first_refuted(goal, 0, army_board.size());
    RC_ASSERT(refuted > best);
    sharp += refuted == best + 1 && refuted * goal.armies() <= army_board.size() ? 1 : 0;
  });
  EXPECT_GE(sharp, scaled(40));
}

}  // namespace
}  // namespace truce::test
