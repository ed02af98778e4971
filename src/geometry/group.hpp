// Finite groups of permutations. They know nothing of boards: a geometry says which points its symmetries
// permute, and how a symmetry then moves its squares.
#pragma once

#include <compare>
#include <memory>
#include <vector>

namespace truce {

/// A permutation of the numbers from 0 that moves finitely many of them. Copies are cheap.
class Symmetry {
 public:
  /// The identity.
  Symmetry() = default;
  explicit Symmetry(std::vector<int> images);

  int operator()(int point) const { return point < moved() ? (*images_)[point] : point; }
  [[nodiscard]] bool is_identity() const { return images_ == nullptr; }
  [[nodiscard]] Symmetry inverse() const;
  /// The least power of it that is the identity.
  [[nodiscard]] int order() const;

  /// `second` after `first`.
  friend Symmetry operator*(const Symmetry& second, const Symmetry& first);
  /// By the image of 0, then of 1, and so on. So the identity is least.
  friend std::strong_ordering operator<=>(const Symmetry& a, const Symmetry& b);
  friend bool operator==(const Symmetry& a, const Symmetry& b) { return std::is_eq(a <=> b); }

 private:
  // One more than the last point that it moves.
  [[nodiscard]] int moved() const { return images_ ? static_cast<int>(images_->size()) : 0; }

  std::shared_ptr<const std::vector<int>> images_;
};

/// It lists its members, so it suits groups of up to some thousands. Copies are cheap.
class Group {
 public:
  /// The group that these generate.
  Group(const std::vector<Symmetry>& generators = {});

  /// In ascending order, by which the parts of stored work are numbered.
  [[nodiscard]] const std::vector<Symmetry>& members() const { return *members_; }
  [[nodiscard]] int order() const { return static_cast<int>(members_->size()); }
  [[nodiscard]] bool is_trivial() const { return order() == 1; }
  [[nodiscard]] bool has(const Symmetry& symmetry) const;
  [[nodiscard]] bool includes(const Group& other) const;

  /// The least group that includes both.
  [[nodiscard]] Group joined(const Group& other) const;
  /// g H g^-1: the symmetries of g's image of a placement that has ours.
  [[nodiscard]] Group conjugate(const Symmetry& g) const;

  /// The members that pass a test, which must be one of leaving something unchanged.
  template <class Test>
  [[nodiscard]] Group those_that(Test keeps) const {
    std::vector<Symmetry> kept;
    for (const Symmetry& member : members()) {
      if (member.is_identity() || keeps(member)) kept.push_back(member);
    }
    return with_members(std::move(kept));
  }

  /// By their greatest members first.
  friend std::strong_ordering operator<=>(const Group& a, const Group& b);
  friend bool operator==(const Group& a, const Group& b) { return a.members() == b.members(); }

 private:
  static Group with_members(std::vector<Symmetry> members);

  std::shared_ptr<const std::vector<Symmetry>> members_;
};

}  // namespace truce
