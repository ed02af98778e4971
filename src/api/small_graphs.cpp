// Answers `count`, `max` and `min` on a file of very many small graphs, such as nauty writes.
//
// Each takes about a microsecond to solve, which is far less than it takes to read a question about it or to
// plan. So the question is read once, on the first graph, and the others only change its board.

#include <fmt/format.h>

#include <bit>
#include <numeric>

#include "api/certifier.hpp"
#include "check/claims.hpp"
#include "engines/search/small_board.hpp"
#include "files/graph_file.hpp"
#include "syntax/pieces.hpp"

namespace truce {
namespace {

bool is_plain_enough(const Execution& execution) {
  const Request& request = *execution.request;
  const Context& context = execution.context;
  const auto is_understood = [&](const Option& option) {
    constexpr std::string_view understood[] = {"k", "attacks", "dominating", "total_dominating", "seed"};
    return !is_given(option, request.question) || std::ranges::count(understood, option.key) > 0;
  };
  const bool counts =
      request.command() == Command::count && request.sizes != Request::Sizes::chosen && !request.first_size;
  const bool optimises =
      (request.command() == Command::max || request.command() == Command::min) && request.question.k.empty();
  return (counts || optimises) && request.axes.empty() && !request.has_groups &&
         std::ranges::all_of(options(), is_understood) && request.question.vertex_labels.empty() &&
         context.checkpoint.empty() && !context.on_offers && !wants_proof(context);
}

// The code has the number of vertices, and then a bit for each pair, six to a character. A call of nauty for
// so few would take longer than the search.
Board board_of(std::string_view code) {
  const int vertices = code[0] - '?';
  std::array<SmallBoard::Squares, SmallBoard::most_squares> near{};
  for (int v = 1, pair = 0; v < vertices; ++v) {
    for (int u = 0; u < v; ++u, ++pair) {
      const SmallBoard::Squares is_edge = (code[1 + pair / 6] - '?') >> (5 - pair % 6) & 1;
      near[u] |= is_edge << v;
      near[v] |= is_edge << u;
    }
  }
  Graph graph(vertices);
  for (int v = 0; v < vertices; ++v) {
    graph[v].reserve(vertices);
    for (; near[v] != 0; near[v] &= near[v] - 1) graph[v].push_back(std::countr_zero(near[v]));
  }
  return {.rows = 1, .columns = vertices, .geometry = GraphBoard(std::move(graph), 0)};
}

class SmallGraphs {
 public:
  SmallGraphs(const Execution& execution, const Variables& variables, Instance first, SmallBoard rules)
      : execution_(execution),
        request_(*execution.request),
        variables_(variables),
        asked_(std::move(first)),
        rules_(rules) {
    request_.question.board_text.reset();
    // A piece has a move for each neighbour of a vertex, and this one has enough for any of the graphs.
    Graph complete(SmallBoard::most_squares + 1, std::vector<int>(SmallBoard::most_squares));
    const Piece piece =
        piece_on({1, std::ssize(complete), Wrap::none, {}, {}, GraphBoard(std::move(complete), 0)},
                 *request_.only_piece());
    asked_.query.problem.pieces = {piece};
    letters_ = letter_of(piece);
  }

  Result result_for(std::string_view code, int number) {
    const auto board = std::make_shared<const Board>(board_of(code));
    const auto& graph = std::get<GraphBoard>(board->geometry);
    std::string& description = descriptions_[{graph.points(), graph.edges()}];
    if (description.empty()) description = describe(request_, {*board, variables_, 0});
    const auto setting = std::make_shared<Setting>(
        Setting{{}, {}, {}, 1, board->columns, {}, description, {}, letters_, number, {}, {}, board});
    set_indices(*setting, variables_);
    const auto request = std::make_shared<Request>(request_);
    request->question.board_text.emplace(code) += '\n';
    const SmallBoard small = rules_.on(graph.graph());
    asked_.query.problem.board = *board;
    Result result{{request, &request->question}, setting, "search", {}, {}, {}, {}, request};
    execution_.attempt(result, execution_.start(), [&] {
      result.answer = request_.has_bounds ? Result::Answer(best_on(small, asked_.query)) : count(small);
    });
    return result;
  }

 private:
  [[nodiscard]] Result::Answer count(const SmallBoard& small) const {
    const auto counts = small.counts();
    const auto end = std::find_if(counts.rbegin(), counts.rend(), std::identity()).base();
    if (request_.sizes == Request::Sizes::each) return Counts{{counts.begin(), end}};
    if (request_.sizes == Request::Sizes::any) return Count{{}, std::accumulate(counts.begin(), end, 0L), {}};
    const bool is_found = asked_.has_open_size && end != counts.begin();
    const long k =
        !is_found
            ? asked_.k
            : (request_.sense == Sense::most ? end - 1 : std::find_if(counts.begin(), end, std::identity())) -
                  counts.begin();
    return Count{k, k < std::ssize(counts) ? counts[k] : 0, {}};
  }

  const Execution& execution_;
  Request request_;
  Variables variables_;
  Instance asked_;
  SmallBoard rules_;
  std::string letters_;
  std::map<std::pair<int, long>, std::string> descriptions_;  // by the numbers of vertices and edges
};

}  // namespace

Largest best_on(const SmallBoard& small, const Query& query) {
  const std::optional<SmallBoard::Squares> best = small.best(query.sense);
  if (!best) return {{0, 0, "search", "search"}, {}, false};
  const int size = std::popcount(*best);
  Placement placement(1);
  placement[0].reserve(size);
  for (SmallBoard::Squares rest = *best; rest != 0; rest &= rest - 1)
    placement[0].push_back(query.problem.board.square(std::countr_zero(rest)));
  return {{size, size, "search", "search"}, checked_placement(query, std::move(placement), "search")};
}

bool answer_small_graphs(Execution& execution) {
  if (!is_plain_enough(execution)) return false;
  const std::vector<std::string_view> codes =
      codes_of_small_graphs(execution.question(), SmallBoard::most_squares);
  if (codes.empty()) return false;
  const DrawnBoard first{board_of(codes[0])};
  Variables variables;
  execution.for_each_index([&](const Variables& only) { variables = only; });
  const Instance asked = QueryReader(execution.request, &first).at(variables);
  const std::optional<SmallBoard> rules =
      asked.query.all_attacking ? std::nullopt : SmallBoard::of(asked.query.problem);
  if (!rules) return false;
  execution.note(fmt::format("there are {} graphs, and each has its own result", codes.size()));

  // Threads would gain less than it costs to pass them the results.
  SmallGraphs graphs(execution, variables, asked, *rules);
  for (std::size_t i = 0;
       i < codes.size() && execution.emit(graphs.result_for(codes[i], static_cast<int>(i + 1)));)
    ++i;
  return true;
}

}  // namespace truce
