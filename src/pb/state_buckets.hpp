// The states of a large sweep, sorted into buckets for the next few steps.
//
// A few steps touch only a part of a state. States that differ elsewhere cannot merge in those steps, so the
// states are sorted by a hash of the rest. Each bucket then takes the steps alone: in the cache, and on any
// thread.
#pragma once

#include "pb/state_table.hpp"

namespace truce::pb {

class StateBuckets {
 public:
  /// Plans the steps from `step` on, for about this many states. `varying` has the bits in which their
  /// outlines differ.
  StateBuckets(const FrontierSpec& frontier, int step, std::size_t states, const FrontierSpec::State& varying,
               std::size_t entry_words, int workers);

  /// The step after the last that a bucket can take alone.
  [[nodiscard]] int end_step() const { return end_step_; }
  [[nodiscard]] std::size_t buckets() const { return std::size_t{1} << bits_; }
  [[nodiscard]] std::size_t states() const;
  /// The bits that are set in the outline of some state that has been added.
  [[nodiscard]] FrontierSpec::State varying() const;

  /// Different workers may add at once, and may take different buckets at once.
  void add(const Word* entry, int worker);
  void move_to(StateTable& table, std::size_t bucket);
  [[nodiscard]] std::vector<std::span<const Word>> stretches() const;

 private:
  using Chunks = std::vector<std::vector<Word>>;
  struct alignas(64) Share {
    std::vector<Chunks> buckets;
    std::size_t states = 0;
    FrontierSpec::State varying{};
  };

  const FrontierSpec* frontier_;
  std::size_t entry_words_;
  int end_step_;
  int bits_;
  FrontierSpec::State untouched_;
  std::vector<Share> shares_;  // of each worker
};

}  // namespace truce::pb
