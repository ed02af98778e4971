// Random graphs, printed in every form, read back as themselves or are refused.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>
#include <set>

#include "question/drawings.hpp"
#include "support.hpp"

namespace truce::test {
namespace {

using Lines = std::vector<std::string>;

struct Printer {
  Graph graph;
  Lines names;

  [[nodiscard]] Lines edges(const std::string& pattern) const {
    Lines lines;
    for (int u = 0; u < std::ssize(graph); ++u) {
      for (const int v : graph[u]) {
        if (u < v)
          lines.push_back(fmt::format(fmt::runtime(pattern), names[u], names[v], lines.size(), u + 1, v + 1));
      }
    }
    return lines;
  }

  // A line for each vertex. `cell` gives the text for another vertex, which may be empty.
  [[nodiscard]] Lines rows(const std::string& pattern, const std::string& between,
                           const std::function<std::string(int, int, bool)>& cell) const {
    Lines lines;
    for (int u = 0; u < std::ssize(graph); ++u) {
      Lines cells;
      for (int v = 0; v < std::ssize(graph); ++v)
        cells.push_back(cell(u, v, std::ranges::count(graph[u], v) > 0));
      std::erase(cells, "");
      lines.push_back(fmt::format(fmt::runtime(pattern), names[u], fmt::join(cells, between)));
    }
    return lines;
  }

  [[nodiscard]] std::string graph6() const {
    std::string code(1, static_cast<char>('?' + graph.size()));
    int bit = 0;
    for (int v = 1; v < std::ssize(graph); ++v) {
      for (int u = 0; u < v; ++u, ++bit) {
        if (bit % 6 == 0) code += '?';
        code.back() = static_cast<char>(code.back() + (std::ranges::count(graph[u], v) << (5 - bit % 6)));
      }
    }
    return code;
  }
};

struct Printed {
  std::string form;
  Lines head;
  Lines body;
  bool has_names;        // or else the vertices come back in their order
  bool has_lone = true;  // whether it can show a vertex that has no edge
};

Printed printed(const Printer& printer, int choice) {
  const std::size_t n = printer.graph.size();
  const std::size_t m = printer.edges("").size();
  const auto name = [&](int, int v, bool is_joined) { return is_joined ? printer.names[v] : ""; };
  const auto later = [&](int u, int v, bool is_joined) { return name(u, v, is_joined && u < v); };
  const auto bit = [](int, int, bool is_joined) { return is_joined ? "1" : "0"; };
  const auto from = [](int origin) {
    return [origin](int, int v, bool is_joined) { return is_joined ? std::to_string(v + origin) : ""; };
  };
  const auto in = [](const std::string& pattern, const Lines& items) {
    return Lines{fmt::format(fmt::runtime(pattern), fmt::join(items, ", "))};
  };
  switch (choice) {
    case 0:
      return {
          "graph6", {}, in(one_of({"{}", ">>graph6<<{}", "G = Graph(r'{}')"}), {printer.graph6()}), false};
    case 1:
      return {"dimacs", {"c-----", fmt::format("p edge {} {}", n, m)}, printer.edges("e {3} {4}"), false};
    case 2:
      return {"market",
              {"%%MatrixMarket matrix coordinate pattern symmetric", "%", fmt::format("{0} {0} {1}", n, m)},
              printer.edges("{4} {3}"),
              false};
    case 3: return {"counted", {fmt::format("{} {}", n, m)}, printer.edges("{3} {4}"), false};
    case 4:
      return {"metis", {"% a graph", fmt::format("{} {}", n, m)}, printer.rows("{1}", " ", from(1)), false};
    case 5:
      return {"matrix", {}, printer.rows(one_of({"{1}", "[{1}]"}), one_of({" ", ",", "\t"}), bit), false};
    case 6:
      return {"matrix",
              {fmt::format(",{}", fmt::join(printer.names, ","))},
              printer.rows("{},{}", ",", bit),
              true};
    case 7:
      return {"edges",
              {"# Undirected graph", fmt::format("# Nodes: {} Edges: {}", n, m)},
              printer.edges("{3}\t{4}"),
              false};
    case 8:
      return {"edges", {}, printer.edges(one_of({"{} {}", "{},{}", "{} -- {};", "({}, {}),"})), true, false};
    case 9: return {"edges", {one_of({"source,target", "From,To"})}, printer.edges("{},{}"), true, false};
    case 10:
      return {
          "edges", {one_of({",source,target", "id,a,b"})}, printer.edges("{2},\"{0}\",\"{1}\""), true, false};
    case 11: return {"lists", {}, printer.rows("{}: {}", one_of({" ", ", "}), name), true};
    case 12: return {"lists", {"# by NetworkX"}, printer.rows("{} {}", " ", later), true};
    case 13: return {"lists", {}, in("{{{}}}", printer.rows("'{}': [{}]", ", ", name)), true};
    default: return {"lists", {}, in("[{}]", printer.rows("[{1}]", ", ", from(0))), false};
  }
}

TEST(Reader, GivesTheGraphThatWasPrintedOrRefuses) {
  std::map<int, int> balance;
  for_all(10'000, [&] {
    const int choice = pick(0, 14);
    const int style = pick(0, choice == 6 || choice == 9 || choice == 10 ? 3 : 2);
    const int density = pick(2, 8);
    Printer printer{Graph(pick(3, 9))};
    for (int v = 0; v < std::ssize(printer.graph); ++v) {
      printer.names.push_back(style < 2 ? std::to_string(v + style)
                                        : fmt::format("{}{}", style == 2 ? "Zoé" : "Team no", v));
      for (int u = 0; u < v; ++u) {
        if (pick(0, 9) >= density) continue;
        printer.graph[u].push_back(v);
        printer.graph[v].push_back(u);
      }
    }
    const Printed file = printed(printer, choice);
    RC_PRE(file.has_lone || std::ranges::none_of(printer.graph, &std::vector<int>::empty));
    RC_PRE(!printer.edges("").empty());
    const std::string text = fmt::format("{}{}{}\n", fmt::join(file.head, "\n"),
                                         file.head.empty() ? "" : "\n", fmt::join(file.body, "\n"));
    RC_LOG() << text;
    const auto is_read = [&](const std::string& form) {
      const std::vector<DrawnBoard> boards =
          read_drawings({.pieces = "vertex", .board = "graph:file", .board_text = text, .form = form});
      const auto& graph_board = std::get<GraphBoard>(boards.at(0).board.geometry);
      RC_ASSERT(boards.size() == 1U && graph_board.graph().size() == printer.graph.size());
      const auto vertex = [&](int v) {
        return file.has_names ? static_cast<int>(std::ranges::find(printer.names, graph_board.name_of(v)) -
                                                 printer.names.begin())
                              : v;
      };
      for (int u = 0; u < std::ssize(printer.graph); ++u) {
        std::set<int> neighbours;
        for (const int v : graph_board.graph()[u]) neighbours.insert(vertex(v));
        RC_ASSERT(std::vector(neighbours.begin(), neighbours.end()) == printer.graph.at(vertex(u)));
      }
    };
    is_read(file.form);
    try {
      is_read("");
      ++balance[choice];
    } catch (const InputError&) {
      --balance[choice];
    }
  });
  balance.erase(3);  // a size is an edge too
  for (const auto& [choice, surplus] : balance)
    EXPECT_GT(surplus, 0) << "form " << choice << " needs --form too often";
}

}  // namespace
}  // namespace truce::test
