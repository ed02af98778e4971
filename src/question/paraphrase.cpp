#include "question/paraphrase.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <utility>

#include "files/graph_file.hpp"
#include "question/board_reader.hpp"
#include "question/goal.hpp"
#include "question/outline.hpp"
#include "question/rule_reader.hpp"
#include "syntax/pieces.hpp"
#include "syntax/range.hpp"
#include "syntax/text.hpp"

namespace truce {
namespace {

std::string value_of(const Option& option, const Question& question) {
  return option.value.empty() ? "" : plain_text(question.*std::get<0>(option.member));
}

std::string with_article(const std::string& words) {
  const bool starts_with_vowel =
      has_any_of(words.substr(0, 1), "aeiou8A") || words.starts_with("n ") || words.starts_with("m ");
  return (starts_with_vowel ? "an " : "a ") + words;
}

std::string board_phrase(const Question& question, const std::string& by) {
  if (question.complement && names_a_graph(question.board)) return "the complement of " + question.board;
  if (question.board_text || is_typed_fen(question)) return "the board " + question.board;
  const auto sides = [&](const std::vector<Expression>& lengths) {
    std::string text;
    for (const Expression& side : lengths)
      text +=
          (text.empty() ? "" : by) + (has_any_of(side.text(), "+-") ? "(" + side.text() + ")" : side.text());
    return text;
  };
  const std::string wrap = lower_case(plain_text(question.wrap));
  const std::string joined = wrap == "moebius" ? "Moebius band"
                             : wrap == "klein" ? "Klein bottle"
                             : wrap == "none"  ? ""
                                               : wrap;
  if (!NamedBoard::is_named_by(question.board)) {
    const BoardSize size = read_size(question.board);
    return with_article(sides({size.rows, size.columns}) + " " + (joined.empty() ? "board" : joined));
  }
  const std::map<std::string, const char*> nouns{{"", "{} box"},
                                                 {"rhombus", "{} rhombus of hexagons"},
                                                 {"triangle", "triangle of hexagons of side {}"},
                                                 {"diamond", "diamond of order {}"},
                                                 {"aztec", "Aztec diamond of order {}"}};
  const NamedBoard named(question.board);
  const auto noun = nouns.find(named.shape);
  return with_article(noun != nouns.end() ? fmt::format(fmt::runtime(noun->second), sides(named.sides))
                                          : named.shape + " of side " + sides(named.sides)) +
         (named.dimensions ? " in " + named.dimensions->text() + " dimensions" : "") +
         (joined.empty() ? "" : ", joined as a " + joined);
}

std::string in_singular(std::string clause) {
  constexpr std::pair<std::string_view, std::string_view> forms[] = {
      {" 1 pieces", " 1 piece"},
      {" 1 others", " 1 other"},
      {" 1 attacking pairs", " 1 attacking pair"},
      {" 1 empty squares are", " 1 empty square is"}};
  clause.insert(0, " ");
  for (const auto& [plural, singular] : forms) {
    if (const std::size_t at = clause.find(plural); at != std::string::npos)
      clause.replace(at, plural.size(), singular);
  }
  return clause.substr(1);
}

// An option that is not named here is a clause after "such that", in the words of its help.
std::string conditions_phrase(const Question& question) {
  constexpr std::string_view said_elsewhere[] = {
      "k",        "n",     "m",      "colors",  "sizes",      "count",       "armies",
      "labelled", "wrap",  "of",     "weights", "list",       "probability", "limit",
      "random",   "by",    "expect", "legend",  "seed",       "method",      "double_check",
      "part",     "shape", "form",   "origin",  "complement", "read",        "worksheet"};
  const std::map<std::string_view, const char*> phrases{{"attacks", "with {} attacking pairs"},
                                                        {"symmetric", "unchanged by the {} symmetry"},
                                                        {"up_to_symmetry", "up to rotations and reflections"},
                                                        {"shifts", "and up to shifts"},
                                                        {"mod", "modulo {}"},
                                                        {"holes", "with holes at {}"},
                                                        {"walls", "with walls at {}"},
                                                        {"fixed", "with pieces fixed at {}"},
                                                        {"holes_where", "with holes where {}"},
                                                        {"cover_holes", "where holes count as empty squares"},
                                                        {"regions", "divided into regions"},
                                                        {"facing", "with the armies facing each other"}};
  std::vector<std::string> clauses;
  std::string rest;
  if (assumptions_in(question).dominating) clauses.emplace_back("every empty square is attacked");
  if (question.regions && question.per_region.empty()) clauses.emplace_back("every region holds 1 piece");
  for (const Option& option : options()) {
    if (!is_given(option, question) || std::ranges::count(said_elsewhere, option.key) > 0) continue;
    const std::string value = value_of(option, question);
    if (option.key == "attacks" && (value == "0" || lower_case(value) == "any")) continue;
    if (option.key == "attacks" && lower_case(value) == "all") {
      clauses.emplace_back("every two pieces attack each other");
    } else if (const auto phrase = phrases.find(option.key); phrase != phrases.end()) {
      rest += ", " + in_singular(fmt::format(fmt::runtime(phrase->second), value));
    } else {
      std::string clause = lower_case(std::string(option.help.substr(0, option.help.find(':'))));
      if (const std::size_t at = option.help.find(option.value); !value.empty() && at < clause.size())
        clause.replace(at, option.value.size(),
                       value.ends_with("..") ? "at least " + value.substr(0, value.size() - 2) : value);
      clauses.push_back(in_singular(std::move(clause)));
    }
  }
  return (clauses.empty() ? "" : fmt::format(" such that {}", fmt::join(clauses, " and "))) + rest +
         (question.complement && !names_a_graph(question.board)
              ? ", and then with its holes and free squares swapped"
              : "");
}

std::string armies_phrase(const Question& question, const Outline& outline) {
  const std::optional<Piece> piece =
      has_any_of(question.pieces, "=") ? std::nullopt : only_piece_in(question.pieces);
  const std::string number =
      outline.has_several('c') ? "c"
      : !question.colors.empty()
          ? plain_text(question.colors)
          : std::to_string(std::max<std::size_t>(2, read_compositions(question.pieces).size()));
  const std::string pieces = piece ? plural_of(piece->name()) : question.pieces;
  const std::string armies =
      question.sizes.empty() ? fmt::format("{} peaceable armies of {}", number, pieces)
                             : fmt::format("peaceable armies of {} of the sizes {}", pieces, question.sizes);
  if (question.count || question.list)
    return (question.list ? "ways to place " : "number of ways to place ") + armies +
           (outline.asks_only_fit ? "" : ", as large as they can be,");
  if (question.sizes.empty())
    return (has_any_of(question.pieces, "=") ? "maximum value of max in " : "maximum size of each of ") +
           armies;
  std::vector<std::string> others = split_list(question.sizes);
  if (std::erase_if(others, is_open_size) == 0) return "room for " + armies;
  return fmt::format("maximum size of an army of {} at peace with {} of {}", pieces,
                     others.size() == 1 ? "another" : "others", fmt::join(others, " and "));
}

std::string pieces_phrase(const Question& question, const Outline& outline) {
  using enum Outline::Sizes;
  const bool is_peace =
      question.attacks.empty() ? !assumptions_in(question).any_attacks : plain_text(question.attacks) == "0";
  const bool is_most = outline.sense == Sense::most;
  const bool is_optimised = outline.has_bounds && outline.measure == Measure::pieces;
  std::vector<std::string> groups;
  for (const PieceGroup& group : read_groups(question.pieces)) {
    const std::string size = group.size                                          ? group.size->text()
                             : outline.sizes == each || outline.has_several('k') ? "k"
                             : outline.sizes == given && !question.k.empty()     ? plain_text(question.k)
                             : outline.sizes == any || outline.measure != Measure::pieces ? "any number of"
                             : is_most ? "the maximum number of"
                                       : "the minimum number of";
    const std::string noun = fmt::format("{}{}{}", question.labelled ? "labeled " : "",
                                         is_peace ? "nonattacking " : "", group.piece.name());
    const std::string words = size + " " + (size == "1" ? noun : plural_of(noun));
    groups.insert(is_optimised && !group.size ? groups.begin() : groups.end(), words);
  }
  const std::string pieces = fmt::format("{}", fmt::join(groups, is_optimised ? " beside " : " and "));
  if (is_optimised) return pieces.substr(pieces.starts_with("the ") ? 4 : 0);
  constexpr const char* measures[] = {"", "sum of the weights under", "number of empty squares unattacked by",
                                      "number of attacking pairs among"};
  if (outline.has_bounds)
    return fmt::format("{} {} {}", is_most ? "maximum" : "minimum",
                       measures[static_cast<int>(outline.measure)], pieces);
  if (outline.lists) return "ways to place " + pieces;
  return (question.weights ? "sum of the products of the weights over the ways to place "
                           : "number of ways to place ") +
         pieces;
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

}  // namespace

std::string flag_of(const Option& option) {
  return split(option.flags, ",")[0];
}

bool is_given(const Option& option, const Question& question) {
  return std::visit([&](auto member) { return question.*member != Question{}.*member; }, option.member);
}

std::string paraphrase(const Question& question, const std::string& by) {
  const Outline outline(question);
  const bool is_armies = question.command == Command::armies || question.armies;
  const std::string limit = question.limit.empty() && question.random ? "1" : plain_text(question.limit);
  return (is_armies ? armies_phrase : pieces_phrase)(question, outline) + " on " +
         board_phrase(question, by) + conditions_phrase(question) +
         (limit.empty() ? ""
                        : fmt::format(question.random ? fmt::runtime(": {} drawn at random")
                                                      : fmt::runtime(": at most {} of them"),
                                      limit));
}

std::string command_line(const Question& question) {
  std::string line = fmt::format("truce {} {} {}", name_of(question.command), shell_word(question.pieces),
                                 shell_word(question.board));
  for (const Option& option : options()) {
    if (!is_given(option, question)) continue;
    line += " " + flag_of(option);
    if (!option.value.empty()) line += " " + shell_word(value_of(option, question));
  }
  return line;
}

}  // namespace truce
