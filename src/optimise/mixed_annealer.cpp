// Each group has a price for its pieces. The price rises while the group lags behind the others, so that
// strong and weak pieces keep level.

#include "optimise/mixed_annealer.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

#include "model/attacks.hpp"
#include "run/run.hpp"

namespace truce {

bool MixedAnnealer::applies(const Problem& problem, const ObjectiveSpec& spec) {
  const bool has_armies = problem.rules.size() == 1 && std::holds_alternative<Apart>(problem.rules[0]) &&
                          problem.attacks.is_any();
  const bool has_peace = problem.rules.empty() && problem.attacks.is_peace() && !problem.has_one_group() &&
                         spec.measure == Measure::pieces;
  const auto is_simple = [&](const Piece& piece) {
    return piece.is_blocker() || problem.board.takes_as_plain(piece);
  };
  return (has_armies || has_peace) && spec.sense == Sense::most && problem.symmetry.is_trivial() &&
         problem.board.fixed.empty() && std::ranges::all_of(problem.pieces, is_simple);
}

MixedAnnealer::MixedAnnealer(const Problem& problem, const ObjectiveSpec& spec)
    : problem_(problem),
      spec_(spec),
      groups_(static_cast<int>(problem.pieces.size())),
      armies_(problem.rules.empty() ? Apart{std::vector<int>(groups_), Placement(groups_)}
                                    : std::get<Apart>(problem.rules[0])),
      conflicts_(static_cast<std::size_t>(problem.board.size()) * groups_) {
  if (problem.rules.empty()) std::iota(armies_.army_of.begin(), armies_.army_of.end(), 0);
  for (int site = 0; site < std::ssize(conflicts_); ++site) {
    const auto [square, group] = std::div(site, groups_);
    if (problem.board.at(square) != Terrain::free) continue;
    sites_.push_back(site);
    for (int other = 0; other < groups_; ++other) {
      if (other != group) conflicts_[site].push_back(square * groups_ + other);
      const bool are_friends = !problem.rules.empty() && armies_.army_of[other] == armies_.army_of[group];
      if (are_friends || problem.pieces[group].is_blocker() || problem.pieces[other].is_blocker()) continue;
      for (const int target :
           conflicts_of(problem.board, square, problem.pieces[group], problem.pieces[other]))
        conflicts_[site].push_back(target * groups_ + other);
    }
  }
  std::vector<bool> is_barred(conflicts_.size());
  for (int group = 0; group < groups_; ++group) {
    for (const Square square : armies_.pinned[group]) {
      const int site = pinned_.emplace_back(problem.board.index(square) * groups_ + group);
      for (const int other : conflicts_[site]) is_barred[other] = true;
    }
  }
  std::erase_if(sites_, [&](int site) { return is_barred[site]; });
  if (std::ranges::any_of(pinned_, [&](int site) { return is_barred[site]; })) sites_.clear();
}

class MixedAnnealer::Pass {
 public:
  Pass(const MixedAnnealer& shared, long target, Random& random)
      : shared_(shared),
        groups_(shared.groups_),
        random_(random),
        target_(target),
        is_used_(shared.conflicts_.size()),
        enemies_(is_used_.size() * groups_),
        prices_(groups_, 1) {
    for (int group = 0; group < groups_; ++group) surpluses_.push_back(-wanted(group, target));
    for (const int site : shared.pinned_) place(site);
  }

  std::optional<GroupSquares> best;

  void start_from(const GroupSquares& groups) {
    for (int group = 0; group < groups_; ++group) {
      for (const int square : groups[group]) {
        if (is_free(square * groups_ + group)) place(square * groups_ + group);
      }
    }
  }

  // Each army grows outwards from a point of its own, near the edge. The group that lags most goes next.
  void start_afresh() {
    const Board& board = shared_.problem_.board;
    const std::vector<int>& army_of = shared_.armies_.army_of;
    const double turn = 2 * std::numbers::pi;
    const double first_angle = turn * random_.pick(8) / 8;
    const double radius = 0.4 * std::exp2(4 * random_.share());
    std::vector<std::vector<std::pair<double, int>>> queues(groups_);
    for (const int site : shared_.sites_) {
      const double angle = first_angle + turn * army_of[site % groups_] / (army_of.back() + 1);
      const Square square = board.square(site / groups_);
      const double distance = std::hypot(
          (square.row + 0.5) / static_cast<double>(board.rows) - 0.5 - radius * std::sin(angle),
          (square.column + 0.5) / static_cast<double>(board.columns) - 0.5 - radius * std::cos(angle));
      queues[site % groups_].emplace_back(-distance, site);
      tick(50);
    }
    for (auto& queue : queues) std::ranges::sort(queue);
    for (;;) {
      auto& queue = queues[std::ranges::min_element(surpluses_) - surpluses_.begin()];
      while (!queue.empty() && !is_free(queue.back().second)) queue.pop_back();
      if (queue.empty()) return;
      place(queue.back().second);
    }
  }

  void anneal(double hottest, Ticks work, long enough) {
    constexpr double adaptation = 0.002;
    const double balance = 0.1 * std::exp2(3 * random_.share()) / std::sqrt(static_cast<double>(target_) + 1);
    const Budget own(work);
    for (; target_ <= enough; ScopedLimits::poll()) {
      const double temperature =
          hottest * (1 - 0.8 * static_cast<double>(own.used()) / static_cast<double>(work));
      for (std::size_t i = 0; i < shared_.sites_.size(); ++i) step(temperature, balance);
      for (int group = 0; group < groups_; ++group)
        prices_[group] *= std::exp(-adaptation * std::clamp(lead_of(group), -5.0, 5.0));
      const double mean = std::accumulate(prices_.begin(), prices_.end(), 0.0) / groups_;
      for (double& price : prices_) price = std::max(0.01, price / mean);
    }
  }

 private:
  [[nodiscard]] long wanted(int group, long target) const {
    return std::ranges::count(shared_.spec_.open_groups, group) > 0 ? target : shared_.problem_.sizes[group];
  }
  [[nodiscard]] double lead_of(int group) const {
    return static_cast<double>(surpluses_[group]) -
           static_cast<double>(std::accumulate(surpluses_.begin(), surpluses_.end(), 0L)) / groups_;
  }
  [[nodiscard]] std::span<const int> enemies_of(int site) const {
    return std::span(enemies_).subspan(static_cast<std::size_t>(site) * groups_, groups_);
  }
  [[nodiscard]] bool is_free(int site) const {
    return is_used_[site] == 0 && std::ranges::max(enemies_of(site)) == 0;
  }

  void change(int site, int amount) {
    const int group = site % groups_;
    is_used_[site] += amount;
    surpluses_[group] += amount;
    for (const int other : shared_.conflicts_[site])
      enemies_[static_cast<std::size_t>(other) * groups_ + group] += amount;
    tick(10 + shared_.conflicts_[site].size());
  }

  void place(int site) {
    for (const int other : shared_.conflicts_[site]) {
      if (is_used_[other] != 0) change(other, -1);
    }
    change(site, 1);
    if (std::ranges::min(surpluses_) >= 0) record();
  }

  // Pinned pieces come first, since the groups are cut to size.
  void record() {
    if (std::ranges::any_of(shared_.pinned_, [&](int site) { return is_used_[site] == 0; })) return;
    GroupSquares groups(groups_);
    for (const int site : shared_.pinned_) groups[site % groups_].push_back(site / groups_);
    bool has_room_for_pins = true;
    for (int group = 0; group < groups_; ++group)
      has_room_for_pins &= std::ssize(groups[group]) <= wanted(group, target_);
    for (const int site : shared_.sites_) {
      std::vector<int>& squares = groups[site % groups_];
      if (is_used_[site] != 0 && std::ssize(squares) < wanted(site % groups_, target_) &&
          std::ranges::count(shared_.pinned_, site) == 0)
        squares.push_back(site / groups_);
    }
    for (std::vector<int>& squares : groups) std::ranges::sort(squares);
    if (has_room_for_pins) best = std::move(groups);
    ++target_;
    for (const int group : shared_.spec_.open_groups) --surpluses_[group];
  }

  void step(double temperature, double balance) {
    const int site = shared_.sites_[random_.pick(shared_.sites_.size())];
    tick(3);
    if (is_used_[site] != 0) return;
    const auto worth = [&](int group, int amount) {
      return amount * prices_[group] * std::clamp(1 - balance * (lead_of(group) + 0.5 * amount), 0.02, 3.0);
    };
    double gain = worth(site % groups_, 1);
    for (int group = 0; group < groups_; ++group)
      gain += enemies_of(site)[group] > 0 ? worth(group, -enemies_of(site)[group]) : 0;
    tick(4 * static_cast<Ticks>(groups_));
    if (gain >= 0 || (gain > -12 * temperature && random_.share() < std::exp(gain / temperature)))
      place(site);
  }

  const MixedAnnealer& shared_;
  const int groups_;
  Random& random_;
  long target_;  // one more than the best size so far
  std::vector<int> is_used_;
  std::vector<int> enemies_;     // for each site and group, the pieces that conflict with it
  std::vector<long> surpluses_;  // each group's pieces, less those that it needs
  std::vector<double> prices_;
};

std::optional<GroupSquares> MixedAnnealer::improve(const SearchBounds& bounds, double seconds,
                                                   Random random) const {
  if (sites_.empty()) return std::nullopt;
  std::optional<Pass> pass;
  try {
    pass.emplace(*this, bounds.lower + 1, random);
    const bool is_fresh = bounds.lower <= 0 || random.pick(3) != 0;
    is_fresh ? pass->start_afresh() : pass->start_from(bounds.best.groups);
    pass->anneal(0.1 * std::exp2((is_fresh ? 3.5 : 2) * random.share()), ticks_in(seconds),
                 bounds.upper.size);
  } catch (const Halt&) {  // NOLINT(bugprone-empty-catch): the best so far still counts
  }
  return pass ? std::move(pass->best) : std::nullopt;
}

}  // namespace truce
