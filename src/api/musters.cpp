#include "api/musters.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "api/placements.hpp"
#include "check/claims.hpp"
#include "enumerate/list.hpp"
#include "optimise/best_placement.hpp"
#include "optimise/optimise.hpp"

namespace truce {
namespace {

// The letters of the pieces depend on the sizes, so they join the setting only once those are known.
void show_kinds(const Muster& sized, Result& result) {
  Setting setting = *result.setting;
  setting.kinds = kinds_of(sized);
  result.setting = std::make_shared<Setting>(std::move(setting));
}

Placement checked_by_army(const Muster& sized, const Placement& groups, const std::string& source) {
  const Watch none(nullptr);
  require_passed(check_placement({sized.problem}, groups), source);
  return sized.by_army(groups);
}

void for_each_placement(const Muster& sized, bool up_to_symmetry, const Run& run, const PlacementSink& sink) {
  const Group all = up_to_symmetry ? symmetries_of(sized.problem.board, Among::all) : Group();
  list_placements({sized.problem}, run, [&](const Placement& groups) {
    return (up_to_symmetry && !sized.is_first_of_its_class(groups, all)) || sink(groups);
  });
}

// A symmetry may exchange armies, which Burnside's lemma in count/ does not allow for. So classes are listed.
Integer count_of(const Muster& sized, bool up_to_symmetry, Planner& planner, Run& run) {
  if (!up_to_symmetry) return entry(count_query({sized.problem}, planner, run).tally, 0);
  Integer classes;
  for_each_placement(sized, true, run, [&](const Placement&) { return ++classes > 0; });
  return classes;
}

}  // namespace

void answer_muster(const Muster& muster, const Inquiry& inquiry, Run& run, Certifier& certifier,
                   Result& result) {
  const Question& question = *inquiry.question;
  const bool has_open_size = !muster.open_groups.empty();
  BestPlacement objective(
      muster.problem, {Sense::most, has_open_size ? Measure::pieces : Measure::nothing, muster.open_groups},
      {inquiry.method_among(best_placement_method_names()), inquiry.seed()});
  Run whole(run, Run::Role::whole);  // a count needs the size first
  const Bracket bracket = optimise(objective, question.count ? whole : run);
  if (!bracket.is_closed()) inquiry.require_part_finished(run);
  const Muster sized = muster.with_size(objective.value_at(std::max(0L, bracket.lower)));
  Armies found{muster.armies()};
  if (bracket.lower >= 0) {
    found.placement =
        checked_by_army(sized, objective.placement_of(bracket.best.groups), bracket.best.source);
    if (has_open_size) {
      found.bounds = objective.bounds_of(bracket);
    } else {
      found.fits = true;
    }
    show_kinds(sized, result);
  } else if (bracket.is_closed()) {
    found.fits = false;
  } else {
    found.unfinished = why_stopped(run, [&] { run.poll(); }).value_or("no method decides it");
  }
  result.method = bracket.is_closed() && found.fits != true ? bracket.upper.source : bracket.best.source;
  Planner planner;
  if (question.count && found.unfinished.empty()) {
    const auto count = [&] {
      found.count = found.fits == false ? 0 : count_of(sized, question.up_to_symmetry, planner, run);
    };
    found.unfinished =
        bracket.is_closed() ? why_stopped(run, count).value_or("") : "the largest size is not settled";
    if (!found.unfinished.empty()) inquiry.require_part_finished(run);
  }
  result.answer = found;
  certifier.seek(result, run);
  inquiry.double_check(result, run, [&](Run& second) {
    std::string method =
        found.fits == true ? "the checker" : confirm_bound(objective, bracket, second).text();
    if (!found.count || found.fits == false) return method;
    if (question.up_to_symmetry) throw Halt{"classes of mixed armies are counted by one method only"};
    Planner doubter;
    doubter.doubt(planner.used());
    if (count_of(sized, false, doubter, second) != *found.count)
      throw InternalError("--double-check: the placements were counted differently the second time");
    return method + ", and a second count";
  });
}

void list_muster(const Muster& muster, const Variables& variables, Inquiry& inquiry, const Run& run,
                 Result result) {
  const auto* found = std::get_if<Armies>(&result.answer);
  if (found != nullptr && result.status() != Status::proved) {
    result.answer = Stopped{
        found->bounds ? fmt::format("the largest size is from {} to {}, and is not settled; give --sizes",
                                    found->bounds->lower.get_str(), found->bounds->upper.get_str())
                      : found->unfinished};
  } else if (found != nullptr && found->fits == false) {
    return inquiry.note("there is no placement of " + result.setting->description, &result);
  } else if (found != nullptr) {
    const Muster sized = muster.with_size(found->bounds ? found->bounds->lower.get_si() : 0);
    long left = placements_wanted(*inquiry.question, variables);
    result.method = "walk";
    const auto sink = [&](const Placement& groups) {
      result.answer = Listed{checked_by_army(sized, groups, result.method)};
      return inquiry.emit(result) && --left > 0;
    };
    const auto reason =
        left > 0 ? why_stopped(
                       run, [&] { for_each_placement(sized, inquiry.question->up_to_symmetry, run, sink); })
                 : std::nullopt;
    if (!reason) return;
    result.answer = Stopped{*reason};
  }
  inquiry.emit(std::move(result));
}

}  // namespace truce
