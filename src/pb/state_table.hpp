// A hash table, with open addressing, of the states of a sweep after one step. Each entry is a fixed number
// of words, of which the first are its key.
#pragma once

#include <algorithm>
#include <bit>
#include <cassert>
#include <memory>
#include <span>
#include <vector>

#include "pb/frontier_spec.hpp"
#include "run/run.hpp"

namespace truce::pb {

class StateTable {
 public:
  StateTable(int key_words, std::size_t entry_words)
      : key_words_(key_words),
        entry_words_(entry_words),
        block_bits_(std::max(0, 16 - static_cast<int>(std::bit_width(entry_words)))) {}

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] Word* at(std::size_t i) const {
    return &blocks_[i >> block_bits_][(i & last_of_block()) * entry_words_];
  }

  /// Empties the table, and prepares it for up to this many keys. Blocks are kept, to spare the allocator.
  void open(std::size_t most) {
    if (most >= std::size_t{1} << 31) throw Halt{"the sweep has more than the limit of 2^30 states"};
    size_ = 0;
    slots_.assign(std::bit_ceil(most + most / 4 + 2), 0);
  }
  /// Frees what only `find` needs.
  void close() { slots_ = std::vector<std::uint32_t>(); }
  /// Takes over the block that holds an entry of another table, if that entry is its last.
  void reuse(StateTable& other, std::size_t i) {
    if ((i & last_of_block()) == last_of_block())
      blocks_.push_back(std::move(other.blocks_[i >> block_bits_]));
  }
  /// Keeps only the first entries.
  void shrink(std::size_t size) {
    size_ = size;
    blocks_.resize((size + last_of_block()) >> block_bits_);
  }
  void drop_taken_blocks() { std::erase(blocks_, nullptr); }

  template <int Words>
  [[nodiscard]] std::size_t slot_of(const Word* key) const {
    Word hash = 0;
    for (int w = 0; w < (Words > 0 ? Words : key_words_); ++w)
      hash = (hash ^ key[w] ^ key[w] >> 29) * 0x9e3779b97f4a7c15;
    return hash >> (std::countl_zero(slots_.size()) + 1);
  }
  /// These prefetch a slot, and later the entry that it names, before `find` needs them.
  void fetch_slot(std::size_t slot) const { __builtin_prefetch(&slots_[slot]); }
  void fetch_entry(std::size_t slot) const {
    if (slots_[slot] != 0) __builtin_prefetch(at(slots_[slot] - 1));
  }

  /// The number of the key's entry, and whether it is new. A new one holds only its key.
  template <int Words>
  std::pair<std::size_t, bool> find(const Word* key, std::size_t slot) {
    const int words = Words > 0 ? Words : key_words_;
    for (; slots_[slot] != 0; slot = (slot + 1) & (slots_.size() - 1)) {
      const Word* other = at(slots_[slot] - 1);
      Word difference = 0;
      for (int w = 0; w < words; ++w) difference |= key[w] ^ other[w];
      if (difference == 0) return {slots_[slot] - 1, false};
    }
    Word* entry = append();
    assert(size_ < slots_.size());  // an empty slot must remain, to end every probe
    for (int w = 0; w < words; ++w) entry[w] = key[w];
    slots_[slot] = static_cast<std::uint32_t>(size_);
    return {size_ - 1, true};
  }

  /// A new entry that `find` does not know of.
  Word* append() {
    if (size_ >> block_bits_ == blocks_.size())
      blocks_.push_back(std::make_unique_for_overwrite<Word[]>(entry_words_ << block_bits_));
    return at(size_++);
  }

  /// All the entries, in a few stretches.
  [[nodiscard]] std::vector<std::span<const Word>> stretches() const {
    std::vector<std::span<const Word>> all;
    for (std::size_t i = 0; i < size_; i += last_of_block() + 1)
      all.emplace_back(at(i), std::min(size_ - i, last_of_block() + 1) * entry_words_);
    return all;
  }

 private:
  [[nodiscard]] std::size_t last_of_block() const { return (std::size_t{1} << block_bits_) - 1; }

  int key_words_;
  std::size_t entry_words_;
  int block_bits_;
  std::size_t size_ = 0;
  std::vector<std::unique_ptr<Word[]>> blocks_;
  std::vector<std::uint32_t> slots_;  // one more than the number of an entry, or 0
};

}  // namespace truce::pb
