#include "request/options.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "syntax/text.hpp"
#include "truce/error.hpp"

namespace truce {
namespace {

std::vector<Option> by_topic(const std::vector<std::pair<std::string_view, std::vector<Option>>>& topics) {
  std::vector<Option> table;
  for (const auto& [topic, members] : topics) {
    for (const Option& option : members) table.emplace_back(option).topic = topic;
  }
  return table;
}

}  // namespace

std::string_view name_of(Command command) {
  switch (command) {
    case Command::count: return "count";
    case Command::list: return "list";
    case Command::max: return "max";
    case Command::min: return "min";
    case Command::armies: return "armies";
    case Command::formula: return "formula";
    case Command::explain: return "explain";
    case Command::check: return "check";
    case Command::make: return "make";
  }
  throw InputError("there is no such command");
}

std::span<const Option> options() {
  using enum Command;
  using Q = Question;
  static const std::vector<Command> boards{count, list, max, armies, check, min, make};
  static const std::vector<Command> rules{count, list, max, min, formula, check, make};
  static const std::vector<Command> drawn_rules{count, list, max, min, check, make};
  static const std::vector<Option> table = by_topic({
      {"Pieces and ranges",
       {{"k",
         "-k",
         "K",
         "Number of pieces (default: the most that fit): 5, n-1, a range such as 1..n, any, each, max or min",
         &Q::k,
         {count, list, max, min, formula, explain, make}},
        {"m",
         "-m",
         "RANGE",
         "Values of m, as for the board mxn",
         &Q::m,
         {count, list, max, formula, explain, armies, min}},
        {"n",
         "-n",
         "RANGE",
         "Values of n, such as 5, 1..10 or 3,5,8..12",
         &Q::n,
         {count, list, max, explain, armies, min}},
        {"colors",
         "-c,--colors,--colours",
         "C",
         "Number of armies (default 2): an expression, a range or a list",
         &Q::colors,
         {formula, explain, armies}},
        {"sizes",
         "--sizes",
         "SIZES",
         "Armies of these sizes, such as 5,3; one may be max",
         &Q::sizes,
         {armies}},
        {"count", "--count", "", "Also count the placements", &Q::count, {armies}},
        {"list", "--list", "", "List the placements", &Q::list, {armies}},
        {"armies",
         "--armies",
         "",
         "Only attacks between colours count",
         &Q::armies,
         {formula, explain, check}},
        {"facing",
         "--facing",
         "",
         "Turn the second of two armies half a turn, as black pawns are",
         &Q::facing,
         {armies}}}},
      {"The board",
       {{"wrap",
         "--wrap",
         "SHAPE",
         "Join the edges as a cylinder, torus, moebius or klein",
         &Q::wrap,
         {count, list, max, formula, armies, check, min, make}},
        {"holes", "--holes", "SQUARES",
         "Squares such as b4,d5 where nothing stands; sliding pieces pass over them", &Q::holes, boards},
        {"holes_where",
         "--holes-where",
         "TEST",
         "Holes where a test of row and column is true, such as 'abs(row-column) > 2'",
         &Q::holes_where,
         {count, list, max, armies, check, min, formula, make}},
        {"walls", "--walls", "SQUARES", "Squares where nothing stands and sliding pieces stop", &Q::walls,
         boards},
        {"fixed", "--fixed", "SQUARES", "Pieces already placed, such as b4,Qd5", &Q::fixed, boards},
        {"complement", "--complement", "",
         "Swap the free squares and the holes, or a graph's edges and non-edges", &Q::complement, boards}}},
      {"Reading a file",
       {{"legend", "--legend", "MARKS", "What a drawn board's marks mean, such as X=wall,O=free", &Q::legend,
         boards},
        {"shape", "--shape", "SIZE", "The board's rows and columns, where its file leaves them in doubt",
         &Q::shape, boards},
        {"form", "--form", "FORM",
         "Read the file as drawing, list, latex, market, fen, squares, coordinates or permutation; a graph "
         "as graph6, dimacs, market, counted, metis, matrix, edges or lists",
         &Q::form, boards},
        {"origin", "--origin", "0|1", "The number of the first row and column, for squares given as numbers",
         &Q::origin, boards}}},
      {"Rules",
       {{"attacks",
         "--attacks",
         "J",
         "Number of attacking pairs: 0 (the default), J, A..B, any or all",
         &Q::attacks,
         {count, list, max, min, formula, explain, check, make}},
        {"xray",
         "--xray",
         "",
         "Sliding pieces attack through other pieces",
         &Q::xray,
         {count, list, max, formula, check, min, make}},
        {"each", "--each", "SENTENCE",
         "A rule such as 'rook attacks 2 kings' or 'empty attacked by 1,3 pieces'; separate several by ;",
         &Q::each, rules},
        {"clues", "--clues", "CLUES", "Empty squares and their numbers of attackers, such as b4=3,a1=0",
         &Q::clues, drawn_rules},
        {"dominating", "--dominating", "", "Every empty square is attacked", &Q::dominating, rules},
        {"total_dominating", "--total-dominating", "", "Every square is attacked, occupied or not",
         &Q::total_dominating, rules},
        {"covered", "--covered", "J",
         "Every empty square is attacked by J pieces: a number, A..B, A.., any, or a list", &Q::covered,
         rules},
        {"unattacked", "--unattacked", "J", "J empty squares are not attacked", &Q::unattacked, rules},
        {"cover_holes", "--cover-holes", "", "Holes must be attacked too, as empty squares are",
         &Q::cover_holes, drawn_rules},
        {"each_attacks", "--each-attacks", "J", "Every piece attacks J others", &Q::each_attacks, rules},
        {"connected", "--connected", "", "Chains of attacks join all the pieces", &Q::connected, rules},
        {"minimal", "--minimal", "", "Removing any piece breaks a rule", &Q::minimal, rules},
        {"maximal", "--maximal", "", "Adding any piece breaks a rule", &Q::maximal, rules},
        {"per_row", "--per-row", "J", "Every row holds J pieces", &Q::per_row, rules},
        {"per_column", "--per-column", "J", "Every column holds J pieces", &Q::per_column, rules},
        {"per_diagonal", "--per-diagonal", "J", "Every diagonal, of either slope, holds J pieces",
         &Q::per_diagonal, rules},
        {"row_counts", "--row-counts", "LIST", "The pieces in each row, from the top, such as 1,2,0,1",
         &Q::row_counts, drawn_rules},
        {"column_counts", "--column-counts", "LIST", "The pieces in each column, from the left",
         &Q::column_counts, drawn_rules},
        {"regions", "--regions", "",
         "The board's file gives each square's region, and every region holds one piece", &Q::regions,
         drawn_rules},
        {"region_rows", "--region-rows", "ROWS",
         "Regions without a file: a letter for each square, such as AAB/ABB/CCB", &Q::region_rows,
         drawn_rules},
        {"per_region", "--per-region", "J", "Every region holds J pieces", &Q::per_region, drawn_rules},
        {"weights",
         "--weights",
         "",
         "The file has an integer for each square or vertex: count sums products, and max and min take the "
         "sum",
         &Q::weights,
         {count, max, min}},
        {"of",
         "--of",
         "WHAT",
         "What to optimise: unattacked, attacks, or the number for which a sentence as in --each is true",
         &Q::of,
         {max, min}}}},
      {"Symmetry",
       {{"labelled",
         "--labelled,--labeled",
         "",
         "Tell all the pieces apart",
         &Q::labelled,
         {count, list, formula, explain}},
        {"symmetric",
         "--symmetric",
         "S",
         "Only placements unchanged by diagonal, antidiagonal, both-diagonals, half-turn, quarter-turn, "
         "third-turn, sixth-turn, mirror or flip",
         &Q::symmetric,
         {count, list, max, min, formula, explain, armies, make}},
        {"up_to_symmetry",
         "--up-to-symmetry",
         "",
         "Count rotations and reflections of a placement as one",
         &Q::up_to_symmetry,
         {count, list, formula, armies}},
        {"shifts",
         "--shifts",
         "",
         "With --up-to-symmetry, also the shifts of a wrapped board",
         &Q::shifts,
         {count, list, formula, armies}}}},
      {"What to work out",
       {{"mod", "--mod", "M", "The count modulo M", &Q::mod, {count, armies}},
        {"probability",
         "--probability",
         "",
         "Also the chance that a random placement keeps the rules",
         &Q::probability,
         {count}},
        {"by_square",
         "--by-square",
         "",
         "Also count the placements that occupy each square",
         &Q::by_square,
         {count}},
        {"estimate",
         "--estimate",
         "",
         "An estimate with its standard error, within --time, unless the exact count is quicker",
         &Q::estimate,
         {count}},
        {"why",
         "--why",
         "",
         "If the count is 0, name a few pieces, clues or lines that conflict",
         &Q::why,
         {count}},
        {"limit",
         "--limit",
         "L",
         "Stop after L placements or puzzles (default: all, or 1 for --random and make)",
         &Q::limit,
         {list, armies, make}},
        {"random", "--random", "", "Draw placements independently and uniformly", &Q::random, {list}},
        {"read",
         "--read",
         "ORDER",
         "Make one sequence of a two-way table, by rows or antidiagonals",
         &Q::read,
         {count, max, armies, min}},
        {"by",
         "--by",
         "WAY",
         "To explain: pivot, growth, degrees or sections (default: all). To make: regions, clues or pieces",
         &Q::by,
         {explain, make}},
        {"difficulty",
         "--difficulty",
         "LEVEL",
         "easy, medium or hard; or several, for a graded set",
         &Q::difficulty,
         {make}},
        {"worksheet", "--worksheet", "", "Leave blanks in place of the answers", &Q::worksheet, {explain}},
        {"expect",
         "--expect",
         "CLAIM",
         "Test each result against EXPR, '>= EXPR', '<= EXPR' or a b-file",
         &Q::expect,
         {count, max, armies, min}}}},
      {"Methods and limits",
       {{"seed",
         "--seed",
         "S",
         "Seed for random choices (default 0)",
         &Q::seed,
         {count, list, max, formula, explain, armies, check, min, make}},
        {"method",
         "--method",
         "NAME",
         "Use this method and no other",
         &Q::method,
         {count, max, formula, armies, min}},
        {"double_check",
         "--double-check",
         "",
         "Compute each result again, by another method if one is quick enough",
         &Q::double_check,
         {count, max, armies, min}},
        {"part",
         "--part",
         "I/N",
         "Do one of N shares of the work, for truce merge",
         &Q::part,
         {count, max, armies, min}}}},
  });
  return table;
}

std::string flag_of(const Option& option) {
  return split(option.flags, ",")[0];
}

bool is_given(const Option& option, const Question& question) {
  static const Question blank;
  return std::visit([&](auto member) { return question.*member != blank.*member; }, option.member);
}

bool takes(Command command, const Option& option) {
  return std::ranges::count(option.commands, command) > 0;
}

std::string shell_word(const std::string& word) {
  const auto is_safe = [](unsigned char each) {
    return std::isalnum(each) != 0 || is_among(each, U".,:+=/-_^");
  };
  if (!word.empty() && std::ranges::all_of(word, is_safe)) return word;
  std::string quoted = "'";
  for (const char each : word) quoted += each == '\'' ? "'\\''" : std::string{each};
  return quoted + "'";
}

std::string command_line(const Question& question) {
  std::string line = fmt::format("truce {} {} {}", name_of(question.command), shell_word(question.pieces),
                                 shell_word(question.board));
  for (const Option& option : options()) {
    if (!is_given(option, question)) continue;
    line += " " + flag_of(option);
    if (!option.value.empty()) line += " " + shell_word(plain_text(question.*std::get<0>(option.member)));
  }
  return line;
}

}  // namespace truce
