#include "ilp/tree_log.hpp"

#include <fmt/format.h>

#include <set>

#include "base/ticks.hpp"
#include "ilp/conflict_graph.hpp"

namespace truce::ilp {
namespace {

int number_of(Literal literal) {
  return (pb::variable_of(literal) + 1) * (pb::value_of(literal) ? 1 : -1);
}

}  // namespace

TreeLog::TreeLog(const std::vector<Constraint>& sums, const Constraint& goal, std::ostream& out)
    : out_(out), sums_(sums.size()) {
  for (std::size_t i = 0; i < sums.size(); ++i) numbers_.try_emplace(sums[i], i);
  if (goal.degree > 0) numbers_.try_emplace(goal, goal_.emplace(sums_++));
}

void TreeLog::derive(const Constraint& constraint) {
  if (!numbers_.try_emplace(constraint, sums_).second) return;
  ++sums_;
  std::string text = fmt::format("implied {}", constraint.degree);
  for (const pb::Term& term : constraint.terms)
    text += fmt::format(" {} {}", number_of(term.literal), term.weight);
  tick(8 * text.size());
  out_ << text << " ;\n";
}

// The variables that the point makes true are listed, since they decide the rounding.
void TreeLog::derive_half(const Constraint& half, std::span<const Constraint* const> rows,
                          std::span<const double> point) {
  if (!numbers_.try_emplace(half, sums_).second) return;
  ++sums_;
  std::string text = "half";
  std::set<int> variables;
  for (const Constraint* row : rows) {
    text += fmt::format(" {}", numbers_.at(*row));
    for (const pb::Term& term : row->terms) {
      if (point[pb::variable_of(term.literal)] > 0.5) variables.insert(pb::variable_of(term.literal) + 1);
    }
  }
  text += " ;";
  for (const int variable : variables) text += fmt::format(" {}", variable);
  tick(8 * text.size());
  out_ << text << " ;\n";
}

void TreeLog::weigh(std::span<const Constraint> rows, const DualBound& bound) {
  std::string text = bound.scale > 0 && goal_ ? fmt::format("by {} {}", *goal_, bound.scale) : "by";
  for (std::size_t row = 0; row < rows.size(); ++row) {
    if (bound.multipliers[row] > 0)
      text += fmt::format(" {} {}", numbers_.at(rows[row]), bound.multipliers[row]);
  }
  tick(8 * text.size());
  out_ << text << " ;\n";
}

void TreeLog::branch(Literal literal) {
  out_ << fmt::format_int(number_of(literal)).c_str() << ' ';
}

void TreeLog::end_case() {
  out_ << ".\n";
}

}  // namespace truce::ilp
