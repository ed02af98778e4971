#include "request/request.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "syntax/text.hpp"
#include "truce/error.hpp"

namespace truce {

Interval WrittenInterval::at(const Variables& variables) const {
  const Interval found{least ? least->value_in(variables, 0, longest_side) : 0,
                       most ? most->value_in(variables, 0, longest_side) : Interval::unlimited};
  if (found.least > found.most) throw InputError(source + " is empty: a range goes upwards");
  return found;
}

bool RuleSpec::is_peace() const {
  return attacks ? attacks->most && attacks->most->text() == "0" : assumes_peace && !all_attack;
}

std::vector<Expression> RuleSpec::numbers() const {
  std::vector<Expression> ends;
  for (const auto* interval :
       {&attacks, &covered, &unattacked, &each_attacks, &per_row, &per_column, &per_diagonal, &per_region}) {
    if (*interval && (*interval)->least) ends.push_back(*(*interval)->least);
    if (*interval && (*interval)->most) ends.push_back(*(*interval)->most);
  }
  return ends;
}

std::optional<Piece> Request::only_piece() const {
  return compositions.size() == 1 && groups().size() == 1 ? std::optional(groups()[0].piece) : std::nullopt;
}

bool Request::varies_with(char variable) const {
  const auto uses = [&](const Expression& number) { return number.uses(variable); };
  const auto varies = [&](const Composition& groups) {
    return std::ranges::any_of(groups,
                               [&](const PieceGroup& group) { return group.size && uses(*group.size); });
  };
  return std::ranges::any_of(compositions, varies) || std::ranges::any_of(rules.numbers(), uses);
}

std::vector<WantedSizes> Request::armies_at(const Variables& variables) const {
  const long kinds = std::ssize(compositions);
  const Range* range = range_of('c');
  const std::vector<long> numbers = variables.contains('c') ? std::vector{variables.at('c')}
                                    : range == nullptr
                                        ? std::vector{std::max(2L, kinds)}
                                        : range->values(variables, 1, most_colors, range->varies());
  if (kinds > 1 &&
      (numbers != std::vector{kinds} || (!army_sizes.empty() && std::ssize(army_sizes) != kinds)))
    throw InputError(fmt::format("{} names {} armies, but -c or --sizes asks for another number",
                                 in_quotes(question.pieces), kinds));
  if (army_sizes.empty()) return {numbers.begin(), numbers.end()};
  if (range != nullptr && numbers != std::vector{std::ssize(army_sizes)})
    throw InputError(
        fmt::format("--sizes gives {} armies, but -c asks for {}", army_sizes.size(), question.colors));
  WantedSizes wanted;
  for (const std::optional<Expression>& size : army_sizes)
    wanted.push_back(size ? std::optional(size->value_in(variables, 0, 10'000'000)) : std::nullopt);
  return {wanted};
}

const Range* Request::range_of(char axis) const {
  const auto found = std::ranges::find_if(ranges, [&](const auto& each) { return each.first == axis; });
  return found != ranges.end() ? &found->second : nullptr;
}

}  // namespace truce
