// Writes a draft OEIS entry, with the field names of the OEIS's form. api/oeis_writer.cpp gathers the data.
#pragma once

#include <map>

#include "write/writers.hpp"

namespace truce {

struct OeisEntry {
  std::shared_ptr<const Request> request;  ///< whose results are the terms
  long offset = 0;
  std::vector<Integer> terms{};
  std::string data{};                              ///< as many of them as the field takes
  std::map<long, std::map<long, Integer>> rows{};  ///< the terms of a two-way table, by row and column
  std::optional<Formula> formula{};
  std::optional<Result> example{};  ///< a result on a small board
  std::vector<Result> pictured{};   ///< the placements to show for that result
};

void write_entry(const OeisEntry& entry, std::ostream& out);

}  // namespace truce
