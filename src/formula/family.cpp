#include "formula/family.hpp"

#include <algorithm>

#include "optimise/open_size.hpp"

namespace truce {

long SideFormula::reaching(long length) const {
  return slope == 0 || offset >= length ? 0 : (length - offset + slope - 1) / slope;
}

Family::Family(std::vector<SideFormula> all_sides, Boards kind, Member member, Sizes sizes, Planner& planner)
    : sides(std::move(all_sides)),
      boards(kind),
      member_(std::move(member)),
      sizes_(sizes),
      planner_(planner) {}

bool Family::is_plain_count() const {
  const Query query = typical();
  return is_uniform() && !in_m_and_n() && PairProblem::fits(query.problem) &&
         query.problem.size_mode == SizeMode::exactly && query.problem.symmetry.is_trivial() &&
         !query.up_to_symmetry;
}

long Family::first() const {
  long first = 0;
  for (const SideFormula& side : sides) first = std::max(first, side.reaching(0));
  return first;
}

Query Family::typical() const {
  long n = first() + 1 + std::abs(rows.offset - columns.offset);
  while (!member_(n * (columns.slope + 1), n)) ++n;
  return query(n * (columns.slope + 1), n);
}

const Integer& Family::count(long m, long n, Run& run) {
  const std::pair key(in_m_and_n() ? m : n, n);
  if (const auto found = counts_.find(key); found != counts_.end()) return found->second;
  if (std::ranges::any_of(sides, [&](const SideFormula& side) { return side.at(key.first, n) < 0; }) ||
      !member_(key.first, n))
    return counts_[key];
  Query member = query(key.first, n);
  if (member.problem.size_mode == SizeMode::up_to)
    member = member.with_size(open_size(member, planner_, run));
  return counts_[key] = entry(count_query(member, planner_, run).tally, 0);
}

void Family::expect_counts_up_to(long m, long n, double counts, const Run& run) {
  planner_.expect_repeats(1);
  const std::optional<Plan> plan = plan_query(query(m, n), planner_, run);
  require_reach(plan, run);
  planner_.expect_repeats(std::min(counts, 8.0));  // the largest few boards take most of the time
}

Formula derive_formula(Family& family, Run& run, std::string& method) {
  struct Way {
    const char* name;
    std::optional<Formula> (*derive)(Family&, Run&);
    bool (*takes)(const Family&);
  };
  // A proof is worth more than a fit whatever it costs, so these are tried in order and do not compete.
  constexpr auto grids = [](const Family& each) {
    return each.boards == Family::Boards::rectangles && GridProblem::fits(each.typical().problem);
  };
  constexpr auto rectangles = [](const Family& each) { return each.boards == Family::Boards::rectangles; };
  constexpr auto shapes = [](const Family& each) { return each.boards == Family::Boards::shapes; };
  constexpr Way ways[] = {{"pivot", formula_of_rooks, grids},
                          {"pattern", formula_by_pattern, grids},
                          {"pairs", formula_of_pairs, grids},
                          {"pattern", formula_by_clusters, shapes},
                          {"flats", formula_by_flats, shapes},
                          {"transfer matrix", formula_by_transfer, rectangles},
                          {"fit", formula_by_fitting, [](const Family&) { return true; }}};
  std::string reason =
      family.in_m_and_n()
          ? "no formula was found: no theorem gives one in m and n; a board such as n or 4xn may have one"
          : "no formula was found: no theorem gives one, and the counts within reach fit no polynomial, "
            "quasi-polynomial or linear recurrence with constant coefficients; a longer --time reaches more";
  for (const auto& [name, way, takes] : ways) {
    if (!takes(family)) continue;
    try {
      std::optional<Formula> formula = way(family, run);
      method = name;
      if (formula) return std::move(*formula);
    } catch (const Declined& declined) {
      reason = "there is a formula, but the counts that fix it are " + declined.reason;
      const Problem problem = family.typical().problem;
      // For riders a fit may need far fewer counts than the proof does.
      if (std::ranges::all_of(problem.pieces, &Piece::is_short_range)) break;
    }
  }
  method = "none";
  throw Halt{reason};
}

}  // namespace truce
