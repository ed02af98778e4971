// The three founding problems, through the installed library.
#include <iostream>
#include <truce/truce.hpp>

int main() {
  using truce::Command;
  const truce::Question rooks{
      .command = Command::count, .pieces = "rook", .board = "8", .symmetric = "diagonal"};
  std::cout << std::get<truce::Count>(truce::answer(rooks)[0].answer).value << '\n';

  const truce::Question knights{
      .command = Command::formula, .pieces = "knight", .board = "n", .k = "2", .attacks = "all"};
  std::cout << std::get<truce::Formula>(truce::answer(knights)[0].answer).expression->text << '\n';

  const truce::Question armies{.command = Command::armies, .pieces = "knight", .board = "7", .colors = "4"};
  const auto writer = truce::make_writer("text", armies, std::cout);
  truce::answer(armies, {.threads = 2, .seconds = 10},
                [&](const truce::Result& result) { return writer->add(result); });
  writer->finish();
}
