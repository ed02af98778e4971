#include "pb/frontier_spec.hpp"

#include <algorithm>
#include <bit>
#include <cassert>
#include <cmath>
#include <numeric>

#include "base/graph.hpp"
#include "base/sort_by.hpp"
#include "base/ticks.hpp"
#include "pb/state_table.hpp"

namespace truce::pb {
namespace {

constexpr std::size_t most_classes = 4096;
constexpr double most_entries = 2e7;  // in the tables of all the constraints

// The classes of remaining degree before each term. A degree is rounded up to the next subset sum of the
// remaining weights, since exactly the same subsets reach both.
std::optional<std::vector<std::vector<long>>> classes_of(const Constraint& constraint) {
  std::vector<std::vector<long>> reachable(constraint.terms.size() + 1, {0});
  for (std::size_t i = constraint.terms.size(); i-- > 0;) {
    std::vector<long> with = reachable[i + 1];
    for (long& weight : with) weight += constraint.terms[i].weight;
    reachable[i].clear();
    std::ranges::set_union(reachable[i + 1], with, std::back_inserter(reachable[i]));
    const auto enough = std::ranges::lower_bound(reachable[i], constraint.degree);
    if (enough != reachable[i].end()) reachable[i].erase(enough + 1, reachable[i].end());
    if (reachable[i].size() > most_classes) return std::nullopt;
    tick(16 + with.size());
  }
  std::vector<std::vector<long>> classes(reachable.size());
  classes[0] = {constraint.degree};
  for (std::size_t i = 1; i < classes.size(); ++i) {
    for (const long degree : classes[i - 1]) {
      for (const long rest : {degree, degree - constraint.terms[i - 1].weight}) {
        if (const auto found = std::ranges::lower_bound(reachable[i], rest); found != reachable[i].end())
          classes[i].push_back(*found);
      }
    }
    std::ranges::sort(classes[i]);
    classes[i].erase(std::unique(classes[i].begin(), classes[i].end()), classes[i].end());
  }
  return classes;
}

// The variables in the order of the sites, with each defined one after the last site that it depends on.
std::vector<int> order_from(const std::vector<int>& sites, const PbFormula& formula) {
  std::vector<int> step_of(formula.variables());
  for (int step = 0; step < std::ssize(sites); ++step) step_of[sites[step]] = step;
  for (int variable = formula.site_count(); variable < formula.variables(); ++variable) {
    for (const Term& term : formula.definitions[variable - formula.site_count()].terms)
      step_of[variable] = std::max(step_of[variable], step_of[variable_of(term.literal)]);
  }
  std::vector<int> order(formula.variables());
  std::iota(order.begin(), order.end(), 0);
  sort_by(order, [&](int variable) { return step_of[variable]; });
  return order;
}

std::vector<int> places_in(const std::vector<int>& order) {
  std::vector<int> places(order.size());
  for (int place = 0; place < std::ssize(order); ++place) places[order[place]] = place;
  return places;
}

// The sum, over the constraints, of the distance from the first variable to the last.
double total_span(const std::vector<int>& order, const std::vector<Constraint>& constraints) {
  const std::vector<int> places = places_in(order);
  double total = 0;
  for (const Constraint& constraint : constraints) {
    const auto place_of = [&](const Term& term) { return places[variable_of(term.literal)]; };
    const auto [first, last] = std::ranges::minmax(constraint.terms, {}, place_of);
    total += place_of(last) - place_of(first);
  }
  return total;
}

// The best of the orders, one component at a time. Constraints over most of the board are open throughout in
// any order, so they are not taken to join components.
std::vector<int> best_order(const PbFormula& formula, const std::vector<Constraint>& constraints,
                            bool is_reversed) {
  Graph graph(formula.variables());
  for (const Constraint& constraint : constraints) {
    for (std::size_t i = 1;
         i < constraint.terms.size() && 3 * constraint.terms.size() < 2 * formula.sites.size(); ++i) {
      graph[variable_of(constraint.terms[i].literal)].push_back(variable_of(constraint.terms[0].literal));
      graph[variable_of(constraint.terms[0].literal)].push_back(variable_of(constraint.terms[i].literal));
    }
  }
  std::vector<int> component_of(graph.size());
  for (const std::vector<int>& component : components_of(graph)) {
    for (const int variable : component) component_of[variable] = component[0];
  }
  std::vector<int> best;
  for (std::size_t i = 0; i < std::max<std::size_t>(1, formula.orders.size()); ++i) {
    std::vector<Place> places(formula.sites.size());
    for (std::size_t site = 0; site < places.size() && i < formula.orders.size(); ++site) {
      const long square = formula.sites[site].squares[0];
      places[site] = formula.orders[i](
          {static_cast<int>(square / formula.columns), static_cast<int>(square % formula.columns)});
    }
    std::vector<int> sites(formula.sites.size());
    std::iota(sites.begin(), sites.end(), 0);
    std::ranges::stable_sort(sites, {},
                             [&](int site) { return std::pair(component_of[site], places[site]); });
    if (is_reversed) std::ranges::reverse(sites);
    std::vector<int> order = order_from(sites, formula);
    if (best.empty() || total_span(order, constraints) < total_span(best, constraints))
      best = std::move(order);
  }
  return best;
}

}  // namespace

std::optional<FrontierSpec> FrontierSpec::of(const PbFormula& formula, bool is_reversed) {
  std::vector<Constraint> constraints = formula.all_constraints();
  std::erase_if(constraints, [](const Constraint& constraint) { return constraint.terms.empty(); });
  for (std::size_t vertex = 0; formula.connectivity && vertex < formula.connectivity->links.size();
       ++vertex) {
    Constraint near{{{formula.connectivity->present[vertex]}}};
    for (const Connectivity::Link& link : formula.connectivity->links[vertex])
      near.terms.push_back({link.open});
    std::erase_if(near.terms, [](const Term& term) { return term.literal < 0; });
    if (!near.terms.empty()) constraints.push_back(std::move(near));
  }
  return in_order(formula, best_order(formula, constraints, is_reversed));
}

std::optional<FrontierSpec> FrontierSpec::in_order(const PbFormula& formula, std::vector<int> order) {
  if (formula.confirms) return std::nullopt;
  FrontierSpec frontier;
  frontier.constraints = formula.all_constraints();
  frontier.is_possible = std::ranges::none_of(frontier.constraints, [](const Constraint& constraint) {
    return constraint.total() < constraint.degree;
  });
  std::erase_if(frontier.constraints, [](const Constraint& constraint) { return constraint.terms.empty(); });
  frontier.original = std::move(order);
  for (int variable = 0; variable < formula.variables(); ++variable) {
    if (frontier.original[variable] < formula.site_count()) frontier.starts.push_back(variable);
  }
  frontier.starts.push_back(formula.variables());

  const std::vector<int> places = places_in(frontier.original);
  double entries = 0;
  for (Constraint& constraint : frontier.constraints) {
    for (Term& term : constraint.terms)
      term.literal = literal_of(places[variable_of(term.literal)], value_of(term.literal));
    sort_by(constraint.terms, &Term::literal);
    entries += static_cast<double>(constraint.terms.size()) *
               static_cast<double>(8 + std::min<long>(constraint.degree, most_classes));
  }
  if (entries > most_entries) return std::nullopt;
  sort_by(frontier.constraints,
          [](const Constraint& constraint) { return variable_of(constraint.terms[0].literal); });
  if (!frontier.lay_out() || (formula.connectivity && !frontier.add_links(*formula.connectivity, places)))
    return std::nullopt;
  frontier.effects_.assign(2 * frontier.original.size(),
                           {true, std::vector<Effect::Masks>(frontier.words), {}});
  for (int constraint = 0; constraint < std::ssize(frontier.constraints); ++constraint)
    frontier.add_effects(constraint);
  if (!formula.definitions.empty() || frontier.words > 1) frontier.sample_states();
  return frontier;
}

// Each constraint takes the first bits that are free when it opens. Bits that are freed by the same variable
// are not yet free, so that one effect never reads and writes them for two constraints.
bool FrontierSpec::lay_out() {
  std::vector<int> busy_until(std::size_t{64} * most_words, -1);
  std::vector<double> information(original.size() + 1);  // its change at each variable, in bits
  for (const Constraint& constraint : constraints) {
    std::optional<Classes> classes = classes_of(constraint);
    if (!classes) return false;
    const int first = variable_of(constraint.terms.front().literal);
    const std::size_t most = std::ranges::max(*classes, {}, &std::vector<long>::size).size();
    const int bits = static_cast<int>(std::bit_width(std::max<std::size_t>(most, 1) - 1));
    int at = 0;
    const auto is_free = [&] {
      return at % 64 + bits <= 64 &&
             std::all_of(&busy_until[at], &busy_until[at] + bits, [&](int until) { return until < first; });
    };
    while (at < std::ssize(busy_until) && !is_free()) ++at;
    if (at == std::ssize(busy_until)) return false;
    std::fill_n(&busy_until[at], bits, variable_of(constraint.terms.back().literal));
    words = std::max(words, at / 64 + 1);
    fields_.push_back({at / 64, at % 64, bits});
    const auto bits_of = [&](std::size_t i) {
      return std::log2(static_cast<double>(std::max<std::size_t>(1, (*classes)[i].size())));
    };
    for (std::size_t i = 0; i < constraint.terms.size(); ++i)
      information[variable_of(constraint.terms[i].literal)] += bits_of(i + 1) - bits_of(i);
    classes_.push_back(std::move(*classes));
  }
  std::partial_sum(information.begin(), information.end(), information.begin());
  // Constraints that share variables move together, so fewer states occur than their fields could hold. The
  // logarithm of their number is some share of the bits in those fields. A fit on the usual pieces puts that
  // share at about a half, plus one over the number of constraints that a variable is in.
  constexpr double least_share = 0.48;
  double terms = 1;
  for (const Constraint& constraint : constraints) terms += static_cast<double>(constraint.terms.size());
  const double share_of_bits_in_use =
      std::min(1.0, least_share + static_cast<double>(original.size()) / terms);
  for (int step = 0; step < steps(); ++step)
    guessed_states_.push_back(
        std::exp2(std::min({step + 1.0, share_of_bits_in_use * information[starts[step + 1] - 1], 300.0})));
  return true;
}

// A slot multiplies the states by about 2.4 on a plane, and the slots then settle most of the other fields.
bool FrontierSpec::add_links(const Connectivity& connectivity, const std::vector<int>& places) {
  constexpr double bits_per_slot = 1.25;
  if (!places.empty()) links_ = FrontierLinks::of(connectivity, places);
  if (!links_) return false;
  first_word_of_links_ = words;
  words += (links_->bytes() + 7) / 8;
  int slots = 0;
  for (int step = 0; step < steps(); ++step) {
    for (int place = starts[step]; place < starts[step + 1]; ++place)
      slots = std::max(slots, links_->slots_after(place));
    guessed_states_[step] =
        std::min(std::exp2(std::min(step + 1, 300)),
                 std::pow(guessed_states_[step], 0.25) * std::exp2(bits_per_slot * slots));
  }
  return words <= most_words;
}

// A constraint with two classes has a field of one bit, and class 1 has the higher remaining degree. A step
// lowers both degrees alike, so it can keep, clear or set the bit but never flip it. If only one class can no
// longer be satisfied, it is class 1. So all such fields can be stepped at once, with masks.
void FrontierSpec::add_effects(int constraint) {
  const Field field = fields_[constraint];
  for (std::size_t i = 0; i < constraints[constraint].terms.size(); ++i) {
    const Term term = constraints[constraint].terms[i];
    const std::vector<long>& after = classes_[constraint][i + 1];
    assert(std::ranges::is_sorted(after) && after.size() <= std::size_t{1} << field.bits);
    for (const bool is_true : {false, true}) {
      std::vector<int> next;
      for (const long degree : classes_[constraint][i]) {
        const auto found = std::ranges::lower_bound(after, degree - (is_true ? term.weight : 0));
        next.push_back(found == after.end() ? -1 : static_cast<int>(found - after.begin()));
      }
      Effect& effect = effects_[is_true ? term.literal : negation(term.literal)];
      Effect::Masks& masks = effect.masks[field.word];
      if (next.empty() || next[0] < 0) {
        effect.is_possible = false;
      } else if (field.bits > 1) {
        masks.kept &= ~field.mask();
        effect.tables.push_back({field, std::move(next)});
      } else {
        assert(!(next[0] == 1 && next.back() == 0));
        masks.fatal |= next.back() < 0 ? field.mask() : 0;
        masks.kept &= next.back() == 0 ? ~field.mask() : ~Word{0};
        masks.set |= next[0] == 1 ? field.mask() : 0;
      }
    }
  }
}

// Where many constraints depend on the same few sites, the guess from their classes is far too high. So the
// start of the sweep is run, on a sample once it grows large. That misses merges, and so errs upwards too.
void FrontierSpec::sample_states() {
  constexpr std::size_t most_kept = 1000;
  constexpr std::size_t neighbours = 50;  // which are kept together, since they are the likeliest to merge
  constexpr double most_work = 1e6;
  const std::vector<long> no_charges(effects_.size());
  StateTable states(words, words);
  StateTable next(words, words);
  std::fill_n(states.append(), words, 0);
  double scale = 1;
  double work = 0;
  for (int step = 0; step < steps() && work < most_work && states.size() > 0;
       ++step, std::swap(states, next)) {
    const std::size_t stride = states.size() / most_kept + 1;
    std::size_t kept = 0;
    next.open(2 * states.size());
    for (std::size_t i = 0; i < states.size(); ++i) {
      if (i / neighbours % stride != step % stride) continue;
      ++kept;
      for (const bool is_used : {false, true}) {
        State state;
        if (long cost = 0; advance<0>(step, is_used, states.at(i), state.data(), no_charges.data(), cost))
          next.find<0>(state.data(), next.slot_of<0>(state.data()));
      }
    }
    scale *= static_cast<double>(states.size()) / static_cast<double>(kept);
    work += static_cast<double>(kept * (starts[step + 1] - starts[step]));
    tick(kept);
    if (next.size() == 0 && scale == 1) std::fill(guessed_states_.begin() + step, guessed_states_.end(), 0);
    guessed_states_[step] =
        scale == 1 ? static_cast<double>(next.size())
                   : std::min(guessed_states_[step], scale * static_cast<double>(next.size() + 1));
  }
  for (int step = 1; step < steps(); ++step)
    guessed_states_[step] = std::min(guessed_states_[step], 2 * guessed_states_[step - 1]);
}

void FrontierSpec::clear_touched(int step, State& mask) const {
  for (Literal literal = literal_of(starts[step]); literal < literal_of(starts[step + 1]); ++literal) {
    for (int w = 0; w < words; ++w)
      mask[w] &= effects_[literal].masks[w].kept & ~effects_[literal].masks[w].set;
    if (links_)
      links_->clear_touched(variable_of(literal),
                            reinterpret_cast<std::uint8_t*>(&mask[first_word_of_links_]));
  }
}

std::vector<long> FrontierSpec::reordered(const std::vector<long>& by_literal) const {
  std::vector<long> result;
  for (const int variable : original)
    result.insert(result.end(), {by_literal[literal_of(variable)], by_literal[literal_of(variable, false)]});
  return result;
}

std::vector<FrontierSpec::Open> FrontierSpec::open_before(int step) const {
  std::vector<Open> open;
  const Literal next = literal_of(starts[step]);
  for (int i = 0; i < std::ssize(constraints) && constraints[i].terms[0].literal < next; ++i) {
    if (constraints[i].terms.back().literal < next) continue;
    const auto done = std::ranges::lower_bound(constraints[i].terms, next, {}, &Term::literal) -
                      constraints[i].terms.begin();
    open.push_back({i, fields_[i], classes_[i][done]});
  }
  return open;
}

}  // namespace truce::pb
