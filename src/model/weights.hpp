// The weight of each square of a board. There may be millions, so copies share them.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "truce/result.hpp"

namespace truce {

class Weights : public std::span<const Integer> {
 public:
  Weights() = default;
  explicit Weights(std::vector<Integer> all)
      : Weights(std::make_shared<const std::vector<Integer>>(std::move(all))) {}

 private:
  explicit Weights(std::shared_ptr<const std::vector<Integer>> all) : span(*all), owner_(std::move(all)) {}

  std::shared_ptr<const std::vector<Integer>> owner_;
};

}  // namespace truce
