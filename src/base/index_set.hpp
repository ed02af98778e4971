// A sparse set: a list of the members, and the position of each member in that list.
#pragma once

#include <cassert>
#include <cstddef>
#include <vector>

namespace truce {

/// A set of indices that adds, removes and picks a random member in constant time.
class IndexSet {
 public:
  explicit IndexSet(std::size_t limit) : place_(limit, -1) {}

  [[nodiscard]] bool has(int index) const { return place_[index] >= 0; }
  [[nodiscard]] bool empty() const { return items_.empty(); }
  [[nodiscard]] std::size_t size() const { return items_.size(); }
  [[nodiscard]] const std::vector<int>& items() const { return items_; }
  template <class Generator>
  int any(Generator& random) const {
    return items_[random.pick(items_.size())];
  }

  void add(int index) {
    assert(!has(index));
    place_[index] = static_cast<int>(items_.size());
    items_.push_back(index);
  }
  void remove(int index) {
    assert(has(index));
    place_[items_.back()] = place_[index];
    items_[place_[index]] = items_.back();
    items_.pop_back();
    place_[index] = -1;
  }

 private:
  std::vector<int> items_;
  std::vector<int> place_;
};

}  // namespace truce
