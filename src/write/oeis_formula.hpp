// Writes a formula in the OEIS's style, and checks it against an entry's terms.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "truce/result.hpp"

namespace truce {

/// Whether the formula gives these terms, from the index `first`, wherever it claims to hold. A conjecture
/// was fitted to the terms that were quick to find, and an entry may have more.
bool agrees(const Formula& formula, long first, const std::vector<Integer>& terms);
/// The same for a formula in m and n, and terms by m and then by n.
bool agrees(const Formula& formula, const std::map<long, std::map<long, Integer>>& rows);

/// The lines of the FORMULA field. No line refers to a term before the offset.
std::vector<std::string> formula_lines(const Formula& formula, long offset);
/// The link to the OEIS's index of linear recurrences, which takes only those that are proved. May be empty.
std::string signature_link(const Formula& formula);
bool has_terms_before(const GeneratingFunction& function, long offset);

}  // namespace truce
