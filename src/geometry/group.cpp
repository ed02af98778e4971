#include "geometry/group.hpp"

#include <algorithm>
#include <cassert>
#include <set>
#include "base/ticks.hpp"

namespace truce {

Symmetry::Symmetry(std::vector<int> images) {
  while (!images.empty() && images.back() == std::ssize(images) - 1) images.pop_back();
  if (!images.empty()) images_ = std::make_shared<const std::vector<int>>(std::move(images));
}

Symmetry Symmetry::inverse() const {
  std::vector<int> images(moved());
  for (int point = 0; point < moved(); ++point) images[(*this)(point)] = point;
  return Symmetry(std::move(images));
}

int Symmetry::order() const {
  int order = 1;
  for (Symmetry power = *this; !power.is_identity(); power = power * *this) ++order;
  return order;
}

Symmetry operator*(const Symmetry& second, const Symmetry& first) {
  std::vector<int> images(std::max(first.moved(), second.moved()));
  for (int point = 0; point < std::ssize(images); ++point) images[point] = second(first(point));
  return Symmetry(std::move(images));
}

std::strong_ordering operator<=>(const Symmetry& a, const Symmetry& b) {
  for (int point = 0; point < std::max(a.moved(), b.moved()); ++point) {
    if (a(point) != b(point)) return a(point) <=> b(point);
  }
  return std::strong_ordering::equal;
}

Group::Group(const std::vector<Symmetry>& generators) {
  static const auto only_identity = std::make_shared<const std::vector<Symmetry>>(1);
  members_ = generators.empty() ? only_identity : within(generators, SIZE_MAX)->members_;
}

std::optional<Group> Group::within(const std::vector<Symmetry>& generators, std::size_t most) {
  std::set<Symmetry> found{Symmetry()};
  for (std::vector<Symmetry> waiting(1); !waiting.empty();) {
    const Symmetry member = std::move(waiting.back());
    waiting.pop_back();
    for (const Symmetry& generator : generators) {
      if (const auto [product, is_new] = found.insert(generator * member); is_new)
        waiting.push_back(*product);
      tick(generator.moved());
    }
    if (found.size() > most) return std::nullopt;
  }
  return with_members({found.begin(), found.end()});
}

Group Group::with_members(std::vector<Symmetry> members) {
  std::ranges::sort(members);
  assert(!members.empty() && members.front().is_identity());
  Group group;
  group.members_ = std::make_shared<const std::vector<Symmetry>>(std::move(members));
  return group;
}

bool Group::has(const Symmetry& symmetry) const {
  return std::ranges::binary_search(members(), symmetry);
}

bool Group::includes(const Group& other) const {
  return std::ranges::includes(members(), other.members());
}

Group Group::joined(const Group& other) const {
  if (includes(other)) return *this;
  std::vector<Symmetry> generators = members();
  generators.insert(generators.end(), other.members().begin(), other.members().end());
  return generators;
}

Group Group::conjugate(const Symmetry& g) const {
  const Symmetry inverse = g.inverse();
  std::vector<Symmetry> images;
  for (const Symmetry& member : members()) images.push_back(g * member * inverse);
  return with_members(std::move(images));
}

std::strong_ordering operator<=>(const Group& a, const Group& b) {
  return std::lexicographical_compare_three_way(a.members().rbegin(), a.members().rend(),
                                                b.members().rbegin(), b.members().rend());
}

}  // namespace truce
