// Joins a kernel to the tree.
#pragma once

#include "engines/bitsets/by_site.hpp"
#include "engines/bitsets/counting.hpp"
#include "engines/bitsets/listing.hpp"

namespace truce::bitsets {

template <class Kernel>
class SubtreeOf final : public Subtree {
  using Set = typename Kernel::Set;
  using Node = typename Kernel::Node;

 public:
  /// The kernel must outlive it.
  SubtreeOf(const Kernel& kernel, Node node) : kernel_(kernel), node_(std::move(node)) {}

  [[nodiscard]] bool keeps_order() const override { return kernel_.keeps_order(); }
  [[nodiscard]] bool grows_one_cluster() const override { return kernel_.grows_one_cluster(); }
  [[nodiscard]] Choices<WideSet> choices() const override {
    return {WideSet::from(node_.taken), WideSet::from(node_.free), node_.left};
  }
  [[nodiscard]] WideSet options(Ticks& work) const override {
    WorkTally<Set> tally;
    const Set sites = kernel_.options(node_, tally);
    work += tally.work;
    return WideSet::from(sites);
  }
  [[nodiscard]] Pointer without(const WideSet& sites) const override {
    Node rest = node_;
    rest.free -= Set::from(sites);
    return at(std::move(rest));
  }
  Pointer split_off(int site) override {
    node_.free.remove(site);
    Node child;
    return kernel_.take(node_, site, child) ? at(std::move(child)) : nullptr;
  }

  [[nodiscard]] Leaves count(Leaves none, const WideSet& orbit, int slice, int slices) const override {
    return CountingWalk(kernel_, std::move(none), Set::from(orbit), slice, slices).from(node_);
  }
  [[nodiscard]] Credits credit(Credits none, bool goes_below) const override {
    return CreditingWalk(kernel_, std::move(none), goes_below).from(node_);
  }
  std::list<Stretch> advance(Stretch& stretch) const override {
    std::list<Stretch> rest;
    advance_from(kernel_, node_, stretch, [&](Node& node, const Set& left) {
      rest.push_back({stretch.root, at(std::move(node)), WideSet::from(left)});
    });
    return rest;
  }

 private:
  [[nodiscard]] Pointer at(Node node) const { return std::make_unique<SubtreeOf>(kernel_, std::move(node)); }

  const Kernel& kernel_;
  Node node_;
};

}  // namespace truce::bitsets
