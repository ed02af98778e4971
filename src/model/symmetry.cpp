#include "model/symmetry.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <map>
#include "base/ticks.hpp"
#include "truce/error.hpp"

namespace truce {
namespace {

// For a board with shifts: the symmetry that acts as `turn` on the geometry's points, and moves each square
// to its `image`.
template <class Image>
Symmetry with_squares(const Symmetry& turn, const Board& board, Image image) {
  const int points = std::visit([](const auto& shape) { return shape.points(); }, board.geometry);
  std::vector<int> images(points + board.size());
  for (int point = 0; point < points; ++point) images[point] = turn(point);
  for (int square = 0; square < board.size(); ++square)
    images[points + square] = points + board.index(image(board.square(square)));
  return Symmetry(std::move(images));
}

Square turned_on(const Board& board, const Symmetry& symmetry, Square square) {
  return std::visit([&](const auto& shape) { return shape.turned(symmetry, board.layout(), square); },
                    board.geometry);
}

// One of the geometry's symmetries, in the form that the board uses.
Symmetry as_on(const Board& board, const Symmetry& turn) {
  if (!board.has_shifts) return turn;
  return with_squares(turn, board, [&](Square square) { return turned_on(board, turn, square); });
}

std::vector<Symmetry> generators_of(const Board& board) {
  std::vector<Symmetry> generators =
      std::visit([&](const auto& shape) { return shape.generators(board.layout()); }, board.geometry);
  if (!board.has_shifts) return generators;
  for (Symmetry& generator : generators) generator = as_on(board, generator);
  for (const Step shift :
       std::visit([&](const auto& shape) { return shape.shifts(board.layout()); }, board.geometry)) {
    generators.push_back(with_squares({}, board, [&](Square square) {
      Step step = shift;
      board.advance(square, step);
      return square;
    }));
  }
  return generators;
}

Group few_symmetries_of_shape(const Board& board) {
  constexpr std::size_t most_members = 8;
  constexpr int most_vertices = 1000;  // beyond which nauty may take longer than its symmetries save
  const auto* graph_board = std::get_if<GraphBoard>(&board.geometry);
  if (graph_board != nullptr && board.size() > most_vertices) return {};
  std::vector<Symmetry> kept;
  for (const Symmetry& generator :
       graph_board != nullptr ? graph_board->generators(false) : generators_of(board)) {
    kept.push_back(generator);
    if (!Group::within(kept, most_members)) kept.pop_back();
  }
  return kept;
}

Group symmetries_of_shape(const Board& board, Among among) {
  constexpr std::size_t most_members = 100'000;
  constexpr std::size_t most_images = 50'000'000;
  if (among == Among::few) return few_symmetries_of_shape(board);
  const std::vector<Symmetry> generators = generators_of(board);
  std::size_t most = most_members;
  for (const Symmetry& generator : generators)
    most = std::min(most, most_images / std::max(1, generator.moved()));
  if (std::optional<Group> group = Group::within(generators, most)) return *group;
  throw InputError(fmt::format(
      "--up-to-symmetry has a limit of {} symmetries on a board of this size, and this one has more", most));
}

bool preserves(const Symmetry& symmetry, const Board& board) {
  for (int i = 0; i < std::ssize(board.cells); ++i) {
    tick(4);
    if (board.cells[i] != Terrain::outside && board.cells[i] != board.cells[apply(symmetry, board, i)])
      return false;
  }
  std::map<Square, const Piece*> fixed;
  for (const FixedPiece& placed : board.fixed) fixed[placed.square] = &placed.piece;
  return std::ranges::all_of(board.fixed, [&](const FixedPiece& placed) {
    const auto image = fixed.find(apply(symmetry, board, placed.square));
    return image != fixed.end() && *image->second == placed.piece;
  });
}

}  // namespace

Square apply(const Symmetry& symmetry, const Board& board, Square square) {
  if (!board.has_shifts) return turned_on(board, symmetry, square);
  const int points = std::visit([](const auto& shape) { return shape.points(); }, board.geometry);
  return board.square(symmetry(points + board.index(square)) - points);
}

int apply(const Symmetry& symmetry, const Board& board, int index) {
  return symmetry.is_identity() ? index : board.index(apply(symmetry, board, board.square(index)));
}

Placement apply(const Symmetry& symmetry, const Board& board, Placement placement) {
  for (auto& group : placement) {
    for (Square& square : group) square = apply(symmetry, board, square);
  }
  return placement;
}

Piece apply(const Symmetry& symmetry, const Piece& piece, const Geometry& geometry) {
  std::vector<Move> moves = piece.moves();
  for (Move& move : moves) {
    const Step step = std::visit(
        [&](const auto& shape) {
          return shape.turned(symmetry, Step{move.down, move.across});
        },
        geometry);
    move.down = step.down;
    move.across = step.across;
  }
  const Piece turned(piece.name(), std::move(moves));
  return turned == piece ? piece : turned;  // which keeps its terms
}

std::vector<int> orbit_of(const Group& group, const Board& board, int index) {
  std::vector<int> images;
  images.reserve(group.order());
  for (const Symmetry& symmetry : group.members()) images.push_back(apply(symmetry, board, index));
  std::ranges::sort(images);
  images.erase(std::unique(images.begin(), images.end()), images.end());
  return images;
}

Group symmetries_of(const Board& board, Among among) {
  return symmetries_of_shape(board, among).those_that([&](const Symmetry& symmetry) {
    return preserves(symmetry, board);
  });
}

Group symmetries_of(const Board& board, const std::vector<Piece>& pieces, Among among) {
  return symmetries_of_shape(board, among).those_that([&](const Symmetry& symmetry) {
    const auto unchanged = [&](const Piece& piece) {
      return apply(symmetry, piece, board.geometry) == piece;
    };
    return std::ranges::all_of(pieces, unchanged) &&
           std::ranges::all_of(board.fixed, unchanged, &FixedPiece::piece) && preserves(symmetry, board);
  });
}

std::optional<Symmetry> symmetry_named(Turning turning, const Board& board) {
  const std::optional<Symmetry> turn =
      std::visit([&](const auto& shape) { return shape.named(board.layout(), turning); }, board.geometry);
  if (!turn) return std::nullopt;
  const Symmetry symmetry = as_on(board, *turn);
  return preserves(symmetry, board) ? std::optional(symmetry) : std::nullopt;
}

}  // namespace truce
