// Reads files of graphs, in formats from graph6 to lists of edges.
#pragma once

#include "files/boards.hpp"

namespace truce {

/// Whether the board is `graph:` and the name of a file.
bool names_a_graph(std::string_view board);

/// A board for each graph in the question's file. Throws InputError, with the line, if the file has a fault
/// or could be read in two ways.
std::vector<DrawnBoard> read_graphs(const Question& question, const Note& note);

/// The codes of the graphs, if the file is several lines of graph6 and nothing else, and each graph has from
/// 1 to this many vertices. Otherwise none. They point into the question.
std::vector<std::string_view> codes_of_small_graphs(const Question& question, int most_vertices);

}  // namespace truce
