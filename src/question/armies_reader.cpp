#include "question/armies_reader.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "question/listed_squares.hpp"
#include "question/query_reader.hpp"
#include "syntax/text.hpp"
#include "truce/error.hpp"

namespace truce {
namespace {

// A placeholder for a square in --fixed that names no piece. Having no moves, it is the same on any board.
const Piece& unnamed_piece() {
  static const Piece piece("piece", {});
  return piece;
}

Question without_slashes(Question question) {
  std::ranges::replace(question.fixed, '/', ',');
  return question;
}

std::vector<int> armies_of_listed(Question question, const std::string& fixed, const Board& board) {
  std::vector<int> armies;
  const std::vector<std::string> lists = split(fixed, "/");
  question.holes = question.walls = "";
  if (question.origin.empty()) question.origin = "0";  // it does not bear on how many there are
  for (int army = 0; lists.size() > 1 && army < std::ssize(lists); ++army) {
    question.fixed = lists[army];
    armies.insert(armies.end(), ListedSquares(question, board, {}).count_of("--fixed"), army);
  }
  return armies;
}

}  // namespace

ArmiesReader::ArmiesReader(std::shared_ptr<const Request> request, const DrawnBoard* drawing,
                           const Note& note)
    : request_(std::move(request)),
      question_(without_slashes(request_->question)),
      board_(question_, request_->board, request_->only_piece().value_or(unnamed_piece()), drawing, note) {}

std::optional<Piece> ArmiesReader::only_plain_kind(const Board& board) const {
  const Piece& piece = request_->compositions[0][0].piece;
  // Pieces that are alike on squares may differ in a box, as a fers and a leaper of (1,1) do.
  const auto is_alike = [&](const Composition& composition) {
    return composition[0].piece == piece && piece_on(board, composition[0].piece) == piece_on(board, piece) &&
           !composition[0].size && !composition[0].sense;
  };
  const bool is_simple = std::ranges::all_of(request_->compositions, is_alike) &&
                         board.takes_as_plain(piece) && !question_.facing && question_.symmetric.empty() &&
                         board.fixed.empty();
  return is_simple ? std::optional(piece_on(board, piece)) : std::nullopt;
}

MixedArmies ArmiesReader::on(Board board, const WantedSizes& sizes, const Variables& variables) const {
  if (question_.facing && sizes.size() != 2)
    throw InputError("--facing turns the second of two armies, so there must be two");
  const std::vector<FixedPiece> fixed = std::exchange(board.fixed, {});
  MixedArmies mixed{{std::move(board), {}, {}, SizeMode::exactly, {0, AttackRange::unlimited}}, {}};
  Problem& problem = mixed.problem;
  Apart apart;
  for (int army = 0; army < std::ssize(sizes); ++army) {
    for (const PieceGroup& group : request_->compositions[request_->compositions.size() == 1 ? 0 : army]) {
      const std::optional<long> size =
          group.size ? group.size->value_in(variables, 0, 10'000'000) : sizes[army];
      if (!size) mixed.open_groups.push_back(static_cast<int>(problem.pieces.size()));
      problem.pieces.push_back(piece_on(problem.board, question_.facing && army == 1
                                                           ? apply(plane::half_turn(), group.piece)
                                                           : group.piece));
      problem.sizes.push_back(size.value_or(0));
      apart.army_of.push_back(army);
    }
  }
  apart.pinned.resize(problem.pieces.size());
  problem.rules.emplace_back(std::move(apart));
  problem.symmetry = symmetry_on(problem.board, *request_);
  pin(fixed, mixed);
  return mixed;
}

// A fixed piece is in the army that its place in --fixed or its colour says, or else in the first that has
// its kind.
void ArmiesReader::pin(const std::vector<FixedPiece>& fixed, MixedArmies& mixed) const {
  const std::vector<int>& colors = board_.armies();
  const Problem& problem = mixed.problem;
  const std::vector<int> army_of_listed =
      armies_of_listed(question_, request_->question.fixed, problem.board);
  for (std::size_t i = 0; i < fixed.size(); ++i) {
    std::optional<int> army;
    if (i < colors.size() && colors[i] == 1) army = 1;
    if (i >= colors.size() && !army_of_listed.empty()) army = army_of_listed[i - colors.size()];
    std::vector<int> groups;
    for (int group = 0; group < std::ssize(problem.pieces); ++group) {
      const bool is_turned = question_.facing && mixed.army_of()[group] == 1 &&
                             fixed[i].piece == apply(plane::half_turn(), problem.pieces[group]);
      const bool is_its_kind = fixed[i].piece == problem.pieces[group] || is_turned ||
                               fixed[i].piece.name() == unnamed_piece().name();
      if (!is_its_kind || army.value_or(mixed.army_of()[group]) != mixed.army_of()[group]) continue;
      army = mixed.army_of()[group];
      groups.push_back(group);
    }
    if (groups.size() != 1) {
      throw InputError(
          fmt::format("the fixed {} on {} belongs to {} group; list each army's squares in turn, with "
                      "letters for their kinds, as in --fixed Qa1,Nb2/Qh8",
                      fixed[i].piece.name(), problem.board.name_of(fixed[i].square),
                      groups.empty() ? "no" : "more than one"));
    }
    std::get<Apart>(mixed.problem.rules[0]).pinned[groups[0]].push_back(fixed[i].square);
  }
}

std::vector<std::string> kinds_of(const MixedArmies& sized) {
  const Problem& problem = sized.problem;
  if (std::ranges::count(problem.pieces, problem.piece()) == std::ssize(problem.pieces)) return {};
  std::vector<std::string> kinds(sized.armies());
  for (std::size_t group = 0; group < problem.pieces.size(); ++group)
    kinds[sized.army_of()[group]].append(problem.sizes[group],
                                         static_cast<char>(std::toupper(letter_of(problem.pieces[group]))));
  return kinds;
}

}  // namespace truce
