#include "heuristics/weighting.hpp"

#include <memory>

#include "heuristics/covering.hpp"
#include "heuristics/repair.hpp"

namespace truce::heuristics {
namespace {

template <class Search>
Improver started(const pb::Minimisation& problem, Random random, const Values* start) {
  const auto search = std::make_shared<Search>(problem, random);
  if (start != nullptr) search->start_from(*start);
  return std::bind_front(&Search::improve, search);
}

}  // namespace

Improver weighting_search(const pb::Minimisation& problem, Random random, const Values* start) {
  return (Covering::applies(problem) ? started<Covering> : started<Repair>)(problem, random, start);
}

}  // namespace truce::heuristics
