// A transfer-matrix sweep that takes a whole row at a step, for non-attacking riders with one in every row.
// It suits pieces whose other attacks are few or short: empresses, semiqueens, queens of short range, and
// rooks on a sparse board.
//
// The rows are the lines of one family. A piece uses up resources: its lines in the other families, and each
// later square that it attacks off those lines. A state is the used resources that some later square could
// still need. If one family has few lines, called the columns, the states are kept in a bucket for each set
// of used columns. A bucket is then made from a few others, in cache, and drops the resources that only
// squares in the used columns would need.

#include <bit>
#include <cmath>
#include <map>
#include <numeric>

#include "base/random.hpp"
#include "base/sort_by.hpp"
#include "model/identity.hpp"
#include "model/lines.hpp"
#include "model/sites.hpp"
#include "plan/method.hpp"
#include "plan/residues.hpp"
#include "run/threads.hpp"

namespace truce::rows {
namespace {

constexpr double seconds_per_rows_set_up = 3e-3;
constexpr double seconds_per_row_bucket = 1e-6;
constexpr double seconds_per_row_move = 8e-9;
constexpr double seconds_per_row_move_far = 4e-8;  // into a bucket that is too large for the cache

using Columns = std::uint32_t;
constexpr int most_columns = 24;
constexpr int most_bits = 128;
constexpr int prime_bits = 62;

struct Resource {
  std::vector<int> writers, readers;  // sites
};

struct Option {
  Columns column = 0;
  Wide reads = 0, writes = 0;
};

struct Row {
  std::vector<Option> options;
  Wide kept = 0;             // the resources that outlast the row
  std::vector<Wide> wanted;  // for each column, the resources that its squares in later rows need
  int bits = 0;              // in use after the row
  int oldest = 0;            // the first row that may have set one of them
};

struct Rows {
  std::vector<Row> rows;
  int columns = 0;  // or 0 if there are no buckets
  int width = 0;    // the bits of a key

  [[nodiscard]] Wide wanted(const Row& row, Columns used) const {
    Wide bits = 0;
    for (std::size_t column = 0; column < row.wanted.size(); ++column)
      bits |= (used >> column & 1) == 0 ? row.wanted[column] : 0;
    return bits;
  }
  [[nodiscard]] double width_score() const {
    return std::transform_reduce(rows.begin(), rows.end(), 0.0, std::plus(),
                                 [](const Row& row) { return std::exp2(row.bits); });
  }
};

// Each site's line in each family.
using LinesOfSites = std::vector<std::vector<int>>;

std::vector<Resource> resources_of(const SiteGraph& graph, const LinesOfSites& families,
                                   const std::vector<int>* columns, const std::vector<int>& row_of) {
  std::vector<Resource> resources(graph.size());
  for (int site = 0; site < graph.size(); ++site) {
    resources[site].readers = {site};
    for (const int other : graph.neighbours[site]) {
      const auto is_shared = [&](const std::vector<int>& line_of) { return line_of[site] == line_of[other]; };
      if (row_of[other] < row_of[site] && std::ranges::none_of(families, is_shared))
        resources[site].writers.push_back(other);
    }
    tick(4 * graph.neighbours[site].size());
  }
  for (const std::vector<int>& line_of : families) {
    const std::size_t first = resources.size();
    resources.resize(first + std::ranges::max(line_of) + 1);
    for (int site = 0; &line_of != columns && site < graph.size(); ++site) {
      resources[first + line_of[site]].writers.push_back(site);
      resources[first + line_of[site]].readers.push_back(site);
    }
  }
  return resources;
}

// Gives each resource a bit, from its first writer's row to its last reader's. Nothing if there are too many
// at once.
std::optional<Rows> compile(std::vector<Resource> resources, const std::vector<int>* columns,
                            const std::vector<int>& row_of) {
  Rows rows{std::vector<Row>(std::ranges::max(row_of) + 1),
            columns != nullptr ? std::ranges::max(*columns) + 1 : 0};
  const auto column_of = [&](int site) { return columns != nullptr ? (*columns)[site] : 0; };
  const auto row = [&](int site) { return row_of[site]; };
  const auto start_of = [&](const Resource& resource) {
    return row(std::ranges::min(resource.writers, {}, row));
  };
  for (int r = 0; r < std::ssize(rows.rows); ++r)
    rows.rows[r] = {.wanted = std::vector<Wide>(std::max(rows.columns, 1)), .oldest = r + 1};
  std::erase_if(resources, [](const Resource& resource) { return resource.writers.empty(); });
  sort_by(resources, start_of);
  std::vector<Option> options(row_of.size());
  std::array<int, most_bits> busy_until{};
  for (const Resource& resource : resources) {
    const int first = start_of(resource);
    const int last = row(std::ranges::max(resource.readers, {}, row));
    if (first == last) continue;
    auto* const place = std::ranges::find_if(busy_until, [&](int until) { return until <= first; });
    if (place == busy_until.end()) return std::nullopt;
    *place = last;
    rows.width = std::max(rows.width, static_cast<int>(place - busy_until.begin()) + 1);
    const Wide bit = Wide{1} << (place - busy_until.begin());
    for (const int site : resource.writers) options[site].writes |= row(site) < last ? bit : 0;
    for (const int site : resource.readers) {
      options[site].reads |= row(site) > first ? bit : 0;
      for (int r = first; r < row(site); ++r, tick()) rows.rows[r].wanted[column_of(site)] |= bit;
    }
    for (int r = first; r < last; ++r) {
      rows.rows[r].kept |= r > first ? bit : 0;
      rows.rows[r].oldest = std::min(rows.rows[r].oldest, first);
      ++rows.rows[r].bits;
    }
  }
  for (int site = 0; site < std::ssize(options); ++site) {
    options[site].column = columns != nullptr ? Columns{1} << column_of(site) : 0;
    rows.rows[row(site)].options.push_back(options[site]);
  }
  return rows;
}

// Each row's position in an order that keeps rows close together if they affect each other.
std::vector<int> narrow_places(const SiteGraph& graph, const std::vector<int>& line_of, int lines) {
  Graph touching(lines);
  for (int site = 0; site < graph.size(); ++site, tick(256)) {
    for (const int other : graph.neighbours[site]) {
      std::vector<int>& near = touching[line_of[site]];
      const auto place = std::ranges::lower_bound(near, line_of[other]);
      if (line_of[other] != line_of[site] && (place == near.end() || *place != line_of[other]))
        near.insert(place, line_of[other]);
    }
  }
  std::vector<int> places(lines);
  int place = 0;
  for (const int line : narrow_order(touching)) places[line] = place++;
  return places;
}

std::optional<Rows> best_rows(const PairProblem& problem, const SiteGraph& graph, bool is_reversed) {
  std::vector<bool> is_site(problem.board.size());
  for (const Site& site : graph.sites) is_site[site.squares[0]] = true;
  LinesOfSites families;
  for (const LineFamily& family : line_families(problem.board, problem.piece(), is_site)) {
    std::ranges::transform(graph.sites, std::back_inserter(families.emplace_back()),
                           [&](const Site& site) { return family.line_at[site.squares[0]]; });
  }
  const auto lines = static_cast<int>(problem.total_size());
  std::optional<Rows> best;
  for (const std::vector<int>& line_of : families) {
    if (std::ranges::max(line_of) + 1 != lines) continue;
    const std::vector<int>* columns = nullptr;
    for (const std::vector<int>& other : families) {
      const int count = std::ranges::max(other) + 1;
      if (&other != &line_of && count <= most_columns &&
          (columns == nullptr || count <= std::ranges::max(*columns)))
        columns = &other;
    }
    std::vector<int> natural(lines);
    std::iota(natural.begin(), natural.end(), 0);
    for (const std::vector<int>& places : {natural, narrow_places(graph, line_of, lines)}) {
      std::vector<int> row_of;
      for (const int line : line_of) row_of.push_back(is_reversed ? lines - 1 - places[line] : places[line]);
      std::optional<Rows> rows = compile(resources_of(graph, families, columns, row_of), columns, row_of);
      if (rows && (!best || rows->width_score() < best->width_score())) best = std::move(rows);
    }
  }
  return best;
}

// The number of states after a row is at most the number of placements so far, which random descents
// estimate. It is also at most the buckets times the keys, and a key depends only on the last few rows.
Cost cost_of(const Rows& rows, double primes) {
  constexpr int descents = 32;
  std::vector<double> placements(rows.rows.size());
  Random random(0);
  for (int descent = 0; descent < descents; ++descent) {
    Option state;
    double ways = 1.0 / descents;
    for (std::size_t r = 0; r < rows.rows.size(); ++r, tick(256)) {
      std::vector<Option> open = rows.rows[r].options;
      std::erase_if(open, [&](const Option& option) {
        return (option.column & state.column) != 0 || (option.reads & state.reads) != 0;
      });
      // A descent carries on past a dead end, so that the later rows do not seem to cost nothing.
      placements[r] += ways = std::min(countless, ways * std::max(0.3, static_cast<double>(open.size())));
      const Option chosen = open.empty() ? Option() : open[random.pick(open.size())];
      state = {state.column | chosen.column, (state.reads & rows.rows[r].kept) | chosen.writes};
    }
  }
  const double entry_bytes = rows.width <= 64 ? 16 : 32;
  Cost cost;
  double before = 1;
  for (int r = 0; r < std::ssize(rows.rows); ++r) {
    const Row& row = rows.rows[r];
    const double buckets = rows.columns > 0 ? std::max(1.0, binomial(rows.columns, r + 1).get_d()) : 1;
    const int recent = r + 1 - row.oldest;
    const double keys = recent == 0 ? 1
                        : rows.columns > 0
                            ? std::pow(r + 1, recent)
                            : std::max(placements[recent - 1],
                                       placements[r] / (row.oldest > 0 ? placements[row.oldest - 1] : 1));
    const double states = std::min(placements[r], buckets * std::min(keys, std::exp2(0.8 * row.bits)));
    const double moves = before * placements[r] / (r > 0 ? placements[r - 1] : 1) + before;
    const double rate = states / buckets < 1e5 ? seconds_per_row_move : seconds_per_row_move_far;
    cost += {primes * (rate * moves + seconds_per_row_bucket * buckets),
             entry_bytes * (before + states + 2 * states / buckets) + 100 * buckets};
    before = states;
  }
  return cost;
}

struct Residue {
  Wide value = 0;
  bool is_exact = false;  // no sum reached the modulus, so the value is the count itself
};

template <class Key>
class RowSweep {
 public:
  RowSweep(const Rows& rows, std::uint64_t modulus, const Run& run)
      : rows_(rows), modulus_(modulus), run_(run) {}

  Residue count() {
    for (const Row& row : rows_.rows) advance(row);
    Residue total{0, is_exact_};
    for (const Bucket& bucket : buckets_) {
      for (const Entry& entry : bucket) total.value += entry.count;
    }
    return total;
  }

 private:
  struct Entry {
    Key key;
    std::uint64_t count;
  };
  using Bucket = std::vector<Entry>;

  // The distinct keys of one bucket, with their totals.
  struct Merger {
    Bucket entries;
    std::vector<std::uint32_t> slots;  // one more than the place of an entry, or 0
    bool has_reduced = false;

    std::uint32_t& slot_for(Key key) {
      const auto mixed = static_cast<std::uint64_t>(key ^ (Wide{key} >> 64) * 0xc2b2ae3d27d4eb4f);
      std::size_t at = (mixed ^ mixed >> 31) * 0x9e3779b97f4a7c15 >> (std::countl_zero(slots.size()) + 1);
      while (slots[at] != 0 && entries[slots[at] - 1].key != key) at = (at + 1) & (slots.size() - 1);
      return slots[at];
    }
    void make_room(std::size_t size) {
      if (size >= std::size_t{1} << 31) throw Halt{"the sweep has more than the limit of 2^30 states"};
      slots.assign(std::bit_ceil(3 * size + 2), 0);
      for (std::size_t i = 0; i < entries.size(); ++i) {
        // This counts no ticks, since a table's size depends on what its thread did before.
        if (i % 4096 == 4095) ScopedLimits::poll();
        slot_for(entries[i].key) = i + 1;
      }
    }
  };

  void advance(const Row& row) {
    std::vector<Columns> masks;
    for (std::size_t i = 0; i < masks_.size(); ++i, tick(32)) {
      for (const Option& option : row.options) {
        if (!buckets_[i].empty() && (masks_[i] & option.column) == 0)
          masks.push_back(masks_[i] | option.column);
      }
    }
    std::ranges::sort(masks);
    masks.erase(std::unique(masks.begin(), masks.end()), masks.end());
    std::vector<Bucket> buckets(masks.size());
    std::vector<Merger> mergers(run_.threads());
    constexpr std::size_t batch = 16;
    in_parallel(run_, (masks.size() + batch - 1) / batch, [&](std::size_t number, int worker) {
      for (std::size_t i = number * batch; i < std::min(masks.size(), (number + 1) * batch); ++i) {
        fill(mergers[worker], row, masks[i]);
        buckets[i] = mergers[worker].entries;
      }
    });
    is_exact_ = is_exact_ && std::ranges::none_of(mergers, &Merger::has_reduced);
    masks_ = std::move(masks);
    buckets_ = std::move(buckets);
  }

  void fill(Merger& merger, const Row& row, Columns used) const {
    const auto wanted = static_cast<Key>(rows_.wanted(row, used));
    const Key kept = wanted & static_cast<Key>(row.kept);
    const std::size_t usual = merger.entries.size();
    merger.entries.clear();
    merger.make_room(usual);
    std::uint64_t largest = 0;
    for (const Option& option : row.options) {
      const auto source = std::ranges::lower_bound(masks_, used ^ option.column);
      if ((used & option.column) != option.column || source == masks_.end() ||
          *source != (used ^ option.column))
        continue;
      const auto reads = static_cast<Key>(option.reads);
      const Key writes = wanted & static_cast<Key>(option.writes);
      for (const auto& [before, count] : buckets_[source - masks_.begin()]) {
        tick(4);
        if ((before & reads) != 0) continue;
        if (2 * merger.entries.size() >= merger.slots.size()) merger.make_room(merger.entries.size());
        std::uint32_t& slot = merger.slot_for((before & kept) | writes);
        if (slot == 0) {
          merger.entries.push_back({(before & kept) | writes, 0});
          slot = merger.entries.size();
        }
        const std::uint64_t sum = merger.entries[slot - 1].count + count;
        merger.entries[slot - 1].count = std::min(sum, sum - modulus_);
        largest = std::max(largest, sum);
      }
    }
    if (largest >= modulus_) merger.has_reduced = true;
  }

  const Rows& rows_;
  std::uint64_t modulus_;
  const Run& run_;
  bool is_exact_ = true;
  std::vector<Columns> masks_{0};  // ascending
  std::vector<Bucket> buckets_{{{0, 1}}};
};

// The choices in a row are at most its options. They are also at most the unused columns times the most
// options in one column, which is above 1 where two lines cross more than once, as diagonals do on a torus.
Integer bound_on_count(const Rows& rows) {
  Integer bound = 1;
  for (int r = 0; r < std::ssize(rows.rows); ++r) {
    const std::vector<Option>& options = rows.rows[r].options;
    std::map<Columns, long> in_column;
    long crossings = 0;
    for (const Option& option : options) crossings = std::max(crossings, ++in_column[option.column]);
    bound *= std::min<long>(std::ssize(options), crossings * std::max(rows.columns - r, 1));
  }
  return bound;
}

}  // namespace
}  // namespace truce::rows

namespace truce {

std::optional<Plan> plan_rows(const PairPlanning& planning) {
  constexpr long most_rows = 2000;
  constexpr int most_sites = 20'000;
  const PairProblem& problem = planning.problem;
  if (!problem.has_one_group() || problem.size_mode != SizeMode::exactly || !problem.attacks.is_peace() ||
      !problem.symmetry.is_trivial() || problem.total_size() > most_rows ||
      problem.piece().line_directions().empty() || !problem.board.is_small() ||
      problem.board.open_area() > most_sites || planning.to_beat < rows::seconds_per_rows_set_up)
    return std::nullopt;
  const std::shared_ptr<const SiteGraph> graph = sites_for(planning);
  if (!graph || graph->fixed_attacks > 0 || graph->size() == 0) return std::nullopt;
  std::optional<rows::Rows> best = rows::best_rows(problem, *graph, planning.run.is_second());
  if (!best) return std::nullopt;
  const auto rows = std::make_shared<const rows::Rows>(std::move(*best));
  const Integer bound = rows::bound_on_count(*rows);
  Cost cost = rows::cost_of(*rows, residues_needed(bound, rows::prime_bits));
  cost.seconds += rows::seconds_per_rows_set_up;
  return Plan{cost, [rows, bound, job = Fingerprint("rows", identity_of(problem))](Run& run) {
                rows::Residue last;
                return count_by_residues(
                    run, job, bound, rows::prime_bits, Pace::in_turn, [&](unsigned long prime) {
                      if (!last.is_exact)
                        last = rows->width <= 64 ? rows::RowSweep<std::uint64_t>(*rows, prime, run).count()
                                                 : rows::RowSweep<Wide>(*rows, prime, run).count();
                      return CountsBySize{to_integer(last.value)};
                    });
              }};
}

}  // namespace truce
