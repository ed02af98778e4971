#include "api/families.hpp"

#include <fmt/format.h>

#include "question/goal.hpp"
#include "question/paraphrase.hpp"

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

Family::Sizes sizes_of(const QueryReader& reader, const Instance& asked, const SideFormula& rows,
                       const Variables& fixed) {
  if (asked.has_open_size && (asked.query.sense == Sense::least || !asked.query.problem.has_one_group()))
    return Family::Sizes::other;
  if (!reader.varies_with('n') && (fixed.contains('m') || !reader.varies_with('m')))
    return asked.has_open_size ? Family::Sizes::largest : Family::Sizes::constant;
  const std::optional<Expression> size = reader.peaceful_size();
  return size && side_of(*size, fixed) == rows ? Family::Sizes::rows : Family::Sizes::other;
}

Result result_in_general(const Question& question, const Variables& fixed) {
  Setting setting{.description = "the " + paraphrase(question)};
  set_indices(setting, fixed);
  return {nullptr, std::make_shared<Setting>(std::move(setting)), "none", Stopped{}, {}};
}

std::optional<int> armies_in(const Question& question) {
  if (!question.armies && !question.colors.empty())
    throw InputError("-c gives a number of armies, so add --armies");
  if (!question.armies) return std::nullopt;
  for (const Option& option : options()) {
    const bool is_obeyed = option.key == "armies" || option.key == "colors" || option.key == "n" ||
                           option.key == "seed" || option.key == "worksheet";
    if (!is_obeyed && is_given(option, question))
      throw InputError(fmt::format("{} does not apply with --armies", flag_of(option)));
  }
  const Outline outline(question);
  if (!question.colors.empty() && outline.colors.size() != 1)
    throw InputError(fmt::format("-c: {} takes one number of armies, such as 3", name_of(question.command)));
  return read_army_sizes(question, {})[0].size();
}

bool is_n_by_n(const std::optional<BoardSize>& size) {
  return size && side_of(size->rows) == plain_n && side_of(size->columns) == plain_n;
}

Piece piece_of_a_theorem(const Question& question) {
  Piece piece = read_piece(question.pieces);
  if (!piece.is_plain())
    throw InputError(
        "no theorem is known here for armies of blockers, hoppers or lame leapers; truce armies takes them");
  return piece;
}

Result result_for_armies(const Piece& piece, int armies, const Variables& variables) {
  Setting setting;
  set_indices(setting, variables);
  setting.description =
      fmt::format("{} equal armies of the {} on the square board of side n", armies, piece.name());
  return {nullptr, std::make_shared<Setting>(std::move(setting)), "theorem", Stopped{}, {}};
}

}  // namespace truce
