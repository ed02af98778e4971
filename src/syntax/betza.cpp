// Parses Betza's notation, which describes a piece by terms such as fR, N, W3 or NN. A term has an atom,
// which is a capital that names a step in all its orientations. Small letters before the atom are modifiers,
// which may restrict its directions. A number after the atom says how often the step may repeat, and a
// doubled atom repeats without limit.
//
// Hops (p and g), lame leaps (n) and chiral leaps (hl and hr) are as in Fairy-Stockfish.
//
// Forward is towards the top row. Directions mean what they do in XBoard's moves.c. Where XBoard ignores a
// direction that it does not expect, as in vF or fhK, the letters keep their plain meaning here.

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <map>

#include "syntax/pieces.hpp"
#include "syntax/text.hpp"
#include "truce/error.hpp"

namespace truce {
namespace {

[[noreturn]] void fail(std::string_view text, const std::string& cause) {
  throw InputError(fmt::format("betza {}: {}", in_quotes(text), cause));
}

std::vector<Move> moves_of(char atom) {
  constexpr int far = Move::unlimited;
  static const std::map<char, std::vector<Move>> atoms{
      {'W', {{0, 1}}},      {'F', {{1, 1}}},      {'D', {{0, 2}}},
      {'N', {{1, 2}}},      {'A', {{2, 2}}},      {'H', {{0, 3}}},
      {'C', {{1, 3}}},      {'L', {{1, 3}}},      {'Z', {{2, 3}}},
      {'J', {{2, 3}}},      {'G', {{3, 3}}},      {'K', {{0, 1}, {1, 1}}},
      {'R', {{0, 1, far}}}, {'B', {{1, 1, far}}}, {'Q', {{0, 1, far}, {1, 1, far}}}};
  std::vector<Move> moves;
  if (!atoms.contains(atom)) return moves;
  for (const Move& step : atoms.at(atom))
    std::ranges::copy(all_ways(step.down, step.across, step.range), std::back_inserter(moves));
  return moves;
}

bool is_vertical(char direction) {
  return direction == 'f' || direction == 'b' || direction == 'v';
}

// Whether the move goes in this direction at all. The directions are forward, back, left, right, vertical and
// sideways, each by its first letter.
bool leans(const Move& move, char direction) {
  switch (direction) {
    case 'f': return move.down < 0;
    case 'b': return move.down > 0;
    case 'l': return move.across < 0;
    case 'r': return move.across > 0;
    case 'v': return move.down != 0;
    default: return move.across != 0;
  }
}

// Whether the move goes in this direction at least as far as it goes at right angles to it.
bool heads(const Move& move, char direction) {
  const int excess = std::abs(move.down) - std::abs(move.across);
  return leans(move, direction) && (is_vertical(direction) ? excess >= 0 : excess <= 0);
}

bool is_chiral(std::string_view directions) {
  return directions == "hl" || directions == "hr";
}

// Whether an oblique move, seen along its long side, bends to the right.
bool bends_right(const Move& move) {
  return (move.down * move.across < 0) == (std::abs(move.down) > std::abs(move.across));
}

// Whether the direction letters select this move. A letter alone selects the moves for which `heads` is true,
// but on K and Q (`has_eight_lines`) no diagonal ones. Followed by h, it selects all those for which `leans`
// is true. For a slanting move, and on K and Q, f, b, l or r forms a pair with a following letter at right
// angles to it, as in fl. The pair selects the moves that lean the first way and head the second. On a
// diagonal atom, s and v can start a pair too.
bool is_chosen(const Move& move, std::string_view directions, bool has_eight_lines) {
  const bool slants = move.down != 0 && move.across != 0;
  if (is_chiral(directions)) return bends_right(move) == (directions == "hr");
  const bool is_diagonal_atom = std::abs(move.down) == std::abs(move.across) && !has_eight_lines;
  for (std::size_t i = 0; i < directions.size(); ++i) {
    const char first = directions[i];
    const char second = i + 1 < directions.size() ? directions[i + 1] : first;
    const bool joins = (slants || has_eight_lines) && is_vertical(first) != is_vertical(second) &&
                       (is_diagonal_atom || (first != 's' && first != 'v'));
    const bool chooses = second == 'h' ? leans(move, first)
                         : joins       ? leans(move, first) && heads(move, second)
                                       : heads(move, first) && !(has_eight_lines && slants);
    if (chooses) return true;
    i += second == 'h' || second == first || joins ? 1 : 0;
  }
  return directions.empty();
}

// Only a move that can capture is an attack. The modifier c allows captures, m allows only moves to an empty
// square, and e only captures en passant, which do not count. With a, the piece moves again, and may capture
// then.
bool may_capture(std::string_view modifiers) {
  return has_any_of(modifiers, "ca") || !has_any_of(modifiers, "me");
}

std::string directions_in(std::string_view text, std::string_view modifiers) {
  static const std::map<char, const char*> refused{
      {'j', "jump"},          {'i', "initial move"},         {'z', "crooked ride"},
      {'q', "circular ride"}, {'o', "wrapping; use --wrap"}, {'a', "move again"}};
  std::string directions;
  for (const char modifier : modifiers) {
    if (has_any_of("mcepgn", {&modifier, 1})) continue;
    if (std::string_view("fblrvsh").find(modifier) == std::string_view::npos) {
      fail(text, fmt::format("the modifier {} ({}) is not supported", modifier,
                             refused.contains(modifier) ? refused.at(modifier) : "unknown"));
    }
    directions += modifier;
  }
  const std::size_t half = directions.find('h');
  if ((half == 0 && !is_chiral(directions)) || directions.find("hh") != std::string::npos)
    fail(text, "the modifier h must follow f, b, l or r, or be hl or hr alone");
  return directions;
}

// A hop passes one piece, and goes on for its range: without limit for p, and one step for g.
void set_gait(std::string_view text, std::string_view modifiers, bool has_number, Move& move) {
  const auto gaits = std::ranges::count_if(modifiers, [](char modifier) {
    return has_any_of("pgn", {&modifier, 1});
  });
  if (gaits == 0) return;
  if (gaits > 1) fail(text, "a term may have only one of the modifiers p, g and n");
  const bool is_lame = has_any_of(modifiers, "n");
  if (is_lame && move.range > 1) fail(text, "the modifier n is for a single leap, as in nN");
  if (!is_lame && has_number)
    fail(text, "programs differ on what a range means after p or g, so leave it out");
  if (!is_lame && move.range == 1) fail(text, "the modifiers p and g are for a rider, as in pR or gQ");
  if (has_any_of(modifiers, "g")) move.range = 1;
  if (!is_lame || std::max(std::abs(move.down), std::abs(move.across)) > 1)
    move.gait = is_lame ? Gait::lame : Gait::hop;
}

}  // namespace

std::vector<Move> read_betza(std::string_view text) {
  std::vector<Move> moves;
  for (std::size_t at = 0; at < text.size() && moves.size() <= most_moves;) {
    const std::size_t atom = text.find_first_not_of("abcdefghijklmnopqrstuvwxyz", at);
    if (atom == std::string_view::npos)
      fail(text, "the last modifiers have no atom; atoms are capitals, as in betza:QN");
    const std::string_view modifiers = text.substr(at, atom - at);
    const std::vector<Move> steps = moves_of(text[atom]);
    // O is castling, which attacks nothing
    if (steps.empty() && text[atom] != 'O')
      fail(text, fmt::format("character {} is not one of the atoms WFDNAHCZGKRBQ", atom + 1));

    const bool doubled = text.substr(atom + 1).starts_with(text[atom]);
    const std::size_t digits = atom + (doubled ? 2 : 1);
    at = std::min(text.find_first_not_of("0123456789", digits), text.size());
    const auto limit = static_cast<int>(
        at == digits
            ? 0
            : Expression(text.substr(digits, at - digits), "betza range").value_in({}, 0, longest_step));
    if (!may_capture(modifiers)) continue;
    const std::string directions = directions_in(text, modifiers);
    for (Move move : steps) {
      if (doubled || at > digits) move.range = limit == 0 ? Move::unlimited : limit;
      if (is_chiral(directions) &&
          (move.down == 0 || move.across == 0 || std::abs(move.down) == std::abs(move.across)))
        fail(text, "hl and hr are for an oblique leap, as in hlN");
      set_gait(text, modifiers, at > digits, move);
      if (is_chosen(move, directions, text[atom] == 'K' || text[atom] == 'Q')) moves.push_back(move);
    }
  }
  if (moves.empty()) fail(text, "the piece has no move that captures");
  return moves;
}

}  // namespace truce
