// The draft of an entry for the OEIS, under the names of the fields of its form. An entry has more than the
// answer to one question, so this writer asks for the rest, as any user of the library would: a formula for
// terms, terms for a formula, and placements for the example.

#include <fmt/ranges.h>

#include <algorithm>
#include <set>
#include <sstream>

#include "base/text_stream.hpp"
#include "base/ticks.hpp"
#include "question/indices.hpp"
#include "question/paraphrase.hpp"
#include "syntax/text.hpp"
#include "truce/truce.hpp"
#include "write/markup.hpp"
#include "write/oeis_formula.hpp"
#include "write/text_board.hpp"

namespace truce {
namespace {

constexpr std::size_t longest_data = 260;
constexpr std::size_t entry_width = 76;

// The same for another command. Nothing if that lacks an option on which the answer depends.
std::optional<Question> asked_of(Command command, Question question) {
  for (std::string Question::*idle :
       {&Question::method, &Question::expect, &Question::read, &Question::merged_work})
    question.*idle = "";
  question.expect_text.reset();
  question.double_check = question.probability = false;
  question.command = command;
  const auto is_lacking = [&](const Option& option) {
    return is_given(option, question) && std::ranges::count(option.commands, command) == 0;
  };
  return std::ranges::any_of(options(), is_lacking) ? std::nullopt : std::optional(question);
}

Row picture_of(const Result& result) {
  TextStream out;
  write_text_board(out, *placement_in(result), result, false);
  Row lines;
  std::istringstream in(out.str());
  for (std::string line; std::getline(in, line);) lines.push_back("  " + line);
  return lines;
}

class OeisWriter final : public Writer {
 public:
  OeisWriter(const Question& question, std::ostream& out, const Context& context)
      : question_(question), out_(out), context_{context.threads, 0, context.memory}, note_(context.on_note) {
    context_.interrupt = context.interrupt;
    const Outline outline(question);
    if (question.command == Command::formula) {
      if (!outline.axes.empty())
        throw InputError("--format oeis drafts one entry, so formula takes no range with it");
      question_.n = "1..100";
      question_.armies = false;
      if (!question.armies && outline.sizes == Outline::Sizes::chosen && !has_any_of(question.pieces, "="))
        question_.k = outline.sense == Sense::most ? "max" : "min";
      question_ = asked_of(question.armies ? Command::armies : Command::count, question_).value();
    }
    offset_ = offset_of(question_, "oeis");
    axes_ = Outline(question_).axes_of_terms();
  }

  bool add(const Result& result) override {
    if (result.setting->board_number)
      throw InputError("an entry is one sequence, and the file holds several boards");
    if (const auto* formula = std::get_if<Formula>(&result.answer)) {
      if (formula->in_m_and_n) throw InputError("for an entry in m and n, use count with -m, -n and --read");
      formula_ = *formula;
      seek_terms();
      drop_if_refuted();
      is_from_formula_ = true;
      return true;
    }
    return keep(result);
  }

  void finish() override {
    if (terms_.empty()) return;
    constexpr std::size_t fewest_terms = 4;
    if (terms_.size() < fewest_terms && note_)
      note_(fmt::format("the OEIS wants at least {} terms, and this entry has {}", fewest_terms,
                        terms_.size()));
    if (!is_from_formula_) seek_formula();
    const bool is_table = axes_.size() == 2;
    const Outline outline(question_);
    long length = 0;
    const bool is_regular =
        std::ranges::all_of(rows_, [&](const auto& row) { return std::ssize(row.second) == ++length; });
    const bool is_tabl =
        outline.order == Outline::Order::antidiagonals || (outline.is_triangle && is_regular);
    const auto large = std::ranges::find_if(terms_, [](const Integer& term) { return abs(term) > 1; });
    field("NAME", name_of_sequence(question_, !is_regular));
    field("DATA", data_);
    field("OFFSET", fmt::format("{},{}", offset_, large == terms_.end() ? 1 : large - terms_.begin() + 1));
    field("COMMENTS", comments());
    field("LINKS", formula_ ? signature_link(*formula_) : "");
    field("FORMULA", formula_ ? fmt::format("{}", fmt::join(formula_lines(*formula_, offset_), "\n")) : "");
    field("EXAMPLE", is_table ? table() : example());
    // The OEIS wants no program that rests on a conjecture.
    const auto code = [&](const char* label, Language language) {
      const std::optional<std::string> text =
          formula_ && formula_->proved ? code_of(*formula_, language, is_table ? 'T' : 'a') : std::nullopt;
      return text ? label + *text : "";
    };
    field("MATHEMATICA", code("", Language::mathematica));
    field("PROG", code("(PARI) ", Language::pari) + code("(SageMath)\n", Language::sage) + "(Shell) " +
                      command_line(question_));
    const bool is_easy = formula_ && formula_->proved && (formula_->expression || formula_->recurrence);
    field("KEYWORD", fmt::format("{}{}{}", std::ranges::min(terms_) < 0 ? "sign" : "nonn",
                                 !is_table ? ""
                                 : is_tabl ? ",tabl"
                                           : ",tabf",
                                 is_easy ? ",easy" : ""));
  }

 private:
  static constexpr double seconds_for_more = 10;

  bool keep(const Result& result) {
    const std::optional<std::vector<Integer>> terms = terms_of(result);
    if (!terms) {
      note_end_of_sequence(result, note_);
      return false;
    }
    if (terms_.empty() && !axes_.empty()) offset_ = index_of(result, axes_[0]).value_or(offset_);
    for (long k = 0; const Integer& term : *terms) {
      if (axes_.size() == 2)
        rows_[*index_of(result, axes_[0])][index_of(result, axes_[1]).value_or(k++)] = term;
      const std::string next = (data_.empty() ? "" : ", ") + term.get_str();
      is_data_full_ = is_data_full_ || (!data_.empty() && data_.size() + next.size() > longest_data);
      if (!is_data_full_) data_ += next;
      terms_.push_back(term);
    }
    constexpr long widest_example = 8;
    const bool is_small = result.setting->rows <= widest_example && result.setting->columns <= widest_example;
    // The example is the first count of several placements, or the last optimum on a small board.
    const bool is_better = bounds_in(result) != nullptr ? placement_in(result) != nullptr
                                                        : !example_ || terms_of(*example_)->at(0) < 2;
    if (is_small && is_better && terms->size() == 1) example_ = result;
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
    if (terms_.empty())
      throw InputError("no term could be worked out for the entry; count or armies says why");
    question_.n = fmt::format("{}..{}", offset_, offset_ + std::ranges::count(data_, ','));
  }

  void drop_if_refuted() {
    if (!formula_ || (formula_->in_m_and_n ? agrees(*formula_, rows_) : agrees(*formula_, offset_, terms_)))
      return;
    if (formula_->proved) throw InternalError("a proved formula disagrees with a term");
    formula_.reset();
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
      formula_ = *formula;
      return false;
    });
    drop_if_refuted();
    if (!formula_ && note_)
      note_("the entry has no formula; truce formula says why, and may be given longer");
  }

  [[nodiscard]] std::string comments() const {
    std::string text = question_.command == Command::armies
                           ? "Armies are peaceable if no piece attacks one of another army.\n"
                           : "";
    if (!formula_) return text;
    text += (formula_->proved ? "Proof of the formulas: " : "The conjectures are not proved. ") +
            formula_->argument;
    if (formula_->generating_function && has_terms_before(*formula_->generating_function, offset_))
      text += "\nThe g.f. includes the values before the offset, from n = 0.";
    return text;
  }

  [[nodiscard]] std::string table() const {
    constexpr std::size_t most_rows = 8;
    const bool is_array = !Outline(question_).is_triangle;
    const bool is_corner =
        Outline(question_).order == Outline::Order::antidiagonals;  // whose last rows are short
    for (std::size_t size = std::min(most_rows, is_corner ? (rows_.size() + 1) / 2 : most_rows);; --size) {
      const auto end = std::next(rows_.begin(), static_cast<long>(std::min(size, rows_.size())));
      std::set<long> columns;
      for (auto row = rows_.begin(); row != end; ++row) {
        for (const auto& [column, term] : row->second) columns.insert(column);
      }
      if (is_array && columns.size() > size)
        columns.erase(std::next(columns.begin(), static_cast<long>(size)), columns.end());
      std::vector<Row> rows{{fmt::format("  {}\\{} |", axes_[0], axes_[1])}};
      for (const long column : columns) rows[0].push_back(std::to_string(column));
      for (auto row = rows_.begin(); row != end; ++row) {
        Row& line = rows.emplace_back(Row{fmt::format("{} |", row->first)});
        for (const long column : columns)
          line.push_back(row->second.contains(column) ? row->second.at(column).get_str() : "");
      }
      TextStream out;
      write_table(Markup::text, out, rows);
      if (size == 1 || out.str().find('\n') <= entry_width)
        return fmt::format("The {} begins:\n{}  ...", is_array ? "array" : "triangle", out.str());
    }
  }

  [[nodiscard]] std::string example() const {
    constexpr long most_shown = 8;
    if (!example_) return "";
    const Integer term = terms_of(*example_)->at(0);
    const std::string claim = fmt::format(
        "a({}) = {}", index_of(*example_, axes_.empty() ? 'n' : axes_[0]).value_or(0), term.get_str());
    std::vector<Row> boards;
    if (placement_in(*example_) != nullptr) boards.push_back(picture_of(*example_));
    Question one = question_;
    for (const auto& [axis, value] : indices_in(*example_->setting))
      (axis == 'm' ? one.m : axis == 'n' ? one.n : one.k) = std::to_string(value);
    one.limit = std::to_string(most_shown);
    if (question_.command == Command::count) {
      ask(asked_of(Command::list, one), [&](const Result& result) {
        if (placement_in(result) != nullptr) boards.push_back(picture_of(result));
        return true;
      });
    }
    std::erase(boards, Row());
    if (boards.empty()) return "";
    const bool is_count = bounds_in(*example_) == nullptr || question_.count;
    return fmt::format("{}{}:\n{}", claim,
                       !is_count               ? ", as in this placement"
                       : term == boards.size() ? ". The placements are"
                                               : ". Among the placements are",
                       side_by_side(boards, entry_width));
  }

  void field(const char* name, std::string_view text) {
    if (!text.empty())
      out_ << (name == std::string_view("NAME") ? "" : "\n") << name << '\n' << trimmed(text, "\n") << '\n';
  }

  Question question_;  // for the terms
  std::ostream& out_;
  Context context_;
  std::function<void(const std::string&)> note_;
  long offset_ = 0;
  std::string axes_;
  std::vector<Integer> terms_;
  std::map<long, std::map<long, Integer>> rows_;
  std::string data_;
  bool is_data_full_ = false;
  bool is_from_formula_ = false;
  std::optional<Formula> formula_;
  std::optional<Result> example_;
};

}  // namespace

std::unique_ptr<Writer> make_oeis_writer(const Question& question, std::ostream& out,
                                         const Context& context) {
  return std::make_unique<OeisWriter>(question, out, context);
}

}  // namespace truce
