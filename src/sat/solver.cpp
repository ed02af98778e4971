#include "sat/solver.hpp"

#include <cadical.hpp>

#include <algorithm>
#include <cstdio>
#include <fstream>
#include <memory>

#include "run/parts.hpp"
#include "truce/error.hpp"

namespace truce::sat {
namespace {

constexpr int satisfiable = 10;
constexpr int unsatisfiable = 20;
constexpr double bytes_per_literal = 60;

class Solver final : CaDiCaL::Terminator {
 public:
  Solver(const Cnf& cnf, const Run& run, std::FILE* proof = nullptr)
      : variables_(cnf.variables()), run_(run) {
    solver_.set("quiet", 1);
    if (proof != nullptr) {
      solver_.set("binary", 0);
      solver_.trace_proof(proof, "proof");
    }
    // From version 3, a variable that has not been declared may be taken for the solver's own use.
    solver_.set("factor", 0);
    Pacer pacer(run);
    for (const int literal : cnf.stream()) {
      pacer.tick();
      solver_.add(literal);
    }
    solver_.connect_terminator(this);
  }
  Solver(const Solver&) = delete;
  Solver& operator=(const Solver&) = delete;
  ~Solver() override { solver_.disconnect_terminator(); }

  // Returns 0 if it runs out of conflicts or becomes moot.
  int solve(const Literals& assumptions, int conflicts = -1, std::function<bool()> moot = {}) {
    moot_ = std::move(moot);
    for (const int literal : assumptions) solver_.assume(literal);
    solver_.limit("conflicts", conflicts);
    const int outcome = solver_.solve();
    if (outcome != 0) return outcome;
    run_.poll();
    if (conflicts < 0 && !(moot_ && moot_())) throw InternalError("the SAT solver stopped without an answer");
    return 0;
  }

  std::optional<Model> model_if(int outcome) {
    if (outcome != satisfiable) return std::nullopt;
    Model model(variables_ + 1);
    for (int variable = 1; variable <= std::min(variables_, solver_.vars()); ++variable)
      model[variable] = solver_.val(variable) > 0;
    return model;
  }

 private:
  bool terminate() override { return run_.should_stop() || (moot_ && moot_()); }

  CaDiCaL::Solver solver_;
  int variables_;
  const Run& run_;
  std::function<bool()> moot_;
};

}  // namespace

std::optional<Model> solve(const Cnf& cnf, const Literals& splitters, Run& run) {
  constexpr int quick_conflicts = 50'000;
  constexpr std::size_t most_splitters = 7;
  run.need_memory(bytes_per_literal * static_cast<double>(cnf.stream().size()) * run.threads());
  // Each worker keeps its solver, and what that has learnt, from part to part.
  std::vector<std::unique_ptr<Solver>> solvers(run.threads());
  solvers[0] = std::make_unique<Solver>(cnf, run);
  if (const int outcome = solvers[0]->solve({}, quick_conflicts); outcome != 0)
    return solvers[0]->model_if(outcome);

  const std::size_t bits = std::min(splitters.size(), most_splitters);
  return first_witness(
      run, Fingerprint("sat", cnf.stream(), splitters), std::size_t{1} << bits, [&](const SearchPart& part) {
        std::unique_ptr<Solver>& solver = solvers[part.worker];
        if (!solver) solver = std::make_unique<Solver>(cnf, run);
        Literals cube;
        for (std::size_t i = 0; i < bits; ++i)
          cube.push_back((part.index >> (bits - 1 - i) & 1) != 0 ? -splitters[i] : splitters[i]);
        return solver->model_if(solver->solve(cube, -1, part.moot));
      });
}

std::optional<Model> solve_with_proof(const Cnf& cnf, const std::filesystem::path& stem, const Run& run) {
  run.need_memory(bytes_per_literal * static_cast<double>(cnf.stream().size()));
  const std::string cnf_path = stem.string() + ".cnf";
  const std::string proof_path = stem.string() + ".drat";
  const std::string unfinished = proof_path + ".tmp";
  const auto discard = [&](std::FILE* file) {
    std::fclose(file);
    std::remove(unfinished.c_str());
  };
  const std::unique_ptr<std::FILE, decltype(discard)> proof(std::fopen(unfinished.c_str(), "w"), discard);
  if (!proof) throw OutputError("cannot write " + proof_path);
  {
    Solver solver(cnf, run, proof.get());
    if (const int outcome = solver.solve({}); outcome != unsatisfiable) return solver.model_if(outcome);
  }
  std::ofstream formula(cnf_path);
  cnf.write_dimacs(formula);
  if (!formula.flush()) throw OutputError("cannot write " + cnf_path);
  if (std::fflush(proof.get()) != 0 || std::ferror(proof.get()) != 0 ||
      std::rename(unfinished.c_str(), proof_path.c_str()) != 0) {
    throw OutputError("cannot write " + proof_path);
  }
  return std::nullopt;
}

}  // namespace truce::sat
