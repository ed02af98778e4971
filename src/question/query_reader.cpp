#include "question/query_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "question/rule_reader.hpp"
#include "syntax/range.hpp"
#include "syntax/text.hpp"
#include "truce/error.hpp"

namespace truce {
namespace {

using Sizes = Outline::Sizes;

std::vector<Turning> turnings_named(const std::string& text) {
  using enum Turning;
  const std::vector<Turning> generators[] = {{diagonal},  {antidiagonal}, {diagonal, antidiagonal},
                                             {half_turn}, {quarter_turn}, {mirror},
                                             {flip},      {third_turn},   {sixth_turn}};
  return generators[choose_word(text,
                                {"diagonal", "antidiagonal", "both-diagonals", "half-turn", "quarter-turn",
                                 "mirror", "flip", "third-turn", "sixth-turn"},
                                "symmetry")];
}

}  // namespace

long Instance::fixed_count() const {
  long total = 0;
  for (const auto& group : counted) total += std::ssize(group);
  return total;
}

QueryReader::QueryReader(const Question& question, const DrawnBoard* drawing, const Note& note)
    : question_(question),
      groups_(read_groups(question.pieces)),
      board_(question, groups_.size() == 1 ? std::optional(groups_[0].piece) : std::nullopt, drawing, note),
      outline_(question),
      modulus_(read_modulus(question)) {
  const bool has_sizes = groups_[0].size || groups_[0].sense;
  if (has_sizes && !question.k.empty())
    throw InputError("-k cannot be used with groups, which give their own sizes");
  if (!has_sizes && outline_.sizes == Sizes::given)
    groups_[0].size = outline_.has_several('k') ? Expression("k", "-k", Expression::Syntax::number_with_k)
                                                : Expression(plain_text(question.k), "-k");
}

Group read_symmetry(const Question& question, const Board& board) {
  if (question.symmetric.empty()) return {};
  std::vector<Symmetry> generators;
  for (const Turning turning : turnings_named(question.symmetric)) {
    const std::optional<Symmetry> symmetry = symmetry_named(turning, board);
    const bool needs_square = board.kind().empty() && board.rows != board.columns &&
                              Plane::named({}, turning) &&
                              !Plane::named({board.rows, board.columns, Wrap::none}, turning);
    if (!symmetry)
      throw InputError(fmt::format("--symmetric {}: {} lacks that symmetry{}", question.symmetric,
                                   describe_board(board),
                                   needs_square ? ", which needs a square board" : ""));
    generators.push_back(*symmetry);
  }
  return generators;
}

std::optional<Integer> read_modulus(const Question& question) {
  if (question.mod.empty()) return std::nullopt;
  const Integer modulus = Expression(plain_text(question.mod), "--mod").whole_value({});
  if (modulus < 1)
    throw InputError(fmt::format("--mod {}: the modulus must be at least 1", in_quotes(question.mod)));
  return modulus;
}

bool QueryReader::varies_with(char variable) const {
  return std::ranges::any_of(
             groups_, [&](const PieceGroup& group) { return group.size && group.size->uses(variable); }) ||
         rules_vary_with(question_, variable);
}

std::optional<Expression> QueryReader::peaceful_size() const {
  const bool is_peace = question_.attacks.empty() || plain_text(question_.attacks) == "0";
  return groups_.size() == 1 && is_peace ? groups_[0].size : std::nullopt;
}

bool QueryReader::has_negative_size(const Variables& variables) const {
  return std::ranges::any_of(
      groups_, [&](const PieceGroup& group) { return group.size && group.size->value(variables) < 0; });
}

Instance QueryReader::at(const Variables& variables) const {
  return on(board_.at(variables), variables);
}

Instance QueryReader::on(Board board, const Variables& variables) const {
  const Sizes sizes = outline_.sizes;
  Instance asked{{{std::move(board), {}, {}}, question_.labelled, question_.up_to_symmetry},
                 sizes == Sizes::max || sizes == Sizes::min || sizes == Sizes::chosen,
                 {}};
  Query& query = asked.query;
  Problem& problem = query.problem;
  query.sense = outline_.sense;
  for (const PieceGroup& group : groups_) problem.pieces.push_back(piece_on(problem.board, group.piece));
  read_sizes(asked, variables);
  // Only the methods for pairs know of a query in which all attack, and they find no optimum but the most
  // pieces.
  const bool needs_conditions = query.sense == Sense::least || outline_.measure != Measure::pieces ||
                                (asked.has_open_size && !problem.has_one_group());
  query.all_attacking = read_rules(question_, board_.drawing(), variables, !needs_conditions, problem);
  problem.modulus = modulus_;
  problem.symmetry = read_symmetry(question_, problem.board);
  return asked;
}

void QueryReader::read_sizes(Instance& asked, const Variables& variables) const {
  Problem& problem = asked.query.problem;
  asked.counted.resize(groups_.size());
  for (const FixedPiece& placed : problem.board.fixed) {
    if (std::ranges::count(problem.pieces, placed.piece) > 1) {
      throw InputError(fmt::format("the fixed {} on {} could belong to more than one group",
                                   placed.piece.name(), problem.board.name_of(placed.square)));
    }
    const auto group = std::ranges::find(problem.pieces, placed.piece);
    if (group != problem.pieces.end()) asked.counted[group - problem.pieces.begin()].push_back(placed.square);
  }
  if (outline_.sizes != Sizes::given)
    problem.size_mode = outline_.sizes == Sizes::any ? SizeMode::any : SizeMode::up_to;
  for (std::size_t i = 0; i < groups_.size(); ++i) {
    if (!groups_[i].size) {
      asked.query.open_group = static_cast<int>(i);
      problem.sizes.push_back(std::min<Integer>(problem.board.open_area(), longest_side).get_si());
      continue;
    }
    const long size = groups_[i].size->value_in(variables, 0, longest_side / std::ssize(groups_)) -
                      std::ssize(asked.counted[i]);
    asked.k += size + std::ssize(asked.counted[i]);
    asked.overfull = asked.overfull || size < 0;
    problem.sizes.push_back(std::max<long>(size, 0));
  }
}

std::string QueryReader::describe(const Instance& asked) const {
  const Query& query = asked.query;
  const Problem& problem = query.problem;
  std::string text;
  for (std::size_t i = 0; i < groups_.size(); ++i) {
    const std::string kind = (query.labelled ? "labelled " : "identical ") + groups_[i].piece.name();
    const std::string plural = plural_of(kind);
    text += i == 0 ? "" : ", ";
    const bool is_any = outline_.sizes == Sizes::any || outline_.measure != Measure::pieces;
    text += groups_[i].size              ? counted_noun(problem.sizes[i] + std::ssize(asked.counted[i]), kind)
            : is_any                     ? "any number of " + plural
            : !asked.has_open_size       ? "each number of " + plural
            : query.sense == Sense::most ? "as many " + plural + " as fit"
                                         : "as few " + plural + " as will do";
  }
  text += " on " + describe_board(problem.board) + ", " + words_of_rules(problem, query.all_attacking);
  constexpr const char* measures[] = {"", "sum of weights", "number of unattacked squares",
                                      "number of attacking pairs"};
  if (outline_.measure != Measure::pieces) {
    text += fmt::format(", with the {} {}", query.sense == Sense::most ? "greatest" : "least",
                        measures[static_cast<int>(outline_.measure)]);
  } else if (!problem.weights.empty()) {
    text += ", each counted as the product of its weights";
  }
  if (!question_.symmetric.empty()) text += ", unchanged by " + lower_case(question_.symmetric);
  // Only a plane's symmetries are so few that they can be counted outside the limits of a run.
  if (query.up_to_symmetry)
    text += problem.board.is_plane()
                ? fmt::format(", up to {} symmetries", symmetries_for_classes(query).order())
                : ", up to symmetry";
  return text;
}

std::string describe_board(const Board& board) {
  std::string text = "the " + board.name();
  const char* joint = " with ";
  const auto add = [&](long number, const std::string& noun, const std::string& gloss) {
    if (number > 0) text += std::exchange(joint, " and ") + counted_noun(number, noun) + gloss;
  };
  add(std::ranges::count(board.cells, Terrain::hole), "hole", " (riders pass)");
  add(std::ranges::count(board.cells, Terrain::wall), "wall", " (riders stop)");
  add(std::ssize(board.fixed), "fixed piece", "");
  return text;
}

}  // namespace truce
