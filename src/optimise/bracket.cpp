#include "optimise/armies/standing.hpp"

#include <iomanip>
#include <sstream>

#include "run/fields.hpp"

namespace truce::armies {

void Standing::offer(const Goal& goal, Candidate candidate) {
  const int value = goal.value_of(candidate.camps);
  if (value <= lower && !best.camps.empty()) return;
  lower = value;
  best = std::move(candidate);
}

std::string Standing::text() const {
  std::ostringstream out;
  out << upper.size << ' ' << std::quoted(upper.source) << ' ' << passes << ' ' << annealed_micros << ' '
      << is_ahead << ' ' << std::quoted(best.source);
  for (const std::vector<int>& camp : best.camps) {
    out << ' ' << camp.size();
    for (const int square : camp) out << ' ' << square;
  }
  return out.str();
}

void Standing::join(const std::string& text, const Arena& arena, const Goal& goal) {
  std::istringstream in(text);
  Standing other;
  in >> other.upper.size >> std::quoted(other.upper.source) >> other.passes >> other.annealed_micros >>
      other.is_ahead >> std::quoted(other.best.source);
  other.best.camps.resize(goal.armies());
  for (std::vector<int>& camp : other.best.camps) {
    int size = 0;
    for (in >> size; in && size > 0; --size) {
      in >> camp.emplace_back();
      require_intact(camp.back() >= 0 && camp.back() < arena.board.size());
    }
  }
  require_intact(!in.fail());
  tighten(other.upper);
  passes = std::max(passes, other.passes);
  annealed_micros = std::max(annealed_micros, other.annealed_micros);
  is_ahead = is_ahead || other.is_ahead;
  offer(goal, std::move(other.best));
}

}  // namespace truce::armies
