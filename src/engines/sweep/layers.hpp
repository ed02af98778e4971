// The sparse transfer matrices of a sweep (counter_spec.hpp): its states and transitions, without the counts.
// Each decision has a layer of edges, from the states before it (sources) to those after it (targets).
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "engines/sweep/steps.hpp"

namespace truce::sweep {

/// The transitions of one step, in order of the states that they lead to.
struct Layer {
  /// An edge is the index of its source state, shifted left past two flags. One marks the last edge into a
  /// target, and the other an edge that takes the site.
  static constexpr std::uint32_t last_of_target = 1;
  static constexpr std::uint32_t takes = 2;
  static constexpr int flag_bits = 2;

  /// The start of a chunk, which is a run of consecutive targets for one thread to work on.
  struct Chunk {
    std::uint32_t edge = 0;
    std::uint32_t target = 0;
  };

  std::vector<std::uint32_t> edges;
  std::vector<Chunk> chunks;     ///< with an extra one that marks the end
  std::uint32_t most_edges = 0;  ///< into one target
  int degree = 0;                ///< what taking adds to the size of the first group

  [[nodiscard]] std::size_t targets() const { return chunks.back().target; }
};

/// Gives the layer of each decision in turn. If a step comes again with the same states, its layer is reused
/// as long as there was memory to keep it.
class Layers {
 public:
  static std::unique_ptr<Layers> of(const CounterSpec& spec, const CompiledSpec& compiled, const Run& run);
  virtual ~Layers() = default;

  /// The layer is valid until the next call.
  virtual const Layer& next() = 0;
  /// The present states that hold a wanted number of attacks, and of pieces in the later groups.
  [[nodiscard]] virtual std::vector<std::uint32_t> accepting() const = 0;
  /// The present states, as two fields of a checkpoint.
  [[nodiscard]] virtual std::array<std::string_view, 2> fields() const = 0;
  /// Goes to the states that those fields hold, which follow this many decisions.
  virtual void restore(std::size_t decisions, std::span<const std::string_view> fields) = 0;

  /// The memory taken by the layers that are kept for reuse.
  [[nodiscard]] virtual double kept_bytes() const = 0;
  /// The number of edges built so far. A layer that is reused adds none.
  [[nodiscard]] virtual double edges_built() const = 0;
};

}  // namespace truce::sweep
