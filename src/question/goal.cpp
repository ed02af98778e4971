#include "question/goal.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "syntax/pieces.hpp"
#include "syntax/range.hpp"
#include "syntax/text.hpp"
#include "truce/error.hpp"

namespace truce {

bool is_open_size(const std::string& item) {
  return lower_case(item) == "max";
}

std::vector<WantedSizes> read_army_sizes(const Question& question, const Variables& variables) {
  const std::vector<Composition> compositions = read_compositions(question.pieces);
  const long kinds = std::ssize(compositions);
  const Range range(question.colors.empty() ? std::to_string(std::max(2L, kinds)) : question.colors, "-c");
  const std::vector<long> colors = variables.contains('c')
                                       ? std::vector{variables.at('c')}
                                       : range.values(variables, 1, most_colors, range.varies());
  if (kinds > 1 && (colors != std::vector{kinds} ||
                    (!question.sizes.empty() && std::ssize(split_list(question.sizes)) != kinds)))
    throw InputError(fmt::format("{} names {} armies, but -c or --sizes asks for another number",
                                 in_quotes(question.pieces), kinds));
  if (!question.sizes.empty() && has_any_of(question.pieces, "="))
    throw InputError("--sizes cannot be used with groups, which give their own sizes");
  if (question.sizes.empty()) return {colors.begin(), colors.end()};
  WantedSizes sizes;
  for (const std::string& item : split_list(question.sizes)) {
    sizes.push_back(is_open_size(item)
                        ? std::nullopt
                        : std::optional(Expression(item, "--sizes").value_in(variables, 0, 10'000'000)));
  }
  if (sizes.size() > most_colors)
    throw InputError(fmt::format("--sizes has more than the limit of {} armies", most_colors));
  if (std::count(sizes.begin(), sizes.end(), std::nullopt) > 1)
    throw InputError("--sizes: only one army may be max; for equal armies use -c");
  if (!question.colors.empty() && colors != std::vector{std::ssize(sizes)}) {
    throw InputError(
        fmt::format("--sizes gives {} armies, but -c asks for {}", sizes.size(), question.colors));
  }
  return {sizes};
}

}  // namespace truce
