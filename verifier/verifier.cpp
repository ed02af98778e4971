// A certificate is a question, then any placements and refutations, and the word `end`.

#include "kinds.hpp"

namespace verifier {
namespace {

const std::map<std::string, Kind*> kinds{
    {"cover", by_cover},         {"tree", by_tree},           {"drat", by_drat},
    {"counting", by_counting},   {"lines", by_lines},         {"prices", by_prices},
    {"routing", by_routing},     {"cuts", by_cuts},           {"theorem", by_theorem},
    {"separator", by_separator}, {"diagonals", by_diagonals}, {"triangle", by_triangle},
    {"moves", by_moves}};

// Returns the name of the evidence.
std::string check_refutation(const Question& question, Goal goal, Text& text) {
  std::string name = text.peek();
  if (!kinds.contains(name)) text.fail("a kind of evidence");
  text.take(name);
  Kind* kind = kinds.at(name);
  if (name == "theorem") name = "Theorem " + text.peek() + " of docs/proofs.md, which is taken as proved";
  kind(question, goal, text);
  return name;
}

bool is_better(const Question& question, long a, long b) {
  return question.is_least ? a < b : a > b;
}

// Checks the next statement, and returns false if it is the end. `evidence` names that of the best bound.
bool check_statement(const Question& question, Text& text, Finding& finding, std::string& evidence) try {
  if (text.take("end")) return false;
  if (text.take("placement")) {
    const long value = check_placement(question, text);
    if (!finding.reached || is_better(question, value, *finding.reached)) finding.reached = value;
    return true;
  }
  text.expect("refute");
  const Goal goal = read_goal(text);
  const std::string kind = text.peek();
  const std::string name = check_refutation(question, goal, text);
  if (finding.is_impossible || (goal && finding.refuted && !is_better(question, *finding.refuted, *goal)))
    return true;
  evidence = name;
  finding.kind = kind;
  finding.refuted = goal;
  finding.is_impossible = !goal;
  return true;
} catch (const Abandoned&) {
  return true;
}

std::string summary_of(const Finding& finding, bool is_least, const std::string& evidence) {
  if (finding.is_impossible) return "there is no placement, by " + evidence;
  const std::string placed = finding.reached ? "a placement has the value " + std::to_string(*finding.reached)
                                             : "no placement is given";
  if (!finding.refuted)
    return finding.is_complete ? "a placement keeps the rules" : placed + ", and no bound has a certificate";
  return placed + ", and none has " + std::to_string(*finding.refuted) +
         (is_least ? " or less" : " or more") + ", by " + evidence;
}

}  // namespace

Finding verify(std::istream& stream, const std::string& stem, const std::function<void()>& poll) {
  Text text(stream, poll);
  text.stem = stem;
  try {
    const Question question(text);
    Finding finding{question.words};
    std::string evidence;
    while (check_statement(question, text, finding, evidence)) text.poll();
    const bool is_beyond =
        finding.reached && finding.refuted && !is_better(question, *finding.refuted, *finding.reached);
    require(!is_beyond && !(finding.reached && finding.is_impossible),
            "a placement contradicts the bound, which is a fault in the verifier");
    finding.is_complete = finding.is_impossible ||
                          (question.measure == "nothing" ? finding.reached : finding.refuted).has_value();
    finding.summary = summary_of(finding, question.is_least, evidence);
    return finding;
  } catch (const Rejection& rejection) {
    throw Rejection("line " + std::to_string(text.line) + ": " + rejection.what());
  }
}

}  // namespace verifier
