// A step takes its two tensors as stacks of matrices, and multiplies those. Residues are kept in
// Montgomery's form, as multiples of 2^-64, in which a sum of products is reduced with two multiplications.

#include "engines/tensor/contract.hpp"

#include <algorithm>
#include <bit>
#include <cassert>
#include <memory>

#include "base/integer.hpp"
#include "base/ticks.hpp"

namespace truce::tree {
namespace {

template <class Entry>
struct Tensor {
  std::vector<int> axes;  // the index that each bit of an entry's number stands for
  std::unique_ptr<Entry[]> entries;
};

class Modulus {
 public:
  using Entry = std::uint64_t;

  explicit Modulus(Entry prime) : prime_(prime), inverse_(prime) {
    assert(prime % 2 == 1 && prime >> prime_bits == 0);
    while (inverse_ * prime != 1) inverse_ *= 2 - inverse_ * prime;
  }

  [[nodiscard]] Entry lifted(long value) const {
    return static_cast<Entry>((static_cast<Wide>(wrap_around(value, static_cast<long>(prime_))) << 64) %
                              prime_);
  }

  // Montgomery reduction: the value divided by 2^64. The value must be below the prime times 2^64.
  [[nodiscard]] Entry reduced(Wide value) const {
    const auto high = static_cast<Entry>(value >> 64);
    const auto excess = static_cast<Entry>(Wide{static_cast<Entry>(value) * inverse_} * prime_ >> 64);
    return high - excess + (high < excess ? prime_ : 0);
  }

  [[nodiscard]] Entry dot(const Entry* a, const Entry* b, std::size_t length) const {
    constexpr std::size_t most_unreduced = std::size_t{1} << (64 - prime_bits);
    Entry total = 0;
    for (std::size_t first = 0; first < length; first += most_unreduced) {
      Wide sum = 0;
#pragma GCC unroll 4
      for (std::size_t i = first; i < std::min(length, first + most_unreduced); ++i) sum += Wide{a[i]} * b[i];
      total += reduced(sum);
      total -= total >= prime_ ? prime_ : 0;
    }
    return total;
  }

 private:
  Entry prime_;
  Entry inverse_;  // modulo 2^64
};

struct Exact {
  using Entry = Integer;

  static Entry lifted(long value) { return value; }
  static Entry dot(const Entry* a, const Entry* b, std::size_t length) {
    Entry total;
    for (std::size_t i = 0; i < length; ++i)
      mpz_addmul(total.get_mpz_t(), a[i].get_mpz_t(), b[i].get_mpz_t());
    tick(length * mpz_size(total.get_mpz_t()));
    return total;
  }
};

// For each setting of these axes, the number of the entry that has them so and all its other axes false. An
// axis that is not among `all` makes no difference.
std::vector<std::size_t> offsets_of(std::span<const int> axes, const std::vector<int>& all) {
  std::vector<std::size_t> offsets{0};
  for (const int axis : axes) {
    const auto found = std::ranges::find(all, axis);
    const std::size_t bit = found == all.end() ? 0 : std::size_t{1} << (found - all.begin());
    for (std::size_t i = 0, size = offsets.size(); i < size; ++i) offsets.push_back(offsets[i] + bit);
  }
  return offsets;
}

// The same offsets, as sums of one from each of two short lists.
struct SplitOffsets {
  std::vector<std::size_t> lows;
  std::vector<std::size_t> highs;

  SplitOffsets(std::span<const int> axes, const std::vector<int>& all)
      : lows(offsets_of(axes.first((axes.size() + 1) / 2), all)),
        highs(offsets_of(axes.last(axes.size() / 2), all)) {}
};

template <class Entry>
Tensor<Entry> with_room_for(std::vector<int> axes) {
  auto entries = std::make_unique_for_overwrite<Entry[]>(std::size_t{1} << axes.size());
  return {std::move(axes), std::move(entries)};
}

template <class Entry>
Tensor<Entry> rearranged(Tensor<Entry> tensor, std::vector<int> axes) {
  if (axes == tensor.axes) return tensor;
  const SplitOffsets offsets(axes, tensor.axes);
  Tensor<Entry> result = with_room_for<Entry>(std::move(axes));
  Entry* to = result.entries.get();
  for (const std::size_t high : offsets.highs) {
    tick(offsets.lows.size());
    for (const std::size_t low : offsets.lows) *to++ = tensor.entries[high + low];
  }
  return result;
}

std::vector<int> joined(std::vector<int> first, const std::vector<int>& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

// A row of the larger tensor, a, is its entries for one setting of the axes that it keeps. Each row is
// gathered once, and multiplied by a matrix of b, which is small and so stays in cache.
template <class Ring, class Entry>
Tensor<Entry> product(Tensor<Entry> a, Tensor<Entry> b, const Axes& kept, const Ring ring) {
  if (a.axes.size() < b.axes.size()) std::swap(a, b);
  const auto has = [](const std::vector<int>& axes, int axis) { return std::ranges::count(axes, axis) > 0; };
  std::vector<int> summed;
  std::vector<int> of_rows;
  std::vector<int> of_columns;
  std::vector<int> shared;
  for (const int axis : a.axes) (has(kept, axis) ? of_rows : summed).push_back(axis);
  std::ranges::copy_if(of_rows, std::back_inserter(shared), [&](int axis) { return has(b.axes, axis); });
  std::ranges::copy_if(b.axes, std::back_inserter(of_columns), [&](int axis) { return !has(a.axes, axis); });
  b = rearranged(std::move(b), joined(joined(summed, of_columns), shared));

  const std::vector<std::size_t> along_row = offsets_of(summed, a.axes);
  const SplitOffsets rows(of_rows, a.axes);
  const SplitOffsets matrices(of_rows, b.axes);
  const std::size_t length = along_row.size();
  const std::size_t columns = std::size_t{1} << of_columns.size();
  Tensor<Entry> result = with_room_for<Entry>(joined(of_columns, of_rows));
  Entry* to = result.entries.get();
  std::vector<Entry> row(length);
  for (std::size_t high = 0; high < rows.highs.size(); ++high) {
    tick(rows.lows.size() * length * columns);
    for (std::size_t low = 0; low < rows.lows.size(); ++low) {
      const Entry* from = &a.entries[rows.highs[high] + rows.lows[low]];
      const Entry* matrix = &b.entries[matrices.highs[high] + matrices.lows[low]];
      for (std::size_t i = 0; i < length; ++i) row[i] = from[along_row[i]];
      for (std::size_t column = 0; column < columns; ++column)
        *to++ = ring.dot(row.data(), matrix + column * length, length);
    }
  }
  return result;
}

template <class Ring, class Entry = typename Ring::Entry>
Entry contract_in(const Ring& ring, const Tree& tree, const LeafEntries& entries_of) {
  assert(tree.nodes.back().indices.empty());  // the root is a scalar
  std::vector<Tensor<Entry>> tensors(tree.nodes.size());
  const auto take = [&](int node) {
    if (tree.nodes[node].left >= 0) return std::move(tensors[node]);
    Tensor<Entry> leaf = with_room_for<Entry>(tree.nodes[node].indices);
    std::ranges::transform(entries_of(node), leaf.entries.get(),
                           [&](long entry) { return ring.lifted(entry); });
    return leaf;
  };
  for (const int step : tree.steps()) {
    const Tree::Node& node = tree.nodes[step];
    tick(256);
    tensors[step] = product(take(node.left), take(node.right), node.indices, ring);
  }
  return take(static_cast<int>(tree.nodes.size()) - 1).entries[0];
}

}  // namespace

std::uint64_t contract(const Tree& tree, const LeafEntries& entries_of, std::uint64_t prime) {
  const Modulus modulus(prime);
  return modulus.reduced(contract_in(modulus, tree, entries_of));
}

Integer contract(const Tree& tree, const LeafEntries& entries_of) {
  return contract_in(Exact(), tree, entries_of);
}

}  // namespace truce::tree
