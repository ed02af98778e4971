// The states and transitions of frontier dynamic programming: the order of the variables, and what each value
// does to the state.
//
// A constraint is open from its first variable to its last. All that matters of the earlier values is then
// its remaining degree. Degrees that the remaining terms reach in the same ways form one class. The state has
// a field of bits for each open constraint, which holds its class. Placements with equal states have the same
// completions.
//
// If the pieces must be connected, the last words of the state say which are joined so far
// (frontier_links.hpp).
//
// A defined variable comes straight after the last site that it depends on, where just one of its values is
// possible. So a sweep branches on sites alone.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>

#include "pb/frontier_links.hpp"

namespace truce::pb {

using Word = std::uint64_t;

/// The bits of a state that belong to one constraint. They are 0 while it is not open.
struct Field {
  int word = 0;
  int shift = 0;
  int bits = 0;

  [[nodiscard]] Word mask() const { return ((Word{1} << bits) - 1) << shift; }
  [[nodiscard]] std::size_t in(const Word* state) const { return (state[word] & mask()) >> shift; }
};

/// What one value of one variable does to a state.
struct Effect {
  /// The fields of one bit are changed together.
  struct Masks {
    Word fatal = 0;
    Word kept = ~Word{0};
    Word set = 0;
  };
  struct Table {
    Field field;
    std::vector<int> next;  ///< for each class; -1 if the constraint can no longer hold
  };

  bool is_possible = true;
  std::vector<Masks> masks;  ///< for each word
  std::vector<Table> tables;

  /// Returns false if the state has no completion. `from` and `to` must not overlap.
  bool apply(const Word* from, Word* to, int words) const {
    Word fatal = is_possible ? 0 : 1;
    for (int w = 0; w < words; ++w) {
      fatal |= from[w] & masks[w].fatal;
      to[w] = (from[w] & masks[w].kept) | masks[w].set;
    }
    if (fatal != 0) return false;
    for (const auto& [field, next] : tables) {
      const int found = next[field.in(from)];
      if (found < 0) return false;
      to[field.word] |= static_cast<Word>(found) << field.shift;
    }
    return true;
  }
};

class FrontierSpec {
 public:
  static constexpr int most_words = 16;
  using State = std::array<Word, most_words>;

  /// Nothing if the formula has a last test, or its states would be too long. `is_reversed` starts at the
  /// other end of the board.
  static std::optional<FrontierSpec> of(const PbFormula& formula, bool is_reversed = false);
  /// The same with the variables in this order, where each defined one must follow the last site that it
  /// depends on.
  static std::optional<FrontierSpec> in_order(const PbFormula& formula, std::vector<int> order);

  /// Here the variables are numbered in the order in which they are set. This gives the number that each has
  /// in the formula.
  std::vector<int> original;
  /// The variables from `starts[i]` up to `starts[i + 1]` are set in step i: a site, and then the defined
  /// variables that it determines.
  std::vector<int> starts;
  std::vector<Constraint> constraints;
  int words = 1;
  bool is_possible = true;  ///< false if some constraint can never hold

  [[nodiscard]] int steps() const { return static_cast<int>(starts.size()) - 1; }
  /// Takes one entry for each literal of the formula, and puts them in the variable order used here.
  [[nodiscard]] std::vector<long> reordered(const std::vector<long>& by_literal) const;

  /// Takes a step with the site used or not, and adds to `cost` the charges of the literals that turn true.
  /// Returns false if the state then has no completion. `Words` is `words`, or 0 for any number.
  template <int Words>
  bool advance(int step, bool is_used, const Word* from, Word* to, const long* charges, long& cost) const {
    const int length = Words > 0 ? Words : words;
    Literal literal = literal_of(starts[step], is_used);
    if (!effects_[literal].apply(from, to, length) || !keeps_links(literal, to)) return false;
    cost += charges[literal];
    for (int variable = starts[step] + 1; variable < starts[step + 1]; ++variable) {
      State before;
      std::copy_n(to, length, before.begin());
      literal = literal_of(variable, false);
      if (!effects_[literal].apply(before.data(), to, length) &&
          !effects_[literal = negation(literal)].apply(before.data(), to, length))
        return false;
      if (!keeps_links(literal, to)) return false;
      cost += charges[literal];
    }
    return true;
  }

  /// The outline of a state is the state, with only a bit for each slot of the links, which says whether it
  /// has a vertex.
  [[nodiscard]] Word outline_of(const Word* state, int word) const {
    constexpr Word tops = 0x8080'8080'8080'8080;
    return links_ && word >= first_word_of_links_ ? (state[word] + ~tops) & tops : state[word];
  }
  /// Clears the bits of the mask in which this step may change the outline.
  void clear_touched(int step, State& mask) const;

  /// A constraint that has begun and not ended before some step.
  struct Open {
    int constraint;
    Field field;
    std::span<const long> degrees;  ///< the remaining degree that each class stands for, ascending
  };
  [[nodiscard]] std::vector<Open> open_before(int step) const;

  /// A guess at the number of states after each step.
  [[nodiscard]] const std::vector<double>& guessed_states() const { return guessed_states_; }

 private:
  using Classes = std::vector<std::vector<long>>;  // remaining degrees before each term, and after the last

  bool keeps_links(Literal literal, Word* state) const {
    return !links_ || links_->apply(literal, reinterpret_cast<std::uint8_t*>(state + first_word_of_links_));
  }
  bool lay_out();
  bool add_links(const Connectivity& connectivity, const std::vector<int>& places);
  void add_effects(int constraint);
  void sample_states();

  std::vector<Classes> classes_;  // of each constraint
  std::vector<Field> fields_;
  std::vector<Effect> effects_;  // of each literal
  std::vector<double> guessed_states_;
  std::optional<FrontierLinks> links_;
  int first_word_of_links_ = 0;
};

}  // namespace truce::pb
