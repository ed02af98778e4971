#include "optimise/search_bounds.hpp"

#include <iomanip>
#include <sstream>

#include "base/text_stream.hpp"
#include "run/fields.hpp"

namespace truce {

void SearchBounds::offer(long size, Candidate candidate) {
  if (size <= lower && !best.groups.empty()) return;
  lower = size;
  best = std::move(candidate);
}

std::string SearchBounds::text() const {
  TextStream out;
  out << upper.size << ' ' << std::quoted(upper.source) << ' ' << passes << ' ' << searched_micros << ' '
      << is_ahead << ' ' << std::quoted(best.source);
  for (const std::vector<int>& group : best.groups) {
    out << ' ' << group.size();
    for (const int square : group) out << ' ' << square;
  }
  return out.str();
}

SearchBounds SearchBounds::parse(const std::string& text, std::size_t groups, int squares) {
  std::istringstream in(text);
  SearchBounds bounds;
  in >> bounds.upper.size >> std::quoted(bounds.upper.source) >> bounds.passes >> bounds.searched_micros >>
      bounds.is_ahead >> std::quoted(bounds.best.source);
  bounds.best.groups.resize(groups);
  for (std::vector<int>& group : bounds.best.groups) {
    int size = 0;
    for (in >> size; in && size > 0; --size) {
      in >> group.emplace_back();
      require_intact(group.back() >= 0 && group.back() < squares);
    }
  }
  require_intact(!in.fail());
  return bounds;
}

}  // namespace truce
