// Holds the traffic of the sweep in halves against what its kernel can stream through each level of memory.
#include <fmt/format.h>

#include "engines/sweep/halves/block_table.hpp"
#include "engines/sweep/halves/halves.hpp"
#include "question/parse.hpp"
#include "question/query_reader.hpp"

namespace {

using namespace truce::halves;

constexpr std::uint32_t modulus = 1'000'000'007;
const truce::Context context{.threads = 1};

// Gigabytes a second, to add one half of these bytes to the other, in order. An addition moves three rows.
double streamed(std::size_t bytes) {
  std::vector<Row> rows(bytes / sizeof(Row));
  const auto half = static_cast<Slot>(rows.size() / 2);
  AdditionProgram program;
  for (Slot row = 0; row < half; ++row) program.additions.push_back({row, row, half + row});
  const truce::Run run(context);
  double moved = 0;
  while (run.elapsed() < 1) {
    run_program(program, {modulus}, {}, {}, rows.data());
    moved += 3.0 * half * sizeof(Row);
  }
  return moved / run.elapsed() / 1e9;
}

void report(const char* piece, const char* side) {
  const truce::Question question{.pieces = piece, .board = side, .k = "any"};
  const Schedule schedule = schedule_for(truce::QueryReader(parse(question)).at({}).query.problem);
  double own = 0;
  double table = 0;
  std::size_t slots = 0;
  for (const auto& pass : schedule) {
    const AdditionProgram& program = pass->program;
    own += static_cast<double>(
        pass->tiles.size() * sizeof(Row) *
        (3 * program.additions.size() + tile_size * (program.loads.size() + program.stores.size())));
    table += 2 * pass->blocks_written() * sizeof(Block);
    slots = std::max(slots, program.slots);
  }
  truce::Run run(context);
  BlockTable(schedule, run).residue(modulus);
  const double seconds = run.elapsed();
  const auto share = [&](double bytes, double peak) {
    return fmt::format("{:.0f} of {:.0f} GB/s, {:.0f}%", bytes / seconds / 1e9, peak,
                       bytes / seconds / 1e7 / peak);
  };
  fmt::print("| `{} {}` | {:.1f} MB | {} | {} |\n", piece, side,
             static_cast<double>(slots * sizeof(Row)) / 1e6, share(own, streamed(slots * sizeof(Row))),
             share(table, streamed(1 << 30)));
}

}  // namespace

int main() {
  fmt::print(
      "\n### The traffic of one prime, and its share of the bandwidth\n\n| Count | Working rows | In those | "
      "In the table |\n| --- | --- | --- | --- |\n");
  report("king", "34");
  report("king", "38");
  report("knight", "18");
}
