// Drafts an OEIS entry (--format oeis). An entry holds more than the answer to one question, so this writer
// asks the library for the rest: a formula for terms, terms for a formula, and placements for the example.

#include <fmt/format.h>

#include <algorithm>

#include "api/output.hpp"
#include "base/ticks.hpp"
#include "question/parse.hpp"
#include "request/indices.hpp"
#include "request/options.hpp"
#include "truce/truce.hpp"
#include "write/oeis_entry.hpp"
#include "write/oeis_formula.hpp"

namespace truce {
namespace {

constexpr std::size_t longest_data = 260;

// The same question for another command, or nothing if that command lacks an option that affects the answer.
std::optional<Question> asked_of(Command command, Question question) {
  for (std::string Question::*idle :
       {&Question::method, &Question::expect, &Question::read, &Question::merged_work})
    question.*idle = "";
  question.expect_text.reset();
  question.double_check = question.probability = false;
  question.command = command;
  const auto is_lacking = [&](const Option& option) {
    return is_given(option, question) && !takes(command, option);
  };
  return std::ranges::any_of(options(), is_lacking) ? std::nullopt : std::optional(question);
}

class OeisWriter final : public Writer {
 public:
  OeisWriter(const Request& request, std::ostream& out, const Context& context)
      : question_(request.question),
        out_(out),
        context_{context.threads, 0, context.memory},
        note_(context.on_note) {
    context_.interrupt = context.interrupt;
    const Question& question = request.question;
    if (question.command == Command::formula) {
      if (!request.axes.empty())
        throw InputError("--format oeis drafts one entry, so formula takes no range with it");
      question_.n = "1..100";
      question_.armies = false;
      if (!question.armies && request.sizes == Request::Sizes::chosen)
        question_.k = request.sense == Sense::most ? "max" : "min";
      question_ = asked_of(question.armies ? Command::armies : Command::count, question_).value();
    }
    entry_.request = parse(question_);
    entry_.offset = offset_of(*entry_.request, "oeis");
    axes_ = entry_.request->axes_of_terms();
  }

  bool add(const Result& result) override {
    if (result.setting->board_number)
      throw InputError("an entry is one sequence, and the file holds several boards");
    if (const auto* formula = std::get_if<Formula>(&result.answer)) {
      if (formula->in_m_and_n) throw InputError("for an entry in m and n, use count with -m, -n and --read");
      entry_.formula = *formula;
      seek_terms();
      drop_if_refuted();
      is_from_formula_ = true;
      return true;
    }
    return keep(result);
  }

  void finish() override {
    if (entry_.terms.empty()) return;
    constexpr std::size_t fewest_terms = 4;
    if (entry_.terms.size() < fewest_terms && note_)
      note_(fmt::format("the OEIS wants at least {} terms, and this entry has {}", fewest_terms,
                        entry_.terms.size()));
    if (!is_from_formula_) seek_formula();
    if (entry_.example && axes_.size() < 2) seek_placements();
    write_entry(entry_, out_);
  }

 private:
  static constexpr double seconds_for_more = 10;

  bool keep(const Result& result) {
    const std::optional<std::vector<Integer>> terms = terms_of(result);
    if (!terms) {
      note_end_of_sequence(result, note_);
      return false;
    }
    if (entry_.terms.empty() && !axes_.empty())
      entry_.offset = index_of(result, axes_[0]).value_or(entry_.offset);
    for (long k = 0; const Integer& term : *terms) {
      if (axes_.size() == 2)
        entry_.rows[*index_of(result, axes_[0])][index_of(result, axes_[1]).value_or(k++)] = term;
      const std::string next = (entry_.data.empty() ? "" : ", ") + term.get_str();
      is_data_full_ =
          is_data_full_ || (!entry_.data.empty() && entry_.data.size() + next.size() > longest_data);
      if (!is_data_full_) entry_.data += next;
      entry_.terms.push_back(term);
    }
    constexpr long widest_example = 8;
    const bool is_small = result.setting->rows <= widest_example && result.setting->columns <= widest_example;
    // The example is the first count of several placements, or the last optimum on a small board.
    const bool is_better = bounds_in(result) != nullptr
                               ? placement_in(result) != nullptr
                               : !entry_.example || terms_of(*entry_.example)->at(0) < 2;
    if (is_small && is_better && terms->size() == 1) entry_.example = result;
    return true;
  }

  // A further question may well have no answer, and the entry then does without.
  void ask(const std::optional<Question>& question, const Sink& sink) const try {
    const Budget budget(ticks_in(seconds_for_more), Budget::Link::separate);
    if (question)
      answer(*question, context_, [&](const Result& result) { return sink(result) && !Budget::is_spent(); });
  } catch (const InputError&) {  // NOLINT(bugprone-empty-catch)
  }

  // The sequence starts at the first n that gives a board and a number of pieces.
  void seek_terms() {
    constexpr long latest_start = 2000;
    bool has_result = false;
    for (long first = 1; !has_result && first <= latest_start; ++first) {
      question_.n = fmt::format("{}..{}", first, first + longest_data);
      ask(question_, [&](const Result& term) {
        has_result = true;
        return keep(term) && !is_data_full_;
      });
    }
    if (entry_.terms.empty())
      throw InputError("no term could be worked out for the entry; count or armies says why");
    question_.n = fmt::format("{}..{}", entry_.offset, entry_.offset + std::ranges::count(entry_.data, ','));
    entry_.request = parse(question_);
  }

  void drop_if_refuted() {
    if (!entry_.formula ||
        (entry_.formula->in_m_and_n ? agrees(*entry_.formula, entry_.rows)
                                    : agrees(*entry_.formula, entry_.offset, entry_.terms)))
      return;
    if (entry_.formula->proved) throw InternalError("a proved formula disagrees with a term");
    entry_.formula.reset();
    if (note_) note_("a formula fits the first terms but not the later ones, so the entry leaves it out");
  }

  void seek_formula() {
    if ((axes_ != "n" && axes_ != "mn") || question_.command == Command::max ||
        question_.command == Command::min)
      return;
    Question general = question_;
    general.n.clear();
    if (axes_ == "mn") general.m.clear();
    general.armies = general.command == Command::armies;
    ask(asked_of(Command::formula, general), [&](const Result& result) {
      const auto* formula = std::get_if<Formula>(&result.answer);
      const bool fits = formula != nullptr && formula->in_m_and_n == (axes_ == "mn");
      if (!fits) return false;
      entry_.formula = *formula;
      return false;
    });
    drop_if_refuted();
    if (!entry_.formula && note_)
      note_("the entry has no formula; truce formula says why, and may be given longer");
  }

  void seek_placements() {
    const auto keep_placed = [&](const Result& result) {
      if (placement_in(result) != nullptr) entry_.pictured.push_back(result);
      return true;
    };
    keep_placed(*entry_.example);
    Question one = question_;
    for (const auto& [axis, value] : indices_in(*entry_.example->setting))
      (axis == 'm' ? one.m : axis == 'n' ? one.n : one.k) = std::to_string(value);
    one.limit = "8";
    if (question_.command == Command::count) ask(asked_of(Command::list, one), keep_placed);
  }

  Question question_;  // for the terms
  std::ostream& out_;
  Context context_;
  std::function<void(const std::string&)> note_;
  OeisEntry entry_;
  std::string axes_;
  bool is_data_full_ = false;
  bool is_from_formula_ = false;
};

}  // namespace

std::unique_ptr<Writer> make_oeis_writer(const Request& request, std::ostream& out, const Context& context) {
  return std::make_unique<OeisWriter>(request, out, context);
}

}  // namespace truce
