// Expression trees for typeset mathematics. Text, LaTeX, MathML and code are all printed from them.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "truce/result.hpp"

namespace truce {

/// A stretch of typeset mathematics, before which a line may break.
struct Snippet {
  std::string printed;
  std::size_t length;  ///< about how many digits wide it is
};

/// The languages in which a formula can be printed as code.
enum class Language { pari, mathematica, sage };

struct Notation {
  enum class Kind {
    atom,        ///< a whole number without a sign, or a name
    sum,         ///< printed without spaces, as within a polynomial
    spaced_sum,  ///< printed with spaces round its signs
    negation,
    product,
    quotient,
    power,
    brackets,  ///< explicit ones; printing adds any others that the order of operations needs
    call,
  };

  Kind kind = Kind::atom;
  std::string name{};  ///< of an atom or a function
  std::vector<Notation> parts{};

  /// Parses numbers, names, + - * / ^, products such as 2n, brackets and calls of any function. Returns
  /// nothing for other text.
  static std::optional<Notation> parse(std::string_view text);

  [[nodiscard]] bool is_sum() const { return kind == Kind::sum || kind == Kind::spaced_sum; }
  [[nodiscard]] bool is_atom(std::string_view atom) const { return kind == Kind::atom && name == atom; }

  [[nodiscard]] std::string text() const;
  /// As the OEIS's style sheet has it, with `(n mod 2)`, `n!` and `ceiling`.
  [[nodiscard]] std::string oeis() const;
  [[nodiscard]] std::string latex() const;
  [[nodiscard]] std::string code(Language language) const;
  /// The same in stretches that fit a narrow line. A long fraction is written with a slash.
  [[nodiscard]] std::vector<Snippet> latex_snippets() const;
  [[nodiscard]] std::vector<Snippet> mathml_snippets() const;

  /// Converts to the text and LaTeX that a result holds.
  operator Math() const { return {text(), latex()}; }
};

/// Parses text that is known to be valid, such as "floor(n^2/6)". Throws InternalError if it is not.
Notation notation_of(std::string_view text);
Notation numeral_of(const Integer& number);

Notation negated(Notation term);
Notation bracketed(Notation inner);
Notation call_of(std::string function, std::vector<Notation> arguments);
/// The base alone if the exponent is 1.
Notation raised(Notation base, Notation exponent);
/// The top alone if the bottom is 1.
Notation quotient_of(Notation top, Notation bottom);
/// 0 if there are no terms.
Notation sum_of(std::vector<Notation> terms, Notation::Kind kind = Notation::Kind::spaced_sum);
/// 1 if there are no factors.
Notation product_of(std::vector<Notation> factors);

}  // namespace truce
