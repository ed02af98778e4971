// The planner asks each method for a plan, and takes the cheapest.
#pragma once

#include <any>
#include <map>
#include <string>
#include <vector>

#include "count/method.hpp"
#include "model/identity.hpp"

namespace truce {

class Planner {
 public:
  /// `method` forces one by name, unless empty. `repeats` is the number of like problems to come, over
  /// which a method may spread the cost of what it remembers.
  explicit Planner(std::string method = "", double repeats = 1);

  static std::vector<std::string> method_names();

  /// Nothing if no method applies. Throws InputError if the forced one does not.
  std::optional<Plan> plan(const Problem& problem, const Run& run);

  /// For a method that reduces its problem to smaller ones: the best plan of any method not in
  /// `without`, or one of boundless cost.
  Plan plan_part(const Problem& problem, const Run& run, const std::vector<Method*>& without);

  /// From now on `plan` avoids these methods, which are joined by +, or else turns the problem for them.
  void doubt(std::string methods) { doubted_ = std::move(methods); }

  [[nodiscard]] double repeats() const { return repeats_; }
  void expect_repeats(double repeats) { repeats_ = repeats; }

  /// A place where a method keeps what it has derived for a family of boards, such as a recurrence.
  template <class T>
  T& memo(const std::string& key) {
    return std::any_cast<T&>(memos_.try_emplace(key, T{}).first->second);
  }

 private:
  std::optional<Plan> cheapest(const Problem& problem, const Run& run, const std::vector<Method*>& without);

  std::optional<Plan> second_opinion(const Problem& problem, const Run& run);

  std::string method_;
  std::string doubted_;
  double repeats_;
  bool has_planned_ = false;
  std::map<std::string, std::any> memos_;
};

/// Whether a plan is within the time and memory that may be spent without `--force`.
bool is_within_reach(const Cost& cost, const Run& run);

}  // namespace truce
