// Reads the Matrix Market format, which holds a matrix or a graph.
#pragma once

#include <optional>

#include "files/forms/table.hpp"

namespace truce::forms {

struct MarketMatrix {
  struct Entry {
    int row;  ///< from 0
    int column;
    Cell value;  ///< in a pattern it is 1, and has no text
  };
  Dimensions shape;
  bool is_symmetric;  ///< each entry then stands for its mirror image too
  std::vector<Entry> entries{};
};

/// Nothing if the file lacks the format's banner. Throws InputError if it has a fault.
std::optional<MarketMatrix> market_matrix(const Source& source);

}  // namespace truce::forms
