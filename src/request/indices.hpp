// Enumerates the values of m, n, k and c for which a question wants a result.
#pragma once

#include <functional>
#include <optional>

#include "request/request.hpp"
#include "truce/result.hpp"

namespace truce {

class Indices {
 public:
  /// With `--read`, this variable is a result's index in the one sequence.
  static constexpr char term = 'i';

  /// The request must outlive it. Throws InputError if a range is wrong.
  explicit Indices(const Request& request);

  /// Visits the values for each result until `visit` returns false. k is among them only if `-k` is a range,
  /// and c only with `--read`: `armies` goes through its numbers of armies itself, since they share work.
  void for_each(const std::function<bool(const Variables&)>& visit) const;
  /// Whether the question asks for just these values of m, n and k.
  [[nodiscard]] bool has(const Variables& variables) const;
  [[nodiscard]] std::size_t values_of_n() const;
  /// The first value of the first axis, which is the first index of a sequence. Nothing if there is no axis.
  /// Throws InputError if a range has gaps.
  [[nodiscard]] std::optional<long> first() const;

 private:
  [[nodiscard]] std::vector<long> values_of(char axis, const Variables& outer) const;
  bool complete(Variables variables, const std::function<bool(const Variables&)>& visit) const;

  const Request& request_;
  std::string axes_;  // those to which `for_each` gives values
};

/// The values of m, n and k that a result is for.
Variables indices_in(const Setting& setting);
void set_indices(Setting& setting, const Variables& variables);
/// Such as "m = 2, n = 5".
std::string words_of_indices(const Variables& variables);

}  // namespace truce
