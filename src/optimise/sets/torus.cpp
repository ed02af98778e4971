#include "optimise/sets/torus.hpp"

#include <map>
#include <set>

#include "engines/search/exact_cover.hpp"
#include "model/attacks.hpp"
#include "model/bounds.hpp"

namespace truce {
namespace {

// The most pieces at peace on these squares, by a sweep whose state is the set of later squares that are
// attacked. Returns nothing if there are too many states.
std::optional<long> most_in(const std::vector<int>& squares, const Board& board, const Piece& piece) {
  constexpr std::size_t most_states = 300;
  std::set<int> later(squares.begin(), squares.end());
  std::map<std::set<int>, long> most{{{}, 0}};
  for (const int square : squares) {
    later.erase(square);
    std::vector<int> conflicts = conflicts_of(board, square, piece, piece);
    std::erase_if(conflicts, [&](int other) { return !later.contains(other); });
    for (const auto& [before, pieces] : std::exchange(most, {})) {
      std::set<int> attacked = before;
      const bool is_free = attacked.erase(square) == 0;
      most[attacked] = std::max(most[attacked], pieces);
      attacked.insert(conflicts.begin(), conflicts.end());
      if (is_free) most[attacked] = std::max(most[attacked], pieces + 1);
      tick(512);
    }
    if (most.size() > most_states) return std::nullopt;
  }
  return most.begin()->second;
}

// The lines with no piece, as values of x, y, x + y and x - y.
using Gaps = std::array<std::vector<long>, 4>;

// The sums and the squares of the lines in use must agree, as in the proof of Theorem 8. On an even side,
// x + y and x - y are also odd together.
bool moments_agree(const Gaps& gaps, long n) {
  std::array<long, 4> sums{};
  std::array<long, 4> squares{};
  std::array<long, 4> odd{};
  for (std::size_t i = 0; i < gaps.size(); ++i) {
    sums[i] = n * (n - 1) / 2;
    squares[i] = n * (n - 1) * (2 * n - 1) / 6;
    for (const long gap : gaps[i]) {
      sums[i] -= gap;
      squares[i] -= gap * gap;
      odd[i] += gap % 2;
    }
  }
  const bool is_even = n % 2 == 0;
  return (sums[0] + sums[1] - sums[2]) % n == 0 && (sums[0] - sums[1] - sums[3]) % n == 0 &&
         (!is_even || odd[2] == odd[3]) &&
         (2 * squares[0] + 2 * squares[1] - squares[2] - squares[3]) % (is_even ? 2 * n : n) == 0;
}

std::optional<Gaps> random_gaps(long n, long count, Random& random) {
  Gaps gaps;
  for (long tries = 40 * n * n * n; tries > 0; --tries, tick(64)) {
    for (std::vector<long>& lines : gaps) {
      for (lines.clear(); std::ssize(lines) < count;) {
        const auto line = static_cast<long>(random.below(n));
        if (std::ranges::count(lines, line) == 0) lines.push_back(line);
      }
    }
    if (moments_agree(gaps, n)) return gaps;
  }
  return std::nullopt;
}

std::vector<std::vector<int>> lines_between(const Gaps& gaps, long n) {
  std::vector<std::vector<int>> lines(4 * n);
  for (int square = 0; square < n * n; ++square) {
    const long x = square / n;
    const long y = square % n;
    const std::array<long, 4> own{x, y, (x + y) % n, (x - y + n) % n};
    bool is_free = true;
    for (std::size_t i = 0; i < own.size(); ++i)
      is_free = is_free && std::ranges::count(gaps[i], own[i]) == 0;
    for (std::size_t i = 0; is_free && i < own.size(); ++i) lines[i * n + own[i]].push_back(square);
  }
  std::erase(lines, std::vector<int>());
  return lines;
}

}  // namespace

std::optional<long> most_by_bands(const Board& board, const Piece& piece) {
  constexpr long most_squares = 250'000;
  constexpr long greatest_height = 3;
  if (!is_bare_torus(board) || !piece.is_short_range() || !board.is_small(most_squares)) return std::nullopt;
  std::optional<long> most;
  for (const bool is_upright : {false, true}) {
    const long bands = is_upright ? board.columns : board.rows;
    for (int height = 2; height <= std::min(bands, greatest_height); ++height) {
      std::vector<int> band;
      for (int along = 0; along < board.size() / bands; ++along) {
        for (int across = 0; across < height; ++across)
          band.push_back(board.index(is_upright ? Square{along, across} : Square{across, along}));
      }
      if (const std::optional<long> own = most_in(band, board, piece))
        most = std::min(most.value_or(board.size()), bands * *own / height);
    }
  }
  return most;
}

std::optional<std::vector<int>> placed_on_a_helix(const Board& board, const Piece& piece, long size) {
  constexpr long longest_step = 8;
  for (long step = 1; is_bare_torus(board) && step <= longest_step; ++step) {
    const long turns = (step * size + board.columns - 1) / board.columns;
    std::vector<bool> is_barred(board.size());
    std::vector<int> squares;
    for (long i = 0; i < size; ++i) {
      const int square = board.index({static_cast<int>(i * board.rows / size),
                                      static_cast<int>(i * turns * board.columns / size % board.columns)});
      if (is_barred[square]) break;
      is_barred[squares.emplace_back(square)] = true;
      for (const int other : conflicts_of(board, square, piece, piece)) is_barred[other] = true;
    }
    if (std::ssize(squares) == size) return std::ranges::sort(squares), squares;
  }
  return std::nullopt;
}

std::optional<std::vector<int>> placed_between_gaps(const Board& board, const Piece& piece, long size,
                                                    Random random) {
  constexpr long longest_side = 52;
  const long n = board.rows;
  if (diagonals_ridden(board, piece) != 2 || piece.line_directions().size() != 4 || n > longest_side ||
      size < n - 2 || size < 1)
    return std::nullopt;
  const AttackGraph graph(board, piece);
  std::optional<std::vector<int>> found;
  const auto keep = [&](std::span<const int> squares) {
    std::ranges::sort(found.emplace(squares.begin(), squares.end()));
    return false;
  };
  for (long tries = n * n; tries > 0 && !found; --tries) {
    const std::optional<Gaps> gaps = random_gaps(n, n - size, random);
    if (!gaps) break;
    std::vector<std::vector<int>> lines = lines_between(*gaps, n);
    if (std::ssize(lines) != 4 * size) continue;
    random.choose(lines, lines.size());
    const ExactCover search(graph.neighbours, lines);
    std::uint64_t nodes = 100 * n * n;
    search.search(search.root(), keep, nodes);
  }
  return found;
}

}  // namespace truce
