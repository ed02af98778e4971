// The planner asks each counting method for a plan, and takes the cheapest. One that runs far past its
// estimate gives way to the next.
#pragma once

#include <any>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "count/method.hpp"
#include "model/identity.hpp"
#include "plan/choice.hpp"

namespace truce {

class Planner {
 public:
  /// `method` forces one by name, unless empty. `repeats` is the number of like problems to come, over
  /// which a method may spread the cost of what it remembers.
  explicit Planner(std::string method = "", double repeats = 1);

  static std::vector<std::string> method_names();

  /// Nothing if no method applies. Throws InputError if the forced one does not.
  std::optional<Plan> plan(const Problem& problem, const Run& run);

  /// For a method that reduces its problem to smaller ones: the best plan of any method but those named, or
  /// else one that is unreachable.
  Plan plan_part(const Problem& problem, const Run& run, const std::vector<std::string_view>& without = {});

  /// From now on `plan` gives second opinions on these methods.
  void doubt(MethodNames methods) { doubted_ = std::move(methods); }

  /// The methods of the plans that have run to their end since the last call.
  MethodNames take_finishers() { return std::exchange(finishers_, {}); }

  /// The same since it was made.
  [[nodiscard]] const MethodNames& used() const { return used_; }

  [[nodiscard]] double repeats() const { return repeats_; }
  void expect_repeats(double repeats) { repeats_ = repeats; }

  /// A place where a method keeps what it has derived for a family of boards, such as a recurrence.
  template <class T>
  T& memo(const std::string& key) {
    return std::any_cast<T&>(memos_.try_emplace(key, T{}).first->second);
  }

 private:
  Choice<Plan> cheapest(const Problem& problem, const Run& run, Criteria criteria);
  Choice<Plan> first_choice(const Problem& problem, const Run& run);
  Tally count_or_give_way(const Problem& problem, Choice<Plan> choice, Run& run);

  std::string method_;
  MethodNames doubted_;
  double repeats_;
  bool has_planned_ = false;
  MethodNames finishers_;
  MethodNames used_;
  std::map<std::string, std::any> memos_;
};

}  // namespace truce
