#include "api/families.hpp"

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
