// Any question, by a tree of cases on the variables of its formula, with weights for its sums.
//
// In each case, a term that a sum cannot do without is made true. The case is refuted if a sum fails, or by
// weights. Multiply each sum by its weight, and add them all. The terms of that total are worth at most so
// much more than its need, which is the allowance. A variable uses up some by taking its less valuable side.
//
// Weights may be given for the whole tree. A sum then also uses up some allowance for each unit by which it
// passes its need. They may be given for one case too, and may then include sums that were derived at the
// start.

#include <set>
#include <utility>

#include "kinds.hpp"

namespace verifier {
namespace {

class Tree {
 public:
  Tree(const Formula& formula, Text& text)
      : formula_(formula), text_(text), sums_(formula.sums), sides_(2 * formula.variables + 1) {
    const bool has_weights = text.take("weights");
    long room = huge;  // before the total could overflow
    for (const Sum& sum : formula.sums) {
      const long size = std::max({sum.total(), sum.need, 1L});
      const long weight = has_weights ? text.number(0, room / size) : 0;
      room -= weight * size;
      allowance_ -= weight * sum.need;
      for (const auto& [literal, times] : sum.terms) {
        side(literal).uses.emplace_back(states_.size(), times);
        side(literal).worth += weight * times;
      }
      tight_.push_back(states_.size());
      states_.push_back({sum.total() - sum.need, sum.need, weight});
    }
    for (int v = 1; v <= formula.variables; ++v) allowance_ += std::max(side(v).worth, side(-v).worth);
    const bool is_possible = propagate();
    for (bool is_half = false; (is_half = text.take("half")) || text.take("implied");)
      sums_.push_back(is_half ? read_half() : read_implied(is_possible));
    refute(is_possible, 0);
  }

 private:
  static constexpr long most_weight = 1 << 30;

  struct Side {
    bool is_true = false;
    long worth = 0;
    std::vector<std::pair<std::size_t, long>>
        uses{};  // the sums that have the literal, and its weight in each
  };
  struct State {
    long slack;  // the weight of terms that may yet be false
    long lack;   // the need, less the weight of the true terms
    long weight;
  };

  Side& side(Literal literal) { return sides_[formula_.variables + literal]; }

  Literal read_literal() {
    const auto literal = static_cast<Literal>(text_.number(-formula_.variables, formula_.variables));
    require(literal != 0, "the tree names no variable");
    return literal;
  }

  void undo(std::size_t mark) {
    for (; trail_.size() > mark; trail_.pop_back()) change(trail_.back(), -1);
  }

  // A sum holds if its terms cannot all be false and one is enough. It also holds if all its terms are
  // enough, and it is met whenever any one of them is false.
  Sum read_implied(bool is_possible) {
    Sum sum{{}, text_.number(0, most_weight)};
    while (!text_.take(";")) {
      const Literal literal = read_literal();
      sum.terms.emplace_back(literal, text_.number(1, most_weight));
      require(std::ssize(sum.terms) <= formula_.variables, "a sum of the tree is too long");
    }
    const auto is_met_without = [&](const Terms& terms) {
      const std::size_t mark = trail_.size();
      const bool may_be =
          is_possible && std::ranges::all_of(terms, [&](const auto& term) { return assume(-term.first); });
      long weight = 0;
      for (const auto& [literal, times] : sum.terms) weight += side(literal).is_true ? times : 0;
      undo(mark);
      text_.poll();
      return !may_be || weight >= sum.need;
    };
    require((sum.need == 1 && is_met_without(sum.terms)) ||
                (sum.total() >= sum.need &&
                 std::ranges::all_of(sum.terms, [&](const auto& term) { return is_met_without({term}); })) ||
                !is_possible,
            "a sum of the tree is not implied");
    return sum;
  }

  // Add some sums. A term of odd weight loses 1 if it is listed as true, which costs the need 1 at most, and
  // otherwise gains 1. All weights are then even, so half the need may be rounded up.
  Sum read_half() {
    std::map<int, long> weights;  // of each variable, where a negative one is of its negation
    long need = 0;
    long room = huge;
    for (const int index : text_.indices(sums_.size())) {
      require((room -= std::max(sums_[index].total(), sums_[index].need)) > 0, "the weights are too large");
      need += sums_[index].need;
      for (const auto& [literal, times] : sums_[index].terms) {
        weights[std::abs(literal)] += literal > 0 ? times : -times;
        need -= literal > 0 ? 0 : times;
      }
    }
    const std::vector<int> listed = text_.indices(formula_.variables + 1);
    const std::set<int> true_variables(listed.begin(), listed.end());
    Sum half;
    for (const auto& [variable, weight] : weights) {
      const long lost = weight % 2 != 0 && true_variables.contains(variable) == (weight > 0) ? 1 : 0;
      need += std::max(-weight, 0L) - lost;
      half.terms.emplace_back(weight > 0 ? variable : -variable, (std::abs(weight) - lost + 1) / 2);
    }
    half.need = (std::max(need, 0L) + 1) / 2;
    return half.simplified();
  }

  // Returns false if the weights refute the case. If not, it makes true each literal that they cannot do
  // without.
  bool weigh() {
    std::vector<long> worths(sides_.size());
    const auto worth = [&](Literal literal) -> long& { return worths[formula_.variables + literal]; };
    long allowance = 0;
    for (long room = huge; !text_.take(";");) {
      const Sum& sum = sums_[text_.index(sums_.size())];
      const long size = std::max({sum.total(), sum.need, 1L});
      const long weight = text_.number(0, room / size);
      room -= weight * size;
      allowance -= weight * sum.need;
      for (const auto& [literal, times] : sum.terms) worth(literal) += weight * times;
    }
    Literals open;  // the more valuable side of each undecided variable
    for (int v = 1; v <= formula_.variables; ++v)
      allowance += worth(side(v).is_true    ? v
                         : side(-v).is_true ? -v
                                            : open.emplace_back(worth(v) > worth(-v) ? v : -v));
    text_.poll();
    return allowance >= 0 && std::ranges::all_of(open, [&](Literal literal) {
             return worth(literal) - worth(-literal) <= allowance || assume(literal);
           });
  }

  // A number decides that literal: first the case in which it is true, and then the other.
  void refute(bool is_possible, int depth) {
    require(depth < 10'000, "the tree is too deep");
    while (!text_.take(".")) {
      if (text_.take("by")) {
        is_possible = weigh() && is_possible;
        continue;
      }
      const Literal literal = read_literal();
      const std::size_t mark = trail_.size();
      refute(is_possible && assume(literal), depth + 1);
      undo(mark);
      is_possible = is_possible && assume(-literal);
    }
    require(!is_possible, "a leaf of the tree is not refuted");
  }

  bool assume(Literal literal) {
    if (side(literal).is_true || side(-literal).is_true) return side(literal).is_true;
    change(trail_.emplace_back(literal), 1);
    return propagate();
  }

  // Makes the literal true, or with a sign of -1 undoes that.
  void change(Literal literal, long sign) {
    side(literal).is_true = sign > 0;
    allowance_ -= sign * std::max(0L, side(-literal).worth - side(literal).worth);
    for (const auto& [sum, times] : side(literal).uses) {
      State& state = states_[sum];
      allowance_ += state.weight * std::max(0L, -state.lack);
      state.lack -= sign * times;
      allowance_ -= state.weight * std::max(0L, -state.lack);
    }
    for (const auto& [sum, times] : side(-literal).uses) {
      State& state = states_[sum];
      state.slack -= sign * times;
      if (sign > 0 && state.lack > 0 && state.slack < formula_.sums[sum].need) tight_.push_back(sum);
    }
  }

  bool propagate() {
    for (; !tight_.empty() && allowance_ >= 0;) {
      const std::size_t sum = tight_.back();
      if (states_[sum].slack < 0) break;
      tight_.pop_back();
      for (const auto& [literal, times] : formula_.sums[sum].terms) {
        if (times > states_[sum].slack && !side(literal).is_true && !side(-literal).is_true)
          change(trail_.emplace_back(literal), 1);
      }
    }
    return std::exchange(tight_, {}).empty() && allowance_ >= 0;
  }

  const Formula& formula_;
  Text& text_;
  std::vector<Sum> sums_;  // those of the formula, and then the derived ones
  std::vector<Side> sides_;
  std::vector<State> states_;
  std::vector<std::size_t> tight_;  // sums that may have failed, or may force a term
  Literals trail_;
  long allowance_ = 0;
};

}  // namespace

void by_tree(const Question& question, Goal goal, Text& text) {
  const Formula formula(question, goal, text);
  Tree(formula, text);
}

}  // namespace verifier
