#include "base/ticks.hpp"

#include <utility>

namespace truce {
namespace {

thread_local const Limits* limits_of_thread = nullptr;
thread_local Budget* budget_of_thread = nullptr;

// Pending ticks belong to the budget under which they were counted. Returns that budget.
Budget* switch_budget(Budget* next) {
  Budget::charge(0);
  return std::exchange(budget_of_thread, next);
}

}  // namespace

ScopedLimits::ScopedLimits(const Limits* run) : outer_(std::exchange(limits_of_thread, run)) {}

ScopedLimits::~ScopedLimits() {
  limits_of_thread = outer_;
}

void ScopedLimits::poll() {
  if (limits_of_thread != nullptr) limits_of_thread->poll();
}

Budget::Budget(Ticks limit, Link link)
    : link_(link),
      limit_(link == Link::nested ? std::min(limit, left()) : limit),
      outer_(switch_budget(this)) {}

Budget::~Budget() {
  switch_budget(outer_);
  if (link_ == Link::nested) charge(used());
}

Ticks Budget::used() const {
  charge(0);
  return std::min(limit_, used_.load(std::memory_order_relaxed));
}

Budget* Budget::current() {
  return budget_of_thread;
}

Ticks Budget::left() {
  const Budget* budget = current();
  return budget == nullptr || budget->limit_ == unlimited_ticks ? unlimited_ticks
                                                                : budget->limit_ - budget->used();
}

void Budget::charge(Ticks ticks) {
  ticks += std::exchange(pending_ticks, 0);
  if (ticks > 0 && current() != nullptr) current()->used_.fetch_add(ticks, std::memory_order_relaxed);
}

Budget::Share::Share(Budget* budget) : own_(switch_budget(budget)) {}

Budget::Share::~Share() {
  switch_budget(own_);
}

void claim_memory(std::size_t bytes) {
  if (limits_of_thread != nullptr) limits_of_thread->claim(bytes);
}

}  // namespace truce
