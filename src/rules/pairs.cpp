// Encodes the rule on the number of attacking pairs as pseudo-Boolean constraints.

#include <algorithm>
#include <set>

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

}  // namespace

void encode_pairs(Encoder& encoder) {
  const AttackRange attacks = encoder.problem.attacks;
  if (attacks.is_any()) return;
  if (!attacks.is_peace()) return encoder.require(encoder.attacking_pairs(), attacks);
  if (!encoder.problem.xray && !std::ranges::all_of(encoder.context.kinds, &Piece::is_plain))
    return Degree{{0, 0}}.encode(encoder);
  encode_lines(encoder);
  for (const int square : encoder.squares) {
    for (int kind = 0; kind < encoder.kinds(); ++kind) {
      if (encoder.holds(kind, square) != pb::never && !encoder.context.kinds[kind].is_blocker())
        encode_conflicts(encoder, kind, square);
    }
  }
}

}  // namespace truce
