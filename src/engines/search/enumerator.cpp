#include "engines/search/enumerator.hpp"

#include <algorithm>
#include <cassert>

#include "model/attacks.hpp"
#include "plan/cost.hpp"

namespace truce {

Enumerator::Enumerator(const PairProblem& problem, const SiteGraph& graph)
    : problem_(problem),
      graph_(graph),
      pairwise_(problem.is_pairwise()),
      all_pieces_(std::min<long>(problem.total_size(), problem.board.size()) +
                  std::ssize(problem.board.fixed)),
      clique_of_(graph.size()),
      capacity_(problem.sizes.size()),
      closed_(graph.size()),
      left_(problem.sizes),
      piece_at_(problem.board.size()),
      xray_attacks_(graph.fixed_attacks) {
  if (problem.attacks.is_peace()) {
    cliques_ = graph.cliques();
  } else {
    for (int site = 0; site < graph.size(); ++site) cliques_.push_back({site});
  }
  for (const std::vector<int>& clique : cliques_) {
    int weight = 0;
    for (const int site : clique) {
      clique_of_[site] = static_cast<int>(open_in_.size());
      weight = std::max(weight, graph.sites[site].weight());
    }
    open_in_.push_back(static_cast<int>(clique.size()));
    clique_weight_.push_back(weight);
    capacity_[graph.sites[clique.front()].group] += weight;
  }
  for (const Site& site : graph.sites) added_attacks_.push_back(site.attacks);
  for (const FixedPiece& placed : problem.board.fixed)
    piece_at_[problem.board.index(placed.square)] = &placed.piece;
  if (pairwise_) return;
  sites_at_.resize(problem.board.size());
  for (int site = 0; site < graph.size(); ++site) {
    for (const int square : graph.sites[site].squares) sites_at_[square].push_back(site);
  }
}

bool Enumerator::walk(const std::function<bool()>& visit, int slice, int slices,
                      const std::function<bool()>& now_and_then) {
  assert(0 <= slice && slice < slices);
  constexpr std::size_t dealt_depth = 2;  // the slices take turns at the subtrees of this depth
  if (slice == 0 && is_wanted() && !visit()) return false;
  long dealt = 0;
  std::uint32_t steps = 0;
  for (;; tick()) {
    if (++steps % 1024 == 0 && now_and_then && !now_and_then()) return false;
    const int site = can_extend() ? pick() : -1;
    if (site < 0) {  // back to the last site taken, which is now excluded
      while (!path_.empty() && !path_.back().taken) undo();
      if (path_.empty()) return true;
      const int last = path_.back().site;
      undo();
      decide({last, false});
      continue;
    }
    const bool take = can_take(site) && (taken_.size() + 1 != dealt_depth || dealt++ % slices == slice);
    decide({site, take});
    if (take && (slice == 0 || taken_.size() >= dealt_depth) && is_wanted() && !visit()) return false;
  }
}

double Enumerator::probe(Random& random) && {
  double steps = 1;
  for (double width = 1; steps < countless;) {
    const std::size_t start = path_.size();
    std::vector<std::size_t> branches;  // the length of the path at each branch
    while (can_extend() && pick() >= 0) {
      if (can_take(pick())) branches.push_back(path_.size());
      decide({pick(), false});
    }
    steps += width * (static_cast<double>(path_.size() - start) / 8 + static_cast<double>(branches.size()));
    if (branches.empty()) break;
    // The first quarter of the branches have the larger trees, and get half of the probes.
    const std::size_t early = (branches.size() + 3) / 4;
    const std::size_t chosen = random.pick(random.pick(2) == 0 ? early : branches.size());
    width /=
        0.5 / static_cast<double>(branches.size()) + (chosen < early ? 0.5 / static_cast<double>(early) : 0);
    const int site = path_[branches[chosen]].site;
    while (path_.size() > branches[chosen]) undo();
    decide({site, true});
  }
  return steps;
}

// The site to decide next, or -1 if none is open. It is usually the first open site. But when nearly every
// clique must hold a piece, it is one from the clique with the fewest open sites.
int Enumerator::pick() const {
  while (first_open_ < graph_.size() && closed_[first_open_] > 0) ++first_open_;
  if (first_open_ == graph_.size()) return -1;
  const int group = graph_.sites[first_open_].group;
  if (!problem_.attacks.is_peace() || problem_.size_mode != SizeMode::exactly ||
      capacity_[group] > left_[group] + 1) {
    return first_open_;
  }
  int best = clique_of_[first_open_];
  for (int clique = 0; clique < std::ssize(cliques_) && open_in_[best] > 1; ++clique) {
    if (open_in_[clique] > 0 && open_in_[clique] < open_in_[best]) best = clique;
  }
  return *std::ranges::find(cliques_[best], 0, [&](int site) { return closed_[site]; });
}

bool Enumerator::can_take(int site) const {
  const Site& chosen = graph_.sites[site];
  if (chosen.weight() > left_[chosen.group]) return false;
  const long attacks = xray_attacks_ + added_attacks_[site];
  if (pairwise_ && attacks > problem_.attacks.most) return false;
  // Blocking only removes attacks, and each pair yet to be made adds at most one.
  const long placed = size_ + chosen.weight() + std::ssize(problem_.board.fixed);
  const long pairs_to_come = (all_pieces_ * (all_pieces_ - 1) - placed * (placed - 1)) / 2;
  return attacks + pairs_to_come >= problem_.attacks.least;
}

bool Enumerator::can_extend() const {
  if (size_ == problem_.total_size()) return false;
  for (std::size_t group = 0; group < left_.size() && problem_.size_mode == SizeMode::exactly; ++group) {
    if (capacity_[group] < left_[group]) return false;
  }
  if (xray_attacks_ <= problem_.attacks.most) return true;
  // Blocking may yet remove the excess. Following every move to find out is slow, so it is done only
  // after a piece is placed.
  return !pairwise_ && (path_.empty() || !path_.back().taken || true_attacks(true) <= problem_.attacks.most);
}

bool Enumerator::is_wanted() const {
  if (problem_.size_mode == SizeMode::exactly && size_ != problem_.total_size()) return false;
  if (xray_attacks_ < problem_.attacks.least) return false;
  // If an attack is blocked, the attacker and the blocker are a second x-ray pair. So a lone pair is real.
  return problem_.attacks.allows(pairwise_ || xray_attacks_ <= 1 ? xray_attacks_ : true_attacks(false));
}

// The number of attacking pairs, with blocking taken into account. With `open_sites_block`, every open site
// is treated as a blocker too, which leaves only the attacks that no further piece can undo.
[[gnu::flatten]] long Enumerator::true_attacks(bool open_sites_block) const {
  const Board& board = problem_.board;
  thread_local std::vector<std::pair<int, int>> pairs;
  pairs.clear();
  const auto is_open = [&](int site) { return closed_[site] == 0; };
  const auto attack_from = [&](int from) {
    for (const Move& move : piece_at_[from]->moves()) {
      follow_move_while(board, from, move, [&](int to) {
        if (piece_at_[to] != nullptr) pairs.emplace_back(std::minmax(from, to));
        return piece_at_[to] == nullptr && !(open_sites_block && std::ranges::any_of(sites_at_[to], is_open));
      });
    }
  };
  for (const FixedPiece& placed : board.fixed) attack_from(board.index(placed.square));
  for (const int site : taken_) std::ranges::for_each(graph_.sites[site].squares, attack_from);
  std::ranges::sort(pairs);
  return std::unique(pairs.begin(), pairs.end()) - pairs.begin();
}

void Enumerator::decide(Decision decision) {
  tick(decision.taken ? 8 + graph_.neighbours[decision.site].size() : 8);
  path_.push_back(decision);
  if (decision.taken) taken_.push_back(decision.site);
  apply(decision, 1);
}

void Enumerator::undo() {
  apply(path_.back(), -1);
  if (path_.back().taken) taken_.pop_back();
  path_.pop_back();
}

void Enumerator::apply(Decision decision, int sign) {
  close(decision.site, sign);
  if (!decision.taken) return;
  const Site& site = graph_.sites[decision.site];
  size_ += long{sign} * site.weight();
  left_[site.group] -= long{sign} * site.weight();
  xray_attacks_ += long{sign} * added_attacks_[decision.site];
  for (const int square : site.squares) piece_at_[square] = sign > 0 ? &problem_.pieces[site.group] : nullptr;
  const std::vector<int>& neighbours = graph_.neighbours[decision.site];
  const std::vector<int>& pairs = graph_.pairs[decision.site];
  for (std::size_t i = 0; i < neighbours.size(); ++i) {
    if (problem_.attacks.is_peace() || pairs[i] == SiteGraph::exclusive) {
      close(neighbours[i], sign);
    } else {
      added_attacks_[neighbours[i]] += sign * pairs[i];
    }
  }
}

void Enumerator::close(int site, int sign) {
  closed_[site] += sign;
  assert(closed_[site] >= 0);
  const int threshold = sign > 0 ? 1 : 0;
  if (closed_[site] != threshold) return;
  first_open_ = std::min(first_open_, sign > 0 ? first_open_ : site);
  const int clique = clique_of_[site];
  open_in_[clique] -= sign;
  if (open_in_[clique] == 1 - threshold)
    capacity_[graph_.sites[site].group] -= long{sign} * clique_weight_[clique];
}

}  // namespace truce
