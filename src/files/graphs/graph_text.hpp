// Declares the reader for each format of graph file, and the checks that the readers share.
#pragma once

#include "files/boards.hpp"

namespace truce::graphs {

using forms::Words;

struct GraphText {
  forms::Source source;
  bool has_form;  ///< whether `--form` was given
  std::optional<int> origin;
  bool has_weights;  ///< whether `--weights` was given
  Words lines{};     ///< trimmed, without comments, rules and blank ones

  /// These throw InputError about the place for a loop, or a graph that is past a limit.
  void require_few_vertices(long vertices, std::string_view place) const;
  void add_edge(Graph& graph, int u, int v, std::string_view place) const;
  /// Throws InputError unless u is listed as a neighbour of v whenever v is listed as a neighbour of u.
  void require_both_ways(const Graph& arcs, std::string_view place) const;
  [[noreturn]] void refuse_loop(std::string_view place) const;
  [[noreturn]] void refuse_directed(std::string_view place) const;
  /// The lists of neighbours may be in any order, and have repeats.
  [[nodiscard]] DrawnBoard board_of(Graph graph, int first_number, std::vector<std::string> names,
                                    std::string_view place) const;
};

/// The words between spaces, commas, semicolons, bars and brackets, without quotes, and without dashes that
/// stand alone.
Words words_in(std::string_view line);

/// A reader throws InputError if the text is not in its form. It adds to the notes what it assumes.
using Reader = std::vector<DrawnBoard>(const GraphText& text, std::vector<std::string>& notes);

Reader read_graph6;
Reader read_dimacs;
Reader read_market;
Reader read_counted;
Reader read_metis;
Reader read_matrix;
Reader read_edges;
Reader read_lists;

/// These two formats can be recognised by their first line.
bool is_graph6(const GraphText& text);
bool is_dimacs(const GraphText& text);

}  // namespace truce::graphs
