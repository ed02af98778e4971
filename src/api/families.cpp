#include "api/families.hpp"

#include <fmt/format.h>

#include "syntax/text.hpp"

namespace truce {

Variables with_sides(Variables fixed, long m, long n) {
  fixed.insert({{'m', m}, {'n', n}});
  return fixed;
}

std::optional<SideFormula> side_of(const Expression& expression, const Variables& fixed) {
  const bool is_in_m = expression.uses('m') && !fixed.contains('m');
  if (!expression.is_affine() || (is_in_m && expression.uses('n'))) return std::nullopt;
  const Rational offset = expression.value(with_sides(fixed, 0, 0));
  const Rational slope = expression.value(with_sides(fixed, 1, 1)) - offset;
  if (offset.get_den() != 1 || slope.get_den() != 1 || slope < (offset < 0 ? 1 : 0) ||
      slope > largest_coefficient || abs(offset) > largest_coefficient) {
    return std::nullopt;
  }
  return SideFormula{is_in_m ? 'm' : 'n', slope.get_num().get_si(), offset.get_num().get_si()};
}

std::vector<SideFormula> growing_sides(const Request& request, const Variables& fixed) {
  const std::optional<NamedBoard>& named = request.board.shape;
  std::vector<Expression> written = named ? named->sides : std::vector<Expression>();
  if (const std::optional<BoardSize>& size = request.board.size) written = {size->rows, size->columns};
  if (named && named->dimensions && (named->dimensions->uses('n') || named->dimensions->uses('m')))
    throw InputError("formula needs a fixed number of dimensions; count takes -n for a table");
  if (written.size() == 1) {
    const long dimensions = named->dimensions ? named->dimensions->value_in({}, 1, Box::most_dimensions) : 2;
    written.resize(dimensions, Expression(written[0]));
    if (dimensions == 1) written.insert(written.begin(), {"1", ""});
  }
  std::vector<SideFormula> sides;
  for (const Expression& side : written) {
    if (const std::optional<SideFormula> formula = side_of(side, fixed)) sides.push_back(*formula);
  }
  if (sides.size() < written.size() ||
      std::ranges::count(sides, 0, &SideFormula::slope) == std::ssize(sides)) {
    throw InputError(fmt::format(
        "formula needs a board that grows, such as n, 4xn, 2n+1, mxn or triangle:n, with whole numbers up to "
        "{}; {} is not one",
        largest_coefficient, in_quotes(request.question.board)));
  }
  const auto uses = [&](char variable) {
    return std::ranges::any_of(written, [&](const Expression& side) { return side.uses(variable); });
  };
  if (!uses('n') || (uses('m') && !fixed.contains('m') && sides.size() > 2))
    throw InputError("formula: write a board with one variable in n, not m");
  return sides;
}

// The sides grow together, but for any that are short and not the longest. Rectangles have methods of their
// own that do the same.
std::optional<Integer> count_by_formula(const Request& request, const Variables& variables,
                                        const Problem& problem, Run& run) {
  constexpr long short_side = 12;
  const Question& question = request.question;
  const BoardSpec& spec = request.board;
  if (!(spec.shape || (spec.size && spec.is_twisted)) || !PairProblem::fits(problem) ||
      problem.size_mode != SizeMode::exactly || !problem.symmetry.is_trivial() || question.complement ||
      question.shifts || !(question.holes + question.holes_where + question.walls + question.fixed).empty())
    return std::nullopt;
  Request grown = request;
  std::vector<Expression*> sides;
  if (grown.board.size) sides = {&grown.board.size->rows, &grown.board.size->columns};
  if (std::optional<NamedBoard>& shape = grown.board.shape) {
    for (Expression& side : shape->sides) sides.push_back(&side);
    if (shape->dimensions) shape->dimensions = {shape->dimensions->whole_value(variables).get_str(), ""};
  }
  std::vector<long> lengths;
  for (const Expression* side : sides) lengths.push_back(side->value_in(variables, 0, longest_side));
  const long longest = std::ranges::max(lengths);
  long n = longest;
  for (const long length : lengths) n = length > short_side ? std::min(n, length) : n;
  if (longest - n > largest_coefficient) return std::nullopt;
  for (std::size_t i = 0; i < sides.size(); ++i)
    *sides[i] = {lengths[i] < n ? std::to_string(lengths[i]) : fmt::format("n+{}", lengths[i] - n), ""};

  const BoardReader boards(question, grown.board, std::nullopt);
  const auto member = [&](long, long size) {
    Query query{problem};
    query.problem.board = boards.at({{'n', size}});
    query.problem.modulus.reset();
    return std::optional(query);
  };
  if (identity_of(member(n, n)->problem) !=
      identity_of(Problem{problem.board, problem.pieces, problem.sizes, problem.size_mode, problem.attacks,
                          problem.xray}))
    return std::nullopt;
  Planner planner;
  Family family(growing_sides(grown, {}), Family::Boards::shapes, member, Family::Sizes::constant, planner);
  std::optional<Formula> formula = formula_by_clusters(family, run);
  if (!formula) formula = formula_by_flats(family, run);
  if (!formula || !formula->proved || !formula->expression || n < formula->valid_from) return std::nullopt;
  return Expression(formula->expression->text, "the formula").whole_value({{'n', n}});
}

Family::Sizes sizes_of(const Request& request, const Instance& asked, const SideFormula& rows,
                       const Variables& fixed) {
  if (asked.has_open_size && (asked.query.sense == Sense::least || !asked.query.problem.has_one_group()))
    return Family::Sizes::other;
  if (!request.varies_with('n') && (fixed.contains('m') || !request.varies_with('m')))
    return asked.has_open_size ? Family::Sizes::largest : Family::Sizes::constant;
  const std::optional<Expression>& size = request.groups()[0].size;
  const bool is_one_per_row =
      request.only_piece() && request.rules.is_peace() && size && side_of(*size, fixed) == rows;
  return is_one_per_row ? Family::Sizes::rows : Family::Sizes::other;
}

Result result_in_general(const Request& request, const Variables& fixed) {
  Setting setting{.description = "the " + describe(request)};
  set_indices(setting, fixed);
  return {nullptr,
          std::make_shared<Setting>(std::move(setting)),
          request.is_of_armies() ? "theorem" : "none",
          Stopped{},
          {}};
}

bool is_n_by_n(const std::optional<BoardSize>& size) {
  return size && side_of(size->rows) == plain_n && side_of(size->columns) == plain_n;
}

}  // namespace truce
