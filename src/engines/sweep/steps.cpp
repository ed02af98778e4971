#include "engines/sweep/steps.hpp"

#include <algorithm>
#include <bit>
#include <map>
#include <numeric>

#include "model/sites.hpp"

namespace truce::sweep {
namespace {

// A counter is live from the decision that first writes it to the one that last reads it.
struct Life {
  int first_write = -1;
  int last_read = -1;
};

std::vector<Life> lives_of(const CounterSpec& spec) {
  std::vector<Life> lives(spec.counters);
  for (int i = 0; i < std::ssize(spec.decisions); ++i) {
    tick(1 + spec.decisions[i].writes.size());
    for (const int counter : spec.decisions[i].reads) lives[counter].last_read = i;
    for (const Write& write : spec.decisions[i].writes) {
      if (lives[write.counter].first_write < 0) lives[write.counter].first_write = i;
    }
  }
  return lives;
}

int bits_for(long value) {
  return static_cast<int>(std::bit_width(static_cast<std::uint64_t>(value)));
}

// Lays out the fields that every state has, no wider than the values that they can reach.
CompiledSpec layout_of(const CounterSpec& spec) {
  std::vector<long> most_in(spec.counters);
  long most_attacks = 0;
  for (const Decision& decision : spec.decisions) {
    most_attacks += decision.attacks;
    for (const int counter : decision.reads) most_attacks += most_in[counter];
    for (const Write& write : decision.writes) {
      if (write.amount != SiteGraph::exclusive) most_in[write.counter] += write.amount;
    }
  }
  const long most_in_any = most_in.empty() ? 0 : std::ranges::max(most_in);

  CompiledSpec compiled;
  compiled.counter_bits = bits_for(std::min(most_in_any, spec.attacks.most) + 1);
  compiled.attacks = {0, bits_for(std::min(most_attacks, spec.attacks.most))};
  compiled.first_counter = compiled.attacks.bits;
  for (std::size_t group = 0; group < spec.sizes.size(); ++group) {
    compiled.sizes.push_back({compiled.first_counter, group == 0 ? 0 : bits_for(spec.sizes[group])});
    compiled.first_counter += compiled.sizes.back().bits;
  }
  return compiled;
}

void add_slide(Step& step, BitField from, int to) {
  if (!step.slides.empty()) {
    Step::Slide& last = step.slides.back();
    if (last.by == to - from.shift && last.from.shift + last.from.bits == from.shift) {
      last.from.bits += from.bits;
      return;
    }
  }
  if (from.bits > 0) step.slides.push_back({from, to - from.shift});
}

}  // namespace

std::vector<int> live_counters(const CounterSpec& spec) {
  std::vector<int> live(spec.decisions.size());
  for (const Life& life : lives_of(spec)) {
    if (life.first_write < 0 || life.last_read <= life.first_write) continue;
    ++live[life.first_write];
    --live[life.last_read];
  }
  std::partial_sum(live.begin(), live.end(), live.begin());
  return live;
}

std::optional<CompiledSpec> compile(const CounterSpec& spec) {
  CompiledSpec compiled = layout_of(spec);
  const std::vector<Life> lives = lives_of(spec);
  const auto later = [&](int a, int b) {
    return std::pair(lives[a].last_read, a) > std::pair(lives[b].last_read, b);
  };
  const int forbidden = (1 << compiled.counter_bits) - 1;

  std::map<Step, int> known;
  std::vector<int> live;                         // from the lowest bits up
  std::vector<int> shift_of(spec.counters, -1);  // -1 before the first write
  for (int i = 0; i < std::ssize(spec.decisions); ++i) {
    const Decision& decision = spec.decisions[i];
    tick(32 + live.size() + decision.writes.size());
    Step step{.width = compiled.first_counter,
              .attacks = decision.attacks,
              .weight = decision.weight,
              .group = decision.group,
              .lane = decision.lane};
    for (const int counter : decision.reads) {
      if (shift_of[counter] >= 0) step.reads.push_back(shift_of[counter]);
    }
    for (const Write& write : decision.writes) {
      if (lives[write.counter].first_write != i) continue;
      live.insert(std::ranges::lower_bound(live, write.counter, later), write.counter);
    }
    while (!live.empty() && lives[live.back()].last_read <= i) live.pop_back();

    add_slide(step, {0, compiled.first_counter}, 0);
    for (const int counter : live) {
      if (shift_of[counter] >= 0) add_slide(step, {shift_of[counter], compiled.counter_bits}, step.width);
      shift_of[counter] = step.width;
      step.width += compiled.counter_bits;
    }
    for (const Write& write : decision.writes) {
      if (lives[write.counter].last_read > i) {
        step.writes.push_back({shift_of[write.counter], std::min(write.amount, forbidden)});
      }
    }
    compiled.width = std::max(compiled.width, step.width);
    if (compiled.width > CompiledSpec::most_bits) return std::nullopt;
    const auto [found, is_new] = known.try_emplace(step, std::ssize(compiled.steps));
    if (is_new) compiled.steps.push_back(std::move(step));
    compiled.order.push_back(found->second);
  }
  return compiled;
}

CompiledSpec compile_or_halt(const CounterSpec& spec) {
  std::optional<CompiledSpec> compiled = compile(spec);
  if (!compiled) throw Halt{"the board is too wide to sweep"};
  return std::move(*compiled);
}

}  // namespace truce::sweep
