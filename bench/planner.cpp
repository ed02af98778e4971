// Holds the planner's estimates against the clock: for each question, every method that expects to take under
// ten seconds runs on one thread.
#include "count/planner.hpp"

#include <fmt/format.h>

#include <cstdio>

#include "question/parse.hpp"
#include "question/query_reader.hpp"
#include "truce/error.hpp"

namespace {

using truce::Question;

void report(const Question& question) {
  const truce::Problem problem = truce::QueryReader(parse(question)).at({}).query.problem;
  const truce::Context context{.threads = 1, .seconds = 15};
  truce::Planner free;
  const std::string chosen = free.plan(problem, truce::Run(context))->method.text();
  std::string others;
  std::string choice;
  for (const std::string& method : truce::Planner::method_names()) {
    truce::Planner planner(method);
    truce::Run run(context);
    try {
      const truce::Plan plan = *planner.plan(problem, run);
      if (plan.cost.seconds > 10 && method != chosen) continue;
      const double start = run.elapsed();
      plan.count(run);
      const std::string cell =
          fmt::format("{} {:.2g} / {:.2g}", method, plan.cost.seconds, run.elapsed() - start);
      (method == chosen ? choice : others) += (method == chosen || others.empty() ? "" : ", ") + cell;
    } catch (const truce::InputError&) {  // NOLINT(bugprone-empty-catch): the method does not apply
    } catch (const truce::Halt&) {
      others += fmt::format("{}{} over 15", others.empty() ? "" : ", ", method);
    }
  }
  std::string words = question.pieces + " " + question.board;
  for (const auto& [flag, value] : {std::pair("-k", question.k),
                                    {"--attacks", question.attacks},
                                    {"--symmetric", question.symmetric},
                                    {"--wrap", question.wrap}}) {
    if (!value.empty()) words += fmt::format(" {} {}", flag, value);
  }
  fmt::print("| `{}` | {} | {} |\n", words, choice, others);
  std::fflush(stdout);
}

}  // namespace

int main() {
  fmt::print(
      "\n### The planner: estimated / measured seconds\n\n| Count | Chosen | Others |\n| --- | --- | --- "
      "|\n");
  for (const Question& question : std::vector<Question>{
           {.pieces = "knight", .board = "16", .k = "any"},
           {.pieces = "king", .board = "28", .k = "any"},
           {.pieces = "knight", .board = "13", .k = "each"},
           {.pieces = "camel", .board = "14", .k = "any"},
           {.pieces = "king", .board = "14", .wrap = "torus", .k = "any"},
           {.pieces = "knight", .board = "12", .k = "6"},
           {.pieces = "knight", .board = "10^9", .k = "9"},
           {.pieces = "king", .board = "10^9", .k = "22"},
           {.pieces = "knight", .board = "8", .k = "8", .attacks = "2"},
           {.pieces = "queen", .board = "14", .k = "14"},
           {.pieces = "queen", .board = "17", .k = "17"},
           {.pieces = "queen", .board = "12", .k = "8"},
           {.pieces = "queen", .board = "18", .k = "18", .symmetric = "half-turn"},
           {.pieces = "queen", .board = "7", .k = "5", .attacks = "3"},
           {.pieces = "king", .board = "32", .k = "any"},
           {.pieces = "knight", .board = "14", .k = "14"},
           {.pieces = "queen", .board = "13", .k = "any"},
           {.pieces = "queen", .board = "19", .k = "6"},
           {.pieces = "queen", .board = "19", .wrap = "torus", .k = "19"},
           {.pieces = "queen", .board = "44", .k = "44", .symmetric = "quarter-turn"},
           {.pieces = "semiqueen", .board = "15", .k = "15"},
           {.pieces = "empress", .board = "17", .k = "17"},
           {.pieces = "betza:sRvR6B6", .board = "14", .k = "14"},
           {.pieces = "bishop", .board = "16x19", .k = "14"},
           {.pieces = "rook", .board = "10^6", .k = "10^6", .symmetric = "diagonal"},
           {.pieces = "king=2,queen=2,bishop=2,knight=1", .board = "8"},
       }) {
    report(question);
  }
}
