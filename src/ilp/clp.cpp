#include "ilp/clp.hpp"

#include <coin/ClpDualRowSteepest.hpp>
#include <coin/ClpEventHandler.hpp>
#include <coin/ClpFactorization.hpp>
#include <coin/ClpSimplex.hpp>

#include <algorithm>
#include <cmath>

namespace truce::ilp {
namespace {

// Counts the work of each iteration, and stops Clp when the run does. No exception may pass through Clp.
class Watcher final : public ClpEventHandler {
 public:
  const Run* run = nullptr;

  int event(Event kind) override {
    constexpr int goes_on = -1;
    if (kind != endOfIteration) return goes_on;
    const ClpFactorization& factors = *model_->factorization();
    const Ticks dense = factors.numberDense();
    Budget::charge(400 + 2 * model_->numberRows() + model_->numberColumns() + model_->getNumElements() / 4 +
                   3 * (factors.numberElementsL() + factors.numberElementsU()) / 2 + dense * dense);
    return run->should_stop() ? 0 : goes_on;
  }
  [[nodiscard]] ClpEventHandler* clone() const override { return new Watcher(*this); }
};

}  // namespace

Simplex::Simplex(const std::vector<long>& charges) : model_(std::make_unique<ClpSimplex>()) {
  const auto variables = static_cast<int>(charges.size() / 2);
  for (const long charge : charges) unit_ = std::max(unit_, static_cast<double>(charge) / 1024);
  model_->setLogLevel(0);
  const std::vector<CoinBigIndex> empty_columns(variables + 1);
  model_->loadProblem(variables, 0, empty_columns.data(), nullptr, nullptr, nullptr, nullptr, nullptr,
                      nullptr, nullptr);
  for (int variable = 0; variable < variables; ++variable) {
    const long if_false = charges[pb::literal_of(variable, false)];
    model_->setObjectiveCoefficient(
        variable, static_cast<double>(charges[pb::literal_of(variable)] - if_false) / unit_);
    model_->setColumnBounds(variable, 0, 1);
    constant_ += static_cast<double>(if_false);
  }
  model_->scaling(0);
  model_->setPerturbation(50);  // always, since these programmes are highly degenerate
  ClpDualRowSteepest exact_weights(1);
  model_->setDualRowPivotAlgorithm(exact_weights);
  const Watcher watcher;
  model_->passInEventHandler(&watcher);
}

Simplex::Simplex(const Simplex& other)
    : model_(std::make_unique<ClpSimplex>(*other.model_)), unit_(other.unit_), constant_(other.constant_) {
  model_->eventHandler()->setSimplex(model_.get());
}

Simplex::~Simplex() = default;

void Simplex::add_rows(std::span<const pb::Constraint> rows) {
  if (rows.empty()) return;
  std::vector<CoinBigIndex> starts{0};
  std::vector<int> columns;
  std::vector<double> entries;
  std::vector<double> degrees;
  for (const pb::Constraint& row : rows) {
    long degree = row.degree;
    for (const auto& [literal, weight] : row.terms) {
      columns.push_back(pb::variable_of(literal));
      entries.push_back(static_cast<double>(pb::value_of(literal) ? weight : -weight));
      degree -= pb::value_of(literal) ? 0 : weight;
    }
    starts.push_back(static_cast<CoinBigIndex>(columns.size()));
    degrees.push_back(static_cast<double>(degree));
  }
  const ScopedLimits none(nullptr);
  model_->addRows(static_cast<int>(rows.size()), degrees.data(), nullptr, starts.data(), columns.data(),
                  entries.data());
  model_->setFactorizationFrequency(std::clamp(model_->numberRows() / 6, 50, 200));
  Budget::charge(4 * model_->getNumElements());
  has_new_basis_ = true;
}

void Simplex::add_row(std::span<const double> factors, double least) {
  std::vector<int> columns;
  std::vector<double> entries;
  for (int column = 0; column < std::ssize(factors); ++column) {
    if (std::abs(factors[column]) < 1e-9) continue;
    columns.push_back(column);
    entries.push_back(factors[column]);
  }
  const ScopedLimits none(nullptr);
  model_->addRow(static_cast<int>(columns.size()), columns.data(), entries.data(), least);
  Budget::charge(model_->getNumElements());
  has_new_basis_ = true;
}

void Simplex::remove_rows(const std::vector<int>& rows) {
  const ScopedLimits none(nullptr);
  model_->deleteRows(static_cast<int>(rows.size()), rows.data());
  has_new_basis_ = true;
}

void Simplex::set_range(int variable, bool least, bool most) {
  model_->setColumnBounds(variable, least ? 1 : 0, most ? 1 : 0);
}

Simplex::Outcome Simplex::solve(double most_cost, int most_iterations, const Run& run) {
  // Clp's options, from ClpModel.hpp and ClpSimplex.hpp.
  constexpr unsigned makes_rays = 32 | 2097152;
  constexpr unsigned skips_checks = 128 | 1024 | 2048 | 4096;
  constexpr int keeps_work = 1;
  constexpr int reuses_work = 2 | 4;
  {
    const ScopedLimits none(nullptr);
    static_cast<Watcher*>(model_->eventHandler())->run = &run;
    model_->setSpecialOptions(makes_rays | skips_checks);
    model_->setMaximumIterations(most_iterations);
    model_->setDualObjectiveLimit((most_cost - constant_) / unit_);
    model_->dual(0, keeps_work | (std::exchange(has_new_basis_, false) ? 0 : reuses_work));
  }
  tick(4000 + 30 * (model_->numberRows() + model_->numberColumns()) + 4 * model_->getNumElements());
  run.poll();
  if (model_->isProvenOptimal()) return Outcome::optimal;
  return model_->status() == 1 && model_->rayExists() ? Outcome::infeasible : Outcome::unfinished;
}

double Simplex::cost() const {
  return constant_ + unit_ * model_->objectiveValue();
}

std::span<const double> Simplex::point() const {
  return {model_->primalColumnSolution(), static_cast<std::size_t>(model_->numberColumns())};
}

std::vector<double> Simplex::duals() const {
  std::vector<double> duals(model_->dualRowSolution(), model_->dualRowSolution() + model_->numberRows());
  for (double& dual : duals) dual *= unit_;
  return duals;
}

std::vector<double> Simplex::ray() const {
  const double* ray = model_->internalRay();
  return {ray, ray + (ray != nullptr ? model_->numberRows() : 0)};
}

bool Simplex::is_slack(int row) const {
  return model_->getRowStatus(row) == ClpSimplex::basic;
}

Simplex::Basis Simplex::basis() const {
  return {model_->statusArray(), model_->statusArray() + model_->numberColumns() + model_->numberRows()};
}

void Simplex::set_basis(const Basis& basis) {
  std::fill(std::ranges::copy(basis, model_->statusArray()).out,
            model_->statusArray() + model_->numberColumns() + model_->numberRows(), ClpSimplex::basic);
  has_new_basis_ = true;
}

}  // namespace truce::ilp
