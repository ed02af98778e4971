#include "question/outline.hpp"

#include <algorithm>

#include "question/goal.hpp"
#include "question/indices.hpp"
#include "syntax/pieces.hpp"
#include "syntax/range.hpp"
#include "syntax/text.hpp"
#include "truce/error.hpp"

namespace truce {
namespace {

std::optional<Sense> sense_of_groups(const Question& question) {
  for (const Composition& composition : read_compositions(question.pieces)) {
    for (const PieceGroup& group : composition) {
      if (group.sense) return group.sense;
    }
  }
  return std::nullopt;
}

Sense read_sense(const Question& question, Outline::Sizes sizes) {
  if (question.command == Command::max || question.command == Command::min)
    return question.command == Command::max ? Sense::most : Sense::least;
  const bool covers = question.dominating || question.total_dominating || !question.covered.empty();
  return sizes == Outline::Sizes::min || (sizes == Outline::Sizes::chosen && covers) ? Sense::least
                                                                                     : Sense::most;
}

Measure read_measure(const Question& question) {
  if (question.of.empty())
    return question.weights && question.command != Command::count ? Measure::weight : Measure::pieces;
  if (question.weights) throw InputError("--of and --weights each say what to optimise; give one of them");
  return choose_word(question.of, {"unattacked", "attacks"}, "--of") == 0 ? Measure::unattacked
                                                                          : Measure::attacks;
}

// The A of `-k A..max` or `-k A..`.
std::optional<std::string> start_of_sizes(const Question& question) {
  const std::string text = lower_case(plain_text(question.k));
  const std::size_t dots = text.find("..");
  if (dots == std::string::npos) return std::nullopt;
  const std::string_view end = trimmed(std::string_view(text).substr(dots + 2));
  return end.empty() || end == "max" ? std::optional(text.substr(0, dots)) : std::nullopt;
}

Outline::Sizes read_kind_of_size(const Question& question) {
  using enum Outline::Sizes;
  if (question.k.empty() && !has_any_of(plain_text(question.pieces), "=")) return chosen;
  if (question.k.empty()) {
    const std::optional<Sense> sense = sense_of_groups(question);
    return !sense ? given : sense == Sense::most ? max : min;
  }
  if (start_of_sizes(question)) return each;
  const std::string word = lower_case(plain_text(question.k));
  if (word == "all")
    throw InputError(
        "-k all could mean two things: write -k any for one total of all sizes, or -k each for a count of "
        "each");
  return word == "max" ? max : word == "min" ? min : word == "any" ? any : word == "each" ? each : given;
}

Outline::Order read_order(const Question& question, const Outline& outline) {
  if (question.read.empty()) return Outline::Order::unsaid;
  const bool by_rows = choose_word(question.read, {"rows", "antidiagonals"}, "--read") == 0;
  if (outline.axes_of_terms().size() != 2 || outline.lists)
    throw InputError("--read needs a two-way table: give ranges for two of -m, -n, -k and -c");
  if (!by_rows && outline.is_triangle)
    throw InputError("--read antidiagonals needs the same columns in every row; a triangle is read by rows");
  return by_rows ? Outline::Order::rows : Outline::Order::antidiagonals;
}

}  // namespace

Outline::Outline(const Question& question)
    : sizes(read_kind_of_size(question)),
      sense(read_sense(question, sizes)),
      measure(read_measure(question)),
      has_bounds(question.command == Command::max || question.command == Command::min ||
                 (question.command == Command::armies && !question.list)),
      lists(question.command == Command::list || question.list),
      asks_only_fit(question.command == Command::armies &&
                    (question.sizes.empty()
                         ? sizes == Sizes::given
                         : std::ranges::none_of(split_list(question.sizes), is_open_size))) {
  if (const std::optional<std::string> start = start_of_sizes(question)) {
    if (question.command != Command::count)
      throw InputError("only count takes a range of -k that ends at max; give its last value");
    first_size = Expression(*start, "-k").value_in({}, 0, longest_side);
  }
  for (const auto& [axis, range] : ranges_in(question, sizes == Sizes::given)) {
    if (axis == 'c' && !range.varies()) colors = range.values({}, 1, most_colors);
    if (range.is_single()) continue;
    is_triangle = !axes.empty() && range.varies();
    axes += axis;
  }
  is_triangle = is_triangle || (sizes == Sizes::each && !axes.empty());
  if (first_size) axes += 'k';
  order = read_order(question, *this);
}

}  // namespace truce
