// The interface to the SAT solver, CaDiCaL. Hard formulas are split into cubes, which are solved in parallel.
#pragma once

#include <cstdio>
#include <memory>
#include <optional>
#include <vector>

#include "run/run.hpp"
#include "sat/cnf.hpp"

namespace truce::sat {

/// A model gives each variable a value that makes the formula true. Variables are numbered from 1.
using Model = std::vector<bool>;

/// Returns a model, or nothing if there is none. Throws Halt if the run stops first. A formula that is not
/// quickly decided is split into parts, one for each way to set the first few literals of `splitters`.
std::optional<Model> solve(const Cnf& cnf, const Literals& splitters, Run& run);

/// Returns true if there is no model, and has then written a DRAT proof of that. It works on one thread.
bool refute(const Cnf& cnf, std::FILE* proof, const Run& run);

/// Gives the models of a formula one after another, each with as much effort as the caller allows.
class Models {
 public:
  Models(const Cnf& cnf, const Run& run);
  ~Models();

  /// Returns a model, or nothing if there are no more, or if the solver first meets this many conflicts (dead
  /// ends in its search). `is_exhausted` tells which.
  std::optional<Model> next(int conflicts);
  [[nodiscard]] bool is_exhausted() const { return is_exhausted_; }
  /// Later models must satisfy this too.
  void add(const Literals& clause);

 private:
  struct State;
  std::unique_ptr<State> state_;
  bool is_exhausted_ = false;
};

}  // namespace truce::sat
