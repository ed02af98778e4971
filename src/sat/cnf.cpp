#include "sat/cnf.hpp"

#include <algorithm>
#include <cassert>

#include "base/ticks.hpp"

namespace truce::sat {

Literals Cnf::fresh(std::size_t count) {
  Literals literals(count);
  for (int& literal : literals) literal = fresh();
  return literals;
}

void Cnf::add(const Literals& clause) {
  assert(std::ranges::count(clause, 0) == 0);  // a 0 would end the clause early
  tick(16);
  stream_.insert(stream_.end(), clause.begin(), clause.end());
  stream_.push_back(0);
}

void Cnf::at_most_one(const Literals& literals) {
  if (literals.size() > 12) return at_most(literals, 1);
  for (std::size_t i = 0; i < literals.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) add({-literals[i], -literals[j]});
  }
}

Literals Cnf::count(std::span<const int> literals, std::size_t cap) {
  if (literals.size() <= 1) return {literals.begin(), literals.end()};
  const Literals a = count(literals.first(literals.size() / 2), cap);
  const Literals b = count(literals.subspan(literals.size() / 2), cap);
  Literals sum = fresh(std::min(a.size() + b.size(), cap));
  for (std::size_t i = 0; i <= a.size(); ++i) {
    for (std::size_t j = 0; j <= b.size() && i + j <= sum.size(); ++j) {
      if (i + j > 0) {  // at least i and at least j make at least i + j
        Literals clause{sum[i + j - 1]};
        if (i > 0) clause.push_back(-a[i - 1]);
        if (j > 0) clause.push_back(-b[j - 1]);
        add(clause);
      }
      if (i + j < sum.size()) {  // at most i and at most j make at most i + j
        Literals clause{-sum[i + j]};
        if (i < a.size()) clause.push_back(a[i]);
        if (j < b.size()) clause.push_back(b[j]);
        add(clause);
      }
    }
  }
  return sum;
}

void Cnf::at_most(const Literals& literals, std::size_t most) {
  if (most < literals.size()) add({-count(literals, most + 1)[most]});
}

void Cnf::exactly(const Literals& literals, std::size_t number) {
  if (number > literals.size()) return add({});
  const Literals more_than = count(literals, number + 1);
  if (number > 0) add({more_than[number - 1]});
  if (number < literals.size()) add({-more_than[number]});
}

void Cnf::lexicographic(const Literals& a, const Literals& b) {
  assert(a.size() == b.size());
  int tied = fresh();  // forced true while the bits so far are equal
  add({tied});
  for (std::size_t i = 0; i < a.size(); ++i) {
    if (a[i] == b[i]) continue;
    const int still_tied = fresh();
    add({-tied, -a[i], b[i]});
    add({-tied, -a[i], still_tied});
    add({-tied, b[i], still_tied});
    tied = still_tied;
  }
}

}  // namespace truce::sat
