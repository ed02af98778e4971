#include "ilp/branch_and_cut.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "run/parts.hpp"

namespace truce::ilp {
namespace {

using pb::literal_of;
using pb::negation;

constexpr double tolerance = 1e-6;
constexpr int any_iterations = std::numeric_limits<int>::max();

// Adds the ticks of its lifetime to a total, even if the work is stopped.
class Meter {
 public:
  explicit Meter(Ticks& total) : total_(total) {}
  Meter(const Meter&) = delete;
  Meter& operator=(const Meter&) = delete;
  ~Meter() { total_ += budget_.used(); }

 private:
  Ticks& total_;
  Budget budget_;
};

bool is_whole(std::span<const double> point) {
  return std::ranges::all_of(point, [](double value) { return std::min(value, 1 - value) < tolerance; });
}

bool allows(const pb::Propagator& propagator, std::span<const double> point) {
  for (Literal literal = 0; literal < 2 * std::ssize(point); ++literal) {
    if (propagator.is_true(literal) && value_at(literal, point) < 0.999) return false;
  }
  return true;
}

pb::Values rounded(std::span<const double> point) {
  pb::Values values;
  for (const double value : point) values.push_back(value > 0.5);
  return values;
}

// A defined variable that is implied to exclude single sites, such as that a line has a rider, fixes many of
// them on either branch.
std::vector<double> priorities_in(const pb::PbFormula& formula) {
  constexpr double favoured = 100;
  std::vector<double> priorities(formula.variables(), 1);
  for (const pb::Constraint& constraint : formula.implied) {
    for (const pb::Term& term : constraint.terms) {
      if (constraint.terms.size() == 2 && pb::variable_of(term.literal) >= formula.site_count())
        priorities[pb::variable_of(term.literal)] = favoured;
    }
  }
  return priorities;
}

}  // namespace

BranchAndCut::BranchAndCut(const pb::Minimisation& problem, bool uses_symmetry, TreeLog* log)
    : problem_(problem),
      log_(log),
      index_(std::make_shared<pb::OccurrenceLists>(problem.formula, problem.objective,
                                                   Interval{0, problem.objective.total()})),
      propagator_(*index_),
      relaxation_(problem, log),
      budget_(problem.rounded_down(problem.objective.total())),
      priorities_(priorities_in(problem.formula)),
      pseudo_costs_(index_->charges.size()) {
  if (propagator_.start()) current_ = Node{.may_be_symmetric = uses_symmetry};
  root_mark_ = propagator_.mark();
}

bool BranchAndCut::refute(const pb::Minimisation& problem, long budget, std::ostream& out, const Run& run) {
  TreeLog log(problem.formula.all_constraints(), problem.objective.within(budget), out);
  BranchAndCut tree(problem, false, &log);
  tree.set_budget(budget);
  if (tree.is_over()) log.end_case();
  return !tree.search(budget, run);
}

void BranchAndCut::log_weights(const DualBound& bound) const {
  if (log_ != nullptr) log_->weigh(relaxation_.rows(), bound);
}

void BranchAndCut::set_budget(long most_cost) {
  has_solution_ = has_solution_ || most_cost < problem_.objective.total();
  budget_ = std::min(budget_, problem_.rounded_down(most_cost));
}

long BranchAndCut::least_cost() const {
  long least = budget_ + problem_.modulus;
  if (current_) least = std::min(least, current_->least_cost);
  return open_.empty() ? least : std::min(least, open_.front().least_cost);
}

// Among nodes of one bound the search is depth-first. A search with a log leaves all the bounds at 0.
bool BranchAndCut::comes_later(const Node& a, const Node& b) {
  return std::pair(a.least_cost, b.number) > std::pair(b.least_cost, a.number);
}

std::optional<pb::Values> BranchAndCut::search(long enough, const Run& run, Ticks work) {
  for (const Ticks start = spent_; least_cost() <= std::min(enough, budget_) && spent_ - start < work;) {
    const Meter meter(spent_);
    if (!current_) next_node();
    if (std::optional<pb::Values> found = process(run)) {
      set_budget(problem_.objective.cost_of(*found) - 1);
      return found;
    }
  }
  return std::nullopt;
}

long BranchAndCut::open_nodes(long enough) const {
  Budget::charge(open_.size());
  return std::ranges::count_if(
      open_, [&](const Node& node) { return node.least_cost <= std::min(enough, budget_); });
}

void BranchAndCut::expect_copies(int copies) {
  copies_ = copies;
  common_basis_ = relaxation_.basis().size();
}

void BranchAndCut::drop_nodes() {
  current_.reset();
  open_.clear();
}

void BranchAndCut::give_half_to(BranchAndCut& other, long enough) {
  std::ranges::stable_sort(open_, comes_later);
  bool gives = !current_;
  for (Node& node : std::exchange(open_, {})) {
    const bool is_given = node.least_cost <= std::min(enough, budget_) && (gives = !gives);
    if (is_given && node.basis && node.basis->size() > common_basis_) node.basis = nullptr;
    (is_given ? other.open_ : open_).push_back(std::move(node));
  }
  for (BranchAndCut* tree : {this, &other}) std::ranges::make_heap(tree->open_, comes_later);
}

void BranchAndCut::next_node() {
  std::ranges::pop_heap(open_, comes_later);
  current_ = std::move(open_.back());
  open_.pop_back();
  ++plunges_;
}

bool BranchAndCut::enter(const Node& node) {
  propagator_.undo(root_mark_);
  for (const Path* path = node.path.get(); path != nullptr; path = path->parent.get()) {
    if (!propagator_.assume(path->literals)) return false;
  }
  return true;
}

bool BranchAndCut::infer(std::vector<Literal> literals) {
  if (literals.empty()) return true;
  current_->path = std::make_shared<Path>(Path{current_->path, std::move(literals), 0});
  return propagator_.assume(current_->path->literals);
}

// Works on the current node until it is refuted or split, or gives a solution. In that case it stays current.
std::optional<pb::Values> BranchAndCut::process(const Run& run) {
  if (const auto basis = std::exchange(current_->basis, nullptr)) relaxation_.set_basis(*basis);
  std::optional<std::vector<int>> orbits;
  int rounds = 0;
  for (bool is_alive = current_->least_cost <= budget_ && enter(*current_); is_alive;) {
    if (propagator_.open_sites() == 0) {
      if (std::optional<pb::Values> found = solution_from(propagator_.values())) return found;
      break;
    }
    const auto [bound, cost, is_optimal] = relaxation_.solve(propagator_, budget_, any_iterations, run);
    note_cost(cost);
    if (bound.exceeds(budget_)) {
      log_weights(bound);
      break;
    }
    if (log_ == nullptr)
      current_->least_cost = std::max(current_->least_cost, problem_.rounded_up(bound.least_cost()));
    const std::vector<double> point(relaxation_.point().begin(), relaxation_.point().end());
    if (is_optimal && (nodes_ == 0 || is_whole(point))) {
      if (std::optional<pb::Values> found = solution_from(rounded(point))) return found;
    }
    if (is_optimal && add_rows(point, cost, rounds++)) continue;

    std::vector<Literal> forced = bound.forced_within(budget_, propagator_);
    if (!forced.empty()) log_weights(bound);
    is_alive = infer(std::move(forced));
    if (!is_alive || propagator_.open_sites() == 0 || (is_optimal && !allows(propagator_, point))) continue;
    if (!orbits) orbits = find_orbits();
    const Choice choice = choose(point, cost, *orbits, run);
    if (!choice.is_forced) {
      branch(choice.literal, *orbits, point, cost);
      return std::nullopt;
    }
    is_alive = infer({choice.literal});
  }
  if (log_ != nullptr) log_->end_case();
  current_.reset();
  return std::nullopt;
}

std::optional<pb::Values> BranchAndCut::solution_from(pb::Values values) const {
  values = problem_.formula.completed(std::move(values));
  const bool is_wanted =
      problem_.objective.cost_of(values) <= budget_ && problem_.formula.is_solved_by(values);
  return is_wanted ? std::optional(std::move(values)) : std::nullopt;
}

// A node's first cost tells what its branch gained.
void BranchAndCut::note_cost(double cost) {
  Node& node = *current_;
  if (const Literal chosen = std::exchange(node.branch, pb::never); chosen != pb::never) {
    const double gain =
        std::max(0.0, std::min(cost, static_cast<double>(budget_ + problem_.modulus)) - node.estimate);
    learn(chosen, node.distance, gain);
    mean_gains_[chosen & 1].total += gain;
    ++mean_gains_[chosen & 1].count;
  }
  node.estimate = cost;
}

// Below the root, the pool is looked at only a few times, unless the point seems to be a solution.
bool BranchAndCut::add_rows(const std::vector<double>& point, double cost, int round) {
  constexpr int most_rounds = 2;
  if ((nodes_ == 0 || round < most_rounds || is_whole(point)) && relaxation_.add_from_pool()) return true;
  const pb::PbFormula& formula = problem_.formula;
  if (formula.connectivity && !formula.confirms && is_whole(point) &&
      formula.completed(rounded(point)) == rounded(point)) {
    if (std::vector<Constraint> cuts = formula.lazy_cuts(rounded(point)); !cuts.empty()) {
      relaxation_.add(std::move(cuts));
      return true;
    }
  }
  return nodes_ == 0 && tighten_root(cost);
}

// Only the chosen literals need be kept, since the others follow from those for any solution within the
// budget.
std::vector<int> BranchAndCut::find_orbits() {
  if (!current_->may_be_symmetric || spent_on_symmetry_ > spent_ / 4 + ticks_in(0.02)) return {};
  const Meter meter(spent_on_symmetry_);
  std::vector<Literal> chosen;
  for (const Path* path = current_->path.get(); path != nullptr; path = path->parent.get())
    std::copy_n(path->literals.begin(), path->chosen, std::back_inserter(chosen));
  if (!symmetries_) symmetries_ = std::make_shared<Symmetries>(problem_);
  std::vector<int> orbits = symmetries_->orbits_keeping(chosen);
  current_->may_be_symmetric = !orbits.empty();
  return orbits;
}

// Cuts are added while they close a fair share of the gap. If they do little in all, they would only slow the
// nodes down.
bool BranchAndCut::tighten_root(double cost) {
  constexpr std::size_t most_rounds = 20;
  constexpr std::size_t patience = 2;
  constexpr double worth_keeping = 0.1;
  constexpr double least_share = 0.06;
  if (!root_costs_.empty() && std::isinf(root_costs_.back())) return false;
  root_costs_.push_back(cost);
  const double earlier = root_costs_[root_costs_.size() - std::min(root_costs_.size(), patience + 1)];
  const bool has_stalled =
      root_costs_.size() > patience && cost - earlier < least_share * (static_cast<double>(budget_) - cost);
  relaxation_.drop_slack_rows();
  if (!has_stalled && root_costs_.size() <= most_rounds && relaxation_.add_cuts(budget_)) return true;
  if (cost - root_costs_[0] < worth_keeping * (static_cast<double>(budget_) - root_costs_[0]))
    relaxation_.drop_cuts();
  root_costs_.push_back(std::numeric_limits<double>::infinity());
  return true;
}

void BranchAndCut::learn(Literal literal, double distance, double gain) {
  const double rise = gain / std::max(distance, 0.01);
  add_rise(literal, rise);
  if (copies_ > 1) lessons_.emplace_back(literal, rise);
}

void BranchAndCut::add_rise(Literal literal, double rise) {
  for (PseudoCost* each : {&pseudo_costs_[literal], &mean_pseudo_costs_[literal & 1]}) {
    each->total += rise;
    ++each->count;
  }
}

void BranchAndCut::teach(std::deque<BranchAndCut>& copies) {
  for (const auto& [literal, rise] : std::exchange(lessons_, {})) {
    for (BranchAndCut& copy : copies) {
      if (&copy != this) copy.add_rise(literal, rise);
    }
  }
}

double BranchAndCut::expected_gain(Literal literal, double distance) const {
  const PseudoCost& known =
      pseudo_costs_[literal].count > 0 ? pseudo_costs_[literal] : mean_pseudo_costs_[literal & 1];
  return distance * (known.count > 0 ? known.total / known.count : 1);
}

// The cost after a few iterations with the literal true, or nothing if that refutes it.
std::optional<double> BranchAndCut::probe(Literal literal, const Simplex::Basis& basis, const Run& run) {
  constexpr int most_iterations = 20;
  const Meter meter(spent_probing_);
  const std::size_t mark = propagator_.mark();
  std::optional<double> cost;
  std::optional<DualBound> refutation;
  if (propagator_.assume(literal)) {
    TightenedRelaxation::Solution solution = relaxation_.solve(propagator_, budget_, most_iterations, run);
    solution.bound.exceeds(budget_) ? void(refutation = std::move(solution.bound))
                                    : void(cost = solution.cost);
    relaxation_.set_basis(basis);
  }
  if (!cost && log_ != nullptr) {
    log_->branch(literal);
    if (refutation) log_weights(*refutation);
    log_->end_case();
  }
  propagator_.undo(mark);
  return cost;
}

// A variable's score is the product of the gains of its two branches. One with no record yet is tried out.
BranchAndCut::Choice BranchAndCut::choose(const std::vector<double>& point, double cost,
                                          const std::vector<int>& orbits, const Run& run) {
  constexpr int reliable = 1;
  constexpr int most_idle_probes = 6;
  constexpr double probing_share = 0.25;
  std::vector<int> orbit_sizes(point.size(), orbits.empty() ? 1 : 0);
  for (const int least : orbits) ++orbit_sizes[least];
  const auto score_of = [&](int variable, double up, double down) {
    const double least = tolerance * static_cast<double>(problem_.modulus);
    return std::max(up, least) * std::max(down, least) * priorities_[variable] *
           orbit_sizes[orbits.empty() ? variable : orbits[variable]];
  };
  std::vector<std::pair<double, int>> candidates;
  for (int variable = 0; variable < std::ssize(point); ++variable) {
    const double x = point[variable];
    if (std::min(x, 1 - x) > tolerance && propagator_.is_open(variable))
      candidates.emplace_back(-score_of(variable, expected_gain(literal_of(variable), 1 - x),
                                        expected_gain(literal_of(variable, false), x)),
                              variable);
  }
  if (candidates.empty()) return {propagator_.choice()};
  std::ranges::sort(candidates);
  tick(20 * candidates.size());

  const Simplex::Basis basis = relaxation_.basis();
  std::pair best(-1.0, 0);
  int idle_probes = 0;
  for (const auto& [negated_score, variable] : candidates) {
    double score = -negated_score;
    const Literal up = literal_of(variable);
    const bool may_probe =
        idle_probes < most_idle_probes && spent_probing_ < probing_share * spent_ + ticks_in(0.01);
    if (may_probe && std::min(pseudo_costs_[up].count, pseudo_costs_[negation(up)].count) < reliable) {
      std::array<double, 2> gains{};
      for (const Literal literal : {up, negation(up)}) {
        const std::optional<double> after = probe(literal, basis, run);
        gains[literal & 1] = std::max(0.0, after.value_or(budget_ + problem_.modulus) - cost);
        learn(literal, 1 - value_at(literal, point), gains[literal & 1]);
        if (!after) return {negation(literal), true};
      }
      score = score_of(variable, gains[0], gains[1]);
      idle_probes = score > best.first ? 0 : idle_probes + 1;
    } else if (score <= best.first) {
      break;
    }
    if (score > best.first) best = {score, variable};
  }
  return {literal_of(best.second)};
}

// The search plunges into the first branch, unless open nodes have much better bounds. It plunges to the end
// now and then, to find solutions.
void BranchAndCut::branch(Literal literal, const std::vector<int>& orbits, std::span<const double> point,
                          double cost) {
  constexpr std::size_t most_open = 200'000;
  constexpr std::size_t most_bytes_of_bases = 200'000'000;
  const ScopedLimits none(nullptr);  // a stop here would lose the node
  const Node parent = *std::exchange(current_, std::nullopt);
  if (nodes_ == 0) spent_at_root_ = spent_ + Budget::current()->used();
  if (log_ != nullptr) log_->branch(literal);
  std::vector<Literal> others{negation(literal)};
  for (int variable = 0; variable < std::ssize(orbits); ++variable) {
    if (orbits[variable] == orbits[pb::variable_of(literal)] && variable != pb::variable_of(literal))
      others.push_back(literal_of(variable, !pb::value_of(literal)));
  }
  const auto child = [&](const std::vector<Literal>& chosen) {
    return Node{std::make_shared<Path>(Path{parent.path, chosen, chosen.size()}),
                parent.least_cost,
                cost,
                parent.may_be_symmetric,
                nullptr,
                chosen.size() == 1 ? chosen[0] : pb::never,
                1 - value_at(chosen[0], point),
                ++nodes_};
  };
  const long least = open_.empty() ? parent.least_cost : open_.front().least_cost;
  const bool plunges = !has_solution_ || std::has_single_bit(static_cast<unsigned long>(plunges_)) ||
                       copies_ * open_.size() > most_open ||
                       4 * (parent.least_cost - least) <= budget_ - least;
  const auto basis = copies_ * open_.size() * (point.size() + relaxation_.rows().size()) < most_bytes_of_bases
                         ? std::make_shared<Simplex::Basis>(relaxation_.basis())
                         : nullptr;
  const auto postpone = [&](Node node) {
    node.basis = basis;
    open_.push_back(std::move(node));
    std::ranges::push_heap(open_, comes_later);
  };
  postpone(child(others));
  if (plunges)
    current_ = child({literal});
  else
    postpone(child({literal}));
}

// If the two branches gain l and r, a subtree's size grows with its gap g as x^g, where x^-l + x^-r = 1 (Le
// Bodic and Nemhauser, 2017). That gives too few nodes, since gains shrink with depth.
double BranchAndCut::seconds_left(long enough) const {
  constexpr int fewest_branches = 8;
  if (std::min(mean_gains_[0].count, mean_gains_[1].count) < fewest_branches)
    return fewest_branches * seconds_spent();
  const auto gain = [&](int side) { return mean_gains_[side].total / mean_gains_[side].count + tolerance; };
  double low = 0;  // these bracket the logarithm of x
  double high = 1 / std::min(gain(0), gain(1));
  for (int halving = 0; halving < 40; ++halving)
    (std::exp(-gain(0) * (low + high) / 2) + std::exp(-gain(1) * (low + high) / 2) > 1 ? low : high) =
        (low + high) / 2;
  const long most = std::min(enough, budget_);
  double nodes = 1;
  for (const Node& node : open_) {
    if (node.least_cost <= most)
      nodes += std::exp(std::min(200.0, high * (static_cast<double>(most) - node.estimate)));
  }
  tick(8 * open_.size());
  constexpr double usual_error = 2;
  return usual_error * nodes * seconds_in(spent_ - std::min(spent_, spent_at_root_)) /
         static_cast<double>(nodes_);
}

// The nodes with the weakest bounds are split until there are enough. Each part then starts from a copy of
// the search, so that its work does not depend on the other parts.
std::optional<pb::Values> BranchAndCut::search_in_parts(Fingerprint job, Run& run) {
  constexpr std::size_t enough_parts = 256;
  std::vector<Node> parts;
  const auto is_easier = [](const Node& a, const Node& b) {
    return std::pair(a.estimate, a.number) > std::pair(b.estimate, b.number);
  };
  while (current_) {
    const Meter meter(spent_);
    if (std::optional<pb::Values> found = process(run)) return found;
    if (current_) open_.push_back(*std::exchange(current_, std::nullopt));
    std::ranges::move(std::exchange(open_, {}), std::back_inserter(parts));
    std::ranges::sort(parts, is_easier);
    if (parts.empty() || parts.size() >= enough_parts) break;
    current_ = std::move(parts.back());
    parts.pop_back();
  }
  std::ranges::reverse(parts);
  job.add("branch and cut", budget_);
  for (const Node& node : parts) {
    for (const Path* path = node.path.get(); path != nullptr; path = path->parent.get())
      job.add(path->literals);
    job.add(-1);
  }
  return first_witness(run, std::move(job), parts.size(), [&](const SearchPart& part) {
    const ScopedLimits limits(&run);
    BranchAndCut own(*this);
    own.current_ = parts[part.index];
    std::optional<pb::Values> found;
    while (!found && !own.is_over() && !part.is_cancelled()) {
      const Meter meter(own.spent_);
      if (!own.current_) own.next_node();
      found = own.process(run);
    }
    return found;
  });
}

}  // namespace truce::ilp
