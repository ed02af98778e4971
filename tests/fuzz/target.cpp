// The libFuzzer target for the parser that TRUCE_PARSER names.
#include "parsers.hpp"
#include "truce/error.hpp"

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  try {
    truce::test::parsers().at(TRUCE_PARSER)({data, size});
  } catch (const truce::InputError&) {  // NOLINT(bugprone-empty-catch): refusing is what a parser is for
  }
  return 0;
}
