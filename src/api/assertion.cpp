#include "api/assertion.hpp"

#include <fmt/format.h>

#include <sstream>

#include "api/saved_check.hpp"
#include "write/writers.hpp"

namespace truce {
namespace {

void require_that(bool holds, const std::string& otherwise) {
  if (!holds) throw InputError(otherwise);
}

// A reader may go by any of these keys, so each must follow from the question, the bounds and the placement.
void require_consistent(const SavedResult& saved, const Board& board) {
  const Question& question = saved.question;
  require_that(Indices(question).has(saved.indices()),
               "its n is not one that its question asks for, or its m or k is not");
  require_that(saved.rows == board.rows && saved.columns == board.columns,
               "its rows and columns are not those of its question");
  require_that(saved.geometry == board.kind(), "its geometry is not that of its question");
  const bool is_proved = saved.lower == saved.upper;
  require_that(saved.status == (is_proved ? "proved" : "bounded") ||
                   (is_proved && question.count && !saved.has_count && saved.status == "stopped"),
               "its status does not follow from its bounds");
  long pieces = 0;
  for (const std::vector<Square>& group : saved.placement.value_or(Placement())) pieces += std::ssize(group);
  const bool counts_pieces = Outline(question).measure == Measure::pieces;
  require_that(
      !saved.k || (counts_pieces ? saved.k == saved.lower && saved.k == saved.upper : saved.k == pieces),
      "its k is not that of its answer");
  require_that(
      saved.cells.empty() || (saved.placement && saved.cells == cells_in_json(*saved.placement, board)),
      "its cells are not those of its placement");
  require_that(question.part.empty(), "it has bounds, and its question is only a part");
  require_that(!saved.colors || question.command == Command::armies, "it has colors, which only armies have");
  if (saved.has_count || (saved.verdict + saved.expected + question.expect).empty()) return;
  require_that(!question.expect.empty(), "it has a verdict, and its question expects nothing");
  Variables variables = saved.indices();
  if (saved.colors) variables['c'] = *saved.colors;
  const Claim claim = ClaimReader(question).at(variables);
  const Bounds bounds{saved.lower.value_or(0), saved.upper.value_or(0)};
  const Verdict verdict = claim.verdict(saved.lower ? &bounds : nullptr, saved.fits == false);
  require_that(saved.expected == claim.text && saved.verdict == name_of(verdict),
               "its verdict does not follow from its bounds");
}

}  // namespace

Assertion assertion_of(const SavedResult& saved) {
  const Question& question = saved.question;
  const bool is_armies = question.command == Command::armies;
  if ((!is_armies && question.command != Command::max && question.command != Command::min) || question.list)
    throw Halt{"only the bounds of armies, max and min have certificates"};
  if (!saved.lower && !saved.upper && !saved.fits) throw Halt{"it claims nothing"};
  const bool is_least = question.command == Command::min;
  const std::optional<long> reached = is_least ? saved.upper : saved.lower;
  std::optional<Thesis> thesis;
  std::optional<Placement> groups = saved.placement;
  std::string subject;
  Board board;
  if (is_armies) {
    const MusterReader reader(question);
    board = reader.board_at(saved.indices());
    const Muster muster = muster_of(saved, reader, board);
    thesis.emplace(muster);
    subject = reader.describe(muster, board);
    if (groups && std::ssize(*groups) == muster.armies())
      groups = muster.with_size(std::max(0L, reached.value_or(0))).by_group(*groups);
  } else {
    const QueryReader reader(question);
    const Instance asked = reader.at(saved.indices());
    board = asked.query.problem.board;
    thesis = thesis_of(asked, question);
    subject = reader.describe(asked);
  }
  const bool has_bounds = thesis->has_value() && saved.fits != false;
  require_that(saved.lower.has_value() == has_bounds && saved.upper.has_value() == has_bounds &&
                   groups.has_value() == (saved.fits != false),
               "its bounds and its placement are not those of an answer to its question");
  if (groups) {
    const Check check = std::get<Check>(check_saved(saved).answer);
    require_that(check.passed, check.faults.empty() ? "its placement breaks the rules" : check.faults[0]);
  }
  require_consistent(saved, board);
  std::istringstream own(thesis->words() + (groups ? thesis->placement(*groups) : "") + "end");
  const verifier::Finding finding = verifier::verify(own, "", ScopedLimits::poll);
  require_that(!has_bounds || finding.reached == reached,
               "its placement does not have the value that it claims");
  Assertion assertion{subject, finding.question, is_least, {}, finding.reached};
  if (saved.fits == false) assertion.target = Target();
  if (has_bounds)
    assertion.target =
        Target{is_least ? std::max(*saved.lower, -(1L << 62)) - 1 : std::min(*saved.upper, 1L << 62) + 1};
  return assertion;
}

}  // namespace truce
