#include "request/indices.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "truce/error.hpp"

namespace truce {
namespace {

constexpr std::pair<char, std::optional<std::int64_t> Setting::*> index_members[] = {
    {'m', &Setting::m}, {'n', &Setting::n}, {'k', &Setting::k}};

}  // namespace

Indices::Indices(const Request& request) : request_(request) {
  for (const auto& [axis, range] : request.ranges) {
    const bool is_read = axis == 'k' || request.order != Request::Order::unsaid;
    if (axis == 'm' || axis == 'n' || (is_read && request.has_several(axis))) axes_ += axis;
  }
  for_each([](const Variables&) { return false; });
}

std::vector<long> Indices::values_of(char axis, const Variables& outer) const {
  const Range& range = *request_.range_of(axis);
  const long least = axis == 'c' ? 1 : axis == 'k' ? 0 : -longest_side;
  return range.values(outer, least, axis == 'c' ? Request::most_colors : longest_side, range.varies());
}

// Visits every combination of values for the variables that have no value yet.
bool Indices::complete(Variables variables, const std::function<bool(const Variables&)>& visit) const {
  const auto next = std::ranges::find_if(axes_, [&](char axis) { return !variables.contains(axis); });
  if (next == axes_.end()) return visit(variables);
  return std::ranges::all_of(values_of(*next, variables), [&](long value) {
    variables[*next] = value;
    return complete(variables, visit);
  });
}

// Only whole antidiagonals are visited, so the sequence has no gaps and the costliest corner is left out.
void Indices::for_each(const std::function<bool(const Variables&)>& visit) const {
  if (request_.order == Request::Order::unsaid) return void(complete({}, visit));
  const std::string& axes = request_.axes;
  std::optional<long> index;
  const auto visit_next = [&](Variables variables) {
    variables[term] = *(index = index ? *index + 1 : variables.at(axes[0]));
    return visit(variables);
  };
  if (request_.order == Request::Order::rows) return void(complete({}, visit_next));
  const std::vector<long> rows = values_of(axes[0], {});
  const std::vector<long> columns = values_of(axes[1], {});
  for (std::size_t sum = 0; sum < std::min(rows.size(), columns.size()); ++sum) {
    for (std::size_t row = 0; row <= sum; ++row) {
      if (!complete({{axes[0], rows[row]}, {axes[1], columns[sum - row]}}, visit_next)) return;
    }
  }
}

bool Indices::has(const Variables& variables) const {
  return std::ranges::all_of(std::string_view("mnk"), [&](char axis) {
    if (axes_.find(axis) == std::string::npos) return !variables.contains(axis);
    return variables.contains(axis) &&
           std::ranges::binary_search(values_of(axis, variables), variables.at(axis));
  });
}

std::size_t Indices::values_of_n() const {
  const Range* range = request_.range_of('n');
  return range == nullptr || range->varies() ? 1 : values_of('n', {}).size();
}

std::optional<long> Indices::first() const {
  const auto require_no_gaps = [](char axis, const std::vector<long>& values, bool may_part = false) {
    if (may_part || (!values.empty() && values.back() - values.front() + 1 != std::ssize(values)))
      throw InputError(fmt::format("a sequence has no gaps, so -{} must be one range", axis));
  };
  std::optional<long> first;
  Variables outer;
  for (const char axis : axes_) {
    const Range& range = *request_.range_of(axis);
    const std::vector<long> values = values_of(axis, outer);
    require_no_gaps(axis, values, range.is_list() && range.varies());  // its items may part in a later row
    if (values.empty()) break;
    outer[axis] = values[0];
    if (!first && request_.has_several(axis)) first = values[0];
  }
  if (first) return first;
  if (outer.contains('n')) return outer['n'];
  if (request_.has_several('c') && !request_.colors.empty()) {
    require_no_gaps('c', request_.colors);
    return request_.colors[0];
  }
  return request_.sizes == Request::Sizes::each ? request_.first_size.value_or(0) : first;
}

Variables indices_in(const Setting& setting) {
  Variables variables;
  for (const auto& [axis, member] : index_members) {
    if (setting.*member) variables[axis] = *(setting.*member);
  }
  return variables;
}

void set_indices(Setting& setting, const Variables& variables) {
  for (const auto& [axis, member] : index_members) {
    if (variables.contains(axis)) setting.*member = variables.at(axis);
  }
}

std::string words_of_indices(const Variables& variables) {
  std::string text;
  for (const auto& [axis, member] : index_members) {
    if (variables.contains(axis))
      text += fmt::format("{}{} = {}", text.empty() ? "" : ", ", axis, variables.at(axis));
  }
  return text;
}

}  // namespace truce
