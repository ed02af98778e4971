// The top of the search tree, which is the same for every kernel.
//
// Symmetry saves work at the top of the tree. Placements are sorted by the first orbit of sites that they
// use, and by the subset of it that they use. Of subsets that are images of each other only one is searched.
// A cluster cannot start from a subset. It starts from one site of the orbit, and a placement with j sites
// there counts as the size of the orbit divided by j.
#pragma once

#include <list>
#include <memory>

#include "engines/bitsets/kernel.hpp"

namespace truce::bitsets {

using Permutation = std::vector<int>;
using WideSet = Bits<16>;  ///< as long as any kernel's set
constexpr int largest_orbit = 12;

struct Leaves;
struct Credits;
struct Stretch;

/// A node of some kernel, with all that is below it. Only the walks through it are compiled for each kernel.
class Subtree {
 public:
  using Pointer = std::unique_ptr<Subtree>;

  Subtree() = default;
  Subtree(const Subtree&) = delete;
  Subtree& operator=(const Subtree&) = delete;
  virtual ~Subtree() = default;

  [[nodiscard]] virtual bool keeps_order() const = 0;
  [[nodiscard]] virtual bool grows_one_cluster() const = 0;
  [[nodiscard]] virtual Choices<WideSet> choices() const = 0;
  [[nodiscard]] virtual WideSet options(Ticks& work) const = 0;
  [[nodiscard]] virtual Pointer without(const WideSet& sites) const = 0;
  /// Gives up the site, and returns the child that takes it. That is null if it has no placement.
  virtual Pointer split_off(int site) = 0;

  /// The walks of counting.hpp, by_site.hpp and listing.hpp.
  [[nodiscard]] virtual Leaves count(Leaves none, const WideSet& orbit, int slice, int slices) const = 0;
  [[nodiscard]] virtual Credits credit(Credits none, bool goes_below) const = 0;
  virtual std::list<Stretch> advance(Stretch& stretch) const = 0;
};

/// The sites, each a single piece, and the permutations of them that keep the placements.
struct Sites {
  std::vector<Site> all;
  std::vector<Permutation> symmetries;
};

struct Root {
  /// It stands for itself and some images. Those are made by one symmetry or none from each list, the last
  /// first.
  using Images = std::vector<std::vector<const Permutation*>>;

  std::shared_ptr<const Subtree> node;
  Images images{};
  WideSet orbit{};  ///< of a cluster's first site
};

class Tree {
 public:
  const Sites sites;
  const std::shared_ptr<const void> kernel;  ///< which the subtrees refer to
  const std::shared_ptr<const Subtree> top;
  std::vector<Root> roots;  ///< which with their images have each placement once

  Tree(Sites own_sites, std::shared_ptr<const void> own_kernel, Subtree::Pointer own_top);
  Tree(const Tree&) = delete;
  Tree& operator=(const Tree&) = delete;
  ~Tree() = default;

  /// One root that has every placement, and uses no symmetry.
  [[nodiscard]] std::vector<Root> whole() const { return {{top}}; }

  /// Estimates a count, from a sample of this many nodes at each depth.
  [[nodiscard]] double seconds_from(std::size_t sample) const;

 private:
  void add_roots(Root root, std::vector<const Permutation*> symmetries);
  void add_subsets(const Root& root, const std::vector<int>& orbit,
                   const std::vector<const Permutation*>& symmetries);
};

}  // namespace truce::bitsets
