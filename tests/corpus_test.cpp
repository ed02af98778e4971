// The fuzzers' seeds, and every input that once broke a parser.
#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>

#include "fuzz/parsers.hpp"
#include "truce/error.hpp"

TEST(Corpus, IsReadOrRefusedWithAMessage) {
  for (const auto& [name, parse] : truce::test::parsers()) {
    int accepted = 0;
    for (const auto& entry : std::filesystem::directory_iterator(TRUCE_TESTS_DIR "/fuzz/corpus/" + name)) {
      std::ifstream file(entry.path(), std::ios::binary);
      try {
        parse({std::istreambuf_iterator<char>(file), {}});
        ++accepted;
      } catch (const truce::InputError& error) {
        EXPECT_GT(std::string_view(error.what()).size(), 10U) << entry.path();
      }
    }
    EXPECT_GT(accepted, 0) << name;
  }
}
