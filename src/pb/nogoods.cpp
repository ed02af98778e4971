#include "pb/nogoods.hpp"

#include <algorithm>

#include "base/sort_by.hpp"
#include "base/ticks.hpp"

namespace truce::pb {
namespace {

// Turns a constraint into the patterns that satisfy it, by multiplying out its definitions.
class Expander {
 public:
  using Patterns = std::vector<Nogood>;
  struct TooLong {};

  Expander(const PbFormula& formula, std::size_t most_pieces)
      : formula_(formula), most_pieces_(most_pieces), known_(2 * formula.definitions.size()) {}

  void expand(Constraint constraint, Patterns& found) {
    sort_down_by(constraint.terms, &Term::weight);
    extend({}, constraint.terms, constraint.degree, constraint.total(), found);
  }

 private:
  // Adds the ways to reach the degree with these terms, whose weights come to `total`.
  void extend(Nogood pattern, std::span<const Term> terms, long degree, long total, Patterns& found) {
    for (; degree > 0 && total >= degree; terms = terms.subspan(1)) {
      const auto [literal, weight] = terms.front();
      total -= weight;
      const bool is_site = variable_of(literal) < formula_.site_count();
      if (is_site && total < degree) {  // it is needed, so there is no choice
        if (!add(pattern, literal)) return;
        degree -= weight;
      } else if (is_site) {
        if (Nogood longer = pattern; add(longer, literal))
          extend(std::move(longer), terms.subspan(1), degree - weight, total, found);
      } else {
        for (const Nogood& way : ways_to(literal)) {
          if (Nogood longer = pattern; add(longer, way))
            extend(std::move(longer), terms.subspan(1), degree - weight, total, found);
        }
      }
    }
    if (degree > 0) return;
    if (pattern.used.size() > Nogood::most_used) throw TooLong{};
    tick(30);
    found.push_back(std::move(pattern));
  }

  const Patterns& ways_to(Literal literal) {
    std::optional<Patterns>& known = known_[literal - 2 * formula_.site_count()];
    if (!known) {
      const Constraint& definition = formula_.definitions[variable_of(literal) - formula_.site_count()];
      Patterns ways;
      expand(value_of(literal) ? definition : definition.opposite(), ways);
      known = std::move(ways);
    }
    return *known;
  }

  // These return whether the pattern is still possible.
  [[nodiscard]] bool add(Nogood& pattern, Literal literal) const {
    tick(12);
    const int site = variable_of(literal);
    if (std::ranges::binary_search(value_of(literal) ? pattern.unused : pattern.used, site)) return false;
    std::vector<int>& sites = value_of(literal) ? pattern.used : pattern.unused;
    const auto place = std::ranges::lower_bound(sites, site);
    if (place == sites.end() || *place != site) sites.insert(place, site);
    return pattern.used.size() <= most_pieces_;
  }
  [[nodiscard]] bool add(Nogood& pattern, const Nogood& other) const {
    return std::ranges::all_of(other.used, [&](int site) { return add(pattern, literal_of(site)); }) &&
           std::ranges::all_of(other.unused, [&](int site) { return add(pattern, literal_of(site, false)); });
  }

  const PbFormula& formula_;
  std::size_t most_pieces_;
  std::vector<std::optional<Patterns>> known_;  // for each literal of a defined variable
};

}  // namespace

std::optional<std::vector<Nogood>> nogoods_of(const PbFormula& formula, std::size_t most_pieces) try {
  Expander expander(formula, most_pieces);
  std::vector<Nogood> nogoods;
  for (const Constraint& constraint : formula.required) expander.expand(constraint.opposite(), nogoods);
  std::ranges::sort(nogoods);
  nogoods.erase(std::unique(nogoods.begin(), nogoods.end()), nogoods.end());
  return nogoods;
} catch (const Expander::TooLong&) {
  return std::nullopt;
}

}  // namespace truce::pb
