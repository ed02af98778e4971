// The prices come from a linear programme with cutting planes. In the limit a colour is the triangle x + y <=
// 1, where the lines at x and at y have the lengths 1 - x and 1 - y. Its variables are the prices at the
// knots, what a whole army must pay, and what half an army must pay. Parts of other sizes must pay in
// proportion between those. Cheap parts are sought first among those with one run of rows and one of columns,
// and then among all those on a small board.

#include "armies/bishops/price_curve.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "armies/bishops/least_price.hpp"
#include "ilp/clp.hpp"

namespace truce::armies {
namespace {

constexpr int knots = 37;
constexpr int whole_army = knots;
constexpr int half_army = knots + 1;
constexpr int first_bend = knots + 2;
constexpr int variables = first_bend + knots - 2;
constexpr double price_of_all = 0.5;  // which keeps every variable below 1
constexpr std::array parts_of_an_army{1.0, 0.5, 0.75, 0.25, 0.06};

using Row = std::vector<double>;  // a factor for each variable

// The share of each knot in the price at this length.
std::array<std::pair<int, double>, 2> knots_at(double length) {
  const double place = std::clamp(length, 0.0, 1.0) * (knots - 1);
  const int knot = std::min(static_cast<int>(place), knots - 2);
  return {{{knot, knot + 1 - place}, {knot + 1, place - knot}}};
}

// Adds this multiple of the price of all the lines up to a length.
void add_lines_up_to(double length, double factor, Row& row) {
  const auto [below, above] = knots_at(length);
  factor /= 2 * (knots - 1);
  for (int knot = 0; knot < below.first; ++knot) {
    row[knot] += factor;
    row[knot + 1] += factor;
  }
  row[below.first] += factor * above.second * (1 + below.second);
  row[above.first] += factor * above.second * above.second;
}

// A row that takes away what this part of an army must pay.
Row owed_by(double part) {
  Row row(variables);
  row[whole_army] = -std::max(0.0, 2 * part - 1);
  row[half_army] = -2 * std::min(part, 1 - part);
  return row;
}

// A run of rows and a run of columns, each as the lengths of its longest and its shortest line.
using Runs = std::array<double, 4>;

double area_of(const Runs& runs) {
  const auto corner = [](double row, double column) {
    return std::pow(std::max(0.0, row + column - 1), 2) / 2;
  };
  return corner(runs[0], runs[2]) - corner(runs[1], runs[2]) - corner(runs[0], runs[3]) +
         corner(runs[1], runs[3]);
}

// Three of the four ends lie on a grid, and the last gives the area.
std::vector<Runs> runs_with_area(double area, int grid) {
  std::vector<Runs> all;
  for (double longest = grid; longest > 0; --longest) {
    for (double shortest = 0; shortest < longest; ++shortest) {
      for (double column = grid; column > 0; --column) {
        Runs runs{longest / grid, shortest / grid, column / grid, 0};
        if (area_of(runs) < area) break;
        for (double step = 0.5; step > 1e-7; step /= 2) {
          runs[3] += step;
          runs[3] -= area_of(runs) < area ? step : 0;
        }
        all.push_back(runs);
        tick(60);
      }
    }
  }
  return all;
}

std::vector<long> charges_for(int armies) {
  constexpr long for_a_bend = 1;  // which keeps the curve smooth
  constexpr long for_an_army = 5000;
  std::vector<long> charges(2 * variables);
  charges[pb::literal_of(whole_army, false)] = for_an_army * (armies / 2);
  charges[pb::literal_of(half_army, false)] = for_an_army * (armies % 2);
  for (int bend = first_bend; bend < variables; ++bend) charges[pb::literal_of(bend)] = for_a_bend;
  return charges;
}

class Programme {
 public:
  Programme(int armies, double share, const Run& run)
      : share_(share), run_(run), simplex_(charges_for(armies)) {
    const auto require = [&](std::initializer_list<std::pair<int, double>> terms) {
      Row row(variables);
      for (const auto& [variable, factor] : terms) row[variable] = factor;
      simplex_.add_row(row, 0);
    };
    Row all(variables);
    add_lines_up_to(1, -2, all);
    simplex_.add_row(all, -price_of_all);
    require({{half_army, 2}, {whole_army, -1}});
    require({{whole_army, 1}, {half_army, -1}});
    for (int knot = 1; knot < knots; ++knot) require({{knot, 1}, {knot - 1, -1}});
    for (int knot = 0; knot + 2 < knots; ++knot) {
      for (const double sign : {1, -1})
        require({{knot, sign}, {knot + 1, -2 * sign}, {knot + 2, sign}, {first_bend + knot, 1}});
    }
    for (const double part : parts_of_an_army)
      runs_.push_back(runs_with_area(part * share, part == 1 || (part == 0.5 && armies % 2 == 1) ? 72 : 24));
  }

  std::vector<double> solve() && {
    constexpr int most_sweeps = 60;
    constexpr int most_rounds = 2000;
    for (int round = 0, sweeps = 0; round < most_rounds; ++round) {
      simplex_.solve(1e30, std::numeric_limits<int>::max(), run_);
      point_.assign(simplex_.point().begin(), simplex_.point().end());
      if (!add_cheap_runs() && (++sweeps > most_sweeps || !add_cheap_lines())) break;
    }
    return {point_.begin(), point_.begin() + knots};
  }

 private:
  [[nodiscard]] double value_of(const Row& row) const {
    return std::inner_product(row.begin(), row.end(), point_.begin(), 0.0);
  }

  // Adds the cheapest few, and some more that are spread over the rest.
  bool add_cheap_runs() {
    constexpr int steps = 100 * (knots - 1);
    constexpr std::size_t few = 6;
    std::vector<double> up_to{0};
    for (int step = 0; step <= steps; ++step) {
      const auto [below, above] = knots_at((step + 0.5) / steps);
      up_to.push_back(up_to.back() +
                      (below.second * point_[below.first] + above.second * point_[above.first]) / steps);
    }
    const auto price_to = [&](double length) {
      const auto step = static_cast<int>(length * steps);
      return std::lerp(up_to[step], up_to[step + 1], length * steps - step);
    };
    bool has_added = false;
    for (std::size_t i = 0; i < runs_.size(); ++i) {
      const Row owed = owed_by(parts_of_an_army.at(i));
      const double least = -value_of(owed) - 1e-6;
      std::vector<std::pair<double, const Runs*>> cheap;
      for (const Runs& runs : runs_[i]) {
        const double price = price_to(runs[0]) - price_to(runs[1]) + price_to(runs[2]) - price_to(runs[3]);
        if (price < least) cheap.emplace_back(price, &runs);
      }
      tick(4 * runs_[i].size());
      std::ranges::partial_sort(cheap, cheap.begin() + static_cast<long>(std::min(few, cheap.size())));
      for (std::size_t at = 0; at < cheap.size(); at += at < few ? 1 : 1 + cheap.size() / (2 * few)) {
        Row row = owed;
        for (int end = 0; end < 4; ++end)
          add_lines_up_to(cheap[at].second->at(end), end % 2 == 0 ? 1 : -1, row);
        simplex_.add_row(row, 0);
        has_added = true;
      }
    }
    return has_added;
  }

  // A part on the small board has only about the right size. Its price is scaled as the root of its size,
  // roughly.
  bool add_cheap_lines() {
    constexpr int longest = 110;
    constexpr double side = longest + 0.5;
    constexpr double unit = 1e8 / side;
    PricedLines lines{rows_of_triangle(longest), {}};
    for (int length = 0; length <= longest; ++length) {
      const auto [below, above] = knots_at(length / side);
      lines.price_by_length.push_back(static_cast<int>(
          unit * std::max(0.0, below.second * point_[below.first] + above.second * point_[above.first])));
    }
    const double army = share_ * side * side;
    std::vector<PriceTable> history;
    least_prices(lines, static_cast<int>(1.01 * army) + 1,
                 static_cast<int>(1.02 * unit * side * point_[whole_army]), &history);
    bool has_added = false;
    for (const double part : parts_of_an_army) {
      const Row owed = owed_by(part);
      const auto scale = [&](int squares) { return std::pow(part * army / squares, 0.55) / side; };
      for (int columns = 1; columns <= longest; ++columns) {
        const std::vector<int>& prices = history.back()[columns];
        std::pair cheapest(-value_of(owed) * (1 - 2e-4), 0);
        for (auto x = static_cast<int>(0.99 * part * army) + 1;
             x <= 1.01 * part * army && x < std::ssize(prices); ++x)
          cheapest = std::min(cheapest, {prices[x] / unit * scale(x), x});
        if (cheapest.second == 0) continue;
        Row row = owed;
        for (const int length : lines_bought(lines, history, columns, cheapest.second)) {
          for (const auto& [knot, weight] : knots_at(length / side))
            row[knot] += weight * scale(cheapest.second);
        }
        simplex_.add_row(row, 0);
        has_added = true;
      }
    }
    return has_added;
  }

  // The lengths of the lines behind an entry of the last table. In a triangle, each row comes with one
  // column.
  static std::vector<int> lines_bought(const PricedLines& lines, const std::vector<PriceTable>& history,
                                       int columns, int squares) {
    std::vector<int> lengths;
    int price = history.back()[columns][squares];
    for (auto row = static_cast<int>(lines.row_lengths.size()); row > 0; --row) {
      const PriceTable& before = history[row - 1];
      const int column = lines.column_length(row - 1);
      for (const auto& [has_row, has_column] : {std::pair(0, 0), {0, 1}, {1, 0}, {1, 1}}) {
        const int c = columns - has_column;
        const int x = std::max(0, squares - has_row * columns);
        const int rest =
            price - has_row * lines.price_by_length[row] - has_column * lines.price_by_length[column];
        if (c < 0 || c >= std::ssize(before) || x >= std::ssize(before[c]) || before[c][x] != rest) continue;
        lengths.insert(lengths.end(), has_row, row);
        lengths.insert(lengths.end(), has_column, column);
        std::tie(columns, squares, price) = std::tie(c, x, rest);
        break;
      }
    }
    return lengths;
  }

  double share_;
  const Run& run_;
  ilp::Simplex simplex_;
  std::vector<std::vector<Runs>> runs_;  // for each part of an army
  Row point_;
};

}  // namespace

PriceCurve::PriceCurve(int armies, double share, const Run& run)
    : knots_(Programme(armies, share, run).solve()) {}

std::vector<int> PriceCurve::by_length(long longest, double side) const {
  std::vector<int> prices;
  for (long length = 0; length <= longest; ++length) {
    const auto [below, above] = knots_at(static_cast<double>(length) / side);
    const double price = below.second * knots_[below.first] + above.second * knots_[above.first];
    prices.push_back(static_cast<int>((price > 0 ? std::min(price, 1.0) : 0) * 0x1p25 / price_of_all / side));
  }
  return prices;
}

}  // namespace truce::armies
