// Compiles each pass into a straight-line program of additions (Additions), and lays out the blocks that the
// program loads and stores (Scheduler).

#include "engines/sweep/halves/schedule.hpp"

#include <cassert>
#include <cmath>
#include <map>
#include <numeric>

#include "pb/state_table.hpp"

namespace truce::halves {
namespace {

// The number of a term: first the inputs, then the results of the additions.
using Operand = std::uint32_t;
constexpr Operand no_operand = ~Operand{0};
using Operands = std::array<Operand, tile_size>;

// The additions that carry out some steps of a FrontierSpec. A state with one source needs no addition, since
// it takes over that source's term.
class Additions {
 public:
  // Takes the steps from `first` up to `last`. Each entry of `states` is a state followed by its term, both
  // on entry and on return.
  Additions(const pb::FrontierSpec& frontier, int first, int last, pb::StateTable& states);

  // The value of every term, given those of the inputs.
  template <class Value, class Add>
  [[nodiscard]] std::vector<Value> evaluate(std::vector<Value> values, Add add) const {
    values.resize(inputs_ + list_.size());
    for (const auto& [to, a, b] : list_) values[to] = add(values[a], values[b]);
    return values;
  }

  // Drops the additions that no store needs, and allocates a slot to each term.
  [[nodiscard]] AdditionProgram program(const std::vector<Operands>& loads,
                                        const std::vector<Operands>& stores) const;

 private:
  void gather_from(std::size_t first);

  std::size_t inputs_;
  std::vector<Addition> list_;  // their operands are terms, not yet slots
};

Additions::Additions(const pb::FrontierSpec& frontier, int first, int last, pb::StateTable& states)
    : inputs_(states.size()) {
  constexpr int steps_gathered = 8;
  const int words = frontier.words;
  const std::vector<long> no_costs(2 * frontier.original.size());
  pb::StateTable next(words, words + 1);
  std::size_t gathered = 0;
  for (int step = first; step < last; ++step, std::swap(states, next)) {
    next.open(2 * states.size());
    for (std::size_t i = 0; i < states.size(); ++i, tick(16)) {
      const pb::Word* from = states.at(i);
      for (const bool is_used : {false, true}) {
        pb::FrontierSpec::State to;
        if (long cost = 0; !frontier.advance<0>(step, is_used, from, to.data(), no_costs.data(), cost))
          continue;
        const auto [entry, is_new] = next.find<0>(to.data(), next.slot_of<0>(to.data()));
        pb::Word& term = next.at(entry)[words];
        if (!is_new)
          list_.push_back({static_cast<Operand>(inputs_ + list_.size()), static_cast<Operand>(term),
                           static_cast<Operand>(from[words])});
        term = is_new ? from[words] : list_.back().to;
      }
    }
    if (inputs_ + list_.size() >= std::size_t{1} << 30)
      throw Halt{"half of the sweep has more than the limit of 2^30 states"};
    if ((step - first + 1) % steps_gathered == 0 || step + 1 == last)
      gather_from(std::exchange(gathered, list_.size()));
  }
}

// A few steps combine only states that agree in the fields far from those steps. So the additions fall into
// small families that share no term. Each family is made consecutive, so that it stays in the nearest cache.
void Additions::gather_from(std::size_t first) {
  std::vector<Operand> parent(inputs_ + list_.size());
  std::iota(parent.begin(), parent.end(), 0);
  const auto root = [&](Operand term) {
    while (parent[term] != term) term = parent[term] = parent[parent[term]];
    return term;
  };
  const std::vector<Addition> recent(list_.begin() + static_cast<long>(first), list_.end());
  for (const auto& [to, a, b] : recent) parent[to] = parent[root(b)] = root(a);
  std::vector<Operand> place(parent.size());
  for (const Addition& addition : recent) ++place[root(addition.to)];
  std::exclusive_scan(place.begin(), place.end(), place.begin(), static_cast<Operand>(first));
  for (const Addition& addition : recent) list_[place[root(addition.to)]++] = addition;
}

// Slots are allocated backwards: a term takes a slot at its last use, and frees it where the term is made.
AdditionProgram Additions::program(const std::vector<Operands>& loads,
                                   const std::vector<Operands>& stores) const {
  AdditionProgram program;
  std::vector<Slot> slot_of(inputs_ + list_.size(), waste_slot);
  std::vector<Slot> unused;
  const auto needed = [&](Operand term) {
    if (term == no_operand) return zero_slot;
    if (slot_of[term] != waste_slot) return slot_of[term];
    if (unused.empty()) unused.push_back(program.slots++);
    slot_of[term] = unused.back();
    unused.pop_back();
    return slot_of[term];
  };
  for (const Operands& terms : stores)
    std::ranges::transform(terms, program.stores.emplace_back().begin(), needed);
  for (auto addition = list_.rbegin(); addition != list_.rend(); ++addition, tick()) {
    const Slot to = slot_of[addition->to];
    if (to == waste_slot) continue;
    unused.push_back(to);
    program.additions.push_back({to, needed(addition->a), needed(addition->b)});
  }
  std::ranges::reverse(program.additions);
  program.additions.shrink_to_fit();
  for (const Operands& terms : loads)
    std::ranges::transform(terms, program.loads.emplace_back().begin(),
                           [&](Operand term) { return term == no_operand ? waste_slot : slot_of[term]; });
  return program;
}

using pb::Field;
using pb::FrontierSpec;
using pb::StateTable;
using pb::Word;
using Words = std::vector<Word>;
using SeparatorValues = std::vector<std::uint32_t>;  // some values of the separator, by number and ascending

enum Owner { left = 1, right = 2, separator = left | right };

// The distinct values that some fields have in a table of states. They are in order of the fields' classes,
// which is the same in each row of a plain board, wherever the fields lie in the state.
struct Projection {
  std::vector<Words> values;
  std::vector<std::uint32_t> of_state;

  Projection(const StateTable& states, const std::vector<Field>& fields, int words) {
    assert(std::ranges::all_of(fields, [](Field field) { return field.bits <= 16; }));  // sorted as char16_t
    Words mask(words);
    for (const Field& field : fields) mask[field.word] |= field.mask();
    StateTable distinct(words, words);
    distinct.open(states.size());
    for (std::size_t i = 0; i < states.size(); ++i, tick(8)) {
      FrontierSpec::State part;
      std::transform(mask.begin(), mask.end(), states.at(i), part.begin(), std::bit_and());
      of_state.push_back(distinct.find<0>(part.data(), distinct.slot_of<0>(part.data())).first);
    }
    std::vector<std::pair<std::u16string, std::uint32_t>> sorted(distinct.size());
    for (std::uint32_t i = 0; i < sorted.size(); ++i, tick(fields.size())) {
      for (const Field& field : fields) sorted[i].first += static_cast<char16_t>(field.in(distinct.at(i)));
      sorted[i].second = i;
    }
    std::ranges::sort(sorted);
    std::vector<std::uint32_t> place(sorted.size());
    for (const auto& [classes, i] : sorted) {
      place[i] = values.size();
      values.emplace_back(distinct.at(i), distinct.at(i) + words);
    }
    for (std::uint32_t& value : of_state) value = place[value];
  }
};

// A value of one side, and the values of the separator that may go with it.
struct HalfState {
  Words value;
  SeparatorValues separators;
};

// Visits each value of the separator once for each tile in which it occurs, with the indices in `half` of the
// members of that tile that go with the value.
template <class Visit>
void for_each_block(const std::vector<HalfState>& half, std::size_t separators, Visit visit) {
  std::vector<std::vector<std::uint32_t>> having(separators);
  for (std::uint32_t i = 0; i < half.size(); ++i) {
    for (const std::uint32_t value : half[i].separators) having[value].push_back(i);
  }
  for (std::uint32_t value = 0; value < separators; ++value) {
    for (auto first = having[value].begin(), end = having[value].end(); first != end; tick(64)) {
      const auto last = std::lower_bound(first, end, (*first / tile_size + 1) * tile_size);
      visit(value, std::span<const std::uint32_t>(std::exchange(first, last), last));
    }
  }
}

void extend(Pass::Span& span, std::size_t block) {
  if (span.count++ == 0) span.first = block;
}

std::vector<int> owners_of(const FrontierSpec& frontier, const std::vector<bool>& is_right) {
  std::vector<int> owners(frontier.constraints.size());
  for (std::size_t constraint = 0; constraint < owners.size(); ++constraint) {
    for (const pb::Term& term : frontier.constraints[constraint].terms) {
      const long step = std::ranges::upper_bound(frontier.starts, pb::variable_of(term.literal)) -
                        frontier.starts.begin() - 1;
      owners[constraint] |= is_right[step] ? right : left;
    }
  }
  return owners;
}

class Scheduler {
 public:
  Scheduler(const FrontierSpec& frontier, const std::vector<bool>& is_right)
      : frontier_(frontier),
        owners_(owners_of(frontier, is_right)),
        separators_{Words(frontier.words)},
        working_{{separators_[0], {0}}},
        idle_(working_) {}

  // Nothing if no state is left.
  std::optional<Pass> pass(int first, int last, Owner side) {
    Pass pass;
    pass.tiles.resize((idle_.size() + tile_size - 1) / tile_size);
    std::uint32_t strip = 0;
    for_each_block(idle_, separators_.size(), [&](std::uint32_t value, auto members) {
      pass.tiles[members[0] / tile_size].reads.emplace_back(value, strip++);
    });
    StateTable states(frontier_.words, frontier_.words + 1);
    SeparatorValues separator_of_input;
    const std::vector<Operands> loads = load(pass, states, separator_of_input);
    const Additions additions(frontier_, first, last, states);
    if (states.size() == 0) return std::nullopt;
    const Projection separators(states, fields_of(separator, last), frontier_.words);
    const std::vector<Operands> stores =
        store(pass, states, Projection(states, fields_of(side, last), frontier_.words), separators);
    pass.program = additions.program(loads, stores);
    pass.depth = std::ranges::max(additions.evaluate(SeparatorValues(separator_of_input.size()),
                                                     [](auto a, auto b) { return std::max(a, b) + 1; }));

    propagate_separators(additions, separator_of_input, states, separators);
    separators_ = separators.values;
    pass.strip_lengths.resize(separators_.size());
    for_each_block(idle_, separators_.size(), [&](std::uint32_t value, auto members) {
      pass.tiles[members[0] / tile_size].writes.emplace_back(value, pass.strip_lengths[value]++);
    });
    std::swap(working_, idle_);
    return pass;
  }

 private:
  [[nodiscard]] std::vector<Field> fields_of(Owner owner, int step) const {
    std::vector<Field> fields;
    for (const FrontierSpec::Open& open : frontier_.open_before(step)) {
      if (owners_[open.constraint] == owner) fields.push_back(open.field);
    }
    return fields;
  }

  [[nodiscard]] Operand operand_of(const StateTable& states, std::size_t i) const {
    return states.at(i)[frontier_.words];
  }

  std::vector<Operands> load(Pass& pass, StateTable& states, SeparatorValues& separator_of_input) const {
    std::vector<Operands> loads;
    pass.load_spans.resize(separators_.size());
    for_each_block(working_, separators_.size(), [&](std::uint32_t value, auto members) {
      extend(pass.load_spans[value], loads.size());
      loads.emplace_back().fill(no_operand);
      for (const std::uint32_t i : members) {
        Word* entry = states.append();
        *std::ranges::transform(working_[i].value, separators_[value], entry, std::bit_or()).out =
            loads.back()[i % tile_size] = separator_of_input.size();
        separator_of_input.push_back(value);
      }
    });
    return loads;
  }

  // Values that go with the same separator values are adjacent, so that few blocks are partly empty.
  std::vector<Operands> store(Pass& pass, const StateTable& states, const Projection& own,
                              const Projection& separators) {
    std::vector<std::vector<std::pair<std::uint32_t, Operand>>> terms(own.values.size());
    for (std::size_t i = 0; i < states.size(); ++i)
      terms[own.of_state[i]].emplace_back(separators.of_state[i], operand_of(states, i));
    std::vector<std::pair<SeparatorValues, std::uint32_t>> order(terms.size());
    for (std::uint32_t i = 0; i < terms.size(); ++i, tick(64)) {
      std::ranges::sort(terms[i]);
      for (const auto& [value, term] : terms[i]) order[i].first.push_back(value);
      order[i].second = i;
    }
    std::ranges::sort(order);
    working_.clear();
    for (auto& [its_separators, i] : order) working_.push_back({own.values[i], std::move(its_separators)});

    std::vector<Operands> stores;
    SeparatorValues taken(working_.size());
    pass.store_spans.resize(separators.values.size());
    for_each_block(working_, separators.values.size(), [&](std::uint32_t value, auto members) {
      extend(pass.store_spans[value], stores.size());
      stores.emplace_back().fill(no_operand);
      for (const std::uint32_t i : members)
        stores.back()[i % tile_size] = terms[order[i].second][taken[i]++].second;
    });
    return stores;
  }

  // Propagates the reachable separator values for each value of the idle side, 64 sets of them at a time.
  void propagate_separators(const Additions& additions, const SeparatorValues& separator_of_input,
                            const StateTable& states, const Projection& separators) {
    std::map<SeparatorValues, SeparatorValues> images;
    for (const HalfState& half : idle_) images[half.separators];
    for (auto next = images.begin(); next != images.end(); tick(8 * states.size())) {
      std::vector<SeparatorValues*> batch;
      Words before(separators_.size());
      for (; next != images.end() && batch.size() < 64; ++next) {
        for (const std::uint32_t value : next->first) before[value] |= Word{1} << batch.size();
        batch.push_back(&next->second);
      }
      Words inputs;
      for (const std::uint32_t value : separator_of_input) inputs.push_back(before[value]);
      const Words terms = additions.evaluate(std::move(inputs), std::bit_or());
      Words after(separators.values.size());
      for (std::size_t i = 0; i < states.size(); ++i)
        after[separators.of_state[i]] |= terms[operand_of(states, i)];
      for (std::uint32_t value = 0; value < after.size(); ++value) {
        for (Word sets = after[value]; sets != 0; sets &= sets - 1)
          batch[std::countr_zero(sets)]->push_back(value);
      }
    }
    for (HalfState& half : idle_) half.separators = images.at(half.separators);
  }

  const FrontierSpec& frontier_;
  std::vector<int> owners_;  // of each constraint
  std::vector<Words> separators_;
  std::vector<HalfState> working_, idle_;
};

}  // namespace

double Pass::blocks_written() const {
  double blocks = 0;
  for (std::size_t value = 0; value < strip_lengths.size(); ++value)
    blocks += static_cast<double>(strip_lengths[value]) * store_spans[value].count;
  return blocks;
}

double listed_share(const FrontierSpec& frontier, const std::vector<bool>& is_right, int step) {
  const std::vector<int> owners = owners_of(frontier, is_right);
  std::array<double, separator + 1> bits{};
  for (const FrontierSpec::Open& open : frontier.open_before(step))
    bits[owners[open.constraint]] += std::log2(std::max<double>(1, open.degrees.size()));
  return 1 - std::min(bits[left], bits[right]) / std::max(1.0, bits[left] + bits[right] + bits[separator]);
}

Schedule schedule_of(const FrontierSpec& frontier, const std::vector<bool>& is_right) {
  if (!frontier.is_possible) return {};
  Scheduler scheduler(frontier, is_right);
  Schedule schedule;
  for (int first = 0, last = 0; last < frontier.steps() || schedule.empty(); first = last) {
    const bool works_right = schedule.size() % 2 == 1;
    while (last < frontier.steps() && is_right[last] == works_right && last - first < most_steps_in_a_pass)
      ++last;
    std::optional<Pass> pass = scheduler.pass(first, last, works_right ? right : left);
    if (!pass) return {};
    const bool repeats = schedule.size() >= 2 && *schedule[schedule.size() - 2] == *pass;
    schedule.push_back(repeats ? schedule[schedule.size() - 2]
                               : std::make_shared<const Pass>(std::move(*pass)));
  }
  return schedule;
}

}  // namespace truce::halves
