#include "question/claim.hpp"

#include <fmt/format.h>

#include "request/indices.hpp"
#include "syntax/text.hpp"
#include "truce/error.hpp"

namespace truce {
namespace {

std::pair<std::string, Expression> read_comparison(std::string_view text) {
  const std::string plain = plain_text(text);
  for (const std::string_view relation : {">=", "<=", ">", "<", "==", "="}) {
    if (plain.starts_with(relation)) {
      return {std::string(relation.starts_with('=') ? "" : relation),
              {plain.substr(relation.size()), "--expect", Expression::Syntax::number_with_k}};
    }
  }
  return {"", {plain, "--expect", Expression::Syntax::number_with_k}};
}

std::optional<Integer> integer_in(const std::string& word) {
  const std::size_t first = word.starts_with('-') ? 1 : 0;
  if (word.size() == first || word.find_first_not_of("0123456789", first) != std::string::npos)
    return std::nullopt;
  return Integer(word, 10);
}

}  // namespace

bool expect_names_a_file(std::string_view expect) {
  try {
    if (expect.find_first_of("<>=") != 0) read_comparison(expect);
    return false;
  } catch (const InputError&) {
    return true;
  }
}

std::map<long, Integer> read_bfile(const std::string& text, const std::string& name) {
  std::map<long, Integer> terms;
  int number = 0;
  for (const std::string& line : split(text, "\n")) {
    ++number;
    std::vector<std::string> words = split(plain_text(line.substr(0, line.find('#'))), " \t,;\"");
    std::erase(words, "");
    const bool is_heading =
        terms.empty() && !words.empty() && words[0].find_first_of("0123456789") != 0 && !integer_in(words[0]);
    if (words.empty() || is_heading) continue;
    const std::optional<Integer> index = integer_in(words[0]);
    const std::optional<Integer> value = words.size() == 2 ? integer_in(words[1]) : std::nullopt;
    if (!index || !value || !index->fits_slong_p()) {
      throw InputError(fmt::format("{}, line {}: {} is not an index and a whole number in plain digits", name,
                                   number, in_quotes(line)));
    }
    if (terms.emplace(index->get_si(), *value).first->second != *value) {
      throw InputError(
          fmt::format("{}, line {}: index {} already has another value", name, number, index->get_si()));
    }
  }
  if (terms.empty()) throw InputError(name + " is empty: a b-file has lines of an index and a value");
  return terms;
}

ClaimReader::ClaimReader(const Request& request) {
  const Question& question = request.question;
  if (question.expect_text) {
    const bool is_by_n = !question.n.empty() && !request.has_several('m') && !request.has_several('k');
    if (request.order != Request::Order::unsaid) {
      index_ = Indices::term;
    } else if (!is_by_n && (request.axes == "m" || request.axes == "k")) {
      index_ = request.axes[0];
    } else if (!is_by_n) {
      throw InputError(
          "--expect with a b-file needs -n as its one range, to say which terms to compare; for a table, add "
          "--read");
    }
    terms_ = read_bfile(*question.expect_text, question.expect);
    if (index_ != Indices::term) return;
    // The place of a term depends on all the rows before it.
    Indices(request).for_each([&](const Variables& first) {
      if (first.at(index_) == terms_.begin()->first) return false;
      throw InputError(
          fmt::format("{} starts at {}, and the first row here is {}; with --read they must agree",
                      question.expect, terms_.begin()->first, first.at(index_)));
    });
  } else {
    std::tie(relation_, expression_) = read_comparison(question.expect);
  }
}

Claim ClaimReader::at(const Variables& variables) const {
  const auto term = expression_ ? terms_.end() : terms_.find(variables.at(index_));
  if (!expression_ && term == terms_.end()) return {.text = "no term", .is_silent = true};
  const Rational value = expression_ ? expression_->value(variables) : Rational(term->second);
  const Integer floor = round_down(value);
  const Integer ceiling = -round_down(-value);
  Claim claim{(relation_.empty() ? "" : relation_ + " ") + value.get_str()};
  if (!relation_.starts_with('<')) claim.least = relation_ == ">" ? floor + 1 : ceiling;
  if (!relation_.starts_with('>')) claim.most = relation_ == "<" ? ceiling - 1 : floor;
  return claim;
}

Verdict Claim::verdict(const Integer& lower, const Integer& upper) const {
  if (is_silent) return Verdict::undecided;
  if ((least && upper < *least) || (most && lower > *most) || (least && most && *least > *most))
    return Verdict::fails;
  return (!least || lower >= *least) && (!most || upper <= *most) ? Verdict::holds : Verdict::undecided;
}

}  // namespace truce
