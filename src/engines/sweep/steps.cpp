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
  for (int i = 0; i < std::ssize(spec.choices); ++i) {
    tick(1 + spec.choices[i].writes.size());
    for (const int counter : spec.choices[i].reads) lives[counter].last_read = i;
    for (const Write& write : spec.choices[i].writes) {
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
  for (const Choice& choice : spec.choices) {
    most_attacks += choice.attacks;
    for (const int counter : choice.reads) most_attacks += most_in[counter];
    for (const Write& write : choice.writes) {
      if (write.amount != SiteGraph::exclusive) most_in[write.counter] += write.amount;
    }
  }
  const long most_in_any = most_in.empty() ? 0 : std::ranges::max(most_in);

  CompiledSpec program;
  program.counter_bits = bits_for(std::min(most_in_any, spec.attacks.most) + 1);
  program.attacks = {0, bits_for(std::min(most_attacks, spec.attacks.most))};
  program.first_counter = program.attacks.bits;
  for (std::size_t group = 0; group < spec.sizes.size(); ++group) {
    program.sizes.push_back({program.first_counter, group == 0 ? 0 : bits_for(spec.sizes[group])});
    program.first_counter += program.sizes.back().bits;
  }
  return program;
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
  std::vector<int> live(spec.choices.size());
  for (const Life& life : lives_of(spec)) {
    if (life.first_write < 0 || life.last_read <= life.first_write) continue;
    ++live[life.first_write];
    --live[life.last_read];
  }
  std::partial_sum(live.begin(), live.end(), live.begin());
  return live;
}

std::optional<CompiledSpec> compile(const CounterSpec& spec) {
  CompiledSpec program = layout_of(spec);
  const std::vector<Life> lives = lives_of(spec);
  const auto later = [&](int a, int b) {
    return std::pair(lives[a].last_read, a) > std::pair(lives[b].last_read, b);
  };
  const int forbidden = (1 << program.counter_bits) - 1;

  std::map<Step, int> known;
  std::vector<int> live;                         // from the lowest bits up
  std::vector<int> shift_of(spec.counters, -1);  // -1 before the first write
  for (int i = 0; i < std::ssize(spec.choices); ++i) {
    const Choice& choice = spec.choices[i];
    tick(32 + live.size() + choice.writes.size());
    Step step{{}, {}, {}, program.first_counter, choice.attacks, choice.weight, choice.group, choice.lane};
    for (const int counter : choice.reads) {
      if (shift_of[counter] >= 0) step.reads.push_back(shift_of[counter]);
    }
    for (const Write& write : choice.writes) {
      if (lives[write.counter].first_write != i) continue;
      live.insert(std::ranges::lower_bound(live, write.counter, later), write.counter);
    }
    while (!live.empty() && lives[live.back()].last_read <= i) live.pop_back();

    add_slide(step, {0, program.first_counter}, 0);
    for (const int counter : live) {
      if (shift_of[counter] >= 0) add_slide(step, {shift_of[counter], program.counter_bits}, step.width);
      shift_of[counter] = step.width;
      step.width += program.counter_bits;
    }
    for (const Write& write : choice.writes) {
      if (lives[write.counter].last_read > i) {
        step.writes.push_back({shift_of[write.counter], std::min(write.amount, forbidden)});
      }
    }
    program.width = std::max(program.width, step.width);
    if (program.width > CompiledSpec::most_bits) return std::nullopt;
    const auto [found, is_new] = known.try_emplace(step, std::ssize(program.steps));
    if (is_new) program.steps.push_back(std::move(step));
    program.order.push_back(found->second);
  }
  return program;
}

CompiledSpec compile_or_halt(const CounterSpec& spec) {
  std::optional<CompiledSpec> program = compile(spec);
  if (!program) throw Halt{"the board is too wide to sweep"};
  return std::move(*program);
}

}  // namespace truce::sweep
