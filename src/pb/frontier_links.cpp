#include "pb/frontier_links.hpp"

#include <algorithm>
#include <array>

#include "base/ticks.hpp"

namespace truce::pb {

// A vertex that is always present arrives with its first neighbour.
std::optional<FrontierLinks> FrontierLinks::of(const Connectivity& connectivity,
                                               const std::vector<int>& places) {
  const auto& [present, links] = connectivity;
  const auto place_of = [&](Literal literal) {
    return literal < 0 ? static_cast<int>(places.size()) - 1 : places[variable_of(literal)];
  };
  std::vector<std::pair<int, int>> order;
  std::vector<std::size_t> waiting(present.size());  // the neighbours of each that have not arrived
  for (int vertex = 0; vertex < std::ssize(present); ++vertex) {
    if (present[vertex] == never) continue;
    int place = place_of(present[vertex]);
    for (const auto [to, open] : links[vertex]) {
      if (open != present[to]) return std::nullopt;
      if (present[vertex] == always) place = std::min(place, place_of(open));
      waiting[vertex] += to != vertex ? 1 : 0;
    }
    order.emplace_back(place, vertex);
  }
  std::ranges::sort(order);
  FrontierLinks made;
  made.arrivals_.resize(places.size());
  made.slots_after_.resize(places.size());
  std::vector<int> slot_of(present.size());
  std::array<bool, most_bytes> is_held{true};
  for (const auto& [place, vertex] : order) {
    tick(30 + links[vertex].size());
    const auto slot = static_cast<int>(std::ranges::find(is_held, false) - is_held.begin());
    if (slot == most_bytes) return std::nullopt;
    Arrival arrival{
        present[vertex] == always ? always : literal_of(place, value_of(present[vertex])), slot, {}, {}};
    for (const auto [to, open] : links[vertex]) {
      if (slot_of[to] == 0) continue;
      arrival.neighbours.push_back(slot_of[to]);
      --waiting[vertex];
      if (--waiting[to] == 0) arrival.leaving.push_back(slot_of[to]);
    }
    if (waiting[vertex] == 0) arrival.leaving.push_back(slot);
    is_held[slot_of[vertex] = slot] = true;
    for (const int left : arrival.leaving) is_held[left] = false;
    made.bytes_ = std::max(made.bytes_, slot + 1);
    made.slots_after_[place] = static_cast<int>(std::ranges::count(is_held, true)) - 1;
    made.arrivals_[place].push_back(std::move(arrival));
  }
  return made;
}

bool FrontierLinks::arrive(const Arrival& arrival, bool is_present, std::uint8_t* state) const {
  constexpr std::uint8_t newest = most_bytes - 1;
  if (is_present && state[0] != 0) return false;
  std::uint64_t joined = 0;  // the components that the vertex joins
  for (std::size_t i = 0; is_present && i < arrival.neighbours.size(); ++i)
    joined |= std::uint64_t{1} << state[arrival.neighbours[i]];
  joined &= ~std::uint64_t{1};
  state[arrival.slot] = is_present ? newest : 0;
  const auto component_in = [&](int slot) { return (joined >> state[slot] & 1) != 0 ? newest : state[slot]; };
  std::uint64_t ended = 0;
  for (const int slot : arrival.leaving) {
    ended |= std::uint64_t{1} << component_in(slot);
    state[slot] = 0;
  }
  std::array<std::uint8_t, most_bytes> numbers{};
  std::uint8_t components = 0;
  std::uint64_t seen = 1;
  for (int slot = 1; slot < bytes_; ++slot) {
    const std::uint8_t component = component_in(slot);
    const auto is_new = static_cast<std::uint8_t>(~seen >> component & 1);
    seen |= std::uint64_t{1} << component;
    components += is_new;
    state[slot] = numbers[component] += is_new * components;
  }
  ended &= ~seen;
  state[0] |= ended != 0 ? 1 : 0;
  return ended == 0 || (components == 0 && (ended & (ended - 1)) == 0);
}

void FrontierLinks::clear_touched(int place, std::uint8_t* mask) const {
  mask[0] = 0;
  for (const Arrival& arrival : arrivals_[place]) {
    mask[arrival.slot] = 0;
    for (const int slot : arrival.leaving) mask[slot] = 0;
  }
}

bool FrontierLinks::apply(Literal literal, std::uint8_t* state) const {
  return std::ranges::all_of(arrivals_[variable_of(literal)], [&](const Arrival& arrival) {
    return arrive(arrival, arrival.present == always || arrival.present == literal, state);
  });
}

}  // namespace truce::pb
