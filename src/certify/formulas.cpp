// Branch-and-cut and DRAT refutations of the verifier's own formula for a question. The engine gets that
// formula as text, as any other solver would, so the rules are encoded a second time by code that shares
// nothing with rules/.

#include <cstdio>
#include <sstream>

#include "base/atomic_file.hpp"
#include "certify/strategies.hpp"
#include "ilp/branch_and_cut.hpp"
#include "sat/solver.hpp"
#include "truce/error.hpp"

namespace truce {
namespace {

using pb::Constraint;

std::stringstream formula_of(const CertificateHeader& header, RefutedValue target, Dialect dialect,
                             const std::string& symmetries) {
  std::stringstream text;
  text.exceptions(std::ios::badbit);
  write_formula(header, target, dialect, symmetries, text);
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

// Reads a line of OPB such as "+1 x1 -2 x5 >= -1 ;".
Constraint read_constraint(const std::string& line) {
  std::istringstream words(line);
  Constraint constraint;
  char mark = 0;
  int variable = 0;
  for (long weight = 0; words >> weight >> mark >> variable; tick(32)) {
    constraint.terms.push_back({pb::literal_of(variable - 1, weight > 0), std::abs(weight)});
    constraint.degree -= std::min(weight, 0L);
  }
  constraint.degree += std::stol(line.substr(line.find(">=") + 2));
  return constraint.simplified();
}

// The constraints start with two for each defined variable, of which the first holds its definition.
pb::PbFormula read_opb(std::istream& text) {
  pb::PbFormula read;
  int variables = 0;
  std::vector<Constraint> constraints;
  for (std::string line; std::getline(text, line);) {
    if (line.starts_with("* #variable= ")) variables = std::stoi(line.substr(line.find('=') + 1));
    if (line.starts_with("* #sites= ")) read.sites.resize(std::stoi(line.substr(line.find('=') + 1)));
    if (!line.starts_with('*') && !line.starts_with("min:")) constraints.push_back(read_constraint(line));
  }
  auto constraint = constraints.begin();
  for (; !read.sites.empty() && read.variables() < variables; constraint += 2) {
    constraint->terms.pop_back();
    read.definitions.push_back(*constraint);
  }
  read.required.assign(constraint, constraints.end());
  return read;
}

// The last constraint is the goal, and becomes the limit on cost. The verifier's sums must fit in a word.
bool write_search(pb::PbFormula read, std::ostream& out, const Run& run) {
  constexpr long most_weight = 1L << 59;
  const Constraint goal = read.required.empty() ? Constraint() : read.required.back();
  if (!read.required.empty()) read.required.pop_back();
  if (goal.total() > most_weight) throw Halt{"the weights are too large for a tree"};
  pb::Minimisation problem{std::move(read)};
  for (const auto& [literal, weight] : goal.terms)
    problem.objective.terms.push_back({pb::negation(literal), weight});
  return ilp::BranchAndCut::refute(problem, goal.total() - goal.degree, out, run);
}

using File = std::unique_ptr<std::FILE, decltype([](std::FILE* file) { std::fclose(file); })>;

bool refutes_into(std::FILE* proof, const std::string& name, std::istream& cnf, const Run& run) {
  if (proof != nullptr && !sat::refute(read_cnf(cnf), proof, run)) return false;
  if (proof == nullptr || std::fflush(proof) != 0 || std::ferror(proof) != 0)
    throw OutputError("cannot write " + name);
  return true;
}

bool write_beside(std::stringstream& cnf, DratFiles& files, const Run& run) {
  auto refutation = std::make_unique<AtomicFile>(files.stem + ".drat");
  if (!refutes_into(refutation->file(), files.stem + ".drat", cnf, run)) return false;
  files.refutation = std::move(refutation);
  files.formula = std::make_unique<AtomicFile>(files.stem + ".cnf");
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

Evidence by_tree(const CertificateHeader& header, RefutedValue target) {
  return {"tree", [&header, target](std::ostream& out, Run& run) {
            std::stringstream opb = formula_of(header, target, Dialect::opb, "");
            return write_search(read_opb(opb), out, run);
          }};
}

Evidence by_drat(const CertificateHeader& header, RefutedValue target, DratFiles* files) {
  return {"drat", [&header, target, files](std::ostream& out, Run& run) {
            const std::string symmetries = header.symmetries();
            std::stringstream cnf = formula_of(header, target, Dialect::cnf, symmetries);
            out << symmetries;
            if (files == nullptr) return write_within(cnf, out, run);
            return write_beside(cnf, *files, run) && out << "beside\n";
          }};
}

ProofStrategies by_formula(const CertificateHeader& header, RefutedValue target, DratFiles* files) {
  constexpr int turns = 12;
  ProofStrategies strategies;
  for (int turn = 0; turn < turns; ++turn) {
    for (Evidence evidence : {by_tree(header, target), by_drat(header, target, files)}) {
      evidence.seconds = 0.5 * (1 << 2 * turn);
      strategies.push_back(std::move(evidence));
    }
  }
  return strategies;
}

}  // namespace truce
