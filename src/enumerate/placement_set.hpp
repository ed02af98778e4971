// A set of a few placements, which is asked about very many that it does not have.
#pragma once

#include <bitset>
#include <set>

#include "truce/result.hpp"

namespace truce {

class PlacementSet {
 public:
  [[nodiscard]] std::size_t size() const { return all_.size(); }
  [[nodiscard]] bool contains(const Placement& placement) const {
    return hashes_[hash_of(placement)] && all_.contains(placement);
  }
  /// Returns whether it is new.
  bool insert(const Placement& placement) {
    hashes_.set(hash_of(placement));
    return all_.insert(placement).second;
  }

 private:
  static constexpr int hash_bits = 16;

  static std::size_t hash_of(const Placement& placement) {
    std::uint32_t hash = 0;
    for (const std::vector<Square>& group : placement) {
      for (const Square square : group) hash = (hash + (square.row << 10) + square.column) * 0x9e3779b9;
    }
    return hash >> (32 - hash_bits);
  }

  std::set<Placement> all_;
  std::bitset<1 << hash_bits> hashes_;
};

}  // namespace truce
