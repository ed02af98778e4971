#include "pb/dual_bound_pool.hpp"

#include <algorithm>
#include <cassert>
#include <utility>

#include "base/ticks.hpp"

namespace truce::pb {
namespace {

constexpr int lane_bits = 30;
constexpr int window_bits = 6;
constexpr int rounds_for_a_state = 200;
constexpr int calls_between_credits = 16;

}  // namespace

DualBoundPool::DualBoundPool(const FrontierSpec& frontier, const std::vector<long>& charges)
    : frontier_(frontier),
      relaxation_(frontier.constraints, charges, lane_bits),
      duals_(frontier.constraints.size()),
      rests_(frontier.starts.size()) {
  keep(0, relaxation_.solve(relaxation_.first_rounds()));
}

void DualBoundPool::keep(int set, const Duals& duals) {
  long rest = 0;
  auto constraint = static_cast<int>(frontier_.constraints.size());
  for (int step = frontier_.steps(); step-- > 0;) {
    for (int variable = frontier_.starts[step]; variable < frontier_.starts[step + 1]; ++variable)
      rest += duals.cheaper(variable);
    for (; constraint > 0 &&
           variable_of(frontier_.constraints[constraint - 1].terms[0].literal) >= frontier_.starts[step];
         --constraint) {
      rest += duals.of_constraint[constraint - 1] * frontier_.constraints[constraint - 1].degree;
      duals_[constraint - 1][set] = static_cast<std::int32_t>(duals.of_constraint[constraint - 1]);
    }
    assert(std::in_range<std::int32_t>(rest));
    rests_[step][set] = static_cast<std::int32_t>(rest);
  }
}

void DualBoundPool::look_from(int step) {
  step_ = step;
  std::vector<FrontierSpec::Open> open = frontier_.open_before(step);
  std::ranges::sort(open, {}, [](const FrontierSpec::Open& constraint) {
    return std::pair(constraint.field.word, constraint.field.shift);
  });
  windows_.clear();
  for (const FrontierSpec::Open& constraint : open) {
    const Field field = constraint.field;
    if (windows_.empty() || windows_.back().bits.word != field.word ||
        field.shift + field.bits - windows_.back().bits.shift > window_bits)
      windows_.push_back({field, {}, {}});
    Window& window = windows_.back();
    window.bits.bits = std::max(window.bits.bits, field.shift + field.bits - window.bits.shift);
    window.constraints.push_back(constraint);
  }
  fill(0, sets);
  for (std::uint64_t& uses : uses_) uses -= uses / 2;
}

void DualBoundPool::fill(int first_set, int end_set) {
  for (Window& window : windows_) {
    window.amounts.resize(std::size_t{1} << window.bits.bits);
    tick(window.amounts.size() * window.constraints.size());
    for (std::size_t value = 0; value < window.amounts.size(); ++value) {
      Lanes amounts{};
      for (const FrontierSpec::Open& constraint : window.constraints) {
        const std::size_t class_number =
            (value << window.bits.shift & constraint.field.mask()) >> constraint.field.shift;
        const long degree = class_number < constraint.degrees.size()
                                ? std::min(constraint.degrees[class_number],
                                           frontier_.constraints[constraint.constraint].degree)
                                : 0;
        for (int set = first_set; degree > 0 && set < end_set; ++set)
          amounts[set] += static_cast<std::int32_t>(degree * duals_[constraint.constraint][set]);
      }
      std::copy(&amounts[first_set], amounts.data() + end_set, &window.amounts[value][first_set]);
    }
  }
}

long DualBoundPool::bound(const Word* state) {
  Lanes total = rests_[step_];
  for (const Window& window : windows_) {
    const Lanes& amounts = window.amounts[window.bits.in(state)];
    for (int set = 0; set < sets; ++set) total[set] += amounts[set];
  }
  std::int32_t best = 0;
  for (const std::int32_t each : total) best = std::max(best, each);
  if (++calls_ % calls_between_credits == 0 && best > 0)
    ++uses_[std::ranges::find(total, best) - total.begin()];
  return best;
}

void DualBoundPool::learn_from(const Word* state) {
  const int first = frontier_.starts[step_];
  std::vector<long> degrees;
  for (const Constraint& constraint : frontier_.constraints)
    degrees.push_back(variable_of(constraint.terms[0].literal) >= first ? constraint.degree : 0);
  for (const Window& window : windows_) {
    for (const FrontierSpec::Open& constraint : window.constraints)
      degrees[constraint.constraint] = std::min(constraint.degrees[constraint.field.in(state)],
                                                frontier_.constraints[constraint.constraint].degree);
  }
  const auto set = static_cast<int>(std::min_element(uses_.begin() + 1, uses_.end()) - uses_.begin());
  keep(set, relaxation_.solve(rounds_for_a_state, degrees, first));
  fill(set, set + 1);
  uses_[set] = 1 + std::ranges::max(uses_);
}

}  // namespace truce::pb
