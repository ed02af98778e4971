#include "explain/explain.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "explain/chapter.hpp"
#include "truce/error.hpp"

namespace truce {
namespace {

using namespace explanation;

constexpr int longest_reach = 50;
constexpr int longest_given_side = 100;
constexpr int most_rooks = 10'000;
constexpr int checked_sides = 5;

constexpr std::pair<const char*, Chapter (*)(const Pairs&, Page&)> pair_ways[] = {
    {"growth", by_growth}, {"degrees", by_degrees}, {"sections", by_sections}};

// Compares the derived count with that of `truce count` on each board, and adds a table of both.
void add_check(Page& page, const std::vector<Query>& queries,
               const std::function<Rational(const Board&)>& derived, Run& run) {
  Planner planner;
  Derivation::Table table{{{"Board", "Derived here", "Counted by truce"}}};
  for (const Query& query : queries) {
    const Board& board = query.problem.board;
    const Integer counted = entry(count_query(query, planner, run).tally, 0);
    if (derived(board) != counted)
      throw InternalError(
          fmt::format("a derivation disagrees with the count on {}x{}", board.rows, board.columns));
    table.cells.push_back(
        {fmt::format("{}x{}", board.rows, board.columns), derived(board).get_str(), counted.get_str()});
  }
  page.working(Derivation::Heading{"A check"});
  page.working(table);
}

std::vector<Query> on_sides_from(const Query& query, long first, bool fills) {
  std::vector<Query> queries;
  for (long side = first; side < first + checked_sides; ++side) {
    queries.push_back(fills ? query.with_size(side) : query);
    queries.back().problem.board = {side, side};
  }
  return queries;
}

bool is_full_rooks(const Query& query) {
  const Problem& problem = query.problem;
  return problem.piece().is_rook() && problem.attacks.is_peace() && !query.all_attacking && !query.labelled &&
         problem.board.rows == problem.board.columns && problem.total_size() == problem.board.rows &&
         Group({plane::diagonal()}).includes(problem.symmetry);
}

Derivation explain_rooks(const Query& query, Extent extent, bool is_worksheet, Run& run) {
  const bool diagonal = !query.problem.symmetry.is_trivial();
  const std::optional<long> side =
      extent == Extent::given ? std::optional(query.problem.board.rows) : std::nullopt;
  if (side > most_rooks)
    throw InputError(fmt::format("explain has a limit of {} rooks; use n for the side", most_rooks));
  Page page(
      fmt::format("In how many ways can {} stand in peace?", side ? counted_noun(*side, "rook") : "n rooks"),
      is_worksheet);
  page.introduce(query.problem.piece());
  by_pivot(side, diagonal, page);
  add_check(
      page, side ? std::vector{query} : on_sides_from(query, 4, true),
      [&](const Board& board) { return pivot_count(board.rows, diagonal); }, run);
  if (side) return std::move(page).finish({}, 0, pivot_count(*side, diagonal));
  return std::move(page).finish(diagonal ? std::nullopt : std::optional<Math>(notation_of("factorial(n)")), 0,
                                {});
}

bool asks_for_peace(const Query& query) {
  return !query.all_attacking && query.problem.attacks.is_peace();
}

// Turns the number of attacking pairs of identical pieces into the count that was asked for, and adds the
// steps to the page.
Polynomial conclude(const Query& query, const Pairs& pairs, const Polynomial& attacking, Page& page) {
  const bool peaceful = asks_for_peace(query);
  Polynomial answer = attacking;
  page.heading("The answer");
  if (peaceful) {
    const Polynomial squares =
        pairs.in_n ? Polynomial::variable('n') * Polynomial::variable('n') : long{pairs.rows} * pairs.columns;
    const Polynomial all = squares * (squares - 1) * fraction(1, 2);
    answer = all - attacking;
    page.tell(fmt::format("The peaceful placements are all {} pairs of squares, less the f that attack.",
                          math_of(all).text()),
              "How many pairs of squares are there in all, and how many of them are peaceful?");
  }
  if (query.labelled) {
    answer = answer * 2;
    page.tell("Two distinct pieces can fill a pair of squares in two ways, which doubles the count.",
              "What changes if the two pieces are distinct?");
  }
  page.result(pairs.call(peaceful || query.labelled ? "a" : "f"), math_of(answer));
  return answer;
}

Derivation explain_pairs(const Query& query, Extent extent, const std::string& by, bool is_worksheet,
                         Run& run) {
  const Board& board = query.problem.board;
  const Piece& piece = query.problem.piece();
  const bool has_formula =
      piece.is_short_range() && std::max(piece.reach().down, piece.reach().across) <= longest_reach;
  const bool is_long = std::max(board.rows, board.columns) > longest_given_side;
  const bool in_n = extent == Extent::in_n || is_long;
  if (in_n && (!has_formula || board.rows != board.columns)) {
    throw InputError(
        fmt::format("explain works in n, or past a side of {}, only on square boards and for pieces that "
                    "move at most {} squares; "
                    "give a smaller size, or use formula",
                    longest_given_side, longest_reach));
  }
  if (by == "growth" && board.rows != board.columns) throw InputError("--by growth needs a square board");

  const Pairs pairs(GridProblem(query.problem), in_n ? Extent::in_n : Extent::given);
  const std::string pieces = plural_of(pairs.name);
  Page page(fmt::format("In how many ways can two {} {}?", pieces,
                        asks_for_peace(query) ? "stand in peace" : "attack each other"),
            is_worksheet);
  page.introduce(piece);
  page.say(fmt::format(
      "Let {} count the ways to put two identical {} on {} so that one attacks the other.", pairs.call("f"),
      pieces,
      in_n ? "a board of n rows and n columns" : fmt::format("the {}x{} board", board.rows, board.columns)));
  std::optional<Chapter> last;
  for (const auto& [name, way] : pair_ways) {
    if (by.empty() ? way == by_growth && board.rows != board.columns : by != name) continue;
    Chapter chapter = way(pairs, page);
    if (last && !(last->pairs - chapter.pairs).is_zero()) throw InternalError("two derivations disagree");
    last = std::move(chapter);
  }
  const Polynomial answer = conclude(query, pairs, last->pairs, page);
  int from = in_n ? last->valid_from : 0;
  while (from > 0 && last->pairs.at(from - 1) == pairs.count_on(from - 1)) --from;
  if (in_n)
    page.tell(
        from < last->valid_from
            ? fmt::format("Direct counts on the smaller boards show that this holds for all n >= {}.", from)
            : fmt::format("This holds for all n >= {}.", from),
        "For which n does it hold? Try the smallest boards.");
  add_check(
      page,
      extent == Extent::given ? std::vector{query}
                              : on_sides_from(query, std::max(from, pairs.reach + 1), false),
      [&](const Board& checked) { return answer.at(checked.rows); }, run);
  page.say("The reasoning follows Susam Pal's article Mutually Attacking Knights.");
  return std::move(page).finish(
      in_n ? std::optional<Math>(math_of(answer)) : std::nullopt, from,
      extent == Extent::given ? std::optional<Integer>(answer.at(board.rows).get_num()) : std::nullopt);
}

}  // namespace

std::vector<std::string> derivation_names() {
  std::vector<std::string> names{"pivot"};
  for (const auto& [name, way] : pair_ways) names.emplace_back(name);
  return names;
}

Derivation explain(const Query& query, Extent extent, const std::string& by, bool is_worksheet, Run& run) {
  const GridProblem problem(query.problem);
  const bool is_simple =
      problem.has_one_group() && problem.board.is_plain() && problem.size_mode == SizeMode::exactly;
  const bool is_pairs =
      is_simple && problem.total_size() == 2 && problem.symmetry.is_trivial() &&
      (query.all_attacking || problem.attacks.is_peace() || problem.attacks == AttackRange{1, 1});
  if (is_simple && is_full_rooks(query) && (by.empty() || by == "pivot"))
    return explain_rooks(query, extent, is_worksheet, run);
  if (is_pairs && by != "pivot") return explain_pairs(query, extent, by, is_worksheet, run);
  throw InputError(
      "explain derives two kinds of count on a plain board: by pivot, n rooks on n by n, with or without "
      "--symmetric diagonal; and by growth, "
      "degrees or sections, two pieces (-k 2) that attack (--attacks all) or do not. For others, use "
      "formula");
}

}  // namespace truce
