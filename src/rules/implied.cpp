// Implied constraints: what the pieces on a line or in a clique add up to. A line with n pieces has n - 1
// attacking pairs, or none if it is empty. Stated pair by pair, such facts are lost on a linear relaxation.

#include <algorithm>
#include <set>

#include "base/graph.hpp"
#include "ilp/conflict_graph.hpp"
#include "model/attacks.hpp"
#include "rules/encoder.hpp"

namespace truce {
namespace {

using pb::Term;

// Whether the pieces are alike, attack each other in return, and reach no square in two ways. No line is then
// a loop, either.
bool counts_by_lines(const Encoder& encoder) {
  const EncodingContext& context = encoder.context;
  const std::vector<Move>& moves = context.kinds[0].moves();
  const auto has_separate_rays = [&](int square) {
    std::size_t length = 0;
    for (const Move& move : moves) length += context.ray(square, move).size();
    return encoder.board.at(square) != Terrain::free || length == encoder.partners(square).size();
  };
  return context.is_tight && !context.lines.empty() && !encoder.problem.xray &&
         goes_both_ways(context.kinds[0]) && std::ranges::all_of(encoder.squares, has_separate_rays);
}

std::map<int, std::vector<int>> lines_through(const std::vector<int>& squares, const LineFamily& family) {
  std::map<int, std::vector<int>> lines;
  for (const int square : squares) lines[family.line_at[square]].push_back(square);
  lines.erase(-1);
  return lines;
}

// No attack may leave these squares.
std::vector<Term> pairs_among(const std::vector<int>& squares, Encoder& encoder) {
  std::vector<Term> terms;
  for (const LineFamily& family : encoder.context.lines) {
    for (const auto& [number, line] : lines_through(squares, family)) {
      for (const Literal piece : encoder.pieces_on(line)) terms.push_back({piece});
      terms.push_back({encoder.circuit.any(encoder.pieces_on(line)), -1});
    }
  }
  for (const int square : squares) {
    for (const int other : encoder.partners(square)) {
      const auto shares_line = [&](const LineFamily& family) {
        return family.line_at[other] == family.line_at[square];
      };
      if (other < square && std::ranges::none_of(encoder.context.lines, shares_line))
        terms.push_back({encoder.is_attacking_pair(other, square)});
    }
  }
  return terms;
}

// The constraint a * first + b * second >= least.
pb::Constraint combined(long a, std::vector<Term> first, long b, const std::vector<Term>& second,
                        long least) {
  for (Term& term : first) term.weight *= a;
  for (const Term& term : second) first.push_back({term.literal, b * term.weight});
  return pb::Constraint{std::move(first), least}.simplified();
}

// The lines on which two of these pieces attack each other unless something stands between.
std::vector<std::vector<int>> lines_of(const Piece& rider, const Encoder& encoder) {
  std::vector<std::vector<int>> lines;
  if (!encoder.board.takes_as_plain(rider)) return lines;
  std::vector<bool> is_free(encoder.board.size());
  for (const int square : encoder.squares) is_free[square] = encoder.board.at(square) == Terrain::free;
  for (const LineFamily& family : line_families(encoder.board, rider, is_free)) {
    for (auto& [number, line] : lines_through(encoder.squares, family)) lines.push_back(std::move(line));
  }
  return lines;
}

// At peace, only a blocker can part two riders that share a line. If there are no blockers, a rider that goes
// both ways has its lines to itself. A variable then says whether a line has one, since it is a good one to
// branch on.
void add_lines(Encoder& encoder, std::vector<pb::Constraint>& implied) {
  const std::vector<Piece>& kinds = encoder.context.kinds;
  const bool has_blockers = std::ranges::any_of(kinds, &Piece::is_blocker);
  for (const Piece& rider : kinds) {
    if (&*std::ranges::find(kinds, rider) != &rider) continue;
    for (const std::vector<int>& line : lines_of(rider, encoder)) {
      Literals riders;
      Literals others;
      std::vector<Term> blockers;
      for (int kind = 0; kind < encoder.kinds(); ++kind) {
        for (const int square : line) {
          const Literal piece = encoder.holds(kind, square);
          kinds[kind].is_blocker() ? blockers.push_back({piece})
                                   : (kinds[kind] == rider ? riders : others).push_back(piece);
        }
      }
      if (has_blockers) {
        implied.push_back(combined(1, blockers, -1, pb::terms_of(riders), -1));
        continue;
      }
      const Literal is_taken = encoder.circuit.any(riders);
      implied.push_back(combined(1, {{is_taken}}, -1, pb::terms_of(riders), 0));
      if (!goes_both_ways(rider)) continue;
      for (const Literal other : others) implied.push_back(combined(-1, {{is_taken}, {other}}, 0, {}, -1));
    }
  }
}

// If n leapers all attack each other, they make n(n - 1)/2 pairs. For any whole j, that is at least
// jn - j(j + 1)/2 (Padberg, 1989).
void add_cliques(Encoder& encoder, std::vector<pb::Constraint>& implied) {
  constexpr long largest_clique = 10;
  if (!encoder.context.has_one_plain_kind || !encoder.context.kinds[0].is_leaper()) return;
  const auto is_free = [&](int square) { return encoder.board.at(square) == Terrain::free; };
  std::vector<pb::Constraint> edges;  // on a variable for each square
  for (const int square : encoder.squares) {
    for (const int other : encoder.partners(square)) {
      if (other < square && is_free(square) && is_free(other))
        edges.push_back({{{pb::literal_of(other, false)}, {pb::literal_of(square, false)}}, 1});
    }
  }
  for (const pb::Constraint& clique : ilp::ConflictGraph(encoder.board.size(), edges).clique_cover()) {
    const long size = std::ssize(clique.terms);
    std::vector<int> squares;
    std::vector<Term> pairs;
    for (long i = 0; i < size && size > 2 && size <= largest_clique; ++i) {
      const int square = pb::variable_of(clique.terms[i].literal);
      for (const int other : squares) pairs.push_back({encoder.is_attacking_pair(other, square)});
      squares.push_back(square);
    }
    for (long j = 1; j + 2 <= std::ssize(squares); ++j)
      implied.push_back(combined(1, pairs, -j, pb::terms_of(encoder.pieces_on(squares)), -j * (j + 1) / 2));
  }
}

// A square that is attacked would be attacked if nothing were in the way.
void add_covers(const Each& cover, Encoder& encoder, std::vector<pb::Constraint>& implied) {
  for (const int square : encoder.squares) {
    if (encoder.board.at(square) != Terrain::free) continue;
    std::set<std::pair<int, int>> sources;
    for (const EncodingContext::Arrival& arrival : encoder.context.arrivals[square])
      sources.emplace(arrival.kind, arrival.from);
    std::vector<Term> attackers;
    for (const auto& [kind, from] : sources) attackers.push_back({encoder.holds(kind, from)});
    const long least = std::min(cover.amounts.hull().least, std::ssize(attackers) + 1);
    implied.push_back(combined(1, attackers, cover.subject.has_every_piece ? 0 : least,
                               pb::terms_of(encoder.pieces_on({square})), least));
  }
}

// Each pair counts among the victims of both its pieces. That is stated for each component of the board.
void add_degrees(Interval victims, Encoder& encoder, std::vector<pb::Constraint>& implied) {
  Graph graph(encoder.board.size());
  for (const int square : encoder.squares) {
    if (encoder.board.at(square) == Terrain::free) graph[square] = encoder.partners(square);
    std::erase_if(graph[square], [&](int other) { return encoder.board.at(other) != Terrain::free; });
  }
  const long most = std::ssize(encoder.context.kinds[0].moves());
  for (const std::vector<int>& squares : components_of(graph)) {
    const std::vector<Term> pairs = pairs_among(squares, encoder);
    const std::vector<Term> pieces = pb::terms_of(encoder.pieces_on(squares));
    if (victims.least > 0 && victims.least <= most)
      implied.push_back(combined(2, pairs, -victims.least, pieces, 0));
    if (victims.most < most) implied.push_back(combined(-2, pairs, victims.most, pieces, 0));
  }
}

}  // namespace

std::vector<Term> attacking_pairs_of(Encoder& encoder) {
  return counts_by_lines(encoder) ? pairs_among(encoder.squares, encoder)
                                  : pb::terms_of(encoder.attacking_pairs());
}

std::vector<pb::Constraint> implied_by_rules(Encoder& encoder, bool measures_pairs) {
  std::vector<pb::Constraint> implied;
  const AttackRange attacks = encoder.problem.attacks;
  if (attacks.is_peace()) add_lines(encoder, implied);
  if (!attacks.is_peace() && (measures_pairs || !attacks.is_any())) add_cliques(encoder, implied);
  const auto* cover = find_sentence(encoder.problem.rules, &Each::is_cover);
  if (cover != nullptr && !encoder.context.has_one_plain_kind) add_covers(*cover, encoder, implied);
  if (counts_by_lines(encoder)) {
    if (const auto* degree = find_sentence(encoder.problem.rules, &Each::is_degree))
      add_degrees(degree->amounts.hull(), encoder, implied);
    const std::vector<Term> pairs = pairs_among(encoder.squares, encoder);
    if (attacks.least > 0) implied.push_back(combined(1, pairs, 0, {}, attacks.least));
    if (attacks.most < std::ssize(pairs)) implied.push_back(combined(-1, pairs, 0, {}, -attacks.most));
  }
  std::erase_if(implied, [](const pb::Constraint& constraint) { return constraint.terms.empty(); });
  return implied;
}

}  // namespace truce
