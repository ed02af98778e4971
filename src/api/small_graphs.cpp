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
SmallBoard::SmallGraph graph_of(std::string_view code) {
  SmallBoard::SmallGraph graph{code[0] - '?'};
  std::uint64_t bits = 0;  // of which the last `unread` are still to be used, the highest first
  int unread = 0;
  for (int v = 1; v < graph.vertices; ++v) {
    for (; unread < v; unread += 6) {
      code.remove_prefix(1);
      bits = bits << 6 | (code[0] - '?');
    }
    SmallBoard::Squares earlier = 0;
    for (int u = 0; u < v; ++u) {
      const SmallBoard::Squares is_edge = bits >> --unread & 1;
      graph.near[u] |= is_edge << v;
      earlier |= is_edge << u;
    }
    graph.near[v] = earlier;
  }
  return graph;
}

// It uses the memory of `graph`.
Board board_of(const SmallBoard::SmallGraph& small, Graph graph = {}) {
  graph.resize(small.vertices);
  for (int v = 0; v < small.vertices; ++v) {
    std::array<int, SmallBoard::most_squares> neighbours{};
    int degree = 0;
    for (int u = 0; u < small.vertices; ++u) {  // with no branch, as it could not be predicted
      neighbours[degree] = u;
      degree += static_cast<int>(small.near[v] >> u & 1);
    }
    graph[v].assign(neighbours.begin(), neighbours.begin() + degree);
  }
  return {.rows = 1, .columns = small.vertices, .geometry = GraphBoard(std::move(graph), 0)};
}

// The object, to be changed. It is copied first if the reader has kept a result that points to it.
template <class T>
T& unshared(std::shared_ptr<T>& pointer) {
  if (pointer.use_count() > 1) pointer = std::make_shared<T>(*pointer);
  return *pointer;
}

class SmallGraphs {
 public:
  SmallGraphs(const Execution& execution, const Variables& variables, Instance first, SmallBoard rules)
      : execution_(execution),
        request_(std::make_shared<Request>(*execution.request)),
        variables_(variables),
        asked_(std::move(first)),
        rules_(rules) {
    request_->question.board_text.reset();
    // A piece has a move for each neighbour of a vertex, and this one has enough for any of the graphs.
    Graph complete(SmallBoard::most_squares + 1, std::vector<int>(SmallBoard::most_squares));
    const Piece piece =
        piece_on({1, std::ssize(complete), Wrap::none, {}, {}, GraphBoard(std::move(complete), 0)},
                 *request_->only_piece());
    asked_.query.problem.pieces = {piece};
    setting_->rows = 1;
    setting_->letters = letter_of(piece);
    set_indices(*setting_, variables_);
  }

  Result result_for(std::string_view code, int number) {
    const SmallBoard::SmallGraph graph = graph_of(code);
    Setting& setting = unshared(setting_);
    setting.board = nullptr;
    Board& board = asked_.query.problem.board;
    board = board_of(graph, std::get<GraphBoard>(std::move(board.geometry)).release());
    std::string& description = descriptions_[std::get<GraphBoard>(board.geometry).edges()][graph.vertices];
    if (description.empty()) description = describe(*request_, {board, variables_, 0});
    setting.columns = graph.vertices;
    setting.description = description;
    setting.board_number = number;
    setting.board = std::make_shared<const Board>(board);
    (unshared(request_).question.board_text = code)->push_back('\n');
    const SmallBoard small = rules_.on(graph);
    Result result{{request_, &request_->question}, setting_, "search", {}, {}, {}, {}, request_};
    execution_.attempt(result, execution_.start(), [&] {
      result.answer = request_->has_bounds ? Result::Answer(best_on(small, asked_.query)) : count(small);
    });
    return result;
  }

 private:
  [[nodiscard]] Result::Answer count(const SmallBoard& small) const {
    const auto counts = small.counts();
    const auto end = std::find_if(counts.rbegin(), counts.rend(), std::identity()).base();
    if (request_->sizes == Request::Sizes::each) return Counts{{counts.begin(), end}};
    if (request_->sizes == Request::Sizes::any)
      return Count{{}, std::accumulate(counts.begin(), end, 0L), {}};
    const bool is_found = asked_.has_open_size && end != counts.begin();
    const long k =
        !is_found ? asked_.k
                  : (request_->sense == Sense::most ? end - 1
                                                    : std::find_if(counts.begin(), end, std::identity())) -
                        counts.begin();
    return Count{k, k < std::ssize(counts) ? counts[k] : 0, {}};
  }

  const Execution& execution_;
  std::shared_ptr<Request> request_;
  std::shared_ptr<Setting> setting_ = std::make_shared<Setting>();
  Variables variables_;
  Instance asked_;
  SmallBoard rules_;
  // by the numbers of edges and of vertices
  std::vector<std::array<std::string, SmallBoard::most_squares + 1>> descriptions_{
      SmallBoard::most_squares * SmallBoard::most_squares / 2};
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
  const DrawnBoard first{board_of(graph_of(codes[0]))};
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
