// The interface to the linear-programming solver, Clp. It works in floating point, so nothing that it returns
// is trusted: dual_bound.hpp turns its duals into a bound.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "pb/formula.hpp"
#include "run/run.hpp"

class ClpSimplex;

namespace truce::ilp {

/// Minimises a linear cost of variables from 0 to 1, by the dual simplex method. Each solve starts from the
/// basis with which the last one ended.
class Simplex {
 public:
  enum class Outcome {
    optimal,
    infeasible,
    unfinished,  ///< it passed the limit on its cost or on its iterations, or it failed
  };
  using Basis = std::vector<unsigned char>;

  /// `charges` has an entry for each literal.
  explicit Simplex(const std::vector<long>& charges);
  Simplex(const Simplex& other);
  Simplex& operator=(const Simplex&) = delete;
  ~Simplex();

  void add_rows(std::span<const pb::Constraint> rows);
  /// Requires that the variables, times these factors, add up to at least `least`.
  void add_row(std::span<const double> factors, double least);
  /// The numbers must ascend.
  void remove_rows(const std::vector<int>& rows);
  void set_range(int variable, bool least, bool most);

  /// Throws Halt if the run stops.
  Outcome solve(double most_cost, int most_iterations, const Run& run);

  [[nodiscard]] double cost() const;
  [[nodiscard]] std::span<const double> point() const;
  /// The rate at which the cost rises with the degree of each row.
  [[nodiscard]] std::vector<double> duals() const;
  /// After `infeasible`, multipliers of the rows that should show it, up to their common sign. It may be
  /// empty.
  [[nodiscard]] std::vector<double> ray() const;
  [[nodiscard]] bool is_slack(int row) const;

  [[nodiscard]] Basis basis() const;
  /// Rows may have been added since the basis was taken, but none removed.
  void set_basis(const Basis& basis);

 private:
  std::unique_ptr<ClpSimplex> model_;
  double unit_ = 1;      // Clp's costs are the charges over this
  double constant_ = 0;  // the cost when every variable is 0
  bool has_new_basis_ = true;
};

}  // namespace truce::ilp
