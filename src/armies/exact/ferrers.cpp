// Dynamic programming on Ferrers boards, for armies of bishops on a plain square board. For a fixed number of
// armies, the time is polynomial in the side.
//
// Peace means that each diagonal carries one army, so the method sweeps through the lines and hands each to
// an army. On each colour of square, call the diagonals of one slope rows and the others columns
// (bishops/half_board.hpp). They can be put in an order in which a row meets exactly the columns that came
// before it, and handing out the next line is called an event. All that then matters of an army is how many
// columns it holds and how many pieces it still needs, and a state is the multiset of those pairs. States are
// dropped in two ways:
//   Dominance  With the same columns, a state that needs no less in every army is no better.
//   Prices     Each line has a price, or dual weight, and the armies cannot afford the lines that they need.
// Every line goes to some army that still needs pieces, since holding a line never hurts.

#include <fmt/ranges.h>

#include <algorithm>
#include <bit>
#include <cassert>
#include <cmath>
#include <cstdint>
#include <map>
#include <numeric>
#include <string>
#include <vector>

#include "armies/bishops/half_board.hpp"
#include "armies/exact/pareto.hpp"
#include "armies/exact/prover.hpp"
#include "base/ticks.hpp"
#include "run/fields.hpp"
#include "run/parts.hpp"
#include "run/threads.hpp"
#include "run/work_log.hpp"

namespace truce::armies {
namespace {

constexpr double seconds_per_ferrers_price = 2e-8;

// A line that the sweep hands to an army. A row gives its army a piece for each column that the army holds.
// After the last row of a colour, the columns of that colour are of no more use.
enum class Event : std::uint8_t { column, row, last_row };

// Dual weights on the lines, called prices, which let the sweep drop states that cannot succeed. Armies hold
// disjoint lines, so the least that each must pay to reach its size adds up to no more than the price of all
// the lines left. That holds for any prices that are not negative; only the bound's strength depends on them.
class LinePrices {
 public:
  // Tunes the prices to make the bound tight for armies of these sizes.
  LinePrices(std::vector<Event> events, const Sizes& sizes, int most_columns);

  // The least that an army with these columns pays from this event on, to gain `needed` more pieces.
  [[nodiscard]] std::int32_t least_cost(std::size_t event, int columns, int needed) const {
    return costs_[offset(event, columns) + needed];
  }
  // The price of each event's line.
  [[nodiscard]] const std::vector<std::int32_t>& prices() const { return prices_; }
  // The price of all the lines from this event on.
  [[nodiscard]] long left_from(std::size_t event) const { return left_[event]; }

 private:
  [[nodiscard]] std::size_t offset(std::size_t event, int columns) const {
    return (event * columns_ + columns) * needs_;
  }
  void set_prices(const std::vector<double>& weights);
  void add_cheapest_lines(int size, std::vector<double>& demand) const;

  std::vector<Event> events_;
  int columns_;  // one more than an army has use for
  int needs_;    // one more than the largest size
  std::vector<std::int32_t> prices_;
  std::vector<long> left_;
  std::vector<std::int32_t> costs_;
};

constexpr double total_price = 1 << 24;
constexpr std::int32_t unaffordable = 1 << 28;

// The prices are tuned in rounds, by the method of multiplicative weights. Each army picks its cheapest lines
// as if it were alone, and the more armies pick a line, the more its price rises. Floating point only picks
// the prices; the bound itself is in integers.
LinePrices::LinePrices(std::vector<Event> events, const Sizes& sizes, int most_columns)
    : events_(std::move(events)),
      columns_(most_columns + 1),
      needs_(std::ranges::max(sizes) + 1),
      prices_(events_.size()),
      left_(events_.size() + 1),
      costs_(offset(events_.size() + 1, 0), unaffordable) {
  for (int columns = 0; columns < columns_; ++columns) costs_[offset(events_.size(), columns)] = 0;
  const int rounds =
      static_cast<int>(std::clamp<std::size_t>(8 * events_.size(), 1, 1 + 2'000'000'000 / costs_.size()));
  std::vector<double> weights(events_.size(), 1);
  std::vector<double> best = weights;
  double best_share = 0;
  for (int round = 0; round < rounds && best_share <= 1; ++round) {
    tick(events_.size() * most_columns * std::ranges::max(sizes));
    set_prices(weights);
    double cost = 0;
    for (const int size : sizes) cost += least_cost(0, 0, size);
    if (const double share = cost / static_cast<double>(left_[0]); share > best_share) {
      best_share = share;
      best = weights;
    }
    std::vector<double> demand(events_.size());
    for (const int size : sizes) add_cheapest_lines(size, demand);
    const double rate =
        0.3 * std::pow(0.01, static_cast<double>(round) / rounds) / static_cast<double>(sizes.size());
    for (std::size_t i = 0; i < weights.size(); ++i) weights[i] *= std::exp(rate * (demand[i] - 1));
    // Only their ratios matter, and without this they would all shrink until they underflow.
    const double largest = std::ranges::max(weights);
    for (double& weight : weights) weight /= largest;
  }
  set_prices(best);
}

void LinePrices::set_prices(const std::vector<double>& weights) {
  const double scale = total_price / std::accumulate(weights.begin(), weights.end(), 0.0);
  for (std::size_t event = events_.size(); event-- > 0;) {
    const std::int32_t price = prices_[event] = static_cast<std::int32_t>(weights[event] * scale);
    assert(price >= 0);
    left_[event] = left_[event + 1] + price;
    const bool is_column = events_[event] == Event::column;
    for (int columns = 0; columns < columns_; ++columns) {
      const int kept = events_[event] == Event::last_row ? 0 : columns;
      const int gain = is_column ? 0 : std::min(columns, needs_ - 1);
      const std::int32_t* without = &costs_[offset(event + 1, kept)];
      const std::int32_t* with =
          &costs_[offset(event + 1, is_column ? std::min(columns + 1, columns_ - 1) : kept)];
      std::int32_t* cost = &costs_[offset(event, columns)];
      for (int needed = 0; needed < gain; ++needed) cost[needed] = std::min(without[needed], price);
      for (int needed = gain, end = needs_; needed < end; ++needed)
        cost[needed] = std::min(without[needed], price + with[needed - gain]);
    }
  }
}

void LinePrices::add_cheapest_lines(int size, std::vector<double>& demand) const {
  int columns = 0;
  for (std::size_t event = 0; event < events_.size() && size > 0; ++event) {
    const int kept = events_[event] == Event::last_row ? 0 : columns;
    const bool buys = least_cost(event, columns, size) < least_cost(event + 1, kept, size);
    demand[event] += buys ? 1 : 0;
    if (buys && events_[event] != Event::column) size -= columns;
    columns = buys && events_[event] == Event::column ? std::min(columns + 1, columns_ - 1) : kept;
  }
}

constexpr int need_bits = 16;

// An army is packed into one number, with its count of columns in the high bits and the pieces that it needs
// in the low ones. A state keeps its armies sorted, so states that differ only in their order are the same.
using Army = std::uint32_t;
using State = std::vector<Army>;
using Columns = std::u16string;                         // of each army in a state
using Frontier = std::map<Columns, std::vector<Wide>>;  // the needs of the states with those columns

int columns_of(Army army) {
  return static_cast<int>(army >> need_bits);
}
int need_of(Army army) {
  return static_cast<int>(army & ((1 << need_bits) - 1));
}

class FerrersSweep {
 public:
  FerrersSweep(const ArmyBoard& army_board, const Sizes& sizes)
      : job_(army_board.job("ferrers", sizes)),
        board_(army_board.board),
        start_(sizes.begin(), sizes.end()),
        packing_{static_cast<int>(sizes.size()), static_cast<int>(std::bit_width(std::ranges::max(start_)))},
        most_columns_(std::min(static_cast<int>(board_.rows), std::ranges::max(sizes))) {
    assert(packing_.bits <= need_bits && packing_.length * packing_.bits <= 128);
    for (const int colour : {0, 1}) {
      std::vector<std::size_t> columns;  // their events
      for (const std::vector<int>& row : half_board(board_, army_board.is_rearranged ? 1 - colour : colour)) {
        while (columns.size() < row.size()) {
          columns.push_back(events_.size());
          events_.push_back(Event::column);
        }
        for (std::size_t i = 0; i < row.size(); ++i)
          meetings_.push_back({row[i], events_.size(), columns[i]});
        events_.push_back(Event::row);
      }
      events_.back() = Event::last_row;
    }
  }

  std::optional<ArmySquares> decide(Run& run) {
    prices_.emplace(events_, Sizes(start_.begin(), start_.end()), most_columns_);
    // A checkpoint holds only the states after the latest event. That is enough to finish a proof that the
    // armies do not fit. But tracing a placement needs the earlier states too, so in that case the sweep
    // starts again.
    if (restore(run) && !sweep(run)) return std::nullopt;
    State first = start_;
    std::ranges::sort(first);
    layers_ = {{{Columns(first.size(), 0), {needs_of(first)}}}};
    return sweep(run) ? std::optional(camps()) : std::nullopt;
  }

  bool write(std::ostream& out, Run& run) {
    if (decide(run)) return false;
    out << fmt::format("{}\n{}\n", half_board(board_, 0)[0].size(), fmt::join(prices_->prices(), " "));
    return true;
  }

 private:
  struct Meeting {
    int square;
    std::size_t row_event;
    std::size_t column_event;
  };

  // Returns whether any state is left after the last event. If one is, the armies fit, because with no lines
  // left the prices drop every state in which an army still needs a piece.
  bool sweep(Run& run) {
    double bytes = 0;
    for (std::size_t event = layers_.size() - 1; event < events_.size(); ++event) {
      if (run.work_log() != nullptr && run.work_log()->wants_state()) keep(run);
      layers_.push_back(advance(event, run));
      if (layers_.back().empty()) return false;
      double last = 0;
      for (const auto& [columns, needs] : layers_.back())
        last += 150.0 + 16.0 * static_cast<double>(needs.size());
      run.need_memory((bytes += last) + static_cast<double>(start_.size()) * last);
      run.report(static_cast<double>(event) / static_cast<double>(events_.size()));
    }
    return true;
  }

  void keep(const Run& run) const {
    const std::array<std::size_t, 1> layers{layers_.size()};
    std::vector<std::string_view> fields{field_of(layers)};
    for (const auto& [columns, needs] : layers_.back())
      fields.insert(fields.end(), {field_of(columns), field_of(needs)});
    run.work_log()->keep_state(key_of(run, job_), fields);
  }

  bool restore(const Run& run) {
    if (run.work_log() == nullptr) return false;
    run.work_log()->restore_state(key_of(run, job_), [&](std::span<const std::string_view> fields) {
      std::size_t layers = 0;
      require_intact(fields.size() % 2 == 1);
      read_field<std::size_t>(fields[0], {&layers, 1});
      require_intact(layers >= 1 && layers <= events_.size());
      layers_.resize(layers);
      for (std::size_t i = 1; i < fields.size(); i += 2) {
        Columns columns(start_.size(), 0);
        read_field<char16_t>(fields[i], columns);
        layers_.back()[columns] = items_of<Wide>(fields[i + 1]);
      }
    });
    return !layers_.empty();
  }

  [[nodiscard]] Wide needs_of(const State& state) const {
    Wide needs = 0;
    for (const Army army : state) needs = needs << packing_.bits | static_cast<unsigned>(need_of(army));
    return needs;
  }

  void unpack(const Columns& columns, Wide needs, State& state) const {
    state.resize(columns.size());
    for (int i = 0; i < packing_.length; ++i)
      state[i] = Army{columns[i]} << need_bits | packing_.get(needs, i);
  }

  // An army after an event. Columns are forgotten once they are of no use to it.
  [[nodiscard]] Army after(Army army, std::size_t event, bool gets_line) const {
    int columns = columns_of(army);
    int need = need_of(army);
    if (gets_line && events_[event] == Event::column) ++columns;
    if (gets_line && events_[event] != Event::column) need = std::max(0, need - columns);
    if (events_[event] == Event::last_row || need == 0) columns = 0;
    return static_cast<Army>(std::min(columns, most_columns_) << need_bits | need);
  }

  // Gives the event's line to each army i in turn, and calls `visit(next, i)` if the armies can then still
  // afford the lines that they need.
  template <class Visit>
  void successors(const State& state, std::size_t event, State& next, Visit visit) const {
    const auto cost = [&](Army army) {
      return prices_->least_cost(event + 1, columns_of(army), need_of(army));
    };
    long spare = prices_->left_from(event + 1);
    for (const Army army : state) spare -= cost(after(army, event, false));
    for (std::size_t i = 0; i < state.size(); ++i) {
      const bool is_last = i + 1 == state.size();
      if (!is_last && (need_of(state[i]) == 0 || state[i] == state[i + 1])) continue;
      if (cost(after(state[i], event, true)) - cost(after(state[i], event, false)) > spare) continue;
      next.resize(state.size());
      for (std::size_t j = 0; j < state.size(); ++j) {  // an insertion sort, as it is nearly in order
        const Army army = after(state[j], event, j == i);
        std::size_t place = j;
        for (; place > 0 && next[place - 1] > army; --place) next[place] = next[place - 1];
        next[place] = army;
      }
      visit(next, i);
    }
  }

  // Calls `visit(state, next, i)` for every move out of the layer before an event.
  template <class Visit>
  void for_each_move(std::size_t event, Visit visit) const {
    State state;
    State next;

    for (const auto& [columns, all_needs] : layers_[event]) {
      for (const Wide needs : all_needs) {
        tick(64);
        unpack(columns, needs, state);
        successors(state, event, next,
                   [&](const State& reached, std::size_t i) { visit(state, reached, i); });
      }
    }
  }

  [[nodiscard]] Frontier advance(std::size_t event, const Run& run) const {
    Frontier layer;
    std::vector<Frontier::iterator> recent(start_.size(), layer.end());  // where each army's last move led
    for_each_move(event, [&](const State&, const State& next, std::size_t i) {
      const auto same = [](Army army, char16_t columns) { return columns_of(army) == columns; };
      if (recent[i] == layer.end() || !std::ranges::equal(next, recent[i]->first, same)) {
        Columns columns;
        for (const Army army : next) columns.push_back(static_cast<char16_t>(columns_of(army)));
        recent[i] = layer.try_emplace(columns).first;
      }
      recent[i]->second.push_back(needs_of(next));
    });
    std::vector<std::vector<Wide>*> groups;
    for (auto& [columns, needs] : layer) groups.push_back(&needs);
    constexpr std::size_t batch = 8;
    in_parallel(run, (groups.size() + batch - 1) / batch, [&](std::size_t first, int) {
      for (std::size_t i = first * batch; i < std::min(groups.size(), (first + 1) * batch); ++i) {
        keep_minimal(*groups[i], packing_);
        groups[i]->shrink_to_fit();
      }
    });
    return layer;
  }

  // Traces a placement. It goes back through the layers to find the move made at each event, and then replays
  // those moves on unsorted armies, to learn which army got each line.
  [[nodiscard]] ArmySquares camps() const {
    std::vector<Army> receivers(events_.size());
    State target(start_.size(), 0);
    for (std::size_t event = events_.size(); event-- > 0;) {
      State source;
      for_each_move(event, [&](const State& state, const State& next, std::size_t i) {
        if (next != target) return;
        source = state;
        receivers[event] = state[i];
      });
      assert(!source.empty());  // every state was reached from the layer before
      target = std::move(source);
    }
    std::vector<std::size_t> holders;
    State named = start_;
    for (std::size_t event = 0; event < events_.size(); ++event) {
      holders.push_back(std::ranges::find(named, receivers[event]) - named.begin());
      for (std::size_t i = 0; i < named.size(); ++i) named[i] = after(named[i], event, i == holders.back());
    }
    ArmySquares result(start_.size());
    for (const Meeting& meeting : meetings_) {
      const std::size_t army = holders[meeting.row_event];
      if (army == holders[meeting.column_event]) result[army].push_back(meeting.square);
    }
    return result;
  }

  Fingerprint job_;
  const Board& board_;
  State start_;
  WordLayout packing_;
  int most_columns_;
  std::vector<Event> events_;
  std::vector<Meeting> meetings_;
  std::optional<LinePrices> prices_;
  std::vector<Frontier> layers_;  // before each event, and after the last
};

}  // namespace

std::optional<DecisionPlan> attempt_ferrers(const ArmyBoard& army_board, const Sizes& sizes) {
  const Board& board = army_board.board;
  constexpr double most_prices = 1e8;
  const auto n = static_cast<double>(board.rows);
  const auto largest = static_cast<unsigned>(std::ranges::max(sizes));
  const double price_table = 4 * n * std::min<double>(n, largest) * largest;
  if (!army_board.piece.is_bishop() || !board.is_plain() || board.rows != board.columns || board.rows < 2 ||
      sizes.size() * std::bit_width(largest) > 128 || largest >= 1 << need_bits ||
      price_table > most_prices) {
    return std::nullopt;
  }
  // With three armies the prices are so nearly tight that few states are left.
  const double states = sizes.size() <= 3
                            ? std::pow(n / 60, 7)
                            : std::pow(n / 28, 7 + std::min(6.0, static_cast<double>(sizes.size())));
  const double seconds = std::min(2.0, seconds_per_ferrers_price * n * price_table) + states;
  const auto write = [&army_board, sizes](std::ostream& out, Run& run) {
    return FerrersSweep(army_board, sizes).write(out, run);
  };
  return DecisionPlan{{seconds},
                      [&army_board, sizes](Run& run) { return FerrersSweep(army_board, sizes).decide(run); },
                      {},
                      Evidence{"prices", write}};
}

}  // namespace truce::armies
