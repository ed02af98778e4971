#include "read/goal.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "read/range.hpp"
#include "read/text.hpp"
#include "truce/error.hpp"

namespace truce {

bool is_open_size(const std::string& item) {
  return lower_case(item) == "max";
}

std::vector<WantedSizes> read_army_sizes(const Question& question, const Variables& variables) {
  const std::vector<long> colors =
      Range(question.colors.empty() ? "2" : question.colors, "-c").values(variables, 1, most_colors);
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
