// Reads the claim of `--expect`, against which results are tested. It is an expression, a comparison or a
// b-file, which is the OEIS's format for the terms of a sequence.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "base/expression.hpp"
#include "request/request.hpp"

namespace truce {

/// The claim for one result, as the range of integers that would satisfy it.
struct Claim {
  std::string text;
  std::optional<Integer> least{};
  std::optional<Integer> most{};
  bool is_silent = false;  ///< the claim is a b-file that lacks this term

  /// Judges the claim for a value that is known to lie from `lower` to `upper`.
  [[nodiscard]] Verdict verdict(const Integer& lower, const Integer& upper) const;
  /// The same for an optimum, which may have no bounds. If it `has_no_placement`, every claim fails.
  [[nodiscard]] Verdict verdict(const Bounds* bounds, bool has_no_placement) const {
    return bounds != nullptr  ? verdict(bounds->lower, bounds->upper)
           : has_no_placement ? Verdict::fails
                              : Verdict::undecided;
  }
};

class ClaimReader {
 public:
  /// The question must have a claim.
  explicit ClaimReader(const Request& request);

  [[nodiscard]] bool is_equation() const { return relation_.empty(); }
  [[nodiscard]] Claim at(const Variables& variables) const;

 private:
  std::string relation_;
  std::optional<Expression> expression_;
  std::map<long, Integer> terms_;
  char index_ = 'n';  // the variable that numbers those terms
};

/// The terms of an OEIS b-file: lines of an index and a value, and comments after #.
std::map<long, Integer> read_bfile(const std::string& text, const std::string& name);

}  // namespace truce
