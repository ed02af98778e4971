// Tensor network contraction, in the order that a contraction tree (tree.hpp) gives.
#pragma once

#include <cstdint>
#include <functional>

#include "base/integer.hpp"
#include "engines/tensor/tree.hpp"

namespace truce::tree {

constexpr int prime_bits = 59;

/// The entries of a leaf. Bit i of an entry's number is the value of the leaf's index i.
using LeafEntries = std::function<std::vector<long>(int leaf)>;

/// Contracts in exact integers, which is far slower for each entry.
Integer contract(const Tree& tree, const LeafEntries& entries_of);

/// Contracts modulo a prime, which is odd and below 2^`prime_bits`.
std::uint64_t contract(const Tree& tree, const LeafEntries& entries_of, std::uint64_t prime);

}  // namespace truce::tree
