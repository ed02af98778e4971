// The part of a sweep's state that keeps track of connectedness.
//
// A vertex holds a slot from when it is decided until its last neighbour is. The slot is a byte: 0 if the
// vertex is absent, and otherwise the number of its component among the vertices so far, in order of their
// first slots. A component that loses its last slot is finished. It must be the only one, so byte 0 then says
// that no more vertices may come.
#pragma once

#include <cstdint>
#include <optional>

#include "pb/formula.hpp"

namespace truce::pb {

class FrontierLinks {
 public:
  /// `places` has the place of each variable in the sweep, of which there must be one. Nothing if the
  /// frontier is too long, or if a link may be closed when both its ends are present.
  static std::optional<FrontierLinks> of(const Connectivity& connectivity, const std::vector<int>& places);

  [[nodiscard]] int bytes() const { return bytes_; }
  /// The slots in use once the variable at this place is set.
  [[nodiscard]] int slots_after(int place) const { return slots_after_[place]; }
  /// Clears the bytes of the mask whose slots the variable at this place fills or empties.
  void clear_touched(int place, std::uint8_t* mask) const;
  /// Sets a variable, which is numbered by its place. Returns false if the vertices can no longer be
  /// connected.
  bool apply(Literal literal, std::uint8_t* state) const;

 private:
  static constexpr int most_bytes = 64;

  struct Arrival {
    Literal present;
    int slot;
    std::vector<int> neighbours;  // the slots of the earlier ones
    std::vector<int> leaving;
  };

  bool arrive(const Arrival& arrival, bool is_present, std::uint8_t* state) const;

  int bytes_ = 1;
  std::vector<std::vector<Arrival>> arrivals_;  // at each place
  std::vector<int> slots_after_;
};

}  // namespace truce::pb
