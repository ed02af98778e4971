#include "question/validate.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "files/graph_file.hpp"
#include "question/board_reader.hpp"
#include "question/listed_squares.hpp"
#include "question/outline.hpp"
#include "question/paraphrase.hpp"
#include "syntax/pieces.hpp"
#include "syntax/text.hpp"
#include "truce/error.hpp"

namespace truce {
namespace {

void refuse_if(bool is_wrong, const char* why) {
  if (is_wrong) throw InputError(why);
}

void validate_armies(const Question& question) {
  refuse_if(question.up_to_symmetry && !question.count && !question.list,
            "--up-to-symmetry applies to armies only with --count or --list");
  refuse_if(!question.mod.empty() && !question.count, "--mod applies to armies only with --count");
  refuse_if(!question.mod.empty() && !question.expect.empty(),
            "--expect does not apply to armies with --mod");
  refuse_if(!question.limit.empty() && !question.list, "--limit applies to armies only with --list");
  refuse_if(
      question.list &&
          (question.count || question.double_check || !question.expect.empty() || !question.part.empty()),
      "--list gives the placements themselves, so --count, --expect, --double-check and --part do not apply");
  refuse_if(!question.expect.empty() && !question.count && Outline(question).asks_only_fit,
            "--expect needs a number to test: make one of --sizes max, or add --count");
}

// The size is the answer, unless something else is measured. Then the size may be given, or left free.
void require_one_aim(const Question& question) {
  using enum Outline::Sizes;
  const Outline outline(question);
  const std::string_view command = name_of(question.command);
  if (outline.measure != Measure::pieces) {
    if (outline.sizes == given || outline.sizes == chosen || outline.sizes == any) return;
    throw InputError(
        fmt::format("{} optimises one thing, so with --of or --weights a size is a number or any", command));
  }
  if (!question.k.empty())
    throw InputError(fmt::format(
        "{0} finds the number of pieces, and for one placement of {1} write: truce list ... -k {1} --limit 1",
        command, question.k));
  if (outline.sizes == given)
    throw InputError(fmt::format(
        "{0} takes one piece, without a number, or groups of which one is {0}, as in rook=2,knight={0}",
        command));
  if (outline.sizes != chosen && (outline.sizes == max) != (outline.sense == Sense::most))
    throw InputError(fmt::format("with {0}, the open group is written ={0}", command));
}

// Whether the letter stands in the text, other than in a word of the syntax or the name of a shape.
bool mentions(std::string_view text, char variable) {
  std::string rest = lower_case(plain_text(text.substr(text.find(':') + 1)));
  for (const std::string_view word : {"binomial", "column", "min", "max", "mod", "any", "and", "not"}) {
    for (std::size_t at = 0; (at = rest.find(word, at)) != std::string::npos;)
      rest.replace(at, word.size(), word.size(), ' ');
  }
  return rest.find(variable) != std::string::npos;
}

bool uses(const Question& question, char variable) {
  if (question.expect_text) return true;  // a b-file is looked up by the indices
  if (!question.board_text && !is_typed_fen(question) && mentions(question.board, variable)) return true;
  for (const Composition& composition : read_compositions(question.pieces)) {
    if (std::ranges::any_of(
            composition, [&](const PieceGroup& group) { return group.size && group.size->uses(variable); }))
      return true;
  }
  constexpr std::string_view expressions[] = {"J", "K", "C", "L", "RANGE", "SIZES", "CLAIM", "TEST"};
  return std::ranges::any_of(options(), [&](const Option& option) {
    return std::ranges::count(expressions, option.value) > 0 &&
           mentions(question.*std::get<0>(option.member), variable);
  });
}

}  // namespace

void validate(const Question& question) {
  for (const Option& option : options()) {
    if (is_given(option, question) && std::ranges::count(option.commands, question.command) == 0)
      throw InputError(fmt::format("{} does not apply to {}", flag_of(option), name_of(question.command)));
  }
  refuse_if(!question.vertex_labels.empty() && !names_a_graph(question.board),
            "vertex_labels are for a graph");
  refuse_if(question.expect_text && question.expect.empty(), "expect_text is for --expect");
  read_seed(question);
  if (question.command == Command::armies) validate_armies(question);
  if (question.command == Command::max || question.command == Command::min) require_one_aim(question);
}

std::uint64_t read_seed(const Question& question) {
  if (question.seed.empty()) return 0;
  const Integer seed = Expression(plain_text(question.seed), "--seed").whole_value({});
  refuse_if(!seed.fits_ulong_p(), "--seed must be from 0 to 2^64 - 1");
  return seed.get_ui();
}

void refuse_slips(const Question& question) {
  if (names_a_graph(question.board)) {
    refuse_if(question.complement && !(question.holes + question.walls).empty(),
              "on a graph, --complement swaps the edges and the non-edges, and takes no --holes or --walls");
  } else if (question.origin.empty()) {
    require_plain_pairs(question);
  }
  for (const auto& [variable, range] : {std::pair('m', question.m), {'n', question.n}}) {
    if (!range.empty() && !uses(question, variable))
      throw InputError(
          fmt::format("-{0} gives values to {0}, which nothing here uses; write the board as {1}, or for a "
                      "number of pieces use -k",
                      variable, variable == 'n' ? "n" : "mxn"));
  }
}

}  // namespace truce
