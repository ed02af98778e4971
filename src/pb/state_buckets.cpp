#include "pb/state_buckets.hpp"

#include <utility>

namespace truce::pb {

// The bits of an outline are far from independent, so about two are needed to halve the buckets.
StateBuckets::StateBuckets(const FrontierSpec& frontier, int step, std::size_t states,
                           const FrontierSpec::State& varying, std::size_t entry_words, int workers)
    : frontier_(&frontier),
      entry_words_(entry_words),
      end_step_(step),
      untouched_(varying),
      shares_(workers) {
  constexpr std::size_t words_in_a_bucket = 1 << 14;
  constexpr int most_bits = 12;
  constexpr int most_steps = 12;
  bits_ =
      std::clamp(static_cast<int>(std::bit_width(states * entry_words / words_in_a_bucket)), 3, most_bits);
  for (; end_step_ < std::min(frontier.steps(), step + most_steps); ++end_step_) {
    FrontierSpec::State fewer = untouched_;
    frontier.clear_touched(end_step_, fewer);
    int left = 0;
    for (const Word word : fewer) left += std::popcount(word);
    if (end_step_ > step && left < bits_ + bits_ / 2) break;
    untouched_ = fewer;
  }
  for (Share& share : shares_) share.buckets.resize(buckets());
}

std::size_t StateBuckets::states() const {
  std::size_t states = 0;
  for (const Share& share : shares_) states += share.states;
  return states;
}

FrontierSpec::State StateBuckets::varying() const {
  FrontierSpec::State all{};
  for (const Share& share : shares_) std::ranges::transform(all, share.varying, all.begin(), std::bit_or());
  return all;
}

void StateBuckets::add(const Word* entry, int worker) {
  constexpr std::size_t entries_in_a_chunk = 128;
  Share& share = shares_[worker];
  Word hash = 0;
  for (int w = 0; w < frontier_->words; ++w) {
    const Word outline = frontier_->outline_of(entry, w);
    share.varying[w] |= outline;
    hash ^= outline & untouched_[w];
    hash = (hash ^ hash >> 31) * 0xbf58476d1ce4e5b9;
  }
  Chunks& chunks = share.buckets[hash >> (64 - bits_)];
  if (chunks.empty() || chunks.back().size() == entries_in_a_chunk * entry_words_)
    chunks.emplace_back().reserve(entries_in_a_chunk * entry_words_);
  for (std::size_t w = 0; w < entry_words_; ++w) chunks.back().push_back(entry[w]);
  ++share.states;
}

void StateBuckets::move_to(StateTable& table, std::size_t bucket) {
  for (Share& share : shares_) {
    for (const std::vector<Word>& chunk : std::exchange(share.buckets[bucket], {})) {
      for (std::size_t at = 0; at < chunk.size(); at += entry_words_)
        std::copy_n(&chunk[at], entry_words_, table.append());
    }
  }
}

std::vector<std::span<const Word>> StateBuckets::stretches() const {
  std::vector<std::span<const Word>> all;
  for (const Share& share : shares_) {
    for (const Chunks& chunks : share.buckets) all.insert(all.end(), chunks.begin(), chunks.end());
  }
  return all;
}

}  // namespace truce::pb
