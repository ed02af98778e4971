#include "optimise/armies/exact/prover.hpp"

namespace truce::armies {
namespace {

constexpr std::pair<const char*, Prover*> provers[] = {
    {"ferrers", attempt_ferrers}, {"crossing", attempt_crossing},   {"lines", attempt_lines},
    {"cuts", attempt_cuts},       {"separator", attempt_separator}, {"sat", attempt_sat},
};

}  // namespace

std::vector<std::string> prover_names() {
  std::vector<std::string> names;
  for (const auto& [name, prover] : provers) names.emplace_back(name);
  return names;
}

std::optional<Attempt> quickest_attempt(const Arena& arena, const Sizes& sizes,
                                        const std::function<bool(std::string_view)>& may_use) {
  std::optional<Attempt> best;
  for (const auto& [name, prover] : provers) {
    if (!may_use(name) || (best && best->seconds < 0.1)) continue;
    std::optional<Attempt> attempt = prover(arena, sizes);
    if (!attempt || (best && attempt->seconds >= best->seconds)) continue;
    best = std::move(attempt);
    best->method = name;
  }
  return best;
}

}  // namespace truce::armies
