#include "sat/solver.hpp"

#include <cadical.hpp>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <memory>

#include "run/parts.hpp"
#include "truce/error.hpp"

namespace truce::sat {
namespace {

constexpr int satisfiable = 10;
constexpr int unsatisfiable = 20;
constexpr double bytes_per_literal = 60;
constexpr double bytes_per_variable = 250;
// This is for a small formula. The time grows about as the square root of the formula's length.
constexpr double seconds_per_conflict = 1.5e-5;

}  // namespace

// The solver's work is counted in conflicts, at each of which it learns one clause.
class Solver final : CaDiCaL::Terminator, CaDiCaL::Learner {
 public:
  Solver(const Cnf& cnf, const Run& run, std::FILE* proof = nullptr)
      : variables_(cnf.variables()),
        ticks_per_conflict_(ticks_in(seconds_per_conflict * std::sqrt(cnf.stream().size() / 1e4 + 1))),
        literals_(cnf.stream().size()),
        run_(run) {
    solver_.set("quiet", 1);
    if (proof != nullptr) {
      solver_.set("binary", 0);
      solver_.trace_proof(proof, "proof");
    }
    // From version 3, a variable that has not been declared may be taken for the solver's own use.
    solver_.set("factor", 0);
    const ScopedLimits none(nullptr);  // the solver cannot recover from an allocation that is refused
    if (!run.has_room_for(bytes_per_variable * variables_)) throw run.out_of_memory();
    for (std::size_t i = 0; i < cnf.stream().size(); ++i, tick(16)) {
      if (i % 1024 == 0) run.poll();
      solver_.add(cnf.stream()[i]);
    }
    solver_.connect_terminator(this);
    solver_.connect_learner(this);
  }
  Solver(const Solver&) = delete;
  Solver& operator=(const Solver&) = delete;
  ~Solver() override {
    solver_.disconnect_terminator();
    solver_.disconnect_learner();
  }

  // Returns `satisfiable` or `unsatisfiable`. It returns 0 instead if the solver meets this many conflicts
  // (dead ends in its search), or if `is_cancelled` says that the answer is no longer needed.
  int solve(int conflicts = -1, std::function<bool()> is_cancelled = {}) {
    const ScopedLimits none(nullptr);
    is_cancelled_ = std::move(is_cancelled);
    solver_.limit("conflicts", conflicts);
    tick(ticks_per_conflict_ + 8 * static_cast<Ticks>(variables_) + literals_);
    const int outcome = solver_.solve();
    if (outcome != 0) return outcome;
    run_.poll();
    if (conflicts < 0 && !(is_cancelled_ && is_cancelled_()))
      throw InternalError("the SAT solver stopped without an answer");
    return 0;
  }

  void add(const Literals& clause) {
    const ScopedLimits none(nullptr);
    literals_ += clause.size();
    tick(16 * clause.size());
    for (const int literal : clause) solver_.add(literal);
    solver_.add(0);
  }

  std::optional<Model> model_if(int outcome) {
    if (outcome != satisfiable) return std::nullopt;
    Model model(variables_ + 1);
    for (int variable = 1; variable <= std::min(variables_, solver_.vars()); ++variable)
      model[variable] = solver_.val(variable) > 0;
    return model;
  }

 private:
  bool terminate() override { return run_.should_stop() || (is_cancelled_ && is_cancelled_()); }
  bool learning(int /*size*/) override {
    Budget::charge(ticks_per_conflict_);
    return false;
  }
  void learn(int /*literal*/) override {}

  CaDiCaL::Solver solver_;
  int variables_;
  Ticks ticks_per_conflict_;
  Ticks literals_;  // in all the clauses, most of which each search must propagate
  const Run& run_;
  std::function<bool()> is_cancelled_;
};

struct Models::State {
  State(const Cnf& cnf, const Run& run) : solver(cnf, run) {}
  Solver solver;
};

Models::Models(const Cnf& cnf, const Run& run) : state_(std::make_unique<State>(cnf, run)) {}

Models::~Models() = default;

std::optional<Model> Models::next(int conflicts) {
  const int outcome = state_->solver.solve(conflicts);
  is_exhausted_ = outcome == unsatisfiable;
  return state_->solver.model_if(outcome);
}

void Models::add(const Literals& clause) {
  state_->solver.add(clause);
}

std::optional<Model> solve(const Cnf& cnf, const Literals& splitters, Run& run) {
  constexpr int quick_conflicts = 50'000;
  constexpr std::size_t most_splitters = 7;
  run.need_memory(bytes_per_literal * static_cast<double>(cnf.stream().size()) * run.threads());
  if (Solver solver(cnf, run); const int outcome = solver.solve(quick_conflicts))
    return solver.model_if(outcome);

  // Each part has a new solver, so that its work and its model do not depend on which thread takes it.
  const std::size_t bits = std::min(splitters.size(), most_splitters);
  return first_witness(
      run, Fingerprint("sat", cnf.stream(), splitters), std::size_t{1} << bits, [&](const SearchPart& part) {
        Solver solver(cnf, run);
        for (std::size_t i = 0; i < bits; ++i)
          solver.add({(part.index >> (bits - 1 - i) & 1) != 0 ? -splitters[i] : splitters[i]});
        return solver.model_if(solver.solve(-1, part.is_cancelled));
      });
}

bool refute(const Cnf& cnf, std::FILE* proof, const Run& run) {
  run.need_memory(bytes_per_literal * static_cast<double>(cnf.stream().size()));
  return Solver(cnf, run, proof).solve() == unsatisfiable;
}

}  // namespace truce::sat
