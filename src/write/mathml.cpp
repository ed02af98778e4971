#include "write/mathml.hpp"

#include <algorithm>
#include <cctype>
#include <vector>

#include "write/markup.hpp"

namespace truce {
namespace {

std::string tagged(const std::string& name, const std::string& content) {
  return "<" + name + ">" + content + "</" + name + ">";
}

// Typeset mathematics, and the same without its outer brackets, for where its place already groups it.
struct Term {
  std::string whole;
  std::string bare;

  explicit Term(const std::string& content) : whole(content), bare(content) {}
  Term(const char* open, const std::string& content, const char* close) : bare(tagged("mrow", content)) {
    const std::string tag = content.find("<mfrac>") == std::string::npos ? "<mo stretchy=\"false\">" : "<mo>";
    whole = tagged("mrow", tag + open + "</mo>" + content + tag + close + "</mo>");
  }
};

class Typesetter {
 public:
  explicit Typesetter(std::string_view text) : text_(text) { std::erase(text_, ' '); }

  // Each with its sign. Anything unexpected is set as an operator, so that no text is lost.
  std::vector<std::string> terms(bool is_inner) {
    std::vector<std::string> found;
    while (at_ < text_.size() && !(is_inner && peek() == ')')) {
      std::string sign;
      if (!starts_atom()) {
        const char symbol = text_[at_++];
        const bool is_prefix = found.empty() || found.back().ends_with("</mo>");
        sign = std::string(is_prefix ? "<mo form=\"prefix\">" : "<mo form=\"infix\">") +
               (symbol == '-' ? "&#x2212;" : escaped(Markup::html, {symbol})) + "</mo>";
      }
      found.push_back(sign + (starts_atom() ? product() : ""));
    }
    return found;
  }

 private:
  [[nodiscard]] char peek() const { return at_ < text_.size() ? text_[at_] : '\0'; }
  [[nodiscard]] bool starts_atom() const {
    return peek() == '(' || std::isalnum(static_cast<unsigned char>(peek())) != 0;
  }
  bool accept(char symbol) { return peek() == symbol && ++at_ > 0; }

  std::string product() {
    Term left = power();
    while (peek() == '*' || peek() == '/') {
      const bool divides = text_[at_++] == '/';
      const char* times = std::isdigit(static_cast<unsigned char>(peek())) != 0
                              ? "<mo>&#x22c5;</mo>"
                              : "<mspace width=\"0.1em\"></mspace>";
      const Term right = power();
      left = Term(divides ? tagged("mfrac", left.bare + right.bare)
                          : tagged("mrow", left.whole + times + right.whole));
    }
    return left.whole;
  }

  Term power() {
    const Term base = atom();
    return accept('^') ? Term(tagged("msup", base.whole + power().bare)) : base;
  }

  std::string bracketed() {
    std::string content;
    for (const std::string& term : terms(true)) content += term;
    accept(')');
    return content;
  }

  Term atom() {
    if (accept('(')) return {"(", bracketed(), ")"};
    const std::size_t start = at_;
    const bool is_number = std::isdigit(static_cast<unsigned char>(peek())) != 0;
    while (starts_atom() && peek() != '(' && (std::isdigit(peek()) != 0) == is_number) ++at_;
    const std::string word = text_.substr(start, at_ - start);
    if (is_number || !accept('(')) return Term(tagged(is_number ? "mn" : "mi", word));
    const bool is_short = text_.find(')', at_) == at_ + 1;
    const Term arguments("(", bracketed(), ")");
    if (word == "floor") return Term(Term("&#x230a;", arguments.bare, "&#x230b;").whole);
    if (word == "factorial")
      return Term(tagged("mrow", (is_short ? arguments.bare : arguments.whole) + "<mo>!</mo>"));
    return Term(tagged("mrow", tagged("mi", word) + arguments.whole));
  }

  std::string text_;
  std::size_t at_ = 0;
};

}  // namespace

std::string mathml_of(std::string_view text) {
  std::string html;
  for (const std::string& term : Typesetter(text).terms(false)) {
    html += (html.empty() ? "" : "<wbr>") + ("<math displaystyle=\"true\">" + term + "</math>");
  }
  return html;
}

}  // namespace truce
