// Lays out a graph by stress majorization (Gansner, Koren and North, 2004): each vertex moves in turn to
// where its distances on the page best match those in the graph. It runs from a few seeded starts, and keeps
// the layout whose vertices are farthest from the edges.

#include <algorithm>
#include <cmath>
#include <complex>

#include "base/random.hpp"
#include "write/picture/ground.hpp"

namespace truce::picture {
namespace {

using Spot = std::complex<double>;
using Distances = std::vector<std::vector<double>>;

// Vertices that no path joins are a little farther apart than any others.
Distances distances_in(const Graph& graph) {
  Distances distances(graph.size(), std::vector<double>(graph.size(), -1));
  double longest = 1;
  for (int from = 0; from < std::ssize(graph); ++from) {
    std::vector<bool> seen(graph.size());
    distances[from][from] = 0;
    for (const int v : breadth_first(graph, from, seen)) {
      for (const int next : graph[v]) {
        if (distances[from][next] < 0)
          longest = std::max(longest, distances[from][next] = distances[from][v] + 1);
      }
    }
  }
  for (std::vector<double>& row : distances) std::ranges::replace(row, -1, longest + 0.5);
  return distances;
}

// Vertices that are much nearer than an edge is long are pushed apart.
void spread(std::vector<Spot>& spots) {
  constexpr int rounds = 30;
  constexpr double room = 0.65;
  for (std::size_t step = 0; step < rounds * spots.size(); ++step) {
    Spot& spot = spots[step % spots.size()];
    for (Spot& other : spots) {
      if (&other == &spot || std::norm(spot - other) >= room * room) continue;
      const Spot push = std::polar((room - std::abs(spot - other)) / 2, std::arg(spot - other));
      spot += push;
      other -= push;
    }
  }
}

std::vector<Spot> relaxed(const Distances& distances, Random& random) {
  constexpr int rounds = 150;
  std::vector<Spot> spots(distances.size());
  for (Spot& spot : spots) spot = {10 * random.share(), 10 * random.share()};
  for (std::size_t step = 0; step < rounds * spots.size() && spots.size() > 1; ++step) {
    const std::size_t v = step % spots.size();
    Spot pull;
    double weights = 0;
    for (std::size_t other = 0; other < spots.size(); ++other) {
      if (other == v) continue;
      const double distance = distances[v][other];
      const Spot away = spots[v] - spots[other];
      pull += (spots[other] + away * distance / std::sqrt(std::norm(away) + 1e-12)) / (distance * distance);
      weights += 1 / (distance * distance);
    }
    spots[v] = pull / weights;
  }
  spread(spots);
  return spots;
}

// The least distance from a vertex to an edge that is not its own.
double clearance_of(const std::vector<Spot>& spots, const Graph& graph) {
  double least = 1;
  for (int a = 0; a < std::ssize(graph); ++a) {
    for (const int b : graph[a]) {
      for (int v = 0; v < std::ssize(graph) && a < b; ++v) {
        const double along = std::clamp(((spots[v] - spots[a]) / (spots[b] - spots[a])).real(), 0.0, 1.0);
        if (v != a && v != b)
          least = std::min(least, std::abs(spots[a] + along * (spots[b] - spots[a]) - spots[v]));
      }
    }
  }
  return least;
}

}  // namespace

std::vector<Point> lay_out(const Graph& graph, int gap) {
  constexpr double nearest_told_apart = 0.1;
  const Distances distances = distances_in(graph);
  Random random(0);
  std::vector<Spot> best = relaxed(distances, random);
  for (std::size_t tries = 1; tries < std::min<std::size_t>(20, 400 / (graph.size() + 1)); ++tries) {
    std::vector<Spot> other = relaxed(distances, random);
    if (clearance_of(other, graph) > clearance_of(best, graph)) best = std::move(other);
  }
  double nearest = 1;
  Spot least = best.empty() ? Spot() : best[0];
  for (std::size_t v = 0; v < best.size(); ++v) {
    least = {std::min(least.real(), best[v].real()), std::min(least.imag(), best[v].imag())};
    for (std::size_t other = 0; other < v; ++other)
      nearest = std::min(nearest, std::abs(best[v] - best[other]));
  }
  std::vector<Point> points;
  for (const Spot spot : best) {
    const Spot scaled = (spot - least) * (gap / std::max(nearest, nearest_told_apart));
    points.push_back({static_cast<int>(scaled.real()), static_cast<int>(scaled.imag())});
  }
  return points;
}

}  // namespace truce::picture
