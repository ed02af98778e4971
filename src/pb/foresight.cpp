#include "pb/foresight.hpp"

#include <algorithm>

#include "base/ticks.hpp"

namespace truce::conditions {
namespace {

constexpr int lane_bits = 30;
constexpr int window_bits = 6;
constexpr int rounds_for_a_state = 200;
constexpr int calls_between_credits = 16;

}  // namespace

Foresight::Foresight(const Course& course, const std::vector<long>& charges)
    : course_(course),
      relaxation_(course.sums, charges, lane_bits),
      prices_(course.sums.size()),
      rests_(course.starts.size()) {
  keep(0, relaxation_.solve(relaxation_.first_rounds()));
}

void Foresight::keep(int set, const Prices& prices) {
  long rest = 0;
  auto sum = static_cast<int>(course_.sums.size());
  for (int step = course_.steps(); step-- > 0;) {
    for (int variable = course_.starts[step]; variable < course_.starts[step + 1]; ++variable)
      rest += prices.cheaper(variable);
    for (; sum > 0 && variable_of(course_.sums[sum - 1].terms[0].literal) >= course_.starts[step]; --sum) {
      rest += prices.of_sum[sum - 1] * course_.sums[sum - 1].need;
      prices_[sum - 1][set] = static_cast<std::int32_t>(prices.of_sum[sum - 1]);
    }
    rests_[step][set] = static_cast<std::int32_t>(rest);
  }
}

void Foresight::look_from(int step) {
  step_ = step;
  std::vector<Course::Open> open = course_.open_before(step);
  std::ranges::sort(open, {},
                    [](const Course::Open& sum) { return std::pair(sum.field.word, sum.field.shift); });
  windows_.clear();
  for (const Course::Open& sum : open) {
    const Field field = sum.field;
    if (windows_.empty() || windows_.back().bits.word != field.word ||
        field.shift + field.bits - windows_.back().bits.shift > window_bits)
      windows_.push_back({field, {}, {}});
    Window& window = windows_.back();
    window.bits.bits = std::max(window.bits.bits, field.shift + field.bits - window.bits.shift);
    window.sums.push_back(sum);
  }
  fill(0, sets);
  for (std::uint64_t& uses : uses_) uses -= uses / 2;
}

void Foresight::fill(int first_set, int end_set) {
  for (Window& window : windows_) {
    window.amounts.resize(std::size_t{1} << window.bits.bits);
    tick(window.amounts.size() * window.sums.size());
    for (std::size_t value = 0; value < window.amounts.size(); ++value) {
      Lanes amounts{};
      for (const Course::Open& sum : window.sums) {
        const std::size_t kind = (value << window.bits.shift & sum.field.mask()) >> sum.field.shift;
        const long need = kind < sum.needs.size() ? std::min(sum.needs[kind], course_.sums[sum.sum].need) : 0;
        for (int set = first_set; need > 0 && set < end_set; ++set)
          amounts[set] += static_cast<std::int32_t>(need * prices_[sum.sum][set]);
      }
      std::copy(&amounts[first_set], amounts.data() + end_set, &window.amounts[value][first_set]);
    }
  }
}

long Foresight::bound(const Word* state) {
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

void Foresight::learn_from(const Word* state) {
  const int first = course_.starts[step_];
  std::vector<long> needs;
  for (const Sum& sum : course_.sums)
    needs.push_back(variable_of(sum.terms[0].literal) >= first ? sum.need : 0);
  for (const Window& window : windows_) {
    for (const Course::Open& sum : window.sums)
      needs[sum.sum] = std::min(sum.needs[sum.field.in(state)], course_.sums[sum.sum].need);
  }
  const auto set = static_cast<int>(std::min_element(uses_.begin() + 1, uses_.end()) - uses_.begin());
  keep(set, relaxation_.solve(rounds_for_a_state, needs, first));
  fill(set, set + 1);
  uses_[set] = 1 + std::ranges::max(uses_);
}

}  // namespace truce::conditions
