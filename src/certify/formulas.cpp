// Evidence about the verifier's own formula for a question. The engine gets that formula as text, as any
// other solver would, so the rules are lowered a second time by code that shares nothing with rules/.

#include <fmt/ranges.h>

#include <cstdio>
#include <sstream>

#include "base/draft.hpp"
#include "certify/grounds.hpp"
#include "pb/propagator.hpp"
#include "sat/solver.hpp"
#include "truce/error.hpp"

namespace truce {
namespace {

using conditions::Literal;
using conditions::Sum;

std::stringstream formula_of(const Thesis& thesis, Target target, Dialect dialect,
                             const std::string& symmetries) {
  std::stringstream text;
  text.exceptions(std::ios::badbit);
  write_formula(thesis, target, dialect, symmetries, text);
  return text;
}

sat::Cnf read_cnf(std::istream& text) {
  std::string line;
  while (std::getline(text, line) && !line.starts_with("p cnf ")) tick(line.size());
  sat::Cnf cnf;
  cnf.fresh(std::stoul(line.substr(6)));
  sat::Literals clause;
  for (int literal = 0; text >> literal;)
    literal == 0 ? cnf.add(std::exchange(clause, {})) : clause.push_back(literal);
  return cnf;
}

// A line such as "+1 x1 -2 x5 >= -1 ;".
Sum read_sum(const std::string& line) {
  std::istringstream words(line);
  Sum sum;
  char mark = 0;
  int variable = 0;
  for (long weight = 0; words >> weight >> mark >> variable; tick(32)) {
    sum.terms.push_back({conditions::literal_of(variable - 1, weight > 0), std::abs(weight)});
    sum.need -= std::min(weight, 0L);
  }
  sum.need += std::stol(line.substr(line.find(">=") + 2));
  return sum.simplified();
}

// The sums start with two for each defined variable, of which the first holds its definition.
conditions::Conditions read_opb(std::istream& text) {
  conditions::Conditions read;
  int variables = 0;
  std::vector<Sum> sums;
  for (std::string line; std::getline(text, line);) {
    if (line.starts_with("* #variable= ")) variables = std::stoi(line.substr(line.find('=') + 1));
    if (line.starts_with("* #sites= ")) read.sites.resize(std::stoi(line.substr(line.find('=') + 1)));
    if (!line.starts_with('*') && !line.starts_with("min:")) sums.push_back(read_sum(line));
  }
  auto sum = sums.begin();
  for (; !read.sites.empty() && read.variables() < variables; sum += 2) {
    sum->terms.pop_back();
    read.definitions.push_back(*sum);
  }
  read.required.assign(sum, sums.end());
  return read;
}

// Returns false at a solution.
bool write_cases(conditions::Propagator& propagator, int depth, std::string& text, std::ostream& out) {
  constexpr int deepest = 5000;
  constexpr std::size_t block = 1 << 16;
  if (depth > deepest) throw Halt{"the tree is too deep"};
  for (bool is_alive = true; is_alive;) {
    if (propagator.open_sites() == 0) return false;
    const Literal literal = propagator.choice();
    const std::size_t mark = propagator.mark();
    text += fmt::format_int((conditions::variable_of(literal) + 1) * (conditions::value_of(literal) ? 1 : -1))
                .c_str();
    text += ' ';
    if (!propagator.assume(literal))
      text += ". ";
    else if (!write_cases(propagator, depth + 1, text, out))
      return false;
    propagator.undo(mark);
    is_alive = propagator.assume(conditions::negation(literal));
  }
  text += ".\n";
  if (text.size() > block) out << std::exchange(text, {});
  return true;
}

// The last sum is the goal. It becomes the search's budget, and so is the one whose weight is a unit of cost.
bool write_search(conditions::Conditions read, std::ostream& out) {
  const bool has_goal = !read.required.empty();
  const Sum goal = has_goal ? read.required.back() : Sum();
  if (has_goal) read.required.pop_back();
  conditions::Charges charges;
  for (const auto& [literal, weight] : goal.terms)
    charges.terms.push_back({conditions::negation(literal), weight});
  const conditions::Index index(read, charges, {0, goal.total() - goal.need});
  if (!index.unit) throw Halt{"the weights are too large for a tree"};
  std::vector<long> weights(index.prices.begin(), index.prices.begin() + index.budget_sum());
  if (has_goal) weights.push_back(*index.unit);
  out << fmt::format("weights {}\n", fmt::join(weights, " "));
  conditions::Propagator propagator(index);
  std::string text;
  if (!propagator.start()) {
    out << ".\n";
    return true;
  }
  if (!write_cases(propagator, 0, text, out)) return false;
  out << text;
  return true;
}

using File = std::unique_ptr<std::FILE, decltype([](std::FILE* file) { std::fclose(file); })>;

bool refutes_into(std::FILE* proof, const std::string& name, std::istream& cnf, const Run& run) {
  if (proof != nullptr && !sat::refute(read_cnf(cnf), proof, run)) return false;
  if (proof == nullptr || std::fflush(proof) != 0 || std::ferror(proof) != 0)
    throw OutputError("cannot write " + name);
  return true;
}

bool write_beside(std::stringstream& cnf, DratFiles& files, const Run& run) {
  auto refutation = std::make_unique<Draft>(files.stem + ".drat");
  if (!refutes_into(refutation->file(), files.stem + ".drat", cnf, run)) return false;
  files.refutation = std::move(refutation);
  files.formula = std::make_unique<Draft>(files.stem + ".cnf");
  files.formula->stream() << cnf.view();
  return true;
}

// The solver writes only to a file.
bool write_within(std::stringstream& cnf, std::ostream& out, const Run& run) {
  const File proof(std::tmpfile());
  if (!refutes_into(proof.get(), "a temporary file for the DRAT proof", cnf, run)) return false;
  out << cnf.view();
  std::rewind(proof.get());
  std::string block(1 << 16, 0);
  while (const std::size_t count = std::fread(block.data(), 1, block.size(), proof.get()))
    out << std::string_view(block).substr(0, count);
  out << "qed\n";
  return true;
}

}  // namespace

Evidence by_tree(const Thesis& thesis, Target target) {
  return {"tree", [&thesis, target](std::ostream& out, Run&) {
            const std::string symmetries = thesis.symmetries();
            std::stringstream opb = formula_of(thesis, target, Dialect::opb, symmetries);
            out << symmetries;
            return write_search(read_opb(opb), out);
          }};
}

Evidence by_drat(const Thesis& thesis, Target target, DratFiles* files) {
  return {"drat", [&thesis, target, files](std::ostream& out, Run& run) {
            const std::string symmetries = thesis.symmetries();
            std::stringstream cnf = formula_of(thesis, target, Dialect::cnf, symmetries);
            out << symmetries;
            if (files == nullptr) return write_within(cnf, out, run);
            return write_beside(cnf, *files, run) && out << "beside\n";
          }};
}

Grounds by_formula(const Thesis& thesis, Target target, DratFiles* files) {
  constexpr int turns = 12;
  Grounds grounds;
  for (int turn = 0; turn < turns; ++turn) {
    for (Evidence evidence : {by_tree(thesis, target), by_drat(thesis, target, files)}) {
      evidence.seconds = 0.5 * (1 << 2 * turn);
      grounds.push_back(std::move(evidence));
    }
  }
  return grounds;
}

}  // namespace truce
