// Says in the field's usual words where a result's bounds come from. JSON has the sources' own names.

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "syntax/text.hpp"
#include "write/writers.hpp"

namespace truce {
namespace {

enum class Side { placement, bound, both };

struct KnownFamily {
  const char* phrase;
  Side side;
  std::array<std::string_view, 12> sources;
};

constexpr KnownFamily families[] = {
    {"Local search", Side::placement, {"repair", "swaps", "annealing", "small blocks"}},
    {"A construction",
     Side::placement,
     {"bands", "blocks", "woven blocks", "tiles", "staircase", "one square colour", "two shores",
      "two halves", "helix", "transversal", "pattern", "one line of pieces"}},
    {"Exhaustive search",
     Side::both,
     {"search", "bitsets", "empty-lines", "branching", "separator", "cuts", "crossing", "flows", "ferrers",
      "walk", "brute"}},
    {"Dynamic programming", Side::both, {"sweep"}},
    {"Linear programming", Side::bound, {"prices"}},
    {"A weighting of the moves", Side::bound, {"moves"}},
    {"A cover of the board", Side::bound, {"bands", "blocks", "chains", "cliques"}},
};

constexpr std::pair<const char*, const char*> phrases[] = {
    {"no pieces", "The empty board"},
    {"branch-and-cut", "Branch and cut"},
    {"sat", "The SAT solver"},
    {"matching", "A maximum matching"},
    {"flow", "A network flow"},
    {"routing", "The routing bound"},
    {"reductions", "Reducing the board by forced squares"},
    {"lines", "Sharing out the lines"}};

std::string phrase_for(std::string source, Side side) {
  for (const auto& [phrase, own_side, sources] : families) {
    if ((own_side == side || own_side == Side::both) && std::ranges::count(sources, source) > 0)
      return fmt::format("{} ({})", phrase, source);
  }
  for (const auto& [name, phrase] : phrases) {
    if (source == name) return phrase;
  }
  if (!has_any_of(source, " ") && source != "counting") return "The method " + source;
  source[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(source[0])));
  return source;
}

}  // namespace

std::string sources_of(const Bounds& bounds, const Question& question) {
  const bool is_min = question.command == Command::min;
  const std::string finder = phrase_for(is_min ? bounds.upper_source : bounds.lower_source, Side::placement);
  const std::string prover = phrase_for(is_min ? bounds.lower_source : bounds.upper_source, Side::bound);
  return fmt::format("{} gave {}{} ruled out anything {} {}.", finder,
                     (is_min ? bounds.upper : bounds.lower).get_str(),
                     finder == prover ? " and" : ". " + prover, is_min ? "below" : "above",
                     (is_min ? bounds.lower : bounds.upper).get_str());
}

}  // namespace truce
