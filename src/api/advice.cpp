#include "api/advice.hpp"

#include <fmt/ranges.h>

#include <numeric>

#include "optimise/open_size.hpp"

namespace truce {
namespace {

struct Feasible {
  long size;
  double seconds;
  bool is_nearest = true;  // false if there was no time to judge a larger size
};

// The largest size below `declined` whose query is within reach, as far as there is time to tell. Small sizes
// are the quickest to estimate, so it doubles up from 4 before it bisects.
std::optional<Feasible> largest_feasible(long declined, const Run& parent,
                                         const std::function<Query(long, Planner&, Run&)>& query_at) {
  Run run(parent, Run::Role::whole);
  const Budget budget(ticks_in(1.5));
  Planner planner = Planner::rough();
  std::optional<Feasible> best;
  for (long known = 0; declined - known > 1 && !run.should_stop();) {
    const long size = std::min(std::max<long>(4, 2 * known), std::midpoint(known, declined));
    std::optional<Plan> plan;
    try {
      plan = plan_query(query_at(size, planner, run), planner, run);
    } catch (const Halt&) {  // NOLINT(bugprone-empty-catch): a size that cannot be planned is not feasible
    }
    const bool feasible = plan && is_within_reach(plan->cost, parent);
    if (feasible) best = Feasible{size, plan->cost.seconds / run.cores()};
    (feasible ? known : declined) = size;
  }
  if (best) best->is_nearest = !run.should_stop();
  return best;
}

}  // namespace

std::string nearest_feasible(const Instance& asked, const Run& run) {
  const Problem& problem = asked.query.problem;
  const Board& board = problem.board;
  const long side = std::min(board.rows, board.columns);
  const auto smaller = [&](long size) {
    return Board{board.rows == side ? size : board.rows, board.columns == side ? size : board.columns,
                 board.wrap};
  };
  const bool one_per_line =
      problem.has_one_group() && problem.want == Want::exactly && problem.total_size() == side;
  const auto on_smaller = [&](long size, Planner& planner, Run& active) {
    Query query = asked.query;
    query.problem.board = smaller(size);
    if (one_per_line) return query.with_size(size);
    if (!asked.has_open_size && problem.want == Want::exactly) return query;
    long& open = query.problem.sizes[query.open_group];
    open = std::min<Integer>(query.problem.board.area(), open).get_si();
    return asked.has_open_size && problem.attacks.is_peace() && problem.symmetry.is_trivial()
               ? query.with_size(open_size(query, planner, active))
               : query;
  };

  std::vector<std::string> choices;
  bool is_nearest = true;
  const auto add = [&](const std::string& what, const Feasible& found) {
    choices.push_back(fmt::format("{} (about {})", what, describe_seconds(found.seconds)));
    is_nearest = is_nearest && found.is_nearest;
  };
  if (const auto found = largest_feasible(side, run, on_smaller)) {
    add(fmt::format("{}{}x{}", board.is_bare() ? "" : "a bare board of ", smaller(found->size).rows,
                    smaller(found->size).columns),
        *found);
  }
  const auto with_fewer = [&](long size, Planner&, Run&) { return asked.query.with_size(size); };
  const long most = problem.has_one_group() ? std::min<long>(problem.total_size(), 64) : 0;
  if (const auto found = largest_feasible(most, run, with_fewer))
    add(fmt::format("-k {} on this board", found->size + asked.fixed_count()), *found);
  if (choices.empty()) return "";
  return fmt::format(". {}: {}", is_nearest ? "The nearest within reach" : "Within reach, for example",
                     fmt::join(choices, ", or "));
}

}  // namespace truce
