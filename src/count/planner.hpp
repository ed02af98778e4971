// The planner asks each counting method for a plan, and takes the cheapest. One that runs far past its
// estimate gives way to the next.
#pragma once

#include <any>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "model/identity.hpp"
#include "plan/method.hpp"
#include "plan/portfolio.hpp"

namespace truce {

class Planner {
 public:
  /// Unless `method` is empty, `plan` uses only the method of that name. `repeats` is the number of similar
  /// problems to come. A method that keeps work for them in `memo` may divide the cost of that work by it.
  explicit Planner(std::string method = "", double repeats = 1);

  static std::vector<std::string> method_names();

  /// The cheapest plan, or nothing if no method applies. Throws InputError if a method was
  /// named and does not apply.
  std::optional<Plan> plan(const Problem& problem, const Run& run);

  /// Plans a smaller problem to which a method has reduced its own, with any method but those in `without`.
  /// If none applies, the plan has an unreachable cost and throws Halt when it is run.
  Plan plan_part(const Problem& problem, const Run& run, const std::vector<std::string_view>& without = {});

  /// From now on `plan` is for checking answers that these methods gave: see `second_opinion`.
  void doubt(MethodNames methods) { doubted_ = std::move(methods); }

  /// The methods of the plans that have run to their end since the last call.
  MethodNames take_finishers() { return std::exchange(finishers_, {}); }

  /// The methods of all the plans that have run to their end since the planner was made.
  [[nodiscard]] const MethodNames& used() const { return used_; }

  /// A planner whose plans are only for their estimates, so that no method spends long on refining one.
  static Planner rough() {
    Planner planner;
    planner.is_rough_ = true;
    return planner;
  }
  [[nodiscard]] bool is_rough() const { return is_rough_; }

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
  bool is_rough_ = false;
  MethodNames finishers_;
  MethodNames used_;
  std::map<std::string, std::any> memos_;
};

}  // namespace truce
