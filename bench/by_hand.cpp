// What a programmer would write by hand for a count or a list, as peers for the race in race_counts.py.
//
//   by_hand covers|minimal|connected|attacks K J FILE   on the board in the file; K is -1 for any number
//   by_hand queens N                               lists them
//   by_hand draws N COUNT                          draws them uniformly
//   by_hand graphs FILE                            the least dominating set of each graph in graph6

#include <algorithm>
#include <bit>
#include <charconv>
#include <cstdint>
#include <fstream>
#include <iostream>
#include <numeric>
#include <random>
#include <sstream>
#include <string>
#include <vector>

namespace {

__extension__ using Set = unsigned __int128;

int size_of(Set set) {
  return std::popcount(static_cast<std::uint64_t>(set)) +
         std::popcount(static_cast<std::uint64_t>(set >> 64));
}

int take_first(Set& set) {
  const auto low = static_cast<std::uint64_t>(set);
  const int first =
      low != 0 ? std::countr_zero(low) : 64 + std::countr_zero(static_cast<std::uint64_t>(set >> 64));
  set &= set - 1;
  return first;
}

// Each line of the file is some squares that all attack each other: a rider's line, or the ends of a leap.
struct Board {
  explicit Board(std::istream& in) {
    for (std::string line; std::getline(in, line);) {
      std::istringstream words(line);
      Set group = 0;
      for (int square = 0; words >> square;) group |= Set{1} << square;
      for (Set rest = group; rest != 0;) {
        const int square = take_first(rest);
        reach[square] |= group;
        groups_at[square].push_back(group);
      }
      all |= group;
    }
  }

  [[nodiscard]] Set fewest_ways(Set bare, Set free) const {
    Set best = free;
    while (bare != 0) {
      if (const Set ways = reach[take_first(bare)] & free; size_of(ways) < size_of(best)) best = ways;
    }
    return best;
  }

  [[nodiscard]] std::uint64_t covers(Set bare, Set free, int left) const {
    std::uint64_t total = bare == 0 ? 1 : 0;
    if (bare == 0 && left < 0) return total << size_of(free);
    for (int i = 0; bare == 0 && i < left; ++i) total = total * (size_of(free) - i) / (i + 1);
    if (bare == 0 || left == 0) return total;
    while (left == 1 && bare != 0 && free != 0) free &= reach[take_first(bare)];
    if (left == 1) return size_of(free);
    for (Set ways = fewest_ways(bare, free); ways != 0;) {
      const int square = take_first(ways);
      total += covers(bare & ~reach[square], free ^= Set{1} << square, left - 1);
    }
    return total;
  }

  [[nodiscard]] std::uint64_t minimal(Set taken, Set bare, Set once, Set free) const {
    for (Set rest = taken; rest != 0;) {
      if ((reach[take_first(rest)] & once) == 0) return 0;
    }
    std::uint64_t total = bare == 0 ? 1 : 0;
    for (Set ways = bare == 0 ? 0 : fewest_ways(bare, free); ways != 0;) {
      const int square = take_first(ways);
      const Set near = reach[square];
      total += minimal(taken | Set{1} << square, bare & ~near, (once & ~near) | (bare & near),
                       free ^= Set{1} << square);
    }
    return total;
  }

  [[nodiscard]] std::uint64_t connected(Set edge, Set free, int left, bool is_first) const {
    if (left == 1) return size_of(edge);
    std::uint64_t total = 0;
    while (edge != 0) {
      const int square = take_first(edge);
      free ^= Set{1} << square;
      total += connected(((is_first ? 0 : edge) | reach[square]) & free, free, left - 1, false);
    }
    return total;
  }

  [[nodiscard]] std::uint64_t attacks(Set taken, Set free, int left, int wanted) const {
    std::uint64_t total = 0;
    while (free != 0) {
      const int square = take_first(free);
      int rest = wanted;
      for (const Set group : groups_at[square]) rest -= (group & taken) != 0 ? 1 : 0;
      if (rest >= 0)
        total += left > 1 ? attacks(taken | Set{1} << square, free, left - 1, rest) : rest == 0 ? 1 : 0;
    }
    return total;
  }

  Set all = 0;
  std::vector<Set> reach = std::vector<Set>(128);  // with the square itself
  std::vector<std::vector<Set>> groups_at{128};
};

void print(const std::vector<int>& columns) {
  char line[128];
  char* end = line;
  for (const int column : columns) {
    end = std::to_chars(end, end + 3, column).ptr;
    *end++ = ' ';
  }
  end[-1] = '\n';
  std::cout.write(line, end - line);
}

void list_queens(std::vector<int>& columns, std::size_t row, unsigned free, unsigned rights, unsigned lefts) {
  if (row == columns.size()) return print(columns);
  for (unsigned rest = free & ~(rights | lefts); rest != 0; rest &= rest - 1) {
    const unsigned queen = rest & -rest;
    columns[row] = std::countr_zero(queen);
    list_queens(columns, row + 1, free ^ queen, (rights | queen) << 1, (lefts | queen) >> 1);
  }
}

// Shuffles the columns, and gives up at the first attack.
bool try_queens(std::vector<int>& columns, std::mt19937_64& random) {
  std::uint64_t rights = 0;
  std::uint64_t lefts = 0;
  for (std::size_t row = 0; row < columns.size(); ++row) {
    std::swap(columns[row], columns[std::uniform_int_distribution(row, columns.size() - 1)(random)]);
    const std::uint64_t queen = std::uint64_t{1} << columns[row];
    if (((rights | lefts) & queen) != 0) return false;
    rights = (rights | queen) << 1;
    lefts = (lefts | queen) >> 1;
  }
  return true;
}

int domination_number(const std::string& code) {
  const int vertices = code[0] - '?';
  std::vector<unsigned> covered(std::size_t{1} << vertices);
  for (int v = 0, bit = 0; v < vertices; ++v) {
    covered[1U << v] |= 1U << v;
    for (int u = 0; u < v; ++u, ++bit) {
      const unsigned is_edge = (code[1 + bit / 6] - '?') >> (5 - bit % 6) & 1;
      covered[1U << u] |= is_edge << v;
      covered[1U << v] |= is_edge << u;
    }
  }
  int least = vertices;
  for (unsigned set = 1; set < covered.size(); ++set) {
    covered[set] = covered[set & -set] | covered[set & (set - 1)];
    if (covered[set] + 1 == covered.size()) least = std::min(least, std::popcount(set));
  }
  return least;
}

}  // namespace

int main(int argc, char** argv) {
  std::ios::sync_with_stdio(false);
  const std::vector<std::string> words(argv + 1, argv + argc);
  const std::string& job = words.at(0);
  if (job == "graphs") {
    std::ifstream file(words.at(1));
    for (std::string code; file >> code;) std::cout << domination_number(code) << '\n';
    return 0;
  }
  const int k = std::stoi(words.at(1));
  if (job == "queens" || job == "draws") {
    std::vector<int> columns(k);
    std::iota(columns.begin(), columns.end(), 0);
    if (job == "queens") list_queens(columns, 0, (1U << k) - 1, 0, 0);
    std::mt19937_64 random(k);
    for (int left = job == "draws" ? std::stoi(words.at(2)) : 0; left > 0; --left) {
      while (!try_queens(columns, random)) {
      }
      print(columns);
    }
    return 0;
  }
  std::ifstream file(words.at(3));
  const Board board(file);
  std::cout << (job == "covers"      ? board.covers(board.all, board.all, k)
                : job == "minimal"   ? board.minimal(0, board.all, 0, board.all)
                : job == "connected" ? board.connected(board.all, board.all, k, true)
                                     : board.attacks(0, board.all, k, std::stoi(words.at(2))))
            << '\n';
}
