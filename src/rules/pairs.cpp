// Encodes the rule on the number of attacking pairs as pseudo-Boolean constraints.

#include <algorithm>
#include <cmath>

#include "check/checked_placement.hpp"
#include "rules/encoder.hpp"

namespace truce {
namespace {

// A line holds at most one piece. That is shorter than a constraint for each square, and gives better bounds.
void encode_lines(Encoder& encoder) {
  for (const LineFamily& family : encoder.context.lines) {
    std::map<int, std::vector<int>> lines;
    for (const int square : encoder.squares) lines[family.line_at[square]];
    lines.erase(-1);
    for (int square = 0; square < encoder.board.size(); ++square) {
      if (const auto line = lines.find(family.line_at[square]); line != lines.end())
        line->second.push_back(square);
    }
    for (const auto& [number, squares] : lines) encoder.require(encoder.pieces_on(squares), {0, 1});
  }
}

// Among plain pieces, one that is blocked attacks its blocker, so blocking cannot make peace. Each piece
// therefore excludes all that it conflicts with, whatever stands between. It is enough to exclude those on
// earlier squares.
void encode_conflicts(Encoder& encoder, int kind, int square) {
  const EncodingContext& context = encoder.context;
  Literals conflicts;
  const auto add = [&](int other_kind, int other) {
    const auto shares_line = [&](const LineFamily& family) {
      return family.line_at[other] == family.line_at[square];
    };
    if (other < square && !context.kinds[other_kind].is_blocker() &&
        std::ranges::none_of(context.lines, shares_line))
      conflicts.push_back(encoder.holds(other_kind, other));
  };
  for (const EncodingContext::Arrival& arrival : context.arrivals[square]) add(arrival.kind, arrival.from);
  for (const Move& move : context.board.moves_from(square, context.kinds[kind])) {
    for (const int other : context.ray(square, move)) {
      for (int other_kind = 0; other_kind < encoder.kinds(); ++other_kind) add(other_kind, other);
    }
  }
  std::ranges::sort(conflicts);
  conflicts.erase(std::unique(conflicts.begin(), conflicts.end()), conflicts.end());
  encoder.require(conflicts, {0, 0}, encoder.holds(kind, square));
}

// Where plain pieces mix with blockers, a piece in the way that is no blocker is attacked itself. So a piece
// and each that it may reach need a blocker between them. That takes more terms than the plain form, but
// defines no variable.
void encode_partings(Encoder& encoder, int kind, int square) {
  for (const Move& move : encoder.board.moves_from(square, encoder.context.kinds[kind])) {
    Literals blockers;
    for (const int target : encoder.context.ray(square, move)) {
      const std::size_t between = blockers.size();
      for (int other = 0; other < encoder.kinds(); ++other) {
        const Literal is_there = encoder.holds(other, target);
        Literals excuses(blockers.begin(), blockers.begin() + static_cast<long>(between));
        excuses.push_back(pb::negation(is_there));
        encoder.context.kinds[other].is_blocker()
            ? blockers.push_back(is_there)
            : encoder.require(excuses, {1, Interval::unlimited}, encoder.holds(kind, square));
      }
    }
  }
}

bool suits_partings(Encoder& encoder) {
  constexpr double most_terms = 3e6;
  const auto is_simple = [](const Piece& kind) { return kind.is_plain() || kind.is_blocker(); };
  if (!encoder.context.is_tight || !std::ranges::all_of(encoder.context.kinds, is_simple)) return false;
  double terms = 0;
  for (const Piece& kind : encoder.context.kinds) {
    for (const int square : encoder.squares) {
      for (const Move& move : encoder.board.moves_from(square, kind))
        terms += std::pow(encoder.context.ray(square, move).size() * encoder.kinds(), 2) / 4;
    }
  }
  return terms <= most_terms;
}

}  // namespace

void encode_pairs(Encoder& encoder) {
  const AttackRange attacks = encoder.problem.attacks;
  if (attacks.is_any()) return;
  if (!attacks.is_peace()) return encoder.require(encoder.attacking_pairs(), attacks);
  const bool may_be_blocked =
      !encoder.problem.xray && !std::ranges::all_of(encoder.context.kinds, &Piece::is_plain);
  if (may_be_blocked && !suits_partings(encoder)) return Each::degree(Interval{0, 0}).encode(encoder);
  encode_lines(encoder);
  for (const int square : encoder.squares) {
    for (int kind = 0; kind < encoder.kinds(); ++kind) {
      if (encoder.holds(kind, square) != pb::never && !encoder.context.kinds[kind].is_blocker())
        (may_be_blocked ? encode_partings : encode_conflicts)(encoder, kind, square);
    }
  }
}

std::string PairCount::words() const {
  return pairs.words("attacking pair");
}

// A number outside the hull is already a fault.
void PairCount::check(const CheckedPlacement& checked, Faults& faults) const {
  const long found = checked.attacking_pairs();
  if (pairs.hull().allows(found) && !pairs.allows(found))
    faults.add([&] {
      return Fault{fmt::format("it has {}, and should have {}", counted_noun(found, "attacking pair"),
                               pairs.words("pair")),
                   {},
                   true};
    });
}

void PairCount::encode(Encoder& encoder) const {
  encoder.require(encoder.attacking_pairs(), pairs);
}

}  // namespace truce
